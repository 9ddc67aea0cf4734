"""The figures of lesson 04."""

import numpy as np

from ..mathematics.lighting import lambert, reflect
from ..mathematics.vectors import FLAT, tilted, unit
from ..rendering.colors import BLUE, GOLD, GREEN, INK, RED, SOFT
from ..rendering.outputs import WIDTH, Still
from ..rendering.plots import plot_picture, plots
from ..samples.maps import dome_grid
from ..widgets.drawing import Drawing
from ..widgets.stills import paint


def brightness_by_elevation() -> Still:
    """The mean brightness of the flat and of the mapped plane, as the light rises."""
    elevations = np.arange(0, 91, 5)
    planes = {"flat": (np.array(FLAT), BLUE, "--"), "mapped": (dome_grid(32), GOLD, "-")}
    with plots(height=250) as plot:
        for name, (normals, color, dashes) in planes.items():
            means = [lambert(normals, light).mean() for light in tilted(90 - elevations, 90)]
            plot.plot(elevations, means, dashes, color=color, label=name)
        plot.set(xlabel="the light's elevation above the plane (°)", ylabel="mean (levels)")
        plot.grid()
        plot.legend()
        return plot_picture(
            plot, "The mapped plane is darker than the flat one, except in low light"
        )


def phong_vectors() -> Still:
    """The directions of the Phong model at one point of a surface."""
    n, l, v = np.array(FLAT), tilted(55, 180), tilted(25, 0)
    arrows = {"n": (n, GOLD), "l, to the light": (l, INK), "r": (reflect(l, n), RED)}
    arrows |= {"v, to the eye": (v, GREEN), "half": (unit(l + v), SOFT)}
    drawing, point = Drawing(), np.array([WIDTH / 2, 200])
    drawing.line([(180, 200), (WIDTH - 180, 200)], INK, 3)
    on_normal, rest = point - (0, 160 * l[2]), np.array([160 * l[0], 0])
    for side_step, words, color in ((rest, "the rest of l", INK), (-rest, "its opposite", RED)):
        drawing.line([on_normal, on_normal + side_step], color, 1)
        drawing.text(on_normal + 0.68 * side_step - (0, 11), words, color, 12, "center")
    for label, (direction, color) in arrows.items():
        step = direction[[0, 2]] * (1, -1)
        drawing.arrow(point, point + 160 * step, color)
        side = "center" if abs(step[0]) < 0.3 else "left" if step[0] > 0 else "right"
        drawing.text(point + 176 * step, label, color, 15, side, bold=True)
    drawing.circle(on_normal, 4, INK)
    alt = "r is l mirrored about the normal n, and the half vector lies midway between l and v"
    return Still(paint(drawing, (WIDTH, 220)), alt)


def spreading_beam() -> Still:
    """One beam at three angles, and the patch that it lights."""
    drawing, half_width = Drawing(), 30
    for x, degrees in zip((110, 390, 700), (0, 45, 70), strict=True):
        l, middle = tilted(degrees, 180)[::2] * (1, -1), np.array([x, 180.0])
        share, across = -l[1], half_width * np.array([-l[1], l[0]])
        patch = middle + np.array([(-1, 0), (1, 0)]) * half_width / share
        source = middle + 125 * l
        drawing.heading(x - 20 * (degrees > 0), f"{degrees}° from the normal")
        drawing.polygon([*patch, source + across, source - across], GOLD + "40")
        drawing.line([(x - 100, 180), (x + 100, 180)], SOFT, 2)
        drawing.line(patch, GOLD + f"{round(255 * share):02x}", 9)
        drawing.arrow(middle, middle + 80 * l, GOLD, "l" if degrees else "")
        drawing.arrow(middle, middle - (0, 80), BLUE, "n")
        drawing.text((x, 202), f"width {1 / share:.1f}, brightness {share:.2f}", INK, 13, "center")
    alt = "The more a beam slants, the wider and dimmer is the patch that it lights"
    return Still(paint(drawing, (WIDTH, 220)), alt)
