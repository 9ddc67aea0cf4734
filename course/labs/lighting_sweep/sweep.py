"""Lab: the sweep, played."""

import numpy as np

from ...mathematics.arrays import Floats
from ...mathematics.encoding import flip_green
from ...mathematics.lighting import lambert, left_minus_right, sweep_lights
from ...mistakes import title_of
from ...rendering.colors import FAINT, GOLD, INK, STAGE
from ...rendering.outputs import WIDTH
from ...samples.maps import dome_grid
from ...widgets.canvas import Canvas
from ...widgets.controls import choice, slider
from ...widgets.diagram_parts import TexelGrid
from ...widgets.drawing import Chart, Drawing, signed, triple
from ...widgets.lab import Lab

CHART = Chart((586, 40, 210, 210), (0, 5), (-80, 80))


def sweep() -> Lab:
    """Play the six lights, and watch one dome's left half against its right."""
    domes = dome_grid()
    maps = {
        "right": domes,
        "green-flipped": flip_green(domes),
        "height-inverted": domes * (-1, -1, 1),
    }
    canvas, step = Canvas(WIDTH, 290).split_at(280, 540), slider("Step k", 0, 5, 0)
    chosen = choice("Map", list(maps))
    chosen.options = [("correct" if name == "right" else title_of(name), name) for name in maps]
    pictures = {name: [lambert(n, light) for light in sweep_lights()] for name, n in maps.items()}

    def draw(k: int, normals: str) -> str:
        a = np.array([left_minus_right(picture) for picture in pictures[normals]])
        canvas.show(diagram(pictures[normals][k], a, k))
        trend = "falls at every step" if (np.diff(a) < 0).all() else "does not fall at every step"
        light = triple(sweep_lights()[k], 2)
        return f"a{k} = {signed(a[k])} levels, under the light {light}\nThe curve {trend}."

    return Lab(
        "The sweep",
        "The curve falls as the light moves to the right. Does that prove that the map is right?",
        [[canvas]],
        {"normals": chosen, "k": step},
        draw,
        {"Green flipped": {"normals": "green-flipped"}, "Dents": {"normals": "height-inverted"}},
        play=("k", 1, 450),
    )


def diagram(picture: Floats, a: Floats, k: int) -> Drawing:
    """The picture, its measured cell, and the plot of all six values."""
    drawing = Drawing(f"Step {k} of the sweep, its measured cell, and a plot of a against k")
    for x, text in (
        (138, f"Step {k}"),
        (402, "The measured cell"),
        (691, "Left minus right (levels)"),
    ):
        drawing.heading(x, text)
    grid, cell = TexelGrid(picture.shape, (10, 28, 256, 256)), picture[32:64, 32:64]
    drawing.image(picture, grid.box, smooth=True)
    drawing.box((74, 92, 64, 64), None, GOLD, 2)
    drawing.image(cell, (298, 40, 208, 208))
    drawing.line([(402, 40), (402, 248)], GOLD, 2)
    for x, side, half in ((350, "left", cell[:, :16]), (454, "right", cell[:, 16:])):
        drawing.text((x, 264), f"{side} {half.mean():.1f}", align="center")
    CHART.axes(drawing, "step k", "0")
    drawing.line(CHART.at([0, 5], 0), FAINT)
    drawing.line(CHART.at(range(6), a), INK, 2)
    for step, at in enumerate(CHART.at(range(6), a)):
        drawing.circle(at, 7 if step == k else 3.5, GOLD if step == k else INK, STAGE)
    return drawing
