"""Shaders in the styles that people write, none made from the lesson's, and slips to put in."""

INPUTS = """layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec2 uv;
uniform mat4 model, view, projection;"""
ES = "#version 300 es\nprecision highp float;"
PLACE = "gl_Position = projection * view * model * vec4(position, 1.0);"
MAIN = "out vec4 pixel;\nvoid main() { pixel = vec4(0.5 + 0.5 * mapped_normal(), 1.0); }"

# Three vectors between the stages, and B rebuilt from T and N in the world.
VECTORS = (
    f"""{ES}
{INPUTS}
out vec3 vT, vB, vN;
out vec2 st;
void main() {{
    mat3 linear = mat3(model);
    vN = normalize(normal * inverse(linear));
    vT = normalize(linear * tangent.xyz);
    float hand = tangent.w;
    if (determinant(linear) < 0.0) hand = -hand;
    vB = cross(vN, vT) * hand;
    st = uv;
    {PLACE}
}}""",
    f"""{ES}
in vec3 vT, vB, vN;
in vec2 st;
uniform sampler2D normal_map;
vec3 mapped_normal() {{
    vec3 c = texture(normal_map, st).xyz;
    vec3 m = (c - 0.5) * 2.0;
    vec3 r = m.x * normalize(vT) + m.y * normalize(vB) + m.z * normalize(vN);
    if (!gl_FrontFacing) r = -r;
    return normalize(r);
}}
{MAIN}""",
)
# A mat3, with T and B through the normal matrix and Gram-Schmidt, as desktop GLSL is written.
DESKTOP = (
    """// Comments may come first, in any language: é.
#version 330 core
layout (location = 0) in vec3 aPos;
layout (location = 1) in vec3 aNormal;
layout (location = 2) in vec4 aTangent;
layout (location = 3) in vec2 aTexCoords;
out VS_OUT {
    vec2 TexCoords;
    mat3 TBN;
} vs_out;
uniform mat4 projection;
uniform mat4 view;
uniform mat4 model;
void main()
{
    mat3 normalMatrix = transpose(inverse(mat3(model)));
    vec3 T = normalize(normalMatrix * aTangent.xyz);
    vec3 N = normalize(normalMatrix * aNormal);
    T = normalize(T - dot(T, N) * N);
    vec3 B = cross(N, T) * aTangent.w * sign(determinant(model));
    vs_out.TBN = mat3(T, B, N);
    vs_out.TexCoords = aTexCoords;
    gl_Position = projection * view * model * vec4(aPos, 1);
}""",
    """#version 330 core
layout (location = 0) out vec3 FragColor;
in VS_OUT {
    vec2 TexCoords;
    mat3 TBN;
} fs_in;
uniform sampler2D normal_map;
uniform float strength = 1.0f;
vec3 mapped_normal()
{
    vec3 n = texture(normal_map, fs_in.TexCoords).rgb * 2 - 1;
    for (int i = 0; i < 2; i++) n[i] *= strength;
    float side = gl_FrontFacing ? 1.0 : -1.0;
    return side * normalize(fs_in.TBN * n);
}
void main()
{
    FragColor = mapped_normal() / 2 + 0.5;
}""",
)
# Everything in object space, and the normal matrix last. main sets what mapped_normal reads.
BLENDER = (
    f"""{ES}
in vec3 position, normal;
in vec4 tangent;
in vec2 uv;
uniform mat4 model, view, projection;
out vec3 N; out vec4 T; out vec2 at;
void main() {{ N = normal; T = tangent; at = uv; {PLACE} }}""",
    f"""{ES}
in vec3 N; in vec4 T; in vec2 at;
uniform mat4 model;
uniform sampler2D normal_map;
vec2 xy;
out vec4 o;
vec3 mapped_normal() {{
    float z = sqrt(max(0.0, 1.0 - dot(xy, xy)));
    vec3 local = xy.x * T.xyz + xy.y * T.w * cross(N, T.xyz) + z * N;
    return normalize(transpose(inverse(mat3(model))) * local) * (gl_FrontFacing ? 1.0 : -1.0);
}}
void main() {{
    xy = texture(normal_map, at).rg * 2.0 - 1.0;
    o = vec4(mapped_normal() * 0.5 + 0.5, 1.0);
}}""",
)
# No tangents at all. It discards back faces.
DERIVATIVES = (
    f"""{ES}
{INPUTS}
out vec3 P, N;
out vec2 st;
void main() {{
    P = (model * vec4(position, 1.0)).xyz;
    N = transpose(inverse(mat3(model))) * normal;
    st = uv;
    {PLACE}
}}""",
    f"""{ES}
in vec3 P, N;
in vec2 st;
uniform sampler2D normal_map;
vec3 mapped_normal() {{
    vec3 n = normalize(N), across = cross(dFdy(P), n), up = cross(n, dFdx(P));
    vec3 T = across * dFdx(st.x) + up * dFdy(st.x), B = across * dFdx(st.y) + up * dFdy(st.y);
    float size = max(length(T), length(B));
    if (!gl_FrontFacing) discard;
    return normalize(mat3(T / size, B / size, n) * (texture(normal_map, st).rgb * 2.0 - 1.0));
}}
{MAIN}""",
)


def edited(shaders, *pieces):
    """The two shaders, with each first piece replaced by the one after it."""
    for old, new in zip(pieces[::2], pieces[1::2], strict=True):
        assert "".join(shaders).count(old) == 1, old
        shaders = tuple(code.replace(old, new) for code in shaders)
    return shaders


# Each with words of the way that it takes under an uneven scale.
SOUND = {
    "T by the model matrix, B rebuilt": VECTORS,
    "T by the normal matrix, B rebuilt, with Gram-Schmidt": DESKTOP,
    "B by the model matrix": edited(
        VECTORS, "cross(vN, vT) * hand", "linear * cross(normal, tangent.xyz) * tangent.w"
    ),
    "as Blender does": BLENDER,
    "derivatives": DERIVATIVES,
}
SRGB_DECODE = "mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c))"
SLIPS = [
    ("skipped-decode", VECTORS, "(c - 0.5) * 2.0", "c"),
    ("skipped-decode", DESKTOP, " * 2 - 1", ""),
    ("skipped-normalize", VECTORS, "return normalize(r)", "return r"),
    ("skipped-normalize", DESKTOP, "normalize(fs_in.TBN * n)", "(fs_in.TBN * n)"),
    ("srgb-read", VECTORS, "(c - 0.5)", f"({SRGB_DECODE} - 0.5)"),
    (
        "srgb-read",
        BLENDER,
        "texture(normal_map, at).rg",
        "pow(texture(normal_map, at).rg, vec2(2.2))",
    ),
    ("srgb-written", VECTORS, "(c - 0.5)", "(pow(c, vec3(1.0 / 2.2)) - 0.5)"),
    ("srgb-written", DESKTOP, "rgb * 2 - 1", "rgb; n = pow(n, vec3(0.4545)) * 2 - 1"),
    ("z-from-color", VECTORS, "* 2.0;", "* 2.0; m.z = sqrt(max(0.0, 1.0 - dot(c.xy, c.xy)));"),
    ("z-from-color", BLENDER, "dot(xy, xy)", "dot(xy + 1.0, xy + 1.0) / 4.0"),
    ("green-flipped", VECTORS, "+ m.y", "- m.y"),
    ("green-flipped", DESKTOP, "cross(N, T)", "cross(T, N)"),
    ("red-flipped", VECTORS, "m.x *", "-m.x *"),
    ("red-flipped", DESKTOP, "mat3(T, B, N)", "mat3(-T, B, N)"),
    ("height-inverted", VECTORS, "linear * tangent.xyz", "linear * -tangent.xyz"),
    ("height-inverted", DESKTOP, "= 1.0f", "= -1.0f"),
    ("xy-exchanged", VECTORS, "st).xyz", "st).yxz"),
    ("xy-exchanged", DESKTOP, "mat3(T, B, N)", "mat3(B, T, N)"),
    ("channels-swapped", VECTORS, "st).xyz", "st).bgr"),
    ("channels-swapped", DESKTOP, "mat3(T, B, N)", "mat3(N, B, T)"),
    ("map-ignored", VECTORS, "    if (!gl_Front", "    r = vN;\n    if (!gl_Front"),
    ("map-ignored", DESKTOP, "= 1.0f", "= 0.0"),
    ("map-upside-down", VECTORS, "st = uv", "st = vec2(uv.x, 1.0 - uv.y)"),
    ("map-upside-down", BLENDER, "(normal_map, at)", "(normal_map, at * vec2(1, -1))"),
    ("no-tbn", VECTORS, "    if (!gl_Front", "    r = m;\n    if (!gl_Front"),
    ("no-tbn", DESKTOP, "mat3(T, B, N)", "mat3(1.0)"),
    ("tbn-transposed", DESKTOP, "mat3(T, B, N)", "transpose(mat3(T, B, N))"),
    ("tbn-transposed", VECTORS, "    if (!gl_Front", "r = m * mat3(vT, vB, vN); if (!gl_Front"),
    ("handedness-ignored", VECTORS, " * hand;", ";"),
    ("handedness-ignored", DESKTOP, " * aTangent.w", ""),
    ("handedness-ignored", BLENDER, " * T.w", ""),
    (
        "determinant-sign-dropped",
        VECTORS,
        "linear * tangent.xyz",
        "linear * tangent.xyz * tangent.w",
    ),
    (
        "determinant-sign-dropped",
        BLENDER,
        "T = tangent;",
        "T = vec4(tangent.xyz * tangent.w, tangent.w);",
    ),
    ("normal-by-model-matrix", VECTORS, "normal * inverse(linear)", "linear * normal"),
    ("normal-by-model-matrix", DESKTOP, "transpose(inverse(mat3(model)))", "mat3(model)"),
    ("normal-by-model-matrix", BLENDER, "transpose(inverse(mat3(model)))", "mat3(model)"),
    ("normal-not-transformed", VECTORS, "normal * inverse(linear)", "normal"),
    ("normal-not-transformed", BLENDER, "transpose(inverse(mat3(model))) * ", ""),
    ("tangent-not-transformed", VECTORS, "linear * tangent.xyz", "tangent.xyz"),
    ("tangent-not-transformed", DESKTOP, "normalMatrix * aTangent", "aTangent"),
    ("matrix-transposed", VECTORS, "normal * inverse(linear)", "inverse(linear) * normal"),
    ("mirror-scale-ignored", VECTORS, "hand = -hand", "hand = hand"),
    ("mirror-scale-ignored", DESKTOP, " * sign(determinant(model))", ""),
    ("winding-not-reversed", BLENDER, ")) * local", ")) * determinant(model) * local"),
    ("winding-not-reversed", DESKTOP, "mat3(T, B, N)", "mat3(T, B, N) * sign(determinant(model))"),
    ("back-face-not-flipped", VECTORS, "r = -r", "r = r"),
    ("back-face-not-flipped", VECTORS, "r = -r", "r -= 2.0 * m.z * vN"),
    ("back-face-not-flipped", DESKTOP, "side * ", ""),
]
MISTAKEN = [(name, edited(shaders, old, new)) for name, shaders, old, new in SLIPS]
# Wrong in no known way, and the part on which that is worst.
UNKNOWN = [
    ("", edited(DESKTOP, "= 1.0f", "= 1.25")),
    (
        "unevenly scaled object",
        edited(DESKTOP, "normalize(normalMatrix * aNormal)", "normalMatrix * aNormal"),
    ),
    ("", edited(VECTORS, "linear * tangent.xyz", "(model * tangent).xyz")),
]
