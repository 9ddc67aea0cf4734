"""Mistakes in parallax mapping (lesson 12)."""

from dataclasses import replace

import numpy as np

from ..mathematics.vectors import unit
from ..rendering.camera import Camera
from ..rendering.pipeline import unchanged
from ..rendering.sample_scenes import deep_wall
from ..rendering.scene import Scene
from ..samples import shapes
from .mistake import Mistake


def deep_cube() -> Scene:
    """The wall with parallax, on a cube."""
    camera = Camera(52, 24, half_height=1.4)
    return replace(deep_wall(), mesh=shapes.cube(), camera=camera, back_faces="culled")


ENTRIES = (
    Mistake(
        "height-for-depth",
        "Height used as depth",
        (12,),
        symptom="The mortar stands out in front of the bricks, and swims as the eye moves.",
        cause="A height map, in which white is high, is marched as a depth map, where it is deep.",
        fix="Use 1 - height, in the file or in the shader, and not in both.",
        hint="Your ray stops in the wrong place. Is a value of 1 the top, or the bottom?",
        step="depth_from_height",
        wrong_step=unchanged,
        example_scene=deep_wall,
        measure="texels",
        full_scale=20,
        scene_description="a wall with parallax, whose bricks and letters stand out",
    ),
    Mistake(
        "view-not-in-tangent-space",
        "View in world space",
        (12,),
        symptom="The depth is right on the face toward +z. On the others the texture smears.",
        cause="The ray is marched in world space, while the depth map lies in tangent space.",
        fix="Take the dot products of the view direction with T, B and N, and march along those.",
        hint="You are right on a wall that faces +z. Which space is your view direction in?",
        step="to_tangent_space",
        wrong_step=lambda direction, T, B, N: unit(np.broadcast_to(direction, N.shape)),
        glsl="#define to_tangent_space(direction, T, B, N) normalize(direction)",
        example_scene=deep_cube,
        measure="texels",
        full_scale=40,
        scene_description="a cube with parallax, and the same wall on every face",
    ),
)
