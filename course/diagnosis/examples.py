"""Files to practice on: the course's own subjects, intact or damaged as real files are."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from ..files.glb_writer import glb_bytes
from ..files.images import to_texels, write_png
from ..files.png import png_bytes
from ..mathematics.arrays import Floats
from ..mathematics.encoding import pack, to_uint8
from ..mathematics.frames import handedness
from ..mathematics.mesh import Mesh
from ..mathematics.tangents import with_tangents
from ..mistakes import named
from ..rendering import sample_scenes
from ..samples import shapes
from ..samples.kit import KitPart
from ..samples.maps import brick_heights, brick_wall, dome_grid, mask_map, painted_wall


def stored_with(mistake: str, normals: Floats) -> Floats:
    """The colors of a file in which a correct shader finds what it would with this mistake."""
    steps = named(mistake).pipeline()
    return pack(steps.unpack(steps.encode(steps.export(normals))))


def decal() -> Floats:
    """The wall, fading toward its rim, with its colors multiplied by alpha."""
    from_middle = np.hypot(*(np.indices((256, 256)) - 127.5))
    alpha = np.interp(from_middle, (50, 170), (255, 90)).round()[..., None]
    return np.dstack([named("premultiplied-alpha").wrong_step(brick_wall(), alpha), alpha])


def dxt5nm() -> Floats:
    """x in alpha and y in green, with red and blue full."""
    x, y, _ = np.moveaxis(pack(brick_wall()), -1, 0)
    return np.dstack([np.full_like(x, 255), y, np.full_like(x, 255), x])


def banded() -> Floats:
    """The normals of a gentle hill whose heights were rounded to whole levels."""
    hill = 24 * np.exp(-((np.indices((256, 256)) - 127.5) ** 2).sum(axis=0) / 6000)
    return pack(named("height-banding").pipeline().height_to_normals(hill, 2))


def exported_with(mistake: str) -> Mesh:
    """The mask with tangents from which a correct shader gets the frames of this mistake."""
    scene = named(mistake).apply(sample_scenes.mask())
    mesh = scene.framed_mesh
    N, tangents = mesh.field("normals"), mesh.field("tangents")
    w = handedness(tangents[:, :3], scene.pipeline.bitangent(N, tangents), N)
    return replace(mesh, tangents=np.column_stack([tangents[:, :3], w]))


# Levels in 0..255, with one, three or four channels.
IMAGES: dict[str, Callable[[], Floats]] = {
    "sound": lambda: pack(brick_wall()),
    "directx": lambda: stored_with("green-flipped", brick_wall()),
    "srgb-read": lambda: stored_with("srgb-read", brick_wall()),
    "srgb-written": lambda: stored_with("srgb-written", brick_wall()),
    "blue-zero-to-one": lambda: stored_with("blue-zero-to-one", dome_grid(256, 64)),
    "premultiplied-alpha": decal,
    "height-banding": banded,
    "two-channel": lambda: pack(brick_wall()) * (1, 1, 0),
    "dxt5nm": dxt5nm,
    "channels-swapped": lambda: pack(brick_wall())[..., ::-1],
    "z-inverted": lambda: stored_with("z-inverted", brick_wall()),
    "xy-exchanged": lambda: np.rot90(pack(brick_wall())),
    "roughness-in-blue": lambda: np.dstack([pack(brick_wall())[..., :2], painted_wall()[..., 0]]),
    "heights": lambda: 255 * brick_heights()[..., None],
    "photo": painted_wall,
}
MODELS: dict[str, Callable[[], Mesh]] = {
    "sound-model": lambda: with_tangents(shapes.mask()),
    "handedness-ignored": lambda: exported_with("handedness-ignored"),
    "determinant-sign-dropped": lambda: exported_with("determinant-sign-dropped"),
    "seam-not-split": lambda: exported_with("seam-not-split"),
}


@cache
def scratch() -> "TemporaryDirectory[str]":
    """A folder that lasts until Python exits."""
    return TemporaryDirectory(prefix="normal-mapping-")


def example_file(name: str) -> Path:
    """The path of a PNG or GLB file to practice on, made when it is first asked for."""
    if not isinstance(name, str) or name not in IMAGES | MODELS:
        raise ValueError(f"name: expected one of {', '.join([*IMAGES, *MODELS])}, got {name!r:.40}")
    path = Path(scratch().name, f"{name}.png" if name in IMAGES else f"{name}.glb")
    if path.exists():
        return path
    if name in IMAGES:
        write_png(path, to_texels(IMAGES[name](), 16 if name == "heights" else 8))
    else:
        part = KitPart("mask", MODELS[name](), np.eye(4))
        path.write_bytes(glb_bytes([part], png_bytes(to_uint8(pack(mask_map())))))
    return path
