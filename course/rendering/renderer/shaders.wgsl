struct Uniforms {
    model: mat4x4f, view: mat4x4f, projection: mat4x4f,  // Column by column
    normal_matrix: mat4x4f,  // From the host, since WGSL has no inverse()
    light_position: vec4f, eye_position: vec4f,
}
@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var normal_map: texture_2d<f32>;  // In a linear format
@group(0) @binding(2) var color_map: texture_2d<f32>;  // In an sRGB format
@group(0) @binding(3) var bilinear: sampler;

struct Pixel {
    @builtin(position) screen: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uv: vec2f,
}

@vertex
fn vertex_main(@location(0) position: vec3f, @location(1) normal: vec3f,
               @location(2) tangent: vec4f, @location(3) uv: vec2f) -> Pixel {
    let M = mat3x3f(u.model[0].xyz, u.model[1].xyz, u.model[2].xyz);
    var p: Pixel;
    p.normal = normalize((u.normal_matrix * vec4f(normal, 0.0)).xyz);
    p.tangent = vec4f(normalize(M * tangent.xyz), tangent.w * sign(determinant(M)));
    p.uv = uv;
    p.position = (u.model * vec4f(position, 1.0)).xyz;
    p.screen = u.projection * u.view * vec4f(p.position, 1.0);
    return p;
}

fn mapped_normal(p: Pixel, front: bool) -> vec3f {
    let texel = textureSample(normal_map, bilinear, p.uv).rgb * 2.0 - 1.0;
    let N = p.normal;
    let T = p.tangent.xyz;
    let B = p.tangent.w * cross(N, T);
    let n = normalize(mat3x3f(T, B, N) * texel);
    return select(-n, n, front);  // The value for false comes first
}

// The target has an sRGB format, so the GPU converts these linear values.
@fragment
fn fragment_main(p: Pixel, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let n = mapped_normal(p, front);
    let to_light = u.light_position.xyz - p.position;
    let l = normalize(to_light);
    let v = normalize(u.eye_position.xyz - p.position);

    var light = 100.0 / dot(to_light, to_light) * max(0.0, dot(n, l));
    light *= saturate(10.0 * dot(normalize(select(-p.normal, p.normal, front)), l));

    let albedo = textureSample(color_map, bilinear, p.uv).rgb;
    let highlight = 0.2 * pow(max(0.0, dot(n, normalize(l + v))), 64.0);
    return vec4f(0.03 * albedo + light * (albedo + highlight), 1.0);
}
