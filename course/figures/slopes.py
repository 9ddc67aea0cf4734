"""The figures of lesson 13."""

from dataclasses import replace

import numpy as np

from ..mathematics.arrays import Floats
from ..mathematics.blending import blend
from ..mathematics.frames import build_tbn
from ..mathematics.slopes import gradient
from ..mathematics.vectors import FLAT, reject, tilted, unit
from ..rendering.camera import Camera
from ..rendering.colors import BLUE, FAINT, GOLD, GREEN, INK, RED, SOFT
from ..rendering.outputs import WIDTH, Still
from ..rendering.sample_scenes import masonry
from ..widgets.drawing import Drawing
from ..widgets.stills import paint
from .general import lit_row

UP = np.array([1, -1])  # From (right, up) to a drawing's pixels.


def slopes_and_normals() -> Still:
    """Three ramps, each twice as high as the last, with their normals."""
    drawing, run = Drawing(), 80
    for x, slope in zip((110, 380, 650), (0.5, 1, 2), strict=True):
        foot = np.array([x, 200.0])
        top = foot + run * np.array([1, slope]) * UP
        drawing.polygon([foot, top, (top[0], foot[1])], BLUE + "30", BLUE)
        drawing.text((x + run / 2, 212), "1", BLUE, 13, "center")
        drawing.text((top[0] + 8, (top[1] + foot[1]) / 2), f"{slope:g}", BLUE)
        middle, n = (foot + top) / 2, np.array([-slope, 1]) / np.hypot(slope, 1)
        drawing.arrow(middle, middle + 75 * n * UP, GOLD, "n")
        drawing.heading(x + 30, f"Slope {slope:g}: a tilt of {np.degrees(np.arctan(slope)):.1f}°")
    alt = "Doubling the heights doubles the slope. It does not double the normal's tilt."
    return Still(paint(drawing, (WIDTH, 228)), alt)


def half_turns() -> Still:
    """The two half turns that carry a detail normal onto a base normal, in the xz plane."""
    z, base, detail = np.array(FLAT), tilted(50, 0), tilted(15, 0)
    turned, axis = detail * (-1, -1, 1), unit(base + z)
    steps = {
        "The base m₁, the detail m₂": [(z, SOFT, "z"), (base, BLUE, "m₁"), (detail, GOLD, "m₂")],
        "A half turn about z": [(z, GREEN, "z"), (detail, FAINT, "m₂"), (turned, GOLD, "m₂′")],
        "A half turn about a": [
            *((z, SOFT, "z"), (base, BLUE, "m₁"), (axis, GREEN, "a"), (turned, FAINT, "m₂′")),
            (blend(base, detail), GOLD, "m"),
        ],
    }
    drawing = Drawing()
    for x, (title, arrows) in zip((90, 390, 630), steps.items(), strict=True):
        origin: Floats = np.array([x, 196.0])
        drawing.heading(x + 35, title)
        drawing.line([(x - 50, 196), (x + 130, 196)], FAINT)
        for vector, color, name in arrows:
            drawing.arrow(origin, origin + 145 * vector[::2] * (1, -1), color, name)
    words = "The detail leans 15° from z. The result, m, leans 15° from the base."
    drawing.text((WIDTH / 2, 218), words, INK, 13, "center")
    return Still(paint(drawing, (WIDTH, 234)), f"Two half turns make one rotation. {words}")


def surface_gradient() -> Still:
    """N tilted away from g; and g as the part of a projected map's rise that lies in the mesh."""
    drawing = Drawing()
    draw_ramp(drawing, np.array([170.0, 215]))
    draw_projection(drawing, np.array([590.0, 215]))
    alt = (
        "g lies in the mesh and points to where the relief gets higher. N - g leans the other way. "
        "For a projected map, g is the part of the rise that lies in the mesh."
    )
    return Still(paint(drawing, (WIDTH, 276)), alt)


def draw_ramp(drawing: Drawing, origin: Floats, slope: float = 0.5, size: float = 140) -> None:
    """A relief that climbs to the right on a horizontal mesh, with g, N and N - g."""
    N, g, ramp = size * np.array([(0, 1), (slope, 0), (1.4, 1.4 * slope)]) * UP
    drawing.heading(origin[0] + 20, "The normal leans away from g")
    drawing.polygon([origin, origin + ramp, origin + ramp * (1, 0)], SOFT + "30")
    drawing.line([origin, origin + ramp], SOFT, 2)
    drawing.text(origin + ramp - (0, 16), f"the relief: slope {slope:g}", SOFT, 13, "right")
    drawing.line([origin - (130, 0), origin + ramp * (1, 0)], BLUE, 1.5)
    drawing.text(origin + np.array([-130, 14]), "the mesh", BLUE)
    drawing.arrow(origin, origin + N, BLUE, "N")
    drawing.arrow(origin, origin + g, GREEN)
    drawing.text(origin + np.array([10, 16]), f"g: length {slope:g}", GREEN, 15, bold=True)
    drawing.line([origin + N, origin + N - g], GREEN, 1)
    drawing.arrow(origin, origin + N - g, GOLD)
    drawing.text(origin + N - g - (8, 0), "N − g", GOLD, 15, "right", True)


def draw_projection(drawing: Drawing, origin: Floats, size: float = 140) -> None:
    """A map that is projected straight down onto a slanted mesh, with its rise and g."""
    N, rise = np.array([-0.4, 0.917]), np.array([0.7, 0])
    N, rise, g = size * np.array([N, rise, reject(rise, N)]) * UP
    drawing.heading(origin[0] + 20, "A projected map: g is the rise's part in the mesh")
    drawing.text(origin + np.array([95, -170]), "the map is projected this way", SOFT, 13, "center")
    for x in (55, 95, 135):
        top = origin + np.array([x, -156])
        drawing.arrow(top, top + np.array([0, 44]), SOFT, width=1.2)
    drawing.line([origin - 1.3 * g, origin + 2 * g], BLUE, 1.5)
    drawing.text(origin - 1.3 * g - (6, 0), "the mesh", BLUE, 13, "right")
    drawing.arrow(origin, origin + N, BLUE, "N")
    drawing.arrow(origin, origin + g, GREEN)
    drawing.text(origin + g - (8, 14), "g", GREEN, 15, "center", bold=True)
    drawing.line([origin + rise, origin + g], SOFT, 1)
    drawing.arrow(origin, origin + rise, RED)
    drawing.text(origin + rise + (8, 0), "rise", RED, 15, bold=True)


def tangents_and_gradients() -> Still:
    """The skewed triangle of lesson 03, with T and B, and with the gradients of u and v."""
    corners, uvs = np.eye(3)[[2, 0, 1]] * (1, 1, 0), np.array([(0.0, 0), (1, 0), (1, 1)])
    T, B, N = build_tbn(*corners, *uvs)
    _, e1, e2 = corners
    grad_u, grad_v = (gradient(e1, e2, uvs[1, [k]], uvs[2, [k]], N) for k in (0, 1))
    pairs = {
        "T and B run along the lines": {"T": T, "B": B},
        "The gradients run across them": {"∇u": grad_u, "∇v": grad_v},
    }
    drawing = Drawing()
    for x, (title, arrows) in zip((130, 520), pairs.items(), strict=True):
        at = np.array([x, 240.0]) + 200 * corners[:, :2] * UP
        drawing.heading(x + 80, title)
        drawing.polygon(at, None, SOFT)
        for share in (0.25, 0.5, 0.75):
            drawing.line(at[0] + share * (at[1:] - at[0]), RED + "80", 1)
            drawing.line(at[2] + share * (at[:2] - at[2]), GREEN + "80", 1)
        origin = at[0] + 50 * UP
        for (name, vector), color in zip(arrows.items(), (RED, GREEN), strict=True):
            drawing.arrow(origin, origin + 80 * vector[:2] * UP, color, name)
    words = "u is constant along the slanted lines, and v along the horizontal ones."
    drawing.text((WIDTH / 2, 260), words, INK, 13, "center")
    return Still(paint(drawing, (WIDTH, 276)), f"Tangents and gradients under skewed UVs. {words}")


def three_strengths() -> Still:
    """The stone wall from close by, with its slopes scaled."""
    near = replace(masonry(), camera=Camera(half_height=0.5))
    scenes = {f"Strength {each}": replace(near, strength=each) for each in (0.3, 1, 2.5)}
    return lit_row(scenes, "One map makes the wall look nearly flat, rough, or deeply cut", 264)
