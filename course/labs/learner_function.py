"""Drawing with a learner's own function, beside the reference. This runs in the kernel."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from .. import exercises
from ..exercises.checker.trials import AnswerError, for_whole_maps
from ..exercises.exercise import Function
from ..rendering.render import Measure
from ..rendering.scene import NO_MAP, Scene
from ..widgets.lab import Lab, Presets
from ..widgets.pane import Pane
from ..widgets.view import View

RUN_AGAIN = "After you change your function, run its cell, and then run this lab's cell again."
FULL_SCALE: dict[Measure, float] = {"degrees": 45, "levels": 20}


def answer_for_maps(name: str, answer: Function) -> Function:
    """An exercise's answer, made to work on whole maps."""
    return for_whole_maps(exercises.named(name), answer)


def show_learner_scene(
    view: View, right: Scene, yours: Callable[[], Scene], measure: Measure
) -> str:
    """Show reference | yours | error, and return the readout, which tells of any failure."""

    def show(scene: Scene, caption: str, difference: str) -> None:
        error = Pane(difference, scene, measure, right, FULL_SCALE[measure])
        view.show([Pane("Reference", right), Pane(caption, scene), error][-view.pane_count :])

    try:
        show(yours(), "Yours", "Error")
    except AnswerError as error:
        show(replace(right, relief=NO_MAP), "No code yet", "What is missing")
        return f"{error}\n{RUN_AGAIN}"
    return f"Yours against the reference: {view.error()}\n{RUN_AGAIN}"


def learner_function_lab(title: str, scene: Scene, measure: Measure, **steps: Any) -> Lab:
    """A lab that draws the scene with these steps of the pipeline replaced."""
    view = View(scene, in_kernel=True)
    yours = replace(scene, pipeline=replace(scene.pipeline, **steps))

    def draw(**_: Any) -> str:
        return show_learner_scene(view, scene, lambda: yours, measure)

    presets: Presets = {
        "Light above": {"light": (0, 0.8, 0.6)},
        "Grazing": {"light": (-0.95, 0.2, 0.24)},
    }
    question = "Is there a light under which your picture differs from the reference?"
    return Lab(title, question, [[view]], view.controls, draw, presets)
