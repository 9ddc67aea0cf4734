"""The base of the widgets that have JavaScript of their own."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ..host import HOST


def asset(name: str) -> str:
    """The text of a JavaScript or CSS file of this folder."""
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def script(*names: str) -> str:
    """One module made of these files, after scripted.js. The last has the default export."""
    return "\n".join(map(asset, ("scripted.js", *names)))


def from_browser(trait: Any) -> Any:
    """The trait, marked as one that only the browser sets."""
    return trait.tag(sync=True, echo_update=False, from_browser=True)


class Scripted(anywidget.AnyWidget):
    """A widget that starts however slow the browser is. scripted.js says how."""

    own_id = traitlets.Unicode().tag(sync=True)

    def __init__(self, **state: Any) -> None:
        own_id = HOST.widget_id()
        super().__init__(model_id=own_id, own_id=own_id, **state)
        self.on_msg(self._on_message)

    def resend(self) -> None:
        """Send all that the kernel may have changed."""
        self.send_state([key for key in self.keys if not self.trait_metadata(key, "from_browser")])

    def _on_message(self, _: Any, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if message["kind"] == "resend":
            self.resend()
