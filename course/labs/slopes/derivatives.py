"""Lab: a frame from screen-space derivatives, beside the mesh's own tangents."""

from dataclasses import replace
from typing import Any

from numpy.typing import ArrayLike

from ...mistakes.baking import baked_cube, baked_for_smooth_cube
from ...rendering.own_scene import own_normals, with_own
from ...rendering.sample_scenes import wall_on
from ...widgets.controls import choice
from ...widgets.lab import Lab, Settings
from ...widgets.pane import Pane
from ...widgets.view import View

REMARKS = {
    "Plane": "The UVs are square and the surface is not curved, so the two frames are the same.",
    "Cylinder": "The UVs are nearly square, and so the two frames nearly agree.",
    "Sphere": "The UVs are squeezed toward the poles. Only the derivatives take note of that.",
    "Baked cube": "This map was baked for MikkTSpace's frame, and is right in no other.",
}


def derivatives(normals: ArrayLike | None = None) -> Lab:
    """Draw a map without tangents, and see on which meshes that shows."""
    scenes = {name: with_own(wall_on(name.lower()), normals) for name in list(REMARKS)[:-1]}
    own = None if normals is None else own_normals(normals, 256)
    scenes["Baked cube"] = baked_cube() if own is None else baked_for_smooth_cube(own)
    view = View(scenes["Baked cube"], height=250)

    def panes(surface: str) -> list[Pane]:
        right, other = scenes[surface], replace(scenes[surface], derivatives=True)
        difference = Pane("Difference", other, "degrees", right, 20)
        return [Pane("MikkTSpace", right), Pane("Derivatives", other), difference]

    def draw(surface: str, **_: Any) -> str:
        view.show(panes(surface))
        return f"Difference: {view.error(rows=80)}\n{REMARKS[surface]}"

    def follow(moved: str, values: Settings) -> Settings:
        return view.facing(scenes[values["surface"]]) if moved == "surface" else {}

    return Lab(
        "A frame without tangents",
        "The middle picture uses no tangents. On which meshes can you tell?",
        [[view]],
        {"surface": choice("Mesh", list(scenes), "Baked cube"), **view.controls},
        draw,
        {name: {"surface": name, **view.facing(scene)} for name, scene in scenes.items()},
        follow=follow,
        list_presets=False,
    )
