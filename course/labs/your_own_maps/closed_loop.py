"""Lab: add up a map's slopes around a loop, under both readings of green."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...mathematics.arrays import Floats
from ...mathematics.encoding import encode, flip_green
from ...mathematics.heightmaps import height_to_normals
from ...mathematics.sampling import sample
from ...rendering.colors import GOLD, INK, RED, SOFT, STAGE
from ...rendering.outputs import WIDTH
from ...rendering.own_scene import own_normals
from ...widgets.canvas import Canvas, Pointer
from ...widgets.controls import Value, slider, switch
from ...widgets.drawing import Chart, Drawing, signed
from ...widgets.lab import Lab, Settings

MAP = Chart((12, 30, 300, 300), (0, 1), (0, 1))
CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)])
STEPS = 200  # Steps along each side of the square.


def hills() -> Floats:
    """Unit normals of one large hill and a small one, shape (128, 128, 3)."""
    row, column = np.indices((128, 128))
    height = 30 * np.exp(-((row - 70) ** 2 + (column - 54) ** 2) / 700)
    return height_to_normals(height + 12 * np.exp(-((row - 28) ** 2 + (column - 100) ** 2) / 200))


def square(center: Floats, side: float) -> Floats:
    """UVs along a counterclockwise square, from its lower left corner and back to it."""
    along, corners = np.linspace(0, 4, 4 * STEPS + 1), center + CORNERS * side / 2
    return np.column_stack([np.interp(along, range(5), values) for values in corners.T])


def heights_along(normals: Floats, path: Floats) -> Floats:
    """The height at each UV of the path, in texel widths, from the slopes on the way there."""
    n = sample(normals, (path[1:] + path[:-1]) / 2)
    steps = np.diff(path, axis=0) * normals.shape[1::-1]
    rises = -(n[:, :2] * steps).sum(axis=1) / np.maximum(n[:, 2], 0.05)
    return np.concatenate([[0], rises.cumsum()])


def closed_loop(normals: ArrayLike | None = None) -> Lab:
    """Walk around a square on a map. With the right reading of green, you end where you began."""
    as_given = hills() if normals is None else own_normals(normals, 512)
    canvas, center = Canvas(WIDTH, 342).split_at(330, answers=[1]), Value((0.58, 0.31))

    def draw(center: tuple[float, float], side: int, flipped: bool, **_: Any) -> str:
        shown = flip_green(as_given) if flipped else as_given
        path = square(np.clip(center, side / 200, 1 - side / 200), side / 100)
        up, down = heights_along(shown, path), heights_along(flip_green(shown), path)
        drawing = Drawing("A square on a normal map, and the height along it under both readings")
        draw_walk(drawing, shown, path)
        draw_heights(drawing, up, down)
        canvas.show(drawing)
        return (
            f"Back at A, the height is {signed(up[-1], 1)} with green read as up, "
            f"and {signed(down[-1], 1)} with green read as down\n{verdict(up[-1], down[-1])}"
        )

    def move(points: list[Pointer]) -> None:
        center.value = MAP.data(points[-1].x, points[-1].y)

    canvas.on_pointer(move)
    presets: dict[str, Settings] = {
        "A DirectX map": {"flipped": True},
        "Around the summit": {"center": (0.426, 0.449)},
        "Flat ground": {"center": (0.92, 0.08), "side": 10},
    }
    return Lab(
        "A walk that has to close",
        "Drag the square over the map. Can you walk around it and end higher than you began?",
        [[canvas]],
        {
            "center": center,
            "side": slider("Side (% of width)", 5, 80, 32),
            "flipped": switch("Flip the map's green"),
        },
        draw,
        presets,
    )


def verdict(up: float, down: float) -> str:
    """What the loop says about green, from the heights left over with green up and down."""
    if abs(abs(up) - abs(down)) < max(0.5, 0.5 * max(abs(up), abs(down))):
        return "Neither reading closes much better, so this loop cannot tell."
    return f"Only green {'up' if abs(up) < abs(down) else 'down'} describes a surface."


def draw_walk(drawing: Drawing, normals: Floats, path: Floats) -> None:
    """The map, with the square and its lettered corners."""
    drawing.heading(162, "The map")
    drawing.image(encode(normals), MAP.box, smooth=True)
    corners = MAP.at(*path[::STEPS].T)
    for start, end in pairwise(corners):
        drawing.line([start, end], STAGE, 2)
        drawing.arrow(start, start + 0.6 * (end - start), STAGE, width=2)
    for letter, corner in zip("ABCD", corners, strict=False):
        drawing.circle(corner, 9, STAGE)
        drawing.text(corner, letter, INK, 12, "center", bold=True)


def draw_heights(drawing: Drawing, up: Floats, down: Floats) -> None:
    """Both profiles, each named at its end."""
    top = float(np.ceil(max(np.abs([up, down]).max(), 1)))
    chart, along = Chart((372, 34, 310, 276), (0, 4), (-top, top)), np.linspace(0, 4, len(up))
    drawing.heading(560, "Height on the way, in texel widths")
    drawing.box(chart.box, None, SOFT + "60")
    drawing.line(chart.at([0, 4], [0, 0]), SOFT, 1)
    for place, letter in enumerate("ABCDA"):
        drawing.text(chart.at(place, -top) + np.array([0, 13]), letter, INK, 12, "center")
    for height in (-top, 0, top):
        drawing.text(chart.at(0, height) - np.array([6, 0]), signed(height, 0), SOFT, 11, "right")
    above = 1 if up[-1] >= down[-1] else -1
    for heights, name, color, lift in ((down, "down", RED, 8), (up, "up", GOLD, -8)):
        points = chart.at(along, heights)
        drawing.line(points[::4], color, 2.5)
        drawing.circle(points[-1], 4, color)
        drawing.text(points[-1] + (9, lift * above), f"green {name}", color, 13, bold=True)
