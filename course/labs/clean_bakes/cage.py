"""Lab: gaps without a cage, and skew with one."""

import numpy as np

from ...mathematics.baking import averaged_normals
from ...mathematics.vectors import angle_between
from ...rendering.bake_job import BakeJob
from ...samples.hard_surface import BOLT_PLACE
from ...widgets.controls import choice, switch
from ...widgets.lab import Lab
from ..baking.ray_diagram import rays_toward
from .bake_view import Shown, bake_lab, baked_and_high, seam

LOW_POLYS = {"Plain box": "Hard", "Edge loops": "Edge loops", "Bevel": "Bevel"}


def cage() -> Lab:
    """Send the rays along the low-poly's own normals, or from a cage."""

    def show(cage: bool, low: str) -> Shown:
        job = BakeJob(LOW_POLYS[low], cage=cage)
        panes = baked_and_high(job, "Corner")
        _, direction, _ = rays_toward(job, np.array([(BOLT_PLACE, BOLT_PLACE, 1)]))
        lean = angle_between(direction[0], (0, 0, -1))
        most = cage * angle_between(averaged_normals(job.low), job.low.field("normals")).max()
        readout = (
            f"The shading jumps by {seam(panes[0].scene):.0f}° at the edge. A corner bolt's top is "
            f"skewed by {np.tan(np.radians(lean)):.0%} of its height\n"
            f"The rays lean by {lean:.0f}° at that bolt, and by {most:.1f}° at the box's corners. "
            f"{job.record.missed.sum():,} rays miss the high-poly."
        )
        return Shown(job, panes, readout)

    return bake_lab(
        "The cage",
        "Can you get clean edges and round bolts in the same bake?",
        {"cage": switch("Cage"), "low": choice("Low-poly", list(LOW_POLYS))},
        show,
        {"Skewed": {"cage": True}, "Clean": {"cage": True, "low": "Edge loops"}},
    )
