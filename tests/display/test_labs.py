import gc
import re

import ipywidgets
import numpy as np
import pytest
from answers import encoding, frames, heights, lighting
from ipywidgets.widgets.widget import _instances as live_widgets

import course
from course import labs
from course.display.canvas import Canvas
from course.display.controls import LightPad
from course.display.view import View

each_lab = pytest.mark.parametrize("make", [lab for _, lab in labs.by_lesson()])


def ends(name, control):
    """The extreme values of a control."""
    if isinstance(control, LightPad):
        return [(-0.995, 0, 0.1), (0, 0, 1)]
    if isinstance(control, ipywidgets.Checkbox):
        return [True, False]
    if hasattr(control, "options"):
        return list(control._options_values)
    if hasattr(control, "max"):
        return [control.min, control.max]
    return [(180, -87), (90, 87)] if name == "orbit" else []


def assert_well(lab):
    assert lab.readout and "nan" not in lab.readout.replace("determinant", "")


def assert_drawn(lab):
    for row in lab.stage:
        for panel in row:
            assert np.asarray(panel.still()).std(axis=(0, 1)).max() > 8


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
        assert_drawn(lab.set(**{name: found[end] for name, found in values.items() if found}))
    for name in lab.presets:
        assert_well(lab.preset(name))
    assert_drawn(lab.reset())
    assert lab.readout == opening
    lab.close()
    assert set(live_widgets) <= before


@each_lab
def test_pointing_anywhere_is_harmless(make):
    lab = make()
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
    lab.close()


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
