cbuffer Uniforms : register(b0) {
    float4x4 model, view, projection;  // Column by column, which is HLSL's default
    float4x4 normal_matrix;  // From the host, since HLSL has no inverse()
    float4 light_position, eye_position;
};
Texture2D normal_map : register(t1);  // In a linear format
Texture2D color_map : register(t2);  // In an sRGB format
SamplerState bilinear : register(s3);

struct Pixel {
    float4 screen : SV_Position;
    float3 position : POSITION;
    float3 normal : NORMAL;
    float4 tangent : TANGENT;
    float2 uv : TEXCOORD;
};

Pixel vertex_main(float3 position : POSITION, float3 normal : NORMAL, float4 tangent : TANGENT,
                  float2 uv : TEXCOORD) {
    float3x3 M = (float3x3)model;
    Pixel p;
    p.normal = normalize(mul((float3x3)normal_matrix, normal));
    p.tangent = float4(normalize(mul(M, tangent.xyz)), tangent.w * sign(determinant(M)));
    p.uv = uv;
    p.position = mul(model, float4(position, 1.0)).xyz;
    p.screen = mul(projection, mul(view, float4(p.position, 1.0)));
    return p;
}

float3 mapped_normal(Pixel p, bool front) {
    float3 texel = normal_map.Sample(bilinear, p.uv).rgb * 2.0 - 1.0;
    float3 N = p.normal;
    float3 T = p.tangent.xyz;
    float3 B = p.tangent.w * cross(N, T);
    float3 n = normalize(mul(texel, float3x3(T, B, N)));  // float3x3 takes rows
    return front ? n : -n;
}

// The target has an sRGB format, so the GPU converts these linear values.
float4 fragment_main(Pixel p, bool front : SV_IsFrontFace) : SV_Target {
    float3 n = mapped_normal(p, front);
    float3 to_light = light_position.xyz - p.position;
    float3 l = normalize(to_light);
    float3 v = normalize(eye_position.xyz - p.position);

    float light = 100.0 / dot(to_light, to_light) * max(0.0, dot(n, l));
    light *= saturate(10.0 * dot(normalize(front ? p.normal : -p.normal), l));

    float3 albedo = color_map.Sample(bilinear, p.uv).rgb;
    float highlight = 0.2 * pow(max(0.0, dot(n, normalize(l + v))), 64.0);
    return float4(0.03 * albedo + light * (albedo + highlight), 1.0);
}
