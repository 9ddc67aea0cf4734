"""The widgets' connections to the page, for Python in the browser and for the book's build.

The build records the messages with which a lab opens, and the page replays them while Python loads.
Python then makes the same lab, with the same ids, and keeps those messages to itself. From there on
the replayed widgets are its own.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Any

import comm

from course.host import HOST

Message = tuple[dict[str, Any], Sequence[Any]]  # With its buffers.


class Comms:
    """Takes the place of a kernel's comms. It hands each message to `post`."""

    def __init__(self, post: Callable[[Message], object]) -> None:
        self.post, comms = post, self

        class Comm(comm.base_comm.BaseComm):
            def __init__(self, comm_id: str = "", **given: Any) -> None:
                super().__init__(comm_id=comm_id or HOST.widget_id(), **given)

            def publish_msg(
                self,
                msg_type: str,
                data: Any = None,
                metadata: Any = None,
                buffers: Any = None,
                **_: Any,
            ) -> None:
                message = {"id": self.comm_id, "data": data or {}, "metadata": metadata}
                comms.post(({"type": msg_type, **message}, buffers or ()))

        vars(comm).update(create_comm=Comm)

    @contextmanager
    def recording(self, cell: str) -> Iterator[list[Message]]:
        """Number the widgets that are made, and collect their messages instead of posting them."""
        usual, numbers, messages = (self.post, HOST.widget_id), count(), list[Message]()
        self.post, HOST.widget_id = messages.append, lambda: f"{cell}-{next(numbers)}"
        try:
            yield messages
        finally:
            self.post, HOST.widget_id = usual


def opened(messages: Sequence[Message]) -> str:
    """The ids and kinds of the widgets that were made. If two runs agree in that, they match."""
    made = (message for message, _ in messages if message["type"] == "comm_open")
    return " ".join(f"{each['id']}:{each['data']['state']['_model_name']}" for each in made)
