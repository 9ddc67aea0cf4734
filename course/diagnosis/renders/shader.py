"""The verdict on a shader, from the normal that it computed in each pixel of the shader lab."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...mathematics.arrays import Bools, Floats
from ...mathematics.encoding import unpack
from ...mathematics.sampling import sample
from ...mathematics.vectors import length
from ...mistakes import Mistake
from ...rendering.engines import drawn_normals, read_at
from ...rendering.kit_views import LAB_CAMERA, LAB_SIDE, facet_middles, lab_pixels
from ...rendering.pipeline import RIGHT
from ...rendering.render import summarize
from ...rendering.shader_methods import method_normals
from ...rendering.shader_scene import LOOKS
from . import sentences
from .fit import NAMES, absent, explanations, fit, with_mistake
from .screenshot import degrees_of

RIGHT_WORDS = "Your shader is right"
MISPLACED = (
    "The parts are not drawn where they belong, so their normals cannot be judged.\n"
    "gl_Position has to be projection * view * model * vec4(position, 1.0), in that order and with "
    "no matrix transposed. Discard no front face."
)
IN_VIEW_SPACE = "Its normals would be right in view space. Leave the view matrix out of them."
NOT_FINITE = (
    "mapped_normal() gives NaN or infinity. Look for a zero vector that is normalized, a division "
    "by zero, or the root or power of a negative number."
)
METHODS = {"parallax": 12, "detail": 13, "triplanar": 13}  # With their lessons.
LIKE_A_METHOD = (
    "This looks like the {} shader of lesson {}, whose normals are meant to differ from plain "
    "normal mapping. Untick Verdict to work on it."
)


@dataclass(frozen=True, eq=False)
class ShaderVerdict:
    """`errors` has the degrees in each of `lab_pixels`, if there are any to show."""

    lines: list[str]
    errors: Floats | None = None
    summary: str = ""  # What can be said without naming a mistake.
    is_judgment: bool = True  # If False, `lines` say why the shader did not run.
    mistakes: tuple[Mistake, ...] = ()


@cache
def inner_parts() -> Floats:
    """Each pixel's part, or -1 for the background. At an outline, where GPUs differ, it is NaN."""
    parts = lab_pixels().fragments.picture(lab_pixels().part.astype(float), -1)
    around = sliding_window_view(np.pad(parts, 1, "edge"), (3, 3))
    return np.where(np.ptp(around, axis=(2, 3)) == 0, parts, np.nan)


@cache
def allowance() -> Floats:
    """By how many degrees each pixel changes if a GPU reads the map a third of a texel away."""
    pixels = lab_pixels()
    steps = np.array([(0, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]) / 3 / len(pixels.texels)
    texels = unpack(sample(pixels.texels, pixels.vertex_field("uvs") + steps[:, None]))
    return np.asarray(2 * degrees_between(texels[0], texels[1:]).max(axis=0))


def degrees_between(a: Floats, b: Floats) -> Floats:
    """The angle between unit vectors. A wrong length counts too, and NaN matches only NaN."""
    a_is_nan, b_is_nan = (np.isnan(v[..., 0]) for v in (a, b))
    degrees = degrees_of(length(a - b)[..., 0], contrast=np.radians(1))
    return np.where(a_is_nan | b_is_nan, 180 * (a_is_nan != b_is_nan), degrees)


class Readback:
    """The normals that a shader gave, as a `Picture`."""

    tolerance, pixel_tolerance = 1.5, 3.0

    def __init__(self, picture: Floats, missing: Bools) -> None:
        self.pixels, self.missing = lab_pixels(), missing
        picture = np.where(np.isnan(picture).any(axis=-1, keepdims=True), np.nan, picture)
        xy = LAB_CAMERA.project(facet_middles().positions, (LAB_SIDE, LAB_SIDE))[0].astype(int)
        self.middles = picture[xy[:, 1], xy[:, 0]].astype(np.float32)
        self.normals = picture[self.pixels.fragments.covered]
        self.inner = (inner_parts() < len(NAMES))[self.pixels.fragments.covered]
        self.inner &= ~np.isin(self.pixels.part, np.flatnonzero(missing))

    def errors_at_middles(self, normals: Floats) -> Floats:
        """See `Picture`."""
        return degrees_between(normals, self.middles)

    def errors_in_pixels(self, normals: Floats) -> Floats:
        """See `Picture`."""
        errors = degrees_between(normals, self.normals)
        return np.asarray(np.maximum(0, errors - allowance()) * self.inner)

    def resembles(self, normals: Floats) -> bool:
        """Whether nearly all pixels have these normals, and most where they are special."""
        same = self.errors_in_pixels(normals) < self.tolerance
        special = degrees_between(normals, drawn_normals(self.pixels)) > 5 + allowance()
        return bool(same[self.inner].mean() > 0.9 and same[self.inner & special].mean() > 0.5)


def missing_parts(drawn: Bools) -> Bools | None:
    """Which parts are not drawn at all. None if any is drawn in a wrong place."""
    shares = np.array([drawn[inner_parts() == k].mean() for k in range(-1, len(NAMES))])
    missing = shares[1:] < 0.01
    in_place = shares[0] < 0.01 and (missing | (shares[1:] > 0.99)).all()
    return missing if in_place and not absent(missing) else None


@cache
def other_purposes() -> dict[str, Floats]:
    """Normals that are right for something else, by what to say of them."""
    methods = {
        LIKE_A_METHOD.format(method, lesson): method_normals(method, LOOKS[0])
        for method, lesson in METHODS.items()
    }
    return methods | {IN_VIEW_SPACE: drawn_normals(lab_pixels()) @ LAB_CAMERA.axes.T}


def judge_shader(picture: Floats, drawn: Bools) -> ShaderVerdict:
    """`picture` (rows, columns, 3) has the normal of each pixel that was `drawn`."""
    if (missing := missing_parts(drawn)) is None:
        return ShaderVerdict([MISPLACED], summary=MISPLACED)
    seen = Readback(picture, missing)
    is_nan = np.isnan(seen.normals[:, 0]) & seen.inner
    overlong = length(read_at(seen.pixels, RIGHT)[:, :2])[:, 0] > 0.8
    only_at_rims = is_nan.any() and overlong[is_nan].all()
    if only_at_rims:  # The other pixels are judged without these.
        seen.inner &= ~is_nan
    result = fit(seen, explanations(seen))
    result = with_mistake(result, "z-not-clamped") if only_at_rims else result
    errors = np.where(is_nan, np.nan, result.pixel_errors)
    summary = f"Error: {summarize(errors[seen.inner | is_nan], 'degrees')}"
    if result.is_correct:
        lines = [f"{RIGHT_WORDS}. {summary}", *sentences.remarks(result)]
        return ShaderVerdict(lines, errors, lines[0])
    if is_nan.any() and not only_at_rims and (result.unexplained.any() or not result.mistakes):
        return ShaderVerdict([NOT_FINITE, summary], errors, summary)
    evidence = sentences.evidence(result)
    lines = [sentences.headline(result), f"{summary}. {evidence}"]
    lines += [sentences.advice(mistake, in_shader=True) for mistake in result.mistakes]
    lines += sentences.clue(result)
    if result.unexplained.any():
        likenesses = (words for words, n in other_purposes().items() if seen.resembles(n))
        lines = next(([words, summary] for words in likenesses), lines)
    return ShaderVerdict(
        lines, errors, f"Not right yet. {summary}\n{evidence}", True, result.mistakes
    )
