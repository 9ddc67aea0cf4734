"""Lab: three ways to weight the faces around a vertex."""

from dataclasses import replace
from typing import Any

from ...mathematics.mesh import vertex_normals
from ...mathematics.vectors import angle_between, unit
from ...rendering.camera import Camera
from ...rendering.colors import BLUE, GOLD, SOFT
from ...rendering.scene import Scene, unmapped
from ...samples import solids
from ...widgets import marks
from ...widgets.controls import slider, switch
from ...widgets.drawing import triple
from ...widgets.lab import Lab
from ...widgets.pane import Pane
from ...widgets.view import View
from .normal_arrows import SOFT_LIGHT, normal_arrows

CORNER = 2  # The vertex at +x +y +z.
OPENING = Scene(
    camera=Camera(14, 26, half_height=1.8), light=(-0.2, 0.3, 0.93), lighting=SOFT_LIGHT
)


def diagonal() -> Lab:
    """Turn the diagonal of a box's top, and watch its normals under three weightings."""
    view = View(OPENING, height=260)

    def draw(turned: bool, height: float, **_: Any) -> str:
        box = solids.box(turned=turned)
        box = replace(box, positions=box.positions * (1, height, 1))
        top, at = box.positions[box.faces[8]], box.positions[[CORNER]]
        even = unit(at / (1, height, 1))
        lines = [marks.wires(box), marks.tubes(top[:1], top[2:], BLUE, 0.022)]
        lines.append(marks.tubes(at, at + 0.95 * even, "#ffffff", 0.009))
        lines.append(
            marks.world_axes(OPENING.camera.half_height - 0.15)
        )  # Leaves room for the axis's letter.
        panes, offs, vectors = [], [], []
        for name in ("Uniform", "Area", "Angle"):
            mesh = unmapped(replace(box, normals=vertex_normals(box, name.lower())))
            n = mesh.field("normals")[[CORNER]]
            arrows = [normal_arrows(mesh, 0.35, SOFT), marks.arrows(at, 0.8 * n, GOLD, 0.024)]
            shown = marks.together(lines + arrows)
            panes.append(Pane(f"{name} weights", replace(OPENING, mesh=mesh), marks=shown))
            offs.append(f"{name} {angle_between(n, even).item():.2f}°")
            vectors.append(triple(n))
        view.show(panes)
        first = "The long arrow's angle from the thin line, (1, 1, 1):   " + ",   ".join(offs)
        return first + "\n" + ",   ".join(vectors)

    return Lab(
        "Turn the diagonal",
        "Cutting the top the other way does not change the box. Whose normals change?",
        [[view]],
        {
            "height": slider("Height (widths)", 0.1, 1, 1, 0.05),
            "turned": switch("Turn the diagonal"),
            **view.controls,
        },
        draw,
        {"Turned": {"turned": True}, "A slab": {"turned": True, "height": 0.2}},
    )
