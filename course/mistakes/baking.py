"""Mistakes with baked maps (lessons 07 and 14)."""

from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

import numpy as np

from ..mathematics.arrays import Floats
from ..mathematics.baking import texels_of
from ..mathematics.frames import Frame, bitangent, combine, to_tangent_space
from ..mathematics.heightmaps import height_to_normals
from ..mathematics.mesh import Mesh, sum_by, vertex_normals
from ..mathematics.tangents import average_frames, with_tangents
from ..mathematics.vectors import unit
from ..rendering.bake_job import BakeJob
from ..rendering.pipeline import RIGHT, Pipeline
from ..rendering.sample_scenes import baked_prop
from ..rendering.scene import THREE_QUARTERS, BakedMap, Lighting, Scene
from ..samples import shapes
from ..samples.maps import wall_layout
from .meshes import smoothed
from .mistake import Mistake, Variant

POLISHED = Lighting(diffuse=0.5, ambient=0.38, specular=0.5, shininess=64, blinn=True)


def baked_for_smooth_cube(normals: Floats) -> Scene:
    """A cube with smoothed corners, and the map that makes each side show `normals` even so."""
    cube = with_tangents(smoothed(shapes.cube()))
    # The sides are alike, and on the front one tangent space is object space: no rays are needed.
    front = replace(cube, faces=cube.faces[:2])
    texels = texels_of(front, (normals.shape[0], normals.shape[1]))
    N, tangent = (texels.interpolate(front.faces, cube.field(f)) for f in ("normals", "tangents"))
    T, B, N = (v.reshape(normals.shape) for v in (tangent[:, :3], bitangent(N, tangent), N))
    relief = BakedMap(normals, (T, B, N))
    return Scene(relief, cube, camera=THREE_QUARTERS, light=(-0.87, -0.37, 0.33), lighting=POLISHED)


def inscription() -> Floats:
    """The normals of the wall's letters on flat ground, where any warp shows."""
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


def hardened(mesh: Mesh) -> Mesh:
    """The mesh with normals made anew, which are hard wherever its vertices are split."""
    return replace(mesh, normals=vertex_normals(mesh), tangents=None)


OTHER_FRAMES = (
    Variant(
        plainly_averaged,
        label="Other tangents",
        cause="The engine averages the faces' tangents in a way of its own.",
    ),
    Variant(
        hardened,
        "with_normals",
        label="Other normals",
        cause="The edges were made hard after the bake.",
        full_scale=60,
    ),
    Variant(
        lambda n, T, B, N: combine(n, unit(T), unit(B), unit(N)),
        "tangent_to_world",
        glsl="#define tangent_to_world(n, T, B, N) "
        "(mat3(normalize(T), normalize(B), normalize(N)) * n)",
        label="Normalized frame",
        cause="The shader normalizes T, B and N in each pixel. The baker did not.",
    ),
    Variant(
        to_tangent_space,
        "world_to_tangent",
        label="Transposing baker",
        cause="The baker used the frame's transpose (three dot products), and not its inverse.",
    ),
)


@dataclass(frozen=True)
class BakeMistake(Mistake):
    """It is made before the pipeline begins: `wrong_step` changes its example's BakeJob."""

    def pipeline(self, base: Pipeline = RIGHT) -> Pipeline:
        """The pipeline is not at fault."""
        return base

    def apply(self, scene: Scene) -> Scene:
        """The example, baked wrongly. Any other scene stays as it is."""
        if scene.relief != self.example_scene().relief:
            return scene
        job = self.wrong_step(scene.relief)
        # An error map needs the same faces on both sides. Edge loops change only the rays.
        same_faces = len(job.low.faces) == len(scene.mesh.faces)
        return replace(scene, relief=job, mesh=job.low if same_faces else scene.mesh)


def bake_mistake(
    name: str, title: str, job: BakeJob, framing: str, wrong: dict[str, Any], **words: Any
) -> Mistake:
    """The mistake of baking `job` with the `wrong` settings."""
    example = partial(baked_prop, job, framing)
    shown = "a can with straight grooves" if job.sides else "a crate with a round boss on each side"
    return BakeMistake(
        name,
        title,
        (14,),
        step="bake",
        wrong_step=partial(replace, **wrong),
        example_scene=example,
        full_scale=30,
        scene_description=shown,
        **words,
    )


CRATE = BakeJob(parts="Wheels")
ENTRIES = (
    Mistake(
        "basis-mismatch",
        "Tangents differ",
        (7,),
        symptom="A baked model's planar sides look warped, and creased along their diagonals.",
        cause="The map was baked in one tangent frame and is drawn in another.",
        fix="Use MikkTSpace in both the baker and the renderer, with B built per pixel in both "
        "or per vertex in both. Export the normals, tangents and triangles that the baker had.",
        hint="You are right for unit vectors at right angles. In a frame that is short or skewed, "
        "does x*T + y*B + z*N point along n?",
        step="average_frames",
        wrong_step=plainly_averaged,
        example_scene=baked_cube,
        full_scale=30,
        variants=OTHER_FRAMES,
    ),
    bake_mistake(
        "rays-start-inside",
        "Rays too short",
        CRATE,
        "Whole",
        {"distance": 0.04},
        symptom="Dark patches on a bake's highest details, which are olive or orange in the map.",
        cause="The baker's rays started inside the high-poly, and hit a surface from behind.",
        fix="Bake again with a larger cage or extrusion.",
        hint="Where does each ray start? Is all of the high-poly in front of it?",
        lookalike="Short rays may miss high or deep details, which leaves flat holes in the map.",
    ),
    bake_mistake(
        "rays-too-long",
        "Rays too long",
        CRATE,
        "Whole",
        {"distance": 0.56},
        symptom="The shape of one part is printed onto its neighbor.",
        cause="The rays started so far out that they hit another part of the high-poly first.",
        fix="Shorten the ray distance, or bake the parts apart, or match them by name.",
        hint="What else lies between the start of a ray and its own surface?",
    ),
    bake_mistake(
        "no-cage",
        "No cage",
        CRATE,
        "Edge",
        {"cage": False},
        symptom="A groove runs along a bake's hard edges, and its corners are broken.",
        cause="The rays followed the low-poly's own normals, which part at a hard edge.",
        fix="Bake with a cage, or with averaged normals for the rays.",
        hint="Which ray looks straight at the edge?",
    ),
    bake_mistake(
        "skewed-details",
        "Skewed details",
        CRATE,
        "Corner",
        {"edges": "Hard"},
        symptom="Baked bolts lean to one side, the more the nearer they are to an edge.",
        cause="The cage's rays fan out across the whole face, and see the details at an angle.",
        fix="Add an edge loop near the edge, or a bevel, or use the baker's skew correction.",
        hint="At what angle does a ray meet the face, far from its middle?",
    ),
    bake_mistake(
        "wavy-bake",
        "Too few sides",
        BakeJob(sides=8),
        "Can",
        {"edges": "Hard"},
        symptom="Straight lines around a cylinder bake as waves, one for each side.",
        cause="Slanting rays cross a gap between the meshes that widens and narrows on each side.",
        fix="Give the low-poly more sides. An edge loop near the rim helps too.",
        hint="How far is the low-poly from the high-poly at a corner, and in the middle of a side?",
    ),
    bake_mistake(
        "hard-edge-not-split",
        "Hard edge, joined UVs",
        BakeJob("Smooth", split=False, parts="Panels", halvings=2),
        "Edge",
        {"edges": "Hard"},
        symptom="A line runs along a baked hard edge, where two colors touch inside one UV island.",
        cause="The edge is hard but its UVs are joined, so the GPU blends texels of both faces.",
        fix="Split the UVs at every hard edge, with a gap, or make the edge smooth. Bake again.",
        hint="What do you get from blending a texel that leans left with one that leans right?",
    ),
    bake_mistake(
        "no-padding",
        "No padding",
        BakeJob("Hard", parts="Panels", halvings=2),
        "Edge",
        {"padding": 0},
        symptom="Lines run along a baked model's UV seams, and grow wider with distance.",
        cause="Bilinear sampling and mipmaps blend in empty texels from outside the UV islands.",
        fix="Bake with more padding, also called dilation or margin, and leave room for it between "
        "the islands. A map that is shrunk 8 times needs about 8 texels.",
        hint="What lies just outside an island?",
    ),
    bake_mistake(
        "aliased-bake",
        "No antialiasing",
        BakeJob(parts="Studs", size=144, antialiased=True),
        "Corner",
        {"antialiased": False},
        symptom="The outlines of small baked details are ragged.",
        cause="Each texel had a single ray, which either hit the detail or passed it.",
        fix="Turn on the baker's antialiasing, or bake a larger map and scale it down.",
        hint="What should a texel hold if a bolt covers half of it?",
    ),
)
