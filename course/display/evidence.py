"""The pictures that back up a diagnosis: plots, crops of the map, and marked faces."""

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import shorten

import numpy as np
from PIL import Image

from ..mathematics import shapes
from ..mathematics.arrays import Floats
from ..mathematics.camera import Camera
from ..mathematics.mesh import Mesh, face_normals, joined
from ..mathematics.raster import Fragments
from ..teaching.diagnosis.report import Finding, MarkedFaces, Picture, Plot
from ..teaching.render import BACKGROUND
from .drawing import BLUE, GOLD, GREEN, INK, SOFT, STAGE, Box, Chart, Drawing
from .lab import WIDTH
from .stills import paint

MOST_PICTURES = 24
CAMERA = Camera(14, 12, half_height=1.45)
DOT, MARKED, UNMARKED = (190, 200, 225), (255, 170, 40), (120, 128, 145)


@dataclass(frozen=True, eq=False)
class Seen:
    """A model as the camera sees it, shared by all the findings that mark its faces."""

    fragments: Fragments
    brightness: Floats  # Per face,
    centers: Floats  # and where in the picture that face is.


def sheet(findings: Sequence[Finding], numbers: Sequence[int], columns: int = 4) -> Image.Image:
    """Each finding's picture under its number and topic. Of very many, mistakes go first."""
    pairs = sorted(zip(numbers, findings, strict=True), key=lambda pair: not pair[1].mistake)
    pairs = sorted(pairs[:MOST_PICTURES], key=lambda pair: pair[0])
    width = WIDTH // columns
    side, drawing, seen = min(width - 24, 240), Drawing(), dict[tuple[Mesh, ...], Seen]()
    for place, (number, finding) in enumerate(pairs):
        x, y = (place % columns + 0.5) * width, place // columns * (side + 52)
        title, room = f"{number}. {finding.topic}", width // 8
        title = title if len(title) <= room else title[: room - 1] + "…"
        drawing.text((x, y + 15), title, GOLD if finding.mistake else INK, 12, "center", bold=True)
        picture, box = finding.picture, (x - side / 2, y + 28, side, side)
        if isinstance(picture, Plot):
            plot(drawing, picture, box)
        elif picture is not None:
            if isinstance(picture, MarkedFaces):
                key = tuple(picture.meshes)
                seen[key] = seen.get(key) or look_at(picture.meshes, side)
                picture = marked_faces(picture, seen[key])
            fit_into(drawing, picture.rgb, box)
            caption = shorten(picture.caption, width // 6, placeholder="…")
            drawing.text((x, y + side + 39), caption, SOFT, 10.5, "center")
    return paint(drawing, (WIDTH, -(-len(pairs) // columns) * (side + 52) + 4))


def fit_into(drawing: Drawing, rgb: Floats, box: Box) -> None:
    """A picture in the middle of a square, in its own proportions."""
    left, top, side, _ = box
    height, width = np.maximum(1, np.array(rgb.shape[:2]) * side / max(rgb.shape[:2]))
    place = (left + (side - width) / 2, top + (side - height) / 2, width, height)
    drawing.image(rgb, place, smooth=max(rgb.shape[:2]) > side / 2)


def extent(values: Floats) -> tuple[float, float]:
    """Round numbers on either side of the values."""
    low, high = (float(values.min()), float(values.max())) if values.size else (0.0, 1.0)
    step = 10 ** np.floor(np.log10(high - low or 1)) / 5
    low, high = np.floor(low / step + 1e-6) * step, np.ceil(high / step - 1e-6) * step
    return float(low) + 0.0, float(max(high, low + step)) + 0.0


def plot(drawing: Drawing, shown: Plot, box: Box) -> None:
    """Dots or bars, with each guide named at its own line or spot."""
    left, top, side, _ = box
    x, y = np.vstack([shown.points, *shown.guides.values()]).T
    if shown.bars:
        y = np.append(y, 0)
    chart = Chart((left + 24, top + 14, side - 26, side - 22), extent(x), extent(y))
    if shown.bars:
        width = max(1, 0.8 * chart.box[2] / max(len(shown.points), 51))
        for at, height in shown.points[shown.points[:, 1] > 0]:
            drawing.line(chart.at([at, at], [0, height]), BLUE, width)
    else:
        drawing.image(dots(chart, shown.points), chart.box, smooth=True)
    chart.axes(drawing, shown.x_label, "")
    drawing.text((left + 26, top + 6), shown.y_label, SOFT, 11)
    for (name, points), color in zip(shown.guides.items(), (GREEN, GOLD), strict=False):
        pixels = chart.at(*points.T)
        if len(pixels) == 1:
            drawing.circle(pixels[0], 4, color, STAGE)
        else:
            drawing.line(pixels, color + "b0", 1)
        name_guide(drawing, name, color, pixels, chart)


def name_guide(drawing: Drawing, name: str, color: str, pixels: Floats, chart: Chart) -> None:
    """A label most of the way along a line, or above a spot, and kept inside the chart."""
    left, top, width, height = chart.box
    along = 0.85 * (len(pixels) - 1)
    x, y = (np.interp(along, np.arange(len(pixels)), values) for values in pixels.T)
    half = 3.2 * len(name) + 2
    x = np.clip(x, left + half + 1, left + width - half - 1)
    y = np.clip(y - 14 * (len(pixels) == 1), top + 8, top + height - 8)
    drawing.box((x - half, y - 7, 2 * half, 14), STAGE + "d0")
    drawing.text((x, y), name, color, 11, "center")


def dots(chart: Chart, points: Floats) -> Floats:
    """The points as a picture of the chart's box, brighter where they pile up."""
    cells = int(chart.box[2] / (1.5 if len(points) > 500 else 3))
    counts = np.histogram2d(points[:, 1], points[:, 0], cells, (chart.y, chart.x))[0][::-1, :, None]
    weight = (counts > 0) * (0.5 + 0.5 * np.log1p(counts) / np.log1p(max(counts.max(), 1)))
    return np.asarray(weight * DOT + (1 - weight) * BACKGROUND)


def look_at(meshes: list[Mesh], side: int) -> Seen:
    """The meshes together, in a picture of twice `side` pixels a side."""
    mesh, shape = shapes.fitted(joined(meshes)), (2 * side, 2 * side)
    brightness = 0.45 + 0.55 * np.abs(face_normals(mesh) @ CAMERA.axes[2])
    centers = CAMERA.project(mesh.positions[mesh.faces].mean(axis=1), shape)[0]
    return Seen(CAMERA.look(mesh.positions, mesh.faces, shape), brightness, centers)


def marked_faces(faces: MarkedFaces, seen: Seen) -> Picture:
    """Marked faces are bright. If they are few, those that are tiny or hidden get a dot."""
    marked, face = np.concatenate(faces.marked), seen.fragments.face
    colors = np.where(marked[face, None], MARKED, UNMARKED) * seen.brightness[face, None]
    rgb = seen.fragments.picture(colors, BACKGROUND)
    if marked.sum() <= 300:
        unseen = marked & (np.bincount(face, minlength=len(marked)) < 9)
        for x, y in seen.centers[unseen].astype(int).clip(3):
            rgb[y - 3 : y + 3, x - 3 : x + 3] = MARKED
    return Picture(rgb, "Bright: those triangles" if marked.any() else "Nothing to mark")
