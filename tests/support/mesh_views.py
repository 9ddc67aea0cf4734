"""Panes for browser/test_mesh_shader.py. The test and the browser's kernel both import this."""

from dataclasses import replace
from functools import cache

from reference.cases import bake_cases

from course import Lab, labs, shapes, with_tangents
from course.mathematics.baking import bake_with_record
from course.mistakes import named
from course.rendering.camera import Camera
from course.rendering.scene import THREE_QUARTERS, NormalMap, Scene
from course.samples.bake_meshes import coarse_die, dense_die, dense_mask
from course.widgets.controls import Value
from course.widgets.marks import NO_MARKS
from course.widgets.pane import Pane
from course.widgets.view import PAD_WIDTH, View

SIDE = 384
# Name: the lab, its settings, and which of its panes. Each has to look unlike the one before it.
OPTIONS = {
    "gouraud": ("prism", {"ends": True, "orbit": (10, 20), "light": (0, -0.3, 0.95)}, 1),
    "culled": ("index_table", {"reverse": True, "cull": True}, 0),
    "back to back": ("two_sides", {}, 1),
    "model matrix": ("stretch", {"shear": 1.0}, 1),
    "both sides": ("two_sides", {}, 2),
    "normalized frame": ("bases", {"difference": "Normalized frame"}, 1),
    "supersampled": ("mipmaps", {}, 0),
    "toksvig": ("mipmaps", {}, 2),
    "stone": ("first_faults", {}, 0),
    "bronze": ("showpiece", {}, 0),
}
BAKES = {
    "die": lambda: (coarse_die(), dense_die(60), 0.2, THREE_QUARTERS),
    "mirrored mask": lambda: (shapes.mask(), dense_mask(160), 0.25, Camera(10, 5)),
    "skewed arch": lambda: (*bake_cases()["skewed"][:3], Camera(15, 10)),
}


@cache
def pane(name):
    if name in OPTIONS:
        lab, settings, index = OPTIONS[name]
        shown = getattr(labs, lab)().set(**settings).stage[0][0].panes[index]
        return replace(shown, marks=NO_MARKS)
    if name == "mismatched die":
        return Pane(name, named("basis-mismatch").apply(pane("die").scene), "normals")
    low, high, reach, camera = BAKES[name]()
    relief = NormalMap(bake_with_record(low, high, 512, reach).normals)
    return Pane(name, Scene(relief, with_tangents(low), camera=camera), "normals")


def viewer():
    """A lab that shows any one of these panes, with nothing laid over it."""
    view = View(Scene(camera=THREE_QUARTERS), panes=1, width=SIDE + PAD_WIDTH)

    def draw(name):
        if name:
            for control, value in view.facing(pane(name).scene).items():
                view.controls[control].value = value
            view.show([pane(name)])
        else:
            view.show([Pane("", Scene(camera=THREE_QUARTERS))])
        return f"[{name}]"

    return Lab("Viewer", "", [[view]], {"name": Value("")}, draw, {})
