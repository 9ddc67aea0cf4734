// One pixel of a pane: lit, its normal as a color, or its error against the reference.

vec3 error_color(float error) {
    float place = 4.0 * error / full_scale;
    vec3 color = ramp[0];
    for (int i = 0; i < 4; i++) color = mix(color, ramp[i + 1], clamp(place - float(i), 0.0, 1.0));
    return color;
}

vec3 pixel() {
#ifndef LIGHT_BACK_FACES
    if (!gl_FrontFacing) return back_face;
#endif
    vec3 v = normalize(cameraPosition - v_position);
    vec2 hit = seen_uv(maps[3], v, v_normal, v_tangent), uv = repeated(hit);
    vec4 n = pixel_normal(maps[0], maps[3], hit, v_normal, v_tangent);
    if (n.w > 0.0) return nan_color;
    n.xyz = seen_normal(n.xyz, gl_FrontFacing);

    vec3 light = pad_light();
#ifdef COLOR_MAP
    vec3 color = texture2D(maps[1], uv).rgb;
#else
    vec3 color = v_color;
#endif
#ifdef TRIPLANAR
    if (tinted) color = mat3(axis_tints[0], axis_tints[1], axis_tints[2]) * shown_weights(v_normal);
#endif
#if defined(GOURAUD)
    vec3 rgb = v_color;
#elif defined(TOKSVIG)
    vec3 rgb = toksvig_shade(uv, n.xyz, light, v, color);
#elif defined(FOOTPRINT)
    vec3 rgb = supersampled(uv, light, v, color);
#elif defined(MATERIAL)
    vec3 rgb = under_point_light(n.xyz, v, color, texture2D(maps[5], uv).rgb);
#elif defined(GGX)
    vec3 rgb = modern_material(n.xyz, normalize(light), v, color);
#else
    vec3 rgb = shadowed(shade(n.xyz, light, v, color), v_normal, light, color);
#endif

#if defined(SHOW_LIT)
    return mix(color * ambient + emission, rgb, light_left(maps[3], hit, light, v_normal, v_tangent));
#elif defined(SHOW_NORMALS)
    return n.xyz * 0.5 + 0.5;
#else
    vec3 N = v_reference_normal;
    vec2 right_hit = reference_seen_uv(maps[4], v, N, v_reference_tangent);
    vec3 right = reference_pixel_normal(maps[2], maps[4], right_hit, N, v_reference_tangent).xyz;
    right = reference_seen_normal(right, gl_FrontFacing);
#if defined(SHOW_DEGREES)
    return error_color(degrees(atan(length(cross(n.xyz, right)), dot(n.xyz, right))));
#elif defined(SHOW_TEXELS)
    return error_color(length((hit - right_hit) * map_size));
#elif defined(SHOW_LENGTH)
    return error_color(abs(length(n.xyz) - length(right)));
#else
    vec3 right_rgb = reference_shade(right, light, v, color);
    vec3 off = abs(rgb - reference_shadowed(right_rgb, N, light, color));
    return error_color(255.0 * max(off.r, max(off.g, off.b)));
#endif
#endif
}

void main() {
    gl_FragColor = vec4(pixel(), 1.0);
}
