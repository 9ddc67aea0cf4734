"""The figures of lesson 12."""

from dataclasses import replace

import numpy as np

from ..rendering.camera import Camera
from ..rendering.colors import BLUE, FAINT, GOLD, GREEN, INK, RED, SOFT
from ..rendering.outputs import WIDTH, Still
from ..rendering.sample_scenes import carved, deep_wall
from ..widgets.drawing import Drawing
from ..widgets.stills import paint
from .general import lit_row

BRICK = "#dcc8b4"


def mapped_and_real() -> Still:
    """The wall from the side: as a normal map, and as a high-poly mesh."""
    wall = replace(deep_wall(), camera=Camera(-54, 0, half_height=1.2))
    scenes = {"A normal map on two triangles": wall, "Real relief": carved(wall, 160)}
    alt = "From the side, a normal map shows all of its mortar. Real bricks hide much of theirs."
    return lit_row({name: replace(each, parallax=None) for name, each in scenes.items()}, alt, 480)


def ray_triangles() -> Still:
    """The view direction and the ray below the mesh, as two triangles of the same shape."""
    drawing, entry, along = Drawing(), np.array([470.0, 130]), np.array([0.866, -0.5])
    tip, hit, end = entry + 190 * along, entry - 190 * along, entry - 300 * along
    drawing.line([(60, entry[1]), (756, entry[1])], BLUE, 2)
    drawing.line([(60, end[1]), (756, end[1])], FAINT)
    drawing.text((60, entry[1] - 12), "the mesh: depth 0", BLUE)
    drawing.text((60, end[1] + 12), "the bottom: depth 1", SOFT)
    drawing.polygon([entry, tip, (tip[0], entry[1])], GOLD + "28", GOLD, 1)
    drawing.arrow(entry, tip, GOLD, "v")
    drawing.text((tip[0] + 8, 84), "z of v", GOLD)
    drawing.text((560, entry[1] + 13), "x of v", GOLD, 13, "center")
    drawing.polygon([entry, hit, (hit[0], entry[1])], GREEN + "28", GREEN, 1)
    drawing.line([entry, end], INK, 2)
    drawing.text((hit[0] - 8, 178), "scale × depth", GREEN, 13, "right")
    drawing.text((375, entry[1] - 12), "the UV moves", GREEN, 13, "center")
    for point, name in ((entry, "entry"), (hit, "hit")):
        drawing.circle(point, 4.5, INK)
        drawing.text(point + np.array([4, 16]), name, INK)
    drawing.arrow((730, entry[1] + 8), (730, end[1]), SOFT, width=1.2)
    drawing.text((722, 205), "scale", SOFT, 13, "right")
    alt = "The view direction v above the mesh, and the ray below it, make triangles of one shape."
    return Still(paint(drawing, (WIDTH, 306)), alt)


def between_layers() -> Still:
    """The gaps at the last two layers, and the hit between them."""
    drawing, ray = Drawing(), np.array([(560.0, 50), (260, 170)])
    relief = ray + np.array([(0, 90), (0, -45)])
    beyond = [relief[0] + 0.5 * (relief[0] - relief[1]), relief[1] + 0.5 * (relief[1] - relief[0])]
    drawing.polygon([*beyond, (110, 220), (710, 220)], BRICK + "30")
    drawing.line(beyond, BRICK, 2)
    drawing.text((700, 166), "relief", BRICK, 13, "right")
    names = ("the layer before", "the first layer inside")
    for point, ground, name in zip(ray, relief, names, strict=True):
        drawing.line([(110, point[1]), (710, point[1])], FAINT, 1)
        drawing.text((112, point[1] + 11), name, SOFT, 12)
        drawing.line([point, ground], RED, 2)
        drawing.circle(point, 4.5, RED)
    drawing.arrow(ray[0] + 0.25 * (ray[0] - ray[1]), ray[1], INK, width=1.8)
    drawing.text((568, 95), "before = +0.2", RED)
    drawing.text((252, 147), "gap = −0.1", RED, 13, "right")
    hit = ray[1] + (ray[0] - ray[1]) / 3
    drawing.circle(hit, 8, None, GREEN)
    drawing.text(hit - np.array([0, 22]), "hit", GREEN, 13, "center")
    alt = "The gap falls from 0.2 to -0.1, so it is 0 a third of a layer before the last sample."
    return Still(paint(drawing, (WIDTH, 232)), alt)


def shadow_rays() -> Still:
    """Two hits in one joint, and their marches up toward the light."""
    drawing, top, bottom = Drawing(), 46, 226
    xs, depths = [60, 290, 320, 640, 670, 756], np.array([0.1, 0.1, 0.9, 0.9, 0.1, 0.1])
    ys = top + (bottom - top) * depths
    outline = np.column_stack([xs, ys])
    drawing.polygon([*outline, (xs[-1], 250), (xs[0], 250)], BRICK + "30")
    drawing.line(outline, BRICK, 2)
    drawing.line([(xs[0], top), (xs[-1], top)], BLUE, 2)
    drawing.text((xs[-1], top - 12), "the mesh: depth 0", BLUE, 13, "right")
    for x, outcome in ((400, "a hit in shadow"), (590, "a hit that is lit")):
        hit, way = np.array([x, ys[2]]), np.array([-1.3, -1])
        end = hit + (ys[2] - top) * way
        drawing.arrow(hit, end + 30 * way, GOLD, width=1.5)
        drawing.text(end + 30 * way - (8, 0), "to the light", GOLD, 13, "right")
        for point in np.linspace(hit, end, 9)[1:]:
            drawing.circle(point, 4.5, RED if point[1] > np.interp(point[0], xs, ys) else INK)
        drawing.circle(hit, 8, None, GREEN)
        drawing.text((x, ys[2] + 22), outcome, GREEN, 13, "center")
    drawing.text((90, 130), "samples inside the relief", RED)
    alt = "Two rays rise from a joint toward the light. One has samples inside the brick beside it."
    return Still(paint(drawing, (WIDTH, 262)), alt)
