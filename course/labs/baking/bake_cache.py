"""A pair of meshes to bake again and again, and how well each map brings the dense one back."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from ...mathematics.arrays import Floats, Ints
from ...mathematics.baking import (
    Baked,
    along_normals,
    as_reach,
    as_surface,
    bake_with_record,
    pad,
    texels_of,
)
from ...mathematics.mesh import Mesh, with_normals
from ...mathematics.raster import Fragments
from ...mathematics.rays import RayTarget
from ...mathematics.tangents import uv_handedness
from ...mathematics.vectors import angle_between, unit
from ...mistakes import named
from ...rendering.pipeline import RIGHT
from ...rendering.render import surface_at
from ...rendering.scene import Scene, framed

# Errors are measured on this grid over the UV square. Its points fall between a map's texels,
# as the pixels of a picture do.
SAMPLE_GRID = (189, 189)
# An object-space map is drawn without a frame, which for once is no mistake.
PIPELINES = {"tangent": RIGHT, "object": named("no-tbn").pipeline()}


@dataclass(frozen=True, eq=False)
class ErrorSamples:
    """Where errors are measured: the points whose rays hit, their cells, and the normals hit."""

    points: Fragments
    cell: Ints
    truth: Floats


class BakeCache:
    """`low` and `high`, with whatever need not be computed twice. Errors are found at `reach`."""

    def __init__(self, low: Mesh, high: Mesh, reach: float | None = None) -> None:
        as_surface(low, "low").field("uvs")
        self.low, self.high = framed(low, RIGHT), with_normals(as_surface(high, "high"))
        self.reach, self.target = as_reach(reach, low), RayTarget(self.high)
        self.record = lru_cache(maxsize=8)(self._record)

    def _record(self, shape: tuple[int, int], space: str, reach: float) -> Baked:
        return bake_with_record(self.low, self.high, shape, reach, space, 0, self.target)

    def normals(self, shape: tuple[int, int], space: str, reach: float, padding: int) -> Floats:
        """The baked map."""
        baked = self.record(shape, space, reach)
        normals = baked.normals.copy()
        pad(normals, baked.covered, padding)
        return normals

    @cached_property
    def samples(self) -> ErrorSamples:
        """Points all over the coarse mesh, and what their own rays find."""
        low, mirrored = self.low, uv_handedness(self.low) < 0
        # Mirrored faces often lie on top of the others in the map, so each kind gets its turn.
        layers = []
        for kind in (np.flatnonzero(~mirrored), np.flatnonzero(mirrored)):
            seen = texels_of(replace(low, faces=low.faces[kind]), SAMPLE_GRID)
            layers.append((np.flatnonzero(seen.covered), kind[seen.face], seen.weights))
        cell, face, weights = map(np.concatenate, zip(*layers, strict=True))
        points = Fragments(np.ones((1, len(face)), bool), face, weights)
        point, N = (points.interpolate(low.faces, low.field(f)) for f in ("positions", "normals"))
        hits = self.target.cast(*along_normals(point, N, self.reach))
        found = Fragments(np.ones((1, len(hits.face)), bool), face[hits.hit], weights[hits.hit])
        truth = hits.interpolate(self.high.faces, unit(self.high.field("normals")))
        return ErrorSamples(found, cell[hits.hit], truth)

    def errors(self, scene: Scene) -> Floats:
        """Degrees between the shader's normal and the dense mesh's, per sample."""
        return angle_between(surface_at(scene, self.samples.points).normals, self.samples.truth)

    def error_map(self, errors: Floats) -> Floats:
        """The largest error in each cell of the grid over the UVs; NaN outside the islands."""
        worst = np.full(SAMPLE_GRID, np.nan)
        np.fmax.at(worst.ravel(), self.samples.cell, errors)
        return worst


def mesh_bytes(mesh: Mesh, floats: int) -> int:
    """Its size with so many 4-byte floats per vertex, and indices of 16 bits if those suffice."""
    vertices = len(mesh.positions)
    return int(4 * floats * vertices + mesh.faces.size * np.where(vertices <= 2**16, 2, 4))
