"""Lighting as a renderer does it (lesson 11): in linear values, which a screen gets as sRGB."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, as_number, as_vectors, require_matching
from .encoding import decode, srgb_curve, undo_srgb_curve
from .frames import bitangent, combine
from .lighting import CLAY, facing
from .ranges import as_colors, as_normals
from .vectors import as_direction, dot, unit

VARNISH = 0.04  # What anything but a metal mirrors, seen head-on.


def lit_in_linear(color: Floats, brightness: Floats) -> Floats:
    """An sRGB color under so much light, as sRGB again. Both are in 0..255."""
    return srgb_curve(undo_srgb_curve(color) * brightness)


def shade(
    texel: ArrayLike,
    normal: ArrayLike,
    tangent: ArrayLike,
    light: ArrayLike,
    color: ArrayLike = CLAY,
    ambient: float = 0.05,
) -> Floats:
    """The sRGB floats that a screen gets, from a texel in 0..255 and a vertex's frame.

    `normal` and `tangent` (x, y, z, w) are in world space. `light` may have any length.
    """
    n, N, l = decode(texel), as_normals(normal, "normal"), as_direction(light, "light")
    tangent, ambient = as_vectors(tangent, "tangent", 4), as_number(ambient, "ambient", 0, 1)
    color = as_vectors(as_colors(color, "color", from_file=True), "color")
    require_matching(texel=n, normal=N, tangent=tangent, light=l, color=color)
    n = unit(combine(n, tangent[..., :3], bitangent(N, tangent), N))
    return lit_in_linear(color, ambient + (1 - ambient) * facing(n, l))


def light_share(N: Floats, l: Floats) -> Floats:
    """How much of a light gets past the surface itself: none from behind, all from 6° up."""
    return np.clip(10 * dot(N, l), 0, 1)


def ggx_highlight(
    n: Floats, l: Floats, v: Floats, roughness: Floats | float, head_on: Floats | float = VARNISH
) -> Floats:
    """What a surface mirrors of a light of strength 1. `head_on` is its reflectance there."""
    h, a2 = unit(l + v), roughness**4
    n_l, n_v = facing(n, l), facing(n, v)
    toward_h = a2 / (facing(n, h) ** 2 * (a2 - 1) + 1) ** 2  # How many tiny facets face h,
    unhidden = [1 / (c + np.sqrt(a2 + (1 - a2) * c**2)) for c in (n_l, n_v)]  # and are in view.
    mirrored = (
        head_on + (1 - head_on) * (1 - facing(v, h)) ** 5
    )  # Fresnel: more at a grazing angle.
    return np.asarray(toward_h * unhidden[0] * unhidden[1] * mirrored * n_l)


def sky(direction: Floats) -> Floats:
    """Linear RGB in 0..1 that comes from a unit direction: brown ground, and a sky with clouds."""
    x, up = direction[..., :1], direction[..., 1:2]
    clouds = (0.5 + 0.5 * np.cos(9 * x + 4 * up)) * (1 - up**2)
    above = np.array([0.1, 0.25, 0.7]) + clouds * np.array([0.8, 0.65, 0.25])
    ground = np.array([0.12, 0.08, 0.04]) * (1.5 + up)
    return np.asarray(ground + (above - ground) * np.clip(0.5 + 8 * up, 0, 1))
