"""A lab's stage: its panels in rows, live and in a still picture."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Protocol

import ipywidgets

from ..rendering.outputs import WIDTH
from .canvas import Canvas
from .drawing import Drawing
from .stills import paint
from .view import PAD_WIDTH, View

if TYPE_CHECKING:
    from PIL import Image


class Panel(Protocol):
    """A part of the stage: a Canvas or a View."""

    @property
    def size(self) -> tuple[int, int]: ...
    @property
    def widget(self) -> Any: ...
    def still(self) -> "Image.Image": ...
    def conceal(self, concealed: bool) -> None: ...
    def close(self) -> None: ...


def panel_row(panels: Sequence[Panel]) -> Any:
    """Panels side by side. In a narrow window they shrink so far, and then the row scrolls."""
    widths = [css_width(panel) for panel in panels]
    pixel = f"clamp({least_pixel(panels)}, 100cqw / ({' + '.join(widths)}), 1px)"
    for panel, width in zip(panels, widths, strict=True):
        panel.widget.layout.width = f"calc({width} * {pixel})"
    return ipywidgets.HBox([panel.widget for panel in panels]).add_class("nm-row")


def css_width(panel: Panel) -> str:
    """The panel's width. In a narrow window, lab.css moves a view's light pad onto its picture."""
    pad = PAD_WIDTH if isinstance(panel, View) and panel.pad_beside else 0
    return f"({panel.size[0]} - {pad} * var(--nm-pad-over))"


def least_pixel(panels: Sequence[Panel]) -> str:
    """How far a row may shrink. Two pictures fit on any screen, but text has to stay readable."""
    view = next((panel for panel in panels if isinstance(panel, View)), None)
    if any(isinstance(panel, Canvas) and panel.is_diagram for panel in panels):
        return f"min(100cqw / {view.pane_width}, 0.8px)" if view else "0.8px"
    two = view.pane_width * min(2, view.pane_count) if view else 2 * WIDTH // 3
    return f"min(100cqw / {two}, 0.66px)"


def side_by_side(panels: Sequence[Panel]) -> "Image.Image":
    """The still picture of `panel_row`."""
    picture = paint(Drawing(), (WIDTH, max(panel.size[1] for panel in panels)))
    left = (WIDTH - sum(panel.size[0] for panel in panels)) // 2
    for panel in panels:
        picture.paste(panel.still(), (left, (picture.height - panel.size[1]) // 2))
        left += panel.size[0]
    return picture
