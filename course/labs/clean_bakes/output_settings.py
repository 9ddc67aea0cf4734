"""Lab: padding, antialiasing and bit depth."""

from dataclasses import replace
from functools import cache

import numpy as np

from ...mathematics.baking import bake_with_record
from ...mathematics.tangents import with_tangents
from ...mathematics.vectors import unit
from ...rendering.bake_job import BakeJob
from ...rendering.camera import Camera
from ...rendering.pipeline import Pipeline
from ...rendering.render import lit_picture
from ...rendering.sample_scenes import brass
from ...rendering.scene import Lighting, NormalMap, Scene
from ...samples.hard_surface import front
from ...widgets.controls import choice, slider, switch
from ...widgets.lab import Lab
from .bake_view import Shown, bake_lab, near_and_far, seam


@cache
def polished_spot(bits: int) -> Scene:
    """The middle of a smooth box's flat side, as in a map that gives the side 1,600 texels.

    It is drawn in NumPy, since the labs' textures on the GPU have only 8 bits.
    """
    flat = front([1])
    low = replace(flat, normals=unit(flat.positions), uvs=0.5 + 5 * flat.positions[:, :2])
    relief = NormalMap(bake_with_record(with_tangents(low), flat, 160).normals)
    steps = (2**bits - 1) / 255
    stored = Pipeline(to_uint8=lambda levels: np.asarray(np.round(levels * steps) / steps))
    camera, lighting = Camera(distance=9, half_height=0.07), Lighting(0.0016, 0.3, lamp_distance=5)
    return Scene(relief, low, brass(0.09), camera, (0, 0, 1), lighting=lighting, pipeline=stored)


def output_settings() -> Lab:
    """Three settings that leave the meshes alone, on a small map."""

    def show(padding: int, antialiased: bool, bits: str) -> Shown:
        job = BakeJob(parts="Studs", size=144, antialiased=antialiased, padding=padding)
        panes = near_and_far(job)
        near, far = (seam(pane.scene) for pane in panes)
        step = np.degrees(2 / (2 ** int(bits) - 1))
        readout = (
            f"The shading jumps by {near:.0f}° at the UV seam, and by {far:.0f}° from afar\n"
            f"One step of {bits} bits tilts a normal by {step:.2g}°."
        )
        close_up = lit_picture(polished_spot(int(bits)), (104, 156))
        return Shown(job, panes, readout, ("A polished, flat side", close_up))

    return bake_lab(
        "Padding, antialiasing and bits",
        "Which setting fixes the line on the edge, which the ragged studs, and which the blocks?",
        {
            "padding": slider("Padding (texels)", 0, 8, 0),
            "antialiased": switch("Antialiasing"),
            "bits": choice("Bits", ["8", "16"]),
        },
        show,
        {"All three": {"padding": 8, "antialiased": True, "bits": "16"}},
    )
