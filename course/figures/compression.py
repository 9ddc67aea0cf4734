"""The figures of lesson 08."""

from dataclasses import replace

import numpy as np

from ..mathematics.compression import compress
from ..mathematics.encoding import nearest_bytes
from ..mathematics.heightmaps import slope_normals
from ..mathematics.mipmaps import toksvig_highlight
from ..mathematics.vectors import angle_between, tilted, unit
from ..rendering.camera import Camera
from ..rendering.colors import BLUE, GOLD, INK, RED, SOFT, STAGE
from ..rendering.outputs import WIDTH, Still
from ..rendering.plots import plot_picture, plots
from ..rendering.render import lit_picture
from ..rendering.sample_scenes import stone
from ..rendering.scene import PLANE, Lighting, Scene
from ..widgets.drawing import Drawing
from ..widgets.stills import paint
from .general import row


def error_by_tilt() -> Still:
    """The error of three bytes and of two, for tilts from 0° to 90°."""
    tilt = np.linspace(0, 90, 181)
    normals = tilted(tilt[:, None], np.linspace(0, 90, 600))
    with plots() as axes:
        for format, color, name in (("RG8", GOLD, "x and y"), ("RGB8", BLUE, "x, y and z")):
            error = angle_between(compress(normals, format).normals(), normals)
            style = {"color": color, "lw": 2.2 if format == "RG8" else 1}
            axes.plot(tilt, error.max(axis=1), "--", label=f"{name}: largest", **style)
            axes.plot(tilt, error.mean(axis=1), label=f"{name}: mean", **style)
        axes.set(xlabel="tilt (degrees)", ylabel="error (degrees)", xlim=(0, 90), ylim=(0, 6))
        axes.legend(loc="upper left")
        alt = "Two channels are as good as three up to about 45° of tilt, and far worse near 90°"
        return plot_picture(axes, alt)


def octahedral_square() -> Still:
    """A normal moved onto the octahedron, in a cut, and the octahedron unfolded into a square."""
    drawing, size = Drawing(), 105
    diamond = size * np.array([(1.0, 0), (0, -1), (-1, 0), (0, 1)])
    cut, square = np.array([220.0, 158]), np.array([590.0, 158])
    drawing.heading(cut[0], "From the side: sphere and octahedron")
    drawing.circle(cut, size, None, SOFT)
    drawing.polygon(cut + diamond[:3], BLUE + "50", BLUE)
    drawing.polygon(cut + diamond[[2, 3, 0]], RED + "40", RED)
    n = tilted(50, 0)[::2] * (1, -1)
    drawing.arrow(cut, cut + size * n, GOLD, "n")
    drawing.circle(cut + size * n / np.abs(n).sum(), 5, INK)
    drawing.heading(square[0], "From above, unfolded")
    drawing.box((square[0] - size, square[1] - size, 2 * size, 2 * size), RED + "40", RED)
    drawing.polygon(square + diamond, STAGE)
    drawing.polygon(square + diamond, BLUE + "50", BLUE)
    drawing.circle(square + diamond[0] * n[0] / np.abs(n).sum(), 5, INK)
    for tip, *names in zip(
        diamond, ["+x", "+z", "−x", "−z"], ["+x", "+y", "−x", "−y"], strict=True
    ):
        for middle, name in zip((cut, square), names, strict=True):
            drawing.text(middle + 1.14 * tip, name, INK, 13, "center")
    drawing.text(square, "+z", INK, 13, "center")
    for corner in diamond + np.roll(diamond, 1, axis=0):
        drawing.text(square + 0.87 * corner, "−z", INK, 13, "center")
    alt = "The octahedron's upper half fills a diamond, and its lower half the square's corners."
    return Still(paint(drawing, (WIDTH, 292)), alt)


def short_means() -> Still:
    """Fans of unit normals, each with its mean."""
    drawing, size = Drawing(), 130
    for x, spread in zip((140, 408, 676), (5, 35, 70), strict=True):
        origin, fan = np.array([x, 176.0]), tilted(np.linspace(-spread, spread, 6), 0)
        drawing.heading(x, f"Tilts up to {spread}°")
        for n in fan:
            drawing.arrow(origin, origin + size * n[::2] * (1, -1), SOFT, width=1.2)
        mean = fan.mean(axis=0)[2]
        drawing.arrow(origin, origin - (0, size * mean), GOLD, width=4)
        drawing.text((x, 194), f"their mean has length {mean:.2f}", GOLD, 13, "center")
    alt = "The more that unit normals differ, the shorter their mean is."
    return Still(paint(drawing, (WIDTH, 212)), alt)


def distant_highlight() -> Still:
    """The highlight of one pixel that covers many bumps, as the light moves across it."""
    slopes = np.random.RandomState(0).normal(0, 0.12, size=(4000, 2))
    bumps, angle = unit(slope_normals(slopes)), np.linspace(-30, 30, 121)
    halfway, mean = tilted(angle, 0), bumps.mean(axis=0)
    with plots(height=230) as axes:
        axes.plot(angle, (halfway @ unit(mean)) ** 96, color=BLUE, label="renormalized")
        truth = ((halfway @ bumps.T) ** 96).mean(axis=1)
        axes.plot(angle, truth, color=SOFT, lw=5, label="supersampled: the truth")
        toksvig = toksvig_highlight(mean, halfway, halfway, 96)
        axes.plot(angle, toksvig, "--", color=GOLD, label="Toksvig")
        axes.set(xlabel="angle from the middle of the highlight (degrees)", ylabel="brightness")
        axes.legend(loc="upper left")
        return plot_picture(axes, "The true highlight is wide and dim, and Toksvig's follows it")


def sparkling_floor() -> Still:
    """A glossy floor that runs into the distance, with one sample in each pixel and with nine."""
    floor, (rows, columns) = replace(PLANE, uvs=30 * PLANE.field("uvs")), (160, 300)
    camera, gloss = Camera(0, -72, 1.05, 0.15), Lighting(0.35, 0.15, 0.9, 90, blinn=True)
    scene = Scene(stone(), floor, (150, 128, 104), camera, (0, 0.6, -0.8), lighting=gloss)
    fine = lit_picture(scene, (3 * rows, 3 * columns)).reshape(rows, 3, columns, 3, -1)
    pictures = {
        "One sample in each pixel": fine[:, 1, :, 1],
        "The average of nine": nearest_bytes(fine.mean(axis=(1, 3))),
    }
    return row(pictures, "Far away, single samples of a glossy floor are bright specks")
