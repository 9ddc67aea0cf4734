"""A showpiece's set of textures."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..mathematics.arrays import Floats
from ..mathematics.sampling import mix

Coat = tuple[int, ...]  # An albedo's three levels, and then a finish's three.


@dataclass(frozen=True, eq=False)
class Textures:
    """Three maps, of three channels each."""

    normals: Floats
    albedo: Floats  # sRGB, in 0..255.
    finish: Floats  # Occlusion, roughness and metalness, in 0..255.


def coated(normals: Floats, bare: Floats, coats: Sequence[tuple[Coat, Floats]]) -> Textures:
    """A `bare` surface (..., 6) under coats, each with a map of how well it covers, in 0..1."""
    for coat, cover in coats:
        bare = mix(bare, np.array(coat), cover[..., None])
    # The finish has half the resolution. Nobody sees that, and it is less to download.
    finish = bare[..., 3:].reshape(len(bare) // 2, 2, -1, 2, 3).mean(axis=(1, 3))
    return Textures(normals, bare[..., :3].clip(0, 255), finish)
