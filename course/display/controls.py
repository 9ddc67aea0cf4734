"""A lab's controls. Each has a `value` that can be read, set and observed."""

from collections.abc import Sequence
from typing import Any

import anywidget
import ipywidgets
import traitlets

from .assets import asset

Control = Any  # One of the below. ipywidgets has no types to say so.


def slider(label: str, low: float, high: float, value: float, step: float = 1) -> Control:
    """A slider whose `label` names its unit. It gives ints if its step is an int."""
    if isinstance(step, int):
        return ipywidgets.IntSlider(value, low, high, step, description=label)
    places = f".{len(f'{step:g}'.partition('.')[2])}f"
    limits = {"min": low, "max": high, "step": step}
    return ipywidgets.FloatSlider(value, **limits, description=label, readout_format=places)


def choice(label: str, options: Sequence[str], value: str | None = None) -> Control:
    """A row of buttons, of which one is pressed. A long row gets a line of its own."""
    buttons = ipywidgets.ToggleButtons(options=options, value=value or options[0])
    buttons.description = label
    if sum(len(option) + 4 for option in options) > 38:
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


class LightPad(anywidget.AnyWidget):
    """Its value points at the light: x to the right, y up and z toward the viewer."""

    _esm = asset("pad.js")

    value = traitlets.Tuple(*[traitlets.CFloat()] * 3).tag(sync=True, echo_update=False)
    dragged = traitlets.Tuple().tag(sync=True, echo_update=False)  # The last value set by hand.
    marked = traitlets.List[bool]().tag(sync=True)  # Per pane, whether it shows the marker.

    @traitlets.validate("value")
    def _points_somewhere(self, proposal: Any) -> Any:
        if not 0 < sum(part**2 for part in proposal.value) < float("inf"):
            raise ValueError(f"light: expected a finite direction, not zero, got {proposal.value}")
        return proposal.value
