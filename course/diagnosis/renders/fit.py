"""Finding the fewest mistakes of the catalogue that give the picture which an engine drew.

Guesses are ranked by the middles of the facets, which is quick. The best is then held against
every pixel.
"""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache, reduce
from typing import Protocol

import numpy as np

from ...mathematics.arrays import Bools, Floats
from ...mistakes import MISTAKES, Mistake
from ...rendering.engines import STEPS, WAYS, Points, Way, drawn_normals, normals_at, read_at
from ...rendering.kit_views import facet_middles
from ...rendering.pipeline import RIGHT, Pipeline
from ...samples import kit

NAMES = np.array([part.name for part in kit.mapped_parts()])
KEPT = (1, 16, 3, 3, 3, 0)  # Of the guesses with no mistake, with one and so on, to be extended.
NARROW = 1.5  # A guess within this many tolerances may miss by chance, so it is not extended.
Guess = tuple[int, ...]  # Indices into `suspects()`.


class Picture(Hashable, Protocol):
    """What an engine drew. It measures normals against that, in degrees."""

    pixels: Points
    missing: Bools  # Of each mapped part: whether it is not drawn.
    tolerance: float  # For a part's mean.
    pixel_tolerance: float

    def errors_at_middles(self, normals: Floats) -> Floats:
        """For normals (..., points, 3) at `facet_middles`."""

    def errors_in_pixels(self, normals: Floats) -> Floats:
        """For normals (pixels, 3)."""


@dataclass(frozen=True, eq=False)
class Scored:
    """A guess in the way that suits it best, and its error on each part."""

    guess: Guess
    row: int  # Of `predicted`.
    errors: Floats

    @property
    def way(self) -> Way:
        """How the engine moves a frame."""
        return WAYS[self.row % len(WAYS)]

    @property
    def names(self) -> set[str]:
        """The names of its mistakes."""
        return {suspects()[k].name for k in self.guess}


@dataclass(frozen=True, eq=False)
class Fit:
    """What explains a picture. The arrays but `pixel_errors` have an entry for each mapped part."""

    mistakes: tuple[Mistake, ...]
    way: Way
    way_is_clear: bool  # Whether the picture rules out the ways that differ from it.
    pixel_errors: Floats  # Degrees from the nearest correct engine.
    errors: Floats  # Their means.
    differing: Bools
    unexplained: Bools  # Still off once `mistakes` are accounted for.
    missing: Bools
    in_detail: bool  # Whether the facets' middles are explained, and only other pixels are not.
    alone: dict[str, Bools]  # The parts that each mistake would explain by itself.
    rivals: list[str]  # At least one of these is made too, and the picture does not tell which.
    hidden: list[str]  # The rivals, and mistakes that would not show if they were made too.

    @property
    def is_correct(self) -> bool:
        """Whether every part looks right. A back face may be culled."""
        return not self.mistakes and not self.differing.any()


@cache
def suspects() -> list[Mistake]:
    """Each mistake that an engine can make on the kit, in each of its forms."""
    own = [m for m in MISTAKES.values() if m.lessons[0] not in (7, 10)]  # Not an engine's.
    forms = [form for m in own for form in (m, *map(m.made_as, m.variants)) if form.step in STEPS]
    right = predicted(RIGHT)
    return [m for m in forms if not np.allclose(predicted(m.pipeline()), right, atol=0.1)]


def steps_of(guess: Guess) -> Pipeline:
    """The pipeline with all of these mistakes."""
    return reduce(lambda steps, place: suspects()[place].pipeline(steps), guess, RIGHT)


def predicted(steps: Pipeline) -> Floats:
    """The normals at the facets' middles, from three channels and from two, in every way."""
    points = facet_middles()
    read = np.array([read_at(points, steps, channels) for channels in (3, 2)])
    normals = steps.renormalize(normals_at(points, steps, read[:, None], WAYS))
    return normals.reshape(2 * len(WAYS), -1, 3)


@lru_cache(maxsize=900)
def predicted_for(guess: Guess) -> Floats:
    """`predicted` for a guess, as float32 to halve the cache's memory."""
    return predicted(steps_of(guess)).astype(np.float32)


@lru_cache(maxsize=100)
def part_errors(guess: Guess, picture: Picture) -> Floats:
    """For each row of `predicted` and each part: the mean error, or half of the worst facet's."""
    errors = picture.errors_at_middles(predicted_for(guess)).reshape(-1, len(NAMES), 9)
    return np.asarray(np.maximum(errors.mean(axis=-1), errors.max(axis=-1) / 2), float)


def scored(guess: Guess, picture: Picture) -> Scored:
    """Compare the guess with the parts that are drawn."""
    errors = part_errors(guess, picture) * ~picture.missing
    misses = (errors > NARROW * picture.tolerance) @ np.where(NAMES == kit.UNEVEN, 1, 2)
    total = errors.sum(axis=1) + 100 * np.minimum(misses, 2)
    row = int(np.argmax(total <= total.min() + 0.4))  # A rare way has to be clearly better.
    return Scored(guess, row, errors[row])


def extended(guesses: list[Guess]) -> list[Guess]:
    """Each guess with each further mistake. A step can be replaced only once."""
    longer = {tuple(sorted((*guess, k))) for guess in guesses for k in range(len(suspects()))}
    return [g for g in sorted(longer) if len({suspects()[k].step for k in g}) == len(g)]


def rankings(picture: Picture, start: Guess) -> Iterator[list[Scored]]:
    """The guess `start`, then those with one more mistake, best first, then with two and so on."""
    guesses, totals = [start], []
    for kept in KEPT[: 1 if start else None]:
        ranked = [scored(guess, picture) for guess in guesses]
        ranked.sort(key=lambda candidate: round(candidate.errors.sum(), 1))
        yield ranked
        totals.append(ranked[0].errors.sum())
        if len(totals) > 2 and totals[-1] > 0.9 * totals[-2]:  # More mistakes explain no more.
            return
        guesses = extended([candidate.guess for candidate in ranked[:kept]])


def explanations(picture: Picture, start: Guess = ()) -> list[Scored]:
    """The shortest guesses that fit all parts or, failing that, all but the unevenly scaled one."""
    nearly, limit = list[Scored](), NARROW * picture.tolerance
    for ranked in rankings(picture, start):
        if fitting := [each for each in ranked if each.errors.max() <= limit]:
            return fitting
        if nearly:  # One more mistake has not explained that part.
            break
        even = NAMES != kit.UNEVEN
        nearly = [each for each in ranked if each.errors[even].max() <= limit]
    return nearly


def pixel_errors(picture: Picture, best: Scored) -> Floats:
    """Each pixel's error, if the engine is as that guess says."""
    normals = in_pixels(picture.pixels, best.guess, best.way, 3 - best.row // len(WAYS))
    is_missing = np.isin(picture.pixels.part, np.flatnonzero(picture.missing))
    return np.where(is_missing, 0, picture.errors_in_pixels(normals))


@lru_cache(maxsize=4)
def in_pixels(pixels: Points, guess: Guess, way: Way, channels: int) -> Floats:
    """The normals that a guess predicts."""
    return drawn_normals(pixels, steps_of(guess), way, channels)


def by_part(picture: Picture, errors: Floats) -> tuple[Floats, Bools]:
    """Each mapped part's mean error, and whether that or any one pixel's is too large."""
    parts = [errors[picture.pixels.part == k] for k in range(len(NAMES))]
    means, largest = np.array([(part.mean(), part.max()) for part in parts]).T
    return means, (means > picture.tolerance) | (largest > picture.pixel_tolerance)


def changed_parts(a: Guess, b: Guess) -> Bools:
    """For each row of `predicted`, the parts on which two guesses differ."""
    same = np.isclose(predicted_for(a), predicted_for(b), atol=0.1, equal_nan=True)
    return np.asarray(~same.reshape(len(same), len(NAMES), -1).all(axis=-1))


def spoiled_parts(suspect: int) -> int:
    """How many parts a mistake changes by itself, in an engine of the usual way."""
    return int(changed_parts((suspect,), ())[:: len(WAYS)].any(axis=0).sum())


def is_same(a: Scored, b: Scored) -> bool:
    """Whether two guesses predict the same normals, each in its own way."""
    first, second = (predicted_for(each.guess)[each.row] for each in (a, b))
    return np.allclose(first, second, atol=0.1, equal_nan=True)


def hidden_mistakes(picture: Picture, best: Scored) -> list[str]:
    """The mistakes that would change the normals of `best`, and not show in the picture."""
    names = []
    for guess in extended([best.guess]):
        changed, errors = changed_parts(guess, best.guess), part_errors(guess, picture)
        # A part that seems to be missing may be there, and as dark as the background.
        fits = (errors <= picture.tolerance) | (picture.missing & ~changed)
        rows = np.flatnonzero(fits.all(axis=1) & changed.any(axis=1)).tolist()
        if not all(is_same(best, Scored(guess, row, errors[row])) for row in rows):
            names += [suspects()[k].name for k in guess if k not in best.guess]
    return names


def fit(picture: Picture, found: list[Scored]) -> Fit:
    """Judge a picture, given its `explanations`."""
    correct = scored((), picture)
    best = found[0] if found else correct
    errors = pixel_errors(picture, correct)
    means, differing = by_part(picture, errors)
    differing |= correct.errors > picture.tolerance
    left = by_part(picture, pixel_errors(picture, best))[1] if best.guess else differing
    # Name only what all guesses agree on, where the picture cannot tell them apart.
    others = [each.names for each in found if not is_same(each, best)]
    certain = best.names.intersection(*others)
    rivals = sorted(best.names.union(*others) - certain)
    harmful_first = sorted(best.guess, key=spoiled_parts, reverse=True)
    mistakes = [suspects()[k] for k in harmful_first if suspects()[k].name in certain]
    vanished = picture.missing & np.isin(NAMES, kit.MIRRORED)
    if vanished.any():
        mistakes.append(MISTAKES["winding-not-reversed"])
    totals = (part_errors((), picture) * ~picture.missing).sum(axis=1)
    alike = np.flatnonzero(totals < totals.min() + 1)
    singles = (scored(guess, picture) for guess in extended([()])[::-1])
    return Fit(
        tuple(mistakes),
        correct.way,
        all(is_same(correct, replace(correct, row=int(row))) for row in alike),
        errors,
        means,
        differing | vanished,
        left | (best.errors > NARROW * picture.tolerance),
        picture.missing,
        bool(best.errors.max() <= picture.tolerance),
        {each.names.pop(): each.errors <= picture.tolerance for each in singles},
        rivals,
        hidden=rivals,
    )


def with_mistake(result: Fit, name: str) -> Fit:
    """The fit with one more mistake, which was found by other means."""
    return replace(result, mistakes=(*result.mistakes, MISTAKES[name]))


def absent(missing: Bools) -> list[str]:
    """The parts that are not drawn, though neither culling nor a wrong winding would hide them."""
    may_vanish = {kit.BACK, *(kit.MIRRORED if missing[np.isin(NAMES, kit.MIRRORED)].all() else ())}
    parts = zip(kit.mapped_parts(), missing, strict=True)
    return [kit.place_name(part) for part, gone in parts if gone and part.name not in may_vanish]
