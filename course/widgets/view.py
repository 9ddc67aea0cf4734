"""A lab's lit panel: a row of captioned panes under one light and one camera."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from textwrap import wrap
from typing import TYPE_CHECKING, Any

import ipywidgets
import numpy as np

from ..mathematics.arrays import Floats
from ..mathematics.vectors import unit
from ..rendering import render
from ..rendering.camera import HEAD_ON
from ..rendering.colors import FAINT, GOLD, STAGE
from ..rendering.outputs import WIDTH
from ..rendering.scene import Scene
from .canvas import Canvas, Pointer
from .controls import Control, Value
from .draw_calls import draw_calls
from .drawing import HEADER, Drawing
from .lifetime import close_all
from .light_pad import LightPad
from .pane import Pane
from .probe import Probe
from .stills import paint
from .three import GAP, Viewport

if TYPE_CHECKING:
    from PIL import Image

PAD_WIDTH = 114
MEASURED_ROWS = 128  # Readouts, and pictures that run a learner's code, have this resolution.
NO_WEBGL = "WebGL is missing in this browser, so this is a still picture that the kernel redraws."


class View:
    """Shows Panes with the shader or, if `in_kernel`, with NumPy.

    `opening` gives the first light and camera. If that camera is not HEAD_ON, the view orbits
    and its light pad sits beside it, unless `pad_over`. Otherwise the pad lies over it. Hand
    `controls` to the Lab.

    While it is concealed, its error maps and the panes numbered in `answers` are covered, and its
    captions are mere letters, unless the lab's question `needs_captions`.
    """

    def __init__(
        self,
        opening: Scene,
        panes: int = 3,
        width: int = WIDTH,
        height: int | None = None,
        in_kernel: bool = False,
        answers: Sequence[int] = (),
        needs_captions: bool = False,
        pad_over: bool = False,
    ) -> None:
        self.orbits, self.in_kernel = opening.camera != HEAD_ON, in_kernel
        self.pane_count, self.pad_beside = panes, self.orbits and not pad_over
        self.pane_width = (width - PAD_WIDTH * self.pad_beside) // panes
        self.picture_size = (self.pane_width * panes, height or self.pane_width)
        self.size = (width, HEADER + self.picture_size[1])
        self.answers, self.needs_captions = answers, needs_captions or panes == 1
        self.concealed = False
        self.panes: list[Pane] = []
        self.light = LightPad(value=opening.light, marked=[True] * (1 if self.orbits else panes))
        if not self.orbits:
            self.light.boxes = [[k / panes, 0, 1 / panes, 1] for k in range(panes)]
        self.orbit = Value((opening.camera.azimuth, opening.camera.elevation))
        self.header = Canvas(self.picture_size[0], HEADER).add_class("nm-captions")
        self.probe = Probe().add_class("nm-probe")
        self.screen: Canvas | Viewport = self._canvas() if in_kernel else self._viewport()
        layers = [self.screen.widget, self.probe, *([] if self.pad_beside else [self.light])]
        self.stack = ipywidgets.GridBox(layers).add_class("nm-stack")
        self.widget = self._frame()

    @property
    def controls(self) -> dict[str, Control]:
        """The light and, if the view orbits, the orbit: azimuth and elevation in degrees."""
        return {"light": self.light, **({"orbit": self.orbit} if self.orbits else {})}

    def facing(self, scene: Scene) -> dict[str, Any]:
        """The values of `controls` that give a scene its own light and camera."""
        values = {"light": scene.light, "orbit": (scene.camera.azimuth, scene.camera.elevation)}
        return {name: values[name] for name in self.controls}

    def show(self, panes: Sequence[Pane]) -> None:
        """Draw these panes, under the view's own light and from its own direction."""
        camera = panes[0].scene.camera
        if camera != HEAD_ON and self.orbits:
            camera = replace(camera, azimuth=self.orbit.value[0], elevation=self.orbit.value[1])
        # The shader follows the light and the camera by itself.
        changed = [pane.as_seen(light=self.light.value, camera=camera) for pane in panes]
        same = [pane.as_seen(light=self.light.value) for pane in self.panes] == changed
        self.panes = changed
        if not self.orbits:
            self.light.marked = [pane.show == "lit" for pane in panes]
        if not same:
            self.header.show(self._captions())
        if isinstance(self.screen, Canvas):
            self.screen.show(self._painting())
        elif same:
            self.screen.follow_light()
        else:
            self.screen.draw(draw_calls(self._uncovered()), camera)

    def shape(self, rows: int = MEASURED_ROWS) -> render.Shape:
        """The shape of one pane's picture at a height of `rows`."""
        return rows, round(rows * self.pane_width / self.picture_size[1])

    def error(self, measure: render.Measure | None = None, rows: int = MEASURED_ROWS) -> str:
        """The mean and the largest error in the last pane, by its own measure or another."""
        pane = self.panes[-1]
        if pane.reference is None or pane.show == "lit" or pane.show == "normals":
            raise ValueError("error: expected the last pane to be an error map")
        measure = measure or pane.show
        return render.error_summary(pane.reference, pane.scene, measure, self.shape(rows))

    def on_click(self, handle: Callable[[int, Floats], None]) -> None:
        """Call `handle` with the face under a click, and the barycentric weights there."""

        def report(change: Any) -> None:
            x, down = np.clip(change.new[:2], 0, 0.9999)
            index, across = divmod(x * self.pane_count, 1)
            scene, shape = self.panes[int(index)].scene, self.shape(self.picture_size[1])
            fragments = render.visible(scene.mesh, scene.camera, shape)
            pixel = int(down * shape[0]) * shape[1] + int(across * shape[1])
            if fragments.covered.flat[pixel]:
                number = np.count_nonzero(fragments.covered.flat[:pixel])
                handle(int(fragments.face[number]), fragments.weights[number])

        self.probe.observe(report, "click")

    def magnify(self, factor: float) -> None:
        """Draw `factor` times as many pixels each way, for a view that is shown enlarged."""
        if isinstance(self.screen, Viewport):
            self.screen.resize(factor)

    def conceal(self, concealed: bool) -> None:
        """Hide what answers the lab's question, or show it again."""
        self.concealed = concealed
        panes, self.panes = self.panes, []
        self.show(panes)

    def still(self) -> "Image.Image":
        """The view in NumPy, with its captions and the light's marker."""
        drawing, is_showpiece = self._captions(), self.orbits and not self.pad_beside
        drawing.shapes += self._painting(HEADER, 2 if is_showpiece else 1).shapes
        self._mark_light(drawing)
        return paint(drawing, self.size)

    def close(self) -> None:
        """Free the widgets."""
        close_all([self.widget, self.probe])
        self.screen.close()

    def _viewport(self) -> Viewport:
        viewport = Viewport(self.picture_size, self.pane_count, self.light, self.orbits)
        viewport.on_orbit(lambda *angles: setattr(self.orbit, "value", angles))
        self.probe.observe(self._without_webgl, "webgl")
        return viewport

    def _canvas(self) -> Canvas:
        canvas, last = Canvas(*self.picture_size), [0.0, 0.0]

        def turn(points: list[Pointer]) -> None:
            azimuth, elevation = self.orbit.value
            for x, y, pressed in points:
                if not pressed:
                    azimuth, elevation = azimuth - (x - last[0]), elevation + (y - last[1])
                last[:] = x, y
            self.orbit.value = (azimuth, float(np.clip(elevation, -85, 85)))

        if self.orbits:
            canvas.on_pointer(turn)
        return canvas

    def _without_webgl(self, change: Any) -> None:
        if change.new is False and isinstance(self.screen, Viewport):
            viewport, self.screen = self.screen, self._canvas()
            self.stack.children = [self.screen, *self.stack.children[1:]]
            viewport.close()
            self.show(self.panes)

    def _frame(self) -> Any:
        column = ipywidgets.VBox([self.header, self.stack]).add_class("nm-panes")
        if self.orbits:
            column.add_class("nm-orbits")
        beside = [self.light.add_class("nm-beside")] if self.pad_beside else []
        return ipywidgets.HBox([column, *beside]).add_class("nm-view")

    def _uncovered(self) -> list[tuple[int, Pane]]:
        panes = list(enumerate(self.panes))
        answers = [*self.answers, *(k for k, pane in panes if pane.is_error_map)]
        return [(k, pane) for k, pane in panes if not (self.concealed and k in answers)]

    def _captions(self) -> Drawing:
        panes = {k: Pane("?", pane.scene) for k, pane in enumerate(self.panes)}
        for k, pane in self._uncovered():
            lettered = self.concealed and not self.needs_captions
            panes[k] = replace(pane, caption="ABCD"[k]) if lettered else pane
        drawing = Drawing(" | ".join(pane.caption for pane in panes.values()))
        for k, pane in panes.items():
            pane.write_caption(drawing, k * self.pane_width, self.pane_width)
        return drawing

    def _painting(self, top: int = 0, density: int = 1) -> Drawing:
        drawing, width, (whole, height) = (
            Drawing(self.header.alt),
            self.pane_width,
            self.picture_size,
        )
        shape = self.shape(MEASURED_ROWS if self.in_kernel else density * height)
        for index, pane in self._uncovered():
            drawing.image(pane.picture(shape), (index * width, top, width, height), smooth=True)
            for edge in (index * width, (index + 1) * width):
                drawing.box((edge - GAP / 2 * width, top, GAP * width, height), STAGE)
        if self.probe.webgl is False and not self.in_kernel:
            drawing.alt += f". {NO_WEBGL}"
            for number, line in enumerate(wrap(NO_WEBGL, min(whole, 480) // 8)):
                drawing.box((0, top + 18 * number, whole, 18), STAGE + "d0")
                drawing.text((8, top + 9 + 18 * number), line, GOLD, 12)
        return drawing

    def _mark_light(self, drawing: Drawing) -> None:
        light, y = unit(np.array(self.light.value)), HEADER + self.picture_size[1] / 2
        if self.pad_beside:
            radius, centers = 0.43 * PAD_WIDTH, [self.size[0] - PAD_WIDTH / 2]
            drawing.circle((centers[0], y), radius, FAINT, GOLD + "90")
            drawing.text((centers[0], y + radius + 16), "light", GOLD, 12, "center")
        else:
            lit = np.flatnonzero(self.light.marked)
            radius = 0.46 * min(self.pane_width, self.picture_size[1])
            centers = list((lit + 0.5) * self.pane_width)
        for x in centers:
            drawing.circle((x + radius * light[0], y - radius * light[1]), 8, GOLD, "#3a2c00")
