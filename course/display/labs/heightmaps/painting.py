"""Lab: paint a height map."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ....mathematics.arrays import Floats, as_map
from ....mathematics.heightmaps import height_to_normals as central_normals
from ....mathematics.heightmaps import sobel_slopes, upright
from ....mathematics.lettering import arc, distance_to
from ....mathematics.sampling import mix
from ....mathematics.subjects import brick_heights, ease
from ....mathematics.vectors import FLAT, angle_between, unit
from ....teaching.exercises.entry import Function
from ....teaching.scene import NormalMap, Scene, thinned
from ....teaching.trials import AnswerError
from ...canvas import Canvas, Pointer
from ...controls import Value, choice, slider
from ...drawing import Drawing
from ...lab import WIDTH, Lab, Presets
from ...pane import Pane
from ...sketches import TexelGrid
from ...view import View
from .._yours import lifted, show_yours

SIZE, GROUND = 128, 0.3
BRUSHES = {"Raise": 0.85, "Lower": 0.0, "Erase": GROUND}


class Brush:
    """Paints each stroke as a whole, so that the speed of the hand does not matter."""

    def __init__(self, heights: Floats) -> None:
        self.before, self.last = heights, np.zeros(2)
        self.distance = np.full(heights.shape, np.inf)

    def drag(self, heights: Floats, points: list[Pointer], level: float, radius: float) -> Floats:
        """The heights after dragging on through `points`, whose x is a column and y a row."""
        texels = np.indices(heights.shape, dtype=float).transpose(1, 2, 0)[..., ::-1]
        for x, y, pressed in points:
            here = np.array([x, y])
            if pressed or heights.shape != self.before.shape:
                self.before, self.last = heights, here
                self.distance = np.full(heights.shape, np.inf)
            # A piece needs some length, even for a click.
            piece = np.array([[self.last + 1e-6, here]])
            self.distance, self.last = np.minimum(self.distance, distance_to(texels, piece)), here
            heights = mix(self.before, np.array(level), ease(1 - self.distance / radius))
        return heights


def smiley() -> Floats:
    """Something to start from: raised eyes and mouth, inside a groove."""
    heights = np.full((SIZE, SIZE), GROUND)
    eyes = [([(x, 44.0), (x, 52.0)], "Raise", 11) for x in (46.0, 82.0)]
    groove = [point for start in range(0, 360, 60) for point in arc(64, 64, 54, start, start + 60)]
    mouth = [point for start in (25, 90) for point in arc(64, 64, 29, start, start + 65)]
    for line, tip, radius in [*eyes, (mouth, "Raise", 9), (groove, "Lower", 6)]:
        points = [Pointer(x, y, not i) for i, (x, y) in enumerate(line)]
        heights = Brush(heights).drag(heights, points, BRUSHES[tip], radius)
    return heights


def paint(height: ArrayLike | None = None, height_to_normals: Function | None = None) -> Lab:
    """Paint heights (0..1) and watch the normals follow. Give it your `height_to_normals` too."""
    start = smiley() if height is None else thinned(as_map(height, "height"), SIZE)
    yours = height_to_normals and lifted("height_to_normals", height_to_normals)
    side = WIDTH // (4 if yours else 3)
    view = View(Scene(), 3 if yours else 2, WIDTH - side, in_kernel=bool(yours))
    canvas, brush, painted = Canvas(side, view.size[1]), Brush(start), Value(start)

    def grid() -> TexelGrid:
        return TexelGrid(painted.value.shape, (2, 28, side - 4, side))

    def draw(heights: Floats, strength: float, noise: int, method: str = "", **_: Any) -> str:
        noisy = heights + np.random.RandomState(0).normal(0, noise / 255, heights.shape)
        drawing = Drawing("The height map, to paint on")
        drawing.heading(side / 2, "Heights (paint here)")
        drawing.image(noisy * 255, grid().box, smooth=True)
        canvas.show(drawing)
        if yours:
            right = Scene(NormalMap(central_normals(noisy, strength)))
            return show_yours(
                view, right, lambda: drawn_by(yours, right, noisy, strength), "degrees"
            )
        return show_filters(view, heights * strength, noisy * strength, method)

    def drag(points: list[Pointer]) -> None:
        (left, top, _, _), texel, values = grid().box, grid().texel, lab.values
        points = [
            Pointer((x - left) / texel - 0.5, (y - top) / texel - 0.5, p) for x, y, p in points
        ]
        painted.value = brush.drag(
            painted.value, points, BRUSHES[values["brush"]], values["radius"]
        )

    canvas.on_pointer(drag)
    controls = {
        "brush": choice("Brush", list(BRUSHES)),
        "radius": slider("Radius (texels)", 2, 24, 9),
        "strength": slider("Strength (texels)", 0, 30, 10, 0.5),
        "noise": slider("Noise (levels)", 0, 12, 0),
        "heights": painted,
        **view.controls,
    }
    presets: Presets = {
        "Blank": {"heights": np.full((SIZE, SIZE), GROUND)},
        "Brick wall": {"heights": brick_heights()[::2, ::2], "strength": 5},
    }
    title, question = "Paint with your code", "Can you paint a shape that your code gets wrong?"
    if not yours:
        title = "Paint a height map"
        question = "What color is the top of a plateau? Does it depend on how high the plateau is?"
        controls["method"] = choice("Slopes by", ["Central differences", "Sobel", "Both"])
        presets["Noisy: central beside Sobel"] = {"noise": 6, "method": "Both"}
    lab = Lab(title, question, [[canvas, view]], controls, draw, presets)
    return lab


def drawn_by(yours: Function, scene: Scene, heights: Floats, strength: float) -> Scene:
    """The scene with the map that a learner's function makes."""
    normals = yours(heights, strength)
    if np.isnan(normals).any():
        raise AnswerError("Your height_to_normals returned NaN or infinity.")
    return replace(scene, relief=NormalMap(normals))


def show_filters(view: View, clean: Floats, noisy: Floats, method: str) -> str:
    """Show one filter's map and its lit result, or both filters lit. Return the readout."""
    maps = {
        "Central differences": central_normals(noisy),
        "Sobel": unit(upright(sobel_slopes(noisy))),
    }
    scenes = {name: Scene(NormalMap(normals)) for name, normals in maps.items()}
    if method == "Both":
        view.show([Pane(name, scene) for name, scene in scenes.items()])
    else:
        view.show([Pane("Normal map", scenes[method], "normals"), Pane("Lit", scenes[method])])
    truth = central_normals(clean)
    central, sobel = (angle_between(normals, truth).mean() for normals in maps.values())
    steepest = angle_between(maps.get(method, maps["Sobel"]), FLAT).max()
    return (
        f"Steepest tilt: {steepest:.1f}°\n"
        f"Mean error against the map without noise: central {central:.2f}°, Sobel {sobel:.2f}°"
    )
