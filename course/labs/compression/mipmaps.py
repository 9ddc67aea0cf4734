"""Lab: a glossy, rough surface from afar."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...mathematics.blending import blend
from ...mathematics.heightmaps import height_to_normals
from ...mathematics.mipmaps import mipmap
from ...mathematics.vectors import length, unit
from ...rendering import render
from ...rendering.own_scene import own_normals
from ...rendering.scene import Lighting, NormalMap, Scene
from ...samples.maps import brick_wall, bulge, dome_grid
from ...samples.noise import smooth_noise
from ...widgets.controls import choice, slider
from ...widgets.lab import Lab
from ...widgets.pane import Pane
from ...widgets.view import View
from .maps import middle

LAST_LEVEL = 3  # The supersampled pane lights 4**level texels for each of its pixels.
OPENING = Scene(light=(-0.3, 0.3, 0.9), color=(150, 128, 104), bilinear=False)


def mipmaps(normals: ArrayLike | None = None) -> Lab:
    """Step back from a glossy map: what it should look like, and two ways to draw it."""
    if normals is None:
        rough = blend(bulge(384, 48)[:256, :256], height_to_normals(smooth_noise(10, 1.2), 0.2))
        maps = {"Rough bulge": rough, "Domes": dome_grid(256, 16), "Wall": brick_wall()}
    else:
        own = middle(own_normals(normals, 2**31), 256)
        spare = -len(own) % 2**LAST_LEVEL
        maps = {"Yours": np.pad(own, ((0, spare), (0, spare), (0, 0)), "edge")}
    view = View(OPENING)

    def reliefs(name: str, level: int) -> tuple[NormalMap, NormalMap]:
        mean = mipmap(maps[name], level)
        return NormalMap(unit(mean)), NormalMap(mean)

    def panes(map: str, level: int, shininess: int) -> list[Pane]:
        gloss = Lighting(0.4, 0.12, 0.7, shininess, blinn=True)
        (renormalized, mean), near = reliefs(map, level), replace(OPENING, lighting=gloss)
        scenes = {
            "Supersampled": replace(near, relief=reliefs(map, 0)[0], footprint=2**level),
            "Renormalized": replace(near, relief=renormalized),
            "Toksvig": replace(near, relief=mean, lighting=replace(gloss, toksvig=True)),
        }
        return [Pane(name, scene) for name, scene in scenes.items()]

    def draw(map: str, level: int, shininess: int, **_: Any) -> str:
        view.show(panes(map, level, shininess))
        truth, *others = (render.from_afar(pane.scene) for pane in view.panes)
        plain, toksvig = (np.sqrt(np.mean((other - truth) ** 2)) for other in others)
        sizes = length(reliefs(map, level)[1].normals)
        return (
            f"Distance from the supersampled picture (RMS):   renormalized {plain:.1f} levels,   "
            f"Toksvig {toksvig:.1f}\n"
            f"One pixel covers {2**level}x{2**level} texels. The length of their mean normal is "
            f"{sizes.mean():.3f} on average, and {sizes.min():.3f} at least."
        )

    return Lab(
        "From afar",
        "Far away, the bumps are smaller than a pixel. Does the surface look smooth then?",
        [[view]],
        {
            "level": slider("Mipmap level", 0, LAST_LEVEL, LAST_LEVEL),
            "shininess": slider("Shininess", 8, 128, 96, 8),
            "map": choice("Map", list(maps)),
            **view.controls,
        },
        draw,
        {"Close up": {"level": 0}, "Nearly matte": {"shininess": 8}},
    )
