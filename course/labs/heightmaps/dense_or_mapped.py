"""Lab: real relief beside mapped relief."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...mathematics.ranges import as_heights
from ...rendering.camera import Camera
from ...rendering.own_scene import subsampled
from ...rendering.sample_scenes import wall
from ...rendering.scene import NO_MAP, HeightMap, Scene
from ...samples import shapes
from ...samples.maps import brick_heights
from ...widgets.controls import choice, slider
from ...widgets.lab import Lab
from ...widgets.pane import Pane
from ...widgets.view import View

STRENGTH = 14  # The opening strength, in texels.


def dense_or_mapped(height: ArrayLike | None = None) -> Lab:
    """Orbit a mesh that really has the relief, beside two triangles with a normal map."""
    heights = brick_heights() if height is None else subsampled(as_heights(height, "height"), 512)
    base = replace(wall() if height is None else Scene(), camera=Camera(-28, 12, half_height=1.35))
    base = replace(base, light=(0.1, 0.6, 0.79))
    view = View(base, panes=2, height=310)
    mapped = replace(base, relief=HeightMap(heights * 255, STRENGTH / 255))

    @lru_cache(maxsize=1)  # Moving the light or the camera keeps the mesh.
    def dense_wall(strength: int, cells: int) -> Scene:
        mesh = shapes.displaced(heights, strength, cells)
        # Without a map the tangents play no part, so none need be computed.
        mesh = replace(mesh, tangents=np.zeros((len(mesh.positions), 4)))
        return replace(base, mesh=mesh, relief=NO_MAP)

    def draw(strength: int, cells: str, orbit: tuple[float, float], **_: Any) -> str:
        dense = dense_wall(strength, int(cells))
        count, depth = len(dense.mesh.faces), np.ptp(dense.mesh.positions[:, 2]) / 2
        left = Pane(f"{count:,} triangles", dense)
        right = Pane("2 triangles and a normal map", replace(mapped, strength=strength / STRENGTH))
        view.show([left, right])
        aside = np.degrees(np.arccos(np.prod(np.cos(np.radians(orbit)))))
        return (
            f"{count:,} triangles against 2, seen {aside:.0f}° from the front\n"
            f"Depth of the relief: {depth:.1%} of the width on the left, and none on the right"
        )

    return Lab(
        "Real relief, and the illusion",
        "From which side can you tell the two walls apart?",
        [[view]],
        {
            "strength": slider("Strength (texels)", 0, 24, STRENGTH),
            "cells": choice("Cells along a side", ["16", "48", "96", "160"], "96"),
            **view.controls,
        },
        draw,
        {"Head-on": {"orbit": (0, 0)}, "From the side": {"orbit": (-74, 8), "strength": 22}},
    )
