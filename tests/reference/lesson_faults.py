"""Bake the faults of lesson 14 in Blender too, and print how far our maps are from its maps."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import bake
from remake import blender

from course.mathematics.baking import as_cage
from course.rendering.bake_job import BakeJob

FAULTS = {
    "No cage": BakeJob("Hard", cage=False),
    "Skewed bolts": BakeJob("Hard"),
    "Waviness": BakeJob("Hard", sides=8),
    "An unsplit hard edge": BakeJob("Hard", split=False, parts="Panels"),
}

if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        for name, job in FAULTS.items():
            cage = as_cage(job.cage, job.low, job.distance)
            case = job.low, job.high, job.distance, "tangent", cage
            bake(name, *case, blender(sys.argv[1], Path(folder), *case, job.size))
