"""A bolted crate and a canister (lesson 14), each as a high-poly and as a choice of low-polys.

Opposite sides of a low-poly share their texels, which halves the rays of a bake.
"""

from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..mathematics.arrays import Bools, Floats
from ..mathematics.baking import averaged_normals
from ..mathematics.mesh import (
    Mesh,
    area_vectors,
    compacted,
    joined,
    rotation,
    transform,
    vertex_normals,
)
from ..mathematics.tangents import with_tangents
from ..mathematics.vectors import FLAT, unit
from .maps import smoothstep
from .shapes import grid, lathed, six_sided

ROUNDING = 0.16  # The radius of the high-polys' edges.
BOLT_PLACE, BOLT_HEIGHT = 0.66, 0.14
ISLAND = 5 / 12  # The width of one side of the crate, in its map.
# Profiles, as radius and height.
BOLT = [(0.175, 0.003), (0.165, 0.005), (0.15, 0.022), (0.125, 0.1), (0.11, 0.127)]
BOLT += [(0.09, BOLT_HEIGHT), (0.065, BOLT_HEIGHT), (0.04, 0.115), (0, 0.105)]
STUD = [(0.16, 0.003), (0.155, 0.004), (0.135, 0.03), (0.13, 0.031), (0, 0.031)]
FLOATER = [(0.27, 0), (0.24, 0), (0.232, 0.002), (0.21, 0.02), (0.188, 0.022), (0.166, 0.004)]
FLOATER += [(0.15, -0.008), (0.136, -0.004), (0.106, 0.027), (0.06, 0.052), (0, 0.06)]


def turned(profile: ArrayLike, sides: int) -> Mesh:
    """A profile spun about the y axis. Its long pieces decide the normals, and so stay flat."""
    radius, y = np.transpose(profile)
    mesh = lathed(radius, y, np.arctan2(-np.gradient(radius), np.gradient(y)), 1, sides)
    return replace(mesh, faces=mesh.faces[area_vectors(mesh).any(axis=1)])  # None lie on the axis.


def on_front(part: Mesh, x: float, y: float, height: float) -> Mesh:
    """A turned part, stood on the crate's front."""
    matrix = rotation((1, 0, 0), 90).round()
    matrix[:3, 3] = x, y, 1 + height
    return transform(part, matrix)


def with_opposite(half: Mesh) -> Mesh:
    """The mesh, after its mirror image through the origin."""
    return joined([transform(half, np.diag([-1, -1, -1, 1])), half])


def front(lines: ArrayLike, rounding: float = 0) -> Mesh:
    """The front of the cube -1..1, cut by `lines` on both sides of its middle, in x and in y."""
    cuts = np.union1d(lines, np.negative(lines))
    x, y = (values.ravel() for values in np.meshgrid(cuts, cuts))
    points = np.column_stack([x, y, np.ones(len(x))])
    core = np.clip(points, rounding - 1, 1 - rounding)
    normals, faces = unit(points - core, FLAT), grid(len(cuts) - 1, len(cuts) - 1)[2]
    return Mesh(core + rounding * normals, faces, (points[:, :2] + 1) / 2, normals)


@cache
def high_crate(parts: str) -> Mesh:
    """Sunken "Panels" with floaters, or those with "Studs" or "Bolts". "Wheels" follow bolts."""
    if parts == "Wheels":
        around = np.linspace(-np.pi, np.pi, 13)
        rim = turned(np.column_stack([0.5 + 0.08 * np.cos(around), 0.08 * np.sin(around)]), 40)
        spoke = turned([(0.055, -0.5), (0.055, 0.5)], 12)
        spokes = [transform(spoke, rotation((np.cos(a), 0, np.sin(a)), 90)) for a in around[:6:2]]
        wheel = on_front(joined([rim, *spokes]), 0, 0, 0.42)
        return joined([high_crate("Bolts"), with_opposite(wheel)])
    lines = [0.31, *np.linspace(0.32, 0.46, 7), 0.47, 0.83, *np.linspace(1 - ROUNDING, 1, 5)]
    body = front(lines, ROUNDING)
    depth = 0.11 * smoothstep((0.46 - np.abs(body.positions[:, :2])) / 0.14).prod(axis=1)
    body = replace(body, positions=body.positions - depth[:, None] * FLAT)
    panel = np.abs(body.positions[:, :2]).max(axis=1, keepdims=True) < 0.6
    body = replace(body, normals=np.where(panel, vertex_normals(body), body.field("normals")))
    bolt = joined([turned([(0, 0.003), BOLT[0]], 16), turned(BOLT, 16)])  # It is closed below.
    bolt = turned(STUD, 24) if parts == "Studs" else bolt
    places = BOLT_PLACE * (np.argwhere(np.arange(9).reshape(3, 3) != 4) - 1)
    bolts = [on_front(bolt, x, y, 0) for x, y in places if parts != "Panels"]
    return six_sided([joined([body, on_front(turned(FLOATER, 32), 0, 0, -0.07), *bolts])] * 6)


@cache
def low_crate(edges: str, split: bool) -> Mesh:
    """`edges` is "Hard", "Smooth", "Edge loops" (with hard edges) or "Bevel" (weighted normals).

    The front, the right and the top are three islands if `split`, and otherwise one.
    """
    lines = [1] if edges in ("Hard", "Smooth") else [1 - ROUNDING, 1]
    side, gap = front(lines, ROUNDING * (edges == "Bevel")), split * (0.5 - ISLAND) / 2
    cells = np.array([(0, 0), (1, 0), (0, 0), (0, 0), (0, 1), (0, 0)])
    corners = 0.5 + np.where(cells, gap, -gap - ISLAND)
    box = six_sided([replace(side, uvs=uv + ISLAND * side.field("uvs")) for uv in corners])
    box = with_opposite(compacted(box, box.faces.reshape(6, -1)[[0, 1, 4]]))
    return with_tangents(replace(box, normals=averaged_normals(box)) if edges == "Smooth" else box)


def is_on_wheel(face: NDArray[np.integer]) -> Bools:
    """Which of these faces of a high-poly belong to a wheel."""
    return face >= len(high_crate("Bolts").faces)


def ripples(start: float, count: int) -> tuple[Floats, Floats]:
    """Places along a profile from `start` on, and the depths there of so many grooves."""
    along = np.linspace(0, count, 8 * count + 1)
    return start + 0.17 * along, 0.045 * np.sin(np.pi * along) ** 4


@cache
def high_canister() -> Mesh:
    """A cylinder of radius 1 and height 2, with round edges, and grooves near them."""
    (y, side_depth), (inward, top_depth) = ripples(0.3, 3), ripples(0.3, 2)
    arc = np.linspace(0, np.pi / 2, 7)
    edge = 1 - ROUNDING + ROUNDING * np.array([np.cos(arc), np.sin(arc)])
    upper = np.hstack([[1 - side_depth, y], edge, [1 - inward, 1 - top_depth], [[0], [1]]]).T
    return turned(np.vstack([upper[::-1] * (1, -1), upper]), 64)


@cache
def low_canister(sides: int, loops: bool) -> Mesh:
    """An even number of smooth sides, with their corners on the circle, and hard rims."""
    heights = [-1, ROUNDING - 1, 1 - ROUNDING, 1] if loops else [-1, 1]
    wall, lid = turned([(1, y) for y in heights], sides), turned([(1, 1), (0, 1)], sides)
    u, v = wall.field("uvs")[:, 0] - sides // 4 / sides, (wall.positions[:, 1] + 1) / 2
    wall = replace(wall, uvs=np.column_stack([1.84 * u, 0.54 * v]) + 0.04)
    lid = replace(lid, uvs=(0.5, 0.8) + 0.16 * lid.positions[:, [0, 2]] * (1, -1))
    in_front = wall.faces[np.abs(u[wall.faces].mean(axis=1) - 0.25) < 0.25]
    half = joined([compacted(wall, in_front), lid])
    return with_tangents(with_opposite(half))
