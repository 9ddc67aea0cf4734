"""Lab: the course's opening picture."""

from dataclasses import replace
from typing import Any

from ...rendering.colors import INK
from ...rendering.sample_scenes import strongbox
from ...rendering.scene import NO_MAP
from ...widgets.controls import switch
from ...widgets.lab import Lab, Presets
from ...widgets.marks import NO_MARKS, wires
from ...widgets.pane import Pane
from ...widgets.view import View


def showpiece() -> Lab:
    """A bronze strongbox under a light to drag, with its normal map and without."""
    scene = strongbox()
    view = View(scene, panes=1, width=490, height=470, pad_over=True)
    edges = wires(scene.mesh, INK, 0.005)

    def draw(mapped: bool, wireframe: bool, **_: Any) -> str:
        caption = f"{len(scene.mesh.faces)} triangles" + (" and a normal map" if mapped else "")
        shown = scene if mapped else replace(scene, relief=NO_MAP)
        view.show([Pane(caption, shown, marks=edges if wireframe else NO_MARKS)])
        return ""

    controls = {"mapped": switch("Normal map", True), "wireframe": switch("Wireframe")}
    presets: Presets = {"The bare mesh": {"mapped": False, "wireframe": True}}
    question = "How much of the carving is really there?"
    lab = Lab(
        "A bronze strongbox",
        question,
        [[view]],
        controls | view.controls,
        draw,
        presets,
        list_presets=False,
    )
    lab.widget.add_class("nm-showpiece")
    return lab
