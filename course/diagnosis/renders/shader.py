"""The verdict on a shader, from the normal that it computed in each pixel of the shader lab."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...mathematics.arrays import Bools, Floats, Ints
from ...mathematics.vectors import dot, length, unit
from ...mistakes import Mistake
from ...rendering.engines import Way, drawn_normals, read_at
from ...rendering.kit_views import LAB_CAMERA, LAB_SIDE, facet_middles, lab_pixels
from ...rendering.pipeline import RIGHT
from ...rendering.render import summarize
from . import sentences
from .fit import NAMES, Fit, absent, fit, with_mistake

RIGHT_WORDS = "Your shader is right"
TOLERANCE, PIXEL_TOLERANCE = 1.5, 3.0  # Degrees: for a part's mean, and for any one pixel.
MISPLACED = (
    "The parts are not drawn where they belong, so their normals cannot be judged.\n"
    "gl_Position has to be projection * view * model * vec4(position, 1.0). Discard no front face."
)
IN_VIEW_SPACE = "Its normals would be right in view space. Leave the view matrix out of them."
NOT_FINITE = (
    "mapped_normal() gives NaN or infinity. Look for a zero vector that is normalized, a division "
    "by zero, or the root or power of a negative number."
)


@dataclass(frozen=True, eq=False)
class ShaderVerdict:
    """`errors` has the degrees in each of `lab_pixels`, if there are any to show."""

    lines: list[str]
    errors: Floats | None = None
    summary: str = ""  # What can be said without naming a mistake.
    is_judgment: bool = True  # If False, `lines` say why the shader did not run.
    mistakes: tuple[Mistake, ...] = ()


def neighborhoods(picture: Floats | Ints) -> Floats:
    """Each pixel's 3x3 neighbors, on two more axes."""
    padding = [(1, 1), (1, 1), *[(0, 0)] * (picture.ndim - 2)]
    return np.asarray(sliding_window_view(np.pad(picture, padding, "edge"), (3, 3), (0, 1)))


@cache
def inner_parts() -> Floats:
    """Each pixel's part, or -1 for the background. At an outline, where GPUs differ, it is NaN."""
    parts = lab_pixels().fragments.picture(lab_pixels().part.astype(float), -1)
    return np.where(np.ptp(neighborhoods(parts), axis=(2, 3)) == 0, parts, np.nan)


@lru_cache(maxsize=6)
def right_pixels(way: Way, channels: int) -> tuple[Floats, Bools]:
    """A correct shader's normals, and the pixels to compare: those where they change slowly."""
    points, covered = lab_pixels(), lab_pixels().fragments.covered
    normals = drawn_normals(points, RIGHT, way, channels)
    change = np.ptp(neighborhoods(points.fragments.picture(normals)), axis=(3, 4)).max(axis=-1)
    return normals, ((change < 0.05) & (inner_parts() < len(NAMES)))[covered]


def degrees_from_right(normals: Floats, way: Way) -> tuple[Floats, Bools]:
    """Each pixel's error, and whether it counts. z may be read, or rebuilt from x and y."""
    seen, (three, two) = unit(normals), (right_pixels(way, channels) for channels in (3, 2))
    nearest = np.maximum(dot(seen, three[0]), dot(seen, two[0]))[:, 0]
    return np.degrees(np.arccos(nearest.clip(-1, 1))), three[1] & two[1]


def facet_pixels() -> tuple[Ints, Ints]:
    """The rows and columns of `facet_middles`."""
    xy = LAB_CAMERA.project(facet_middles().positions, (LAB_SIDE, LAB_SIDE))[0].astype(int)
    return xy[:, 1], xy[:, 0]


def missing_parts(drawn: Bools) -> Bools | None:
    """Which parts are not drawn at all. None if any is drawn in a wrong place."""
    shares = np.array([drawn[inner_parts() == k].mean() for k in range(-1, len(NAMES))])
    missing = shares[1:] < 0.01
    in_place = shares[0] < 0.01 and (missing | (shares[1:] > 0.99)).all()
    return missing if in_place and not absent(missing) else None


def is_in_view_space(middles: Floats) -> bool:
    """Whether the facets' normals are right but for the camera's turn."""
    cosines = dot(unit(middles) @ LAB_CAMERA.axes, drawn_normals(facet_middles()))
    return bool((cosines > np.cos(np.radians(TOLERANCE))).mean() > 0.5)


def with_stray_pixels(result: Fit, errors: Floats, counted: Bools) -> Fit:
    """Check a fit that is correct at the facets' middles against every other pixel too."""
    by_part = [errors[counted & (lab_pixels().part == k)] for k in range(len(NAMES))]
    worst = np.array([part.max(initial=0) for part in by_part])
    stray = worst > PIXEL_TOLERANCE
    return (
        replace(result, errors=worst, differing=stray, unexplained=stray) if stray.any() else result
    )


def judge_shader(picture: Floats, drawn: Bools) -> ShaderVerdict:
    """`picture` (rows, columns, 3) has the normal of each pixel that was `drawn`."""
    if (missing := missing_parts(drawn)) is None:
        return ShaderVerdict([MISPLACED], summary=MISPLACED)
    points, middles = lab_pixels(), picture[facet_pixels()]
    normals, shown = picture[points.fragments.covered], drawn[points.fragments.covered]
    result = fit(np.nan_to_num(middles), missing, TOLERANCE) if np.isfinite(middles).all() else None
    errors, counted = degrees_from_right(normals, result.way if result else Way())
    is_nan, counted = np.isnan(errors) & shown, counted & shown
    summary = f"Error: {summarize(errors[counted | is_nan], 'degrees')}"
    errors = np.where(shown & points.mapped, errors, 0)
    overlong = length(read_at(points, RIGHT)[:, :2])[:, 0] > 0.8
    if result is None or (is_nan & ~overlong).any():
        return ShaderVerdict([NOT_FINITE, summary], errors, summary)
    if is_nan.any():
        result = with_mistake(result, "z-not-clamped")
    if result.is_correct:
        result = with_stray_pixels(result, errors, counted)
    if result.is_correct:
        lines = [f"{RIGHT_WORDS}. {summary}", *sentences.remarks(result)]
        return ShaderVerdict(lines, errors * counted, lines[0])
    evidence = sentences.evidence(result)
    clues = [IN_VIEW_SPACE] if is_in_view_space(middles) and not result.mistakes else None
    lines = [sentences.headline(result), f"{summary}. {evidence}"]
    lines += [*map(sentences.shader_advice, result.mistakes), *(clues or sentences.clue(result))]
    return ShaderVerdict(
        lines, errors, f"Not right yet. {summary}\n{evidence}", True, result.mistakes
    )
