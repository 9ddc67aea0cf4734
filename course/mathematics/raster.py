"""The rasterizer: which triangle covers each pixel, and where in that triangle the pixel lies."""

from dataclasses import dataclass

import numpy as np

from .arrays import Bools, Floats, Ints

# Pixel centers on an edge belong to both faces, so that rounding opens no cracks.
EDGE = 1e-9


@dataclass(frozen=True, eq=False)
class Fragments:
    """The covered pixels of a picture, listed in reading order."""

    covered: Bools  # (rows, columns)
    face: Ints  # (fragments,)
    weights: Floats  # (fragments, 3), barycentric

    def interpolate(self, faces: Ints, values: Floats) -> Floats:
        """Per-vertex `values` (vertices, k) blended at each fragment, shape (fragments, k)."""
        corners = values[faces].take(self.face, axis=0)
        return (self.weights[:, None] @ corners)[:, 0]

    def picture(self, values: Floats, background: float | tuple[float, ...] = 0) -> Floats:
        """Per-fragment `values` put in their places, shape (rows, columns, ...)."""
        picture = np.full(self.covered.shape + values.shape[1:], background, dtype=float)
        picture[self.covered] = values
        return picture

    def strips(self, count: int) -> list["Fragments"]:
        """The picture cut into this many strips of rows, from the top."""
        masks = np.array_split(self.covered, count)
        ends = np.cumsum([mask.sum() for mask in masks[:-1]], dtype=int)
        return list(map(Fragments, masks, np.split(self.face, ends), np.split(self.weights, ends)))


def rasterize(corners: Floats, shape: tuple[int, int], depth: Floats | None = None) -> Fragments:
    """Cover a picture of `shape` (rows, columns) with triangles of either winding.

    `corners` (faces, 3, 2) holds x to the right and y down, in pixels, with pixel centers at
    half-integers. Given each corner's positive `depth` (faces, 3), the nearest face wins and
    the weights are corrected for perspective. Otherwise, and in a tie, the last face wins.
    """
    planes, faces = weight_planes(corners)
    face, row, column = covered_pixels(planes, faces, corners[faces, :, 1], shape)
    at = planes.take(face, axis=0)
    weights = at[..., 0] * (column + 0.5)[:, None] + at[..., 1] * (row + 0.5)[:, None] + at[..., 2]
    pixel, candidates = row * shape[1] + column, np.arange(len(face))
    if depth is not None:
        # It is 1 / depth, not depth, that changes evenly across the screen.
        weights /= depth[face]
        nearness = weights.sum(axis=1)
        weights /= nearness[:, None]
        nearest = np.zeros(shape[0] * shape[1])
        np.maximum.at(nearest, pixel, nearness)
        candidates = np.flatnonzero(nearness == nearest[pixel])
    winner = np.full(shape[0] * shape[1], -1)
    np.maximum.at(winner, pixel[candidates], candidates)
    shown = winner[winner >= 0]
    return Fragments(winner.reshape(shape) >= 0, face[shown], weights[shown])


def weight_planes(corners: Floats) -> tuple[Floats, Ints]:
    """(a, b, c) per corner such that its weight is a x + b y + c, and the faces with an area."""
    p, q = np.roll(corners, -1, axis=1), np.roll(corners, 1, axis=1)
    a, b = p[..., 1] - q[..., 1], q[..., 0] - p[..., 0]
    area = a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]
    real = np.abs(area) > 1e-12
    planes = np.stack([a, b, -a * p[..., 0] - b * p[..., 1]], axis=-1)
    return planes / np.where(real, area, 1)[:, None, None], np.flatnonzero(real)


def covered_pixels(
    planes: Floats, faces: Ints, y: Floats, shape: tuple[int, int]
) -> tuple[Ints, Ints, Ints]:
    """Face, row and column wherever all three weights are positive, found row by row."""
    owner, row = centers_between(y.min(axis=1) - EDGE, y.max(axis=1) + EDGE, shape[0])
    face = faces[owner]
    a, b, c = np.moveaxis(planes[face], -1, 0)
    zero_at = -(b * (row + 0.5)[:, None] + c + EDGE) / np.where(a == 0, 1, a)
    left = np.where(a > 0, zero_at, -np.inf).max(axis=1)
    right = np.where(a < 0, zero_at, np.inf).min(axis=1)
    span, column = centers_between(left, right, shape[1])
    return face[span], row[span], column


def centers_between(low: Floats, high: Floats, size: int) -> tuple[Ints, Ints]:
    """All pairs (i, pixel) with that pixel's center from low[i] to high[i], of `size` pixels."""
    first = np.clip(np.ceil(low - 0.5), 0, size).astype(int)
    counts = np.maximum(0, np.clip(np.floor(high + 0.5), 0, size).astype(int) - first)
    owner = np.repeat(np.arange(len(counts)), counts)
    return owner, np.arange(len(owner)) + (first - np.cumsum(counts) + counts)[owner]
