"""What a learner does to an image: repairs, or reading it as heights."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from ..files.images import texel_type, to_texels
from ..files.stored_map import StoredMap, Texels, strips
from ..mathematics.arrays import Floats
from ..mathematics.encoding import encode, unpack
from ..mathematics.heightmaps import height_to_normals, with_contrast
from ..mathematics.vectors import unit
from .repairs import repaired
from .tiling import with_mended_border


@dataclass(frozen=True)
class Relief:
    """How an image becomes a normal map: white stands `strength` texel widths above black."""

    strength: float
    contrast: float = 1.0
    tile: bool = False

    def levels(self, stored: StoredMap, rows: slice) -> Floats:
        """Opaque RGBA levels of the normals in these rows."""
        # A slope needs the rows above and below the strip too.
        count = stored.shape[0]
        start, stop, _ = rows.indices(count)
        first, last = (
            (start - 1, stop + 1) if self.tile else (max(start - 1, 0), min(stop + 1, count))
        )
        texels = stored.texels.take(np.arange(first, last), axis=0, mode="wrap")
        height = StoredMap(stored.name, texels).heights()
        if self.contrast != 1:
            height = with_contrast(height.clip(0, 1), self.contrast)
        rgb = encode(
            height_to_normals(height, self.strength, self.tile)[start - first : stop - first]
        )
        return np.concatenate([rgb, np.full_like(rgb[..., :1], 255)], axis=-1)


def repaired_texels(
    stored: StoredMap,
    names: Collection[str],
    bits: int = 8,
    relief: Relief | None = None,
    channels: int = 3,
) -> Texels:
    """RGB or RGBA integers of the map after the fixes. With `relief`, the image is a height."""
    stored = with_mended_border(stored) if "mend-border" in names and not relief else stored
    texels = np.empty((*stored.shape, channels), texel_type(bits))
    for rows in strips(stored.shape):
        levels = relief.levels(stored, rows) if relief else stored.levels(rows)
        texels[rows] = to_texels(repaired(levels, names)[..., :channels], bits)
    return texels


def kept_channels(stored: StoredMap, names: Collection[str]) -> int:
    """4 if a repaired copy keeps alpha: the map has one, and it is no part of the normal."""
    is_unpacked = {"unpack-dxt5nm", "unpack-gray-alpha"} & set(names)
    return 4 if stored.texels.shape[2] == 4 and not is_unpacked and alpha_fits(stored) else 3


def alpha_fits(stored: StoredMap) -> bool:
    """False if a float file's alpha runs past 0..1, where a PNG would clip it."""
    alpha, white = stored.texels[..., 3:], stored.white
    return bool(alpha.min(initial=0) >= -0.002 * white and alpha.max(initial=0) <= 1.002 * white)


def repaired_normals(
    stored: StoredMap, names: Collection[str], relief: Relief | None = None
) -> Floats:
    """The edited texels, as unit normals."""
    fixed = StoredMap("", repaired_texels(stored, names, 16, relief))
    return fixed.whole(lambda rows: unit(unpack(fixed.levels(rows)[..., :3])))


@dataclass(frozen=True)
class Edits:
    """What to do to an image. With `heights`, white stands `depth` % of its width above black."""

    fixes: tuple[str, ...] = ()
    heights: bool = False
    depth: float = 0.0
    contrast: float = 1.0
    tile: bool = False
    object_space: bool = False  # This changes no texel, only how they are drawn.
