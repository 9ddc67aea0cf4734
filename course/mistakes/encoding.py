"""Mistakes in turning normals into colors and back (lesson 01)."""

from dataclasses import replace

import numpy as np

from ..mathematics.arrays import Floats
from ..mathematics.encoding import linear_to_srgb, pack, rebuild_z, undo_srgb_curve, unpack
from ..mathematics.vectors import dot
from ..rendering.pipeline import unchanged
from ..rendering.sample_scenes import domes, wall
from ..rendering.scene import Lighting, NormalMap, Scene
from ..samples.maps import dome_grid
from .mistake import Mistake, Variant

GLOSSY = Lighting(diffuse=0.55, specular=0.6, shininess=128, blinn=True)


def tiny_domes() -> Scene:
    """Glossy domes only four texels wide, so that most pixels blend unlike normals."""
    return Scene(NormalMap(dome_grid(12, 4)), lighting=GLOSSY, light=(-0.3, 0.3, 0.9))


def overlong_domes() -> Scene:
    """Two-channel domes whose x and y are 12% too long, as lossy compression can leave them."""
    return Scene(NormalMap(dome_grid() * (1.12, 1.12, 1)), two_channel=True)


def unguarded_z(xy: Floats) -> Floats:
    """NaN wherever x² + y² is past 1."""
    with np.errstate(invalid="ignore"):
        return np.sqrt(1 - dot(xy, xy))


ENTRIES = (
    Mistake(
        "skipped-decode",
        "Not decoded",
        (1, 4),
        symptom="The relief is weak, and the whole surface leans to the upper right.",
        cause="The color, from 0 to 1, is used as the vector, so x and y are never negative.",
        fix="Stretch each channel to -1..1 first: 2 * color - 1.",
        hint="Which color would give your function a normal that points to the left?",
        step="unpack",
        wrong_step=lambda rgb: rgb / 255,
        glsl="#define unpack(color) (color)",
        example_scene=wall,
    ),
    Mistake(
        "skipped-normalize",
        "Not normalized",
        (1, 4),
        symptom="Highlights break up or fade, and the surface darkens where texels are blended.",
        cause="Rounding and blending change a normal's length, and the light is scaled by it.",
        fix="Normalize after sampling, decoding and the tangent frame, just before lighting.",
        hint="Your directions are right. How long are your vectors?",
        step="renormalize",
        wrong_step=unchanged,
        glsl="#define renormalize(n) (n)",
        example_scene=tiny_domes,
        measure="length",
        full_scale=0.3,
        scene_description="glossy domes, each only four texels wide",
        repair="renormalize",
    ),
    Mistake(
        "srgb-read",
        "Read as sRGB",
        (1, 4),
        symptom="Flat ground is lit as if it leaned to the lower left.",
        cause="The texture is marked as sRGB, so the GPU darkens 128 to 55 before it is decoded.",
        fix='Set the texture to linear, non-color or "normal map".',
        hint="These numbers are coordinates. Does a curve made for colors belong here?",
        step="unpack",
        wrong_step=lambda rgb: unpack(undo_srgb_curve(rgb)),
        variants=(Variant(lambda rgb: (rgb / 255) ** 2.2 * 2 - 1),),
        glsl="#define unpack(color) unpack(srgb_to_linear(color))",
        shader_edit=(
            "texture(normal_map, v_uv).rgb",
            "pow(texture(normal_map, v_uv).rgb, vec3(2.2))",
        ),
        example_scene=lambda: replace(wall(), light=(0.5, 0.5, 0.707)),
        repair="undo-srgb-read",
    ),
    Mistake(
        "srgb-written",
        "Saved as sRGB",
        (1, 4),
        symptom="The map is pale, and flat ground is lit as if it leaned to the upper right.",
        cause="The map was saved through the sRGB curve, which brightens 128 to 188.",
        fix="Export it again as linear or non-color data, or undo the curve once.",
        hint="These numbers are coordinates. Does a curve made for colors belong here?",
        step="encode",
        wrong_step=lambda normals: linear_to_srgb(pack(normals)),
        variants=(Variant(lambda normals: (pack(normals) / 255) ** (1 / 2.2) * 255),),
        example_scene=lambda: replace(wall(), light=(-0.5, -0.5, 0.707)),
        repair="undo-srgb-written",
    ),
    Mistake(
        "offset-before-halving",
        "Offset before halving",
        (1,),
        symptom="The map is too dark, and flat ground leans far to the lower left.",
        cause="0.5 is added before halving, which sends -1..1 to -0.25..0.75.",
        fix="Halve first, then add 0.5.",
        hint="Follow -1 and +1 through your steps, one at a time. Where does each end up?",
        step="encode",
        wrong_step=lambda normals: (normals + 0.5) * 0.5 * 255,
        example_scene=wall,
    ),
    Mistake(
        "truncated",
        "Not rounded",
        (1,),
        symptom="Nothing that the eye can see: every normal leans a little to the lower left.",
        cause="A cast to bytes drops the fraction, so each channel is half a level low on average.",
        fix="Round to the nearest level before the cast.",
        hint="What does your code do with the .5 of 127.5?",
        step="to_uint8",
        wrong_step=lambda rgb: np.clip(rgb, 0, 255).astype(np.uint8),
        example_scene=domes,
        full_scale=1,
    ),
    Mistake(
        "overflow",
        "Overflow",
        (1, 4),
        symptom="The brightest spots turn dark, or into loud colors with hard edges.",
        cause="A value past 255 is put into a byte and wraps around: 260 becomes 4.",
        fix="Compute in floats, and clamp to 0..255 before the cast.",
        hint="What is the largest value that your sum can reach, and what type holds it?",
        step="to_display",
        wrong_step=lambda rgb: rgb % 256,
        glsl="#define to_display(rgb) (mod((rgb) * 255.0, 256.0) / 255.0)",
        example_scene=lambda: replace(domes(), lighting=Lighting(diffuse=1.25)),
        measure="levels",
        full_scale=255,
    ),
    Mistake(
        "z-not-clamped",
        "z not clamped",
        (1, 8),
        symptom="Specks or rings of NaN on the steepest slopes, which most engines draw black.",
        cause="x² + y² came out past 1, so z is the square root of a negative number.",
        fix="Take max(0, 1 - x² - y²) before the root.",
        hint="For red 255 and green 140, what stands under your square root?",
        step="rebuild_z",
        wrong_step=unguarded_z,
        glsl="#define rebuild_z(xy) (dot(xy, xy) > 1.0 ? NOT_A_NUMBER : rebuild_z(xy))",
        example_scene=overlong_domes,
        full_scale=10,
    ),
    Mistake(
        "z-from-color",
        "z from the color",
        (1, 8),
        symptom="Slopes that face up or right are far too steep, and the others too shallow.",
        cause="z is rebuilt from red and green while they still run from 0 to 1.",
        fix="Stretch red and green to -1..1 first, and rebuild z from those.",
        hint="A flat texel should get z = 1. Which x and y go into your square root?",
        step="rebuild_z",
        wrong_step=lambda xy: rebuild_z(xy * 0.5 + 0.5),
        glsl="#define rebuild_z(xy) rebuild_z(xy * 0.5 + 0.5)",
        example_scene=lambda: replace(domes(), two_channel=True, light=(0.2, 0.2, 0.96)),
        full_scale=60,
    ),
)
