"""A ray caster in NumPy. It sorts the triangles into nested boxes, so that a ray tries only a few.

Inside this file, x, y and z are on the first axis, which makes NumPy's loops long and fast.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Ints

BATCH = 2**12  # Pairs of a ray and a box at a time, which keeps the memory small.
EDGE = 1e-9  # Triangles are this much larger, so that no ray slips between two.
MARGIN = 1e-6  # And boxes this much, since they are rounded to float32 to save memory.
NEAR = 0.3  # Most rays hit within this distance, and then need not search the far side.


class BoxTree:
    """Triangles (faces, 3, 3), about 1 in size together. Each box holds two smaller boxes."""

    def __init__(self, corners: Floats) -> None:
        self.corners = corners.transpose(1, 2, 0).copy()
        self.faces = sorted_into_halves(self.corners.mean(axis=0))
        low = self.corners.min(axis=0).take(self.faces, axis=1) - MARGIN
        high = self.corners.max(axis=0).take(self.faces, axis=1) + MARGIN
        # From the box of each triangle, up to the two halves of the whole mesh.
        self.levels: list[NDArray[np.float32]] = []
        while low.shape[1] > 1:
            pairs = np.array([low, high], np.float32).reshape(2, 3, -1, 2).swapaxes(2, 3).copy()
            self.levels.insert(0, pairs)
            low, high = pairs[0].min(axis=1), pairs[1].max(axis=1)

    def cast(self, origins: Floats, directions: Floats, distance: float) -> tuple[Ints, Floats]:
        """For rays (n, 3), the first face that each hits or -1, and b1, b2 and t there (3, n)."""
        first, found = self.search(origins, directions, min(distance, NEAR))
        if distance > NEAR:
            again = np.flatnonzero(first < 0)
            first[again], found[:, again] = self.search(origins[again], directions[again], distance)
        return first, found

    def search(self, origins: Floats, directions: Floats, distance: float) -> tuple[Ints, Floats]:
        """The same, by trying every face whose box a ray meets."""
        o, q, count = origins.T.copy(), directions.T.copy(), len(origins)
        first, found = np.full(count, -1), np.full((3, count), np.inf)
        rays = np.array([o, 1 / np.where(q == 0, 1e-30, q)])
        for ray, face in self.candidates(rays, distance, np.arange(count), np.zeros(count, int)):
            b1, b2, t = solved = intersect(o[:, ray], q[:, ray], *self.corners.take(face, axis=2))
            inside = (b1 >= -EDGE) & (b2 >= -EDGE) & (b1 + b2 <= 1 + EDGE)
            hit = inside & (t >= 0) & (t <= distance)
            np.minimum.at(found[2], ray[hit], t[hit])
            hit &= t == found[2, ray]
            first[ray[hit]], found[:, ray[hit]] = face[hit], solved[:, hit]
        return first, found

    def candidates(
        self, rays: Floats, distance: float, ray: Ints, box: Ints, depth: int = 0
    ) -> Iterator[tuple[Ints, Ints]]:
        """Follow each `ray` from its `box` into the boxes that it meets, down to single faces."""
        if depth == len(self.levels):
            yield ray, self.faces[box]
            return
        for start in range(0, len(ray), BATCH):
            some, parent = ray[start : start + BATCH], box[start : start + BATCH]
            origin, per_step = rays.take(some, axis=2)[:, :, None]
            # A ray is in a box while it is between the box's two walls in x, in y and in z.
            a, b = (self.levels[depth].take(parent, axis=3) - origin) * per_step
            enters, leaves = np.minimum(a, b).max(axis=0), np.maximum(a, b).min(axis=0)
            half, k = np.nonzero((enters <= leaves) & (leaves >= 0) & (enters <= distance))
            yield from self.candidates(rays, distance, some[k], 2 * parent[k] + half, depth + 1)


def sorted_into_halves(centers: Floats) -> Ints:
    """The numbers of points (3, n), so that each half, quarter and so on lies close together."""
    count = centers.shape[1]
    depth = (count - 1).bit_length()
    order = np.linspace(0, count - 1, 2**depth).round().astype(int)  # Some come twice.
    for level in range(depth - 1):
        groups = order.reshape(2**level, -1)
        points = centers.take(groups, axis=1)
        along_longest_side = points[np.ptp(points, axis=2).argmax(axis=0), np.arange(len(groups))]
        halves = along_longest_side.argpartition(groups.shape[1] // 2)
        order = np.take_along_axis(groups, halves, axis=1).ravel()
    return order


def intersect(o: Floats, q: Floats, p0: Floats, p1: Floats, p2: Floats) -> Floats:
    """Solve o + t q = p0 + b1 e1 + b2 e2 by Cramer's rule. A ray along its triangle gets NaN."""
    e1, e2, offset = p1 - p0, p2 - p0, o - p0
    across, up = np.cross(q, e2, axis=0), np.cross(offset, e1, axis=0)
    det = (e1 * across).sum(axis=0)
    solved = np.sum([offset * across, q * up, e2 * up], axis=1)
    return np.asarray(solved / np.where(np.abs(det) > 1e-18, det, np.nan))
