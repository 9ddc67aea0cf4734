"""A lab's panel in which the browser's WebGL 2 draws the test scene with given shaders.

The three.js of pythreejs has only WebGL 1, and so cannot compile today's GLSL.
"""

import zlib
from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING, Any

import ipywidgets
import numpy as np
import traitlets

from ..files.png import png_bytes
from ..mathematics.arrays import Bools, Bytes, Floats
from ..mathematics.encoding import srgb_to_linear
from ..mathematics.lighting import CLAY
from ..mathematics.mesh import mirror_sign
from ..rendering import first_shader, shader_scene
from ..rendering.kit_views import LAB_CAMERA, LAB_SIDE, lab_pixels
from ..rendering.render import BACKGROUND, NAN_COLOR
from ..rendering.sample_scenes import strongbox
from ..samples.kit import KitPart
from .canvas import Canvas
from .drawing import HEADER, Drawing
from .lifetime import close_all
from .light_pad import LightPad
from .scripted import Scripted, from_browser, script
from .stills import paint

if TYPE_CHECKING:
    from PIL import Image

NOT_FINITE, ENDLESS = 65535, 65534  # The codes of glsl_source.js that stand for no number.
PICTURE = (0, HEADER, LAB_SIDE, LAB_SIDE)
FIELDS = {"position": "positions", "normal": "normals", "tangent": "tangents", "uv": "uvs"}


class ShaderPicture(Scripted):
    """Draws `sources` or, given an editor, that one's text. It then reports each `result`."""

    _esm = script("glsl_source.js", "shader_host.js", "shader_pane.js")

    scene = traitlets.Dict().tag(sync=True)
    # If given, this is shown in place of the test scene, and turned by the slider of `turn_id`.
    subject = traitlets.Dict().tag(sync=True)
    looks = traitlets.Dict().tag(sync=True)
    sources = traitlets.Dict().tag(sync=True)
    label, view, look = (traitlets.Unicode().tag(sync=True) for _ in range(3))
    light_id, editor_id, turn_id = (traitlets.Unicode().tag(sync=True) for _ in range(3))
    result = from_browser(traitlets.Dict())
    judged = traitlets.Int().tag(sync=True)  # The serial of the result that the readout is about.


class ShaderPane:
    """A caption over a ShaderPicture. The light's pad lies over the pane that has an editor."""

    def __init__(
        self, caption: str, light: LightPad, editor_id: str = "", side: int = LAB_SIDE
    ) -> None:
        top = HEADER if caption else 0
        self.caption, self.size, self.box = caption, (side, top + side), (0, top, side, side)
        self.alt, self.header = caption, Canvas(*self.size)
        links = {"light_id": light.own_id, "editor_id": editor_id}
        self.live = ShaderPicture(scene=scene_message(), label=caption, **links)
        self.in_numpy: Callable[[], Bytes | None] = lambda: None
        layers = [self.header, self.live, *([light] if editor_id else [])]
        self.widget = ipywidgets.GridBox(layers).add_class("nm-stack")
        light.boxes = [[0, top / self.size[1], 1, side / self.size[1]]]

    def show(
        self, view: str, look: str, in_numpy: Callable[[], Bytes | None], has_webgl: bool
    ) -> None:
        """Choose what is drawn. `in_numpy` gives the same picture, if it can be known here."""
        self.in_numpy = in_numpy
        with self.live.hold_sync():
            self.live.view, self.live.look = view, look
            needed = {name: look_files(name) for name in (shader_scene.LOOKS[0], look)}
            self.live.looks = self.live.looks | needed
        self.header.show(self._drawing(None if has_webgl else in_numpy()))

    def still(self) -> "Image.Image":
        """The pane in NumPy."""
        return paint(self._drawing(self.in_numpy()), self.size)

    def conceal(self, concealed: bool) -> None:
        """Nothing here answers the lab's question."""

    def close(self) -> None:
        """Free the widgets."""
        close_all(self.widget)

    def _drawing(self, picture: Bytes | None) -> Drawing:
        drawing = Drawing(self.alt)
        drawing.heading(self.size[0] / 2, self.caption)
        if picture is None:
            drawing.cover(self.box)
        else:
            drawing.image(picture, self.box, smooth=True)
        return drawing


def decoded(codes: memoryview | bytes) -> tuple[Floats, Bools, bool]:
    """Each pixel's normal, whether it was drawn, and whether a loop had to be cut short."""
    numbers = np.frombuffer(zlib.decompress(codes), "<u2").reshape(LAB_SIDE, LAB_SIDE, 3)
    normals = np.where(numbers == NOT_FINITE, np.nan, (numbers - 32767.0) / 8191.5)
    return normals, numbers[..., 0] > 0, bool((numbers == ENDLESS).any())


@cache
def look_files(name: str) -> dict[str, bytes]:
    """A look's maps as PNG files with the bottom row first, since v runs up."""
    return {key: png_bytes(t[::-1]) for key, t in vars(shader_scene.look_named(name)).items()}


def part_message(part: KitPart) -> dict[str, Any]:
    """A part's matrix, column by column, and three vertices for each of its faces."""
    mesh = part.mesh
    arrays = {
        k: mesh.field(field)[mesh.faces].astype("<f4").tobytes() for k, field in FIELDS.items()
    }
    mirrored = bool(mirror_sign(part.matrix) < 0)
    model = part.matrix.T.ravel().tolist()
    return {
        "name": part.name,
        "mapped": part.mapped,
        "mirrored": mirrored,
        "model": model,
        **arrays,
    }


def scene_message() -> dict[str, Any]:
    """All that shader_host.js draws with. `plain` stands for the maps of the part that has none."""
    flat, clay = [0.5, 0.5, 1], (srgb_to_linear(np.array(CLAY)) / 255).tolist()
    return {
        "parts": [part_message(part) for part in lab_pixels().parts],
        "uniforms": {k: v.T.ravel().tolist() for k, v in shader_scene.camera_uniforms().items()},
        "light_matrix": (shader_scene.LIGHT_DISTANCE * LAB_CAMERA.axes.T).tolist(),
        "plain": [flat, clay, [0, 0, 0], flat],
        "judged_look": shader_scene.LOOKS[0],
        "side": LAB_SIDE,
        "background": BACKGROUND,
        "nan_color": NAN_COLOR,
        "w_grays": shader_scene.W_GRAYS,
    }


def strongbox_message(turns: Iterable[int], side: int) -> dict[str, Any]:
    """What differs from `scene_message` in the quick start, with a model matrix for each turn."""
    uniforms = shader_scene.camera_uniforms(first_shader.CAMERA)
    return {
        "parts": [part_message(KitPart("strongbox", strongbox().mesh, np.eye(4)))],
        "uniforms": {name: value.T.ravel().tolist() for name, value in uniforms.items()},
        "light_matrix": (first_shader.LIGHT_DISTANCE * np.eye(3)).tolist(),
        "models": {str(turn): first_shader.turned(turn).T.ravel().tolist() for turn in turns},
        "shown_side": side,
    }
