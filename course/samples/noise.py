"""Tiling noise and blur, from which the samples get their wear."""

import numpy as np

from ..mathematics.arrays import Floats


def frequencies(size: int) -> Floats:
    """Cycles per texel of each entry in the `rfft2` of a square map."""
    return np.asarray(np.hypot(np.fft.fftfreq(size)[:, None], np.fft.rfftfreq(size)))


def filtered(values: Floats, gain: Floats) -> Floats:
    """The map with each of its frequencies scaled by `gain`."""
    return np.asarray(np.fft.irfft2(np.fft.rfft2(values) * gain))


def blurred(values: Floats, blur: float) -> Floats:
    """A square, tiling map without its features of less than about `blur` texels."""
    return filtered(values, np.exp(-((np.pi * blur * frequencies(len(values))) ** 2)))


def white_noise(seed: int, size: int) -> Floats:
    """A square of independent values."""
    # RandomState promises the same numbers in every NumPy, so the lessons' figures stay put.
    return np.random.RandomState(seed).normal(size=(size, size))


def smooth_noise(seed: int, blur: float, size: int = 256) -> Floats:
    """Noise with a deviation of 1, and features about `blur` texels wide."""
    noise = blurred(white_noise(seed, size), blur)
    return np.asarray(noise / noise.std())


def fractal_noise(seed: int, size: int, widest: float, falloff: float = 1.5) -> Floats:
    """Noise with a deviation of 1, and features of all sizes up to about `widest` texels.

    The higher the `falloff`, the fainter the small ones.
    """
    noise = filtered(white_noise(seed, size), np.hypot(frequencies(size), 1 / widest) ** -falloff)
    return np.asarray((noise - noise.mean()) / noise.std())
