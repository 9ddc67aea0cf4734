"""Mistakes in scaling, combining and projecting maps (lesson 13)."""

from dataclasses import replace

import numpy as np

from ..mathematics.arrays import Floats
from ..mathematics.blending import averaged_blend
from ..mathematics.encoding import rebuild_z
from ..mathematics.heightmaps import height_to_normals
from ..mathematics.sampling import mix
from ..mathematics.triplanar import unoriented
from ..mathematics.vectors import FLAT, unit
from ..rendering.sample_scenes import domes, rock
from ..rendering.scene import Detail, NormalMap, Scene
from ..samples.maps import dome_grid
from ..samples.noise import smooth_noise
from .mistake import Mistake, Variant


def dents() -> NormalMap:
    """A detail map of small, shallow dents."""
    return NormalMap(height_to_normals(smooth_noise(9, 3), 0.5, tile=True))


def dented_domes() -> Scene:
    """The dome grid with a detail map over it."""
    return Scene(NormalMap(dome_grid(256, 64)), detail=Detail(dents()))


def with_z_rebuilt(normals: Floats, strength: float) -> Floats:
    """x and y scaled, and z made to fit them."""
    xy = normals[..., :2] * strength
    return unit(np.concatenate([xy, rebuild_z(xy)], axis=-1))


WRONG_STRENGTHS = (
    Variant(with_z_rebuilt, label="z rebuilt"),
    Variant(
        lambda n, strength: unit(mix(np.array(FLAT), n, np.array(strength))),
        glsl="#define scale_normal(n, k) renormalize(mix(vec3(0.0, 0.0, 1.0), n, k))",
        label="Mixed with flat",
        cause="The texel is mixed with (0, 0, 1), which scales its angle, and that only roughly.",
    ),
    Variant(
        lambda n, strength: unit(n * strength),
        glsl="#define scale_normal(n, k) renormalize((n) * (k))",
        label="All three scaled",
        cause="x, y and z are all scaled, and normalizing undoes that.",
    ),
)

ENTRIES = (
    Mistake(
        "strength-not-on-slope",
        "z rebuilt after scaling",
        (13,),
        symptom="At a high strength, round bumps shrink to buttons. At a low one, their rims fade.",
        cause="x and y are scaled and z is rebuilt, which scales the tilt's sine, not the slope.",
        fix="Scale x and y, keep z as it is, and normalize. From two channels, rebuild z first.",
        hint="The slope is -(x, y) / z. What has to happen to z, if the slope is to double?",
        step="scale_normal",
        wrong_step=with_z_rebuilt,
        glsl="#define scale_normal(n, k) normalize(vec3((n).xy * (k), rebuild_z((n).xy * (k))))",
        variants=WRONG_STRENGTHS,
        example_scene=lambda: replace(domes(), strength=2),
        full_scale=45,
    ),
    Mistake(
        "averaged-blend",
        "Maps averaged",
        (13,),
        symptom="The relief is all there and faces the right way, but is half as steep.",
        cause="A base map and a detail map are averaged, so each halves the other.",
        fix="Add their slopes, or turn the detail to follow the base (reoriented normal mapping).",
        hint="What should a flat detail map do to the base, and what does yours do?",
        step="blend",
        wrong_step=averaged_blend,
        glsl="#define blend(base, detail) renormalize(base + detail)",
        example_scene=dented_domes,
        full_scale=45,
    ),
    Mistake(
        "triplanar-unoriented",
        "Projections not oriented",
        (13,),
        symptom="The bumps are there, but the large form is gone: every side is lit as the front.",
        cause="The three texels are blended as they are, though each has a frame of its own.",
        fix="Lay each texel's slope along its projection's T and B, and tilt N by their sum.",
        hint="With three flat texels, your result is (0, 0, 1). What should it be?",
        step="triplanar",
        wrong_step=unoriented,
        glsl="#define triplanar(N, x, y, z, weights) renormalize(mat3(x, y, z) * (weights))",
        example_scene=rock,
        full_scale=120,
        scene_description="a cracked rock without UVs, under three projections of its map",
    ),
)
