"""Judging an answer, and naming its mistake."""

from dataclasses import dataclass
from typing import Any, Literal

from ...mathematics.arrays import Floats
from ...mistakes import MISTAKES, titled
from ..cases import EdgeCase
from ..exercise import Exercise
from .calls import is_unfilled
from .case_text import case_text
from .error_patterns import error_pattern
from .matching import known_mistake, near_miss, one_of_two, plain_failures
from .remarks import remarks
from .trials import Trial, best_style, trials_by_style

Status = Literal["not tried", "crashed", "malformed", "known mistake", "wrong", "right"]
# Crashes whose message does not say what to do: words in the report, and the advice.
CRASHES = {
    "can't multiply sequence": "A tuple or a list is not a vector. Wrap it in np.array(...) first.",
    "np.max(0": "np.max looks for the largest entry of one array. To compare two, use np.maximum.",
    "dimensions for cross product": "A cross product takes vectors of three numbers each.",
}


@dataclass(frozen=True)
class Verdict:
    """What `check` found: a headline, advice in words, and the evidence as lines of code."""

    exercise: str
    status: Status
    headline: str
    advice: str = ""
    evidence: str = ""
    mistake: str | None = None

    @property
    def passed(self) -> bool:
        """Whether the answer is right."""
        return self.status == "right"

    def __repr__(self) -> str:
        parts = (f"{self.exercise}: {self.headline}", self.advice, self.evidence)
        return "\n".join(filter(None, parts))


def judge(exercise: Exercise, answer: Any) -> Verdict:
    """The verdict on an answer. It never raises because of the answer."""
    name = exercise.name
    untried = Verdict(
        name, "not tried", "not tried yet.", "Replace the ... and run the cell again."
    )
    if is_unfilled(answer):
        return untried
    if not callable(answer):
        advice = f'Hand over the function itself, without calling it: check("{name}", {name}).'
        return Verdict(name, "malformed", "that is not a function.", advice)
    tried = trials_by_style(exercise, answer)
    trials = tried[best_style(exercise, tried)]
    if all(trial.outcome.crash.startswith("NotImplementedError") for trial in trials):
        return untried
    if not all(trial.passes(exercise) for trial in trials):
        return failure(exercise, trials)
    notes = "\n".join(remarks(exercise, tried))
    return Verdict(name, "right", f"right, in all {len(trials)} cases.", notes)


def failure(exercise: Exercise, trials: list[Trial]) -> Verdict:
    """The most useful thing to say about the failing cases."""
    failures = [trial for trial in trials if not trial.passes(exercise)]
    name, first = exercise.name, failures[0]
    if advice := edge_case_advice(failures):
        return Verdict(name, "wrong", "not right yet.", advice, case_text(exercise, first))
    if exercise.unit and all(is_zero(trial.outcome.value) for trial in failures):
        advice = "That has no direction. See what the docstring asks for in this case."
        shown = case_text(exercise, first)
        return Verdict(name, "wrong", "it returns a zero vector.", advice, shown)
    if known := known_mistake(exercise, trials):
        entry, shown = MISTAKES[known[0]], case_text(exercise, known[1])
        advice = f"In a picture: {entry.symptom}\nThink about this: {entry.hint}"
        headline = f"a known mistake, {titled([entry.name])}."
        return Verdict(name, "known mistake", headline, advice, shown, entry.name)
    shown, outcome = case_text(exercise, first), first.outcome
    if outcome.crash:
        advice = next((text for words, text in CRASHES.items() if words in outcome.crash), "")
        return Verdict(name, "crashed", "it crashed.", advice, shown)
    if outcome.undefined:
        advice = "Look for a division by zero, or the root of a negative number."
        what = "NaN or infinity" if outcome.value is not None else outcome.returned
        return Verdict(name, "malformed", f"it returns {what}.", advice, shown)
    if outcome.value is None:
        advice = "Is a return missing?" if outcome.returned == "NoneType" else ""
        return Verdict(name, "malformed", "the result has the wrong type or shape.", advice, shown)
    if not first.has_shape(exercise):
        advice = f"Expected shape {first.expected.shape}, got {outcome.value.shape}."
        return Verdict(name, "malformed", "the result has the wrong shape.", advice, shown)
    failures = plain_failures(exercise, trials)
    pattern = near_miss(exercise, trials) or error_pattern(exercise, failures)
    advice = f"This is the simplest case that fails. {pattern or one_of_two(exercise, failures)}"
    return Verdict(name, "wrong", "not right yet.", advice.strip(), shown)


def edge_case_advice(failures: list[Trial]) -> str:
    """The first failing case's own advice, if only edge cases fail."""
    cases = [trial.arguments for trial in failures if isinstance(trial.arguments, EdgeCase)]
    return cases[0].advice if len(cases) == len(failures) else ""


def is_zero(value: Floats | None) -> bool:
    """Whether a result is the vector (0, 0, 0)."""
    return value is not None and value.shape == (3,) and not value.any()
