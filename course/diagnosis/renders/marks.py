"""Finding the kit in a screenshot by its five marks, and straightening it."""

from collections.abc import Iterator
from itertools import permutations

import numpy as np

from ...files.stored_map import StoredMap, reduced, shrink
from ...mathematics.arrays import Floats
from ...mathematics.sampling import sample
from ...mathematics.vectors import dot, length, unit
from ...samples import kit

LUMA = np.array([0.3, 0.59, 0.11], np.float32)
LARGEST = 2048  # Pixels. A longer picture is shrunk before it is searched.
RING = np.array(
    [(x, y) for x in range(-4, 5) for y in range(-4, 5) if x * x + y * y in (5, 13, 16, 17)]
)
LIKENESS = 0.5  # A perfect mark has 0.9.


def rgb_of(picture: StoredMap, rows: slice, columns: slice = slice(None)) -> Floats:
    """Some of the picture's pixels as RGB in 0..255."""
    texels = picture.texels[rows, columns]
    rgb = texels[..., :3] if texels.shape[-1] > 2 else texels[..., [0, 0, 0]]
    return np.asarray(np.nan_to_num(rgb * np.float32(255 / picture.white)).clip(0, 255))


def likeness(gray: Floats) -> Floats:
    """How much the ring around each pixel is like a mark: three times light, three times dark.

    That holds for a ring of any size, and for neither a grid nor a checkerboard.
    """
    rows, columns = np.subtract(gray.shape, 8)
    total, squares, cosine, sine = np.zeros((4, rows, columns), np.float32)
    for x, y in RING.tolist():
        level, angle = gray[4 + y :, 4 + x :][:rows, :columns], 3 * np.arctan2(y, x)
        total += level
        squares += level * level
        cosine += level * np.float32(np.cos(angle))
        sine += level * np.float32(np.sin(angle))
    spread = squares - total**2 / len(RING) + 4 * len(RING)  # Faint noise is no mark.
    return np.pad(2 / len(RING) * (cosine**2 + sine**2) / spread, 4)


def spots(gray: Floats) -> Floats:
    """The (x, y) of up to ten places that look like marks, the likeliest first."""
    score, found = likeness(gray), list[tuple[float, float]]()
    while len(found) < 10 and score.max() > LIKENESS:
        y, x = divmod(int(score.argmax()), score.shape[1])
        found.append((x + 0.5, y + 0.5))
        score[max(0, y - 6) : y + 7, max(0, x - 6) : x + 7] = 0
    return np.reshape(found, (-1, 2))


def candidates(picture: StoredMap) -> Iterator[Floats]:
    """`spots` in the picture's own pixels, first from a small copy and then from larger ones."""
    copies = [reduced(lambda rows: rgb_of(picture, rows) @ LUMA[:, None], picture.shape, LARGEST)]
    while min(copies[-1].shape[:2]) >= 200:
        copies.append(shrink(copies[-1], 2))
    first = -(-max(picture.shape) // LARGEST)
    for across, down in ((1, 1), (2, 1), (1, 2)):  # The last two undo a stretch.
        for halvings, gray in reversed(list(enumerate(copies))):
            if min(gray.shape[:2]) > 20 and (across == down or gray.size < 10**6):
                found = spots(gray[down // 2 :: down, across // 2 :: across, 0])
                yield found * (across, down) * 2**halvings * first


def homography(pixels: Floats) -> Floats:
    """The 3x3 matrices that take the four corner marks to these pixels (..., 4, 2)."""

    def from_axes(corners: Floats) -> Floats:
        columns = np.insert(corners, 2, 1, axis=-1).swapaxes(-1, -2)
        weights = np.linalg.pinv(columns[..., :3]) @ columns[..., 3:]
        return np.asarray(columns[..., :3] * weights.swapaxes(-1, -2))

    return np.asarray(from_axes(pixels) @ np.linalg.inv(from_axes(kit.MARKS[:4])))


def projected(matrix: Floats, xy: Floats) -> Floats:
    """The pixels at which points (..., 2) of the kit are seen."""
    x = np.einsum("...ij,...j->...i", matrix, np.insert(xy, 2, 1, axis=-1))
    return np.asarray(x[..., :2] / x[..., 2:])


def arranged(found: Floats) -> Floats:
    """The four corners of each five places that lie as the marks do. The fifth tells any flip."""
    fives = found[np.array(list(permutations(range(len(found)), 5)), int).reshape(-1, 5)]
    a, b, c, d, fifth = fives.swapaxes(0, 1)
    # Perspective may bend the square out of a parallelogram, but only so far.
    is_square = length(a + c - b - d) < 0.35 * np.minimum(length(a - c), length(b - d))
    share = (kit.EDGE - kit.PITCH) / (2 * kit.EDGE)
    is_on_top = length(fifth - a - share * (b - a)) < 0.08 * length(b - a)
    is_square &= np.abs(dot(unit(b - a, 0), unit(d - a, 0))) < 0.6
    return np.asarray(fives[(is_square & is_on_top)[:, 0], :4])


def pixels_across(corners: Floats) -> float:
    """The shortest side of the square that the marks' centers make."""
    return float(length(corners - np.roll(corners, 1, axis=0)).min())


class Plane:
    """The kit's plane, as a screenshot shows it."""

    def __init__(self, picture: StoredMap, corners: Floats) -> None:
        margin = 0.15 * np.ptp(corners, axis=0)
        self.origin = np.maximum(0, corners.min(axis=0) - margin).astype(int)
        (left, top), (right, bottom) = self.origin, (corners.max(axis=0) + margin).astype(int)
        self.step = max(1, int(pixels_across(corners) / 400))
        part = StoredMap("", picture.texels[top:bottom, left:right])
        size = -(-max(part.shape) // self.step)
        self.rgb = reduced(lambda rows: rgb_of(part, rows), part.shape, size).astype(float)
        self.corners, self.is_jpeg = corners, picture.format == "jpeg"
        for reach in (0.12, 0.04, 0.012):
            self.corners = np.array([self.centered(mark, reach) for mark in kit.MARKS[:4]])

    def colors(self, xy: Floats) -> Floats:
        """The colors at points (..., 2) of the kit."""
        at = (projected(homography(self.corners), xy) - self.origin) / self.step
        uv = at / self.rgb.shape[1::-1] * (1, -1) + (0, 1)
        return sample(self.rgb, uv.clip(0, 1))

    def likeness(self, xy: Floats) -> Floats:
        """How well a mark's blades fit around each of the points (..., 2), from 0 to 1."""
        angles = np.radians(np.arange(0, 360, 7.5))
        rings = np.multiply.outer([0.12, 0.19, 0.26], [np.cos(angles), np.sin(angles)])
        gray = self.colors(xy[..., None, None, :] + rings.swapaxes(1, 2)) @ LUMA
        wave = (gray * np.sin(3 * angles)).mean(axis=(-2, -1))
        return np.asarray(2 * wave**2 / (gray.var(axis=(-2, -1)) + 4))

    def centered(self, mark: Floats, reach: float) -> Floats:
        """The pixel near a mark around which its blades fit best."""
        tried = mark + reach * (np.argwhere(np.ones((7, 7))) / 3 - 1)
        return projected(homography(self.corners), tried[self.likeness(tried).argmax()])

    def straightened(self, side: int) -> Floats:
        """The picture that the kit's own camera would have taken."""
        fine = 2 if pixels_across(self.corners) / self.step > 1.2 * side else 1
        rows, columns = 2 * (np.indices((fine * side, fine * side)) + 0.5) / (fine * side) - 1
        return shrink(self.colors(kit.VIEWED * np.dstack([columns, -rows])), fine)
