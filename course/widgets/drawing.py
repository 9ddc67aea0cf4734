"""A diagram as a list of shapes. The browser paints it live, and Pillow paints its still."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..mathematics.arrays import Floats
from ..mathematics.encoding import nearest_bytes
from ..rendering.colors import FAINT, INK, SOFT, STAGE

Box = tuple[float, float, float, float]  # left, top, width, height
HEADER = 28  # The height of a caption.


def signed(number: float, places: int = 3) -> str:
    """A number with a real minus sign, and no negative zero."""
    return f"{number:z.{places}f}".replace("-", "−")


def triple(vector: ArrayLike, places: int = 3) -> str:
    """A vector in parentheses."""
    return f"({', '.join(signed(part, places) for part in np.ravel(vector).astype(float))})"


class Drawing:
    """Coordinates are pixels at the lab's usual size: x to the right, y down."""

    def __init__(self, alt: str = "") -> None:
        self.alt = alt
        self.shapes: list[dict[str, Any]] = []

    def line(self, points: ArrayLike, color: str = INK, width: float = 1.5) -> None:
        """An open line through `points` (n, 2)."""
        self.path(points, color, None, width)

    def polygon(
        self, points: ArrayLike, fill: str | None, stroke: str | None = None, width: float = 1.5
    ) -> None:
        """A closed shape. Colors may be "#rrggbbaa"."""
        points = np.asarray(points, dtype=float)
        self.path(np.vstack([points, points[:1]]), stroke, fill, width)

    def path(self, points: ArrayLike, stroke: str | None, fill: str | None, width: float) -> None:
        """The one shape behind all lines and polygons."""
        rounded = np.round(np.asarray(points, dtype=float), 1).tolist()
        shape = {"points": rounded, "stroke": stroke, "fill": fill, "width": width}
        self.shapes.append({"kind": "path", **shape})

    def box(self, box: Box, fill: str | None, stroke: str | None = None, width: float = 1) -> None:
        """An upright rectangle."""
        x, y, w, h = box
        self.polygon([(x, y), (x + w, y), (x + w, y + h), (x, y + h)], fill, stroke, width)

    def circle(
        self, center: ArrayLike, radius: float, fill: str | None, stroke: str | None = None
    ) -> None:
        """A dot or a ring."""
        angle = np.linspace(0, 2 * np.pi, int(12 + radius / 2), endpoint=False)
        around = radius * np.column_stack([np.cos(angle), np.sin(angle)])
        self.polygon(np.asarray(center) + around, fill, stroke)

    def arrow(
        self,
        start: ArrayLike,
        end: ArrayLike,
        color: str = INK,
        label: str = "",
        width: float = 2.5,
    ) -> None:
        """An arrow, with its label beyond its tip. One seen end-on is a dot."""
        start, end = np.asarray(start, dtype=float), np.asarray(end, dtype=float)
        size = float(np.hypot(*(end - start)))
        ahead = (end - start) / size if size > 3 else np.array([0.0, -1.0])
        if size > 3:
            head = min(size, 4 + 2.6 * width)
            neck, side = end - head * ahead, 0.42 * head * np.array([-ahead[1], ahead[0]])
            self.line([start, neck], color, width)
            self.polygon([end, neck + side, neck - side], color)
        else:
            self.circle(end, 1.5 * width, color)
        if label:
            self.text(end + 12 * ahead, label, color, 15, "center", bold=True)

    def text(
        self,
        at: ArrayLike,
        text: str,
        color: str = INK,
        size: float = 13,
        align: str = "left",
        bold: bool = False,
    ) -> None:
        """One line of text, centered on `at` in height. `align` is left, center or right."""
        x, y = np.asarray(at, dtype=float).tolist()
        shape = {"text": text, "color": color, "size": size, "align": align, "bold": bold}
        self.shapes.append({"kind": "text", "x": x, "y": y, **shape})

    def heading(self, x: float, text: str, top: float = 0) -> None:
        """A title just below `top`, centered on `x`."""
        self.text((x, top + 14), text, INK, 13, "center", bold=True)

    def cover(self, box: Box) -> None:
        """A question mark in place of whatever is in the box."""
        x, y, w, h = box
        self.box(box, STAGE)
        self.text((x + w / 2, y + h / 2), "?", FAINT, 40, "center", bold=True)

    def image(self, pixels: ArrayLike, box: Box, smooth: bool = False) -> None:
        """Gray or RGB values in 0..255, stretched over `box`."""
        pixels = np.asarray(pixels)
        pixels = pixels if pixels.dtype == np.uint8 else nearest_bytes(pixels.astype(float))
        self.shapes.append({"kind": "image", "pixels": pixels, "box": box, "smooth": smooth})


@dataclass(frozen=True)
class Chart:
    """A box in a drawing that stands for a range of x and of y, with y up."""

    box: Box
    x: tuple[float, float]
    y: tuple[float, float]

    def at(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """The pixels of data points, shape (..., 2)."""
        left, top, width, height = self.box
        across = (np.asarray(x) - self.x[0]) / (self.x[1] - self.x[0])
        up = (np.asarray(y) - self.y[0]) / (self.y[1] - self.y[0])
        return np.stack(np.broadcast_arrays(left + across * width, top + (1 - up) * height), -1)

    def data(self, x: float, y: float) -> tuple[float, float]:
        """The data point under a pixel, or the nearest one inside the box."""
        left, top, width, height = self.box
        across, up = np.clip([(x - left) / width, 1 - (y - top) / height], 0, 1)
        return float(np.interp(across, (0, 1), self.x)), float(np.interp(up, (0, 1), self.y))

    def axes(self, drawing: Drawing, x_label: str, y_label: str, clearance: int = 0) -> None:
        """The frame, the ends of both ranges, `clearance` farther out, and their names."""
        left, top, width, height = self.box
        drawing.box(self.box, None, FAINT)
        for x, y in zip(self.x, self.y, strict=True):
            drawing.text(
                self.at(x, self.y[0]) + np.array([0, 11 + clearance]), f"{x:g}", SOFT, 11, "center"
            )
            drawing.text(
                self.at(self.x[0], y) - np.array([5 + clearance, 0]), f"{y:g}", SOFT, 11, "right"
            )
        drawing.text((left + width / 2, top + height + 12), x_label, SOFT, 12, "center")
        drawing.text((left - 6, top + height / 2), y_label, SOFT, 12, "right")
