"""A showpiece's set of textures."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..mathematics.arrays import Floats
from ..mathematics.sampling import mix

Coat = tuple[int, ...]  # An albedo's three levels, and then a finish's three.


@dataclass(frozen=True, eq=False)
class Textures:
    """The maps of one material."""

    normals: Floats
    albedo: Floats  # sRGB, in 0..255.
    finish: Floats  # Occlusion, roughness and metalness, in 0..255.
    heights: Floats | None = None  # In texel widths, if the normals were made from heights.


def coated(normals: Floats, bare: Floats, coats: Sequence[tuple[Coat, Floats]]) -> Textures:
    """A `bare` surface (..., 6) under coats, each with a map of how well it covers, in 0..1."""
    levels = np.empty((*normals.shape[:2], 6), np.float32)
    for channel in range(6):  # One at a time, which takes far less memory.
        level = bare[..., channel]
        for coat, cover in coats:
            level = mix(level, np.array(coat[channel]), cover)
        levels[..., channel] = level
    # The finish has half the resolution. Nobody sees that, and it is less to download.
    finish = levels[..., 3:].reshape(len(levels) // 2, 2, -1, 2, 3).mean(axis=(1, 3))
    return Textures(normals, levels[..., :3].clip(0, 255), finish)
