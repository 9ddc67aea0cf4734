"""Lab: heights guessed from a photo."""

from dataclasses import replace
from typing import Any

from ...mathematics.heightmaps import photo_to_height
from ...mathematics.lighting import CLAY
from ...rendering.outputs import WIDTH
from ...rendering.sample_scenes import wall
from ...rendering.scene import HeightMap, Scene
from ...samples.maps import BRICK_STRENGTH, brick_colors, painted_wall
from ...widgets.canvas import Canvas
from ...widgets.controls import slider, switch
from ...widgets.drawing import Drawing
from ...widgets.lab import Lab
from ...widgets.pane import Pane
from ...widgets.view import View

SIDE = WIDTH // 4


def photo() -> Lab:
    """Guess the wall's heights from its colors, and measure the guess against the truth."""
    truth, photos = replace(wall(), color=CLAY), {True: painted_wall(), False: brick_colors()}
    view = View(truth, width=3 * SIDE, answers=[1], needs_captions=True)
    canvas = Canvas(SIDE, SIDE + 28, is_diagram=False)

    def guessed(contrast: float, stripe: bool) -> Scene:
        heights = photo_to_height(photos[stripe], contrast)
        return replace(truth, relief=HeightMap(heights * 255, BRICK_STRENGTH / 255, tile=True))

    def draw(contrast: float, stripe: bool, **_: Any) -> str:
        drawing = Drawing("A color picture of the wall")
        drawing.heading(SIDE / 2, "Photo")
        drawing.image(photos[stripe], (0, 28, SIDE - 2, SIDE), smooth=True)
        canvas.show(drawing)
        guess = guessed(contrast, stripe)
        error = Pane("Error", guess, "degrees", truth, 60)
        view.show([Pane("True heights", truth), Pane("Heights from the photo", guess), error])
        return (
            f"Error: {view.error()}\nBoth are lit without their colors, so all you see is relief."
        )

    return Lab(
        "Heights from a photo",
        "The stripe is paint, with no depth at all. What will the converter make of it?",
        [[canvas, view]],
        {
            "contrast": slider("Contrast (×)", 0, 4, 1.5, 0.1),
            "stripe": switch("Painted stripe", True),
            **view.controls,
        },
        draw,
        {"No paint": {"stripe": False}, "No relief at all": {"contrast": 0}},
    )
