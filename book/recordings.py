"""A lab's opening messages as one file, which page/recordings.js reads."""

import gzip
import json
from collections.abc import Sequence

import numpy as np

from .in_browser.comms import Message, opened
from .in_browser.links import with_book_links


def recording_file(messages: Sequence[Message], widget: str) -> bytes:
    """A line of JSON, and then the messages' buffers. `widget` is the id of the one to show."""
    buffers = [[bytes(buffer) for buffer in own] for _, own in messages]
    sizes = [list(map(len, own)) for own in buffers]
    plain = {"messages": [message for message, _ in messages], "sizes": sizes}
    plain |= {"widget": widget, "opened": opened(messages)}
    text = with_book_links(json.dumps(plain, default=lambda value: value.tolist()))
    # Most of it is RGB texels, whose differences from their neighbors compress far better.
    values = np.frombuffer(b"".join(buffer for own in buffers for buffer in own), np.uint8)
    steps = values - np.pad(values, (3, 0))[:-3]
    return gzip.compress(f"{text}\n".encode() + steps.tobytes(), 6, mtime=0)
