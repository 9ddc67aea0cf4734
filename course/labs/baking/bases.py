"""Lab: a map that is baked in one frame and drawn in another."""

from typing import Any

from numpy.typing import ArrayLike

from ...mistakes import named
from ...mistakes.baking import baked_for_smooth_cube, inscription
from ...rendering.own_scene import own_normals
from ...widgets.controls import choice
from ...widgets.lab import Lab
from ...widgets.pane import compared
from ...widgets.view import View


def bases(normals: ArrayLike | None = None) -> Lab:
    """Four ways in which a baker and a renderer can disagree about the frame."""
    wanted = inscription() if normals is None else own_normals(normals, 256)
    right, mistake = baked_for_smooth_cube(wanted), named("basis-mismatch")
    variants = {variant.label: mistake.made_as(variant) for variant in mistake.variants}
    rows = {
        label: compared(right, variant.apply(right), "degrees", variant.full_scale, label)
        for label, variant in variants.items()
    }
    view = View(right, height=250)

    def draw(difference: str, **_: Any) -> str:
        view.show(rows[difference])
        return f"Error: {view.error()}\n{variants[difference].cause}"

    return Lab(
        "The baker's frame, and the renderer's",
        "This map was baked in one frame. What happens if it is drawn in a slightly different one?",
        [[view]],
        {"difference": choice("What differs", list(variants)), **view.controls},
        draw,
        {"One side, head-on": {"orbit": (0, 0), "light": (-0.3, 0.25, 0.92)}},
    )
