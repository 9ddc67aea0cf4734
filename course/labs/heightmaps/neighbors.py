"""Lab: one normal from four neighbors."""

import numpy as np
from numpy.typing import ArrayLike

from ...mathematics.arrays import Floats
from ...mathematics.encoding import encode
from ...mathematics.heightmaps import height_to_normals
from ...mathematics.ranges import as_heights
from ...rendering.colors import FAINT, GOLD, GREEN, INK, RED, SOFT, STAGE, css_color
from ...rendering.outputs import WIDTH
from ...rendering.own_scene import subsampled
from ...samples.maps import BRICK_STRENGTH, brick_heights
from ...widgets.canvas import Canvas
from ...widgets.controls import slider
from ...widgets.diagram_parts import Sketch, TexelGrid, peak, ring, swatch
from ...widgets.drawing import Drawing, triple
from ...widgets.lab import Lab

NEIGHBORS = {(1, 0): RED, (1, 2): RED, (0, 1): GREEN, (2, 1): GREEN}


def neighbors(height: ArrayLike | None = None) -> Lab:
    """Pick a texel of a height map (0..1), and see how its four neighbors make its normal."""
    heights = subsampled(
        as_heights(brick_heights()[96:160, 24:88] if height is None else height, "height"), 128
    )
    if min(heights.shape) < 3:
        raise ValueError(f"height: expected 3x3 texels or more, got shape {heights.shape}")
    canvas = Canvas(WIDTH, 266).split_at(246, 436, 700, answers=(2, 3))
    grid = TexelGrid(heights.shape, (10, 28, 228, 228))
    x, y, z = np.moveaxis(height_to_normals(heights)[1:-1, 1:-1], -1, 0)
    leans = {"Slanting": np.minimum(-x, -y), "Facing left": -x - abs(y), "Facing up": y - abs(x)}
    # A texel on the border lacks a neighbor, so no preset picks it.
    presets = {
        name: peak(np.pad(lean, 1, constant_values=-np.inf))
        for name, lean in {**leans, "Flat": z}.items()
    }

    def draw(row: int, column: int, strength: float) -> str:
        patch = heights[row - 1 : row + 2, column - 1 : column + 2]
        h = (patch * strength).round(
            2
        )  # Rounded as they are shown, so that a check by hand agrees.
        dx, dy, n = h[1, 2] - h[1, 0], h[0, 1] - h[2, 1], height_to_normals(h)[1, 1]
        drawing = Drawing(f"The neighbors, tangents and normal at row {row}, column {column}")
        drawing.heading(124, "Height map (click or drag)")
        drawing.image(heights * 255, grid.box)
        ring(drawing, grid.center(row, column))
        cross_of_heights(drawing, patch, h)
        tangents(drawing, h - h[1, 1], n)
        drawing.heading(757, "Color")
        swatch(drawing, (722, 96, 70, 80), encode(n))
        canvas.show(drawing)
        return (
            f"δx = right − left = {dx:z.2f},   δy = above − below = {dy:z.2f}\n"
            f"(2, 0, δx) × (0, 2, δy) = {triple((-2 * dx, -2 * dy, 4), 2)},   so n = {triple(n)}"
        ).replace("-", "−")

    canvas.on_pointer(lambda points: lab.set(**grid.under(*points[-1][:2])))
    start = presets["Slanting"]
    lab = Lab(
        "Four neighbors make a normal",
        "The ground rises to the right. Which way does its normal lean?",
        [[canvas]],
        {
            "row": slider("Row (texels)", 1, heights.shape[0] - 2, start["row"]),
            "column": slider("Column (texels)", 1, heights.shape[1] - 2, start["column"]),
            "strength": slider("Strength (texels)", 0, 16, BRICK_STRENGTH, 0.5),
        },
        draw,
        presets,
    )
    return lab


def cross_of_heights(drawing: Drawing, patch: Floats, h: Floats) -> None:
    """The texel and its four neighbors, in their grays, with their heights in texel widths."""
    drawing.heading(341, "Heights × strength")
    for (row, column), color in {(1, 1): FAINT, **NEIGHBORS}.items():
        left, top, gray = 254 + 59 * column, 54 + 59 * row, patch[row, column]
        drawing.box((left, top, 55, 55), css_color([255 * gray] * 3), color, 2.5)
        ink = STAGE if gray > 0.5 else INK
        drawing.text((left + 27, top + 27), f"{h[row, column]:.2f}", ink, 14, "center", True)


def tangents(drawing: Drawing, h: Floats, n: Floats) -> None:
    """The neighbors as posts, the two tangents that join them, and the normal."""
    drawing.heading(570, "Tangents and normal")
    sketch = Sketch(drawing, (566, 152), 78 / max(1, np.abs(h).max() * 0.9))
    floor = min(h.min(), 0)
    drawing.polygon(
        sketch.at([(x, y, floor) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]), FAINT + "70"
    )
    tops = {(row, column): (column - 1, 1 - row, h[row, column]) for row, column in NEIGHBORS}
    for x, y, z in tops.values():
        drawing.line(sketch.at([(x, y, floor), (x, y, z)]), SOFT, 1)
        drawing.circle(sketch.at((x, y, floor)), 2, SOFT)
    drawing.arrow(sketch.at(tops[2, 1]), sketch.at(tops[0, 1]), GREEN, "y")
    drawing.arrow(sketch.at(tops[1, 0]), sketch.at(tops[1, 2]), RED, "x")
    Sketch(drawing, sketch.origin, 95).arrow(n, GOLD, "n", 4)
