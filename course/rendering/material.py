"""A textured material, lit as today's engines light it. material.glsl is the same for the GPU."""

import numpy as np

from ..mathematics.arrays import Floats
from ..mathematics.encoding import srgb_curve, undo_srgb_curve
from ..mathematics.lighting import facing, reflect
from ..mathematics.sampling import mix
from ..mathematics.shading import VARNISH, ggx_highlight

# The environment is two soft lights, a warm one above and a cool one behind on the right.
# Their directions are in the camera's axes, as that of the light pad is.
SOFT_DIRECTIONS = np.array([(-0.36, 0.8, 0.48), (0.8, 0.0, -0.6)])
SOFT_COLORS = np.array([(1.0, 0.92, 0.8), (0.7, 0.9, 1.4)])
SURROUND = 0.08  # What comes from everywhere else.


def environment(direction: Floats, roughness: Floats | float, axes: Floats) -> Floats:
    """Linear RGB from around a unit direction. The rougher the surface, the wider the blur."""
    sharpness = 1.5 + 5 * (1 - roughness)
    nearness = np.exp(sharpness * (direction @ (SOFT_DIRECTIONS @ axes).T - 1))
    return np.asarray(SURROUND + sharpness / 4 * nearness @ SOFT_COLORS)


def lit_material(
    n: Floats, l: Floats, v: Floats, color: Floats, finish: Floats, lights: Floats, axes: Floats
) -> Floats:
    """sRGB in 0..255, from a texel's color and its (occlusion, roughness, metalness) in 0..255.

    `lights` (..., 2) holds the strength of the lamp at each point, and that of the environment.
    """
    occlusion, roughness, metalness = np.split(finish / 255, 3, axis=-1)
    albedo = undo_srgb_curve(color) / 255
    matte, head_on = albedo * (1 - metalness), mix(np.array(VARNISH), albedo, metalness)
    direct = matte * facing(n, l) + ggx_highlight(n, l, v, roughness, head_on)
    soft = matte * environment(n, 1, axes) + head_on * environment(reflect(v, n), roughness, axes)
    light = occlusion * (lights[..., :1] * direct + lights[..., 1:] * soft)
    return srgb_curve(255 * (1 - np.exp(-light)))  # As on film, a highlight fades into white.
