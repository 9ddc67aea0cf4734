"""Figures for any lesson: pictures in a row, quotations from the shader, and a download."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from ..files.errors import file_errors
from ..files.formats import FilePath, as_path
from ..mathematics.arrays import Bytes, as_map
from ..mathematics.ranges import as_colors
from ..rendering.colors import SOFT
from ..rendering.outputs import WIDTH, Code, LiveOnly, Still
from ..rendering.own_scene import subsampled
from ..rendering.render import lit_picture
from ..rendering.scene import Scene
from ..rendering.shader import function_source
from ..widgets.drawing import Drawing
from ..widgets.lifetime import close_on_rerun
from ..widgets.stills import paint
from ..widgets.transfer import Transfer, write_zip

GAP, TALLEST = 8, 256


def pictures(captioned: Mapping[str, ArrayLike]) -> Still:
    """Pictures side by side, by caption. Each is RGB or gray, in 0..255."""
    if not isinstance(captioned, Mapping) or not 0 < len(captioned) <= 8:
        raise ValueError('pictures: expected one to eight, such as {"Caption": rgb}')
    room = min(TALLEST, (WIDTH - GAP) // len(captioned) - GAP)
    drawing, bottom = Drawing(), 0.0
    for place, (caption, picture) in enumerate(captioned.items()):
        rgb = np.dstack([picture] * 3) if np.ndim(picture) == 2 else picture
        pixels = as_map(as_colors(rgb, str(caption)), str(caption), 3)
        rows, columns = pixels.shape[:2]
        zoom, left = room / max(rows, columns), GAP + place * (room + GAP)
        box = (left + (room - columns * zoom) / 2, 28, max(1, columns * zoom), max(1, rows * zoom))
        drawing.image(subsampled(pixels), box, smooth=zoom < 1)
        drawing.heading(left + room / 2, str(caption))
        drawing.text((left + room / 2, box[3] + 40), f"{columns} x {rows}", SOFT, 11, "center")
        bottom = max(bottom, box[3] + 52)
    size = (GAP + len(captioned) * (room + GAP), round(bottom))
    return Still(paint(drawing, size), "Pictures: " + "; ".join(map(str, captioned)))


def row(captioned: Mapping[str, Bytes], alt: str) -> Still:
    """Pictures of one size side by side, as wide as the page."""
    drawing, room = Drawing(), WIDTH / len(captioned)
    for place, (caption, picture) in enumerate(captioned.items()):
        height = round((room - GAP) * picture.shape[0] / picture.shape[1])
        drawing.heading((place + 0.5) * room, caption)
        drawing.image(picture, (place * room + GAP / 2, 28, room - GAP, height), smooth=True)
    return Still(paint(drawing, (WIDTH, height + 32)), alt)


def lit_row(scenes: Mapping[str, Scene], alt: str, height: int = 300) -> Still:
    """Scenes side by side, by caption."""
    shape = (height, WIDTH // len(scenes) - GAP)
    return row({caption: lit_picture(scene, shape) for caption, scene in scenes.items()}, alt)


def shader(*functions: str) -> Code:
    """Functions of the labs' own shader, by name."""
    return Code("\n\n".join(function_source(name) for name in functions), "glsl")


def download(files: Iterable[FilePath], name: str = "files.zip") -> LiveOnly:
    """A button that sends these files to the browser's downloads, as one zip of that name."""
    paths = [as_path(file) for file in files]

    def write(folder: Path) -> Path:
        with file_errors(name, "write"):
            contents = {path.name: path.read_bytes() for path in paths}
        return write_zip(folder / Path(name).name, contents)

    return download_button(name, write)


def download_button(name: str, write: Callable[[Path], Path]) -> LiveOnly:
    """A button for the file that `write` puts into a folder."""
    button = Transfer({f"Download {name}": write})
    close_on_rerun(button.close)
    return LiveOnly(button, f"For a button that downloads {name}, choose Run ▸ Run All Cells.")
