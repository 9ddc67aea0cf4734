"""Baking (lesson 07): the normals of a high-poly mesh, stored in a texture of a low-poly one."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Bools, Floats, Ints, as_count, as_number, as_vectors, require_matching
from .frames import bitangent, uv_determinant
from .mesh import Mesh, corner_edges, sum_by, with_normals
from .ranges import as_normals
from .raster import Fragments, rasterize
from .rays import RayTarget
from .tangents import with_tangents
from .vectors import FLAT, cross, dot, radians_between, unit

BAND = 2**14  # Texels at a time, which keeps the memory small.
LONG = 2**19  # With at least this many texels, a bake shows its progress.
LARGEST = 4096
BACK_FACES = (
    "Those rays met the high-poly from inside, so they started inside it or its faces are "
    "reversed. Raise `reach`, widen the cage, or turn the faces around."
)


@dataclass(frozen=True, eq=False)
class Baked:
    """A baked map, and what became of each texel's ray."""

    normals: Floats  # (rows, columns, 3), unit
    covered: Bools  # (rows, columns): the texel lies in a triangle, and had a ray.
    face: NDArray[np.int32]  # (rows, columns): the face that this ray hit, or -1.
    back: Bools  # (rows, columns): it hit that face from behind.

    @property
    def missed(self) -> Bools:
        """The texels whose ray hit nothing."""
        return self.covered & (self.face < 0)

    def __repr__(self) -> str:
        rows, columns = self.covered.shape
        missed, rays = self.missed.sum(), self.covered.sum()
        return (
            f"Baked {columns}x{rows}: {missed:,} of {rays:,} rays missed ({missed / rays:.1%}), "
            f"and {self.back.sum():,} hit a back face"
        )


def bake(
    low: Mesh,
    high: Mesh,
    size: int | tuple[int, int] = 512,
    reach: float | None = None,
    *,
    space: str = "tangent",
    padding: int = 8,
    cage: Mesh | bool | None = None,
) -> Floats:
    """The unit normals of `high` as a map for `low`, shape (size, size, 3) or (*size, 3).

    Each texel's ray starts `reach` outside `low` and goes as far inside; by default that is 5% of
    the diagonal of `low`'s box. Where it misses, the texel keeps `low`'s own normal. Misses and
    hits on back faces are counted and printed. `space` is "tangent" or "object". Islands grow by
    `padding` texels.

    A `cage` is a copy of `low` whose vertices were moved outward. Each ray then runs from its point
    on the cage through its point on `low`, and on without a limit. `reach` serves only for
    `cage=True`, which makes a cage that far out, along normals averaged across hard edges.

    `low` needs UVs. Only the square 0..1 is baked, and where faces overlap in it, the last wins.
    Its own tangents are used if it has any, and otherwise those of `with_tangents`.
    """
    baked = bake_with_record(low, high, size, reach, space, padding, cage=cage)
    print(f"{baked}. {BACK_FACES}" if baked.back.any() else baked)
    return baked.normals


def bake_with_record(
    low: Mesh,
    high: Mesh,
    size: int | tuple[int, int] = 512,
    reach: float | None = None,
    space: str = "tangent",
    padding: int = 8,
    target: RayTarget | None = None,
    cage: Mesh | bool | None = None,
) -> Baked:
    """`bake`, with its record returned and not printed. A ready `target` of `high` saves time."""
    shape, padding = as_shape(size), as_count(padding, "padding", 0, LARGEST)
    if space not in ("tangent", "object"):
        raise ValueError(f'space: expected "tangent" or "object", got {space!r}')
    low, high = with_normals(as_surface(low, "low")), with_normals(as_surface(high, "high"))
    if low.uvs is None:
        raise ValueError("low: expected a mesh with UVs, which say where each face is in the map")
    reach = as_reach(reach, low)
    cage = as_cage(cage, low, reach)
    low = with_tangents(low) if low.tangents is None else low
    fields = np.hstack([low.positions, unit(low.field("normals")), low.field("tangents")])
    if cage:  # The tangents may have split vertices, but each face still has its three corners.
        fields = np.hstack([fields, np.zeros_like(low.positions)])
        fields[low.faces, 10:] = cage.positions[cage.faces] - low.positions[low.faces]
    target, high_normals = target or RayTarget(high), unit(high.field("normals"))
    normals, face = np.full((*shape, 3), FLAT), np.full(shape, -1, np.int32)
    covered, back = np.zeros((2, *shape), bool)
    for rows, faces, texels in bands(low, shape):
        # With all x together in memory, then all y, NumPy is faster.
        blended = texels.interpolate(faces, fields).copy("F")
        point, N, tangent, to_cage = np.hsplit(blended, [3, 6, 10])
        rays = from_cage(point, N, to_cage) if cage else along_normals(point, N, reach)
        hits = target.cast(*rays)
        n = N.copy("F")
        n[hits.hit] = hits.interpolate(high.faces, high_normals)
        n = unit(n)
        if space == "tangent":
            n = world_to_tangent(n, tangent[:, :3], bitangent(N, tangent), N)
        n[np.abs(n) < 1e-12] = 0  # Zero is level 127.5, so noise would pick between 127 and 128.
        covered[rows] = texels.covered
        normals[rows][texels.covered], back[rows][texels.covered] = n, hits.back
        face[rows].flat[np.flatnonzero(texels.covered)[hits.hit]] = hits.face
    if not covered.any():
        raise ValueError("low: expected UVs that cover a texel of the square 0..1, and none does")
    del target  # Padding a large map needs the room.
    pad(normals, covered, padding)
    return Baked(normals, covered, face, back)


def along_normals(point: Floats, N: Floats, reach: float) -> tuple[Floats, Floats, float]:
    """Origins, directions and length of rays from `reach` above each `point` to as far below."""
    outward = unit(N)
    return point + reach * outward, -outward, 2 * reach


def from_cage(point: Floats, N: Floats, to_cage: Floats) -> tuple[Floats, Floats, float]:
    """The same for rays from a cage. Where the cage touches the mesh, they go against `N`."""
    return point + to_cage, -unit(to_cage, unit(N)), np.inf


def averaged_normals(mesh: Mesh) -> Floats:
    """Per vertex, the mean normal of all corners in its place, weighted by their angles."""
    size = np.ptp(mesh.positions, axis=0).max() or 1
    rounded = ((mesh.positions - mesh.positions[0]) / size).round(6) + 0
    place = np.unique(rounded, axis=0, return_inverse=True)[1].ravel()
    normals, angles = unit(mesh.field("normals")), radians_between(*corner_edges(mesh))
    sums = sum_by(place[mesh.faces], angles[..., None] * normals[mesh.faces], len(place))[place]
    return unit(sums.round(9), normals)  # Those of a sheet with two sides cancel out.


def uv_corners(mesh: Mesh, shape: tuple[int, int]) -> Floats:
    """Each corner's place in a map of `shape`, in texels: x right, y down. (faces, 3, 2)."""
    rows, columns = shape
    return ((mesh.field("uvs") - (0, 1)) * (columns, -rows))[mesh.faces]


def texels_of(mesh: Mesh, shape: tuple[int, int]) -> Fragments:
    """The mesh drawn at its UVs: each texel's face, and its weights there."""
    return rasterize(uv_corners(mesh, shape), shape)


def bands(low: Mesh, shape: tuple[int, int]) -> Iterator[tuple[slice, Ints, Fragments]]:
    """The map in bands of rows. Yields each band's rows, its faces and its `texels_of`."""
    rows, columns = shape
    corners = uv_corners(low, shape)
    highest, lowest = corners[..., 1].min(axis=1), corners[..., 1].max(axis=1)
    step, long = BAND // columns, rows * columns >= LONG
    for top in range(0, rows, step):
        bottom = min(top + step, rows)
        near = (lowest >= top) & (highest <= bottom)
        texels = rasterize(corners[near] - (0, top), (bottom - top, columns))
        yield slice(top, bottom), low.faces[near], texels
        if long and 10 * bottom // rows > 10 * top // rows:
            print(f"\rBaking: {bottom / rows:.0%}", end="\n" * (bottom == rows), flush=True)


def world_to_tangent(normals: ArrayLike, T: ArrayLike, B: ArrayLike, N: ArrayLike) -> Floats:
    """The unit (x, y, z) for which x T + y B + z N points along `normals`. All are (..., 3).

    The frame may be skewed and of any lengths. If it is flat, the result is (0, 0, 1).
    """
    n = as_normals(normals, "normals", any_length=True)
    T, B, N = as_vectors(T, "T"), as_vectors(B, "B"), as_vectors(N, "N")
    require_matching(normals=n, T=T, B=B, N=N)
    n, T, B, N = np.broadcast_arrays(n, T, B, N)
    # These are the rows of the inverse, times the determinant, of which only the sign matters.
    rows = cross(B, N), cross(N, T), cross(T, B)
    return unit(np.concatenate([dot(row, n) for row in rows], -1) * np.sign(dot(rows[0], T)))


def barycentric(uv: ArrayLike, uv0: ArrayLike, uv1: ArrayLike, uv2: ArrayLike) -> Floats:
    """The weights (..., 3), of sum 1, that blend three corners into `uv`. All are (..., 2)."""
    uv = as_vectors(uv, "uv", 2)
    uv0, uv1, uv2 = as_vectors(uv0, "uv0", 2), as_vectors(uv1, "uv1", 2), as_vectors(uv2, "uv2", 2)
    require_matching(uv=uv, uv0=uv0, uv1=uv1, uv2=uv2)
    d, d1, d2 = uv - uv0, uv1 - uv0, uv2 - uv0
    det = uv_determinant(d1, d2)
    if (det == 0).any():
        raise ValueError("uv0, uv1, uv2: expected a triangle with an area, got points on a line")
    b1, b2 = uv_determinant(d, d2) / det, uv_determinant(d1, d) / det
    return np.concatenate([1 - b1 - b2, b1, b2], axis=-1)


def pad(normals: Floats, covered: Bools, texels: int) -> None:
    """Grow the islands of `normals` in place, by rings of texels that average their neighbors."""
    columns, flat = covered.shape[1], normals.reshape(-1, 3)
    # A frame around the map, never known and never filled, saves checking for its borders.
    known, empty, width = np.pad(covered, 1).ravel(), np.pad(~covered, 1).ravel(), columns + 2
    around = [row * width + column for row in (-1, 0, 1) for column in (-1, 0, 1) if row or column]
    near = np.zeros_like(known)
    for step in around:
        near |= np.roll(known, step)
    ring = np.flatnonzero(empty & near)
    for _ in range(texels):
        if not len(ring):
            return
        neighbors = ring[:, None] + around
        at = (neighbors // width - 1) * columns + neighbors % width - 1
        total = (flat.take(at, axis=0, mode="clip") * known[neighbors, None]).sum(axis=1)
        flat[(ring // width - 1) * columns + ring % width - 1] = unit(total)
        known[ring], empty[ring] = True, False
        ring = np.unique(neighbors[empty[neighbors]])


def as_shape(size: int | tuple[int, int]) -> tuple[int, int]:
    """(rows, columns) from one number or two."""
    if np.shape(size) not in ((), (2,)):
        raise ValueError(f"size: expected one number or (rows, columns), got {size!r:.40}")
    rows, columns = (as_count(side, "size", 1, LARGEST) for side in np.broadcast_to(size, 2))
    return rows, columns


def as_surface(mesh: object, name: str) -> Mesh:
    """A mesh that has triangles."""
    if not isinstance(mesh, Mesh) or not len(mesh.faces):
        raise ValueError(f"{name}: expected a Mesh with triangles, got {mesh!r:.40}")
    return mesh


def as_reach(reach: float | None, low: Mesh) -> float:
    """A positive distance; for None, 5% of the diagonal of the mesh's box."""
    if reach is None:
        return 0.05 * float(np.linalg.norm(np.ptp(low.positions[low.faces.ravel()], axis=0)))
    if (distance := as_number(reach, "reach")) <= 0:
        raise ValueError(f"reach: expected a distance above 0, got {distance:g}")
    return distance


def as_cage(cage: object, low: Mesh, reach: float) -> Mesh | None:
    """A cage that matches `low`, or None. For True, `low` is pushed outward by `reach`."""
    if cage is None or isinstance(cage, bool | np.bool_):
        return Mesh(low.positions + reach * averaged_normals(low), low.faces) if cage else None
    if not isinstance(cage, Mesh):
        raise ValueError(f"cage: expected a Mesh, True or None, got {cage!r:.40}")
    advice = "Make the cage from a copy of low, and only move its vertices"
    if (len(cage.positions), len(cage.faces)) != (len(low.positions), len(low.faces)):
        raise ValueError(f"cage: expected the same counts as low, {low}, got {cage}. {advice}")
    if len(other := np.flatnonzero((cage.faces != low.faces).any(axis=1))):
        raise ValueError(f"cage: expected low's faces, but face {other[0]} differs. {advice}")
    return cage
