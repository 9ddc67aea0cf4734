"""`check_render` and the kit's files. tests/browser/test_engines.py has real engines draw it."""

import json
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

import course
from course.cli import main
from course.diagnosis.renders.fit import suspects
from course.diagnosis.renders.shader import judge_shader
from course.mathematics.encoding import pack
from course.mistakes import pipeline_with
from course.rendering.engines import drawn_normals, normals_at, read_at
from course.rendering.kit_views import (
    as_picture,
    kit_picture,
    kit_pixels,
    lab_pixels,
    lit_kit_picture,
)
from course.rendering.pipeline import Pipeline

BLENDER = Path(__file__).parent.parent / "reference/blender_kit.png"
RIGHT = Image.fromarray(kit_picture(400))
WRONG = Image.fromarray(lit_kit_picture(400, pipeline_with("handedness-ignored")))
LIT = Image.fromarray(lit_kit_picture(400))


@pytest.fixture
def judge(tmp_path):
    def judged(picture, name="shot.png", **options):
        picture = (
            picture if isinstance(picture, Image.Image) else Image.fromarray(np.uint8(picture))
        )
        picture.save(tmp_path / name, **options)
        return course.check_render(tmp_path / name)

    return judged


def test_blender_passes_with_its_own_axes_and_its_own_way():
    report = course.check_render(BLENDER)
    assert report.passed and report.mistake is None
    assert "as Blender does" in repr(report)


def in_a_window(picture):
    """With a frame, a title, a panel at the side, and a counter in the view's corner."""
    window = Image.new("RGB", (900, 620), (236, 236, 236))
    pen = ImageDraw.Draw(window)
    pen.rectangle((4, 34, 700, 615), picture.getpixel((0, 0)))
    pen.rectangle((720, 60, 880, 300), (70, 70, 160))
    pen.text((10, 10), "My engine", (0, 0, 0))
    pen.text((10, 40), "60 frames a second", (255, 255, 0))
    window.paste(picture, (170, 150))
    return window


def with_axes(picture, order, signs):
    rgb = np.array(picture)[..., order]
    return np.where(np.array(signs) < 0, 255 - rgb, rgb)


def in_display_p3(picture):
    matrix = [(0.8225, 0.1775, 0), (0.0332, 0.9668, 0), (0.0171, 0.0724, 0.9105)]
    return (
        course.linear_to_srgb(course.srgb_to_linear(np.array(picture)) @ np.array(matrix).T) + 0.4
    )


def on_a_gradient(picture):
    rgb = np.array(picture)
    return np.where(
        (rgb == rgb[0, 0]).all(-1, keepdims=True), np.linspace(60, 220, 400)[:, None, None], rgb
    )


AS_SAVED = {
    "in a window": in_a_window,
    "cut to the border": lambda p: p.crop((3, 3, 397, 397)),
    "bottom row first": lambda p: p.transpose(Image.Transpose.FLIP_TOP_BOTTOM),
    "left-handed": lambda p: with_axes(
        p.transpose(Image.Transpose.FLIP_LEFT_RIGHT), [0, 1, 2], (1, 1, -1)
    ),
    "z up": lambda p: with_axes(p, [0, 2, 1], (1, 1, 1)),
    "gamma 2.2": lambda p: 255 * (np.array(p) / 255) ** (1 / 2.2) + 0.5,
    "shrunk": lambda p: p.resize((170, 220), Image.Resampling.LANCZOS),
    "with alpha": lambda p: p.convert("RGBA"),
    "with a palette": lambda p: p.quantize(256),
    "turned": lambda p: p.rotate(2, Image.Resampling.BILINEAR, expand=True),
    "in Display P3": in_display_p3,
    "on a gradient": on_a_gradient,
}
QUICK = ("in a window", "in Display P3")


@pytest.mark.parametrize(
    "how", [pytest.param(how, marks=[pytest.mark.sweep] * (how not in QUICK)) for how in AS_SAVED]
)
def test_however_it_was_saved(judge, how):
    assert (report := judge(AS_SAVED[how](RIGHT))).passed, report
    assert judge(AS_SAVED[how](WRONG)).mistakes == ["handedness-ignored"]


@pytest.mark.sweep
def test_no_random_window_changes_the_verdict(judge):
    random, empty = np.random.RandomState(0), (np.array(RIGHT) == RIGHT.getpixel((0, 0))).all(-1)
    names = [(), ("green-flipped",), ("normal-by-model-matrix",), ("skipped-normalize",)]
    pictures = [kit_picture(400, pipeline_with(*each)) for each in names]
    for turn in range(40):
        rgb = course.linear_to_srgb(pictures[turn % 4]) if turn % 3 else pictures[turn % 4]
        background, size = random.randint(256, size=3), random.randint(220, 700, 2)
        kit = Image.fromarray(np.uint8(np.where(empty[..., None], background, rgb + 0.5)))
        window = Image.new("RGB", tuple(size + random.randint(300, size=2)), tuple(background))
        window.paste(kit.resize(tuple(size), Image.Resampling.BOX))
        report = judge(window, f"{turn}.jpg", quality=random.randint(70, 96))
        assert (report.passed, report.mistakes) == (turn % 4 == 0, [*names[turn % 4]]), report


@pytest.mark.sweep
def test_two_mistakes_never_pass_and_are_named_unless_each_hides_the_other():
    pairs = [pair for pair in combinations(suspects(), 2) if pair[0].step != pair[1].step]
    named = 0
    for place in np.random.RandomState(0).permutation(len(pairs))[:60]:
        first, second = pairs[place]
        normals = drawn_normals(lab_pixels(), second.pipeline(first.pipeline()), channels=2)
        fragments = lab_pixels().fragments
        verdict = judge_shader(fragments.picture(normals), fragments.covered)
        assert "is right" not in verdict.lines[0] and len(verdict.mistakes) <= 2, verdict.lines
        named += bool(verdict.mistakes)
    assert named >= 58


def covered(picture, box, color=None):
    picture = picture.copy()
    picture.paste(color or picture.getpixel((0, 0)), box)
    return picture


def under_a_tooltip(picture):
    picture = covered(picture, (120, 60, 230, 90), (255, 255, 225))
    ImageDraw.Draw(picture).text((125, 68), "Frame 412, 60 fps", (0, 0, 0))
    return picture


@pytest.mark.parametrize(
    "picture", [pytest.param(RIGHT, marks=pytest.mark.sweep), LIT], ids=["normals", "lit"]
)
@pytest.mark.parametrize("harm", [under_a_tooltip, lambda picture: picture.quantize(64)])
def test_a_harmed_picture_of_a_sound_engine_is_not_blamed(judge, harm, picture):
    report = judge(harm(picture))
    assert report.passed or (report.reason and report.mistake is None), report


def blurred(texels):
    return np.array(
        Image.fromarray(texels).reduce(16).resize((256, 256), Image.Resampling.BILINEAR)
    )


FINE_SLIPS = {
    "shifted": Pipeline(upload=lambda texels: np.roll(texels, 15, axis=1)),
    "mipmap 4": Pipeline(upload=blurred),
    "clamped": Pipeline(unpack=lambda rgb: np.maximum(rgb / 127.5 - 1, (-1, -1, 0.7))),
}


@pytest.mark.parametrize("slip", FINE_SLIPS)
@pytest.mark.parametrize(
    "draw", [kit_picture, pytest.param(lit_kit_picture, marks=pytest.mark.sweep)]
)
def test_a_slip_between_the_middles_of_the_facets_fails(judge, draw, slip):
    report = judge(draw(400, FINE_SLIPS[slip]))
    assert (report.passed, report.mistake, report.reason) == (False, None, ""), report


def test_a_slip_on_the_rivets_rims_alone_gets_no_pass(judge):
    steps = Pipeline(unpack=lambda rgb: np.maximum(rgb / 127.5 - 1, (-1, -1, 0.5)))
    assert not judge(kit_picture(400, steps)).passed


def test_a_dark_back_on_a_dark_background_is_not_taken_for_a_culled_one(judge):
    rgb = lit_kit_picture(400, pipeline_with("back-face-not-flipped"), course.tilted(25, 125))
    rgb[(rgb == rgb[0, 0]).all(axis=-1)] = rgb[305, 305]
    report = judge(rgb)
    assert not report.passed and "back-face-not-flipped" in repr(report), report


NOISE = np.random.RandomState(0).randint(256, size=(300, 300, 3))
UNFIT = [
    ("blank", Image.new("RGB", (300, 300), (128, 128, 255))),
    ("blank", Image.new("L", (300, 300))),
    ("too small", RIGHT.resize((64, 64))),
    ("too small", RIGHT.resize((1, 1))),
    ("cropped", RIGHT.crop((0, 0, 400, 330))),
    ("cropped", RIGHT.crop((60, 0, 400, 400))),
    ("new folder", course.encode(course.dome_grid(256))),
    ("something else", NOISE),
    ("something else", course.brick_colors()),
    ("burned out", np.minimum(255, 2.5 * np.array(LIT))),
    ("too dark", np.array(LIT) // 24),
    ("color: turned UVs (top middle)", covered(RIGHT, (150, 45, 250, 145))),
    ("point inward", 255 - np.array(RIGHT)),
]


@pytest.mark.parametrize(("words", "picture"), UNFIT, ids=[words for words, _ in UNFIT])
def test_what_cannot_be_judged_gets_the_reason_and_no_verdict(judge, words, picture):
    report = judge(picture)
    assert (report.passed, report.mistake) == (False, None) and words in report.reason, report
    assert report._repr_html_().count("<img") == 3


def test_a_culled_back_is_untested_and_passes(judge):
    report = judge(covered(RIGHT, (255, 255, 355, 355)))
    assert report.passed and report.as_dict()["parts"][-1]["state"] == "untested"


def test_the_report_shows_which_parts_differ_and_keeps_a_name_as_text(judge):
    report = replace(judge(WRONG), name="<b>&.png")  # Windows has no such file.
    wrong = [part["part"] for part in report.as_dict()["parts"] if part["state"] == "wrong"]
    assert wrong == ["mirrored UVs", "mirrored object"]
    assert "B is reversed there" in repr(report) and "this light" not in repr(report).lower()
    bright = report.pictures()["Error"].max(axis=-1) > 100
    assert bright[:110, 190:].any() and bright[190:, :110].any() and not bright[115:190].any()
    assert "&lt;b&gt;&amp;" in report._repr_html_()


def test_the_kit_s_files_hold_one_scene(tmp_path):
    files = course.write_test_kit(tmp_path / "a" / "kit")
    assert course.check_render(files[0].with_name("expected-lit.png")).passed
    meshes = [course.load_mesh(file) for file in files if file.suffix in (".glb", ".obj")]
    assert len(meshes) == 3
    for mesh in meshes:
        corners, first = (m.positions[m.faces].sum(axis=1) for m in (mesh, meshes[0]))
        assert np.allclose(corners, first, atol=1e-5)
    assert all(course.diagnose(file).mistakes == [] for file in files if file.suffix == ".glb")


def test_the_kit_overwrites_nothing(tmp_path):
    files = course.write_test_kit(tmp_path)
    assert course.write_test_kit(tmp_path) == files
    files[0].unlink()
    files[-1].write_text("mine")
    with pytest.raises(ValueError, match=r"README\.txt is already there"):
        course.write_test_kit(tmp_path)
    assert files[-1].read_text() == "mine" and not files[0].exists()


def test_the_commands(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    WRONG.save("wrong.png")
    Image.new("L", (300, 300), 128).save("gray.png")
    assert main(["kit"]) == 0 and "README.txt" in capsys.readouterr().out
    files = ["kit/expected.png", "wrong.png", "gray.png", "kit/kit.glb", "none.png"]
    assert [main(["check-render", file]) for file in files] == [0, 1, 2, 2, 2]
    capsys.readouterr()
    assert main(["check-render", "--json", *files]) == 2
    results = json.loads(capsys.readouterr().out)
    assert [result["file"] for result in results] == files
    assert [(r["passed"], r["mistake"]) for r in results[:2]] == [
        (True, None),
        (False, "handedness-ignored"),
    ]
    assert all("error" in result for result in results[2:])


def drawn_with(texel, parts, steps):
    """The kit from an engine that gives one texel to the mapped parts, or to the others."""
    points = kit_pixels(300)
    given = replace(points, texels=np.full((1, 1, 3), texel, np.uint8))
    normals = course.normalize(normals_at(points, steps, read_at(given, steps))[0])
    chosen = points.each(lambda part: part.mapped == (parts == "mapped"))[:, None]
    return as_picture(points, pack(np.where(chosen, normals, drawn_normals(points, steps))))


@pytest.mark.sweep
def test_a_flat_stand_in_that_is_read_as_srgb_too(judge):
    picture = drawn_with((128, 128, 255), "unmapped", pipeline_with("srgb-read"))
    assert judge(picture).mistakes == ["srgb-read"]


@pytest.mark.parametrize(("texel", "color"), [(0, "black"), (255, "white")])
def test_a_map_that_is_not_bound_is_told_so(judge, texel, color):
    report = judge(drawn_with(texel, "mapped", pipeline_with()))
    assert report.mistakes == ["constant-texel"] and f"reads as {color}" in repr(report)


def test_parts_that_turn_black_lack_tangents(judge):
    assert (
        judge(lit_kit_picture(300, pipeline_with("tangents-missing"))).mistake == "tangents-missing"
    )


def test_flipped_green_is_also_blamed_on_the_cross_product(judge):
    assert "cross(N, T)" in repr(judge(kit_picture(300, pipeline_with("green-flipped"))))


def test_a_mistake_that_is_certain_does_not_hide_those_that_the_light_confuses(judge):
    steps = pipeline_with("map-ignored")
    picture = lit_kit_picture(400, steps, sun=np.array([0.0, 0, 1]))
    points, part = kit_pixels(400), kit_pixels(400).fragments.picture(kit_pixels(400).part, -1)
    mirrored = [k for k, each in enumerate(points.parts) if each.name.startswith("mirrored object")]
    picture[np.isin(part, mirrored)] = picture[0, 0]
    report = judge(picture)
    assert report.mistakes == ["winding-not-reversed"]
    assert "and at least one of" in report.lines()[1] and "(map-ignored)" in report.lines()[1]
    assert "The map has no effect" in repr(report)
