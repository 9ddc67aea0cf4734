"""The lessons' pictures on the index, and the README's."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from PIL import Image

from course import compress, decode, labs
from course.mistakes import named
from course.rendering.camera import HEAD_ON, Camera
from course.rendering.outputs import encoded
from course.rendering.sample_scenes import deep_wall, mask, masonry, rock, strongbox
from course.rendering.scene import NormalMap, Scene
from course.widgets.pane import Pane

PICTURES = Path(__file__).parent.parent / "docs/pictures"
WIDTH, HEIGHT = 420, 280


def pane_of(lab: str, index: int, **settings: Any) -> Pane:
    """A pane of a lab's first view."""
    made = getattr(labs, lab)().set(**settings)
    pane: Pane = next(panel for panel in made.panels if hasattr(panel, "panes")).panes[index]
    made.close()
    return pane


def close_up(scene: Scene) -> Scene:
    """The strongbox's front."""
    return replace(scene, camera=Camera(-14, 8, half_height=0.66))


def blocky() -> NormalMap:
    """A few blocks of the strongbox's map, after BC1."""
    return NormalMap(compress(decode(strongbox().texels[288:352, 340:404]), "BC1").normals())


PANES: dict[int, Callable[[], Pane]] = {
    0: lambda: Pane("", strongbox()),
    1: lambda: Pane("", Scene(strongbox().relief), "normals"),
    2: lambda: Pane("", masonry()),
    3: lambda: pane_of("frames", 0),
    4: lambda: pane_of("light", 1, light=(-0.7, 0.5, 0.5)),
    5: lambda: Pane(
        "", named("determinant-sign-dropped").apply(replace(mask(), light=(0.6, 0.3, 0.74)))
    ),
    6: lambda: pane_of("diagonal", 0),
    7: lambda: pane_of("showpiece", 0, mapped=False, wireframe=True),
    8: lambda: Pane("", Scene(blocky(), bilinear=False), "normals"),
    9: lambda: Pane("", named("green-flipped").apply(close_up(strongbox()))),
    10: lambda: Pane(
        "", named("channels-swapped").apply(Scene(masonry().relief, strength=2)), "normals"
    ),
    11: lambda: pane_of("materials", 2),
    12: lambda: Pane("", replace(deep_wall(), camera=Camera(-44, 12, half_height=0.45))),
    13: lambda: Pane("", replace(rock(), color=(176, 160, 136))),
    14: lambda: pane_of("waviness", 1),
}


def thumbnail(pane: Pane, width: int = WIDTH, height: int = HEIGHT) -> Image.Image:
    """The pane, with smooth edges. A flat map is cropped, so that it fills the picture."""
    if pane.scene.camera == HEAD_ON:
        pane = pane.as_seen(camera=replace(HEAD_ON, half_height=0.9 * height / width))
    return Image.fromarray(pane.picture((2 * height, 2 * width))).reduce(2)


def write() -> None:
    """Bring the pictures up to date."""
    pictures = {f"lesson-{number:02}": thumbnail(make()) for number, make in PANES.items()}
    pictures["strongbox"] = Image.new("RGB", (1400, 620))
    for place, settings in enumerate([{}, {"mapped": False, "wireframe": True}]):
        half = thumbnail(pane_of("showpiece", 0, **settings), 700, 620)
        pictures["strongbox"].paste(half, (700 * place, 0))
    for name, picture in pictures.items():
        (PICTURES / f"{name}.jpg").write_bytes(encoded(picture, "JPEG", quality=85))
