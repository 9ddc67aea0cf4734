"""Lab: skipping the normalization."""

from dataclasses import replace
from typing import Any

from numpy.typing import ArrayLike

from ...exercises.exercise import Function
from ...mistakes import named
from ...mistakes.encoding import GLOSSY
from ...rendering.own_scene import with_own
from ...rendering.pipeline import unchanged
from ...rendering.sample_scenes import domes
from ...rendering.scene import Lighting, NormalMap, Scene
from ...samples.maps import bulge
from ...widgets.controls import choice, slider
from ...widgets.lab import Lab
from ...widgets.pane import Pane, compared
from ...widgets.view import View
from ..learner_function import answer_for_maps, learner_function_lab


def normalization(normals: ArrayLike | None = None, decode: Function | None = None) -> Lab:
    """Skip the normalization, and find where that shows. Give it your `decode` to try that."""
    mistake, stored = named("skipped-normalize"), with_own(domes(), normals)
    if decode is not None:
        scene = replace(stored, lighting=GLOSSY, bilinear=False)
        steps = {"unpack": answer_for_maps("decode", decode), "renormalize": unchanged}
        return learner_function_lab("Your decode", scene, "levels", **steps)
    surfaces = {
        "8-bit texels": replace(stored, bilinear=False),
        "Gentle bulge": Scene(NormalMap(bulge(256, 20)), bilinear=False),
        "Blended texels": mistake.example_scene(),
    }
    view = View(stored)

    def panes(surface: str, finish: str, scale: int) -> list[Pane]:
        scene = replace(surfaces[surface], lighting=GLOSSY if finish == "Glossy" else Lighting())
        return compared(scene, mistake.apply(scene), "levels", scale, mistake.title)

    def draw(surface: str, finish: str, scale: int, **_: Any) -> str:
        view.show(panes(surface, finish, scale))
        return f"Brightness error: {view.error()}\nThe normals' error: {view.error('length')}"

    return Lab(
        "Skip the normalization",
        "These normals point the right way, and only their length is off. Can you see it?",
        [[view]],
        {
            "surface": choice("Normals", list(surfaces)),
            "finish": choice("Finish", ["Matte", "Glossy"]),
            "scale": slider("Error scale (levels)", 2, 100, 2, 2),
            **view.controls,
        },
        draw,
        {
            "Amplified": {},
            "Sharp highlight": {"surface": "Gentle bulge", "finish": "Glossy", "scale": 60}
            | {"light": (-0.15, 0.15, 0.977)},
            "Blended texels": {"surface": "Blended texels", "finish": "Glossy", "scale": 100}
            | {"light": mistake.example_scene().light},
        },
    )
