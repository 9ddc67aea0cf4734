"""Lab: the wall with a normal map alone, with parallax, and as real geometry."""

from dataclasses import replace
from typing import Any

import numpy as np

from ...mathematics.arrays import Floats
from ...mathematics.parallax import METHODS, DepthAt, hit_uv
from ...mathematics.vectors import length, unit
from ...rendering.camera import Camera
from ...rendering.mapping import depths_of
from ...rendering.render import summarize
from ...rendering.sample_scenes import WALL_DEPTH, deep_wall, sunken_plane, wall_heights
from ...rendering.scene import Parallax
from ...widgets.controls import choice, slider, switch
from ...widgets.lab import Lab
from ...widgets.pane import Pane
from ...widgets.view import View

FINEST = 64  # The layers of the picture that errors are measured against: all that the shader has.
UVS = np.random.RandomState(0).rand(400, 2)  # Where the readout measures.


def parallax_wall() -> Lab:
    """Orbit a wall that is drawn with parallax, beside one that really has its relief."""
    opening = replace(deep_wall(), camera=Camera(-54, 6, half_height=1.3))
    view, depth_at = View(opening, height=300), depths_of(opening)

    def panes(method: str, layers: int, scale: float, show: str, **on: Any) -> list[Pane]:
        way = Parallax(wall_heights(), scale, method, layers, on["shadows"])
        # The shader scales the map's slopes, so that no new map has to be made and sent.
        strength = scale / WALL_DEPTH if on["matched"] else 1
        scene = replace(opening, parallax=way, strength=strength)
        plain = replace(scene, parallax=None)
        if show == "Error":
            right = replace(scene, parallax=replace(way, method="Occlusion", layers=FINEST))
            last = Pane("Error", scene, "texels", right, 8)
        else:
            only_shadows = replace(way, method="None") if way.shadows else None
            sunken = sunken_plane(wall_heights(), scale, cells=85)
            real = replace(scene, mesh=sunken, parallax=only_shadows)
            last = Pane("Real relief", real)
        return [Pane("Normal map alone", plain), Pane(f"Parallax: {method.lower()}", scene), last]

    def draw(method: str, layers: int, scale: float, **values: Any) -> str:
        view.show(panes(method, layers, scale, **values))
        camera = view.panes[0].scene.camera
        if camera.position[2] <= 0:
            return "You are behind the wall. Orbit back, or press Reset."
        truth = hits(depth_at, "Occlusion", FINEST, scale, camera)
        plain, chosen = (
            256 * length(hits(depth_at, name, layers, scale, camera) - truth)
            for name in ("None", method)
        )
        return (
            f"Error with parallax: {summarize(chosen, 'texels')}\n"
            f"With the normal map alone: {summarize(plain, 'texels')}"
        )

    return Lab(
        "The wall from the side",
        "Two of these walls are two triangles each. What gives them away?",
        [[view]],
        {
            "method": choice("Method", METHODS[1:], "Occlusion"),
            "layers": slider("Layers", 1, 32, 16),
            "scale": slider("Depth scale", 0, 0.12, WALL_DEPTH, 0.01),
            "show": choice("Third picture", ["Real relief", "Error"]),
            "shadows": switch("Self-shadowing"),
            "matched": switch("Normal map follows the depth", True),
            **view.controls,
        },
        draw,
        {
            "Too few layers": {"method": "Steep", "layers": 4, "scale": 0.1},
            "Grazing": {"orbit": (-76, 6), "show": "Error"},
            "Low light": {"shadows": True, "orbit": (-20, 8), "light": (-0.2, 0.8, 0.57)},
            "No depth": {"scale": 0, "matched": False},
        },
    )


def hits(depth_at: DepthAt, method: str, layers: int, scale: float, camera: Camera) -> Floats:
    """A method's UVs for the rays that enter at UVS. On this plane, tangent space is the world."""
    points = np.column_stack([2 * UVS - 1, np.zeros(len(UVS))])
    return hit_uv(method, UVS, unit(camera.position - points), depth_at, scale, layers)
