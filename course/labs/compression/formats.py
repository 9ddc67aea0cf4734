"""Lab: one map in five formats."""

from dataclasses import replace
from functools import cache
from typing import Any

from numpy.typing import ArrayLike

from ...mathematics.arrays import Floats
from ...mathematics.compression import BITS_PER_TEXEL, compress
from ...mathematics.encoding import unpack
from ...mathematics.vectors import angle_between
from ...rendering.colors import BLUE, GOLD, INK, SOFT
from ...rendering.outputs import WIDTH
from ...rendering.render import error_colors, summarize
from ...rendering.scene import Lighting, NormalMap, Scene
from ...widgets.canvas import Canvas, Pointer
from ...widgets.controls import choice, switch
from ...widgets.drawing import Drawing
from ...widgets.lab import Lab
from ...widgets.pane import Pane, error_scale
from ...widgets.view import View
from .maps import maps_to_show

GLOSS = Lighting(diffuse=0.4, ambient=0.12, specular=0.6, shininess=96, blinn=True)
OPENING = Scene(light=(-0.3, 0.3, 0.9), lighting=GLOSS)
SIDE, ROW = WIDTH // 3, 22
CONTENTS = {
    "RGB8": "x, y and z, a byte each",
    "RG8": "x and y, a byte each; z is rebuilt",
    "BC1": "x, y and z share four colors per block",
    "DXT5nm": "x has eight values per block, and y has four; z is rebuilt",
    "BC5": "x and y have eight values each per block; z is rebuilt",
}


def formats(normals: ArrayLike | None = None) -> Lab:
    """Store a map in each GPU format, and compare the highlights, the sizes and the errors."""
    maps = maps_to_show(normals)
    view = View(OPENING, panes=2, width=2 * SIDE, needs_captions=True)
    error_map = Canvas(SIDE, view.size[1], is_diagram=False).split_at(answers=[0])
    chart = Canvas(WIDTH, 34 + ROW * len(CONTENTS)).split_at(WIDTH // 2, answers=[1])
    chosen = choice("Format", list(CONTENTS), "BC1")

    @cache
    def stored(name: str) -> tuple[dict[str, Scene], dict[str, Floats]]:
        scenes, errors = {}, {}
        for format in CONTENTS:
            texture = compress(maps[name], format)
            # The shader gets the very bytes that the format gives back, with x moved into red.
            rgb = texture.rgba()[..., [3, 1, 2] if format == "DXT5nm" else [0, 1, 2]]
            relief, two = NormalMap(unpack(rgb.astype(float))), format not in ("RGB8", "BC1")
            scenes[format] = replace(OPENING, relief=relief, two_channel=two)
            errors[format] = angle_between(texture.normals(), maps[name])
        return scenes, errors

    def show_errors(name: str, format: str, amplify: bool) -> None:
        errors = stored(name)[1]
        # One scale for all formats, so that their error maps can be compared.
        top = float(f"{max(1, 3 * errors['BC1'].mean()):.1g}") / (4 if amplify else 1)
        drawing = Drawing(f"The error of {format}, texel by texel")
        error_scale(drawing, 0, SIDE, "Error", top, "degrees")
        drawing.image(error_colors(errors[format], top), (2, 28, SIDE - 4, SIDE))
        error_map.show(drawing)
        chart.show(bars(errors, format))

    def draw(map: str, format: str, amplify: bool, **_: Any) -> str:
        scenes, errors = stored(map)
        view.show([Pane("RGB8", scenes["RGB8"]), Pane(format, scenes[format])])
        show_errors(map, format, amplify)
        return (
            f"{format}, {BITS_PER_TEXEL[format]} bits per texel: "
            f"{summarize(errors[format], 'degrees')}\n{CONTENTS[format]}"
        )

    def point(points: list[Pointer]) -> None:
        if 0 <= (row := int((points[-1].y - 28) // ROW)) < len(CONTENTS):
            chosen.value = list(CONTENTS)[row]

    chart.on_pointer(point)
    presets: dict[str, Any] = {"BC5": {"format": "BC5"}}
    if normals is None:
        presets["Steep, in two channels"] = {"map": "Domes", "format": "RG8", "amplify": True}
        presets["Rough, in BC1"] = {"map": "Wall", "light": (-0.45, 0.45, 0.77)}
    return Lab(
        "One map, five formats",
        "BC5 and DXT5nm have the same size. Do they give the same highlight?",
        [[view, error_map], [chart]],
        {
            "format": chosen,
            "map": choice("Map", list(maps)),
            "amplify": switch("Amplify the error"),
            **view.controls,
        },
        draw,
        presets,
    )


def bars(errors: dict[str, Floats], chosen: str) -> Drawing:
    """Each format's size and mean error."""
    drawing = Drawing("Bits per texel and mean error of each format, as bars")
    drawing.text((100, 16), "bits per texel", SOFT, 12)
    drawing.text((508, 16), "mean error", SOFT, 12)
    worst = max(error.mean() for error in errors.values()) or 1
    for row, (format, error) in enumerate(errors.items()):
        y, bits, bold = 28 + ROW * row, BITS_PER_TEXEL[format], format == chosen
        if bold:
            drawing.box((6, y, WIDTH - 12, ROW), "#ffffff18")
        size = (100, bits / 24, BLUE, str(bits))
        loss = (508, error.mean() / worst, GOLD, f"{error.mean():.2f}°")
        for left, share, color, text in (size, loss):
            drawing.text((left - 86, y + ROW / 2), format, INK, bold=bold)
            drawing.box((left, y + 5, 240 * share, ROW - 10), color)
            drawing.text((left + 240 * share + 6, y + ROW / 2), text, INK, bold=bold)
    return drawing
