"""Lab: the two faults that everyone meets first."""

from dataclasses import replace
from typing import Any

from ...mathematics.slopes import scale_normal
from ...mistakes import named
from ...rendering import render
from ...rendering.sample_scenes import masonry
from ...rendering.scene import Material, NormalMap
from ...widgets.controls import choice
from ...widgets.lab import Lab
from ...widgets.pane import Pane
from ...widgets.view import View

FAULTS = ["green-flipped", "srgb-read"]
CLOSE_UP = slice(400, 720), slice(240, 560)


def first_faults() -> Lab:
    """A stone wall with its map's green flipped, and with its map read as sRGB."""
    wall = masonry()
    assert isinstance(wall.relief, NormalMap) and isinstance(wall.color, Material)
    material = Material(wall.color.texels[CLOSE_UP], wall.color.finish[200:360, 120:280])
    relief = NormalMap(scale_normal(wall.relief.normals[CLOSE_UP], 2.5))
    scene = replace(wall, relief=relief, color=material, light=(0.1, 0.92, 0.38))
    view = View(scene, panes=2, width=720, needs_captions=True)

    def draw(fault: str, **_: Any) -> str:
        wrong = named(fault).apply(scene)
        view.show([Pane("Correct", scene), Pane(named(fault).title, wrong)])
        error = render.errors(scene, wrong, "degrees", view.shape()).mean()
        return f"The normals are {error:.0f}° off, on average"

    controls = {"fault": choice("Fault", FAULTS), **view.controls}
    question = "From which side does the light give each fault away?"
    return Lab("The first two faults", question, [[view]], controls, draw, {})
