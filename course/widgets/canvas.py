"""A lab's panel for whatever the kernel draws."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import traitlets

from ..files.png import png_url
from .drawing import Box, Drawing
from .scripted import Scripted, from_browser, script
from .stills import paint

if TYPE_CHECKING:
    from PIL import Image


class Pointer(NamedTuple):
    """Where the mouse or finger was, in the drawing's pixels; `pressed` begins a drag."""

    x: float
    y: float
    pressed: bool


class Canvas(Scripted):
    """Shows a Drawing in place of the last one. A lab may ask it for the pointer."""

    _esm = script("canvas.js")

    size = traitlets.Tuple(traitlets.Int(), traitlets.Int()).tag(sync=True)
    shapes = traitlets.List[dict[str, Any]]().tag(sync=True)
    alt = traitlets.Unicode().tag(sync=True)
    pointer = traitlets.Unicode("none").tag(sync=True)
    trail = from_browser(traitlets.List[Any]())

    def __init__(self, width: int, height: int, is_diagram: bool = True) -> None:
        super().__init__(size=(width, height))
        self.is_diagram = is_diagram  # A mere picture may be shown smaller.
        self.drawing, self.answers, self.concealed = Drawing(), list[Box](), False

    @property
    def widget(self) -> "Canvas":
        """What stands on the lab's stage."""
        return self

    def show(self, drawing: Drawing) -> None:
        """Replace the picture."""
        self.drawing, covers = drawing, Drawing()
        for box in self.answers if self.concealed else ():
            covers.cover(box)
        with self.hold_sync():
            self.alt = drawing.alt
            self.shapes = [*map(sendable, drawing.shapes), *covers.shapes]

    def split(self, tiles: Sequence[Box], answers: Sequence[int] = ()) -> "Canvas":
        """Name the parts that a narrow window may stack, and those that answer the question."""
        self.answers = [tiles[index] for index in answers]
        return self

    def split_at(self, *cuts: int, answers: Sequence[int] = ()) -> "Canvas":
        """`split`, for parts that stand side by side."""
        width, height = self.size
        return self.split([(a, 0, b - a, height) for a, b in pairwise([0, *cuts, width])], answers)

    def conceal(self, concealed: bool) -> None:
        """Cover the parts that answer the lab's question, or show them again."""
        self.concealed = concealed
        self.show(self.drawing)

    def still(self) -> "Image.Image":
        """The picture as it is now."""
        return paint(self.drawing, self.size)

    def on_pointer(self, handle: Callable[[list[Pointer]], object], hover: bool = False) -> None:
        """Call `handle` with the points dragged through, or hovered over, since its last call."""
        self.pointer = "hover" if hover else "drag"

        def report(change: Any) -> None:
            seen = change.old[-1][0] if change.old else 0
            if points := [Pointer(*point) for serial, *point in change.new if serial > seen]:
                handle(points)

        self.observe(report, "trail")


def sendable(shape: dict[str, Any]) -> dict[str, Any]:
    """The shape with its pixels, if it has any, as a quickly made PNG."""
    if shape["kind"] != "image":
        return shape
    png = png_url(shape["pixels"])
    return {"kind": "image", "png": png, "box": shape["box"], "smooth": shape["smooth"]}
