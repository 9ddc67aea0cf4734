"""The test kit, drawn by engines that others wrote, and by the renderer to take home."""

import json
import subprocess
from functools import partial

import numpy as np
import pytest
from support.engines import (
    CAMERAS,
    ENGINES,
    LIGHTS,
    SLIPS,
    install_packages,
    outcome,
    web_engine,
    write_inputs,
)
from support.pages import new_page, pixels, press
from support.servers import until
from support.shaders import DESKTOP, MISTAKEN, SOUND, UNKNOWN, VECTORS, edited

import course
from course.figures.your_renderer import renderer_page

PLAIN = edited(VECTORS, "    if (!gl_Front", "    r = vN;\n    if (!gl_Front")
sweep = partial(pytest.param, marks=pytest.mark.sweep)


def in_webgl(shaders):
    """three.js hands a shader to WebGL as it is, which takes no desktop GLSL."""
    return "300 es" in shaders[0]


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    install_packages()
    return write_inputs(tmp_path_factory.mktemp("kit"))


def engine(name):
    @pytest.fixture(scope="module")
    def judged(browser, kit):
        """A function from the options of the page's `draw` to the report on its picture."""
        with web_engine(browser, name, kit) as draw:
            yield lambda **given: course.check_render(draw(kit / "shot", plain=PLAIN, **given))

    return judged


three, babylon, playcanvas = engine("three"), engine("babylon"), engine("playcanvas")


@pytest.mark.parametrize("file", ["kit.glb", "kit-no-tangents.glb"])
def test_the_validator_finds_no_error(kit, file):
    issues = json.loads(subprocess.check_output(["node", ENGINES / "validate.js", kit / file]))
    assert issues["numErrors"] == 0 and (issues["numWarnings"] == 0 or "no-tangents" in file)


@pytest.mark.parametrize("light", ["sun", sweep("sky"), sweep("room"), sweep("lamp")])
def test_three_s_stock_material_under_its_own_lights(three, light):
    report = three(**LIGHTS[light], **CAMERAS[1])
    assert report.mistakes == ["mirror-scale-ignored"], report
    assert report.lines()[0] == (
        "shot: Ordinary models are right. Avoid negative scale, or apply it before you export."
    )
    assert "three" not in repr(report)
    assert (report := three(**LIGHTS[light], **CAMERAS[2], mendMirrors=True)).passed, report


def test_a_light_at_the_eye_gives_no_pass(three):
    report = three(**LIGHTS["headlight"])
    assert (report.passed, report.mistake) == (False, None)
    assert "mirror-scale-ignored" in report.reason and "from one side" in report.reason


@pytest.mark.sweep
@pytest.mark.parametrize("light", LIGHTS)
@pytest.mark.parametrize("name", ["three", "babylon", "playcanvas"])
def test_each_slip_under_each_light(request, name, light):
    draw, outcomes = request.getfixturevalue(name), {}
    for turn, slip in enumerate(SLIPS):
        report = draw(file=f"{slip}.glb", **LIGHTS[light], **CAMERAS[turn % 3])
        outcomes[slip] = outcome(report, slip)
    assert set(outcomes.values()) <= {"right", "cannot judge", "unnamed"}, outcomes
    # The check was tuned on the first two.
    least = 3 if light == "headlight" else 8 if name == "playcanvas" else 11
    assert list(outcomes.values()).count("right") >= least, outcomes


WINDOWS = [
    {"size": [170, 170]},
    sweep({"size": [800, 300], "stretch": True, "background": 0x8080FF}),
    sweep({"size": [400, 300], "jpeg": 0.7, "srgb": True, "background": 0xFF00FF}),
    sweep({"size": [3840, 2160], "srgb": True, "background": 0x334455}),
    sweep({"size": [300, 900], "background": 0xFFFFFF}),
    sweep({"size": [640, 480], "alpha": 0, "zoom": 0.5}),
    sweep({"size": [260, 260], "jpeg": 0.75, "background": 0x808080}),
    sweep({"size": [1280, 720], "jpeg": 0.5, "srgb": True}),
]


@pytest.mark.parametrize("window", WINDOWS, ids=str)
def test_three_s_stock_material_in_any_window(three, window):
    """It rebuilds B with w alone, and so gets a mirrored object wrong. Blender sides with us."""
    assert (report := three(**window)).mistakes == ["mirror-scale-ignored"], report
    assert (report := three(**window, mendMirrors=True)).passed and report.mistake is None, report


@pytest.mark.parametrize(
    ("options", "mistakes"),
    [
        sweep({"normalMaterial": True}, ["mirror-scale-ignored"]),
        ({"file": "kit-no-tangents.glb"}, []),
        ({"file": "kit.obj"}, []),
        sweep({"srgbMap": True, "mendMirrors": True, "jpeg": 0.8}, ["srgb-read"]),
        sweep({"flipRows": True, "mendMirrors": True, "srgb": True}, ["map-upside-down"]),
        sweep({"shaders": VECTORS, "keepWinding": True}, ["winding-not-reversed"]),
        ({"shaders": VECTORS, "keepWinding": True, "cull": True}, ["winding-not-reversed"]),
        ({"shaders": VECTORS, "cull": True, "mapOnAll": True}, []),
    ],
    ids=lambda value: " ".join(value),
)
def test_three_s_other_settings(three, options, mistakes):
    report = three(**options)
    assert (report.passed, report.mistakes) == (not mistakes, mistakes), report


@pytest.mark.sweep
@pytest.mark.parametrize("way", [way for way in SOUND if SOUND[way] is not DESKTOP])
def test_a_sound_shader_passes_and_its_way_is_named(three, way):
    shaders = SOUND[way]
    if way == "derivatives":  # In glTF v runs down, and so would a B that follows it.
        assert three(shaders=shaders).mistakes == ["green-flipped"]
        shaders = edited(shaders, "B / size", "-B / size")
    report = three(shaders=shaders)
    assert report.passed and way in repr(report), report


CASES = [case for case in MISTAKEN if in_webgl(case[1])]


@pytest.mark.sweep
@pytest.mark.parametrize(("name", "shaders"), CASES, ids=[name for name, _ in CASES])
def test_each_slip_is_named_in_a_png_and_in_a_small_jpeg(three, name, shaders):
    for window in [{}, {"size": [360, 260], "jpeg": 0.8, "background": 0x606060}]:
        report = three(shaders=shaders, **window)
        assert not report.passed and report.mistakes == [name], report


@pytest.mark.parametrize(
    "name",
    ["skipped-decode", sweep("srgb-read"), sweep("skipped-normalize"), sweep("tbn-transposed")],
)
def test_a_slip_is_named_though_it_bends_the_parts_without_a_map(three, name):
    assert three(shaders=dict(reversed(CASES))[name], mapOnAll=True).mistakes == [name]


@pytest.mark.sweep
@pytest.mark.parametrize("shaders", [shaders for _, shaders in UNKNOWN if in_webgl(shaders)])
def test_an_unknown_slip_fails_without_a_name(three, shaders):
    report = three(shaders=shaders)
    assert (report.passed, report.mistake, report.reason) == (False, None, ""), report


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"zoom": 1.3}, "cropped"),
        ({"zoom": 0.35}, "too small"),
    ],
)
def test_a_picture_that_cannot_be_judged_gets_its_reason(three, options, words):
    report = three(**options, mendMirrors=True)
    assert (report.passed, report.mistake) == (False, None) and words in report.reason, report


@pytest.mark.sweep
@pytest.mark.parametrize("right_handed", [True, False])
@pytest.mark.parametrize("file", ["kit.glb", "kit-no-tangents.glb"])
def test_babylon_s_stock_material(babylon, file, right_handed):
    """Given tangents, it moves the whole frame by the model matrix. Blender sides with us."""
    report = babylon(file=file, rightHanded=right_handed)
    mistakes = ["normal-by-model-matrix"] * (file == "kit.glb")
    assert (report.passed, report.mistakes) == (not mistakes, mistakes), report


def test_the_renderer_to_take_home_opens_from_a_file_and_passes_the_kit(browser, kit, tmp_path):
    (file := tmp_path / "renderer.html").write_text(renderer_page(), encoding="utf-8")
    with new_page(browser, 900, 600) as page:
        page.goto(file.as_uri())
        canvas = page.locator("canvas")

        def brick_red():
            red, _, blue = np.moveaxis(pixels(canvas), -1, 0)
            return (red > blue + 40).mean()

        def report():
            with page.expect_download() as started:
                press(page, "Save a screenshot")
            return course.check_render(started.value.path())

        until(lambda: brick_red() > 0.05, "the bricks")
        press(page, "Test kit")
        until(lambda: report().passed, "the lit kit")
        page.get_by_label("Show normals").check()
        assert report().passed and "untested" not in repr(report())
        page.get_by_label("Another GLB").set_input_files(course.example_file("sound-model"))
        until(lambda: not report().passed, "another model")
        page.get_by_label("Another GLB").set_input_files(kit / "kit.glb")
        until(lambda: report().passed, "the kit from its file")
        page.get_by_label("Another GLB").set_input_files(kit / "kit-no-tangents.glb")
        until(lambda: "no TANGENT" in page.get_by_role("status").inner_text(), "a sentence")
