"""Lab: how many bits a normal needs."""

import numpy as np
from numpy.typing import ArrayLike

from ...mathematics.arrays import Floats
from ...mathematics.encoding import decode, encode, quantize
from ...mathematics.lighting import phong
from ...mathematics.vectors import FLAT, angle_between
from ...rendering.outputs import WIDTH
from ...rendering.own_scene import own_normals
from ...rendering.render import error_colors, summarize
from ...samples.maps import bulge
from ...widgets.canvas import Canvas
from ...widgets.controls import choice, slider
from ...widgets.diagram_parts import TexelGrid
from ...widgets.drawing import Drawing
from ...widgets.lab import Lab
from ...widgets.pane import error_scale

SIDE = WIDTH // 3


def quantization(normals: ArrayLike | None = None) -> Lab:
    """Store a smooth surface's normals in fewer bits, rounded or truncated."""
    exact = own_normals(bulge(192, 40) if normals is None else normals, 192)
    canvas = Canvas(WIDTH, SIDE + 28, is_diagram=False).split_at(SIDE, 2 * SIDE, answers=[2])
    right = lit(exact)

    def draw(bits: int, cast: str) -> str:
        stored = decode(quantize(encode(exact), bits, truncate=cast == "Truncate"))
        error, top = angle_between(exact, stored), float(f"{200 / 2**bits:.1g}")
        drawing = Drawing(f"Exact normals, the same in {bits} bits, and the error")
        for place, picture in enumerate([right, lit(stored), error_colors(error, top)]):
            grid = TexelGrid(exact.shape, (place * SIDE + 2, 28, SIDE - 4, SIDE))
            drawing.image(picture, grid.box, smooth=True)
        drawing.heading(SIDE / 2, "Exact")
        drawing.heading(
            1.5 * SIDE, f"{bits} bits, {'truncated' if cast == 'Truncate' else 'rounded'}"
        )
        error_scale(drawing, 2 * SIDE, SIDE, "Error", top, "degrees")
        canvas.show(drawing)
        step = np.degrees(2 / (2**bits - 1))
        return (
            f"Error: {summarize(error, 'degrees')}\n"
            f"{2**bits} levels in each channel. One level tilts a flat normal by {step:.2f}°"
        )

    return Lab(
        "How many bits?",
        "With how few bits per channel does this bulge still look smooth?",
        [[canvas]],
        {
            "bits": slider("Bits per channel", 2, 10, 5),
            "cast": choice("Between levels", ["Round", "Truncate"]),
        },
        draw,
        {
            "3 bits": {"bits": 3},
            "8 bits": {"bits": 8},
            "8 bits, truncated": {"bits": 8, "cast": "Truncate"},
        },
    )


def lit(normals: Floats) -> Floats:
    """The normals, lit as a glossy surface, which shows steps long before a matte one does."""
    return phong(normals, (-0.3, 0.3, 0.9), FLAT, (130, 118, 106), shininess=24)
