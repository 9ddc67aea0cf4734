"""Mistakes with a mesh's normals (lesson 06)."""

from dataclasses import replace

import numpy as np

from ..mathematics.arrays import Floats
from ..mathematics.mesh import Mesh, sum_by, transform, with_normals
from ..mathematics.vectors import unit
from ..rendering.pipeline import unchanged
from ..rendering.sample_scenes import wall_on
from ..rendering.scene import Scene
from .mistake import Mistake


def smoothed(mesh: Mesh) -> Mesh:
    """The mesh with one normal for all the vertices in one place."""
    normals = with_normals(mesh).field("normals")
    place = np.unique(mesh.positions.round(9) + 0, axis=0, return_inverse=True)[1].ravel()
    shared = unit(sum_by(place, normals, len(normals)))[place]
    return replace(mesh, normals=shared, tangents=None)


def moved(scene: Scene, linear: Floats) -> Scene:
    """The scene with its mesh under a 3x3 model matrix."""
    matrix = np.eye(4)
    matrix[:3, :3] = linear
    return replace(scene, mesh=transform(scene.mesh, matrix), model=tuple(map(tuple, linear)))


def squashed_globe() -> Scene:
    """The wall on a sphere that its model matrix has squashed, lit from above."""
    return replace(moved(wall_on("sphere"), np.diag([1.15, 0.5, 1.15])), light=(0, 0.95, 0.31))


ENTRIES = (
    Mistake(
        "smoothed-hard-edge",
        "Hard edge smoothed",
        (6,),
        symptom="Planar sides are shaded like a cushion, and the edges between them fade.",
        cause="Faces share one normal across an edge that should be sharp.",
        fix="Give each side its own copy of the edge's vertices, with its own normal.",
        hint="Two vertices are in the same place. Does that make them the same vertex?",
        step="with_normals",
        wrong_step=smoothed,
        example_scene=lambda: replace(wall_on("cube"), light=(-0.55, 0.45, 0.7)),
        full_scale=60,
    ),
    Mistake(
        "normal-by-model-matrix",
        "No normal matrix",
        (6,),
        symptom="A stretched object is shaded as if it were stretched the other way.",
        cause="Normals go through the model matrix, which keeps them perpendicular only if it "
        "neither stretches nor shears.",
        fix="Multiply normals by the normal matrix, which is the inverse transpose of the model "
        "matrix's 3x3 part, and normalize.",
        hint="You are right for rotations. As a slope is stretched wider, where does n turn?",
        lookalike="The stock material of Babylon.js does this to mapped meshes that bring their "
        "tangents. There, apply an uneven scale to the vertices before you export.",
        step="normal_matrix",
        wrong_step=unchanged,
        shader_edit=("transpose(inverse(M))", "M"),
        example_scene=squashed_globe,
        full_scale=60,
    ),
)
