"""The figures of lesson 02."""

import numpy as np

from ..mathematics.encoding import encode, nearest_bytes, to_uint8
from ..rendering.colors import BLUE, GOLD, INK, RED, SOFT
from ..rendering.outputs import Still
from ..rendering.plots import plot_picture, plots
from ..rendering.render import lit_picture
from ..rendering.sample_scenes import masonry
from ..samples.masonry import masonry_textures
from .general import row


def profile_slope() -> Still:
    """A row of heights, the step between one texel's two neighbors, and the normal there."""
    x, h = np.arange(11), np.array([0.4, 0.45, 0.6, 1.0, 1.7, 2.4, 2.8, 2.9, 2.7, 2.3, 2.1])
    rise = h[5] - h[3]
    normal = 1.5 * np.array([-rise, 2]) / np.hypot(rise, 2)
    with plots(height=290) as plot:
        plot.bar(x, h, width=0.94, color=SOFT, alpha=0.18)
        plot.plot(x, h, "o", color=INK, markersize=4)
        plot.plot([3, 5, 5], [h[3], h[3], h[5]], "--", color=GOLD, linewidth=1)
        for start, step, color in (((3, h[3]), (2, rise), RED), ((4, h[4]), normal, BLUE)):
            plot.arrow(*start, *step, color=color, width=0.04, length_includes_head=True)
        plot.text(4, 0.72, "2", color=GOLD, ha="center", size=12)
        plot.text(5.1, 1.6, "δx", color=GOLD, size=12)
        plot.text(4.6, 2.6, "tangent (2, δx)", color=RED, ha="center", size=11)
        plot.text(3.1, 3.05, "normal (−δx, 2)", color=BLUE, ha="center", size=11)
        plot.set(xlabel="x (texels)", ylabel="h (texel widths)", aspect="equal", xticks=x)
        plot.set(ylim=(0, 3.5))
        return plot_picture(
            plot, "A profile that rises to the right, whose normal leans to the left"
        )


def stone_maps() -> Still:
    """A corner of the stone wall: its heights, the normal map made from them, and the result."""
    textures, corner = masonry_textures(), np.s_[400:, 400:]
    heights = np.asarray(textures.heights)[corner]
    pictures = {
        "Heights": nearest_bytes(np.interp(heights, np.percentile(heights, (0.5, 100)), (0, 255))),
        "The normal map made from them": to_uint8(encode(textures.normals[corner])),
        "Lit, on a plane": lit_picture(masonry(), (600, 600))[300:, 300:],
    }
    return row(pictures, "Gray heights become a normal map, which lights a plane as rough stone")
