"""Lab: a round high-poly on a low-poly of few sides."""

import numpy as np

from ...mathematics.vectors import length
from ...rendering.bake_job import BakeJob
from ...widgets.controls import slider, switch
from ...widgets.lab import Lab
from ..baking.ray_diagram import cut
from .bake_view import Shown, bake_lab, baked_and_high


def waviness() -> Lab:
    """Bake a canister with straight grooves onto more sides, or fewer."""

    def show(sides: int, loops: bool) -> Shown:
        job = BakeJob("Edge loops" if loops else "Hard", sides=sides)
        # The cut crosses each side's diagonal in its middle.
        gap = 1 - np.min(length(cut(job.low)))
        readout = f"In the middle of a side, the gap between the meshes is {gap:.1%} of the radius"
        return Shown(job, baked_and_high(job, "Can"), readout)

    return bake_lab(
        "Waviness",
        "The grooves are straight. How many sides does it take to bake them straight?",
        {"sides": slider("Sides", 8, 32, 8, 2), "loops": switch("Edge loops")},
        show,
        {"16 sides": {"sides": 16}, "32 sides": {"sides": 32}},
    )
