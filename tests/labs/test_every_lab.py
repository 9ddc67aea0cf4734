import gc
import re
from itertools import product

import ipywidgets
import numpy as np
import pytest
from answers import encoding, frames, heights, lighting
from ipywidgets.widgets.widget import _instances as live_widgets
from support.panes import expected, mismatches, still_mismatches

import course
from course import labs
from course.diagnosis.loaded_file import load_file
from course.exercises.quiz import quiz_round
from course.rendering import render
from course.widgets.canvas import Canvas
from course.widgets.controls import Value
from course.widgets.drawing import HEADER
from course.widgets.light_pad import LightPad
from course.widgets.pane import Pane
from course.widgets.view import View

# Lesson 14's labs share one stage, and test_clean_bakes.py moves their controls.
each_lab = pytest.mark.parametrize(
    "make",
    [
        pytest.param(lab, marks=[pytest.mark.sweep] * (lesson == 14 and lab is not labs.cage))
        for lesson, lab in labs.by_lesson()
    ],
)


def dragged_values(name):
    """Extreme values of the controls that are set by pointing, and have no widget."""

    def answers(place):
        rounds = {f"{seed}/10": quiz_round(seed) for seed in (61, 62, 63)}
        return {key: [asked.hidden, asked.choices[place]] for key, asked in rounds.items()}

    return {
        "orbit": lambda: [(180, -87), (90, 87)],
        "heights": lambda: [np.indices((n, 128))[1] % k / (k - 1) for n, k in ((128, 128), (9, 3))],
        "uvs": lambda: [((1, 1),) * 3, ((0, 1), (1, 0), (0, 0))],
        "spot": lambda: [(0, (1, 0, 0)), (100, (0, 0.5, 0.5))],
        "center": lambda: [(0, 0), (1, 1)],
        "kept": lambda: [(1, ()), (2, ())],
        "round": lambda: [1, 11],
        "answers": lambda: [answers(-1), answers(0)],
        "revealed": lambda: [[], ["61/10", "62/10"]],
        "file": lambda: [load_file(course.example_file(n)) for n in ("photo", "seam-not-split")],
    }[name]()


def ends(name, control):
    """The extreme values of a control. One of an unknown kind is an error."""
    if isinstance(control, Value):
        return dragged_values(name)
    if isinstance(control, LightPad):
        return [(-0.995, 0, 0.1), (0, 0, 1)]
    if isinstance(control, ipywidgets.Checkbox):
        return [True, False]
    if hasattr(control, "options"):
        return list(control._options_values)
    return [control.min, control.max]


def assert_well(lab):
    assert lab.readout or lab.title == "A bronze strongbox"
    assert "nan" not in lab.readout.replace("determinant", "")


def assert_drawn(lab):
    assert still_mismatches(lab) == []


@each_lab
def test_any_one_blank_pane_is_noticed(make):
    lab = make()
    for panel, panes in zip((p for row in lab.stage for p in row), expected(lab), strict=True):
        still, width = panel.still(), panes[0][2].shape[1]
        top, width = (HEADER, panel.pane_width) if isinstance(panel, View) else (0, width)
        box = (0, top, width * len(panes), still.height)
        assert mismatches(still, box, panes) == []
        for place, blank in product(range(len(panes)), [render.BACKGROUND, (0, 0, 0)]):
            blanked = still.copy()
            blanked.paste(blank, (place * width, top, (place + 1) * width, still.height))
            assert [m.startswith(panes[place][1]) for m in mismatches(blanked, box, panes)] == [
                True
            ]
    lab.close()


def test_a_pane_that_numpy_leaves_blank_is_noticed_too(monkeypatch):
    monkeypatch.setattr(Pane, "picture", lambda _, shape: np.zeros((*shape, 3), np.uint8))
    with pytest.raises(AssertionError, match="Flat is not drawn"):
        assert_drawn(labs.light())


def point_all_over(lab):
    for panel in (panel for row in lab.stage for panel in row):
        if isinstance(panel, Canvas) and panel.pointer != "none":
            places = np.random.RandomState(0).uniform(-0.1, 1.1, (12, 2)) * panel.size
            for serial, (x, y) in enumerate(places.tolist(), 1):
                panel.trail = [[serial, x, y, serial % 3 == 1]]
                assert_well(lab)
        if isinstance(panel, View):
            for place in ([0, 0], [0.5, 0.5], [1, 1]):
                panel.probe.click = [*place, 1]
    assert_well(lab)


def assert_hiding_is_undone(lab):
    """Error maps and the named answers are covered, and come back."""
    views = [panel for panel in lab.panels if isinstance(panel, View)]

    def shown():
        canvases = [getattr(panel, "header", panel) for panel in lab.panels]
        return [canvas.shapes for canvas in canvases]

    before = shown()
    lab.conceal(True)
    for view in views:
        assert "Error" not in view.header.alt
        assert view.needs_captions or set(view.header.alt) <= set("ABCD?| ")
    lab.conceal(False)
    assert shown() == before


@each_lab
def test_every_control_goes_to_its_ends_and_everything_is_freed(make):
    gc.collect()
    before, lab = set(live_widgets), make()
    opening = lab.readout
    assert lab.title and "?" in lab.question and repr(lab) == f"Lab: {lab.title}"
    for name, control in lab.controls.items():
        for value in ends(name, control):
            control.value = value
            assert_well(lab)
        lab.reset()
    for end in (0, -1):
        values = {name: ends(name, c) for name, c in lab.controls.items() if name != "orbit"}
        assert_drawn(lab.set(**{name: found[end] for name, found in values.items()}))
    for name in lab.presets:
        assert_well(lab.preset(name))
    assert_drawn(lab.reset())
    assert lab.readout == opening
    assert_hiding_is_undone(lab)
    point_all_over(lab)
    lab.close()
    assert set(live_widgets) <= before


def test_a_mistake_moves_the_light_only_if_the_learner_has_not():
    lab = labs.light()
    lab.controls["mistake"].value = "green-flipped"
    flipped = np.asarray(lab.stage[0][0].still(), dtype=float)[28:, 272:544]
    lab.controls["mistake"].value = "height-inverted"
    assert np.abs(np.asarray(lab.stage[0][0].still())[28:, 272:544] - flipped).mean() > 20
    lab.set(light=(0.6, 0, 0.8)).controls["mistake"].value = "srgb-read"
    assert lab.values["light"] == pytest.approx((0.6, 0, 0.8))


@pytest.mark.parametrize("shape", ["Cylinder", "Plane", "Cube"])
def test_bending_turns_the_opening_frame_and_keeps_its_texel(shape):
    lab = labs.frames().set(shape=shape)
    before, after = (
        np.array(re.findall(r"-?\d\.\d+", lab.set(bend=bend).readout.replace("−", "-")), float)
        for bend in (0, 60)
    )
    assert (before[:3] == after[:3]).all()
    assert course.angle_between(before.reshape(5, 3), after.reshape(5, 3)).max() > 10


@pytest.mark.parametrize("direction", [90, 270, 360])
def test_a_normal_along_an_axis_stores_its_zero_as_128(direction):
    assert 128 in course.to_uint8(course.encode(course.tilted(45, direction)))


def test_bad_settings_are_named():
    lab = labs.light()
    for settings, words in [
        ({"lihgt": (0, 0, 1)}, "expected mistake, light"),
        ({"light": (0, 0, 0)}, "not zero"),
        ({"mistake": "typo"}, "cannot take"),
    ]:
        with pytest.raises(ValueError, match=words):
            lab.set(**settings)
    with pytest.raises(ValueError, match="decode them"):
        labs.light(course.encode(course.dome_grid()))


def test_a_lab_takes_a_map_and_a_mesh():
    normals = course.height_to_normals(np.random.RandomState(0).rand(20, 50))
    for lab in (labs.light(normals), labs.frames(normals, course.shapes.torus())):
        assert lab.stage[0][0].panes[-1].scene.texels.shape == (20, 50, 3)
        assert_drawn(lab)


YOURS = [
    (labs.normalization, "decode", encoding),
    (labs.light, "decode", encoding),
    (labs.light, "lambert", lighting),
    (labs.paint, "height_to_normals", heights),
    (labs.frames, "build_tbn", frames),
]


@pytest.mark.parametrize(("make", "name", "answers"), YOURS)
def test_a_learner_s_function_drives_the_lab(make, name, answers):
    for answer in answers.RIGHT[name][:2]:
        assert "mean 0.00" in make(**{name: answer}).readout
    mistaken = next(answer for exercise, _, answer in answers.MISTAKEN if exercise == name)
    assert "mean 0.00" not in make(**{name: mistaken}).readout
    assert "ZeroDivisionError" in make(**{name: lambda *_: 1 // 0}).readout
    assert "should return shape" in make(**{name: lambda *_: (1, 2)}).readout


def test_a_one_texel_decode_is_not_trusted_with_a_whole_map():
    def decode(rgb):
        n = np.array(rgb) / 255 * 2 - 1
        return n / np.linalg.norm(n) if n.any() else (0, 0, 1)

    assert "largest 0.00" in labs.light(decode=decode).readout


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("dense_or_mapped", "triangles"),
        ("lookalikes", "flipped"),
        ("encoding_mistakes", "Not decoded"),
        ("two_sides", "Shared"),
        ("baker", "High-poly"),
    ],
)
def test_a_caption_that_answers_the_question_can_be_hidden(name, words):
    lab = getattr(labs, name)()
    assert words in lab.panels[0].header.alt
    lab.conceal(True)
    assert words not in lab.panels[0].header.alt


def test_a_lab_with_a_learner_s_function_says_how_to_bring_it_up_to_date():
    for answer in (lambda rgb: None, course.decode):
        assert "run this lab's cell again" in labs.normalization(decode=answer).readout


def test_a_painting_survives_noise_and_comes_back_after_a_preset_or_a_reset():
    lab = labs.paint()
    opening = lab.values["heights"]
    lab.panels[0].trail = [[1, 100, 100, True]]
    lab.panels[0].trail = [[2, 150, 120, False]]
    painting = lab.values["heights"]
    assert painting is not opening
    assert lab.preset("Noisy: central beside Sobel").values["heights"] is painting
    lab.preset("Blank").reset()
    for _ in range(3):
        lab.history.undo()
    assert lab.values["heights"] is painting and lab.values["noise"] == 0
    lab.history.undo()
    assert lab.values["heights"] is opening and lab.history.buttons[0].disabled
    lab.history.redo()
    assert lab.values["heights"] is painting


def test_a_step_of_the_player_that_was_under_way_does_not_spoil_a_preset():
    lab = labs.rotate_normal()
    (player,) = lab._players
    player.playing, player.value = True, 2
    assert lab.values["direction"] == 16
    lab.preset("45° left")
    player.value = 3
    assert lab.values["direction"] == 180 and not player.playing


@pytest.mark.parametrize("name", ["frames", "cube_faces", "index_table", "diagonal"])
def test_a_lab_that_orbits_and_prints_coordinates_shows_the_axes(name):
    marks = getattr(labs, name)().panels[0].panes[0].marks
    tips = marks.positions[marks.offsets[:, :2].max(axis=1) < -0.5]
    assert len(tips) and np.allclose(tips.max(axis=0), tips.max()) and tips.max() > 0.3
