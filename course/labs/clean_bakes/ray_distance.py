"""Lab: rays that are too short, and too long."""

from dataclasses import replace

from ...rendering.bake_job import BakeJob
from ...samples.hard_surface import is_on_wheel
from ...widgets.controls import slider, switch
from ...widgets.lab import Lab
from .bake_view import Shown, bake_lab, baked_and_high


def ray_distance() -> Lab:
    """Bake a crate whose high-poly has a wheel in front of it."""

    def show(distance: float, apart: bool) -> Shown:
        whole = BakeJob("Bevel", parts="Wheels", cage=False, distance=distance)
        job = replace(whole, parts="Bolts") if apart else whole
        panes = [baked_and_high(job)[0], baked_and_high(whole)[1]]
        missed, back = job.record.missed.sum(), job.record.back.sum()
        on_wheel = is_on_wheel(job.record.face).sum()
        readout = (
            f"{missed:,} rays miss (×), {back:,} hit a back face (!) and {on_wheel:,} hit the wheel"
        )
        return Shown(job, panes, readout)

    return bake_lab(
        "Ray distance",
        "How far out must the rays start to catch all of the crate, and none of the wheel?",
        {
            "distance": slider("Ray distance (m)", 0.02, 0.6, 0.04, 0.02),
            "apart": switch("Bake the parts apart"),
        },
        show,
        {"Just right": {"distance": 0.2}, "Too long": {"distance": 0.56}},
    )
