"""The quick start's shader, and in NumPy what it draws of the strongbox."""

import re
from dataclasses import replace

import numpy as np

from ..mathematics.arrays import Bytes, Floats
from ..mathematics.lighting import blinn_highlight, facing
from ..mathematics.mesh import rotation, transform
from ..mathematics.vectors import unit
from . import render
from .camera import Camera
from .sample_scenes import strongbox
from .scene import NO_MAP
from .shader import glsl

CAMERA, LIGHT_DISTANCE = Camera(distance=11, half_height=1.3), 4.0
FINISHED = glsl("first_shader.glsl")
STEP = re.compile(r"(  // \d\. .*\n)(.*)\n")  # A numbered comment, and the line under it.
LINES = [line for _, line in STEP.findall(FINISHED)]
UNFINISHED = STEP.sub(r"\1\n", FINISHED)


def turned(degrees: float) -> Floats:
    """The model matrix. The box tips forward as it turns, to show a third side."""
    return rotation((1, 0, 0), degrees / 2) @ rotation((0, 1, 0), degrees)


def first_picture(is_mapped: bool, degrees: float, light: Floats, side: int) -> Bytes:
    """What FINISHED draws or, if it is not `is_mapped`, UNFINISHED."""
    box = strongbox()
    scene = replace(box, mesh=transform(box.mesh, turned(degrees)), camera=CAMERA)
    seen = render.surface(scene if is_mapped else replace(scene, relief=NO_MAP), (side, side))
    n, l = seen.normals, unit(LIGHT_DISTANCE * unit(light) - seen.position)
    direct = facing(n, l) * (0.7 + 3 * blinn_highlight(n, l, seen.to_eye, 30))
    linear = np.array([0.62, 0.33, 0.11]) * (0.05 + 0.04 * n[:, 1:2] + direct)
    return render.picture(seen, 255 * (1 - np.exp(-linear)) ** (1 / 2.2))
