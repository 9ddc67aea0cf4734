"""The course's prop: a bronze strongbox. Its six sides are alike, and share one map.

A side of the high-poly is a height z over the square -1..1. The map is its bake with rays along z,
as from a cage that is the low-poly's side moved outward. Such rays need no search.
"""

from dataclasses import replace

import numpy as np

from ..mathematics.arrays import Floats
from ..mathematics.baking import pad, texels_of, world_to_tangent
from ..mathematics.frames import bitangent
from ..mathematics.heightmaps import height_to_normals
from ..mathematics.mesh import Mesh, area_vectors, rotation, sum_by, transform
from ..mathematics.sampling import sample
from ..mathematics.tangents import with_tangents
from ..mathematics.vectors import FLAT, unit
from .maps import smoothstep
from .noise import blurred, fractal_noise, smooth_noise
from .shapes import grid, six_sided
from .textures import Textures, coated

SIZE, SCALE = 640, 0.86
PANEL, RAIL, CAP = 0.87, 0.95, 1.0  # Their heights.
FOOT, SHOULDER = 0.69, 0.74  # Where the step from the panel up to the frame begins and ends.
ROUNDING = 0.1  # The radius of the box's edges.
BRONZE, POLISHED = (190, 134, 76, 255, 107, 230), (236, 186, 116, 255, 77, 242)
TARNISH, VERDIGRIS = (96, 66, 42, 217, 140, 204), (52, 84, 66, 204, 204, 25)


def low_side() -> Mesh:
    """The low-poly's front: a sunken panel, four rails, four corner caps, and a bevel."""
    u, v, faces = grid(7, 7)
    line = np.column_stack([u, v]) * 7 - 3.5
    ring = np.abs(line).round(1).astype(int)  # From 0, around the panel, to 3 at the box's edge.
    z = np.array([PANEL, RAIL, CAP])[(ring > 0).sum(axis=1), None]
    edge = z - ROUNDING * (1 - (1 + (ring == 3).sum(axis=1, keepdims=True)) ** -0.5)
    xy = np.sign(line) * np.choose(ring, [FOOT, SHOULDER, z - 0.6 * ROUNDING, edge])
    # Every diagonal runs outward, so that the four corners are alike.
    quads = faces.reshape(-1, 6)
    other = line[quads].mean(axis=1).prod(axis=1) < 0
    quads[other] = quads[other][:, [0, 1, 5, 1, 2, 5]]
    return Mesh(SCALE * np.hstack([xy, edge]), quads.reshape(-1, 3), (xy + 1) / 2)


def low_poly() -> Mesh:
    """The box, with tangents. Its normals are weighted by area, and smooth across its edges."""
    side = low_side()
    # Each side is turned differently, so that its scratches are not seen to repeat.
    box = six_sided([transform(side, rotation((0, 0, 1), 90 * k).round()) for k in range(6)])
    _, place = np.unique(box.positions.round(9) + 0, axis=0, return_inverse=True)
    place = place.ravel()
    sums = sum_by(place[box.faces], area_vectors(box)[:, None].repeat(3, axis=1), len(place))
    return with_tangents(replace(box, normals=unit(sums[place])))


def dome(distance: Floats, radius: float | Floats) -> Floats:
    """1 in the middle, and round down to 0 at `radius`."""
    return np.maximum(0, 1 - (distance / radius) ** 2) ** 0.7


def repeated(place: Floats, period: float) -> Floats:
    """The signed distance to the nearest multiple of `period`."""
    return (place + period / 2) % period - period / 2


def frame(a: Floats, b: Floats) -> Floats:
    """The heights of the panel, rails and caps. `a` is the larger of |x| and |y|."""

    def rounded_box(top: float) -> Floats:
        beyond = np.hypot(*(np.maximum(0, side - top + ROUNDING) for side in (a, b)))
        return np.asarray(top - ROUNDING + np.sqrt(np.maximum(0, ROUNDING**2 - beyond**2)))

    rivets = np.hypot(repeated(b, 0.19), a - 0.805)
    rail = rounded_box(RAIL) + 0.022 * dome(rivets, 0.03) - 0.005 * dome(rivets, 0.042)
    rail -= 0.005 * (dome(a - 0.757, 0.007) + dome(a - 0.856, 0.007))

    bolt, around = np.hypot(a - 0.83, b - 0.83), np.arctan2(b - 0.83, a - 0.83)
    lobes = np.abs(np.cos(4 * around)) ** 0.6
    washer = smoothstep((0.06 + 0.02 * lobes - bolt) / 0.008) * (0.008 + 0.008 * lobes)
    cap = rounded_box(CAP) + np.maximum(washer, 0.05 * dome(bolt, 0.047))

    # The parts meet in creases, with a gap between them.
    rail = np.minimum(rail, PANEL + (RAIL - PANEL) * (a - FOOT) / (SHOULDER - FOOT))
    cap = np.minimum(cap, cap + (CAP - PANEL) * (b - SHOULDER) / (SHOULDER - FOOT))
    below = np.maximum(rail, PANEL * (a < SHOULDER)) - 0.012 * dome(a - FOOT, 0.007)
    return np.asarray(np.maximum(below - 0.014 * dome(below - cap, 0.05), cap))


def petals(r: Floats, angle: Floats, count: int, tip: float) -> Floats:
    """A ring of cupped petals with a raised rim and a rib, from 0 to about 1 high."""
    along, across = r / tip, np.abs(repeated(angle, 2 * np.pi / count)) * count / np.pi
    width = 1.05 * np.maximum(0, 1 - np.maximum(0, (along - 0.55) / 0.45) ** 2.2)
    inset = (width - across) * r * np.pi / count - np.maximum(0, r - tip)
    veins = np.cos(130 * (r - 1.3 * across * r * np.pi / count)) * smoothstep(inset / 0.03)
    hollow = 0.45 * smoothstep((inset - 0.012) / 0.04) - 0.3 * dome(across * r, 0.05) - 0.03 * veins
    return np.asarray(smoothstep(inset / 0.014) * (1 - hollow))


def braid(r: Floats, angle: Floats, count: int) -> Floats:
    """Two ribbons that weave over and under around r = 0.475, with a pearl in each loop."""
    phase, height = count * angle, np.zeros_like(r)
    stretch = np.hypot(1, 0.043 * count / 0.475 * np.cos(phase))
    for side in (1, -1):
        across = (r - 0.475 - side * 0.043 * np.sin(phase)) / stretch
        ribbon = smoothstep((0.023 - np.abs(across)) / 0.011) * (1 - 0.3 * dome(across, 0.009))
        height = np.maximum(height, ribbon * (0.75 + 0.25 * side * np.cos(phase)))
    pearls = np.hypot(r - 0.475, r * repeated(phase + np.pi / 2, np.pi) / count)
    return np.maximum(height, 0.8 * dome(pearls, 0.018))


def ornament(x: Floats, y: Floats, a: Floats, b: Floats) -> Floats:
    """The panel's relief: a rosette, beads, a braid, a rope, and a shell in each corner."""
    r, angle = np.hypot(x, y), np.arctan2(y, x)
    fan = np.hypot(0.655 - a, 0.655 - b)
    ribs = np.abs(np.cos(10 * np.arctan2(0.655 - a, 0.655 - b)))
    shell = smoothstep((0.215 + 0.03 * ribs - fan) / 0.02) * smoothstep((0.655 - a) / 0.012)
    parts = [
        0.026 * petals(r, angle + np.pi / 8, 8, 0.345),
        (0.075 - 0.11 * r) * petals(r, angle, 8, 0.3),
        (0.085 - 0.1 * r) * petals(r, angle + np.pi / 8, 8, 0.17),
        (0.08 + 0.045 * dome(r, 0.07)) * smoothstep((0.076 - r) / 0.012),
        0.022 * dome(np.hypot(r - 0.366, r * repeated(angle, np.pi / 28)), 0.021),
        0.024 * braid(r, angle, 8),
        0.012 * dome(r - 0.558, 0.011),
        0.03 * dome(r - 0.605, 0.034) * (0.65 + 0.35 * np.abs(np.sin(30 * angle + 45 * r)) ** 0.7),
        shell * (0.012 + 0.06 * fan * ribs**0.6) + 0.02 * dome(fan, 0.07) * shell,
        0.012 * dome(a - 0.676, 0.012),
    ]
    return np.asarray(np.maximum.reduce(parts))


def scratches(count: int = 50) -> Floats:
    """Slightly bent lines that fade toward their ends, up to about 1 deep."""
    random, t = np.random.RandomState(20), np.linspace(-1, 1, 200)[:, None]
    turn = random.uniform(0, np.pi, count) + t * random.normal(0, 0.12, count)
    along = t * random.uniform(0.01, 0.1, count) * np.array([np.cos(turn), np.sin(turn)])
    rows, columns = (SIZE * (random.rand(2, 1, count) + along)).astype(int) % SIZE
    depths = np.zeros((SIZE, SIZE))
    depths[rows, columns] = (1 - t**2) * random.uniform(0.7, 2.5, count)
    return blurred(depths, 1.2)


def whole(quarter: Floats) -> Floats:
    """A side from its upper right quarter, whose row 0 is at y = 0."""
    turned = [np.rot90(quarter[::-1], k) for k in range(4)]
    return np.block([[turned[1], turned[0]], [turned[2], turned[3]]])


def high_side() -> Floats:
    """The high-poly's z at each texel of the map, before SCALE."""
    x, y = np.meshgrid(*[(np.arange(SIZE // 2) + 0.5) / SIZE * 2] * 2)
    a, b = np.maximum(x, y), np.minimum(x, y)
    form, relief = whole(frame(a, b)), whole(ornament(x, y, a, b))
    # Nothing that is made by hand is quite regular.
    uneven, dents = smooth_noise(21, 45, SIZE), smooth_noise(22, 7, SIZE)
    v, u = (np.indices((SIZE, SIZE)) + 0.5 + 0.5 * np.array([uneven, uneven.T])) / SIZE
    relief = sample(relief[..., None], np.dstack([u, 1 - v]))[..., 0] * (1 + 0.13 * uneven[::-1])

    ground = smoothstep(1 - blurred(relief, 4) / 0.002) * (np.abs(form - PANEL) < 0.001)
    edges = smoothstep((form - blurred(form, 8)) / 0.004) * (form > RAIL - 0.02)
    wear = 0.0009 * uneven + 0.0002 * dents - 0.002 * np.maximum(0, dents - 1.9)
    wear += 0.0006 * ground * (1 + uneven / 2) * smooth_noise(23, 2.2, SIZE)
    wear -= 0.001 * scratches() + 0.005 * edges * smoothstep(0.6 * dents.T + uneven.T / 4 - 0.5)
    # Steep walls have few texels, over which the wear would be drawn out into streaks.
    return blurred(form + relief, 0.8) + wear * height_to_normals(form, SIZE / 2)[..., 2] ** 4


def baked(z: Floats) -> Floats:
    """The high-poly's normals in the low-poly's tangent space."""
    low, n = low_poly(), height_to_normals(z, SIZE / 2)
    front = replace(low, faces=low.faces[: len(low.faces) // 6])
    texels = texels_of(front, z.shape)
    N, tangent = (texels.interpolate(front.faces, low.field(k)) for k in ("normals", "tangents"))
    local = world_to_tangent(n[texels.covered], tangent[:, :3], bitangent(N, tangent), N)
    normals = texels.picture(local, FLAT)
    pad(normals, texels.covered, 4)
    return normals


def strongbox_textures() -> Textures:
    """Bronze that is polished where it stands out, and dark or green in its hollows."""
    z = high_side()
    stains, specks = fractal_noise(24, SIZE, 200, 1.9), smooth_noise(25, 4, SIZE)
    hollow = np.clip((blurred(z, 9) - z) / 0.008, -1, 1)
    coats = [
        (POLISHED, smoothstep(0.3 - 0.9 * hollow + 0.15 * stains)),
        (TARNISH, 0.8 * smoothstep(0.2 + 0.6 * hollow + 0.2 * stains + 0.05 * specks)),
        (VERDIGRIS, 0.8 * smoothstep(0.7 * hollow + 0.35 * stains + 0.1 * specks - 0.55)),
    ]
    return coated(baked(z), np.array(BRONZE), coats)
