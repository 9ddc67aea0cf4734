"""Lab: paint a height map."""

from dataclasses import replace
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import ArrayLike

from ...exercises.checker.trials import AnswerError
from ...exercises.exercise import Function
from ...mathematics.arrays import Floats
from ...mathematics.heightmaps import height_to_normals as central_normals
from ...mathematics.heightmaps import slope_normals, sobel_slopes
from ...mathematics.ranges import as_heights
from ...mathematics.vectors import FLAT, angle_between, unit
from ...rendering.outputs import WIDTH
from ...rendering.own_scene import subsampled
from ...rendering.scene import NormalMap, Scene
from ...samples.maps import brick_heights
from ...widgets.canvas import Canvas, Pointer
from ...widgets.controls import Value, choice, slider
from ...widgets.diagram_parts import TexelGrid
from ...widgets.drawing import Drawing
from ...widgets.lab import Lab, Presets
from ...widgets.pane import Pane
from ...widgets.view import View
from ...widgets.work import Work
from ..learner_function import answer_for_maps, show_learner_scene
from .brush import BRUSHES, GROUND, SIZE, Brush, smiley


def paint(height: ArrayLike | None = None, height_to_normals: Function | None = None) -> Lab:
    """Paint heights (0..1) and watch the normals follow. Give it your `height_to_normals` too."""
    start = smiley() if height is None else subsampled(as_heights(height, "height"), SIZE)
    yours = height_to_normals and answer_for_maps("height_to_normals", height_to_normals)
    side = WIDTH // (4 if yours else 3)
    view = View(
        Scene(), 3 if yours else 2, WIDTH - side, in_kernel=bool(yours), needs_captions=True
    )
    canvas = Canvas(side, view.size[1], is_diagram=False)
    brush, painted = Brush(start), Value(start)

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
            return show_learner_scene(
                view, right, lambda: drawn_by(yours, right, noisy, strength), "degrees"
            )
        return show_filters(view, heights * strength, noisy * strength, method)

    def drag(points: list[Pointer]) -> None:
        (left, top, _, _), texel, values = grid().box, grid().texel, lab.values
        points = [
            Pointer((x - left) / texel - 0.5, (y - top) / texel - 0.5, p) for x, y, p in points
        ]
        if any(point.pressed for point in points):
            lab.history.remember("heights")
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
    name = "paint-with-code" if yours else "paint"
    work = Work(name if height is None else f"{name}/{crc32(start.tobytes()):x}", "heights")
    lab = Lab(
        title, question, [[canvas, view]], controls, draw, presets, own=["heights"], work=work
    )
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
        "Sobel": unit(slope_normals(sobel_slopes(noisy))),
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
        "Mean angle from the reference (central differences, no noise): "
        f"central {central:.2f}°, Sobel {sobel:.2f}°"
    )
