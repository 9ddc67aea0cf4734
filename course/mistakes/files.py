"""Mistakes that other programs leave in a file (lesson 10)."""

from dataclasses import replace

import numpy as np

from ..mathematics.arrays import Floats
from ..mathematics.encoding import pack
from ..mathematics.frames import Frame
from ..mathematics.mesh import Mesh
from ..mathematics.tangents import average_frames
from ..rendering.sample_scenes import domes, wall
from ..samples import shapes
from .mistake import Mistake


def encode_z_unsigned(normals: Floats) -> Floats:
    """Red and green as usual, but blue as 255 z."""
    return np.concatenate([pack(normals)[..., :2], 255 * np.asarray(normals)[..., 2:]], axis=-1)


def premultiplied(normals: Floats, alpha: Floats | float = 128) -> Floats:
    """The normals' colors, multiplied by an alpha of 0..255."""
    return pack(normals) * alpha / 255


def with_reversed_w(mesh: Mesh, frames: Frame) -> Mesh:
    """The tangents that UVs give if their v runs down."""
    framed = average_frames(mesh, frames)
    return replace(framed, tangents=framed.field("tangents") * (1, 1, 1, -1))


def with_lost_tangents(mesh: Mesh, frames: Frame) -> Mesh:
    """The rightmost vertices have what a shader makes of a zero tangent: normalize(0) is NaN."""
    framed = average_frames(mesh, frames)
    x = framed.positions[:, 0]
    framed.field("tangents")[x == x.max()] = np.nan  # A Mesh refuses NaN when it is made.
    return framed


ENTRIES = (
    Mistake(
        "blue-zero-to-one",
        "Blue from 0 to 1",
        (10,),
        symptom="Flat ground is right, but slopes are too steep, and the steepest face inward.",
        cause="The generator stored z as 0..1, and the shader still stretches blue to -1..1.",
        fix="Read blue as z itself, or rebuild z from red and green.",
        hint="Your red and green are right. Which blue should z = 0 get?",
        step="encode",
        wrong_step=encode_z_unsigned,
        example_scene=lambda: replace(domes(), light=(-0.2, 0.2, 0.96)),
        full_scale=45,
        repair="recenter-z",
    ),
    Mistake(
        "premultiplied-alpha",
        "Premultiplied alpha",
        (10,),
        symptom="Where the map is partly transparent, the surface tips over to the lower left.",
        cause="The colors were multiplied by alpha, as is usual for pictures: at half, 128 is 64.",
        fix="Export with straight alpha or with none, or divide the colors by alpha.",
        hint="A flat texel should be (128, 128, 255). What has scaled all three channels?",
        step="encode",
        wrong_step=premultiplied,
        example_scene=lambda: replace(wall(), light=(-0.6, -0.1, 0.79)),
        full_scale=120,
        repair="unpremultiply",
    ),
    Mistake(
        "z-inverted",
        "Blue inverted",
        (10,),
        symptom="The surface is dark under a light in front of it, and the map looks olive.",
        cause="Blue was inverted, so every normal points into the surface.",
        fix="Invert blue again. Flat has to be (128, 128, 255), and not (128, 128, 0).",
        hint="Your x and y are right. Which way should z point?",
        step="export",
        wrong_step=lambda normals: normals * (1, 1, -1),
        example_scene=wall,
        full_scale=180,
        repair="flip-blue",
    ),
    Mistake(
        "degenerate-tangent",
        "Zero tangents",
        (10, 3),
        symptom="Faces turn black once the model has a normal map, though their UVs are fine.",
        cause="The file's tangents are zero or lie along the normal, so B = cross(N, T) is zero.",
        fix="Recompute the tangents with MikkTSpace, in the exporter or in the engine.",
        hint="What is the cross product of N with itself, or with zero?",
        step="average_frames",
        wrong_step=with_lost_tangents,
        example_scene=lambda: replace(wall(), mesh=shapes.plane(4)),
    ),
    Mistake(
        "w-reversed",
        "w reversed",
        (10, 5),
        symptom="The whole model is lit from below, though its map's green is up.",
        cause="The tangents were computed from UVs whose v runs down, as glTF's does, so B points "
        "down the picture.",
        fix="Negate every w, or compute the tangents from (u, 1 - v).",
        hint="Your T is right. Which way does your v run?",
        step="average_frames",
        wrong_step=with_reversed_w,
        example_scene=wall,
    ),
)
