// A modern material: lit in linear values, with a GGX highlight, and written as sRGB.

const vec3 VARNISH = vec3(0.04);
uniform vec3 soft_directions[2], soft_colors[2];
uniform float surround, lamp_distance;

vec3 linear_to_srgb(vec3 c) {
    c = clamp(c, 0.0, 1.0);
    return mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
}

vec3 ggx_highlight(vec3 n, vec3 l, vec3 v, float roughness, vec3 head_on) {
    vec3 h = normalize(l + v);
    float a2 = pow(roughness, 4.0), n_h = facing(n, h);
    vec2 c = vec2(facing(n, l), facing(n, v));
    float toward_h = a2 / pow(n_h * n_h * (a2 - 1.0) + 1.0, 2.0);
    vec2 unhidden = 1.0 / (c + sqrt(a2 + (1.0 - a2) * c * c));
    vec3 mirrored = head_on + (1.0 - head_on) * pow(max(0.0, 1.0 - dot(v, h)), 5.0);
    return toward_h * unhidden.x * unhidden.y * mirrored * c.x;
}

vec3 sky(vec3 d) {
    float clouds = (0.5 + 0.5 * cos(9.0 * d.x + 4.0 * d.y)) * (1.0 - d.y * d.y);
    vec3 above = vec3(0.1, 0.25, 0.7) + clouds * vec3(0.8, 0.65, 0.25);
    return mix(vec3(0.12, 0.08, 0.04) * (1.5 + d.y), above, clamp(0.5 + 8.0 * d.y, 0.0, 1.0));
}

vec3 modern_material(vec3 n, vec3 l, vec3 v, vec3 color) {
    vec3 arriving = mirror ? sky(reflect(-v, n)) : vec3(ambient + diffuse * facing(n, l));
    vec3 body = srgb_to_linear(color) * arriving;
    return linear_to_srgb(body + specular * ggx_highlight(n, l, v, roughness, VARNISH));
}

vec3 environment(vec3 direction, float roughness) {
    vec3 d = (viewMatrix * vec4(direction, 0.0)).xyz;
    float sharpness = 1.5 + 5.0 * (1.0 - roughness);
    vec2 nearness = exp(sharpness * (vec2(dot(d, soft_directions[0]), dot(d, soft_directions[1])) - 1.0));
    return surround + sharpness / 4.0 * (nearness.x * soft_colors[0] + nearness.y * soft_colors[1]);
}

// As in material.py. `finish` holds occlusion, roughness and metalness.
vec3 lit_material(vec3 n, vec3 l, vec3 v, vec3 color, vec3 finish, float lamp_strength) {
    vec3 albedo = srgb_to_linear(color);
    vec3 matte = albedo * (1.0 - finish.z), head_on = mix(VARNISH, albedo, finish.z);
    vec3 direct = matte * facing(n, l) + ggx_highlight(n, l, v, finish.y, head_on);
    vec3 soft = matte * environment(n, 1.0) + head_on * environment(reflect(-v, n), finish.y);
    return linear_to_srgb(1.0 - exp(-finish.x * (lamp_strength * direct + ambient * soft)));
}

vec3 under_point_light(vec3 n, vec3 v, vec3 color, vec3 finish) {
    vec3 to_lamp = lamp_distance * normalize(pad_light()) - v_position, l = normalize(to_lamp);
    float strength = diffuse * lamp_distance * lamp_distance / dot(to_lamp, to_lamp);
    return lit_material(n, l, v, color, finish, strength * light_share(normalize(v_normal), l));
}
