"""The stage that the labs of lesson 14 share: two lit models, the map, and the rays."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from ...mathematics.arrays import Bytes, Floats
from ...mathematics.mesh import Mesh, edge_list
from ...mathematics.raster import Fragments
from ...mathematics.vectors import angle_between, unit
from ...rendering.bake_job import BakeJob, target_of
from ...rendering.colors import STAGE
from ...rendering.render import surface_at
from ...rendering.sample_scenes import baked_prop, high_prop
from ...rendering.scene import Scene
from ...widgets.canvas import Canvas
from ...widgets.controls import Control
from ...widgets.drawing import Drawing
from ...widgets.lab import Lab, Presets
from ...widgets.pane import Pane
from ...widgets.view import View
from ..baking.ray_diagram import draw_rays

MAP_TILE, RAY_TILE, HEIGHT = 204, 340, 216  # Together they fit a phone.
FAR = 2  # From afar, the GPU reads a map that was halved this often.


@dataclass(frozen=True)
class Shown:
    """What a lab makes of its controls. A `close_up` and its caption take the rays' place."""

    job: BakeJob
    panes: list[Pane]
    readout: str
    close_up: tuple[str, Bytes] | None = None


def bake_lab(
    title: str,
    question: str,
    controls: Mapping[str, Control],
    show: Callable[..., Shown],
    presets: Presets,
) -> Lab:
    """A lab on this stage. `show` takes the values of `controls` by name."""
    show = lru_cache(maxsize=1)(show)  # Moving the light calls for no new bake.
    opening = show(**{name: control.value for name, control in controls.items()})
    view = View(opening.panes[0].scene, panes=2, width=700, height=280)
    canvas = Canvas(MAP_TILE + RAY_TILE, HEIGHT, is_diagram=False).split_at(MAP_TILE, answers=(1,))

    @lru_cache(maxsize=1)
    def fill_canvas(**values: Any) -> None:
        canvas.show(map_and_rays(show(**values)))

    def draw(light: Any, orbit: Any, **values: Any) -> str:
        view.show(show(**values).panes)
        fill_canvas(**values)
        return show(**values).readout

    return Lab(title, question, [[view], [canvas]], {**controls, **view.controls}, draw, presets)


def baked_and_high(job: BakeJob, framing: str = "Whole") -> list[Pane]:
    """The low-poly with its map, and the high-poly. A phone has its light pad over the second."""
    high, low = high_prop(job, framing), baked_prop(job, framing)
    return [Pane("Low-poly, baked", low), Pane("High-poly", high)]


def near_and_far(job: BakeJob) -> list[Pane]:
    """An edge with the whole map, and with the mipmap that it gets at a distance."""
    near, far = (baked_prop(replace(job, halvings=k), "Edge") for k in (0, FAR))
    return [Pane("From near", near), Pane("From afar, enlarged", far)]


def seam(scene: Scene) -> float:
    """By how many degrees the shading jumps across the crate's nearest upright edge."""
    either_side = unit(np.array([(1, 0.3, 1.0001), (1.0001, 0.3, 1)]))
    hits = target_of(scene.mesh).cast(0 * either_side, either_side)
    points = Fragments(hits.hit[None], hits.face, hits.weights)
    return float(angle_between(*surface_at(scene, points).normals))


def map_and_rays(shown: Shown) -> Drawing:
    """The map, and a cut through the meshes and the rays."""
    drawing, side = Drawing("The baked map, and a cut through the meshes and the rays"), HEIGHT - 32
    if shown.close_up:
        drawing.alt = f"The baked map, and a close-up: {shown.close_up[0]}"
        drawing.heading(MAP_TILE + RAY_TILE / 2, shown.close_up[0])
        drawing.image(shown.close_up[1], (MAP_TILE + 32, 28, 1.5 * side, side), smooth=True)
    else:
        angle = np.radians(np.arange(-19.5, 66, 3))
        outward = np.column_stack([np.sin(angle), 0 * angle, np.cos(angle)])
        draw_rays(drawing, shown.job, (MAP_TILE, 0, RAY_TILE, HEIGHT), outward)
        drawing.box((0, 0, MAP_TILE, HEIGHT), STAGE)  # The cut runs on to the left.
    drawing.heading(MAP_TILE / 2, "The map")
    draw_map(drawing, shown.panes[0].scene, 10, 28, side)
    return drawing


def draw_map(drawing: Drawing, scene: Scene, left: float, top: float, side: float) -> None:
    """The scene's map, with the outlines of its UV islands."""
    drawing.image(scene.texels, (left, top, side, side), smooth=True)
    borders = island_borders(scene.mesh)
    for ends in borders[(np.abs(borders - 0.5) <= 0.5).all(axis=(1, 2))]:
        drawing.line((left, top + side) + ends * (side, -side), "#ffffff90", 1)


def island_borders(low: Mesh) -> Floats:
    """The UVs (edges, 2, 2) of the edges that have a face on only one side in the map."""
    uvs, place = np.unique(low.field("uvs").round(6), axis=0, return_inverse=True)
    faces = np.unique(np.sort(place.ravel()[low.faces]), axis=0)
    edges, counts = edge_list(replace(low, faces=faces))
    return np.asarray(uvs[edges[counts == 1]])
