"""The figures of lesson 03."""

import numpy as np
from numpy.typing import ArrayLike

from ..mathematics.arrays import Floats
from ..mathematics.mesh import Mesh, rotation
from ..mathematics.tangents import with_tangents
from ..mathematics.vectors import reject, tilted, unit
from ..rendering.colors import BLUE, FAINT, GOLD, GREEN, INK, RED, SOFT
from ..rendering.outputs import WIDTH, Still
from ..rendering.plots import plot_picture, plots
from ..widgets.diagram_parts import Sketch
from ..widgets.drawing import Drawing
from ..widgets.marks import FRAME_COLORS
from ..widgets.stills import paint


def mesh_and_uvs(mesh: Mesh) -> Still:
    """A small mesh's numbered vertices and faces, seen along -z and in the texture."""
    places = {("x", "y", "In space"): mesh.positions, ("u", "v", "In UV space"): mesh.field("uvs")}
    with plots(2, 290) as axes:
        for plot, ((x, y, title), points) in zip(axes, places.items(), strict=True):
            plot.triplot(points[:, 0], points[:, 1], mesh.faces, color=INK, linewidth=1.5)
            for number, point in enumerate(points):
                dot = {"boxstyle": "circle", "color": GOLD}
                plot.text(*point[:2], number, color="black", ha="center", va="center", bbox=dot)
            for face in mesh.faces:
                corners = " → ".join(map(str, face))
                plot.text(*points[face, :2].mean(axis=0), corners, ha="center", color=SOFT)
            plot.set(title=title, xlabel=x, ylabel=y, aspect="equal")
            plot.margins(0.1)
        return plot_picture(axes, "The same triangles at their positions and at their UVs")


def one_recipe() -> Still:
    """One texel, followed step by step in three frames."""
    texel, drawing = np.array([0.7, 0.42, 0.58]), Drawing()
    turns = {"On a floor": 0, "On a slope": 30, "On a wall": -90}
    for place, (title, degrees) in enumerate(turns.items()):
        frame = rotation((0, 1, 0), degrees)[:3, :3].T
        sketch = Sketch(drawing, (122 + 295 * place, 150), 98)
        drawing.heading(136 + 272 * place, title)
        ground = np.array([(-0.5, -0.5), (0.9, -0.5), (0.9, 0.9), (-0.5, 0.9)]) @ frame[:2]
        drawing.polygon(sketch.at(ground), FAINT + "90")
        walk = np.cumsum([0 * texel, *(texel[:, None] * frame)], axis=0)
        for k, (letter, color) in enumerate(FRAME_COLORS.items()):
            sketch.arrow(1.1 * frame[k], color, letter, 1.2)
            drawing.line(sketch.at(walk[k : k + 2]), color, 4.5)
        sketch.arrow(walk[-1], GOLD, "n", 3)
    alt = "The same steps along T, B and N lead to a different normal in each frame"
    return Still(paint(drawing, (WIDTH, 240)), alt)


def light_in_two_spaces() -> Still:
    """A frame, a normal and a light from the side: as they lie in the world, and turned upright."""
    lean, light, drawing = 28, -32, Drawing()  # Degrees from N, toward T.
    spaces = {
        "World space: the texel is carried out": (220, -30, "n", "l"),
        "Tangent space: the light is carried in": (596, 0, "m", "l in tangent space"),
    }
    for title, (x, turn, normal_name, light_name) in spaces.items():

        def at(degrees: ArrayLike, radius: float, x: int = x, turn: int = turn) -> Floats:
            return np.asarray(
                (x, 190) + radius * tilted(np.add(degrees, turn), 0)[..., ::2] * (1, -1)
            )

        drawing.heading(x, title)
        drawing.line(at([-90, 90], 125), SOFT, 3)
        drawing.line(at(np.linspace(light, lean, 20), 50), INK, 1)
        drawing.text(at(light / 2, 66), f"{lean - light}°", INK, 12, "center")
        arrows = [(90, RED, "T"), (0, BLUE, "N"), (lean, GOLD, normal_name), (light, INK, "")]
        for degrees, color, name in arrows:
            drawing.arrow(at(0, 0), at(degrees, 130), color, name)
        drawing.text(at(light, 140), light_name, INK, 15, "right", bold=True)
    alt = "The normal and the light are at the same angle in world space and in tangent space"
    return Still(paint(drawing, (WIDTH, 264)), alt)


def flat_frames(mesh: Mesh) -> Still:
    """T and B at every vertex of a mesh that lies in the xy plane, over lines of equal u and v."""
    mesh = with_tangents(mesh)
    (x, y, _), (tx, ty, _, w) = mesh.positions.T, mesh.field("tangents").T
    with plots(height=340) as plot:
        for coordinate in mesh.field("uvs").T:
            lines = {"colors": SOFT, "linewidths": 0.6, "linestyles": "solid"}
            plot.tricontour(x, y, mesh.faces, coordinate, np.linspace(-1, 2, 25), **lines)
        for letter, color, axis in (("T", RED, (tx, ty)), ("B", GREEN, (-w * ty, w * tx))):
            plot.quiver(x, y, *axis, color=color, scale=5, scale_units="xy", width=0.007, zorder=3)
            tip = (x[-1] + 0.28 * axis[0][-1], y[-1] + 0.28 * axis[1][-1])
            plot.text(*tip, letter, color=color, weight="bold", ha="center", va="center", size=12)
        plot.set(xlabel="x", ylabel="y", aspect="equal", xlim=(-1.4, 1.4), ylim=(-1.3, 1.4))
        plot.set_title("Lines of equal u and v, and the frames")
        return plot_picture(plot, "On a planar mesh, T follows u, and B is at right angles to it")


def unfolding() -> Still:
    """A cube, cut along its seams: closed, half open, and flat in the texture."""
    drawing, square = Drawing(), np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]) / 2
    stages = {"Cut along the yellow seams": 90, "Unfold": 50, "Two UV islands": 0}
    for place, (title, degrees) in enumerate(stages.items()):
        drawing.heading(136 + 272 * place, title)
        sketch = Sketch(drawing, (136 + 272 * place, 190), 74)
        hinged = (square + np.array([0, 0.5, 0])) @ rotation((1, 0, 0), degrees)[:3, :3].T
        turns = [rotation((0, 0, 1), turn)[:3, :3] for turn in (0, 90, -90, 180)]
        sides = [(hinged + np.array([0, 0.5, 0])) @ turn.T for turn in turns]
        lid = square + np.array([0, 0, 1 + (90 - degrees) / 80] if degrees else [1.1, 1.1, 0])
        for number, face in enumerate([square, *sides, lid]):
            corners = sketch.at(face) if degrees else (674, 146) + 62 * face[:, :2] * (1, -1)
            drawing.polygon(corners, "#33465e", SOFT, 1)
            if number:  # A side stays joined to the bottom. The lid is cut off all around.
                drawing.line(corners[[1, 2, 3, 0, 1] if number == 5 else [1, 2, 3, 0]], GOLD, 2)
    drawing.box((570, 38, 216, 216), None, FAINT)
    drawing.text((794, 250), "u", RED, 15, bold=True)
    drawing.text((556, 42), "v", GREEN, 15, bold=True)
    return Still(paint(drawing, (WIDTH, 264)), "A cube is cut open, and laid flat in the texture")


def triangle_edges() -> Still:
    """A triangle's two edges as steps along u and v, and as the same steps along T and B."""
    drawing, edges = Drawing(), np.array([(1.0, 0.3), (0.3, 1.0)])
    views = {
        "In the texture": ((90, 230), [(200, 0), (0, -170)], ("", "")),
        "In space": ((470, 236), [(230, -34), (40, -150)], (" T", " B")),
    }
    for title, (origin, axes, (along_u, along_v)) in views.items():
        drawing.heading(origin[0] + 120, title)
        drawing.polygon([origin, *(origin + edges @ axes)], BLUE + "30")
        for number, edge in zip("₁₂", edges, strict=True):
            bend, tip = origin + np.array([edge * (1, 0), edge]) @ axes
            drawing.line([origin, bend], RED, 2 if number == "₁" else 6)
            drawing.line([bend, tip], GREEN, 2)
            drawing.arrow(origin, tip, INK, f"e{number}" if along_u else "")
            drawing.text(bend + np.array([-26, 18]), f"Δu{number}{along_u}", RED, 15, "center")
            drawing.text((bend + tip) / 2 + (8, 0), f"Δv{number}{along_v}", GREEN, 15)
    alt = "Each edge is a step along u and a step along v. In space, those steps follow T and B"
    return Still(paint(drawing, (WIDTH, 262)), alt)


def gram_schmidt() -> Still:
    """A tangent loses its part along N, and gets its length back."""
    drawing, N, T = Drawing(), np.array([0.0, -1]), np.array([0.83, -0.56])
    rest, size = reject(T, N), 150
    titles = ("T leans toward N", "Take that part away", "Normalize")
    steps = zip(titles, (T, rest, unit(rest, 0)), ("T", "", "T ′"), strict=True)
    for place, (title, arrow, name) in enumerate(steps):
        origin = np.array([50.0 + 272 * place, 206])
        drawing.heading(origin[0] + 80, title)
        drawing.arrow(origin, origin + size * N, BLUE, "N")
        drawing.arrow(origin, origin + size * arrow, RED, name)
        if place == 1:
            drawing.arrow(origin, origin + size * T, SOFT, "T", 1.2)
            drawing.arrow(origin + size * T, origin + size * rest, GOLD)
            drawing.text(origin + size * (T + rest) / 2 + (8, 0), "−(N·T) N", GOLD, 15)
    return Still(paint(drawing, (WIDTH, 222)), "Gram-Schmidt makes T perpendicular to N")
