"""Labs: where faces must not share their vertices."""

from dataclasses import replace
from typing import Any

from ....mathematics import solids
from ....mathematics.camera import Camera
from ....mathematics.mesh import with_normals
from ....teaching import render
from ....teaching.mistakes import named
from ....teaching.scene import THREE_QUARTERS, Scene
from ...controls import switch
from ...lab import Lab
from ...pane import Pane
from ...view import View
from ._marks import SOFT_LIGHT, normal_arrows


def hard_edges() -> Lab:
    """A box with 24 vertices beside one with 8."""
    mistake, camera = named("smoothed-hard-edge"), replace(THREE_QUARTERS, half_height=1.75)
    hard, smooth = (
        Scene(mesh=with_normals(solids.box(shared)), camera=camera, lighting=SOFT_LIGHT)
        for shared in (False, True)
    )
    view = View(replace(hard, light=(-0.3, 0.45, 0.84)), height=250)
    plain = [Pane("24 vertices", hard), Pane("8 vertices", smooth)]
    marked = [replace(pane, marks=normal_arrows(pane.scene.mesh)) for pane in plain]

    def draw(arrows: bool, **_: Any) -> str:
        error = Pane("Error", smooth, "degrees", hard, mistake.full_scale)
        view.show([*(marked if arrows else plain), error])
        return f"Error with 8 vertices: {view.error()}\n{mistake.name}: {mistake.cause}"

    return Lab(
        "Eight corners, 24 vertices",
        "Both boxes have the same 12 triangles. Why does one look like a cushion?",
        [[view]],
        {"arrows": switch("Normals", True), **view.controls},
        draw,
        {"Light on a corner": {"arrows": False, "orbit": (45, 35), "light": (-0.2, 0.25, 0.95)}},
    )


def two_sides() -> Lab:
    """Three ways to give a card a back."""
    shared, detached = with_normals(solids.card()), with_normals(solids.card(shared=False))
    card = Scene(
        camera=Camera(138, 20, half_height=1.7), light=(0.45, 0, 0.89), lighting=SOFT_LIGHT
    )
    scenes = {
        "Shared vertices": replace(card, mesh=shared, back_faces="culled"),
        "Detached": replace(card, mesh=detached, back_faces="culled"),
        "Lit on both sides": replace(
            card, mesh=replace(shared, faces=shared.faces[:2]), back_faces="lit"
        ),
    }
    panes = [Pane(name, s, marks=normal_arrows(s.mesh, 0.5)) for name, s in scenes.items()]
    view = View(card)

    def draw(**_: Any) -> str:
        view.show(panes)
        levels = ",   ".join(f"{pane.caption} {mean_level(pane, view):.0f}" for pane in view.panes)
        sizes = ",   ".join(
            f"{len(s.mesh.positions)} and {len(s.mesh.faces)}" for s in scenes.values()
        )
        return f"Mean level:   {levels}\nVertices and triangles:   {sizes}"

    return Lab(
        "The back of a card",
        "You see three cards from behind, with the light on your side. Why is one dark?",
        [[view]],
        view.controls,
        draw,
        {"From the front": {"orbit": (30, 20)}, "Nearly edge-on": {"orbit": (108, 15)}},
    )


def mean_level(pane: Pane, view: View) -> float:
    """The mean of all channels over the mesh; 0 if it is seen exactly edge-on."""
    levels = render.levels(pane.scene, view.shape(64))
    return float(levels.mean()) if levels.size else 0.0
