"""What the course knows about one mistake."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from ..rendering.pipeline import RIGHT, Pipeline
from ..rendering.render import Measure
from ..rendering.scene import Scene


@dataclass(frozen=True)
class Variant:
    """Another way to make a mistake. What is left empty here is as in the mistake itself."""

    wrong_step: Callable[..., Any]
    step: str = ""
    glsl: str = ""
    label: str = ""  # For a lab that offers it.
    cause: str = ""
    full_scale: float = 0.0


@dataclass(frozen=True)
class Mistake:
    """Labs, exercises, the quiz, the diagnosis and the troubleshooting page all read this."""

    name: str  # As `check` and `diagnose` return it.
    title: str  # As labs show it.
    lessons: tuple[int, ...]  # The first one explains it.
    symptom: str  # What it does to a picture.
    cause: str
    fix: str
    hint: str  # For a learner whose code has it: a question, and not the answer.
    step: str  # The step of the Pipeline that it replaces,
    wrong_step: Callable[..., Any]  # the code that replaces it,
    example_scene: Callable[[], Scene]  # and a scene in which that is plain to see.
    measure: Measure = "degrees"
    full_scale: float = 90.0  # The error at the top of the error map's scale.
    glsl: str = ""  # The same code as a define, if the step is one of the shader's.
    # For lesson 11's rounds, if `glsl` will not do: a piece of its shader, and what replaces it.
    shader_edit: tuple[str, str] | None = None
    variants: tuple[Variant, ...] = ()
    repair: str | None = None  # What undoes it in a stored map: a key of `REPAIRS`.
    lookalike: str = ""  # Another cause of the same symptom, and how to tell which it is.
    scene_description: str = ""  # What the example should show, if a quiz could not guess it.

    def pipeline(self, base: Pipeline = RIGHT) -> Pipeline:
        """The `base` pipeline with this mistake in it."""
        step: dict[str, Any] = {self.step: self.wrong_step}
        return replace(base, **step, glsl=f"{base.glsl}{self.glsl}\n".lstrip())

    def apply(self, scene: Scene) -> Scene:
        """The scene, drawn with this mistake."""
        return replace(scene, pipeline=self.pipeline(scene.pipeline))

    def made_as(self, variant: Variant) -> "Mistake":
        """The mistake, made in another way."""
        given = {name: value for name, value in vars(variant).items() if value and name != "label"}
        return replace(self, **given)
