"""A cut through a brick wall along u, and where each method takes a ray to meet it."""

from dataclasses import dataclass

import numpy as np

from ...mathematics.arrays import Floats
from ...mathematics.parallax import hit_uv, march, ray_shift
from ...mathematics.vectors import tilted

MAP_WIDTH, SHOWN = 256, 64  # In texels. Beyond the picture, the relief repeats.
# A brick, a joint, a narrow ridge, a joint and a worn brick, as texels and their depths.
CORNERS = np.array([0, 12, 15, 22, 24, 26, 28, 36, 42, 52, 64])
DEPTHS = np.array([0.12, 0.12, 0.95, 0.95, 0.2, 0.2, 0.9, 0.9, 0.45, 0.3, 0.12])
FINE = np.linspace(0, 1, 401)


def depth_at(uv: Floats) -> Floats:
    """The cut's depths (...) at UVs (..., 2)."""
    return np.asarray(np.interp(uv[..., 0] * MAP_WIDTH % SHOWN, CORNERS, DEPTHS))


@dataclass(frozen=True, eq=False)
class Rays:
    """Parallel rays that enter at these texels, from an eye `angle` degrees from N toward +u."""

    entries: Floats
    angle: float
    scale: float

    @property
    def uv(self) -> Floats:
        """The UVs at which the rays enter."""
        return np.column_stack([self.entries / MAP_WIDTH, 0 * self.entries])

    @property
    def shift(self) -> Floats:
        """How far a ray moves in UV, from depth 0 to depth 1."""
        return ray_shift(tilted(self.angle, 0), self.scale)

    def texels_at(self, depth: Floats | float) -> Floats:
        """The texels under the rays at this depth."""
        return np.asarray(self.entries + self.shift[0] * MAP_WIDTH * depth)

    def true_depths(self) -> Floats:
        """The depths at which the rays first meet the relief."""
        gaps = depth_at(self.uv[:, None] + self.shift * FINE[:, None]) - FINE
        first = (gaps <= 0).argmax(axis=1)
        above, below = (gaps[np.arange(len(gaps)), first + k] for k in (-1, 0))
        return np.asarray(FINE[first] - FINE[1] * below / (below - above))

    def found(self, method: str, layers: int) -> Floats:
        """The texels at which a method finds the rays to hit."""
        view = tilted(self.angle, 0)
        return hit_uv(method, self.uv, view, depth_at, self.scale, layers)[:, 0] * MAP_WIDTH

    def samples(self, method: str, layers: int) -> Floats:
        """How often the method reads the depth map for each ray."""
        if method in ("Steep", "Occlusion"):
            return np.asarray(
                1 + np.round(layers * march(self.uv, self.shift, depth_at, layers)[0])
            )
        return np.full(len(self.entries), float(method != "None"))
