"""Lab: where faces must not share their vertices."""

from dataclasses import replace
from typing import Any

from ...mathematics.mesh import with_normals
from ...mistakes import named
from ...rendering.scene import THREE_QUARTERS, Scene
from ...samples import solids
from ...widgets.controls import switch
from ...widgets.lab import Lab
from ...widgets.pane import Pane
from ...widgets.view import View
from .normal_arrows import SOFT_LIGHT, normal_arrows


def hard_edges() -> Lab:
    """A box with 24 vertices beside one with 8."""
    mistake, camera = named("smoothed-hard-edge"), replace(THREE_QUARTERS, half_height=1.75)
    hard, smooth = (
        Scene(mesh=with_normals(solids.box(shared)), camera=camera, lighting=SOFT_LIGHT)
        for shared in (False, True)
    )
    view = View(replace(hard, light=(-0.3, 0.45, 0.84)), height=250)
    plain = [Pane("24 vertices", hard), Pane("8 vertices", smooth)]
    marked = [replace(pane, marks=normal_arrows(pane.scene.mesh)) for pane in plain]

    def draw(arrows: bool, **_: Any) -> str:
        error = Pane("Error", smooth, "degrees", hard, mistake.full_scale)
        view.show([*(marked if arrows else plain), error])
        return f"Error with 8 vertices: {view.error()}\n{mistake.cause}"

    return Lab(
        "Eight corners, 24 vertices",
        "Both boxes have the same 12 triangles. Why does one look like a cushion?",
        [[view]],
        {"arrows": switch("Normals", True), **view.controls},
        draw,
        {"Light on a corner": {"arrows": False, "orbit": (45, 35), "light": (-0.2, 0.25, 0.95)}},
    )
