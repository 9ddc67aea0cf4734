"""Lab: tangent frames on a mesh."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...exercises.exercise import Function
from ...mathematics.arrays import Floats
from ...mathematics.encoding import decode
from ...mathematics.frames import tangent_to_world
from ...mathematics.lighting import CLAY
from ...mathematics.mesh import Mesh, rotation, transform
from ...mathematics.sampling import nearest_texel
from ...mathematics.tangents import with_tangents
from ...mathematics.vectors import length
from ...rendering.colors import GOLD, SOFT
from ...rendering.outputs import WIDTH
from ...rendering.own_scene import subsampled, with_own
from ...rendering.sample_scenes import mask, wall
from ...rendering.scene import Scene
from ...samples import shapes
from ...widgets import marks
from ...widgets.canvas import Canvas
from ...widgets.controls import Value, choice, slider, switch
from ...widgets.diagram_parts import TexelGrid, ring, swatch
from ...widgets.drawing import Drawing, triple
from ...widgets.lab import Lab, Settings
from ...widgets.pane import Pane
from ...widgets.view import View
from ..learner_function import answer_for_maps, learner_function_lab
from ..surface_points import CAMERA, SurfacePoint, frames_at, spread_out

SIDEBAR = 176


def frames(
    normals: ArrayLike | None = None, mesh: Mesh | None = None, build_tbn: Function | None = None
) -> Lab:
    """Orbit, turn and bend a mesh with its frames. Give it your `build_tbn` to draw with that."""
    if build_tbn is not None:
        return your_frames(with_own(mask(), normals, mesh), answer_for_maps("build_tbn", build_tbn))
    base = replace(with_own(wall(), normals, mesh), camera=CAMERA)
    meshes = {"Yours": base.mesh} if mesh else {}
    meshes |= {"Plane": shapes.plane(12), "Cube": shapes.cube(6), "Cylinder": shapes.cylinder()}
    meshes |= {"Sphere": shapes.sphere(), "Torus": shapes.torus()}
    view, canvas = View(base, 1, WIDTH - SIDEBAR, 380), Canvas(SIDEBAR, 400)
    picked = Value(None)

    def bent(shape: str, bend: int) -> Mesh:
        curl = bend_like_an_arm if shape == "Cylinder" else shapes.bend
        curled = curl(meshes[shape], bend) if bend else meshes[shape]
        return curled if curled.tangents is not None else with_tangents(curled)

    def posed(shape: str, turn: int, bend: int) -> Mesh:
        return transform(bent(shape, bend), rotation((0, 0, 1), turn))

    def spots(shape: str) -> list[SurfacePoint]:
        others = [(face, (1 / 3,) * 3) for face in spread_out(meshes[shape])]
        near = (
            (-0.5, -0.8) if shape == "Cylinder" else (-0.75, -0.25)
        )  # A place at which bending changes the frame.
        return [opening_spot(replace(base, mesh=posed(shape, 0, 0)), near), *others]

    @lru_cache(maxsize=1)  # Moving the light changes neither the marks nor the sidebar.
    def marked(
        shape: str, turn: int, bend: int, all_frames: bool, spot: SurfacePoint | None
    ) -> tuple[Pane, str]:
        scene, (first, *others) = replace(base, mesh=posed(shape, turn, bend)), spots(shape)
        at, uv, T, B, N = frames_at(scene.mesh, [spot or first])
        row, column = nearest_texel(scene.texels.shape, uv[0])
        rgb = scene.texels[row, column]
        n = tangent_to_world(decode(rgb), T, B, N)
        parts = [marks.frames(at, T, B, N, 0.5), marks.arrows(at + 0.06 * N, 0.8 * n, GOLD, 0.016)]
        parts.append(marks.labels(at + 0.06 * N + 0.93 * n, "n", GOLD, 0.17))
        parts.append(marks.world_axes(CAMERA.half_height, view.pane_width / view.picture_size[1]))
        if all_frames and others:
            there = frames_at(scene.mesh, others)
            clear = length(there[0] - at)[:, 0] > 0.85
            places, _uv, t, b, outward = (values[clear] for values in there)
            parts.append(marks.frames(places, t, b, outward, 0.28))
        pane = Pane("Drag to orbit, click to pick a point", scene, marks=marks.together(parts))
        canvas.show(sidebar(scene, int(row), int(column), uv[0]))
        return pane, (
            f"The texel's {triple(decode(rgb), 2)} becomes n = {triple(n, 2)}\n"
            f"T = {triple(T, 2)},   B = {triple(B, 2)},   N = {triple(N, 2)}"
        )

    def draw(light: Any, orbit: Any, **pose: Any) -> str:
        pane, readout = marked(**pose)
        view.show([pane])
        return readout

    def follow(moved: str, _: Settings) -> Settings:
        return {"spot": None} if moved == "shape" else {}

    view.on_click(lambda face, weights: setattr(picked, "value", (face, tuple(weights))))
    return Lab(
        "A frame at every point",
        "Turn the mesh, then bend it. What changes at the picked point, and what does not?",
        [[view, canvas]],
        {
            "shape": choice("Shape", list(meshes), "Yours" if mesh else "Cylinder"),
            "turn": slider("Turn about z (°)", -180, 180, 0),
            "bend": slider("Bend (°)", -60, 60, 0),
            "all_frames": switch("More frames", True),
            "spot": picked,
            **view.controls,
        },
        draw,
        {
            "Bent plane": {"shape": "Plane", "bend": 60},
            "Turned cube": {"shape": "Cube", "turn": 35},
            "Pinched pole": {"shape": "Sphere", "orbit": (24, 62)},
        },
        follow=follow,
    )


def bend_like_an_arm(mesh: Mesh, degrees: float) -> Mesh:
    """The mesh bent sideways along y. Bending a cylinder about its axis would hardly show."""
    y_to_x = rotation((1, 1, 1), -120)
    return transform(shapes.bend(transform(mesh, y_to_x), degrees), y_to_x.T)


def opening_spot(scene: Scene, near: tuple[float, float]) -> SurfacePoint:
    """A visible point near that place in the picture, where n differs clearly from N."""
    random = np.random.RandomState(0)
    faces = random.randint(len(scene.mesh.faces), size=6000).tolist()
    tried = list(zip(faces, map(tuple, random.dirichlet((1, 1, 1), 6000)), strict=True))
    at, uv, _, _, N = frames_at(scene.mesh, tried)
    green = scene.texels[nearest_texel(scene.texels.shape, uv)][:, 1] / 255
    x, y, nearness = CAMERA.axes @ at.T
    aside, turned_away = np.hypot(x - near[0], y - near[1]), N @ CAMERA.axes[2] < 0.5
    return tried[int(np.argmax(green - 0.8 * aside + 0.3 * nearness - turned_away))]


def your_frames(scene: Scene, build_tbn: Function) -> Lab:
    """A lab that draws the mask with a learner's `build_tbn`. Its mirrored half is the test."""

    def three_maps(*corners: Floats) -> tuple[Floats, ...]:
        return tuple(np.moveaxis(build_tbn(*corners), 1, 0))

    scene = replace(scene, color=CLAY)
    return learner_function_lab("Your build_tbn", scene, "degrees", build_tbn=three_maps)


def sidebar(scene: Scene, row: int, column: int, uv: Floats) -> Drawing:
    """The picked point in the map, and its texel."""
    drawing, grid = (
        Drawing(f"The picked texel: row {row}, column {column}"),
        TexelGrid(scene.texels.shape, (6, 28, 162, 162)),
    )
    drawing.heading(87, "In the map")
    drawing.image(subsampled(scene.texels, 256), grid.box, smooth=True)
    ring(drawing, grid.center(row, column))
    drawing.text((87, 208), f"UV {triple(uv % 1, 2)}", align="center")
    drawing.text((87, 228), f"row {row}, column {column}", SOFT, 12, "center")
    drawing.text((87, 266), "Its texel", align="center", bold=True)
    swatch(drawing, (47, 280, 80, 70), scene.texels[row, column])
    return drawing
