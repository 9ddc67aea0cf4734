// What both halves of the shader are given.

// The normal map, the color, the reference's normal map, the depth or detail map of each, and
// a material's finish.
uniform sampler2D maps[6];
uniform vec2 map_size;
uniform float light_length, diffuse, ambient, specular, shininess, roughness, full_scale;
uniform vec3 pad, lamp, emission, back_face, nan_color, ramp[5];
uniform bool blinn, mirror, two_channel;
uniform float depth_scale, detail_repeats, sharpness;
uniform vec3 only_axis, axis_tints[3];
uniform bool cast_shadows, unmirrored, tinted;

varying vec3 v_position, v_color, v_normal, v_reference_normal;
varying vec4 v_tangent, v_reference_tangent;
varying vec2 v_uv;

vec2 repeated(vec2 uv) {
    return mix(uv, fract(uv), step(0.5001, abs(uv - 0.5)));
}

// Today's names, so that lesson 11's shader can take the same functions. No map here has mipmaps.
#define texture(map, uv) texture2D(map, repeated(uv))
#define textureLod(map, uv, level) texture(map, uv)

// The light pad gives a direction in the camera's axes.
vec3 pad_light() {
    return (vec4(normalize(pad), 0.0) * viewMatrix).xyz * light_length;
}
