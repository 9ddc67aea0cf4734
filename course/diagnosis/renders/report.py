"""The verdict on a screenshot of the test kit."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path
from typing import Any

import numpy as np

from ...files import models
from ...files.formats import FilePath
from ...files.images import read_map
from ...files.png import png_url
from ...files.stored_map import StoredMap
from ...mathematics.arrays import Bytes
from ...mathematics.encoding import nearest_bytes
from ...mathematics.vectors import FLAT, length, unit
from ...mistakes import title_of, titled
from ...rendering.engines import drawn_normals
from ...rendering.kit_views import as_picture, lit_kit_picture
from ...rendering.pipeline import RIGHT
from ...rendering.render import BACKGROUND, error_colors
from ...samples import kit
from . import sentences
from .fit import NARROW, Fit, absent, explanations, fit, hidden_mistakes, suspects
from .light import SPREAD, Light, ball_frames, with_bent_balls
from .marks import rgb_of
from .screenshot import MOST_NOISE, SIDE, CannotJudge, Screenshot, find_kit

FULL_SCALE = 90  # Degrees.
BETTER_LIGHT = "Light the kit from above and from one side, about 45° from the camera"


@dataclass(frozen=True, eq=False, repr=False)
class RenderReport:
    """`reason` is empty unless the picture cannot be judged. It has then not passed."""

    name: str
    _received: Bytes
    reason: str = ""
    _fit: Fit | None = None
    _screenshot: Screenshot | None = None

    @property
    def passed(self) -> bool:
        """Whether it is the picture of a correct engine."""
        return not self.reason and self._fit is not None and self._fit.is_correct

    @property
    def mistakes(self) -> list[str]:
        """The names of the mistakes found, the most harmful first."""
        return list(dict.fromkeys(m.name for m in self._fit.mistakes)) if self._fit else []

    @property
    def mistake(self) -> str | None:
        """The first of `mistakes`, if there is one."""
        return next(iter(self.mistakes), None)

    def lines(self) -> list[str]:
        """What it means in practice, and then the mistakes, what is seen, and its causes."""
        if (result := self._fit) is None or self._screenshot is None or self.reason:
            return [self.reason]
        if result.is_correct:
            verdict = [
                f"Your renderer is right, to within about {self._screenshot.tolerance:.0f}°."
            ]
        else:
            verdict = [sentences.in_practice(result), f"{sentences.headline(result)}."]
            verdict += [sentences.evidence(result), *map(sentences.advice, result.mistakes)]
        verdict += [*sentences.clue(result), *sentences.remarks(result)]
        if result.rivals:
            rivals = " from ".join(map(title_of, result.rivals))
            verdict.append(f"This light cannot tell {rivals}. {BETTER_LIGHT}.")
        elif result.hidden:
            hidden = titled(result.hidden)
            verdict.append(f"Check again after the fix. This picture cannot rule out {hidden}.")
        return [f"{self.name}: {verdict[0]}", *verdict[1:]]

    def as_dict(self) -> dict[str, Any]:
        """Everything but the pictures, ready for JSON."""
        verdict = {"passed": self.passed, "mistake": self.mistake, "mistakes": self.mistakes}
        if (result := self._fit) is None or self.reason:
            return verdict | {"error": self.reason}
        states = np.where(result.differing, "wrong", np.where(result.missing, "untested", "right"))
        rows = zip(
            kit.mapped_parts(), states.tolist(), result.errors.round(2).tolist(), strict=True
        )
        parts = [{"part": p.name, "state": state, "degrees": off} for p, state, off in rows]
        return verdict | {"parts": parts, "findings": self.lines()[1:]}

    def pictures(self) -> dict[str, Bytes]:
        """A correct engine's picture under the same light, the one received, and the error."""
        if (result := self._fit) is None or (shot := self._screenshot) is None:
            pictures = (
                lit_kit_picture(SIDE),
                self._received,
                np.full_like(self._received, BACKGROUND),
            )
        else:
            pixels, expected = shot.pixels, shot.rgb.copy()
            normals = drawn_normals(pixels, RIGHT, result.way)
            expected[pixels.fragments.covered] = shot.light.colors(normals, pixels.positions)
            errors = as_picture(pixels, error_colors(result.pixel_errors, FULL_SCALE))
            pictures = nearest_bytes(expected), nearest_bytes(shot.rgb), errors
        return dict(zip(("Expected", "Yours", "Error"), pictures, strict=True))

    def __repr__(self) -> str:
        return "\n".join(self.lines())

    def _repr_html_(self) -> str:
        verdict, *rest = map(escape, self.lines())
        scale = {"Error": f"Error, from 0 (black) to {FULL_SCALE}° (yellow)"}
        figures = "".join(
            f'<div style="display:inline-block;margin:6px 4px 0 0">{scale.get(name, name)}<br>'
            f'<img alt="{name}" width="264" src="{png_url(rgb)}"></div>'
            for name, rgb in self.pictures().items()
        )
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="max-width:816px;line-height:1.4">'
            f"<div><b>{verdict}</b><br>{'<br>'.join(rest)}</div>{figures}</div>"
        )


def check_render(path: FilePath) -> RenderReport:
    """Judge a screenshot of the test kit. The result has `.passed`, `.mistake` and `.reason`."""
    if str(path).lower().endswith(models.SUFFIXES):
        raise ValueError(f"{Path(path).name} is a model. Draw it, and give a screenshot of that")
    return check_picture(read_map(path))


def check_picture(picture: StoredMap) -> RenderReport:
    """`check_render`, for a picture that has been read."""
    report = RenderReport(picture.name, thumbnail(picture))
    try:
        shot = Screenshot(find_kit(picture))
        require_readable(shot)
        shot, result = judged(shot)
        report = replace(report, _fit=result, _screenshot=shot)
        require_certain(shot, result)
    except CannotJudge as cause:
        return replace(report, reason=f"Cannot judge {picture.name}: {cause}.")
    return report


def poor_light(shot: Screenshot) -> str:
    """Why the balls show too little, and what to do."""
    colors = shot.light.at_center(SPREAD)
    if (colors.min(axis=1) > 248).mean() > 0.25:
        return "It is burned out. Lower the light or the exposure"
    if colors.max() < 40:
        return f"It is too dark. {BETTER_LIGHT}"
    advice = f"{BETTER_LIGHT}, and from far away"
    return f"Save a larger PNG. {advice}" if shot.noise > 3 else advice


def require_readable(shot: Screenshot) -> None:
    """Raise CannotJudge if the balls tell no light, or parts are missing."""
    if shot.light.is_reversed:
        raise CannotJudge(
            "it is lit from behind, or all of its normals point inward. Move the light to the "
            "camera's side. If it is there already, front faces are taken for backs"
        )
    if shot.contrast < 0.15:
        raise CannotJudge(f"the balls show next to no shading. {poor_light(shot)}")
    if shot.noise > MOST_NOISE:
        raise CannotJudge(
            "the balls and the center, which have no map, disagree on the light. Keep "
            f"other things off the kit. {poor_light(shot)}"
        )
    if gone := absent(shot.missing):
        raise CannotJudge(
            f"these parts are missing, or have the background's color: {', '.join(gone)}. Try "
            "another background color. Parts also turn black without tangents, and land in wrong "
            "places if a matrix is uploaded by rows"
        )


def bent_lights(light: Light) -> Iterator[tuple[int, Light]]:
    """Each suspect that would bend balls with a map, and what the light would then be."""
    few = [axis[::500] for axis in ball_frames()]
    for place, mistake in enumerate(suspects()):
        steps = mistake.pipeline()
        texel = steps.read(steps.encode(np.array(FLAT)))
        n = steps.tangent_to_world(texel, *few)
        if n.ndim == 2 and length(unit(n) - few[2]).mean() > 0.1 and texel[2] > 0.6:
            yield place, with_bent_balls(light, steps.tangent_to_world(texel, *ball_frames()))


def judged(shot: Screenshot) -> tuple[Screenshot, Fit]:
    """The fit, and the screenshot under the light that goes with it.

    An engine may give the balls a flat texel, and its mistake then bends them.
    """
    found = explanations(shot)
    for place, light in () if found else bent_lights(shot.light):
        if found := explanations(shot.under(light), (place,)):
            shot = shot.under(light)
            break
    result = fit(shot, found)
    if result.mistakes and result.unexplained.all():  # The facets' middles fit by chance.
        found, result = [], fit(shot, [])
    hidden = hidden_mistakes(shot, found[0]) if found else []
    return shot, replace(result, hidden=list(dict.fromkeys([*result.hidden, *hidden])))


def require_certain(shot: Screenshot, result: Fit) -> None:
    """Raise CannotJudge unless the picture proves the renderer right, or proves it wrong."""
    if result.is_correct and result.hidden:
        raise CannotJudge(
            "nothing in it is wrong, but it would look the same with "
            f"{titled(result.hidden)}. {poor_light(shot)}"
        )
    if result.is_correct and not shot.shows_a_twist:
        raise CannotJudge(
            f"nothing in it is wrong, but a T that is 20° off would not show. {poor_light(shot)}"
        )
    if result.mistakes or not result.unexplained.any():
        return
    # A renderer's mistake spoils whole parts, or details on the plain one and most others.
    # It spares the center.
    *parts, center = (result.pixel_errors[shot.pixels.part == k] for k in range(9))
    mostly = np.array([np.median(part) for part in parts]) > NARROW * shot.tolerance
    plainly = np.array([part.max() for part in parts]) > NARROW * shot.pixel_tolerance
    is_common = result.differing[0] and result.differing.sum() > 4 and (mostly | plainly).sum() > 1
    is_covered = center.max() > shot.pixel_tolerance and not mostly.all()
    if is_covered or not (is_common or mostly[result.differing].all()):
        raise CannotJudge(
            f"it is off in patches, on {sentences.listed(result.differing)}. A tooltip, a grid or "
            "a shadow can do that. Keep those off the kit, and save a larger PNG"
        )


def thumbnail(picture: StoredMap) -> Bytes:
    """The whole screenshot, in a small square."""
    every = slice(None, None, -(-max(picture.shape) // SIDE))
    rgb, square = rgb_of(picture, every, every), np.full((SIDE, SIDE, 3), BACKGROUND, np.uint8)
    top, left = (SIDE - np.array(rgb.shape[:2])) // 2
    square[top:, left:][: len(rgb), : rgb.shape[1]] = nearest_bytes(rgb)
    return square
