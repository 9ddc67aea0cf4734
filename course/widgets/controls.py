"""A lab's controls. Each has a `value` that can be read, set and observed."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets
import traitlets

from ..mistakes import title_of

Control = Any  # One of the below, or a LightPad. ipywidgets has no types to say so.


def slider(label: str, low: float, high: float, value: float, step: float = 1) -> Control:
    """A slider whose `label` names its unit. It gives ints if its step is an int."""
    if isinstance(step, int):
        return ipywidgets.IntSlider(value, low, high, step, description=label)
    places = f".{len(f'{step:.12f}'.rstrip('0').partition('.')[2])}f"
    limits = {"min": low, "max": high, "step": step}
    return ipywidgets.FloatSlider(value, **limits, description=label, readout_format=places)


def choice(label: str, options: Sequence[str], value: str | None = None) -> Control:
    """A row of buttons, of which one is pressed. A long row gets a line of its own."""
    labeled = {title_of(option): option for option in options}
    buttons = ipywidgets.ToggleButtons(options=labeled, value=value or options[0])
    buttons.description = label
    if sum(len(option) + 4 for option in labeled) > 38:
        buttons.add_class("nm-wide")
    return buttons


def switch(label: str, value: bool = False) -> Control:
    """A check box."""
    return ipywidgets.Checkbox(value, description=label, indent=False).add_class("nm-narrow")


def number(label: str, low: int, high: int, value: int) -> Control:
    """A box to type a whole number into."""
    return ipywidgets.BoundedIntText(value, low, high, description=label).add_class("nm-narrow")


class Value(traitlets.HasTraits):
    """A control without a widget, such as what has been dragged or painted on a panel."""

    value = traitlets.Any()

    def __init__(self, value: Any) -> None:
        super().__init__(value=value)


def button(label: str, action: Callable[[], object]) -> Any:
    """A button that calls `action`."""
    widget = ipywidgets.Button(description=label)
    widget.on_click(lambda _: action())
    return widget


def player(control: Control, step: int, interval: int) -> Any:
    """A button that runs a slider round and round, a step every `interval` milliseconds."""
    # The browser only counts. So a step that is under way when the kernel stops it does nothing.
    play = ipywidgets.Play(max=2**30, interval=interval).add_class("nm-narrow")

    def advance(change: Any) -> None:
        if play.playing:
            place = control.value - control.min + step * (change.new - change.old)
            control.value = control.min + place % (control.max - control.min + 1)

    play.observe(advance, "value")
    return play
