"""The figures of lesson 05."""

from dataclasses import replace

import numpy as np

from ..mathematics.encoding import encode, to_uint8
from ..mistakes import named
from ..rendering import render, sample_scenes
from ..rendering.colors import BLUE, GOLD, GREEN, INK, RED, SOFT, STAGE
from ..rendering.outputs import WIDTH, Still
from ..rendering.plots import plot_picture, plots
from ..samples.maps import mask_map
from ..widgets.diagram_parts import Sketch
from ..widgets.drawing import Drawing
from ..widgets.stills import paint
from .general import lit_row


def mask_layout() -> Still:
    """The lit mask, its triangles with the seam, and the same triangles on its normal map."""
    mask = replace(sample_scenes.mask(), light=(-0.3, 0.55, 0.78))
    (x, y, _), (u, v), faces = mask.mesh.positions.T, mask.mesh.field("uvs").T, mask.mesh.faces
    with plots(3, 340) as (lit, mesh, texture):
        lit.imshow(render.lit_picture(mask, (340, 280)))
        lit.set(title="The mask", xticks=[], yticks=[], frame_on=False)
        mirrored = x[faces].mean(axis=1) < 0
        mesh.tripcolor(x, y, faces, mirrored * 1.0, cmap="coolwarm_r", vmin=-1, vmax=2, ec=STAGE)
        mesh.plot([0, 0], [y.min(), y.max()], color=GOLD, linewidth=2.5)
        mesh.set(title="mirrored | as painted", xlabel="x", ylabel="y", aspect="equal")
        texture.imshow(to_uint8(encode(mask_map())), extent=(0, 1, 0, 1), aspect=2.5)
        texture.triplot(u, v, faces, color=STAGE, linewidth=0.5)
        texture.plot([0, 0], [0, 1], color=GOLD, linewidth=5)
        texture.set(title="Both halves, in UV space", xlabel="u", ylabel="v")
        return plot_picture(lit, "Both halves of the mask lie on the same half face in the texture")


def dented_cheek() -> Still:
    """The mask as it was painted, and with its handedness ignored."""
    mask = sample_scenes.mask()
    scenes = {"As painted": mask, "In the engine": named("handedness-ignored").apply(mask)}
    return lit_row(scenes, "Under a light from above, the cheek on the left turns into a dent", 380)


def two_hands() -> Still:
    """A frame and its mirror image, each with the turn from T to B."""
    drawing = Drawing()
    for x, w, title in ((220, -1, "Mirrored: your left hand"), (596, 1, "Plain: your right hand")):
        sketch, (T, B, N) = Sketch(drawing, (x, 176), 110), np.diag([w, 1.0, 1])[[0, 2, 1]]
        drawing.heading(x, f"{title}, w = {w:+}")
        drawing.polygon(sketch.at([0 * T, T, T + B, B]), SOFT + "30")
        fingers = [(T, RED, "T: thumb"), (B, GREEN, "B: index"), (-1.2 * N, BLUE, "N: middle")]
        for tip, color, name in fingers:
            sketch.arrow(tip, color, "", 4)
            drawing.text(sketch.at(tip * (1.55, 1.2, 1.15)), name, color, 15, "center", bold=True)
    drawing.line([(WIDTH / 2, 40), (WIDTH / 2, 250)], GOLD, 1)
    return Still(paint(drawing, (WIDTH, 262)), "Mirroring reverses T, and leaves B and N alone")


def canceling_tangents() -> Still:
    """Two faces at a seam, with one vertex between them, and with two."""
    drawing = Drawing()
    for x, gap, title in (
        (204, 0, "One shared vertex"),
        (612, 12, "The vertex split in two"),
    ):
        drawing.heading(x, title)
        for side in (-1, 1):
            vertex = np.array([x + side * gap, 110.0])
            face = vertex + np.array([(0, -70), (0, 70), (170 * side, 0)])
            drawing.polygon(face, (GOLD if side > 0 else BLUE) + "30", SOFT, 1)
            drawing.line(face[:2], GOLD, 2.5)
            drawing.arrow(vertex, vertex + np.array([80 * side, 0]), RED if gap else SOFT, "T")
            drawing.circle(vertex, 6, INK if gap else RED)
            drawing.text((x + 110 * side, 170), f"w = {side:+}", INK, 13, "center")
    drawing.text((204, 196), "their average is (0, 0, 0)", RED, 13, "center")
    return Still(paint(drawing, (WIDTH, 212)), "Opposite tangents cancel at a shared vertex")
