"""`with_tangents` beside the npm package mikktspace, and `bake` beside Blender.

COURSE_PEERS names a Python environment with bpy, into which npm has also installed mikktspace.
Only their computing is timed, and not their start or their files.
"""

import contextlib
import io
import os
import subprocess
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

import course

from .timing import hills, row, seconds

SCRIPTS = Path(__file__).parent.parent / "tests/reference"


def peer_seconds(command: list[str | Path]) -> float:
    """The time that one of the reference scripts prints last."""
    modules = {"NODE_PATH": str(Path(os.environ["COURSE_PEERS"], "node_modules"))}
    output = subprocess.check_output(command, env=os.environ | modules)
    return float(output.rpartition(b"seconds: ")[2].split()[0])


def compare(name: str, work: Callable[[], object], command: list[str | Path]) -> None:
    """Print the ratio of medians. The two take turns, so that a busy spell slows both."""
    with contextlib.redirect_stdout(io.StringIO()):
        turns = [(seconds(work, runs=1), peer_seconds(command)) for _ in range(9)]
    ours, theirs = map(median, zip(*turns, strict=True))
    row(name, f"{ours:.2f} s against {theirs:.2f} s", f"{theirs / ours:.1f} times as fast")


def tangents(folder: Path) -> None:
    """200,000 triangles."""
    mesh = hills(200_000)
    corners = [mesh.field(name)[mesh.faces].ravel() for name in ("positions", "normals", "uvs")]
    np.concatenate(corners).astype(np.float32).tofile(folder / "mesh")
    compare(
        "`with_tangents`",
        lambda: course.with_tangents(mesh),
        ["node", SCRIPTS / "mikktspace.js", folder / "mesh", folder / "tangents"],
    )


def baking(folder: Path) -> None:
    """1024x1024 texels from 150,000 triangles."""
    meshes = {"low": hills(2000, 0), "high": hills(150_000)}
    names = ("positions", "faces", "uvs", "normals")
    fields = {f"{key}_{n}": getattr(mesh, n) for key, mesh in meshes.items() for n in names}
    np.savez(folder / "meshes.npz", size=1024, reach=0.1, space="tangent", **fields)
    python = Path(os.environ["COURSE_PEERS"], "bin/python")
    compare(
        "`bake`",
        lambda: course.bake(meshes["low"], meshes["high"], 1024, reach=0.1),
        [python, SCRIPTS / "blender_bake.py", folder / "meshes.npz", folder / "map"],
    )


def main() -> None:
    """Print the ratios."""
    if "COURSE_PEERS" not in os.environ:
        print("Skipped, since COURSE_PEERS is not set. docs/speed.md says how to install them.")
        return
    with TemporaryDirectory() as folder:
        tangents(Path(folder))
        baking(Path(folder))
