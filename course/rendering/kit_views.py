"""Points on the test scene: the middles of its facets, and the pixels of its two cameras."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from ..mathematics.arrays import Bytes, Floats
from ..mathematics.encoding import pack, srgb_curve, to_uint8
from ..mathematics.mesh import joined
from ..mathematics.raster import rasterize
from ..mathematics.vectors import dot, tilted
from ..samples import kit
from ..samples.kit import KitPart
from .camera import Camera
from .engines import Points, drawn_normals, world_positions
from .pipeline import RIGHT, Pipeline
from .render import BACKGROUND

# The shader lab looks at an angle, so that normals in view space do not pass as correct.
LAB_CAMERA = Camera(azimuth=13, elevation=10, distance=18, half_height=3.25)
LAB_SIDE = 272  # Pixels.
SUN = tilted(45, 125)  # From the upper left.


@cache
def facet_middles() -> Points:
    """Nine points on each mapped part, part after part."""
    parts = kit.mapped_parts()
    # Each part's UVs cover 3x3 pixels of their own, whose centers are the facets' middles.
    corners = [
        3 * (p.mesh.field("uvs") + np.array([0, k]))[p.mesh.faces] for k, p in enumerate(parts)
    ]
    return Points(parts, rasterize(np.vstack(corners), (3 * len(parts), 3)))


def all_faces(parts: Sequence[KitPart]) -> Floats:
    """The world positions of every face's corners."""
    return world_positions(parts)[joined([part.mesh for part in parts]).faces]


@lru_cache(maxsize=2)
def kit_pixels(side: int, whole: bool = True) -> Points:
    """What the kit's own camera sees in a square picture: all of it, or the nine parts."""
    parts = (*kit.mapped_parts(), *kit.unmapped_parts()[: None if whole else 1])
    corners = (all_faces(parts)[..., :2] * (1, -1) / kit.VIEWED + 1) * side / 2
    return Points(parts, rasterize(corners, (side, side)))


@cache
def lab_pixels() -> Points:
    """What the shader lab's camera sees. It leaves out the balls and the marks."""
    parts, shape = (*kit.mapped_parts(), kit.real_relief()), (LAB_SIDE, LAB_SIDE)
    pixels, depth = LAB_CAMERA.project(all_faces(parts), shape)
    return Points(parts, rasterize(pixels, shape, depth))


def as_picture(points: Points, colors: Floats) -> Bytes:
    """The points' colors in their pixels."""
    return to_uint8(points.fragments.picture(colors, BACKGROUND))


def kit_picture(side: int, steps: Pipeline = RIGHT, channels: int = 3) -> Bytes:
    """The screenshot of an engine that takes these steps, and draws n * 0.5 + 0.5."""
    normals = drawn_normals(kit_pixels(side), steps, channels=channels)
    return as_picture(kit_pixels(side), np.nan_to_num(pack(normals)))


def lit_kit_picture(side: int, steps: Pipeline = RIGHT, sun: Floats = SUN) -> Bytes:
    """The screenshot of an engine that takes these steps, under a sun and some ambient light."""
    points = kit_pixels(side)
    light = 0.2 + 2 * np.maximum(0, dot(drawn_normals(points, steps), sun))
    linear = (points.each(lambda part: [part.gray] * 3) * light).clip(0, 1)
    return as_picture(points, np.nan_to_num(srgb_curve(255 * linear)))
