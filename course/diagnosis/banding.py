"""Whether a map was made from heights with too few levels."""

from collections.abc import Callable, Iterator

import numpy as np

from ..files.stored_map import StoredMap, strips
from ..mathematics.arrays import Floats, Ints
from .color_histogram import ColorHistogram
from .colors import vectors
from .finding import Finding, Plot
from .repairs import Change


def lines(stored: StoredMap) -> Iterator[tuple[int, Floats]]:
    """Strips of rows as (0, levels), then strips of columns, turned to run across, as (1, ...)."""
    for rows in strips(stored.shape):
        yield 0, stored.levels(rows)
    for columns in strips(stored.shape[::-1]):
        yield 1, stored.levels(slice(None), columns).swapaxes(0, 1)


def count_stairs(steps: Ints) -> Ints:
    """Texels in treads between two steps the same way, and between two opposite steps.

    `steps` has one row per line: 0 where level, -1 or 1 at a step, and anything else elsewhere.
    """
    flat = np.pad(steps, ((0, 0), (1, 1)), constant_values=9).ravel()
    starts = np.flatnonzero(np.diff(flat, prepend=0))
    value, size = flat[starts], np.diff(starts, append=len(flat))
    is_step = (np.abs(value) == 1) & (size <= 3)
    tread = is_step[:-2] & (value[1:-1] == 0) & is_step[2:]
    onward, width = value[:-2] == value[2:], size[:-2] + size[1:-1]
    return np.array([width[tread & onward].sum(), width[tread & ~onward].sum()])


def terraced_share(stored: StoredMap, steps: Callable[[int, Floats], Ints]) -> float:
    """How much more of the map is stairs than grooves and ridges, in the worse direction."""
    counts = np.zeros((2, 2))
    for axis, levels in lines(stored):
        counts[axis] += count_stairs(steps(axis, levels))
    return max(0.0, float((counts[:, 0] - counts[:, 1]).max() / np.prod(stored.shape)))


def check_banding(stored: StoredMap, histogram: ColorHistogram, repair: Change) -> Finding:
    """Whole-number heights allow only multiples of one slope, and turn a slow ramp into stairs."""
    xyz = vectors(histogram)
    slope = np.abs(xyz[:, :2]) / np.maximum(xyz[:, 2:], 0.05)
    both = ColorHistogram(slope.reshape(-1, 1), histogram.counts.repeat(2))
    tilted = both.where(both.colors[:, 0] > 0.014)  # More than rounding leaves of a level texel.
    step = tilted.quantile(tilted.colors[:, 0], 0.1) if tilted.total else 0.0
    peaks = np.zeros(4)
    if step > 0.028:
        multiple = both.colors[:, 0] / step
        gentle = both.where(multiple < 3.5)
        peaks = np.array(
            [gentle.mean(np.abs(gentle.colors[:, 0] / step - k) < 0.25) for k in range(4)]
        )
    counts = np.bincount((histogram.colors[:, 0] + 0.5).astype(int), histogram.counts, 256)
    used = np.flatnonzero(counts)
    plot = Plot(
        np.column_stack([used, 100 * counts[used] / histogram.total]),
        "red",
        "% of texels",
        bars=True,
    )
    if peaks.sum() > 0.95 and peaks[0] > 0.1:

        def steps(axis: int, levels: Floats) -> Ints:
            component = repair(levels)[..., axis] - 127.5
            return np.where(np.abs(component) < 1.8, 0, np.sign(component)).astype(np.int64)

        share = terraced_share(stored, steps)
        # Bevels and grooves have few slopes too, but not ever rarer multiples of the first.
        has_falling_peaks = (
            peaks[1] > 0.05 and peaks[1] > peaks[2] > peaks[3] > 0.0005 and peaks[0] > 0.25
        )
        if share > 0.25 or has_falling_peaks:
            evidence = (
                f"{peaks.sum():.0%} of the gentle slopes are multiples of {step:.2f}, "
                f"and {share:.0%} of the map is stairs."
            )
            verdict = "made from a height map with too few levels"
            value = float(peaks.sum())
            return Finding("Banding", verdict, evidence, value, plot, 2, "", "height-banding")
    evidence = f"Red takes {len(used)} of the {np.ptp(used) + 1} levels in its range."
    return Finding("Banding", "no terraces found", evidence, len(used), plot, 2)


def check_height_banding(stored: StoredMap) -> Finding:
    """Whether a gray image would give bands, if it were used as a height map."""
    levels = np.unique(
        np.concatenate([np.unique(stored.texels[r, :, 0]) for r in strips(stored.shape)])
    )
    share = 0.0
    if 1 < len(levels) <= 256:
        step = np.median(np.diff(levels.astype(float))) * 255 / stored.white

        def steps(axis: int, rgba: Floats) -> Ints:
            return np.asarray(np.rint(np.diff(rgba[..., 0]) / step).clip(-2, 2), np.int64)

        share = terraced_share(stored, steps)
    middle = stored.shape[0] // 2
    profile = stored.heights(slice(middle, middle + 1))[0, :128]
    plot = Plot(np.column_stack([np.arange(len(profile)), profile]), "column", "height, middle row")
    evidence = f"The image has {len(levels):,} gray level{'s' * (len(levels) > 1)}"
    evidence += f", and {share:.0%} of it is stairs of one level." if len(levels) <= 256 else "."
    if share > 0.6:
        verdict = "as a height map, its slow ramps are stairs"
        return Finding("Banding", verdict, evidence, share, plot, 2, "", "height-banding")
    return Finding("Banding", "no terraces found", evidence, share, plot, 2)
