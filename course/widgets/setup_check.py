"""The index's setup check."""

import traitlets

from ..rendering.outputs import LiveOnly
from .lifetime import close_on_rerun
from .scripted import Scripted, script

NO_WIDGETS = (
    "Setup check: choose Run ▸ Run All Cells. If this text stays, widgets do not work.\n"
    "The page on blank widgets, linked below, says what to do."
)


class SetupCheck(Scripted):
    """A line each on whether the package, widgets and WebGL work."""

    _esm = script("webgl.js", "setup_check.js")

    package = traitlets.Unicode("Python and the course's package: working.").tag(sync=True)


def setup_check() -> LiveOnly:
    """Say in plain words whether the package, widgets and WebGL work."""
    widget = SetupCheck()
    close_on_rerun(widget.close)
    return LiveOnly(widget, NO_WIDGETS)
