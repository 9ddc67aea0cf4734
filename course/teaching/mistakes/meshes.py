"""Mistakes with a mesh's normals, and with maps baked for them (lessons 06 and 07)."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

import numpy as np

from ...mathematics import shapes
from ...mathematics.arrays import Floats
from ...mathematics.baking import into_frame, texels_of
from ...mathematics.frames import Frame, rebuild_bitangent
from ...mathematics.heightmaps import height_to_normals
from ...mathematics.mesh import Mesh, sum_by, transform, with_normals
from ...mathematics.subjects import wall_layout
from ...mathematics.tangents import average_frames, with_tangents
from ...mathematics.vectors import unit
from ..scene import THREE_QUARTERS, Lighting, NormalMap, Scene, walled
from .entry import Mistake

POLISHED = Lighting(diffuse=0.5, ambient=0.38, specular=0.5, shininess=64, blinn=True)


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


@cache
def squashed_globe() -> Scene:
    """The wall on a sphere that its model matrix has flattened, lit from above."""
    return replace(moved(walled("sphere"), np.diag([1.15, 0.5, 1.15])), light=(0, 0.95, 0.31))


def baked_for_smooth_cube(normals: Floats, into: Callable[..., Floats] = into_frame) -> Scene:
    """A cube with smoothed corners, and the map that makes each side show `normals` even so."""
    cube = with_tangents(smoothed(shapes.cube()))
    # The sides are alike, and on the front one tangent space is object space: no rays are needed.
    front = replace(cube, faces=cube.faces[:2])
    texels = texels_of(front, (normals.shape[0], normals.shape[1]))
    N, tangent = (texels.interpolate(front.faces, cube.field(f)) for f in ("normals", "tangents"))
    baked = into(normals.reshape(-1, 3), tangent[:, :3], rebuild_bitangent(N, tangent), N)
    relief = NormalMap(baked.reshape(normals.shape))
    return Scene(relief, cube, camera=THREE_QUARTERS, light=(-0.87, -0.37, 0.33), lighting=POLISHED)


def inscription() -> Floats:
    """The normals of the wall's letters on level ground, where any warp shows."""
    *_, letters = wall_layout()
    return height_to_normals(letters, 4)


@cache
def baked_cube() -> Scene:
    """The inscription, baked onto a cube with smoothed corners."""
    return baked_for_smooth_cube(inscription())


def plainly_averaged(mesh: Mesh, frames: Frame) -> Mesh:
    """The mean T of each vertex's faces: not weighted, and not laid into the normal's plane."""
    split = average_frames(mesh, frames)
    sums = sum_by(split.faces, frames[0][:, None].repeat(3, axis=1), len(split.positions))
    return replace(split, tangents=np.hstack([unit(sums, 0), split.field("tangents")[:, 3:]]))


ENTRIES = (
    Mistake(
        "smoothed-hard-edge",
        (6,),
        symptom="Flat sides are shaded like a cushion, and the edges between them fade.",
        cause="Faces share one normal across an edge that should be sharp.",
        fix="Give each side its own copy of the edge's vertices, with its own normal.",
        nudge="Two vertices are in the same place. Does that make them the same vertex?",
        stage="with_normals",
        commit=smoothed,
        telling=lambda: replace(walled("cube"), light=(-0.55, 0.45, 0.7)),
        full_scale=60,
    ),
    Mistake(
        "normal-by-model-matrix",
        (6,),
        symptom="A stretched object is shaded as if it were stretched the other way.",
        cause="Normals go through the model matrix, which keeps them perpendicular only if it "
        "neither stretches nor shears.",
        fix="Multiply normals by the inverse transpose of its 3x3 part, and normalize.",
        nudge="You are right for rotations. As a slope is stretched wider, where does n turn?",
        stage="transform_normal",
        commit=lambda normals, matrix: unit(normals @ matrix.T),
        telling=squashed_globe,
        full_scale=60,
    ),
    Mistake(
        "basis-mismatch",
        (7,),
        symptom="Sides that should be flat look warped, and creased along their diagonals.",
        cause="The map was baked in one tangent frame and is drawn in another.",
        fix="Use MikkTSpace on both sides, and export the normals, tangents and triangles that "
        "the baker had.",
        nudge="You are right for unit vectors at right angles. In a frame that is short or skewed, "
        "does x*T + y*B + z*N point along n?",
        stage="average_frames",
        commit=plainly_averaged,
        telling=baked_cube,
        full_scale=30,
    ),
)
