"""The frame that every lab shares: title, stage, readout, controls, presets and reset."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from html import escape
from typing import TYPE_CHECKING, Any

import ipywidgets
from traitlets import TraitError

from ..rendering.colors import GOLD, INK, SOFT
from ..rendering.outputs import HAS_STILL, WIDGET_VIEW, WIDTH, mime_bundle
from .controls import Control, button, player
from .drawing import Drawing
from .history import History
from .lab_status import NOT_LIVE, LabStatus
from .lifetime import close_all, close_on_rerun, kept_by_cell
from .light_pad import LightPad
from .stage import Panel, panel_row, side_by_side
from .stills import paint, wrapped
from .work import Work, is_same

if TYPE_CHECKING:
    from PIL import Image

Settings = Mapping[str, Any]
Presets = dict[str, Settings]


class Lab:
    """Something to move with your hand. It shows itself when it is a cell's last expression.

    `stage` is rows of panels. `draw` takes each control's value by name, updates the panels and
    returns the readout. A preset lists the values in which it differs from the opening state.
    When the learner moves a control, `follow(its name, all values)` may return values for
    others. `actions` are further buttons, and `extras` further widgets among the controls.
    `play` adds a button that runs a slider round and round: its name, the step, and the
    milliseconds between steps. `list_presets` says whether the presets get buttons.

    `own` names the controls that hold what the learner makes. Presets leave those alone unless they
    name them, and the lab gets Undo and Redo, which reach back past a rerun of its cell. `work`
    keeps some controls' values for the next time that the lab is made.
    """

    def __init__(
        self,
        title: str,
        question: str,
        stage: Sequence[Sequence[Panel]],
        controls: Mapping[str, Control],
        draw: Callable[..., str],
        presets: Mapping[str, Settings],
        *,
        follow: Callable[[str, Settings], Settings] | None = None,
        actions: Mapping[str, Callable[[], None]] | None = None,
        extras: Sequence[Any] = (),
        play: tuple[str, int, int] | None = None,
        list_presets: bool = True,
        own: Sequence[str] = (),
        work: Work | None = None,
    ) -> None:
        self.title, self.question, self.stage = title, question, stage
        self.controls, self.presets, self.actions = dict(controls), dict(presets), actions or {}
        self.readout, self.work = "", work
        self._draw, self._follow, self._extras = draw, follow, list(extras)
        self._players = [player(self.controls[play[0]], *play[1:])] if play else []
        self._own_controls, self._concealed = own, False
        close_on_rerun(self.close)
        past = kept_by_cell(title) if own else []
        self.history = History(lambda: self.values, self.set, past)
        self._listed = list(presets) if list_presets else []
        self._opening, self._setting = self.values, False
        self._stage = ipywidgets.VBox([panel_row(row) for row in stage]).add_class("nm-stage")
        self._readout, self._status = ipywidgets.HTML(), LabStatus()
        self.widget = self._frame()
        for name, control in self.controls.items():
            control.observe(lambda _, name=name: self._moved(name), "value")
        if work:
            work.on_found = self._restore
        self.redraw()

    @property
    def values(self) -> dict[str, Any]:
        """Each control's value, by name."""
        return {name: control.value for name, control in self.controls.items()}

    @property
    def size(self) -> tuple[int, int]:
        """The stage's width and height in pixels."""
        return WIDTH, sum(max(panel.size[1] for panel in row) for row in self.stage)

    @property
    def panels(self) -> list[Panel]:
        """The stage's panels, row by row."""
        return [panel for row in self.stage for panel in row]

    def set(self, **values: Any) -> "Lab":
        """Move controls by name, draw once, and return the lab."""
        if unknown := values.keys() - self.controls.keys():
            raise ValueError(f"control: expected {', '.join(self.controls)}, got {min(unknown)!r}")
        self._setting = True
        try:
            for name, value in values.items():
                self._assign(name, value)
        finally:
            self._setting = False
            self.redraw()
        return self

    def move(self, name: str, value: Any) -> "Lab":
        """`set` for one control, with the others following it as they would a hand."""
        self.set(**{name: value})
        return self.set(**self._follow(name, self.values)) if self._follow else self

    def reset(self) -> "Lab":
        """Go back to the opening state."""
        return self._jump(self._opening)

    def preset(self, name: str) -> "Lab":
        """Go to one of `presets`."""
        if name not in self.presets:
            raise ValueError(f"preset: expected one of {', '.join(self.presets)}, got {name!r}")
        opening = {key: v for key, v in self._opening.items() if key not in self._own_controls}
        return self._jump({**opening, **self.presets[name]})

    def pause(self) -> None:
        """Stop what the Play button has started."""
        for play in self._players:
            play.playing = False

    def conceal(self, concealed: bool) -> None:
        """Hide the parts of the stage that answer the question, or show them again."""
        if concealed != self._concealed:
            self._concealed = concealed
            for panel in self.panels:
                panel.conceal(concealed)

    def redraw(self) -> None:
        """Draw the controls' present values."""
        self._status.is_working = True
        try:
            self.readout = self._draw(**self.values)
        finally:
            self._status.is_working = False
        first, line_end, rest = escape(self.readout).partition("\n")
        self._readout.value = f'<div class="nm-readout"><b>{first}</b>{line_end}{rest}</div>'
        if self.work:
            self.work.save(self._changed(self.work.controls))

    def still(self, caption: str = "") -> "Image.Image":
        """The title, the stage and the readout as they are now, in one picture."""
        lines, top = wrapped(self.readout, 13, WIDTH - 20), 34
        words = Drawing()
        words.text((10, 17), self.title, INK, 15, bold=True)
        words.text((WIDTH - 10, 17), caption, GOLD, 12, "right")
        for number, line in enumerate(lines):
            words.text((10, top + self.size[1] + 16 + 18 * number), line, SOFT if number else INK)
        picture = paint(words, (WIDTH, top + self.size[1] + 14 + 18 * len(lines)))
        for row in self.stage:
            picture.paste(side_by_side(row), (0, top))
            top += max(panel.size[1] for panel in row)
        return picture

    def close(self) -> None:
        """Free the lab's widgets, in the kernel and in the browser."""
        close_all([self.widget, *self.controls.values(), *self.history.buttons])
        for panel in self.panels:
            panel.close()

    def __repr__(self) -> str:
        return f"Lab: {self.title}"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        alt = f"{self!r}{'' if self.title.endswith('?') else '.'} {self.question}"
        data, metadata = mime_bundle(self.still(NOT_LIVE), alt)
        if self.widget.comm is not None:
            data[WIDGET_VIEW] = self.widget._repr_mimebundle_()[WIDGET_VIEW]
        return data, {**metadata, HAS_STILL: True}

    def _assign(self, name: str, value: Any) -> None:
        try:
            self.controls[name].value = value
        except TraitError as error:
            raise ValueError(f"{name}: this control cannot take {value!r:.40}") from error

    def _moved(self, name: str) -> None:
        if not self._setting:
            self.set(**(self._follow(name, self.values) if self._follow else {}))

    def _jump(self, values: Settings) -> "Lab":
        self.pause()
        if self._own_controls:
            self.history.remember(*values)
        return self.set(**values)

    def _changed(self, names: Sequence[str]) -> Settings:
        values = self.values
        return {key: values[key] for key in names if not is_same(values[key], self._opening[key])}

    def _restore(self, found: Settings, is_first: bool) -> None:
        """Show the work that was kept, or that another tab has just done."""
        assert self.work
        names = self.work.controls
        # What the lab's own cell has set, such as a preset, stays. Undo leads to the work.
        asked = self._changed(names) if is_first else {}
        if self._own_controls and not is_first:
            self.history.remember(*names)
        elif self._own_controls and found and asked:
            self.history.add(found)
        opening, before = {key: self._opening[key] for key in names}, self.values
        if found or not is_first:
            try:
                self.set(**{**opening, **found, **asked})
                for key in self._own_controls:
                    if not is_same(self.values[key], before[key]):
                        self._moved(key)
            except Exception:  # It may be from another version, or from someone else's notebook.
                self.set(**{key: before[key] for key in names})
        self.work.take_as_saved(self._changed(names))

    def _frame(self) -> Any:
        heading = ipywidgets.HTML(
            f'<div class="nm-title">{escape(self.title)}</div>'
            f'<div class="nm-question">{escape(self.question)}</div>'
        )
        shown = [control for control in self.controls.values() if stands_alone(control)]
        controls = ipywidgets.Box([*shown, *self._extras, *self._players]).add_class("nm-controls")
        parts = [
            ipywidgets.VBox([heading, self._status, *([self.work] if self.work else [])]),
            self._stage,
            self._readout,
            controls,
            self._buttons(),
        ]
        return ipywidgets.VBox(parts).add_class("nm-lab")

    def _buttons(self) -> Any:
        presets = [button(name, partial(self.preset, name)) for name in self._listed]
        presets = [preset.add_class("nm-preset") for preset in presets]
        actions = [button(*action).add_class("nm-action") for action in self.actions.items()]
        actions += self.history.buttons if self._own_controls else []
        label = [ipywidgets.Label("Presets")] if presets else []
        reset = button("Reset", self.reset).add_class("nm-reset")
        return ipywidgets.Box([*label, *presets, *actions, reset]).add_class("nm-buttons")


def stands_alone(control: Control) -> bool:
    """Whether a control needs a place below the stage. Light pads are part of their view."""
    return isinstance(control, ipywidgets.DOMWidget) and not isinstance(control, LightPad)
