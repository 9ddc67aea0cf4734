"""The real shader's pixels against NumPy's, in a notebook with one view."""

import base64
import io

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image
from support.notebook_page import write_notebook
from support.pages import reads
from support.servers import until
from support.snapping import snapped_corners

from course.mistakes import MISTAKES
from course.rendering import render, scene

SETUP = """
from course import Lab
from course.widgets.view import View
from course.rendering.sample_scenes import wall_on
view = View(wall_on("cube"), 1, 370, 256)
lab = Lab("Shader", "?", [[view]], view.controls, lambda **_: "", {})
def show(panes, number):
    lab.set(**view.facing(panes[0].scene))
    view.show(panes)
    lab._readout.value = f'<div class="nm-readout">picture {number}.</div>'
lab
"""
CANVAS = "stack => (e => e.src ?? e.toDataURL())(stack.querySelector('canvas, img'))"
SHAPE = (256, 256)
GLOSSY = scene.Lighting(specular=0.5, shininess=8)
SCENES = {
    "a plane": "domes()",
    "a textured plane": "wall()",
    "rotated faces": "wall_on('cube')",
    "mirrored faces": "mask()",
    "a highlight": "replace(wall_on('torus'), lighting=GLOSSY)",
}
# The methods of lessons 12 and 13, as their labs draw them: the lab, its settings, and the pane.
METHODS = {
    "one step": ("parallax_wall", {"method": "One step"}, 1),
    "offset limiting": ("parallax_wall", {"method": "Offset limiting"}, 1),
    "steep, in one layer": ("parallax_wall", {"method": "Steep", "layers": 1}, 1),
    "steep": ("parallax_wall", {"method": "Steep", "layers": 5}, 1),
    "shadows": ("parallax_wall", {"shadows": True, "light": (-0.2, 0.8, 0.57), "scale": 0.1}, 1),
    "no depth": ("parallax_wall", {"shadows": True, "scale": 0}, 1),
    "mixed with flat": ("strength", {"way": "Mixed with flat"}, 1),
    "whiteout": ("detail_map", {}, 1),
    "added slopes": ("detail_map", {}, 2),
    "derivatives": ("derivatives", {"surface": "Baked cube"}, 1),
    "one projection": ("triplanar", {}, 1),
    "weights": ("triplanar", {"show": "Surface gradient", "sharpness": 2}, 1),
    "swizzled": ("triplanar", {"show": "Swizzled", "orbit": (200, -30)}, 1),
    "triplanar whiteout": ("triplanar", {"show": "Whiteout"}, 2),
    "far sides": ("triplanar", {"show": "Whiteout", "unmirrored": True, "orbit": (220, -35)}, 0),
}
NAMES = f"""
from dataclasses import replace
from course import labs
from course.widgets.pane import Pane, mistaken
from course.rendering import scene
from course.rendering.sample_scenes import domes, mask, wall, wall_on
from course.mistakes import MISTAKES
GLOSSY = scene.{GLOSSY!r}
"""


@pytest.fixture(scope="module")
def drawn(window, server):
    """A function from the code of a Pane to that Pane, and to the shader's picture of it."""
    write_notebook(server, "shader", NAMES + SETUP)
    names, count = {}, iter(range(10_000))
    exec(NAMES, names)
    with window.in_tab("shader") as notebook:
        lab = notebook.lab("Shader")

        def draw(code):
            number = next(count)
            notebook.python(f"show([{code}], {number})")
            reads(lab, f"picture {number}.")

            def picture():
                data = base64.b64decode(lab.locator(".nm-stack").evaluate(CANVAS).split(",")[1])
                return np.asarray(Image.open(io.BytesIO(data)).convert("RGB"), dtype=float)

            return eval(code, names), picture

        with snapped_corners(notebook.page):
            yield draw
        assert notebook.errors() == []


def away_from_edges(pane):
    """The pixels that see the same face as all of their neighbors do."""
    fragments = render.surface(pane.scene, SHAPE).fragments
    faces = np.full(SHAPE, -1)
    faces[fragments.covered] = fragments.face
    faces[:, :3] = faces[:, -3:] = -1  # The gaps between panes.
    around = sliding_window_view(np.pad(faces, 1, constant_values=-1), (3, 3))
    return (np.ptp(around, axis=(2, 3)) == 0) & (faces >= 0)


def settled(pane, picture, share):
    """The shader's picture, once that share of it is within 2 levels of NumPy's."""
    expected, inside = pane.picture(SHAPE), away_from_edges(pane)
    assert inside.sum() > 5000

    def agrees():
        return (np.abs(picture() - expected).max(axis=-1)[inside] <= 2).mean() >= share

    until(agrees, f"{pane.caption} to agree with NumPy", seconds=20)
    return picture()


@pytest.mark.parametrize("name", SCENES)
def test_the_shader_agrees_with_numpy(drawn, name):
    settled(*drawn(f"Pane({name!r}, {SCENES[name]})"), share=1)


@pytest.mark.parametrize("name", METHODS)
def test_a_method_agrees_with_numpy(drawn, name):
    lab, settings, index = METHODS[name]
    # A ray that grazes a corner may hit it or pass it.
    settled(*drawn(f"labs.{lab}().set(**{settings}).panels[0].panes[{index}]"), share=0.99)


# The faults of a bake differ only in their maps, so one stands for them all.
@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.sweep] * (m.step == "bake" and name != "no-cage"))
        for name, m in MISTAKES.items()
    ],
)
def test_a_mistake_is_plain_to_see_and_agrees_with_numpy(drawn, name):
    panes = f"mistaken(MISTAKES[{name!r}].example_scene(), MISTAKES[{name!r}])"
    # A pixel on the very brink of a wrap-around or of NaN may fall on either side of it.
    right, wrong, error = (settled(*drawn(f"{panes}[{i}]"), share=0.99) for i in range(3))
    covered = render.surface(MISTAKES[name].example_scene(), SHAPE).fragments.covered
    changes = [
        np.abs(a - b).max(axis=-1) for a, b in ((right, wrong), (error, render.ERROR_RAMP[0]))
    ]
    assert max((change[covered] >= 10).mean() for change in changes) >= 0.05
