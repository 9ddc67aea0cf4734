"""Verdicts on shaders, which the lab's own scripts compile and draw in a bare page."""

import base64
import json
import re
import zlib

import numpy as np
import pytest
from support.pages import new_page
from support.shaders import BLENDER, DESKTOP, MISTAKEN, SOUND, UNKNOWN, VECTORS, edited

from course import angle_between, figures
from course.diagnosis.renders.shader import inner_parts
from course.exercises.shaders import WHOLE
from course.labs.your_renderer.shader_readout import unset_inputs, verdict_on
from course.mistakes import MISTAKES
from course.widgets.scripted import asset
from course.widgets.shader_pane import decoded, look_files, scene_message

RIGHT, LESSON = "Your shader is right", (WHOLE.vertex, WHOLE.fragment)
RUN = """
const revived = (_, value) => (value?.bytes ? Uint8Array.fromBase64(value.bytes) : value);
const [scene, files] = JSON.parse(GIVEN, revived);
window.run = async ([vertex, fragment]) => {
    const host = sharedHost(), textures = await texturesOf(host, "test", files);
    try {
        const { probe, unknown } = keptPrograms(host, { vertex, fragment });
        if (!probe) return { problem: "no function" };
        const codes = readCodes(host, probe, scene, { textures, uniforms: {} });
        return { codes: new Uint8Array(codes.buffer).toBase64(), unknown };
    } catch (error) {
        if (!error.errors) throw error;
        return { problem: "errors", errors: error.errors };
    }
};"""


@pytest.fixture(scope="module")
def run(browser):
    """A function from two shaders to what the lab's pane would send to the kernel."""

    def result_of(shaders):
        result = page.evaluate("shaders => run(shaders)", list(shaders))
        return result | {"codes": zlib.compress(base64.b64decode(result.get("codes", "")), 1)}

    given = [scene_message(), look_files("Test map")]
    text = json.dumps(given, default=lambda data: {"bytes": base64.b64encode(data).decode()})
    with new_page(browser) as page:
        scripts = asset("glsl_source.js") + asset("shader_host.js")
        page.add_script_tag(content=scripts + RUN.replace("GIVEN", json.dumps(text)))
        yield result_of


@pytest.fixture
def verdict(run):
    def text_on(shaders):
        result = run(shaders)
        return "\n".join([*verdict_on(result).lines, *unset_inputs(result)])

    return text_on


def named_in(text):
    return [name for name in MISTAKES if name in text]


@pytest.mark.parametrize("way", SOUND)
def test_a_sound_style_passes_and_its_way_is_named(verdict, way):
    text = verdict(SOUND[way])
    assert text.startswith(RIGHT) and way in text and not named_in(text)
    assert ("untested" in text) == (way == "derivatives")
    assert ("differs from the lesson's" in text) == way.startswith("T by the normal matrix")


UNCLAMPED = [
    edited(BLENDER, "max(0.0, 1.0 - dot(xy, xy))", "1.0 - dot(xy, xy)"),
    edited(VECTORS, "* 2.0;", "* 2.0; m.z = sqrt(1.0 - m.x * m.x - m.y * m.y);"),
]
CASES = [*MISTAKEN, *(("z-not-clamped", shaders) for shaders in UNCLAMPED)]


@pytest.mark.sweep  # The rounds' test has the lab name mistakes too.
@pytest.mark.parametrize(("name", "shaders"), CASES, ids=[name for name, _ in CASES])
def test_a_mistake_is_named(verdict, name, shaders):
    text = verdict(shaders)
    assert named_in(text) == [name] and RIGHT not in text and "unexplained" not in text, text


def test_four_mistakes_at_once_are_named(verdict):
    slips = ["+ m.y", "- m.y", "hand = -hand", "hand = hand", "r = -r", "r = r"]
    text = verdict(edited(VECTORS, *slips, "normal * inverse(linear)", "linear * normal"))
    assert text.startswith("Mistakes: Green flipped (green-flipped), Mirror scale ignored")
    assert {"back-face-not-flipped", "normal-by-model-matrix"} < set(named_in(text))


@pytest.mark.parametrize(("part", "shaders"), UNKNOWN, ids=range(len(UNKNOWN)))
def test_an_unknown_mistake_gets_its_worst_part_and_no_name(verdict, part, shaders):
    text = verdict(shaders)
    assert "no known mistake" in text and f"The worst is {part}" in text and not named_in(text)


SIDE, TEXEL = "gl_FrontFacing ? n : -n", "texture(normal_map, v_uv).rgb * 2.0 - 1.0"
T = "normalize(M * tangent.xyz)"
IN_LESSON = [
    (
        [
            SIDE,
            "dot(n, e - v_position) > 0.0 ? n : -n",
            "out vec4 color;",
            "out vec4 color; const vec3 e = vec3(4, 3.1, 17.3);",
        ],
        "rivets",
    ),
    (["(normal_map, v_uv)", "(normal_map, v_uv + 0.06)"], "shifted UVs"),
    ([TEXEL, f"max({TEXEL}, vec3(-1, -1, 0.3))"], "steep normals"),
    ([T, f"{T} * tangent.w", "v_tangent.w = tangent.w *", "v_tangent.w ="], "T is reversed"),
    (["vec3 T = v_tangent.xyz", "vec3 T = v_tangent.xyz * v_tangent.w"], "multiply B alone"),
    (["sign(determinant(M))", "1.0"], "or is there twice"),
    ([SIDE, "gl_FrontFacing ? -n : n"], "Mistake: Fronts taken for backs"),
    ([SIDE, f"({SIDE}) * 0.5 + 0.5"], "Mistake: Color used as normal"),
    (["tangent.w * sign(determinant(M))", "0.0"], "w is never passed on"),
    (["v_uv = uv", "v_uv = vec2(0)"], "at the UV (0, 0)"),
    ([T, "normalize(M * vec3(0))"], "Mistake: No tangents"),
    ([TEXEL, "vec3(1)"], "Mistake: No map in the slot"),
    (["* texel", "* (texel * vec3(2, 2, 1))"], "are doubled"),
    (["* texel", "* (texel * vec3(0.5, 0.5, 1))"], "are halved"),
    (["M * tangent.xyz", "tangent.xyz * M"], "Mistake: Matrix transposed"),
    (["mat3(model)", "transpose(mat3(model))"], "Mistake: Matrix transposed"),
    (["v_uv = uv", "v_uv = vec2(1.0 - uv.x, uv.y)"], "Mistake: Map mirrored"),
]


@pytest.mark.parametrize(("pieces", "words"), IN_LESSON, ids=[words for _, words in IN_LESSON])
def test_a_slip_in_the_lesson_s_shader_is_described(verdict, pieces, words):
    text = verdict(edited(LESSON, *pieces))
    assert words in text and RIGHT not in text, text


@pytest.mark.parametrize("method", ["parallax", "detail", "triplanar"])
def test_another_method_is_recognized(verdict, method):
    text = verdict((WHOLE.vertex, figures.listing(method, "fragment").source))
    assert f"looks like the {method} shader" in text and "Untick" in text, text


@pytest.mark.parametrize(
    ("pieces", "words"),
    [
        ([VECTORS[1], ""], "Fragment shader: It is empty."),
        ([VECTORS[0], "", "vec3 c =", "vec3 c = oops +"], "Fragment shader, line 7: 'oops'"),
        ([VECTORS[0], VECTORS[0][:-30]], "Vertex shader, line 18"),
        ([VECTORS[1], figures.port("HLSL").source], "in section 8"),
        (["* 2.0;", "* 2;"], "write 2.0"),
        (["vec3 mapped_normal", "vec3 n", "* mapped_normal", "* n"], "no vec3 mapped_normal()"),
        (["in vec2 st", "in vec2 other", "map, st", "map, other"], "The shaders do not link"),
        (["return normalize(r)", "return st.x > 0.95 ? r / 0.0 : normalize(r)"], "NaN"),
        (["return normalize(r)", "return normalize(st.x > 0.9 ? vN : r)"], "no known mistake"),
        (["    if (!gl", "for (int i = 0; st.x > 0.98; ) r += 0.0;\nif (!gl"], "does not end"),
        (["    if (!gl", "while (st.x > 0.98) { r += 0.0; }\nif (!gl"], "does not end"),
        (["* model * vec4", "* vec4"], "not drawn where they belong"),
        (["= mat3(model)", "= mat3(view * model)"], "right in view space"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_a_sentence(verdict, pieces, words):
    text = verdict(edited(VECTORS, *pieces))
    assert words in text and RIGHT not in text, text


OWN, SIGN = "uniform float strength = 1.0f;", "    float side"


@pytest.mark.parametrize(
    ("pieces", "words"),
    [
        # On a desktop each of these three factors is 1, and with floats it would not be.
        (["* 2 - 1", "* 2 - 1; n *= (1 + 2) / 2 * strength * 1"], "line 11"),
        (
            [
                "* 2 - 1",
                "* 2 - 1; n *= OVER(3, 2) * strength",
                OWN,
                f"{OWN}\n#define OVER(a, b) a / b",
            ],
            "write 2.0",
        ),
        (
            [
                "* 2 - 1",
                "* 2 - 1; n *= f(3) * strength",
                OWN,
                f"{OWN} int f(int k) {{ return 1; }} float f(float k) {{ return k; }}",
            ],
            "write 2.0",
        ),
        (["uniform mat4 model;", "uniform mat4 model = mat4(1.0);"], RIGHT),
        (["uniform mat4 model;", "uniform mat4 spare, model = mat4(1.0);"], "no value of its own"),
        ([SIGN, f"for (float t = 0; t < 1; t += 0.25) n *= 1.0;\n{SIGN}"], RIGHT),
        ([OWN, f"{OWN}\n#define S 2", "* 2 - 1", "* S - 1"], "line 12"),
        (["layout (location = 0) out", "#extension GL_ARB_gpu_shader5 : enable\nout"], RIGHT),
        (["fs_in.TexCoords", "fs_in.Texcoords"], "line 11: 'Texcoords'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_desktop_glsl_keeps_its_meaning_or_gets_one_error(verdict, pieces, words):
    text = verdict(edited(DESKTOP, *pieces))
    assert words in text and text.count(", line") <= 1 and "nm_" not in text, text


CHANGES = {
    r"\d\.\d": lambda number: [f"{float(number) + step:.2f}" for step in (-0.15, 0.15)],
    r" [-+*] ": lambda sign: [f" {other} " for other in "-+*" if other not in sign],
    r"\b(normalize|transpose|inverse|sign)(?=\()": lambda _: ["", "-"],
    r"\.(xyz|rgb)\b": lambda _: [".yxz", ".xzy", ".xyy"],
    r"\.[xyw]\b": lambda _: [".z"],
    r"\b(v?[TBN]|n|r|texel|uv|st)\b(?=[,;)])": lambda name: [
        f"-{name}",
        f"abs({name})",
        f"{name}.yxz",
    ],
}


def mutants(shaders):
    """Each with one small change in its vertex shader's main, or in mapped_normal."""
    for stage, code in enumerate(shaders):
        body = re.search(rf"{('main', 'mapped_normal')[stage]}\(\) {{.*?^}}", code, re.M | re.S)
        for pattern, changed in CHANGES.items():
            for found in re.compile(pattern).finditer(code, *body.span()):
                for text in changed(found[0]):
                    mutant = code[: found.start()] + text + code[found.end() :]
                    yield (mutant, shaders[1]) if stage == 0 else (shaders[0], mutant)


@pytest.mark.sweep
@pytest.mark.parametrize("shaders", [LESSON, VECTORS], ids=["lesson", "vectors"])
def test_every_small_change_that_shows_fails_and_every_other_passes(run, shaders):
    before, shown, same = decoded(run(shaders)["codes"])[0], 0, 0
    # On the fifth part, which is unevenly scaled, a change may give another correct way.
    counted = np.isin(inner_parts(), [0, 1, 2, 3, 5, 6, 7])
    for mutant in mutants(shaders):
        if "problem" not in (result := run(mutant)):
            after = np.nan_to_num(decoded(result["codes"])[0])
            passes = verdict_on(result).lines[0].startswith(RIGHT)
            if (angle_between(before, after)[counted] > 5).sum() > 20:
                shown += 1
                assert not passes, mutant
            elif np.abs(before - after)[inner_parts() >= 0].max() < 0.01:
                same += 1
                assert passes, mutant
    assert shown > 25 and same > 0
