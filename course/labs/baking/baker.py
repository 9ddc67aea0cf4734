"""Lab: a dense mesh, a coarse one, and the coarse one with the baked map."""

from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from ...files.images import save_normal_map
from ...mathematics.arrays import Floats
from ...mathematics.baking import as_reach, as_surface
from ...mathematics.mesh import Mesh
from ...mathematics.vectors import length
from ...rendering.camera import Camera
from ...rendering.colors import FAINT, INK, SOFT
from ...rendering.outputs import WIDTH
from ...rendering.render import BACKGROUND, error_colors, summarize
from ...rendering.scene import THREE_QUARTERS, Lighting, NormalMap, Scene, unmapped
from ...samples import bake_meshes, shapes
from ...widgets import marks
from ...widgets.canvas import Canvas
from ...widgets.controls import Control, choice, slider
from ...widgets.drawing import Drawing
from ...widgets.lab import Lab, Presets, Settings
from ...widgets.pane import Pane, error_scale
from ...widgets.transfer import Transfer, png_downloads
from ...widgets.view import View
from .bake_cache import PIPELINES, BakeCache, mesh_bytes

FINISH = Lighting(diffuse=0.7, ambient=0.22, specular=0.25, shininess=40, blinn=True)
LIGHT, TOP_ERROR = (-0.55, 0.55, 0.63), 20
# Per model, its camera, and its map's width over its height.
MODELS = {"Die": (THREE_QUARTERS, 1.5), "Mask": (Camera(18, 6), 0.5)}
REACHES = {"Die": 0.2, "Mask": 0.25}


@cache
def bake_cache_of(model: str) -> BakeCache:
    """One of the lesson's pairs of meshes."""
    if model == "Mask":
        return BakeCache(shapes.mask(), bake_meshes.dense_mask(160), REACHES[model])
    return BakeCache(bake_meshes.coarse_die(), bake_meshes.dense_die(60), REACHES[model])


def own_bake_cache(low: Mesh, high: Mesh, reach: float | None) -> tuple[BakeCache, float]:
    """A caller's meshes, moved and scaled together to fit the view, and that scale."""
    reach = as_reach(reach, as_surface(low, "low"))
    points = np.vstack([low.positions, as_surface(high, "high").positions])
    center = (points.min(axis=0) + points.max(axis=0)) / 2
    scale = 1.4 / (length(points - center).max() or 1)
    low, high = (replace(mesh, positions=(mesh.positions - center) * scale) for mesh in (low, high))
    return BakeCache(low, high, reach * scale), float(scale)


def baker(low: Mesh | None = None, high: Mesh | None = None, reach: float | None = None) -> Lab:
    """Bake a die or the mask, or your own `high` onto your own `low`, and compare the results."""
    own, scale, models = None, 1.0, MODELS
    if low is not None and high is not None:
        (own, scale), models = own_bake_cache(low, high, reach), {"Yours": (THREE_QUARTERS, 1.0)}
    elif low is not None or high is not None or reach is not None:
        raise ValueError("low, high: expected both meshes, or no arguments at all")
    # Bake once now, so that bad meshes fail before any widget is made.
    first = own or bake_cache_of("Die")
    first.record((32, 32), "tangent", first.reach)
    view = View(Scene(camera=THREE_QUARTERS, light=LIGHT))
    canvas = Canvas(WIDTH, 196).split_at(250, 494, answers=(1, 2))

    @cache
    def bare_panes(model: str) -> tuple[list[Pane], Floats]:
        bakes, look = own or bake_cache_of(model), Scene(camera=models[model][0], lighting=FINISH)
        coarse = replace(look, mesh=bakes.low)
        wires = (
            marks.wires(bakes.low, radius=0.008) if len(bakes.low.faces) < 999 else marks.NO_MARKS
        )
        dense = Pane("Dense", replace(look, mesh=unmapped(bakes.high)))
        return [dense, Pane("Coarse", coarse, marks=wires)], bakes.errors(coarse)

    def baked_map(model: str, size: str, space: str, reach: float, padding: int) -> Floats:
        bakes = own or bake_cache_of(model)
        return bakes.normals(map_shape(model, size), space.lower(), reach * scale, padding)

    def map_shape(model: str, size: str) -> tuple[int, int]:
        return int(size), round(int(size) * models[model][1])

    @lru_cache(maxsize=1)
    def baked(
        model: str, size: str, space: str, reach: float, padding: int
    ) -> tuple[list[Pane], str]:
        bakes, normals = own or bake_cache_of(model), baked_map(model, size, space, reach, padding)
        scene = Scene(NormalMap(normals), bakes.low, pipeline=PIPELINES[space.lower()])
        (panes, bare), errors = bare_panes(model), bakes.errors(scene)
        canvas.show(sheet(bakes, scene, bare, errors))
        mapped = replace(scene, camera=models[model][0], lighting=FINISH)
        record = bakes.record(map_shape(model, size), space.lower(), reach * scale)
        readout = f"Error with the map: {summarize(errors, 'degrees')}\n{record}"
        return [*panes, Pane("Coarse, with the map", mapped)], readout

    def draw(light: Any, orbit: Any, **settings: Any) -> str:
        panes, readout = baked(**settings)
        view.show(panes)
        return readout

    def write_map(bits: int, folder: Path) -> Path:
        settings = {name: v for name, v in lab.values.items() if name not in view.controls}
        path = folder / f"baked-{settings['space'].lower()}-space.png"
        save_normal_map(path, baked_map(**settings), bits)
        return path

    def follow(moved: str, values: Settings) -> Settings:
        return facing(values["model"]) if moved == "model" else {}

    def facing(model: str) -> Settings:
        orbit = models[model][0].azimuth, models[model][0].elevation
        return {"model": model, "orbit": orbit, "reach": REACHES.get(model, first.reach / scale)}

    presets: Presets = {"Object space": {"space": "Object"}}
    presets["No padding"] = {"space": "Object", "size": "64", "padding": 0}
    if own is None:
        presets["The mask"] = {**facing("Mask"), "size": "256"}
        presets["Mirrored, in object space"] = {**presets["The mask"], "space": "Object"}
    lab = Lab(
        "Bake it",
        "The third model is as coarse as the second, and looks like the first. What gives it away?",
        [[view], [canvas]],
        {
            "model": choice("Model", list(models)),
            "size": choice("Rows of texels", ["32", "64", "128", "256"], "128"),
            "space": choice("Space", ["Tangent", "Object"]),
            "reach": reach_slider(first.reach / scale),
            "padding": slider("Padding (texels)", 0, 8, 4),
            **view.controls,
        },
        draw,
        presets,
        follow=follow,
        extras=[Transfer(png_downloads(write_map)).add_class("nm-wide")],
    )
    return lab


def reach_slider(reach: float) -> Control:
    """From next to nothing to two and a half times a good reach, in the meshes' own units."""
    step = float(10 ** np.floor(np.log10(reach / 10)))
    return slider("Reach", step, round(2.5 * reach / step) * step, reach, step)


def sheet(bakes: BakeCache, scene: Scene, bare: Floats, errors: Floats) -> Drawing:
    """The map, its error in the same layout, and what each of the three meshes costs."""
    drawing = Drawing("The baked map, its error, and a table of triangles, bytes and errors")
    rows, columns, _ = scene.texels.shape
    height = 156
    width = height * columns / rows
    drawing.heading(125, "The map")
    drawing.image(scene.texels, (125 - width / 2, 30, width, height))
    error_scale(drawing, 250, 234, "Error", TOP_ERROR, "degrees")
    colors = error_colors(bakes.error_map(errors), TOP_ERROR)
    colors = np.where(np.isnan(colors), BACKGROUND, colors)
    drawing.image(colors, (367 - width / 2, 30, width, height), smooth=True)
    low, high = bakes.low, bakes.high
    # A position and a normal are 6 floats. The map needs a UV and a tangent too, 6 more.
    table = [
        ("Dense", len(high.faces), mesh_bytes(high, 6), np.zeros(1)),
        ("Coarse", len(low.faces), mesh_bytes(low, 6), bare),
        ("With map", len(low.faces), mesh_bytes(low, 12) + scene.texels.size, errors),
    ]
    edges = (640, 722, 806)
    for x, title in zip(edges, ("triangles", "bytes", "mean error"), strict=True):
        drawing.text((x, 48), title, SOFT, 12, "right")
    for row, (name, triangles, size, error) in enumerate(table):
        y, mean = 80 + 32 * row, f"{error.mean():.2f}°" if error.size else "no hits"
        drawing.line([(504, y - 16), (806, y - 16)], FAINT, 1)
        drawing.text((504, y), name, INK, bold=True)
        for x, text in zip(edges, (f"{triangles:,}", f"{size:,}", mean), strict=True):
            drawing.text((x, y), text, INK, 13, "right")
    return drawing
