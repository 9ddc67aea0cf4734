"""The findings about single texels: what each kind of damage looks like in a map's colors."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

import numpy as np

from ..mathematics.arrays import Floats
from ..mathematics.encoding import rebuild_z, unpack
from ..mathematics.vectors import FLAT, length, radians_between
from ..mistakes import MISTAKES
from .color_histogram import ColorHistogram
from .finding import Finding, Plot
from .readings import Reading
from .repairs import REPAIRS, repaired

MISTAKE_OF = {mistake.repair: name for name, mistake in MISTAKES.items()}
# A fix that a reading may have: the topic that it belongs to, what it says of the file, and advice.
DAMAGE = {
    "unpremultiply": ("Alpha", "the colors were multiplied by it", ""),
    "swap-red-blue": ("Channels", "red and blue are swapped, as in a BGR file", ""),
    "swap-red-green": (
        "Channels",
        "x and y are exchanged",
        "Either red and green were swapped, or the picture was turned by 90°. The texels cannot "
        "tell which, so choose between bumps and dents by eye, in lesson 10's lab.",
    ),
    "undo-srgb-read": (
        "sRGB",
        "decoded from sRGB, though it never was sRGB",
        "That is for the program that wrote this file, which now needs the curve undone.",
    ),
    "undo-srgb-written": ("sRGB", "saved through the sRGB curve", ""),
    "flip-blue": (
        "Blue",
        "inverted",
        "If bumps then look like dents, all three channels were inverted: flip red and green too.",
    ),
    "recenter-z": ("Blue", "z is stored as 0..1", ""),
}


def vectors(histogram: ColorHistogram) -> Floats:
    """Per color, (x, y, z) before normalizing."""
    return unpack(histogram.colors[:, :3])


def lengths(histogram: ColorHistogram) -> Floats:
    """Per color, the length of its vector."""
    return length(vectors(histogram))[:, 0]


def lean(histogram: ColorHistogram) -> Floats:
    """The mean x and y. What goes up a bump comes down again, so both are usually near 0."""
    return np.array([histogram.mean(component) for component in vectors(histogram).T[:2]])


def unit_share(histogram: ColorHistogram, tolerance: float) -> float:
    """The share of texels whose length is 1, give or take `tolerance`."""
    return histogram.mean(np.abs(lengths(histogram) - 1) < tolerance)


def check_damage(
    histogram: ColorHistogram, reading: Reading, sure: Collection[str]
) -> list[Finding]:
    """Each topic's measurement, taken before its own fix, with the mistake if that is `sure`."""

    def before(fix: str) -> ColorHistogram:
        earlier = list(REPAIRS)[: list(REPAIRS).index(fix)]
        return histogram.after(partial(repaired, names=set(earlier) & set(reading.fixes)))

    has_z = reading.kind == "tangent"
    measured = [
        measure_alpha(histogram) if has_z else None,
        measure_channels(before("swap-red-blue")) if "swap" in "".join(sure) else None,
        measure_srgb(before("undo-srgb-read")),
        measure_blue(before("flip-blue"), "flip-blue" in sure) if has_z else None,
    ]
    findings = []
    for finding in filter(None, measured):
        fixes = [fix for fix in DAMAGE if fix in sure and DAMAGE[fix][0] == finding.topic]
        findings += [with_mistake(finding, fix) for fix in fixes] or [finding]
    return findings


def with_mistake(finding: Finding, fix: str) -> Finding:
    """The measurement, as evidence of the mistake that this fix undoes."""
    _, verdict, advice = DAMAGE[fix]
    return replace(finding, verdict=verdict, advice=advice, mistake=MISTAKE_OF[fix], repair=fix)


def measure_alpha(histogram: ColorHistogram) -> Finding | None:
    """Premultiplied colors never exceed their alpha."""
    if not (partly := histogram.where(histogram.colors[:, 3] < 254)).total:
        return None
    capped = partly.mean(partly.colors[:, :3].max(axis=1) <= partly.colors[:, 3] + 4)
    evidence = f"In {capped:.0%} of the partly transparent texels, no channel exceeds alpha."
    guides = {"premultiplied": np.array([(0, 0), (255, 255)])}
    plot = Plot(partly.sample()[:, [3, 2]], "alpha", "blue", guides)
    return Finding("Alpha", "not part of the normal, and ignored", evidence, capped, plot, 10)


def measure_channels(histogram: ColorHistogram) -> Finding:
    """Which channel is the bright one, as z is."""
    mean = np.average(histogram.colors[:, :3], 0, histogram.counts)
    evidence = "The mean color is ({:.0f}, {:.0f}, {:.0f}), and flat is (128, 128, 255).".format(
        *mean
    )
    if mean[2] > mean[0]:
        evidence = "The slopes close into a surface only with red as y and green as x."
    plot = Plot(histogram.sample()[:, [0, 2]], "red", "blue", {"flat": np.array([(128, 255)])})
    return Finding("Channels", "in order", evidence, float(mean[2]), plot, 10)


def measure_srgb(histogram: ColorHistogram) -> Finding:
    """The curve moves x and y the same way."""
    x, y = mean = lean(histogram)
    evidence = f"The mean (x, y) is ({x:+z.2f}, {y:+z.2f}). "
    evidence += "The curve moves both from 0 to about -0.55 or +0.45."
    turn = np.linspace(0, 2 * np.pi, 65)
    guides = {"x² + y² = 1": np.column_stack([np.cos(turn), np.sin(turn)]), "mean": mean[None]}
    plot = Plot(unpack(histogram.sample()[:, :2]), "x", "y", guides)
    verdict = "no sign of it" if np.abs(mean).max() < 0.2 else "cannot tell: the map leans"
    return Finding("sRGB", verdict, evidence, float(mean.mean()), plot, 1)


def measure_blue(histogram: ColorHistogram, is_inverted: bool) -> Finding:
    """Red and green fix z. Blue is then either 255 (z + 1) / 2, or 255 z."""
    z, blue = rebuild_z(vectors(histogram)[:, :2])[:, 0], histogram.colors[:, 2]
    gap = 127.5 * (1 - z)  # Between the two, in levels.
    is_tilted = (gap >= 4) & (z > 0.15)
    tilted = histogram.where(is_tilted)
    share = tilted.mean((np.abs(blue - 255 * z) < np.maximum(0.3 * gap, 1.5))[is_tilted])
    verdict = "no sign of z stored as 0..1"
    evidence = f"Blue is 255 z in {share:.0%} of the clearly tilted texels."
    if is_inverted:
        share = histogram.mean(blue < 127.5)
        evidence = f"{share:.0%} of the texels point into the surface."
    elif not tilted.total:
        verdict, evidence = "cannot tell", "No texel is tilted enough to show how z is stored."
    return Finding(
        "Blue", verdict, evidence, share, blue_plot(tilted if tilted.total else histogram), 10
    )


def blue_plot(histogram: ColorHistogram) -> Plot:
    """Blue against the tilt that red and green give, with the curves of both encodings."""
    sample, r = histogram.sample(), np.linspace(0, 1, 50)
    z = np.sqrt(1 - r**2)
    guides = {"usual": np.column_stack([r, 127.5 * (z + 1)]), "0..1": np.column_stack([r, 255 * z])}
    points = np.column_stack([length(unpack(sample[:, :2])), sample[:, 2]])
    return Plot(points, "length of (x, y)", "blue", guides)


def check_lean(histogram: ColorHistogram) -> list[Finding]:
    """A fact and never a mistake: roof tiles lean, and so does a ramp."""
    mean = np.average(vectors(histogram), 0, histogram.counts)
    angle = float(np.degrees(radians_between(mean, np.array(FLAT))))
    evidence = "The mean vector is ({:+z.2f}, {:+z.2f}, {:+z.2f}).".format(*mean)
    advice = "Unless the whole surface should slope, it is lit unevenly, and shows UV seams."
    plot = Plot(unpack(histogram.sample()[:, :2]), "x", "y", {"flat": np.zeros((1, 2))})
    verdict = f"it leans {angle:.0f}°"
    finding = Finding("Lean", verdict, evidence, angle, plot, 1, advice, note=verdict)
    return [finding] if angle > 4 else []


def check_inward(histogram: ColorHistogram) -> list[Finding]:
    """Unit vectors that point into the surface. Good bakes have a few, along their edges."""
    is_inward = (vectors(histogram)[:, 2] < -0.1) & (np.abs(lengths(histogram) - 1) < 0.1)
    # One color would be a background.
    if (share := histogram.mean(is_inward)) < 0.03 or is_inward.sum() <= 2:
        return []
    verdict = "patches point into the surface"
    evidence = f"{share:.0%} of the texels have z < 0. {MISTAKES['rays-start-inside'].cause}"
    plot = Plot(unpack(histogram.sample()[:, [0, 2]]), "x", "z")
    return [Finding("Direction", verdict, evidence, share, plot, 7, mistake="rays-start-inside")]


def check_length(histogram: ColorHistogram) -> Finding:
    """A fact and never a mistake: many good maps are short, because they were scaled down."""
    size = lengths(histogram)
    off = 1 - unit_share(histogram, 0.05)
    shares, edges = np.histogram(size.clip(0.5, 1.5), 51, (0.49, 1.51), weights=histogram.counts)
    points = np.column_stack([edges[:-1] + 0.01, 100 * shares / histogram.total])
    plot = Plot(points, "length", "% of texels", bars=True)
    evidence = (
        f"{off:.0%} of the texels are over 5% off; the median is {histogram.quantile(size):.2f}."
    )
    if off < 0.1:
        return Finding("Length", "close to 1", evidence, off, plot, 1)
    advice = "That is common, and harmless as long as the shader normalizes."
    return Finding("Length", "often not 1", evidence, off, plot, 1, advice)
