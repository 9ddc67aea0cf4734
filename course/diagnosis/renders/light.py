"""Which color a screenshot gives a normal, as the kit's balls show it.

That takes in the lamps, the material, the tone curve and the color profile, without knowing any
of them. Normals drawn as colors are one more kind of light.
"""

from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from ...mathematics.arrays import Bools, Floats, Ints
from ...mathematics.frames import Frame
from ...mathematics.vectors import FLAT, dot, length, reject, tilted, unit
from ...samples import kit
from .marks import Plane, pixels_across

CELLS = 160  # Across a table of directions, which is laid out as a ball's picture is.
# Directions up to 70° from the camera's, as the kit's facets have them.
SPREAD = tilted(*np.meshgrid([15, 30, 45, 60, 70], np.arange(0, 360, 30))).reshape(-1, 3)


def on_ball(n: Floats) -> Floats:
    """Where a ball shows the unit vectors `n`, from -1 to 1. The rear ball has those with z < 0."""
    return np.asarray(unit(n[..., :2], 0) * np.arccos(np.abs(n[..., 2:]).clip(0, 1)) * 2 / np.pi)


def cell_of(n: Floats) -> Ints:
    """The places of unit vectors in a flattened table (front and rear, CELLS, CELLS)."""
    cell = ((on_ball(n) + 1) / 2 * (CELLS - 1) + 0.5).astype(int)
    return np.asarray(((n[..., 2] < 0) * CELLS + cell[..., 0]) * CELLS + cell[..., 1])


def trends(xy: Floats) -> Floats:
    """The ways in which a light may change from ball to ball, shape (..., 5)."""
    x, y = np.moveaxis(xy[..., :2] / kit.EDGE, -1, 0)
    return np.stack([np.ones_like(x), x, y, x * y, x * x - y * y], axis=-1)


@dataclass(frozen=True, eq=False)
class Light:
    """`table` has shape (front and rear, CELLS, CELLS, trends, 3)."""

    table: Floats
    doubt: Floats  # For each cell, by how many levels the table may be off.
    glow: float = 0.0  # How much brighter the center is than the balls, as under a near lamp.

    def colors(self, n: Floats, xy: Floats) -> Floats:
        """The colors of normals (..., points, 3) at the kit's points `xy`. NaN is drawn black."""
        is_nan = np.isnan(n).any(axis=-1, keepdims=True)
        n, size = unit(np.nan_to_num(n)), length(np.nan_to_num(n))
        rgb = self.looked_up(n, xy)
        if np.abs(size - 1).max() > 0.01:  # A shorter normal is a blend of n and -n.
            rgb = rgb + (self.looked_up(-n, xy) - rgb) * (1 - size) / 2
        inward = 1 - dot(xy[:, :2], xy[:, :2]) / dot(kit.BALLS, kit.BALLS).mean()
        return np.where(is_nan, 0, (rgb * (1 + self.glow * inward)).clip(0, 255))

    def looked_up(self, n: Floats, xy: Floats) -> Floats:
        """The table's colors for unit vectors."""
        terms = self.table.reshape(2 * CELLS**2, -1, 3).take(cell_of(n), axis=0)
        return np.asarray((trends(xy)[:, None] @ terms)[..., 0, :])

    def at_center(self, n: Floats) -> Floats:
        """The colors of these directions in the middle of the kit."""
        return self.colors(n, np.zeros((1, 2)))

    @cached_property
    def steepness(self) -> Floats:
        """For each cell, the most levels by which its color changes per degree, within 9°."""
        reach, colors = CELLS // 20, self.table[..., 0, :]
        padded = np.pad(colors, [(0, 0), (reach, reach), (reach, reach), (0, 0)], "edge")
        corners = reach + np.rint(reach * tilted(90, np.arange(0, 360, 45))[:, :2]).astype(int)
        changes = [length(padded[:, x:, y:][:, :CELLS, :CELLS] - colors) for x, y in corners]
        return np.asarray(np.max(changes, axis=0).ravel() / 9)

    @cached_property
    def contrast(self) -> float:
        """By how many levels the color changes when a normal turns by 1°, typically."""
        changes = [
            length(self.at_center(SPREAD + 0.1 * turn) - self.at_center(SPREAD - 0.1 * turn))
            for turn in (unit(np.cross(SPREAD, FLAT)), unit(reject(np.array(FLAT), SPREAD)))
        ]
        return float(np.sqrt(np.mean(np.square(changes))) / np.degrees(0.2))

    @cached_property
    def is_traced(self) -> bool:
        """Whether the rear ball is shaded by its own disk, as in a path tracer."""
        rim = self.at_center(tilted(100, np.arange(0, 360, 30))).sum(axis=1)
        return bool(self.at_center(-np.array([FLAT])).sum() < 0.5 * rim.min() - 10)

    def dimming(self, n: Floats) -> Floats:
        """The share of its color that a mapped normal may lose. Path tracers dim steep bumps."""
        return np.asarray(0.4 * self.is_traced * (1 - np.nan_to_num(n[..., 2:]).clip(0, 1)))

    @property
    def is_reversed(self) -> bool:
        """Whether it comes from behind, or is n * 0.5 + 0.5 of normals that point inward."""
        both = np.vstack([SPREAD, -SPREAD])
        slopes = np.linalg.lstsq(np.insert(both, 3, 1, axis=1), self.at_center(both))[0]
        return bool((slopes.diagonal() < -40).all() or (slopes[2] < -15).all())


@cache
def ball_frames() -> Frame:
    """T, B and N in each cell of a table. Cells beyond a ball's rim have the rim's."""
    x, y = np.meshgrid(*[np.linspace(-1, 1, CELLS)] * 2, indexing="ij")
    front = tilted(90 * np.minimum(np.hypot(x, y), 1), np.degrees(np.arctan2(y, x))).reshape(-1, 3)
    N = np.vstack([front, front * (1, 1, -1)])
    T = unit(reject(np.array([1.0, 0, 0]), N))
    return T, np.cross(N, T), N


def with_bent_balls(light: Light, normals: Floats) -> Light:
    """The light, if an engine has given the balls these normals in place of `ball_frames`."""
    table, doubt = light.table.copy(), np.full(2 * CELLS**2, np.inf)
    places = cell_of(unit(normals))
    for neighbor in (CELLS + 1, -CELLS - 1, CELLS, -CELLS, 1, -1, 0):  # They fill the gaps.
        cells = (places + neighbor).clip(0, len(doubt) - 1)
        table.reshape(len(doubt), -1)[cells] = light.table.reshape(len(doubt), -1)
        doubt[cells] = light.doubt + 6  # A ball's tangents are coarser than these frames.
    return Light(table, doubt, light.glow)


def blurred(picture: Floats | Bools, sigma: float) -> Floats:
    """A picture (rows, columns, k) under a Gaussian blur of `sigma` pixels."""
    reach = int(3 * sigma + 1)
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) / sigma) ** 2)
    result = picture.astype(np.float32)
    for _ in range(2):  # Down the rows, and then down those of the transposed picture.
        padded = np.pad(result, [(reach, reach), (0, 0), (0, 0)], "edge")
        result = np.zeros(result.shape, np.float32)
        for shift, weight in enumerate((weights / weights.sum()).tolist()):
            result += weight * padded[shift : shift + len(result)]
        result = result.swapaxes(0, 1)
    return np.asarray(result)


def measured_light(plane: Plane, normals: Floats, xy: Floats) -> Light:
    """The light on the balls, with a glow that suits these normals of the center part."""
    across = np.linspace(-1, 1, CELLS)
    cells = kit.HORIZON * np.dstack(np.meshgrid(across, across, indexing="ij"))
    balls = plane.colors(kit.BALLS[:, None, None] + cells)
    table: Floats = np.zeros((2, CELLS, CELLS, 5, 3))
    table[0] = np.einsum("tb,bxyc->xytc", np.linalg.pinv(trends(kit.BALLS)), balls)
    table[1, :, :, 0] = plane.colors(kit.REAR_BALL + cells)
    # A shadow's edge that moves from ball to ball follows no trend. Noise makes no trend at all.
    misfit = length(balls - np.einsum("bt,xytc->bxyc", trends(kit.BALLS), table[0])).max(axis=0)
    change = np.sqrt(np.square(table[0, :, :, 1:]).sum(axis=(2, 3)))
    # The picture's blur has changed the balls about as much as blurring them again does.
    pixel = CELLS * kit.EDGE / kit.HORIZON / pixels_across(plane.corners)
    pixel *= 2 if plane.is_jpeg else 1  # JPEG keeps colors at half the size.
    blur = length(blurred(table[0, :, :, 0], 0.7 * pixel) - table[0, :, :, 0])[..., 0]
    doubt = blur + np.minimum(1.5 * misfit[..., 0], 0.3 * change)
    light = Light(table, np.tile(doubt.ravel(), 2))
    without = light.colors(normals, xy)
    change = (replace(light, glow=0.01).colors(normals, xy) - without) / 0.01
    glow = (change * (plane.colors(xy) - without)).sum() / (np.square(change).sum() + 1)
    return replace(light, glow=float(glow))
