"""Mistakes with tangent frames (lessons 03 and 05)."""

from dataclasses import replace
from functools import partial

import numpy as np

from ..mathematics.arrays import Floats
from ..mathematics.frames import Frame, build_tbn, combine, uv_determinant
from ..mathematics.mesh import Mesh, sum_by
from ..mathematics.tangents import average_frames
from ..mathematics.vectors import dot, length, unit
from ..rendering.sample_scenes import mask, wall, wall_on
from ..rendering.scene import Scene
from ..samples import shapes
from .mistake import Mistake, Variant


def collapsed_strip() -> Scene:
    """The wall on a plane whose top row of faces was never unwrapped: its v does not change."""
    plane = shapes.plane(8)
    return replace(wall(), mesh=replace(plane, uvs=np.minimum(plane.field("uvs"), (1, 7 / 8))))


def determinant(corners: tuple[Floats, ...]) -> Floats:
    """det of the UVs among the six arguments of `build_tbn`."""
    uv0, uv1, uv2 = corners[3:]
    return uv_determinant(uv1 - uv0, uv2 - uv0)


def unguarded_tbn(*corners: Floats) -> Frame:
    """Dividing by a det of zero gives infinity or NaN, and normalizing that gives NaN."""
    T, B, N = build_tbn(*corners)
    zero = determinant(corners) == 0
    return np.where(zero, np.nan, T), np.where(zero, np.nan, B), N


def undivided_tbn(*corners: Floats) -> Frame:
    """Leaving out the division comes to the same as multiplying by det, and so by its sign."""
    T, B, N = build_tbn(*corners)
    sign = np.where(determinant(corners) < 0, -1, 1)
    return T * sign, B * sign, N


def times_w(n: Floats, T: Floats, B: Floats, N: Floats, axes: int) -> Floats:
    """The mapped normal, with T, or both T and B, reversed wherever the frame is mirrored."""
    w = np.sign(dot(np.cross(N, T), B))
    return combine(n, w * T, w * B if axes == 2 else B, N)


def unsplit(mesh: Mesh, frames: Frame) -> Mesh:
    """One tangent per vertex, from all of its faces. Where w is tied, +1 wins."""
    split = average_frames(mesh, frames)
    sums = sum_by(mesh.faces, split.field("tangents")[split.faces], len(mesh.positions))
    T, votes = np.where(length(sums[:, :3]) > 1e-6, unit(sums[:, :3]), 0), sums[:, 3:]
    return replace(mesh, tangents=np.hstack([T, np.where(votes < 0, -1, 1)]))


ENTRIES = (
    Mistake(
        "no-tbn",
        "No TBN",
        (3,),
        symptom="All faces are equally bright, as if each one pointed along +z.",
        cause="The tangent-space normal is lit by a world-space light, with no frame in between.",
        fix="Carry the normal into the world with x*T + y*B + z*N.",
        hint="Your result is the same for every frame. What should a flat texel become?",
        step="tangent_to_world",
        wrong_step=lambda n, T, B, N: n,
        glsl="#define tangent_to_world(n, T, B, N) (n)",
        example_scene=lambda: replace(wall_on("cube"), light=(-0.4, 0.42, 0.81)),
        full_scale=180,
    ),
    Mistake(
        "tbn-transposed",
        "TBN transposed",
        (3,),
        symptom="Faces toward +z look right, and the others are lit from the wrong side.",
        cause="T, B and N are the matrix's rows where they should be its columns, or the reverse.",
        fix="For matrix @ texel, make T, B and N the columns. For texel @ matrix, the rows.",
        hint="A flat texel, (0, 0, 1), must come out as N. What does your code make of it?",
        step="tangent_to_world",
        wrong_step=lambda n, T, B, N: np.concatenate([dot(T, n), dot(B, n), dot(N, n)], axis=-1),
        glsl="#define tangent_to_world(n, T, B, N) (n * mat3(T, B, N))",
        example_scene=lambda: replace(wall_on("cube"), light=(-0.1, 0.42, 0.9)),
        full_scale=180,
    ),
    Mistake(
        "degenerate-uv",
        "UVs without area",
        (3,),
        symptom="Patches of NaN, black in most engines, on and around faces with streaked texture.",
        cause="A triangle has no area in UV space, so T and B are divided by a det of zero.",
        fix="Where det is 0, use any T and B at right angles to N. Better still, give those faces "
        "UVs that have an area.",
        hint="What is det when the three UVs lie on one line?",
        step="build_tbn",
        wrong_step=unguarded_tbn,
        example_scene=collapsed_strip,
        scene_description="the wall, lit all over. "
        "The streaks in its top strip are meant to be there",
    ),
    Mistake(
        "handedness-ignored",
        "w ignored",
        (5,),
        symptom="The mirrored half is lit from below when the light is above.",
        cause="B is rebuilt as cross(N, T) without w, so it is reversed on mirrored faces.",
        fix="Keep w in the tangent's fourth component, and use B = w * cross(N, T).",
        hint="You are right for ordinary faces. What sets a mirrored one apart?",
        step="bitangent",
        wrong_step=lambda N, tangent: np.cross(N, tangent[..., :3]),
        glsl="#define bitangent(N, tangent) cross(N, tangent.xyz)",
        example_scene=mask,
    ),
    Mistake(
        "determinant-sign-dropped",
        "Sign of det dropped",
        (5, 3),
        symptom="On the mirrored half, bumps are dents, wherever the light is.",
        cause="T and B are not divided by det, so they are reversed wherever det is negative.",
        fix="Divide by det, or multiply by its sign.",
        hint="You are right until the UVs are mirrored. Which number turns negative then?",
        step="build_tbn",
        wrong_step=undivided_tbn,
        variants=(
            Variant(partial(times_w, axes=1), "tangent_to_world", cause="w multiplies T."),
            Variant(partial(times_w, axes=2), "tangent_to_world", cause="w multiplies T."),
        ),
        example_scene=lambda: replace(mask(), light=(-0.5, 0.5, 0.707)),
    ),
    Mistake(
        "seam-not-split",
        "Seam not split",
        (5,),
        symptom="The relief fades or twists in a band along the mirror seam.",
        cause="Both halves share the seam's vertices, whose opposite tangents average to zero.",
        fix="Give each half its own copy of the seam's vertices, as MikkTSpace does.",
        hint="Can one vertex serve faces of both signs?",
        step="average_frames",
        wrong_step=unsplit,
        example_scene=lambda: replace(mask(), light=(-0.62, 0.42, 0.66)),
        full_scale=60,
    ),
)
