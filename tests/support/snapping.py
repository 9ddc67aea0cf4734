"""Making NumPy cover the very pixels that the browser's GPU does."""

from contextlib import contextmanager

import numpy as np
import pytest

from course.rendering import render
from course.rendering.camera import Camera
from course.rendering.kit_views import lab_pixels
from course.rendering.shader_scene import pixels_with

SUBPIXEL_BITS = """() => {
    const gl = document.createElement("canvas").getContext("webgl");
    const bits = gl.getParameter(gl.SUBPIXEL_BITS);
    gl.getExtension("WEBGL_lose_context").loseContext();  // Or it would push out a lab's context.
    return bits;
}"""


def forget_pixels():
    for cached in (render.unlit_surface, lab_pixels, pixels_with):
        cached.cache_clear()


@contextmanager
def snapped_corners(page):
    """A GPU moves each corner to a grid of 2**bits steps a pixel. Have NumPy do so too.

    That shift is tiny, but beside a sharp line in a texture it is worth up to 14 levels.
    """
    project, bits = Camera.project, page.evaluate(SUBPIXEL_BITS)

    def snapped(*given):
        points, depth = project(*given)
        return np.round(points * 2**bits) / 2**bits, depth

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Camera, "project", snapped)
        forget_pixels()
        yield
    forget_pixels()
