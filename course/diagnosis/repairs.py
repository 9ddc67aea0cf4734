"""The changes that turn a file's texels into those of a plain map. Each is a switch in the lab."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

import numpy as np

from ..mathematics.arrays import Floats
from ..mathematics.encoding import pack, rebuild_z, srgb_curve, undo_srgb_curve, unpack
from ..mathematics.vectors import FLAT, unit

Change = Callable[[Floats], Floats]  # Of RGBA levels in 0..255, shape (..., 4).


@dataclass(frozen=True)
class Repair:
    """A change to a map's texels. A lab's switch for it has this name and label."""

    name: str
    label: str
    change: Change


def on_rgb(change: Change) -> Change:
    """`change` applied to red, green and blue, with alpha left as it is."""
    return lambda levels: np.concatenate([change(levels[..., :3]), levels[..., 3:]], axis=-1)


def moved(channels: str) -> Change:
    """Red, green, blue and alpha taken from these channels, such as "bgra"."""
    return lambda levels: levels[..., ["rgba".index(channel) for channel in channels]]


def inverted(channel: str) -> Change:
    """255 minus one channel, which negates that component."""
    chosen = np.array([name == channel for name in "rgba"])
    return lambda levels: np.where(chosen, 255 - levels, levels)


def unpremultiply(levels: Floats) -> Floats:
    """Color divided by alpha. Where alpha is 0 the normal is lost, and becomes flat."""
    alpha = levels[..., 3:]
    rgb = np.minimum(levels[..., :3] * 255 / np.where(alpha > 0, alpha, 1), 255)
    return np.concatenate([np.where(alpha > 0, rgb, pack(np.array(FLAT))), alpha], axis=-1)


def with_rebuilt_z(levels: Floats) -> Floats:
    """Blue computed from red and green."""
    blue = pack(rebuild_z(unpack(levels[..., :2])))
    return np.concatenate([levels[..., :2], blue, levels[..., 3:]], axis=-1)


def from_channels(xy: str) -> Change:
    """Opaque texels of the normals whose x and y are in these two channels."""
    return lambda levels: with_rebuilt_z(np.maximum(moved(xy * 2)(levels), (0, 0, 0, 255)))


def recenter_z(levels: Floats) -> Floats:
    """Blue that stands for z in 0..1, moved to the usual -1..1."""
    return levels * (1, 1, 0.5, 1) + (0, 0, 127.5, 0)


def renormalize(rgb: Floats) -> Floats:
    """The colors of the same directions at length 1."""
    return pack(unit(unpack(rgb)))


# In the order in which they apply: the last thing done to a file is the first to undo.
REPAIRS = {
    repair.name: repair
    for repair in (
        # This one needs a texel's neighbors, so `diagnosis/edits.py` applies it beforehand.
        Repair("mend-border", "Repair the border", np.asarray),
        Repair("unpremultiply", "Divide by alpha", unpremultiply),
        Repair("unpack-dxt5nm", "Unpack DXT5nm", from_channels("ag")),
        Repair("unpack-gray-alpha", "x from gray, y from alpha", from_channels("ra")),
        Repair("swap-red-blue", "Swap red and blue", moved("bgra")),
        Repair("swap-red-green", "Swap red and green", moved("grba")),
        Repair("undo-srgb-read", "Undo sRGB (too dark)", on_rgb(srgb_curve)),
        Repair("undo-srgb-written", "Undo sRGB (too pale)", on_rgb(undo_srgb_curve)),
        Repair("flip-blue", "Flip blue", inverted("b")),
        Repair("recenter-z", "Read blue as 0..1", recenter_z),
        Repair("rebuild-z", "Rebuild z", with_rebuilt_z),
        Repair("flip-red", "Flip red", inverted("r")),
        Repair("flip-green", "Flip green", inverted("g")),
        Repair("renormalize", "Renormalize", on_rgb(renormalize)),
    )
}


def repaired(levels: Floats, names: Collection[str]) -> Floats:
    """RGBA levels in 0..255 after the named repairs."""
    if unknown := set(names) - set(REPAIRS):
        raise ValueError(f"fixes: expected some of {', '.join(REPAIRS)}, got {min(unknown)!r}")
    for name, repair in REPAIRS.items():
        if name in names:
            levels = repair.change(levels)
    return levels
