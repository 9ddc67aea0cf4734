"""What differs between a kernel and the web book, which has no compiled library but NumPy.

Where a learner's work is kept differs too. That is settled in the browser, by widgets/store.js.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import uuid4


@dataclass
class Host:
    """A kernel leaves all of these as they are. The book sets them when it starts."""

    # In place of OpenImageIO: from a file and its format to texels (rows, columns, channels).
    decode_image: Callable[[Path, str], Any] | None = None
    # In place of Pillow: from a Drawing and its size to something that the host can show.
    paint: Callable[[Any, tuple[int, int]], Any] | None = None
    # In place of matplotlib: the HTML that stands for a report's plots.
    no_plots: str = ""
    # The id of the next widget. The book numbers those of a lab that it has recorded.
    widget_id: Callable[[], str] = lambda: uuid4().hex


HOST = Host()
