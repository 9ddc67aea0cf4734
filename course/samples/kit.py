"""The test scene of lesson 11: one map on eight parts, each of which shows up other mistakes.

The map is nine facets and four rivets. The part in the center has those facets, and no map.
In the kit's files, balls around the parts show the color that a light gives each direction, and
five marks show where the kit is. All of it lies in the plane z = 0 and only the normals are
curved, so nothing casts a shadow on the rest, and every camera sees the same.
"""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from ..mathematics.arrays import Bytes, Floats
from ..mathematics.encoding import pack, to_uint8
from ..mathematics.heightmaps import slope_normals
from ..mathematics.mesh import Mesh, joined, rotation, transform
from ..mathematics.tangents import with_tangents
from ..mathematics.vectors import FLAT, length, tilted, unit
from . import shapes

SLOPES_U, SLOPES_V = np.array([1.0, 0, -0.45]), np.array([0.3, 0, -0.85])
SHORT = 0.6  # The length of the top and right facets' texels, which a shader has to normalize.
SIDE, PITCH = 1.8, 2.0  # Of the parts.
VIEWED = 3.8  # From the center to the edge of the camera's picture.
EDGE, RADIUS = 3.35, 0.38  # From the center to the balls and marks, and their size.
HORIZON = 0.85 * RADIUS  # Where a ball's normals reach 90°. The rest of it is a margin for blur.
MARKS = np.array([(-EDGE, EDGE), (EDGE, EDGE), (EDGE, -EDGE), (-EDGE, -EDGE), (-PITCH, EDGE)])
BALLS = np.array(
    [(x, y) for x in (-EDGE, EDGE) for y in (-PITCH, 0, PITCH)]
    + [(x, y) for x in (0, PITCH) for y in (-EDGE, EDGE)]
)
REAR_BALL = np.array([-PITCH, -EDGE])  # Its normals point away from the camera.
GRAY = 0.3  # The albedo, in linear values.
CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
UNEVEN, BACK = "unevenly scaled object", "back face"
MIRRORED = ("mirrored object", "mirrored object and UVs")


@dataclass(frozen=True, eq=False)
class KitPart:
    """A mesh in object space, with tangents, and the 4x4 model matrix that puts it in place."""

    name: str
    mesh: Mesh
    matrix: Floats
    mapped: bool = True
    gray: float | None = None  # Its albedo, if it is matte.


def relief(uv: Floats) -> Floats:
    """The facets' height at UVs (..., 2), as a share of the map's width."""
    thirds = np.linspace(0, 1, 4)
    u, v = (np.cumsum([0, *slopes]) / 3 for slopes in (SLOPES_U, SLOPES_V))
    return np.asarray(np.interp(uv[..., 0], thirds, u) + np.interp(uv[..., 1], thirds, v))


def texel_centers(size: int = 256) -> Floats:
    """The UV of every texel of the map."""
    rows, columns = (np.indices((size, size)) + 0.5) / size
    return np.dstack([columns, 1 - rows])


def kit_map() -> Bytes:
    """The normal map's texels. Four rivets have rims with x² + y² past 1, as compression leaves."""
    uv = texel_centers()
    facet = (3 * uv).astype(int)
    normals = unit(slope_normals(np.dstack([SLOPES_U[facet[..., 0]], SLOPES_V[facet[..., 1]]])))
    normals[facet.sum(axis=-1) == 3] *= SHORT
    xy = (uv - np.where(uv < 0.5, 1 / 3, 2 / 3)) / 0.07
    radius = length(xy)
    rivet = np.dstack([xy / np.maximum(1, radius / 1.04), np.sqrt(np.maximum(0, 1 - radius**2))])
    return to_uint8(pack(np.where(radius < 1.3, rivet, normals)))


def bent_square(uv_turns: int = 0, uv_mirrored: bool = False) -> Mesh:
    """A square that faces +z. Its normals turn by 40° about y, so its frame changes across it."""
    u, v, faces = shapes.grid(12, 1)
    bend = np.radians(40)
    normals = np.column_stack([np.sin(bend * (u - 0.5)), 0 * u, np.cos(bend * (u - 0.5))])
    positions = SIDE * np.column_stack([u - 0.5, v - 0.5, 0 * u])
    for _ in range(uv_turns):
        u, v = v, 1 - u
    return Mesh(positions, faces, np.column_stack([1 - u if uv_mirrored else u, v]), normals)


def stretched_square() -> tuple[Mesh, Floats]:
    """A parallelogram that faces +z, and a matrix that makes it of a rectangle by doubling x."""
    stretch = np.diag([2.0, 1, 1, 1])
    edges = (stretch @ rotation((0, 1, 0), 38) @ rotation((0, 0, 1), 27))[:3, :2].T
    a, b = unit(edges)
    right, up = unit(unit(a + b) + unit(a - b)), unit(unit(a + b) - unit(a - b))
    turn = np.eye(4)
    turn[:3, :3] = right, up, np.cross(right, up)
    shear = np.eye(4)
    shear[:3, :2] = turn[:3, :3] @ np.column_stack([0.77 * a, 0.71 * b])
    return transform(shapes.plane(), shear), turn @ stretch


def unmapped(name: str, meshes: list[Mesh], gray: float = GRAY) -> KitPart:
    """A part without a map. Its UVs lie in the map's flat middle, in case it gets the map too."""
    mesh = joined(meshes)
    mesh = with_tangents(replace(mesh, uvs=0.5 + 0.01 * mesh.positions[:, :2]))
    return KitPart(name, mesh, np.eye(4), mapped=False, gray=gray)


def real_relief(flattened: bool = False) -> KitPart:
    """The map's nine facets as geometry. If `flattened`, only their normals slope."""
    uv = (np.argwhere(np.ones((3, 3)))[:, None] + CORNERS) / 3
    corners = SIDE * np.dstack([uv - 0.5, relief(uv) - 0.4])
    normals = unit(np.cross(corners[:, 1] - corners[:, 0], corners[:, 3] - corners[:, 0]))
    normals[:, 0] += 1e-4  # For x = 0, some GPUs look up an environment on its far side.
    pairs = zip(corners * (1, 1, not flattened), normals, strict=True)
    facets = [Mesh(quad, [(0, 1, 2), (0, 2, 3)], normals=[N] * 4) for quad, N in pairs]
    return unmapped("no map", facets)


def ball(center: Floats, z: int = 1) -> Mesh:
    """A disk whose normals tilt evenly from its center outward, like a ball's."""
    around, outward, faces = shapes.grid(32, 7)
    radius = np.where(outward < 1, HORIZON * outward * 7 / 6, RADIUS)[:, None]
    positions = np.append(center, 0) + radius * tilted(90, -360 * around)
    normals = tilted(np.minimum(105 * outward, 90), -360 * around) * (1, 1, z)
    return Mesh(positions, faces[(outward[faces] == 0).sum(axis=1) < 2], normals=normals)


def blades(center: Floats, first: int, N: Floats) -> Mesh:
    """Every other sixth of a hexagon, beginning at `first` degrees."""
    rim = RADIUS * tilted(90, first + 60 * np.arange(6))
    positions = np.append(center, 0) + np.vstack([rim, (0, 0, 0)])
    return Mesh(positions, [(6, 0, 1), (6, 2, 3), (6, 4, 5)], normals=[N] * 7)


def placed(name: str, column: int, row: int, seen: Mesh, linear: Floats | None = None) -> KitPart:
    """The part that looks like `seen` once its matrix has moved it. Rows count from the top."""
    matrix = np.eye(4) if linear is None else linear.copy()
    mesh = with_tangents(transform(seen, np.linalg.inv(matrix)))
    matrix[:2, 3] = PITCH * (column - 1), PITCH * (1 - row)
    return KitPart(name, mesh, matrix, gray=GRAY)


@cache
def mapped_parts() -> tuple[KitPart, ...]:
    """In reading order, around the center."""
    plain, mirrored = bent_square(), bent_square(uv_mirrored=True)
    # Under a sky, which changes only from top to bottom, a level T could be reversed unseen.
    askew = rotation((0, 0, 1), 12) @ np.diag([0.84, 0.84, 0.84, 1])
    return (
        placed("plain", 0, 0, plain),
        placed("turned UVs", 1, 0, bent_square(uv_turns=1)),
        placed("mirrored UVs", 2, 0, transform(mirrored, askew)),
        placed("turned object", 0, 1, plain, rotation((1, 2, 3), 100)),
        placed(UNEVEN, 2, 1, *stretched_square()),
        placed(MIRRORED[0], 0, 2, transform(mirrored, askew), np.diag([-1.0, 1, 1, 1])),
        placed(MIRRORED[1], 1, 2, plain, np.diag([-1.0, 1, 1, 1])),
        placed(BACK, 2, 2, transform(plain, askew @ rotation((0, 1, 0), 180).round())),
    )


@cache
def unmapped_parts() -> tuple[KitPart, ...]:
    """The center, the balls and the marks.

    A mark's blades differ in their normals too, for a renderer that ignores materials.
    """
    return (
        real_relief(flattened=True),
        unmapped("balls", [*map(ball, BALLS), ball(REAR_BALL, z=-1)]),
        unmapped("white blades", [blades(at, 0, np.array(FLAT)) for at in MARKS], gray=1),
        unmapped("black blades", [blades(at, 60, tilted(80, 270)) for at in MARKS], gray=0),
    )


def place_name(part: KitPart) -> str:
    """The part's name, and where it is."""
    column, row = np.sign(part.matrix[:2, 3]).astype(int) + 1
    place = f"{('bottom', 'middle', 'top')[row]} {('left', 'middle', 'right')[column]}"
    return f"{part.name} ({place})"
