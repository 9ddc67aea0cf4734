"""One picture of a view: what it shows, and that picture in NumPy."""

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from ..mathematics.arrays import Bytes
from ..mistakes import Mistake
from ..rendering import render
from ..rendering.colors import INK, SOFT, css_color
from ..rendering.render import UNITS, Measure, Shape
from ..rendering.scene import Scene
from .drawing import Drawing
from .marks import NO_MARKS, Marks

RAMP_COLORS = [css_color(rgb) for rgb in render.error_colors(np.linspace(0, 1, 32), 1)]


@dataclass(frozen=True)
class Pane:
    """A scene, lit or with its normals as colors, or its error against `reference`.

    A reference has the same faces, camera, color and lighting as the scene.
    """

    caption: str
    scene: Scene
    show: Literal["lit", "normals"] | Measure = "lit"
    reference: Scene | None = None
    full_scale: float = 90.0
    marks: Marks = NO_MARKS

    @property
    def is_error_map(self) -> bool:
        """Whether it shows a measure of error."""
        return self.show not in ("lit", "normals")

    def picture(self, shape: Shape) -> Bytes:
        """What the shader draws."""
        if self.show == "lit":
            picture = render.lit_picture(self.scene, shape)
        elif self.show == "normals":
            picture = render.normals_picture(self.scene, shape)
        else:
            right = self.reference or self.scene
            picture = render.error_picture(right, self.scene, self.show, self.full_scale, shape)
        if len(self.marks.positions):
            self._add_marks(picture, shape)
        return picture

    def _add_marks(self, picture: Bytes, shape: Shape) -> None:
        mesh, camera = self.scene.mesh, self.scene.camera
        faces = mesh.faces[render.drawn_faces(mesh, camera, self.scene.back_faces == "culled")]
        # The mesh is drawn again only so that it hides the marks behind it.
        corners = np.arange(len(self.marks.positions)).reshape(-1, 3) + len(mesh.positions)
        positions = np.vstack([mesh.positions, self.marks.seen_from(camera)])
        fragments = camera.look(positions, np.vstack([faces, corners]), shape)
        mark = fragments.face - len(faces)
        rows, columns = (index[mark >= 0] for index in np.nonzero(fragments.covered))
        picture[rows, columns] = self.marks.colors[3 * mark[mark >= 0]]

    def write_caption(self, drawing: Drawing, left: float, width: float) -> None:
        """The caption and, for an error map, its scale."""
        if self.show == "lit" or self.show == "normals":
            drawing.heading(left + width / 2, self.caption)
        else:
            error_scale(drawing, left, width, self.caption, self.full_scale, self.show)

    def as_seen(self, **changes: Any) -> "Pane":
        """The pane with the same changes to its scene and to its reference."""
        reference = self.reference and replace(self.reference, **changes)
        return replace(self, scene=replace(self.scene, **changes), reference=reference)


def error_scale(
    drawing: Drawing,
    left: float,
    width: float,
    caption: str,
    full_scale: float,
    measure: Measure,
) -> None:
    """The heading of an error map: its caption, and the ramp from 0 to `full_scale`."""
    label, y = f"{full_scale:g}{UNITS[measure]}", 14
    start, end = left + 8 * len(caption) + 28, left + width - 7 * len(label) - 12
    drawing.text((left + 5, y), caption, INK, bold=True)
    drawing.text((start - 4, y), "0", SOFT, 12, "right")
    # Boxes, because the browser would decode an image only after it has drawn the view.
    for step, color in enumerate(RAMP_COLORS):
        share = step / len(RAMP_COLORS)
        drawing.box((start + share * (end - start), y - 5, (1 - share) * (end - start), 10), color)
    drawing.text((end + 4, y), label, SOFT, 12)


def compared(
    right: Scene, wrong: Scene, measure: Measure, full_scale: float, caption: str
) -> list[Pane]:
    """Right | wrong | error map."""
    error = Pane("Error", wrong, measure, right, full_scale)
    return [Pane("Correct", right), Pane(caption, wrong), error]


def mistaken(scene: Scene, mistake: Mistake) -> list[Pane]:
    """`compared`, for a mistake of the catalogue."""
    return compared(scene, mistake.apply(scene), mistake.measure, mistake.full_scale, mistake.title)
