"""Lab: a map that is baked in one frame and drawn in another."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ....mathematics import shapes
from ....mathematics.frames import combine
from ....mathematics.vectors import unit
from ....teaching.exercises.meshes import by_transpose
from ....teaching.mistakes import named
from ....teaching.mistakes.meshes import baked_for_smooth_cube, inscription
from ....teaching.pipeline import Pipeline
from ....teaching.scene import own_normals
from ...controls import choice
from ...lab import Lab
from ...pane import compared
from ...view import View

NORMALIZING = Pipeline(
    tangent_to_world=lambda n, T, B, N: combine(n, unit(T), unit(B), unit(N)),
    glsl="#define tangent_to_world(n, T, B, N) "
    "(mat3(normalize(T), normalize(B), normalize(N)) * n)\n",
)
SCALES = {"Other normals": 60}
EXPLANATIONS = {
    "Other tangents": "The engine averages the faces' tangents in a way of its own.",
    "Other normals": "The edges were made hard after the bake.",
    "Normalized frame": "The shader normalizes T, B and N in each pixel. The baker did not.",
    "Transposing baker": "The baker took three dot products, in place of the inverse.",
}


def bases(normals: ArrayLike | None = None) -> Lab:
    """Four ways in which a baker and a renderer can disagree about the frame."""
    wanted = inscription() if normals is None else own_normals(normals, 256)
    right, mistake = baked_for_smooth_cube(wanted), named("basis-mismatch")
    hard = replace(right.mesh, normals=np.array(shapes.cube().normals), tangents=None)
    wrong = {
        "Other tangents": mistake.spoil(right),
        "Other normals": replace(right, mesh=hard),
        "Normalized frame": replace(right, pipeline=NORMALIZING),
        "Transposing baker": baked_for_smooth_cube(wanted, by_transpose),
    }
    rows = {
        name: compared(right, scene, "degrees", SCALES.get(name, mistake.full_scale), name)
        for name, scene in wrong.items()
    }
    view = View(right, height=250)
    view.expect(rows.values())

    def draw(difference: str, **_: Any) -> str:
        view.show(rows[difference])
        return f"Error: {view.error()}\n{mistake.name}: {EXPLANATIONS[difference]}"

    return Lab(
        "The baker's frame, and the renderer's",
        "This cube has smoothed corners, and a map that undoes them. What if the frames differ?",
        [[view]],
        {"difference": choice("What differs", list(wrong)), **view.controls},
        draw,
        {"One side, head-on": {"orbit": (0, 0), "light": (-0.3, 0.25, 0.92)}},
    )
