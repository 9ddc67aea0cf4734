"""Lab: the baker's rays, in a cross-section."""

import numpy as np

from ...mathematics.encoding import encode
from ...mathematics.vectors import FLAT, unit
from ...rendering.bake_job import BakeJob
from ...rendering.colors import INK, SOFT, STAGE
from ...samples.hard_surface import ROUNDING, is_on_wheel
from ...widgets.canvas import Canvas
from ...widgets.controls import slider, switch
from ...widgets.drawing import Drawing
from ...widgets.lab import Lab
from .ray_diagram import draw_rays, in_pixels

WIDTH, HEIGHT = 544, 250
CUT, FLAT_PART = (0, 0, WIDTH, HEIGHT), 1 - ROUNDING


def cross_section() -> Lab:
    """Change how far the rays reach, and see them miss or hit the wrong part."""
    canvas = Canvas(WIDTH, HEIGHT + 56, is_diagram=False)

    def draw(reach: float, texels: int, wheel: bool) -> str:
        job = BakeJob("Bevel", parts="Wheels" if wheel else "Bolts", cage=False, distance=reach)
        x = FLAT_PART * ((np.arange(texels) + 0.5) / texels * 2 - 1)
        drawing = Drawing("Rays from a low-poly to a high-poly, and the texels that they give")
        hits = draw_rays(drawing, job, CUT, np.column_stack([x, 0 * x, 0 * x + 1]))
        # On the flat part of the front, tangent space is object space.
        normals = np.full((texels, 3), FLAT)
        normals[hits.hit] = unit(hits.interpolate(job.high.faces, job.high.field("normals")))
        ends = hits.interpolate(job.high.faces, job.high.positions)
        for end, tip in in_pixels(np.stack([ends, ends + 0.09 * normals[hits.hit]], 1), job, CUT):
            drawing.arrow(end, tip, INK, width=1)
        left, right = in_pixels(np.outer([-FLAT_PART, FLAT_PART], (1, 0, 0)), job, CUT)[:, 0]
        drawing.box((0, HEIGHT, WIDTH, 56), STAGE)
        drawing.image(encode(normals)[None], (left, HEIGHT + 4, right - left, 26))
        drawing.text(((left + right) / 2, HEIGHT + 43), "The baked texels", SOFT, 12, "center")
        canvas.show(drawing)
        missed, wrong = (~hits.hit).sum(), (hits.back[hits.hit] | is_on_wheel(hits.face)).sum()
        return (
            f"Of {texels} rays, {texels - missed - wrong} find their surface, {missed} miss (×) "
            f"and {wrong} hit a back face (!) or the wheel\n"
            f"Each starts {reach:.2f} outside the low-poly, and ends the same distance inside."
        )

    return Lab(
        "Rays in cross-section",
        "Is there a reach at which every ray finds the surface that it is meant for?",
        [[canvas]],
        {
            "reach": slider("Reach", 0.02, 0.55, 0.1, 0.01),
            "texels": slider("Texels", 8, 64, 40),
            "wheel": switch("The wheel", True),
        },
        draw,
        {"Too short": {"reach": 0.04}, "Just right": {"reach": 0.26}, "Too long": {"reach": 0.52}},
    )
