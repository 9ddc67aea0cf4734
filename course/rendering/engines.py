"""The pipeline on the test kit, whose parts each have a model matrix, in every correct way.

Correct engines differ in how they carry a frame into the world. They agree on a part that is only
rotated or mirrored, and differ under an uneven scale.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from itertools import product
from typing import Any, Literal

import numpy as np

from ..mathematics.arrays import Bools, Bytes, Floats, Ints
from ..mathematics.encoding import unpack
from ..mathematics.frames import uv_determinant
from ..mathematics.mesh import Mesh, joined, mirror_sign
from ..mathematics.raster import Fragments
from ..mathematics.sampling import sample
from ..mathematics.slopes import derivative_frame
from ..mathematics.tangents import face_edges
from ..mathematics.vectors import reject, unit
from ..samples.kit import BACK, KitPart, kit_map
from .mapping import Interpolated, two_sided
from .pipeline import RIGHT, Pipeline, times
from .scene import with_frames

Matrix = Literal["model matrix", "normal matrix"]
MATRICES: tuple[Matrix, Matrix] = ("model matrix", "normal matrix")
FRAME_STEPS = ("build_tbn", "normal_matrix", "tangent_matrix", "w_sign", "bitangent")
MAP_STEPS = ("upload", "export", "encode", "unpack", "rebuild_z")
LAST_STEPS = ("tangent_to_world", "winding", "back_normal", "renormalize")
STEPS = (*FRAME_STEPS, *MAP_STEPS, *LAST_STEPS)  # The steps that affect the kit.


@dataclass(frozen=True)
class Way:
    """Which matrices move T and B, and whether Gram-Schmidt follows. `B=None` rebuilds B."""

    T: Matrix | Literal["whole normal", "derivatives"] = "model matrix"
    B: Matrix | None = None
    orthogonalized: bool = False
    unit_B: bool = False

    def __str__(self) -> str:
        if self.T == "whole normal":
            return "the whole mapped normal through the normal matrix, as Blender does"
        if self.T == "derivatives":
            return "a frame from derivatives"
        B = f"B by the {self.B}" if self.B else "B rebuilt"
        gram_schmidt = ", with Gram-Schmidt" if self.orthogonalized else ""
        return f"T by the {self.T}, {B}{gram_schmidt}"


# Of ways that give the same picture, the first is named.
WAYS = (
    *(Way(T, B) for B, T in product((None, *MATRICES), MATRICES)),
    Way("whole normal"),
    Way("derivatives"),
    *(Way(T, B, True) for B, T in product((None, *MATRICES), MATRICES)),
    *(Way(T, unit_B=True) for T in MATRICES),
)


@dataclass(frozen=True, eq=False)
class Points:
    """Points on the kit's parts. Faces are numbered through all the parts, in order."""

    parts: Sequence[KitPart]
    fragments: Fragments
    texels: Bytes = field(default_factory=kit_map)  # The normal map.

    @cached_property
    def mesh(self) -> Mesh:
        """All parts as one, in object space."""
        return joined([part.mesh for part in self.parts])

    @cached_property
    def part(self) -> Ints:
        """The number of each point's part."""
        counts = [len(part.mesh.faces) for part in self.parts]
        return np.arange(len(counts)).repeat(counts)[self.fragments.face]

    def each(self, of_part: Callable[[KitPart], Any]) -> Any:
        """A value of each part, for each point."""
        return np.array([of_part(part) for part in self.parts])[self.part]

    @property
    def mapped(self) -> Bools:
        """Whether each point's part has the normal map."""
        return np.asarray(self.each(lambda part: part.mapped))

    @cached_property
    def matrices(self) -> Floats:
        """Each face's 3x3 model matrix, shape (faces, 1, 3, 3)."""
        counts = [len(part.mesh.faces) for part in self.parts]
        return np.array([[part.matrix[:3, :3]] for part in self.parts]).repeat(counts, axis=0)

    def blend(self, corners: Floats) -> Floats:
        """Values at each face's corners (faces, 3, k), interpolated."""
        return (self.fragments.weights[:, None] @ corners[self.fragments.face])[:, 0]

    def vertex_field(self, name: str) -> Floats:
        """A field of the vertices, interpolated."""
        return self.fragments.interpolate(self.mesh.faces, self.mesh.field(name))

    @cached_property
    def positions(self) -> Floats:
        """The points' positions in world space."""
        return self.fragments.interpolate(self.mesh.faces, world_positions(self.parts))

    @cached_property
    def uv_edges(self) -> Floats:
        """How the world position changes with u, and with v: shape (2, points, 3)."""
        e1, e2 = face_edges(world_positions(self.parts), self.mesh.faces)
        d1, d2 = face_edges(self.mesh.field("uvs"), self.mesh.faces)
        edges = np.array([e1 * d2[:, 1:] - e2 * d1[:, 1:], e2 * d1[:, :1] - e1 * d2[:, :1]])
        return np.asarray((edges / uv_determinant(d1, d2))[:, self.fragments.face])


def world_positions(parts: Sequence[KitPart]) -> Floats:
    """The vertices of all parts, each moved by its matrix."""
    return np.vstack([p.mesh.positions @ p.matrix[:3, :3].T + p.matrix[:3, 3] for p in parts])


@lru_cache(maxsize=32)
def world_frames(points: Points, steps: Pipeline, ways: tuple[Way, ...]) -> Floats:
    """T, B and N in each of the ways, shape (3, ways, points, 3)."""
    mesh, M = with_frames(points.mesh, steps), points.matrices
    normal, tangent = (mesh.field(name)[mesh.faces] for name in ("normals", "tangents"))
    w = steps.transform_tangent(tangent, M)[..., 3:]
    # A matrix that mirrors takes B along, so only a wrong sign for w has to be put in here.
    bitangent = steps.bitangent(normal, tangent) * (mirror_sign(M) * steps.w_sign(M))[..., None]
    matrices = {"model matrix": M, "normal matrix": steps.normal_matrix(M)}
    N = unit(points.blend(steps.transform_normal(normal, M)))

    @cache
    def moved(axis: str, matrix: Matrix, orthogonalized: bool) -> Floats:
        vectors = tangent if axis == "T" else np.dstack([bitangent, w])
        vectors = points.blend(steps.transform_tangent(vectors, matrices[matrix])[..., :3])
        return unit(reject(vectors, N), 0) if orthogonalized else vectors

    def frame(way: Way) -> Sequence[Floats]:
        if way.T == "derivatives":
            (along_u, along_v), (du, dv) = points.uv_edges, np.eye(2)
            return derivative_frame(along_u, along_v, du, dv, N)
        if way.T == "whole normal":
            last = matrices["normal matrix"]
            axes = [times(steps.tangent_matrix(last), v) for v in (tangent[..., :3], bitangent)]
            return [points.blend(axis) for axis in (*axes, times(last, normal))]
        T = moved("T", way.T, way.orthogonalized)
        if way.B:
            return T, moved("B", way.B, way.orthogonalized), N
        B = steps.bitangent(N, np.hstack([T, points.blend(w)]))
        return T, unit(B, 0) if way.unit_B else B, N

    return np.stack([frame(way) for way in ways], axis=1)


def interpolated(
    points: Points, steps: Pipeline = RIGHT, ways: tuple[Way, ...] = (Way(),)
) -> Interpolated:
    """What the fragment stage gets. T, B and N each have the shape (ways, points, 3)."""
    # Pipelines that differ only in other steps share their frames.
    frame_steps = replace(RIGHT, **{name: getattr(steps, name) for name in FRAME_STEPS})
    T, B, N = world_frames(points, frame_steps, ways)
    M = np.array([part.matrix[:3, :3] for part in points.parts])
    is_back = np.array([part.name == BACK for part in points.parts])
    front = (is_back == (steps.winding(M) != mirror_sign(M)))[points.part]
    return Interpolated(points.positions, points.vertex_field("uvs"), (T, B, N), front)


@lru_cache(maxsize=8)
def texels_at(points: Points, upload: Callable[[Bytes], Bytes]) -> Floats:
    """The normal map's color at each point, in 0..255."""
    return sample(upload(points.texels), points.vertex_field("uvs"))


def read_at(points: Points, steps: Pipeline, channels: int = 3) -> Floats:
    """The vectors that a shader reads from the map. From two channels, it rebuilds z."""
    stored = steps.encode(steps.export(unpack(texels_at(points, steps.upload))))
    return steps.read(stored[:, :channels].clip(0, 255))


def normals_at(
    points: Points, steps: Pipeline, read: Floats, ways: tuple[Way, ...] = (Way(),)
) -> Floats:
    """World normals, not yet normalized, of vectors `read` (..., points, 3), in each way."""
    at = interpolated(points, steps, ways)
    # A step that ignores the frame still has to give one result for each way.
    n, _ = np.broadcast_arrays(steps.tangent_to_world(read, *at.frame), at.frame[2])
    return two_sided(steps, n, at)


def drawn_normals(
    points: Points, steps: Pipeline = RIGHT, way: Way = WAYS[0], channels: int = 3
) -> Floats:
    """One engine's finished normals, on parts with the map and without."""
    n = normals_at(points, steps, read_at(points, steps, channels), (way,))[0]
    return steps.renormalize(np.where(points.mapped[:, None], n, points.vertex_field("normals")))
