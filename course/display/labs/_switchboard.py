"""A lab with one switch per mistake, each in the scene that shows it best."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from numpy.typing import ArrayLike

from ...mathematics.camera import HEAD_ON
from ...mathematics.mesh import Mesh
from ...teaching.mistakes import Mistake, named
from ...teaching.scene import with_own
from ..controls import choice
from ..lab import Lab, Settings
from ..pane import mistaken
from ..view import View


def switchboard(
    title: str,
    question: str,
    names: Sequence[str],
    normals: ArrayLike | None = None,
    mesh: Mesh | None = None,
) -> Lab:
    """Right | wrong | error for each of the named mistakes."""
    scenes = {name: with_own(named(name).telling(), normals, mesh) for name in names}
    first = scenes[names[0]]
    cameras = [scene.camera for scene in scenes.values() if scene.camera != HEAD_ON]
    view = View(replace(first, camera=cameras[0]) if cameras else first)
    rows = {name: mistaken(scene, named(name)) for name, scene in scenes.items()}
    view.expect(rows.values())

    def draw(mistake: str, **_: Any) -> str:
        view.show(rows[mistake])
        return verdict(view, named(mistake))

    def follow(moved: str, values: Settings) -> Settings:
        return presets[values["mistake"]] if moved == "mistake" else {}

    presets = {name: {"mistake": name, **view.facing(scene)} for name, scene in scenes.items()}
    controls = {"mistake": choice("Mistake", names), **view.controls}
    return Lab(
        title, question, [[view]], controls, draw, presets, follow=follow, list_presets=False
    )


def verdict(view: View, mistake: Mistake) -> str:
    """The readout under a mistake: its error as measured in the view, and its cause."""
    return f"Error: {view.error()}\n{mistake.cause}"
