"""The exercises of lessons 06 and 07."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ...mathematics import baking, frames, shapes, solids
from ...mathematics import mesh as meshes
from ...mathematics.arrays import Floats
from ...mathematics.mesh import Mesh
from ...mathematics.subjects import dome_grid
from ...mathematics.vectors import dot, length, radians_between, unit
from ..mistakes.meshes import smoothed
from .entry import Arguments, Exercise, Function, arrays, as_colors, directions

X, Y, Z = np.eye(3)


def face_normals(mesh: "Mesh") -> np.ndarray:
    """One unit normal per face, shape (faces, 3)."""
    p0, p1, p2 = (mesh.positions[mesh.faces[:, corner]] for corner in range(3))
    outward = np.cross(p1 - p0, p2 - p0)
    return np.asarray(outward / np.linalg.norm(outward, axis=-1, keepdims=True))


def vertex_normals(mesh: "Mesh", weighting: str = "angle") -> np.ndarray:
    """One unit normal per vertex: the weighted mean of its faces' normals."""
    sums = np.zeros((len(mesh.positions), 3))
    for a, b, c in mesh.faces:
        for here, ahead, behind in [(a, b, c), (b, c, a), (c, a, b)]:
            e1, e2 = mesh.positions[[ahead, behind]] - mesh.positions[here]
            outward = np.cross(e1, e2)
            size = np.linalg.norm(outward)
            weights = {"angle": np.arctan2(size, e1 @ e2), "area": size / 2, "uniform": 1}
            sums[here] += weights[weighting] * outward / size
    return np.asarray(sums / np.linalg.norm(sums, axis=-1, keepdims=True))


def transform_normal(normals: ArrayLike, matrix: ArrayLike) -> np.ndarray:
    """Unit normals of a surface whose points p have moved to matrix @ p."""
    # For one column vector this is inv(M).T @ n. Written this way, it takes whole maps too.
    n = np.asarray(normals, dtype=float) @ np.linalg.inv(np.asarray(matrix, dtype=float))
    return np.asarray(n / np.linalg.norm(n, axis=-1, keepdims=True))


def barycentric(uv: ArrayLike, uv0: ArrayLike, uv1: ArrayLike, uv2: ArrayLike) -> np.ndarray:
    """The three weights, of sum 1, that blend the corners into `uv`."""
    (du, dv), (du1, dv1), (du2, dv2) = (np.subtract(p, uv0) for p in (uv, uv1, uv2))
    det = du1 * dv2 - du2 * dv1
    b1, b2 = (du * dv2 - du2 * dv) / det, (du1 * dv - du * dv1) / det
    return np.array([1 - b1 - b2, b1, b2])


def world_to_tangent(normals: ArrayLike, T: ArrayLike, B: ArrayLike, N: ArrayLike) -> np.ndarray:
    """The unit (x, y, z) for which x*T + y*B + z*N points along the normal."""
    n = np.linalg.solve(np.column_stack([T, B, N]), np.asarray(normals, dtype=float))
    return np.asarray(n / np.linalg.norm(n))


class Case(Mesh):
    """A mesh that spells itself out, so that a learner can follow a failing case by hand."""

    def __repr__(self) -> str:
        if len(self.positions) > 8:
            return super().__repr__()
        return f"Mesh({self.positions.round(4).tolist()}, {self.faces.tolist()})"


def small_meshes() -> list[Arguments]:
    """One triangle, a ridge, a corner, hard edges, and then crumpled sheets."""
    found = [
        Mesh([0 * X, X, Y], [(0, 1, 2)]),
        Mesh([0 * X, 2 * X, 3 * Y], [(0, 2, 1)]),
        Mesh([0 * X, X, Y, 3 * Z], [(0, 1, 2), (0, 2, 3)]),
        solids.box(),
        solids.box(shared=False),
        solids.cube_and_pyramid(),
    ]
    random = np.random.RandomState(10)
    for cells in (1, 2, 2, 3):
        sheet = shapes.plane(cells)
        noise = random.normal(0, 0.3 / cells, sheet.positions.shape)
        found.append(Mesh((sheet.positions + noise).round(2), sheet.faces))
    return [(Case(mesh.positions, mesh.faces),) for mesh in found]


def shared_across_edges(mesh: Mesh) -> Floats:
    """Vertex normals that treat all vertices in one place as one."""
    return smoothed(replace(mesh, normals=None)).field("normals")


def misweighted(weight: Callable[[Floats, Floats], Floats]) -> Function:
    """Vertex normals with a weight made from each corner's angle and its face's area."""

    def wrong(mesh: Mesh) -> Floats:
        outward = meshes.area_vectors(mesh)[:, None]
        angles = radians_between(*meshes.corner_edges(mesh))[..., None]
        shares = weight(angles, length(outward)) * unit(outward) * np.ones_like(angles)
        return unit(meshes.sum_by(mesh.faces, shares, len(mesh.positions)))

    return wrong


MISWEIGHTED = {
    misweighted(lambda angle, area: area): "Your faces count by their area, not by their angle.",
    misweighted(lambda angle, area: angle**0): "Your faces all count the same. Weigh each by its "
    "angle at the vertex.",
    misweighted(lambda angle, area: angle * area): "Your faces count by their area as well. "
    "Normalize each cross product before you multiply it by the angle.",
    misweighted(lambda angle, area: np.cos(angle)): "Your weight is the angle's cosine. "
    "np.arccos gives the angle.",
    misweighted(lambda angle, area: np.pi - angle): "Your angle is the outer one. Both edges have "
    "to leave the vertex.",
}


def reworked(change: Callable[[Floats], Floats]) -> Function:
    """The right barycentric weights, changed."""
    return lambda *points: change(baking.barycentric(*points))


def by_unsigned_det(uv: Floats, uv0: Floats, uv1: Floats, uv2: Floats) -> Floats:
    """Barycentric weights that are divided by abs(det)."""
    sign = np.sign(np.linalg.det([uv1 - uv0, uv2 - uv0]))
    _, b1, b2 = sign * baking.barycentric(uv, uv0, uv1, uv2)
    return np.array([1 - b1 - b2, b1, b2])


MISPLACED = {
    reworked(lambda b: b[[0, 2, 1]]): "b1 and b2 have changed places.",
    reworked(lambda b: b[[1, 2, 0]]): "The weight of uv0 comes last, and should come first.",
    reworked(np.abs): "Your weights are never negative. Outside the triangle one has to be.",
    reworked(lambda b: b + 2 * b[2] * np.array([1, 0, -1])): "b2 has the wrong sign. Swapping the "
    "two columns of a determinant negates it.",
    by_unsigned_det: "It fails where the corners run clockwise. Keep the sign of det.",
}


def normals_and_matrices() -> list[Arguments]:
    """The lesson's stretch, a turn, a uniform scale, a shear, a mirror, and random matrices."""
    matrices = [np.diag([2, 1, 1]), [[0, 0, 1], [1, 0, 0], [0, 1, 0]], 3 * np.eye(3)]
    matrices += [[[1, 1, 0], [0, 1, 0], [0, 0, 1]], np.diag([-1, 2, 1])]
    cases = [arrays(unit(X + Y), matrix) for matrix in matrices]
    random = np.random.RandomState(11).uniform(-1, 1, (14, 3, 3)).round(1) + 2 * np.eye(3)
    return [*cases, *zip(directions(12, 14), random, strict=True)]


def points_and_triangles() -> list[Arguments]:
    """Points inside, on a corner and outside, in triangles of both windings."""
    corners = [(0, 0), (1, 0), (0, 1)]
    cases = [arrays(uv, *corners) for uv in [(0.5, 0.2), (0, 0), (0, 1), (1, 1)]]
    cases.append(arrays((0.5, 0.2), (1, 0), (0, 0), (1, 1)))
    return cases + [arrays(*four) for four in np.random.RandomState(13).rand(12, 4, 2).round(2)]


def normals_and_frames() -> list[Arguments]:
    """Square frames of both hands, and then skewed and short ones, as interpolation makes them."""
    square = [(X, Y, Z), (-Z, Y, X), (Y, Z, X), (-X, Y, Z)]
    cases = [arrays((0.48, 0.6, 0.64), *frame) for frame in square]
    cases += [arrays((0.6, 0, 0.8), 0.5 * X, Y, Z), arrays((0.6, 0, 0.8), X, (0.6, 0.8, 0), Z)]
    random = np.random.RandomState(14)
    for n, axis in zip(directions(15, 14), directions(16, 14), strict=True):
        frame = meshes.rotation(axis, 100)[:3, :3] + random.uniform(-0.25, 0.25, (3, 3))
        cases.append((n, *(frame * [[1], [random.choice([-1, 1])], [1]]).round(2)))
    return cases


def by_transpose(n: Floats, T: Floats, B: Floats, N: Floats) -> Floats:
    """Three dot products, which undo only a frame of perpendicular unit vectors."""
    return unit(np.concatenate([dot(T, n), dot(B, n), dot(N, n)], axis=-1))


def by_inverse_of_unit_frame(n: Floats, T: Floats, B: Floats, N: Floats) -> Floats:
    """The inverse of a frame that the shader does not use."""
    return baking.into_frame(n, unit(T), unit(B), unit(N))


ENTRIES = (
    Exercise(
        face_normals,
        meshes.face_normals,
        lesson=6,
        hints=(
            "mesh.positions[mesh.faces[:, 0]] is the first corner of every face.",
            "Take cross(p1 - p0, p2 - p0), and divide each row by its own length.",
        ),
        cases=small_meshes,
        unit=True,
    ),
    Exercise(
        vertex_normals,
        meshes.vertex_normals,
        lesson=6,
        hints=(
            "Start with a row of zeros per vertex. Each corner of each face adds to one row.",
            "It adds the face's unit normal times the angle between the two edges that leave it.",
            "sums[indices] += values adds only once to an index that repeats. Use a loop, or "
            "np.add.at.",
        ),
        cases=small_meshes,
        slips={"smoothed-hard-edge": (shared_across_edges,)},
        near_misses=MISWEIGHTED,
        unit=True,
    ),
    Exercise(
        transform_normal,
        meshes.transform_normal,
        lesson=6,
        hints=(
            "np.linalg.inv gives the inverse, and .T the transpose. You need both.",
            "The result has some other length than 1.",
        ),
        cases=normals_and_matrices,
        per_texel=1,
        through=lambda pipeline: pipeline.transform_normal,
        near_misses={
            lambda n, M: unit(np.linalg.solve(M, n)): "That is the inverse. Transpose it too.",
            lambda n, M: unit(M.T @ n): "That is the transpose. Invert it too.",
        },
        unit=True,
        demo=lambda: (dome_grid(64), np.diag([2.0, 1, 1])),
        colors=as_colors,
    ),
    Exercise(
        barycentric,
        baking.barycentric,
        lesson=7,
        hints=(
            "Measure uv, uv1 and uv2 from uv0. That leaves two equations for b1 and b2.",
            "Keep the sign of det, so that mirrored triangles work. b0 is what is left of 1.",
        ),
        cases=points_and_triangles,
        per_texel=4,
        near_misses=MISPLACED,
    ),
    Exercise(
        world_to_tangent,
        baking.world_to_tangent,
        lesson=7,
        hints=(
            "With T, B and N as the columns of M, the shader computes M @ (x, y, z).",
            "np.linalg.solve(M, n) undoes that. Normalize the result, and nothing before it.",
        ),
        cases=normals_and_frames,
        per_texel=4,
        slips={
            "basis-mismatch": (by_transpose, by_inverse_of_unit_frame),
            "tbn-transposed": (
                frames.tangent_to_world,
                lambda n, T, B, N: baking.into_frame(n, *np.column_stack([T, B, N])),
            ),
        },
        unit=True,
        demo=lambda: np.broadcast_arrays(dome_grid(64), 0.7 * X, (0.5, 0.8, 0), (-0.3, 0, 0.9)),
        colors=as_colors,
    ),
)
