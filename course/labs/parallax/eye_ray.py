"""Lab: one ray from the eye into a depth map, in a cross-section."""

from functools import lru_cache

import numpy as np

from ...mathematics.arrays import Floats
from ...mathematics.parallax import METHODS
from ...rendering.colors import BLUE, FAINT, GOLD, GREEN, INK, RED, SOFT, STAGE
from ...rendering.outputs import WIDTH
from ...widgets.canvas import Canvas, Pointer
from ...widgets.controls import choice, slider
from ...widgets.drawing import Chart, Drawing
from ...widgets.lab import Lab
from .section import CORNERS, DEPTHS, MAP_WIDTH, SHOWN, Rays

CUT_WIDTH, HEIGHT, SURFACE, ZOOM = 500, 350, 170, 5.4  # ZOOM is pixels per texel.
EYE_DISTANCE, MOST_ANGLE, MOST_LAYERS = 112, 80, 32
FIRST = -14  # The texel at the picture's left edge.
COSTS = Chart((CUT_WIDTH + 50, 34, 250, 270), (0, 20), (-2, 2))  # y is the error's logarithm.
COLORS = dict(zip(METHODS, (SOFT, RED, INK, BLUE, GOLD), strict=True))
BRICK = "#dcc8b4"


def eye_ray() -> Lab:
    """Drag the eye, and see where each method of parallax mapping takes its ray to end."""
    canvas = Canvas(WIDTH, HEIGHT).split_at(CUT_WIDTH, answers=[1])

    def draw(method: str, angle: int, entry: float, layers: int, scale: float) -> str:
        ray, drawing = Rays(np.array([entry]), angle, scale), Drawing()
        draw_cut(drawing, ray, method, layers, canvas.concealed)
        draw_costs(drawing, method, angle, scale, layers)
        drawing.alt = "A ray into a cut through a wall, and each method's error against its samples"
        canvas.show(drawing)
        off = abs(ray.found(method, layers) - ray.texels_at(ray.true_depths()))[0]
        samples, error = mean_cost(method, angle, scale, layers)
        return (
            f"This ray: {off:.2f} texels off.   Samples: {ray.samples(method, layers)[0]:.0f}\n"
            f"The mean of all rays from this direction: {error:.2f} texels off.   "
            f"Samples: {samples:.1f}"
        )

    def drag(points: list[Pointer]) -> None:
        x, y, _ = points[-1]
        if x < CUT_WIDTH and y < SURFACE:
            angle = np.degrees(np.arctan2(x - pixels(lab.values["entry"], 0)[0], SURFACE - y))
            lab.set(angle=round(angle))
        elif x < CUT_WIDTH:
            lab.set(entry=round(2 * (x / ZOOM + FIRST)) / 2)

    lab = Lab(
        "Follow the ray",
        "The ray enters the wall at one texel. Which texel does the eye see?",
        [[canvas]],
        {
            "method": choice("Method", METHODS, "One step"),
            "angle": slider("Eye (° from N)", -MOST_ANGLE, MOST_ANGLE, 50),
            "entry": slider("Entry (texel)", 10, 54, 46, 0.5),
            "layers": slider("Layers", 1, MOST_LAYERS, 8),
            "scale": slider("Depth scale", 0, 0.1, 0.08, 0.005),
        },
        draw,
        {
            "Gentle slope": {"angle": 20, "entry": 54},
            "Grazing": {"angle": 75, "entry": 41},
            "In layers": {"method": "Steep"},
            "Interpolated": {"method": "Occlusion"},
            "A missed ridge": {"method": "Occlusion", "angle": 60, "entry": 38.5, "layers": 4},
        },
    )
    canvas.on_pointer(drag)
    return lab


def pixels(texel: Floats | float, below: Floats | float) -> Floats:
    """The place in the drawing of a point that is so many texel widths below the mesh."""
    x, y = np.broadcast_arrays(texel, below)
    return np.stack([(x - FIRST) * ZOOM, SURFACE + y * ZOOM], axis=-1)


def draw_cut(drawing: Drawing, ray: Rays, method: str, layers: int, concealed: bool) -> None:
    """The relief under the mesh, and the ray. While it is `concealed`, that ends at the mesh."""
    bottom = ray.scale * MAP_WIDTH
    texels = np.concatenate([CORNERS + turn * SHOWN for turn in (-1, 0, 1)])
    relief = pixels(texels, np.tile(DEPTHS, 3) * bottom)
    drawing.polygon([*relief, (relief[-1, 0], HEIGHT), (relief[0, 0], HEIGHT)], BRICK + "30")
    drawing.line(relief, BRICK, 2)
    drawing.line([(0, SURFACE), (CUT_WIDTH, SURFACE)], BLUE, 2)
    drawing.text((6, SURFACE - 12), "mesh", BLUE)
    entry, angle = pixels(ray.entries[0], 0), np.radians(ray.angle)
    eye = entry + EYE_DISTANCE * np.array([np.sin(angle), -np.cos(angle)])
    if concealed:
        drawing.line([eye, entry], INK, 2)
    else:
        draw_ray(drawing, eye, ray, method, layers)
    drawing.circle(eye, 11, INK)
    drawing.circle(eye + (entry - eye) * 4 / EYE_DISTANCE, 5, STAGE)
    drawing.text(eye - np.array([0, 22]), "eye", INK, 13, "center", bold=True)
    drawing.box(
        (CUT_WIDTH, 0, WIDTH - CUT_WIDTH, HEIGHT), STAGE
    )  # Covers the part of the ray that leaves the picture.
    draw_legend(drawing)


def draw_ray(drawing: Drawing, eye: Floats, ray: Rays, method: str, layers: int) -> None:
    """The ray down to its true hit, and the texel that the method reads in the end."""
    bottom, true_depth = ray.scale * MAP_WIDTH, ray.true_depths()[0]
    hit, end = (pixels(ray.texels_at(depth)[0], depth * bottom) for depth in (true_depth, 1))
    drawing.line([hit, end], FAINT)
    drawing.line([eye, hit], INK, 2)
    draw_samples(drawing, ray, method, layers)
    found = ray.found(method, layers)[0]
    read = pixels(found, np.interp(found % SHOWN, CORNERS, DEPTHS) * bottom)
    drawing.circle(hit, 8, None, GREEN)
    drawing.arrow((read[0], SURFACE - 26), read, GOLD, width=2)
    drawing.text((read[0], SURFACE - 36), "reads here", GOLD, 12, "center")


def draw_samples(drawing: Drawing, ray: Rays, method: str, layers: int) -> None:
    """Each point of the ray at which the depth map is read, and the gap that is found there."""
    bottom = ray.scale * MAP_WIDTH
    for layer in range(1, layers + 1) if method in ("Steep", "Occlusion") else ():
        y = SURFACE + ZOOM * bottom * layer / layers
        drawing.line([(0, y), (CUT_WIDTH, y)], INK + "20", 1)
    depths = np.arange(ray.samples(method, layers)[0]) / layers
    texels = ray.texels_at(depths)
    ground = pixels(texels, np.interp(texels % SHOWN, CORNERS, DEPTHS) * bottom)
    for on_ray, on_relief in zip(pixels(texels, depths * bottom), ground, strict=True):
        drawing.line([on_ray, on_relief], RED, 1.2)
        drawing.circle(on_ray, 3.5, RED)


def draw_legend(drawing: Drawing) -> None:
    """What the marks mean, and a scale."""
    drawing.circle((16, 16), 3.5, RED)
    drawing.text((28, 16), "sample", INK)
    drawing.circle((146, 16), 8, None, GREEN)
    drawing.text((160, 16), "true hit", INK)
    y, right = HEIGHT - 14, CUT_WIDTH - 14
    drawing.line([(right - 10 * ZOOM, y), (right, y)], INK)
    drawing.text((right - 10 * ZOOM - 6, y), "10 texels", SOFT, 12, "right")


@lru_cache(maxsize=2)
def all_rays(angle: float, scale: float) -> tuple[Rays, Floats]:
    """Rays all along the cut, and the texels that they truly hit."""
    rays = Rays(np.arange(0.25, SHOWN, 0.5), angle, scale)
    return rays, rays.texels_at(rays.true_depths())


def mean_cost(method: str, angle: float, scale: float, layers: int) -> tuple[float, float]:
    """A method's mean number of samples, and its mean error in texels."""
    rays, truth = all_rays(angle, scale)
    error = np.abs(rays.found(method, layers) - truth)
    return float(rays.samples(method, layers).mean()), float(error.mean())


def draw_costs(drawing: Drawing, chosen: str, angle: float, scale: float, layers: int) -> None:
    """Error against samples: a dot for each method, and a curve for those with layers."""

    def place(method: str, layers: int) -> Floats:
        samples, error = mean_cost(method, angle, scale, layers)
        return COSTS.at(samples, np.log10(np.clip(error, 0.01, 100)))

    left, top, width, height = COSTS.box
    drawing.heading(left + width / 2, "Mean error (texels)")
    for power in range(-2, 3):
        drawing.line(COSTS.at(COSTS.x, power), FAINT, 1)
        drawing.text(COSTS.at(-0.7, power), f"{10.0**power:g}", SOFT, 12, "right")
    for samples in range(0, 21, 5):
        drawing.text((COSTS.at(samples, 0)[0], top + height + 13), str(samples), SOFT, 12, "center")
    drawing.text((left + width / 2, top + height + 31), "samples per ray", SOFT, 12, "center")
    for method, below in (("Steep", -18), ("Occlusion", 12)):
        curve = np.array([place(method, count) for count in (1, 2, 4, 8, 16, MOST_LAYERS)])
        drawing.line(curve, COLORS[method], 2)
        x, y = curve[-1] + np.array([0, below])
        if y > top + height:  # Keeps clear of the axis's numbers.
            x, y = min(x + 32, WIDTH - 32), curve[-1, 1] - 9
        drawing.text((x, y), method, COLORS[method], 12, "center")
    # The names stand in a row, in their dots' order, since the dots may lie close together.
    for row, method in enumerate(sorted(METHODS[:3], key=lambda name: place(name, 1)[1])):
        name_at = np.array([left + 90, top + 12 + 17 * row])
        drawing.line([place(method, 1), name_at - (4, 0)], COLORS[method] + "70", 1)
        drawing.circle(place(method, 1), 4, COLORS[method])
        drawing.text(name_at, method, COLORS[method], 12)
    drawing.circle(place(chosen, layers), 8, None, INK)  # Not green, which marks the true hit.
