"""`normal-mapping-course repair PATH... --to FOLDER`"""

import argparse
import os
import signal
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from ..diagnosis import diagnose, diagnose_map
from ..diagnosis.examined_map import examined
from ..diagnosis.readings import NOT_NORMALS
from ..diagnosis.repairing import RepairedCopy, obstacle_to_repair
from ..diagnosis.repairs import REPAIRS
from ..files.errors import file_errors, printable
from ..files.formats import as_path, is_image
from ..files.images import read_map, write_png
from ..files.stored_map import Texels
from ..files.text import folded
from .batch import CLEAN, MISTAKES_FOUND, UNREADABLE, Outcome, run_batch, with_file_options
from .inputs import Input, inputs

GROUPS = ("correct", "repaired", "undecided", "not normal maps", "unreadable")
GREENS = ("opengl", "directx")
FOR_MODELS = (
    "a model, which is not repaired here. Fix its tangents and UVs in the program that exported "
    "it. Lesson 10's lab shows what is wrong, and downloads its maps repaired."
)
FOR_PICTURES = (
    "not a normal map, so nothing is written. Lesson 10's lab makes one from heights or a photo."
)
FOR_GREEN = "its green cannot be told. State it with --from-green opengl or --from-green directx."


def add_parser(commands: Any) -> Any:
    """The command and its options."""
    parser = commands.add_parser(
        "repair",
        help="write repaired copies of normal maps, or of a folder of them",
        epilog="Exit status: 0 done, 1 something is left for you to do, 2 a file failed.",
    )
    parser.add_argument("--to", required=True, metavar="FOLDER", help="where the copies go")
    parser.add_argument(
        "--green", type=str.lower, choices=GREENS, help="by default, each map keeps its own"
    )
    parser.add_argument(
        "--from-green", type=str.lower, choices=GREENS, help="the maps' own green, if you know it"
    )
    return with_file_options(parser, "PATH")


def run(given: argparse.Namespace) -> int:
    """Write a PNG for each normal map whose reading is sure. Return the worst exit status."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that a draft is removed.
    folder = as_path(given.to)
    if os.path.lexists(folder) and not folder.is_dir():
        raise ValueError(f"--to: {printable(given.to)} is no folder")
    by_path = dict[Path, Input]()
    for file in inputs(given.files, folder):
        by_path.setdefault(full(file.path), file)
    files = list(by_path.values())
    outputs = {f: folder / name for f, name in zip(files, output_names(files, folder), strict=True)}
    # A PNG that is in `--to` already may be an earlier run's copy, so its original goes first.
    files.sort(key=lambda file: is_same(file.path, outputs[file]))
    job = Job(outputs, given.green, given.from_green)
    return run_batch(files, job.repaired, given.json, GROUPS)


def full(path: str | Path) -> Path:
    """The absolute path. A link keeps its own name."""
    return Path(os.path.abspath(os.path.expanduser(path)))


def real(path: str | Path) -> Path:
    """The full path, with its links followed."""
    return Path(os.path.realpath(full(path)))


def is_same(a: str | Path, b: str | Path) -> bool:
    """Whether two paths name one file."""
    return real(a) == real(b)


def output_names(files: list[Input], folder: Path) -> list[Path]:
    """Each file's place below `--to`. No two are alike, even to a disk that ignores case."""
    names = [Path(os.path.relpath(full(file.path), full(file.root))) for file in files]
    if len({folded(str(name)) for name in names}) < len(names):
        shared = os.path.commonpath([full(file.root) for file in files])
        names = [full(file.path).relative_to(shared) for file in files]
    stems = Counter(folded(os.path.splitext(name)[0]) for name in names)
    taken, outputs = set[str](), list[Path]()
    for file, name in zip(files, names, strict=True):
        stem, suffix = os.path.splitext(name)
        if suffix.lower() == ".png" and is_same(file.path, folder / name):
            outputs.append(name)  # It is in its place already.
            continue
        # Beside n.png, n.jpg becomes n.jpg.png.
        stem += suffix * (stems[folded(stem)] > 1 and suffix.lower() != ".png")
        while folded(stem) in taken:
            stem += "_"
        taken.add(folded(stem))
        outputs.append(Path(f"{stem}.png"))
    return outputs


@dataclass
class Job:
    """One run of the command."""

    outputs: dict[Input, Path]
    green: str | None
    from_green: str | None
    copies: set[Path] = field(default_factory=set)  # Those written or found so far.

    def repaired(self, file: Input) -> Outcome:
        """Diagnose one file, and write its copy."""
        name = printable(file.path, 1000)
        if real(file.path) in self.copies:
            return Outcome("earlier copies", CLEAN, f"{name}: an earlier copy", {"output": None})
        if not is_image(file.path):
            return model_outcome(file)
        report = diagnose_map(stored := examined(read_map(file.path)))
        fields = report.as_dict() | {"output": None}
        if report.kind == NOT_NORMALS and file.is_named:
            return Outcome("not normal maps", MISTAKES_FOUND, f"{name}: {FOR_PICTURES}", fields)
        if report.kind == NOT_NORMALS:
            return Outcome("not normal maps", CLEAN, f"{name}: not a normal map", fields)
        copy = RepairedCopy(stored, report, self.green, self.from_green)
        if obstacle := obstacle_to_repair(report) or FOR_GREEN * copy.is_green_open:
            fields |= {"remarks": [obstacle]}
            return Outcome("undecided", MISTAKES_FOUND, f"{name}: undecided: {obstacle}", fields)
        try:
            return copy_outcome(name, copy, *self.write_once(file, copy.texels))
        except ValueError as error:
            return Outcome("not written", UNREADABLE, f"{name}: {error}", {"error": str(error)})

    def write_once(self, file: Input, texels: Texels) -> tuple[Path, bool]:
        """The copy's path, and False if an earlier run has left this very map there."""
        path = self.outputs[file]
        # If the copy of n.jpg lies beside it, this run has taken that for another n.png.
        beside = full(file.path).with_suffix(".png")
        places = [path, path.with_name(beside.name)]
        if not is_same(places[1], beside):
            places.pop()
        found = next((place for place in places if holds(place, texels)), None)
        if found is None:
            with file_errors(path.name, "save"):
                path.parent.mkdir(parents=True, exist_ok=True)
            write_png(path, texels)
        self.copies.add(Path(os.path.realpath(found or path)))
        return found or path, found is None


def holds(path: Path, texels: Texels) -> bool:
    """Whether there is an image with just these texels."""
    with suppress(ValueError):
        return np.array_equal(read_map(path).texels, texels)
    return False


def model_outcome(file: Input) -> Outcome:
    """A model is never copied. That leaves work undone if it was named, or has a fault."""
    name, report = printable(file.path, 1000), diagnose(file.path)
    fields = {"kind": "model", "mistakes": report.mistakes, "output": None}
    if report.is_clean and not file.is_named:
        return Outcome("models", CLEAN, f"{name}: a model, which is not copied", fields)
    text = f"{name}: {FOR_MODELS}\n    {report.summary}"
    return Outcome("models", MISTAKES_FOUND, text, fields | {"remarks": [FOR_MODELS]})


def copy_outcome(name: str, copy: RepairedCopy, output: Path, is_new: bool) -> Outcome:
    """What was done to a map, and what is left to do."""
    is_lasting = any(finding.is_lasting for finding in copy.report.findings)
    group = "with a mistake left" if is_lasting else "repaired" if copy.fixes else "correct"
    done = f" ({', '.join(REPAIRS[fix].label for fix in copy.fixes)})" if copy.fixes else ""
    where = f"{'written to' if is_new else 'already in'} {printable(str(output), 1000)}"
    text = "\n    ".join([f"{name}: {group}{done}, {where}", *copy.remarks])
    fields = copy.report.as_dict() | {"output": str(output), "green": copy.green or copy.own_green}
    fields |= {"fixes": copy.fixes, "remarks": copy.remarks}
    return Outcome(group, MISTAKES_FOUND if is_lasting else CLEAN, text, fields)
