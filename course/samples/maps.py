"""The maps that run through the course: the dome grid, the brick wall and the mask."""

import numpy as np
from numpy.typing import ArrayLike

from ..mathematics.arrays import Bytes, Floats, Ints, as_count, as_floats
from ..mathematics.heightmaps import height_to_normals
from ..mathematics.sampling import mix
from ..mathematics.vectors import FLAT, tilted
from .lettering import distance_to, segments
from .noise import smooth_noise
from .shapes import MASK_HALF_WIDTH, mask_outline

BRICK_STRENGTH = 8.0  # The wall's white stands this many texel widths above its black.


def coordinate_card() -> Bytes:
    """64x64 and black, with a white diagonal from the top left and then a red row 32."""
    card = np.zeros((64, 64, 3), np.uint8)
    card[np.arange(64), np.arange(64)] = (255, 255, 255)
    card[32] = (255, 0, 0)
    return card


def dome_normal(row: ArrayLike, column: ArrayLike, cell: int = 32) -> Floats:
    """The dome grid's unit normal at a texel, or at arrays of them, shape (..., 3)."""
    cell = as_count(cell, "cell")
    x = as_floats(column, "column") % cell / cell * 2 - 1
    y = -(as_floats(row, "row") % cell / cell * 2 - 1)  # Rows run down while y runs up.
    r2 = x**2 + y**2
    # On a unit sphere the position is the normal.
    on_dome = np.stack(np.broadcast_arrays(x, y, np.sqrt(np.maximum(0, 1 - r2))), axis=-1)
    return np.where((r2 < 1)[..., None], on_dome, FLAT)


def dome_grid(size: int = 128, cell: int = 32) -> Floats:
    """Unit normals, shape (size, size, 3), of one half ball in each cell of a flat plane."""
    index = np.arange(as_count(size, "size", high=8192))
    return dome_normal(index[:, None], index[None, :], cell)


def bulge(size: int, steepest: float) -> Floats:
    """Unit normals of one smooth bulge, shape (size, size, 3), `steepest` degrees at its sides."""
    y, x = (np.indices((size, size)) + 0.5) / size * 2 - 1
    return tilted(steepest * np.hypot(x, y), np.degrees(np.arctan2(-y, x)))


def smoothstep(x: Floats) -> Floats:
    """0 up to x = 0, then a smooth step, and 1 from x = 1 on."""
    x = np.clip(x, 0, 1)
    return x * x * (3 - 2 * x)


def wall_layout() -> tuple[Ints, Floats, Floats, Floats]:
    """Per texel: its brick's number, and how much it is brick, stone plate and letter (0..1)."""
    row, column = np.indices((256, 256))
    shifted = (column + 32 * (row // 32 % 2)) % 256
    inset = np.minimum(32 - np.abs(shifted % 64 - 31.5), 16 - np.abs(row % 32 - 15.5))
    x, y = column - 127.5, 127.5 - row
    plate_inset = np.minimum(112 - np.abs(x), 44 - np.abs(y))
    plate = smoothstep(plate_inset / 5)
    brick = smoothstep((inset - 1.2 + 0.3 * smooth_noise(1, 3)) / 4.5) * smoothstep(
        (-plate_inset - 2) / 4.5
    )
    to_letter = np.full(row.shape, np.inf)
    band = slice(92, 164)
    to_letter[band] = distance_to(np.stack([x, y], axis=-1)[band], 43 * segments("BUMP"))
    return row // 32 * 4 + shifted // 64, brick, plate, smoothstep((7 - to_letter) / 5.5)


def brick_heights() -> Floats:
    """A tiling wall with raised lettering, as heights in 0..1, shape (256, 256)."""
    number, brick, plate, letter = wall_layout()
    level = np.random.RandomState(2).uniform(0.4, 0.52, 32)[number]
    rough = 0.012 * smooth_noise(3, 6) + 0.005 * smooth_noise(4, 1.6)
    height: Floats = 0.06 + brick * (level + rough) + 0.44 * plate + 0.46 * letter
    return np.clip(height + 0.0025 * smooth_noise(5, 1.2), 0, 1)


def brick_wall() -> Floats:
    """The wall's unit normals, shape (256, 256, 3)."""
    return height_to_normals(brick_heights(), BRICK_STRENGTH, tile=True)


def brick_colors() -> Floats:
    """The wall's colors in 0..255, with no light or shadow in them, shape (256, 256, 3)."""
    number, brick, plate, letter = wall_layout()
    firing = np.random.RandomState(6).uniform(size=(32, 1))
    fired = mix(np.array([186.0, 92, 68]), np.array([232.0, 148, 102]), firing)[number]
    colors = mix(np.array([112.0, 104, 98]), fired, smoothstep(brick * 3)[..., None])
    colors = mix(colors, np.array([205.0, 194, 174]), smoothstep(plate * 3)[..., None])
    colors = mix(colors, np.array([232.0, 220, 196]), letter[..., None])
    return np.clip(
        colors * (1 + 0.022 * smooth_noise(7, 1.5) + 0.02 * smooth_noise(8, 9))[..., None], 0, 255
    )


def painted_wall() -> Floats:
    """`brick_colors` with a dark stripe painted across it, which has no depth at all."""
    row, column = np.indices((256, 256))
    paint = smoothstep((13 - np.abs(row - 212 + 16 * np.sin(column * np.pi / 64))) / 2)
    return mix(brick_colors(), np.array([24.0, 40, 78]), paint[..., None])


def stone_heights() -> Floats:
    """Tiling, cracked stone, as heights in 0..1, shape (256, 256)."""
    slabs = np.tanh(np.hypot(3 * smooth_noise(11, 15), 0.3))
    height = slabs + 0.1 * smooth_noise(12, 9) + 0.02 * smooth_noise(13, 3)
    return np.asarray((height - height.min()) / np.ptp(height))


def mask_map() -> Floats:
    """Unit normals of half a face for `shapes.mask`, shape (320, 128, 3); u = 0 is its middle."""
    texel = MASK_HALF_WIDTH / 128
    # Model the whole face and then cut it, so that the slope across the middle comes out level.
    x, y = np.meshgrid((np.arange(256) - 127.5) * texel, (159.5 - np.arange(320)) * texel)
    return height_to_normals(face_heights(np.abs(x), y), 1 / texel)[:, 128:]


def face_heights(x: Floats, y: Floats) -> Floats:
    """The relief of a smiling mask, for x from 0 to 0.8 and y from -1 to 1."""

    def mound(dx: Floats, dy: Floats, width: float, height: float, power: float = 2) -> Floats:
        return np.maximum(0, 1 - (dx / width) ** 2 - (dy / height) ** 2) ** power

    cheek = 0.085 * mound(x - 0.41, y + 0.17, 0.215, 0.215, 1.15)
    brow = 0.04 * mound(x - 0.32, y - 0.47 + 1.7 * (x - 0.34) ** 2, 0.29, 0.065)
    eye_line = y - 0.23 - 0.1 * (x - 0.31) + 0.9 * (x - 0.31) ** 2
    almond = 0.07 * (1 - ((x - 0.31) / 0.18) ** 2) - np.abs(eye_line)
    eye = 0.018 * smoothstep(almond / 0.03 + 1.3) - 0.04 * smoothstep(almond / 0.028)
    iris = 0.028 * mound(x - 0.31, y - 0.232, 0.056, 0.056, 0.9)
    nose_width = 0.075 + 0.07 * smoothstep((0.3 - y) / 0.5)
    nose = (
        0.115
        * smoothstep((0.5 - y) / 0.72)
        * smoothstep((y + 0.3) / 0.13)
        * mound(x / nose_width, y, 1, 99)
    )
    nostril = 0.035 * mound(x - 0.105, y + 0.2, 0.07, 0.07, 1.4)
    smile = y + 0.535 - 1.15 * x**2
    lips = 0.035 * mound(x, smile - 0.043, 0.31, 0.05, 1.3)
    lips += 0.042 * mound(x, smile + 0.052, 0.26, 0.066, 1.3)
    chin = 0.028 * mound(x, y + 0.78, 0.17, 0.11)
    crest = 0.03 * mound(x, y - 0.72, 0.07, 0.13, 1.2)
    for place in (0.16, 0.3):
        crest += 0.022 * mound(x - place, y - 0.74 + 0.5 * place**2, 0.05, 0.05, 1.2)
    rim = 0.016 * mound(np.hypot(x / mask_outline(y), y) - 0.945, y, 0.04, 99)
    return cheek + brow + eye + iris + nose + nostril + lips + chin + crest + rim
