"""What a Jupyter kernel would do: run cells, and carry the widgets' messages.

worker.js makes one Bridge, and calls `handle` with each message from the page.
"""

import builtins
import json
import os
import re
import traceback
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from functools import partial
from types import SimpleNamespace
from typing import Any

import comm
from pyodide.ffi import to_js

from course.host import HOST

from .cells import BrokenCell, Notebook
from .comms import Comms, opened
from .images import decode_image
from .links import with_book_links
from .stand_ins import NO_EVIDENCE, NeedsJupyter, Painting, replace_ipython


class Bridge:
    """`post` sends JSON and a list of buffers to the page."""

    def __init__(self, post: Any, codecs: Any) -> None:
        self._post, self.notebook, self.outputs = post, Notebook({}), list[dict[str, str]]()
        self.comms = Comms(lambda message: self.post(*message))
        os.environ["JUPYTER_WIDGETS_ECHO"] = "0"  # There is no second page to keep in step.
        kernel = SimpleNamespace(get_parent=self._request)
        events = SimpleNamespace(trigger=lambda _: None)
        shell = SimpleNamespace(kernel=kernel, events=events, showtraceback=traceback.print_exc)
        replace_ipython(shell, self.display)
        vars(builtins).update(display=self.display)  # As IPython does.
        HOST.decode_image = partial(decode_image, codecs)
        HOST.paint, HOST.no_plots = Painting, NO_EVIDENCE

    def post(self, message: dict[str, Any], buffers: Any = ()) -> None:
        """Send a message to the page."""
        text = with_book_links(json.dumps(message, default=lambda value: value.tolist()))
        self._post(text, to_js([bytes(buffer) for buffer in buffers]))

    def handle(self, text: str, buffers: Any) -> None:
        """Deal with one message, and answer that it is done."""
        message, answer = json.loads(text), {}
        try:
            if message["type"] == "run":
                answer = self.run(message)
            elif message["type"] == "release":
                self.release(message["cell"])
            else:
                content = {"comm_id": message["id"], "data": message.get("data", {})}
                given = {
                    "content": content,
                    "buffers": [buffer.to_memoryview() for buffer in buffers],
                }
                getattr(comm.get_comm_manager(), message["type"])(None, None, given)
        finally:
            self.post({"type": "done", "job": message["job"], **answer})

    def run(self, request: dict[str, Any]) -> dict[str, Any]:
        """The cell's outputs, and the cells that use what it has set."""
        from .outputs import Printed, error_output

        notebook, cell, preset = self.notebook, request["cell"], request.get("preset")
        notebook.sources, notebook.edited = dict(request["sources"]), set(request["edited"])
        self.outputs = []
        answer: dict[str, Any] = {"outputs": self.outputs, "stale": notebook.users_of(cell)}
        printed: Any = Printed(self.outputs)
        try:
            with redirect_stdout(printed), redirect_stderr(printed), ExitStack() as silence:
                if request["isAutomatic"]:  # Or it would draw with the function's earlier text.
                    notebook.prepare(cell)
                    notebook.require_sound(notebook.taken_by(cell))
                is_replayed = request.get("isReplayed")
                sent = silence.enter_context(self.comms.recording(cell)) if is_replayed else []

                def show(last: Any) -> None:
                    silence.close()
                    answer["opened"] = opened(sent)
                    self.display(last.preset(preset) if preset else last)

                notebook.run(cell, show)
        except BaseException as error:
            if reason := jupyter_needed(error):
                return answer | {"needsJupyter": reason}
            self.outputs.append(error_output(error))
        return answer

    def display(self, *values: Any) -> None:
        """Show values, unless their cell only runs for its names."""
        from .outputs import output_of

        if self.notebook.running and not self.notebook.running[2]:
            self.outputs += [output_of(value) for value in values if value is not None]

    def release(self, cell: str) -> None:
        """Close the cell's labs."""
        from course.widgets.lifetime import made_in

        for close in made_in.pop(cell, ("", []))[1]:
            close()

    def _request(self) -> dict[str, Any]:
        # As a kernel describes the running cell, so that its next run closes its labs.
        if not self.notebook.running:
            return {}
        cell, number, _ = self.notebook.running
        return {"metadata": {"cellId": cell}, "header": {"msg_id": str(number)}}


def jupyter_needed(error: BaseException) -> str:
    """What the browser could not do, if that is behind this error."""
    if isinstance(error, BrokenCell):
        reason = jupyter_needed(error.cause)
        return reason and f"this builds on an earlier cell, in which {reason}"
    if isinstance(error, SyntaxError) and re.match(r"\s*[%!?]|[\w.]+\?+$", error.text or ""):
        return str(NeedsJupyter("a command of IPython, with %, ! or ?,"))
    return next((str(e) for e in (error, error.__context__) if isinstance(e, NeedsJupyter)), "")
