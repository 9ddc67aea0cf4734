"""Undo and redo, for a lab in which the learner makes something."""

from collections.abc import Callable, Mapping
from typing import Any

from .controls import button

Values = Mapping[str, Any]  # The values of some of a lab's controls, by name.
MOST_STEPS = 100


class History:
    """The values before each change. `past` may have been begun by an earlier lab."""

    def __init__(
        self, read: Callable[[], Values], write: Callable[..., object], past: list[Values]
    ) -> None:
        self.read, self.write, self.past, self.future = read, write, past, list[Values]()
        self.buttons = [
            button("Undo", self.undo).add_class("nm-undo"),
            button("Redo", self.redo).add_class("nm-redo"),
        ]
        self._enable()

    def remember(self, *names: str) -> None:
        """Call this before these controls change."""
        self.add({name: self.read()[name] for name in names})

    def add(self, values: Values) -> None:
        """Have the next Undo lead to these values."""
        self.past[:] = [*self.past[1 - MOST_STEPS :], values]
        self.future.clear()
        self._enable()

    def undo(self) -> None:
        """Take back the last change."""
        self._step(self.past, self.future)

    def redo(self) -> None:
        """Make the last undone change again."""
        self._step(self.future, self.past)

    def _step(self, source: list[Values], target: list[Values]) -> None:
        if source:
            values = source.pop()
            target.append({name: self.read()[name] for name in values})
            self._enable()
            self.write(**values)

    def _enable(self) -> None:
        for widget, steps in zip(self.buttons, (self.past, self.future), strict=True):
            widget.disabled = not steps
