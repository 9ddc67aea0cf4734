"""Lab: a prism that passes for a cylinder."""

from dataclasses import replace
from typing import Any

import numpy as np

from ...mathematics.mesh import flat_shaded, with_normals
from ...rendering import render
from ...rendering.camera import Camera
from ...rendering.scene import Lighting, Scene, unmapped
from ...samples import solids
from ...widgets import marks
from ...widgets.controls import choice, slider, switch
from ...widgets.lab import Lab, Settings
from ...widgets.pane import Pane
from ...widgets.view import View
from .normal_arrows import SOFT_LIGHT, normal_arrows

CLOSE, WHOLE = Camera(half_height=1.02), Camera(elevation=16, half_height=1.6)
FINISHES = {"Glossy": Lighting(0.45, 0.3, 0.4, 40, blinn=True), "Matte": SOFT_LIGHT}


def prism() -> Lab:
    """One prism, shaded per face, per vertex and per pixel."""
    view = View(Scene(camera=WHOLE, light=(-0.55, -0.45, 0.7)), height=250)

    def panes(sides: int, finish: str, ends: bool, arrows: bool) -> list[Pane]:
        mesh, lighting = with_normals(solids.prism(sides)), FINISHES[finish]
        smooth = Scene(mesh=unmapped(mesh), camera=WHOLE if ends else CLOSE, lighting=lighting)
        scenes = {
            "Faceted": replace(smooth, mesh=unmapped(flat_shaded(mesh))),
            "Gouraud": replace(smooth, lighting=replace(lighting, gouraud=True)),
            "Per pixel": smooth,
        }
        return [
            Pane(name, scene, marks=normal_arrows(scene.mesh, 0.35) if arrows else marks.NO_MARKS)
            for name, scene in scenes.items()
        ]

    def draw(sides: int, finish: str, ends: bool, arrows: bool, **_: Any) -> str:
        view.show(panes(sides, finish, ends, arrows))
        peaks = ",   ".join(f"{pane.caption} {brightest(pane, view):.0f}" for pane in view.panes)
        return (
            f"Brightest level:   {peaks}\n"
            f"A face's normal is up to {180 / sides:.1f}° from the cylinder's, and its middle lies "
            f"{1 - np.cos(np.pi / sides):.1%} of the radius too far in."
        )

    def follow(moved: str, values: Settings) -> Settings:
        if moved == "arrows" and values["arrows"] and not values["ends"]:
            return {
                "ends": True,
                "orbit": (0, WHOLE.elevation),
            }  # The arrows stand at the prism's ends.
        return {"orbit": (0, WHOLE.elevation * values["ends"])} if moved == "ends" else {}

    return Lab(
        "One prism, three shadings",
        "All three are the same prism. With how few sides does the third still look round?",
        [[view]],
        {
            "sides": slider("Sides", 3, 32, 5),
            "finish": choice("Finish", list(FINISHES)),
            "ends": switch("Show the ends", True),
            "arrows": switch("Normals"),
            **view.controls,
        },
        draw,
        {
            "Light on an edge": {"light": (0, 0, 1), "ends": False, "orbit": (0, 0)},
            "From the side": {"ends": False, "orbit": (0, 0)},
            "The ends": {"arrows": True},
            "32 sides": {"sides": 32},
        },
        follow=follow,
    )


def brightest(pane: Pane, view: View) -> float:
    """The highest level of any channel in the pane."""
    return float(render.levels(pane.scene, view.shape(96)).max())
