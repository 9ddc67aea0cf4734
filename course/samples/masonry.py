"""The course's tiling material: a wall of weathered stone. Lengths and heights are in texels."""

from dataclasses import replace
from functools import cache

import numpy as np
from numpy.random import RandomState

from ..mathematics.arrays import Floats, Ints
from ..mathematics.heightmaps import height_to_normals
from .maps import smoothstep
from .noise import blurred, fractal_noise, smooth_noise
from .textures import Textures, coated

SIZE, ROWS, COLUMNS = 800, 44, 64
STONE_COLORS = np.array([(176, 156, 126), (150, 142, 130), (186, 166, 134), (160, 132, 106)])
RUST, MORTAR = (150, 108, 70, 255, 180, 0), (140, 130, 114, 255, 240, 0)
MOSS, DIRT = (74, 86, 44, 200, 240, 0), (48, 42, 36, 130, 240, 0)
CUTS, SCARS = 12, 9


class Noise:
    """Noise of three sizes. Turned or flipped, each serves again as if it were another."""

    def __init__(self) -> None:
        self.broad = fractal_noise(32, SIZE, 260, 2.2)
        self.ragged = fractal_noise(34, SIZE, 70, 1.9)
        self.grit = fractal_noise(33, SIZE, 16, 1.0)


def laid_stones(random: RandomState) -> tuple[Ints, Floats]:
    """Stones that fill a tiling grid: each cell's stone, and each one's middle and half size."""
    stone_at, boxes = np.full((ROWS, COLUMNS), -1), list[tuple[float, ...]]()

    def lay(row: int, column: int, height: int, width: int) -> None:
        cells = np.ix_((row + np.arange(height)) % ROWS, (column + np.arange(width)) % COLUMNS)
        if (stone_at[cells] < 0).all():
            stone_at[cells] = len(boxes)
            boxes.append((column + width / 2, row + height / 2, width / 2, height / 2))

    # As a mason does, place the large stones first, and fill the gaps with ever smaller ones.
    for _ in range(14):
        lay(*random.randint((0, 0, 4, 8), (ROWS, COLUMNS, 7, 15)))
    for row, place in np.ndindex(ROWS, COLUMNS):
        column = (place + 23 * row) % COLUMNS
        if stone_at[row, column] < 0:
            gap = np.argmax(np.append(np.roll(stone_at[row], -column), 0) >= 0)
            width = int(gap) if gap < 16 else random.randint(7, 13)
            for height in range(min(random.randint(2, 4), (width + 1) // 2), 0, -1):
                lay(row, column, height, width)
    return stone_at, np.array(boxes) * SIZE / (COLUMNS, ROWS, COLUMNS, ROWS)


def hewn(points: Floats, half: Floats, random: RandomState) -> tuple[Floats, Floats]:
    """How far inside one stone's outline its `points` (n, 2) are, and the height of its face."""
    # The outline is what straight cuts leave of its box. They take most from the corners.
    angle = np.arange(CUTS) * 2 * np.pi / CUTS + random.normal(0, 0.11, CUTS)
    outward = np.stack([np.cos(angle), np.sin(angle)])
    cut = random.rand(CUTS) ** 2 * np.where(np.arange(CUTS) % 3, 0.55 * half.min(), 4)
    within = half @ np.abs(outward) - cut - points @ outward
    inset = np.minimum(within.min(axis=1), (half - np.abs(points)).min(axis=1))
    # The face is a tilted plane with hollow scars where flakes have come off, most near its edges.
    scars, radii = half * np.sin(random.uniform(-2, 2, (SCARS, 2))), random.uniform(18, 60, SCARS)
    away = ((points[:, :1] - scars[:, 0]) ** 2 + 3 * (points[:, 1:] - scars[:, 1]) ** 2) / radii**2
    hollows = np.minimum(0, (random.uniform(0.3, 2.2, SCARS) * (away - 1)).min(axis=1))
    return inset, random.uniform(3, 5) + points @ random.normal(0, (0.014, 0.035)) + hollows


def stone_shapes(random: RandomState, ragged: Floats) -> tuple[Ints, Floats, Floats]:
    """Per texel: its stone, and what `hewn` gives."""
    stone_at, boxes = laid_stones(random)
    bend = fractal_noise(31, SIZE, 480, 3.3)
    bend = 4 * bend + 0.8 * ragged
    y, x = (np.indices((SIZE, SIZE)) + np.array([bend, bend.T])) % SIZE
    stone = stone_at[(y * ROWS / SIZE).astype(int), (x * COLUMNS / SIZE).astype(int)]
    inset, face = np.empty((2, SIZE, SIZE))
    for number, box in enumerate(boxes):
        own = np.flatnonzero(stone == number)
        points = (np.column_stack([x.flat[own], y.flat[own]]) - box[:2] + SIZE / 2) % SIZE
        inset.flat[own], face.flat[own] = hewn(points - SIZE / 2, box[2:], random)
    return stone, inset, face


def rock_and_mortar(
    stone: Ints, inset: Floats, face: Floats, noise: Noise, random: RandomState
) -> tuple[Floats, Floats]:
    """The heights of both at every texel. The higher one is seen."""
    broad, ragged, grit, count = noise.broad, noise.ragged, noise.grit, stone.max() + 1
    # Each stone takes its noise from elsewhere, so that no ledge runs on into its neighbor.
    rows, columns = np.indices(stone.shape) + random.randint(SIZE, size=(2, count))[:, stone]
    layers, chips = (each[2 * rows % SIZE, columns % SIZE] for each in (broad, ragged))
    ledges = (smoothstep(layers % 2 / 0.1) - layers % 2 / 2) * smoothstep(0.2 + ragged.T / 2)
    pits = smoothstep(0.4 + 0.4 * broad.T) * smoothstep(0.5 * ragged + 0.25 * grit - 0.3)
    # Some stones are layered, some are pitted, and some are smooth.
    layered, pitted = random.rand(2, count)[:, stone] ** 1.5
    rock = face + 0.3 * layers + layered * (ledges - 0.35 * np.abs(chips)) - 0.9 * pitted * pits
    edge = np.maximum(-3, inset - 3 + 0.7 * chips) / (0.5 + 2.4 * smoothstep(0.5 * layers))
    flakes = (1.3 * layers + 0.45 * chips) % 1
    rock += 0.3 * (smoothstep(flakes / 0.04) - flakes) * smoothstep(0.3 + 0.5 * ragged[::-1, ::-1])
    rock += 0.02 * chips + (0.035 + 0.04 * pits) * grit - 1.4 * np.exp(-edge)
    cracks = smoothstep(0.9 * layers + 0.3 * chips - 0.7) * smoothstep(1 - np.abs(edge) / 1.5)

    # The mortar is smeared over the stones in places, and has fallen out of the joints in others.
    crumbs = np.abs(smooth_noise(35, 2.2, SIZE)) * smoothstep(0.6 + 0.4 * ragged[::-1])
    wear = smooth_noise(36, 30, SIZE) + 0.35 * ragged[:, ::-1]
    holes = smoothstep(wear + 0.3 * chips - 1.2) * smoothstep(1 - edge / 2)
    mortar = blurred(np.maximum(rock, 1), 11) - 0.3 - 0.3 * wear - 3 * smoothstep(inset / 22)
    mortar += 0.22 * (ragged.T + crumbs) + 0.05 * grit.T - 1.2 * cracks - 2.5 * holes
    return rock - 1.5 * holes * smoothstep(-edge), mortar


@cache
def masonry_textures() -> Textures:
    """Split stones in crumbling mortar, with moss in the joints."""
    random, noise = RandomState(5), Noise()
    stone, inset, face = stone_shapes(random, noise.ragged)
    rock, mortar = rock_and_mortar(stone, inset, face, noise, random)
    height = np.maximum(rock, mortar)

    count, hollow = stone.max() + 1, (blurred(height, 12) - height) / 1.6
    color = STONE_COLORS[random.randint(4, size=count)] * random.uniform(0.8, 1.1, (count, 1))
    coats = [
        (RUST, 0.5 * smoothstep(0.5 * noise.broad[::-1])),
        (MORTAR, smoothstep(2 * (mortar - rock) + 0.7)),
        (MOSS, 0.8 * smoothstep(hollow + 0.4 * noise.broad + 0.2 * noise.grit - 0.6)),
        (DIRT, 0.7 * smoothstep(hollow)),
    ]
    bare = np.hstack([color, np.tile((255, 160, 0), (count, 1))])[stone]
    bare[..., :3] *= (1 + 0.05 * noise.grit + 0.05 * noise.ragged)[..., None]
    return replace(coated(height_to_normals(height, tile=True), bare, coats), heights=height)
