"""Mistakes in making a normal map from heights (lesson 02)."""

from dataclasses import replace

import numpy as np

from ..mathematics.arrays import Floats
from ..mathematics.heightmaps import slopes
from ..rendering.sample_scenes import wall
from ..rendering.scene import HeightMap, Scene
from .mistake import Mistake, Variant


def hill_on_a_slope() -> Scene:
    """Ground that does not tile, only 24 texels wide, so that each shows as a square."""
    y, x = np.indices((24, 24)) - 11.5
    heights = 23 + x - y + 40 * np.exp(-(x**2 + y**2) / 30)
    return Scene(HeightMap(heights, 0.15), bilinear=False)


def low_hill() -> Scene:
    """A hill only 12 levels high, with the strength to make up for that."""
    y, x = np.indices((128, 128)) - 63.5
    return Scene(HeightMap(12 * np.exp(-(x**2 + y**2) / 1800), 2.5))


def spans(height: Floats, tile: bool) -> Floats:
    """How many texels apart the two heights behind each slope are: 2, or 1 at an open border."""
    span = np.full((*height.shape, 2), 2.0)
    if not tile:
        span[:, [0, -1], 0] = span[[0, -1], :, 1] = 1
    return span


def unsigned_slopes(height: Floats, tile: bool, y: int = 1) -> Floats:
    """Right minus left, and above minus below (or the reverse, if `y` is -1), in bytes."""
    span = spans(height, tile) * (1, y)
    return slopes(height.round(), tile) * span % 256 / span


ENTRIES = (
    Mistake(
        "green-flipped",
        "Green flipped",
        (2, 4),
        symptom="Bumps are lit from below when the light is above. Left and right are fine.",
        cause="The map has y down (DirectX) and the renderer has y up (OpenGL), or the reverse.",
        fix="Invert the green channel, or export with the other convention.",
        hint="Your x and z are right. Which way do rows run, and which way does y?",
        lookalike="Tangents computed from UVs whose v runs down, as glTF's does, look just the "
        "same: every w is reversed. Diagnose the map before you invert it. If its green is up, "
        "the map is sound, so compute the tangents from (u, 1 - v), or negate w.",
        step="export",
        wrong_step=lambda normals: normals * (1, -1, 1),
        shader_edit=("cross(N, T)", "cross(T, N)"),
        example_scene=lambda: replace(wall(), light=(0.0, 0.75, 0.66)),
        repair="flip-green",
    ),
    Mistake(
        "height-inverted",
        "Height inverted",
        (2, 4),
        symptom="Bumps become dents, wherever the light is.",
        cause="Both slopes have the wrong sign, as if white were low and black were high.",
        fix="Invert red and green, or invert the height map and convert it again.",
        hint="On ground that rises to the right, does the normal lean left or right?",
        step="export",
        wrong_step=lambda normals: normals * (-1, -1, 1),
        example_scene=wall,
    ),
    Mistake(
        "slope-doubled",
        "Slope doubled",
        (2,),
        symptom="The relief is harsher than the heights say: a 45° slope becomes 63°.",
        cause="The difference between two neighbors spans two texels, and is not halved.",
        fix="Divide each central difference by 2.",
        hint="How far apart are the two heights that you subtract?",
        step="slopes",
        wrong_step=lambda height, tile: 2 * slopes(height, tile),
        variants=(Variant(lambda height, tile: spans(height, tile) * slopes(height, tile)),),
        example_scene=lambda: replace(wall(), light=(-0.25, 0.25, 0.935)),
        full_scale=20,
    ),
    Mistake(
        "unsigned-difference",
        "Unsigned subtraction",
        (2,),
        symptom="Slopes that rise one way are fine. Those that rise the other way become noise.",
        cause="Heights are subtracted as unsigned bytes, so 10 - 12 gives 254.",
        fix="Convert the heights to floats before subtracting.",
        hint="Your code works on floats. What is 10 - 12 in an array of uint8?",
        step="slopes",
        wrong_step=unsigned_slopes,
        variants=(Variant(lambda height, tile: unsigned_slopes(height, tile, y=-1)),),
        example_scene=wall,
    ),
    Mistake(
        "wrong-border",
        "Wrong border",
        (2,),
        symptom="A line one texel wide along the map's edges, or where two tiles meet.",
        cause="The border of a map that does not tile is wrapped, or that of a tiling map is not.",
        fix="Wrap around for a tiling map, and use one-sided differences for any other.",
        hint="Only your border is off. Who are the neighbors of a texel in column 0, and how "
        "far apart are they?",
        step="slopes",
        wrong_step=lambda height, tile: slopes(height, not tile),
        variants=(
            Variant(lambda height, tile: slopes(np.pad(height, 1, "edge"))[1:-1, 1:-1]),
            Variant(lambda height, tile: slopes(height) * (spans(height, False) == 2)),
            Variant(
                lambda height, tile: slopes(height) * (spans(height, False) == 2).all(-1)[..., None]
            ),
        ),
        example_scene=hill_on_a_slope,
        scene_description="a hill, on ground that rises gently to the upper right",
        repair="mend-border",
    ),
    Mistake(
        "height-banding",
        "8-bit heights",
        (2,),
        symptom="Gentle slopes turn into terraces, like the contour lines of a map.",
        cause="The heights were stored in 8 bits, so a gentle ramp becomes a staircase.",
        fix="Keep heights in 16 bits or in floats until the normals are made.",
        hint="Your code works on whole numbers. What does it do to a height of 0.25?",
        step="slopes",
        wrong_step=lambda height, tile: slopes(height.round(), tile),
        variants=(Variant(lambda height, tile: slopes(np.trunc(height), tile)),),
        example_scene=low_hill,
        full_scale=45,
        scene_description="a smooth, low hill",
    ),
)
