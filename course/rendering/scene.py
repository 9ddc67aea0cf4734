"""Everything that decides a lit picture. The shader and `render` both draw from this."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

import numpy as np

from ..mathematics.arrays import Bytes, Floats
from ..mathematics.encoding import nearest_bytes
from ..mathematics.frames import Frame
from ..mathematics.lighting import CLAY
from ..mathematics.mesh import Mesh, mirror_sign
from ..mathematics.vectors import FLAT, unit
from ..samples import shapes
from .bake_job import BakeJob
from .camera import HEAD_ON, Camera
from .pipeline import RIGHT, Pipeline

Triple = tuple[float, float, float]


# These hold arrays and compare by identity, so that a Scene can be the key of a cache.
@dataclass(frozen=True, eq=False)
class NormalMap:
    """Tangent-space normals, shape (rows, columns, 3)."""

    normals: Floats


@dataclass(frozen=True, eq=False)
class HeightMap:
    """Heights in 0..255, not rounded; one level is `strength` texel widths."""

    levels: Floats
    strength: float
    tile: bool = False


@dataclass(frozen=True, eq=False)
class BakedMap:
    """Object-space normals, and the T, B and N to store them in. All are (rows, columns, 3)."""

    normals: Floats
    frames: Frame


@dataclass(frozen=True, eq=False)
class ColorMap:
    """A color texture in 0..255, shape (rows, columns, 3)."""

    texels: Floats


@dataclass(frozen=True, eq=False)
class Material(ColorMap):
    """An albedo and its finish: occlusion, roughness and metalness in 0..255, as glTF has them.

    It is lit in linear values, by a point light and a soft environment. The lighting's `diffuse`
    and `ambient` are their strengths.
    """

    finish: Floats


@dataclass(frozen=True, eq=False)
class FaceColors:
    """One color in 0..255 per face, shape (faces, 3)."""

    colors: Floats


@dataclass(frozen=True)
class Parallax:
    """How the shader follows rays into a relief whose 255 lies in the mesh's surface."""

    heights: HeightMap
    scale: float  # The depth of its 0, as a share of the map's width.
    method: str = "Occlusion"  # One of parallax.METHODS.
    layers: int = 16
    shadows: bool = False


@dataclass(frozen=True)
class Detail:
    """A second normal map, which the shader lays over the first."""

    relief: NormalMap
    strength: float = 1.0
    repeats: float = 1.0  # How often it fits into the first, each way.


@dataclass(frozen=True)
class Triplanar:
    """Three projections of the map, in place of the mesh's UVs."""

    sharpness: float = 4.0
    unmirrored: bool = False  # Reverse u on the sides that face -x, -y and -z.
    tinted: bool = False  # Color the surface by the projections' weights.
    only_axis: Triple = (0, 0, 0)  # If given, these weights hold everywhere.


@dataclass(frozen=True)
class Lighting:
    """The strength of each term of the Phong model. The defaults are those of `lambert`."""

    diffuse: float = 0.85
    ambient: float = 0.15
    specular: float = 0.0
    shininess: float = 32.0
    blinn: bool = False
    lamp: Triple = (1, 1, 1)  # The light's color, 0..1. It tints the diffuse and specular terms.
    emission: Triple = (0, 0, 0)
    gouraud: bool = False  # Light the vertices, without any map, and interpolate their colors.
    toksvig: bool = False  # Blinn's highlight, widened where the map's normals are short.
    self_shadow: bool = False  # No light reaches the bumps of a surface that faces away from it.
    roughness: float = 0.0  # If given, light in linear values, with a GGX highlight.
    mirror: bool = False  # With a roughness: show the mirrored sky in place of the diffuse term.
    lamp_distance: float = 3.0  # From the origin, of the point light that lights a Material.


PLANE = shapes.plane()
NO_MAP = NormalMap(np.array([[FLAT]]))
THREE_QUARTERS = Camera(azimuth=32, elevation=24)


@dataclass(frozen=True)
class Scene:
    """A mapped mesh under one light. By default, a plane seen head-on that fills the picture."""

    relief: NormalMap | HeightMap | BakedMap | BakeJob = NO_MAP
    mesh: Mesh = PLANE
    color: Triple | ColorMap | FaceColors = CLAY
    camera: Camera = HEAD_ON
    # The light moves with the camera: x is right on the screen, y up and z toward the viewer.
    light: Triple = (-0.5, 0.5, 0.7071)
    light_length: float = 1.0
    lighting: Lighting = Lighting()
    bilinear: bool = True
    two_channel: bool = False
    pipeline: Pipeline = RIGHT
    # The rows of the 3x3 matrix that has put the mesh where it is, if that is to be a step.
    model: tuple[Triple, ...] | None = None
    back_faces: Literal["gray", "culled", "lit"] = "gray"
    # For the plane seen head-on: average the light of this many texels each way, as from afar.
    footprint: int = 1
    # The methods of lessons 12 and 13. Parallax and a detail map exclude each other.
    parallax: Parallax | None = None
    strength: float | None = None  # If given, the shader scales the map's slopes by it.
    detail: Detail | None = None
    derivatives: bool = False  # Take the frame from the pixels around, and not from tangents.
    triplanar: Triplanar | None = None

    @property
    def texels(self) -> Bytes:
        """The normal map as its file stores it."""
        return stored(self.relief, self.pipeline)

    @property
    def second_texels(self) -> Bytes:
        """The depth map or the detail map, as its file stores it."""
        if self.parallax:
            return stored_depths(self.parallax.heights, self.pipeline)
        return stored(self.detail.relief if self.detail else NO_MAP, RIGHT)

    @property
    def framed_mesh(self) -> Mesh:
        """The mesh with normals and tangents."""
        return framed(self.mesh, self.pipeline.mesh_steps, self.model)


@lru_cache(maxsize=16)
def stored(relief: NormalMap | HeightMap | BakedMap | BakeJob, pipeline: Pipeline) -> Bytes:
    """The map's texels after the pipeline's first steps."""
    if isinstance(relief, NormalMap | BakeJob):
        normals = relief.normals
    elif isinstance(relief, BakedMap):
        normals = pipeline.world_to_tangent(relief.normals, *relief.frames)
    else:
        normals = pipeline.height_to_normals(relief.levels, relief.strength, relief.tile)
    return pipeline.upload(pipeline.store(normals))


def stored_depths(heights: HeightMap, pipeline: Pipeline) -> Bytes:
    """The depth map as a gray picture, shape (rows, columns, 3)."""
    return nearest_bytes(np.dstack([255 * pipeline.depth_from_height(heights.levels / 255)] * 3))


@lru_cache(maxsize=12)
def framed(mesh: Mesh, pipeline: Pipeline, model: tuple[Triple, ...] | None = None) -> Mesh:
    """The mesh with the normals and tangents that the pipeline gives it."""
    mesh = pipeline.with_normals(mesh)
    if model is None:
        return with_frames(mesh, pipeline)
    # The mesh is in the world already. Take its frames back, for the pipeline to move.
    M = np.array(model)
    normals = pipeline.transform_normal(unit(mesh.field("normals") @ M), M)
    mesh = with_frames(replace(mesh, normals=normals), pipeline)
    N, tangents = mesh.field("normals"), mesh.field("tangents")
    tangents[:] = pipeline.transform_tangent(RIGHT.transform_tangent(tangents, np.linalg.inv(M)), M)
    if pipeline.winding(M) != mirror_sign(M):  # Its fronts count as backs, which reverses n.
        N *= -1
        tangents *= -1
    return mesh


def with_frames(mesh: Mesh, pipeline: Pipeline) -> Mesh:
    """A mesh keeps the tangents it came with, unless the pipeline makes tangents its own way."""
    if mesh.uvs is None:
        mesh = replace(mesh, uvs=np.zeros((len(mesh.positions), 2)))
    as_usual = pipeline.build_tbn is RIGHT.build_tbn
    if mesh.tangents is not None and as_usual and pipeline.average_frames is RIGHT.average_frames:
        return mesh
    frames = pipeline.build_tbn(*mesh.positions[mesh.faces.T], *mesh.field("uvs")[mesh.faces.T])
    broken = np.asarray(~np.isfinite(frames).all(axis=(0, 2)))
    result = pipeline.average_frames(mesh, tuple(np.where(broken[:, None], 0, frames)))
    # A Mesh refuses NaN when it is made, so a face's NaN reaches its vertices afterward.
    result.field("tangents")[result.faces[broken]] = np.nan
    return result


def unmapped(mesh: Mesh) -> Mesh:
    """The mesh with UVs and tangents of zero. Without a map, real ones would be wasted time."""
    count = len(mesh.positions)
    return replace(mesh, uvs=np.zeros((count, 2)), tangents=np.zeros((count, 4)))
