"""Lab: from a texel's color to a direction, and from that to a brightness."""

import numpy as np

from ...mathematics.arrays import Bytes
from ...mathematics.encoding import decode
from ...mathematics.lighting import facing
from ...mathematics.vectors import unit
from ...rendering.colors import INK, css_color
from ...rendering.sample_scenes import strongbox
from ...widgets.canvas import Canvas
from ...widgets.controls import slider
from ...widgets.diagram_parts import Sketch, TexelGrid, ring
from ...widgets.drawing import Drawing, triple
from ...widgets.lab import Lab, Presets

MIDDLE = slice(200, 440)  # The rosette.
LIGHT = unit(np.array([0.8, 0.1, 0.6]))


def color_and_light() -> Lab:
    """Point at the strongbox's map, and see which way that color leans and how it is lit."""
    texels = strongbox().texels[MIDDLE, MIDDLE]
    canvas, grid = Canvas(540, 300, is_diagram=False), TexelGrid(texels.shape, (6, 30, 264, 264))

    def draw(row: int, column: int) -> str:
        rgb = texels[row, column]
        canvas.show(diagram(texels, grid, row, column))
        brightness = facing(decode(rgb), LIGHT)[0]
        return (
            f"Brightness: n·l = {brightness:.2f}\n"
            f"The color {triple(rgb, 0)} means n = {triple(decode(rgb), 2)}"
        )

    presets: Presets = {
        "Pale blue": {"row": 120, "column": 120},
        "Pink": {"row": 120, "column": 135},
        "Green": {"row": 105, "column": 120},
    }
    controls = {"row": slider("Row", 0, 239, 120), "column": slider("Column", 0, 239, 105)}
    canvas.on_pointer(lambda points: lab.set(**grid.under(*points[-1][:2])), hover=True)
    question = "Which color faces the light?"
    lab = Lab("A color is a direction", question, [[canvas]], controls, draw, presets)
    return lab


def diagram(texels: Bytes, grid: TexelGrid, row: int, column: int) -> Drawing:
    """The map, and the chosen texel's normal beside the light."""
    drawing = Drawing(f"The map's rosette, and the normal at row {row}, column {column}")
    drawing.heading(138, "The map (point at it)")
    drawing.image(texels, grid.box, smooth=True)
    ring(drawing, grid.center(row, column))
    n = decode(texels[row, column])
    drawing.heading(406, "Normal n, and light l")
    sketch = Sketch(drawing, (406, 160), 96)
    sketch.hemisphere()
    sketch.arrow(LIGHT, INK, "l")
    sketch.normal(n)
    lit = np.repeat(255 * facing(n, LIGHT), 3)
    for left, label, rgb in ((340, "Color", texels[row, column]), (450, "Lit", lit)):
        drawing.text((left - 8, 268), label, align="right")
        drawing.box((left, 246, 54, 44), css_color(rgb), INK)
    return drawing
