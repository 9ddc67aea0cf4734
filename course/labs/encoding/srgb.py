"""Lab: a normal map through the sRGB curve."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...mathematics.arrays import Floats
from ...mathematics.encoding import decode, linear_to_srgb, srgb_to_linear, to_uint8
from ...mathematics.vectors import FLAT, angle_between
from ...mistakes import named
from ...rendering.colors import GOLD, INK, SOFT
from ...rendering.outputs import WIDTH
from ...rendering.own_scene import with_own
from ...rendering.sample_scenes import wall
from ...widgets.canvas import Canvas
from ...widgets.controls import choice, slider
from ...widgets.drawing import Chart, Drawing, triple
from ...widgets.lab import Lab
from ...widgets.pane import compared, mistaken
from ...widgets.view import View

CURVES: dict[str, Any] = {
    "srgb-read": srgb_to_linear,
    "srgb-written": linear_to_srgb,
    "linear": np.asarray,
}
CHART = Chart((36, 34, 150, 150), (0, 255), (0, 255))


def srgb(normals: ArrayLike | None = None) -> Lab:
    """Sample a normal map as sRGB, or save it as sRGB, with the curve that does it."""
    scene = replace(with_own(wall(), normals), light=(0.1, 0.45, 0.887))
    view = View(scene, width=612, needs_captions=True)
    canvas = Canvas(WIDTH - 612, 232).split_at(answers=[0])

    def draw(mistake: str, level: int, **_: Any) -> str:
        right = compared(scene, scene, "degrees", 90, "Read as linear")
        view.show(right if mistake == "linear" else mistaken(scene, named(mistake)))
        canvas.show(diagram(mistake, level))
        flat = to_uint8(curve(mistake, (127.5, 127.5, 255)))
        return (
            f"Error: {view.error()}\nA flat texel reaches the shader as {triple(flat, 0)}, "
            f"{angle_between(decode(curve(mistake, (128, 128, 255))), FLAT):.0f}° off flat"
        )

    presets = {
        label: {"mistake": name, "light": named(name).example_scene().light}
        for label, name in (("Sampled as sRGB", "srgb-read"), ("Saved as sRGB", "srgb-written"))
    }
    return Lab(
        "A normal map is not a color",
        "The texture is marked as sRGB. Where must the light be for flat ground to be brightest?",
        [[view, canvas]],
        {
            "mistake": choice("Texture", list(CURVES)).add_class("nm-wide"),
            "level": slider("Follow a level", 0, 255, 128),
            **view.controls,
        },
        draw,
        {**presets, "Fixed": {"mistake": "linear"}},
    )


def curve(mistake: str, levels: ArrayLike) -> Floats:
    """The levels that the shader gets in place of the stored ones."""
    return np.asarray(CURVES[mistake](levels), dtype=float)


def diagram(mistake: str, level: int) -> Drawing:
    """The curve beside the straight line that it should be, with one level followed through."""
    arrives, levels = float(curve(mistake, level)), np.linspace(0, 255, 86)
    drawing = Drawing(f"The transfer curve, which turns {level} into {arrives:.0f}")
    drawing.heading(106, "Transfer curve")
    CHART.axes(drawing, "meant", "got")
    drawing.line(CHART.at(levels, levels), SOFT + "80", 1)
    drawing.line(CHART.at(levels, curve(mistake, levels)), INK, 2.5)
    drawing.line(CHART.at([level, level, 0], [0, arrives, arrives]), GOLD, 1)
    drawing.circle(CHART.at(level, arrives), 4, GOLD)
    drawing.text((106, 218), f"{level} becomes {arrives:.0f}", GOLD, 13, "center", True)
    return drawing
