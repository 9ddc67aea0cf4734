"""Cutting a wide figure between its parts, so that a phone can show them one under the other."""

import numpy as np
from PIL import Image

WIDEST = 440  # A tile of this width is still readable on a phone.
NARROWEST, LEAST_GAP, SPECKS = 150, 6, 24  # JPEG leaves specks in a plain background.


def cuts(picture: Image.Image) -> list[int]:
    """The columns at which tiles begin and end. They lie in the widest empty gaps."""
    pixels = np.asarray(picture.convert("RGB"), dtype=int)
    is_empty = np.abs(pixels - pixels[0, 0]).max(axis=(0, 2)) < SPECKS
    starts, ends = np.flatnonzero(np.diff(is_empty, prepend=False, append=False)).reshape(-1, 2).T
    gaps = [(int(b - a), int(a + b) // 2) for a, b in zip(starts, ends, strict=True)]

    def between(left: int, right: int) -> list[int]:
        inside = [gap for gap in gaps if left + NARROWEST <= gap[1] <= right - NARROWEST]
        width, middle = max(inside, default=(0, 0))
        if right - left <= WIDEST or width < LEAST_GAP:
            return []
        return [*between(left, middle), middle, *between(middle, right)]

    return [0, *between(0, picture.width), picture.width]
