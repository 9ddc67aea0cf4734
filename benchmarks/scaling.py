"""Time and memory at full size, against a tenth of it."""

import contextlib
import io
import resource
import sys
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

import course

from .files import write_map
from .timing import hills, row, seconds

Work = Callable[[], object]


def jobs(share: float, folder: Path) -> dict[str, Work]:
    """Each function, ready to run on that share of the full number of texels and triangles."""
    side = share**0.5
    heights = np.random.default_rng(0).random((round(2048 * side),) * 2)
    write_map(path := folder / f"{share}.png", round(4096 * side), 8)
    low, high = hills(round(2000 * share), 0), hills(round(150_000 * share))
    return {
        "`height_to_normals`, 2048x2048": partial(course.height_to_normals, heights),
        "`with_tangents`, 200,000 triangles": partial(
            course.with_tangents, hills(int(2e5 * share))
        ),
        "`bake`, 1024x1024 from 150,000": partial(course.bake, low, high, round(1024 * side)),
        "`diagnose`, 4096x4096": partial(course.diagnose, path),
    }


def without_embree() -> None:
    """Print the ratios of `bake` in NumPy, for the triangles and for the texels by themselves."""
    low, high, fewer = hills(2000, 0), hills(150_000), hills(15_000)
    with patch.dict(sys.modules, {"embreex.rtcore_scene": None}):
        full = cost(partial(course.bake, low, high, 1024), 3)
        row(
            "`bake` in NumPy, 1024x1024 from 150,000", f"{full[0]:.1f} s", f"{full[1] / 1e6:.0f} MB"
        )
        for name, mesh, size in [("triangles", fewer, 1024), ("texels", high, 324)]:
            time, _ = cost(partial(course.bake, low, mesh, size), 3)
            row(f"The same, against a tenth of the {name}", f"{full[0] / time:.1f} times the time")
        time = seconds(partial(course.bake, low, hills(1_000_000), 4096, 0.1), runs=1)
    # macOS counts in bytes, and Linux in kibibytes.
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
    row("The same, 4096x4096 from 1,000,000", f"{time:.0f} s", f"{peak / 1e6:.0f} MB")


def cost(work: Work, runs: int = 5) -> tuple[float, int]:
    """Seconds, and the most bytes that Python and NumPy held at once."""
    with contextlib.redirect_stdout(io.StringIO()):
        time = seconds(work, runs)
        tracemalloc.start()
        work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return time, peak


def main() -> None:
    """Print the ratios."""
    with TemporaryDirectory() as folder:
        full, tenth = jobs(1, Path(folder)), jobs(0.1, Path(folder))
        for name in full:
            time, memory = np.divide(cost(full[name]), cost(tenth[name]))
            row(name, f"{time:.1f} times the time", f"{memory:.1f} times the memory")
    without_embree()
