"""Lab: a light that sinks behind the plane."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...mathematics.vectors import tilted, unit
from ...mistakes import named
from ...rendering import render
from ...rendering.own_scene import with_own
from ...widgets.controls import slider
from ...widgets.lab import Lab, Presets, Settings
from ...widgets.pane import Pane, compared
from ...widgets.view import View


def light_leak(normals: ArrayLike | None = None) -> Lab:
    """Lower the light until it is behind the plane, with the fix and without."""
    mistake = named("light-leak")
    cured = with_own(mistake.example_scene(), normals)
    view = View(cured)
    right, *wrong = compared(cured, mistake.apply(cured), "levels", mistake.full_scale, "Leaking")

    def draw(**_: Any) -> str:
        view.show([replace(right, caption="Cured"), *wrong])
        return "\n".join(lit_share(pane, view) for pane in view.panes[1::-1])

    def follow(moved: str, values: Settings) -> Settings:
        x, y, z = unit(np.array(values["light"]))
        if moved == "light":
            return {"elevation": round(np.degrees(np.arcsin(z)))}
        return at_elevation(values["elevation"], np.degrees(np.arctan2(y, x)))

    presets: Presets = {
        "Just in front": at_elevation(10),
        "In the plane": at_elevation(0),
        "Far behind": at_elevation(-60),
    }
    return Lab(
        "The light leak",
        "The light is behind the plane. What should you see?",
        [[view]],
        {"elevation": slider("Light's elevation (°)", -90, 90, -20), **view.controls},
        draw,
        presets,
        follow=follow,
    )


def at_elevation(degrees: int, direction: float = 180) -> Settings:
    """The controls for a light so far in front of the plane."""
    return {"elevation": degrees, "light": tuple(tilted(90 - degrees, direction).tolist())}


def lit_share(pane: Pane, view: View) -> str:
    """How many pixels get more than the ambient light, and the brightest one's red."""
    red = render.levels(pane.scene, view.shape())[:, 0]
    dark = replace(pane.scene, lighting=replace(pane.scene.lighting, diffuse=0))
    share = (red > render.levels(dark, view.shape())[:, 0] + 1e-9).mean()
    brightest = f"up to level {red.max():.0f}" if share else "and the rest is ambient light"
    return f"{pane.caption}: {share:.0%} of the pixels are lit, {brightest}"
