"""The figures of lesson 07."""

import inspect
from dataclasses import replace
from textwrap import dedent

import numpy as np
from numpy.typing import ArrayLike

from ..mathematics.arrays import Floats, as_floats
from ..mathematics.baking import barycentric, pad, texels_of
from ..mathematics.box_tree import BoxTree
from ..mathematics.mesh import as_rows
from ..mathematics.mipmaps import mipmap
from ..mathematics.vectors import FLAT, unit
from ..mistakes import named
from ..rendering.camera import Camera
from ..rendering.colors import BLUE, GOLD, GREEN, INK, RED, SOFT
from ..rendering.outputs import WIDTH, Code, Still
from ..rendering.scene import Lighting, NormalMap, Scene, unmapped
from ..samples.bake_meshes import coarse_die, dense_die
from ..widgets import marks
from ..widgets.diagram_parts import ring
from ..widgets.drawing import Chart, Drawing
from ..widgets.pane import Pane
from ..widgets.stills import paint


def texel_and_ray(uv: ArrayLike = (0.24, 0.68)) -> Still:
    """A place in the die's map, the same place on the low-poly, and its ray to the high-poly."""
    low, uv = coarse_die(), as_rows(as_floats(uv, "uv")[None], "uv", 2)[0]
    weights = barycentric(uv, *low.field("uvs")[low.faces.T])
    if weights[face := weights.min(axis=1).argmax()].min() < 0:
        raise ValueError(f"uv: expected a place on one of the die's six islands, got {uv}")
    point, N = (weights[face] @ low.field(f)[low.faces[face]] for f in ("positions", "normals"))
    drawing, layout = Drawing(), Chart((34, 56, 252, 168), (0, 1), (0, 1))
    drawing.heading(160, "1. A texel, in its triangle")
    layout.axes(drawing, "u", "v")
    for number, corners in enumerate(low.field("uvs")[low.faces]):
        drawing.polygon(layout.at(*corners.T), BLUE + ("90" if number == face else "20"), BLUE, 1)
    ring(drawing, layout.at(*uv), 4)
    start = (point + 0.6 * unit(N))[None]
    ray = marks.arrows(start, -0.6 * unit(N)[None], GOLD, 0.022)
    x, y, z = low.positions[low.faces[face]].mean(axis=0)
    camera = Camera(np.degrees(np.arctan2(x, z)) - 36, 50 * y + 32, half_height=1.45)
    look = Scene(camera=camera, light=(0.1, 0.6, 0.79), lighting=Lighting(0.7, 0.3))
    wired = marks.together([ray, marks.wires(low, radius=0.01)])
    panes = [
        Pane("2. Its point, and its ray", replace(look, mesh=low), marks=wired),
        Pane("3. What the ray hits", replace(look, mesh=unmapped(dense_die(40))), marks=ray),
    ]
    for left, pane in zip((310, 560), panes, strict=True):
        drawing.heading(left + 120, pane.caption)
        drawing.image(pane.picture((360, 360)), (left, 26, 240, 240), smooth=True)
    alt = "A texel in the die's UV layout, its ray on the low-poly, and that ray on the high-poly"
    return Still(paint(drawing, (WIDTH, 272)), alt)


def seams_from_afar() -> Still:
    """A cube's object-space map with more or less padding, at full size and as a mipmap."""
    cube, shape = coarse_die(smooth=False), (128, 192)
    texels, drawing = texels_of(cube, shape), Drawing()
    # An object-space map is drawn without a frame. Unfilled texels point along +z, so we look
    # from behind, where they stand out.
    look = Scene(mesh=cube, camera=Camera(122, 24, half_height=1.35), light=(0.1, 0.3, 0.95))
    look = replace(look, pipeline=named("no-tbn").pipeline())
    for place, (padding, halvings) in enumerate([(0, 0), (0, 3), (1, 3), (8, 3)]):
        normals = np.full((*shape, 3), FLAT)
        normals[texels.covered] = texels.interpolate(cube.faces, cube.field("normals"))
        pad(normals, texels.covered, padding)
        pane = Pane("", replace(look, relief=NormalMap(mipmap(normals, halvings))))
        left, size = 4 + 203 * place, f"Map shrunk {2**halvings} times" if halvings else "Whole map"
        drawing.heading(left + 100, size)
        drawing.image(pane.picture((300, 300)), (left, 26, 200, 200), smooth=True)
        drawing.text((left + 100, 232), f"padding {padding}", INK, 13, "center")
    alt = "Without enough padding, lines run along a cube's UV seams, and widen as the map shrinks"
    return Still(paint(drawing, (WIDTH, 248)), alt)


def coordinates_and_shadows() -> Still:
    """Why dot products do not give a vector's coordinates in a skewed frame."""
    T, B, n = np.array([1.0, 0]), np.array([0.6, 0.8]), np.array([0.8, 0.6])
    drawing = Drawing()
    ways = {
        "The inverse: steps along T and B": np.linalg.solve(np.column_stack([T, B]), n),
        "The transpose: dot products with T and B": np.array([T @ n, B @ n]),
    }
    for left, (title, (x, y)) in zip((90, 470), ways.items(), strict=True):

        def at(point: Floats, left: float = left) -> Floats:
            return np.asarray((left, 206) + 180 * point * (1, -1))

        drawing.heading(left + 120, title)
        drawing.polygon([at(p) for p in (0 * n, x * T, x * T + y * B, y * B)], INK + "14", SOFT, 1)
        if left > 90:
            drawing.line([at(x * T), at(n), at(y * B)], GOLD + "90", 1)
            drawing.arrow(at(0 * n), at(x * T + y * B), INK, width=1.5)
            drawing.text(at(x * T + y * B) + np.array([6, 0]), "drawn", INK)
        for axis, color, name in ((T, RED, "T"), (B, GREEN, "B"), (n, GOLD, "n")):
            drawing.arrow(at(0 * n), at(axis), color, name, 3)
        drawing.text((left + 120, 230), f"x = {x:.2f},  y = {y:.2f}", INK, 13, "center")
    alt = "In a skewed frame the inverse's x and y add up to n, and the two dot products do not"
    return Still(paint(drawing, (WIDTH, 246)), alt)


def box_search() -> Code:
    """The heart of the NumPy ray caster, folded."""
    return Code(dedent(inspect.getsource(BoxTree.candidates)), "python", "That search in NumPy")
