"""The figures of lesson 01."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ..mathematics.arrays import Floats, as_map
from ..mathematics.encoding import decode, encode, to_uint8
from ..mathematics.ranges import as_colors
from ..mathematics.vectors import unit
from ..rendering.colors import BLUE, GOLD, GREEN, INK, RED, SOFT
from ..rendering.outputs import WIDTH, Still, through_jpeg
from ..rendering.plots import plot_picture, plots
from ..rendering.scene import Lighting, NormalMap, Scene
from ..samples.maps import bulge
from ..widgets.drawing import Drawing
from ..widgets.stills import paint
from .general import lit_row


def borrowed_normals() -> Still:
    """Three surfaces from the side, each above the strip of brightness that a viewer sees."""
    x = np.linspace(0, 240, 121)
    bumps = 11 - 11 * np.cos(x * np.pi / 60)
    curved = unit(np.column_stack([-np.gradient(bumps, x), np.ones_like(x)]), (0, 1))
    upright = np.tile((0.0, 1.0), (len(x), 1))
    drawing = Drawing()
    side_view(drawing, 16, "High-poly", x, bumps, curved)
    side_view(drawing, 288, "Low-poly", x, 0 * x, upright)
    side_view(drawing, 560, "Low-poly, borrowed normals", x, 0 * x, curved)
    alt = "A plane with a bumpy surface's normals is shaded just like the bumpy one"
    return Still(paint(drawing, (WIDTH, 216)), alt)


def side_view(drawing: Drawing, left: int, title: str, x: Floats, h: Floats, n: Floats) -> None:
    """A profile with its normals, the light, and n·l as a strip."""
    l, points = np.array([-0.6, 0.8]), np.column_stack([left + x, 140 - h])
    drawing.heading(left + 120, title)
    drawing.arrow((left + 130, 80), (left + 130 + 36 * l[0], 80 - 36 * l[1]), GOLD, "l")
    drawing.line(points, INK, 2.5)
    for start, normal in zip(points[4::8], n[4::8], strict=True):
        drawing.arrow(start, start + 28 * normal * (1, -1), BLUE, width=1.5)
    drawing.image(255 * np.maximum(0, n @ l)[None], (left, 154, 240, 36), smooth=True)
    drawing.text((left + 120, 202), "brightness n·l, from above", SOFT, 12, "center")


def channel_histograms(rgb: ArrayLike) -> Still:
    """How many texels of a map have each level of red, of green and of blue."""
    texels = as_map(as_colors(rgb, "rgb"), "rgb", 3).reshape(-1, 3)
    with plots(3, 220, sharey=True) as axes:
        titles = {"Red (x)": RED, "Green (y)": GREEN, "Blue (z)": BLUE}
        for plot, levels, (title, color) in zip(axes, texels.T, titles.items(), strict=True):
            plot.hist(levels, np.arange(0, 257, 4), color=color, log=True)
            plot.set(title=title, xlabel="level", xticks=[0, 128, 255])
        axes[0].yaxis.set_major_formatter("{x:,.0f}")  # The usual labels need math text.
        axes[0].yaxis.set_minor_formatter("")
        axes[0].set_ylabel("texels (log scale)")
        return plot_picture(axes, "Histograms of the map's red, green and blue levels")


def jpeg_blocks() -> Still:
    """A glossy bulge whose map is saved without loss, and as a JPEG."""
    texels = to_uint8(encode(bulge(192, 40)[64:128, 64:128]))
    gloss = Scene(light=(0, 0, 1), lighting=Lighting(0.4, 0.12, 0.6, 200, blinn=True))
    maps = {"Saved as PNG": texels, "Saved as JPEG, at quality 40": through_jpeg(texels, 40)}
    scenes = {name: replace(gloss, relief=NormalMap(decode(rgb))) for name, rgb in maps.items()}
    return lit_row(scenes, "A round highlight, which JPEG breaks into blocks", 400)
