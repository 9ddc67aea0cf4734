"""`normal-mapping-course diagnose PATH...`"""

import argparse
from dataclasses import replace
from functools import partial
from typing import Any

from ..diagnosis import Report, diagnose
from ..diagnosis.readings import NOT_NORMALS
from ..files.errors import printable
from .batch import CLEAN, MISTAKES_FOUND, Outcome, run_batch, with_file_options
from .inputs import Input, inputs

GROUPS = ("correct", "with mistakes", "undecided", "not normal maps", "unreadable")


def add_parser(commands: Any) -> Any:
    """The command and its options."""
    parser = commands.add_parser(
        "diagnose",
        help="say what is wrong with normal maps and models, or with a folder of them",
        epilog="Exit status: 0 clean, 1 a mistake or an open question, 2 unreadable.",
    )
    parser.add_argument("--full", action="store_true", help="print every finding")
    return with_file_options(parser)


def run(given: argparse.Namespace) -> int:
    """Print each file's findings. Return the worst exit status."""
    return run_batch(inputs(given.files), partial(diagnosed, full=given.full), given.json, GROUPS)


def diagnosed(file: Input, full: bool) -> Outcome:
    """A file that was named gets its report, and one of many only what is wrong with it."""
    report = replace(diagnose(file.path), name=printable(file.path, 1000), is_full=full)
    if report.kind == NOT_NORMALS and not file.is_named:
        # It is most likely color or roughness, so what it would be as heights is no fault.
        report = replace(report, findings=[f for f in report.findings if not f.mistake])
    text = report.as_text("--full") + "\n"
    if not file.is_named and not full:
        shown = (f for f in report.findings if f.mistake or f.is_open)
        text = "\n".join([report.summary, *map(str, shown)])
    status = CLEAN if report.is_clean else MISTAKES_FOUND
    return Outcome(group_of(report), status, text, report.as_dict())


def group_of(report: Report) -> str:
    """Where the summary counts it."""
    if report.kind == NOT_NORMALS:
        return "not normal maps"
    if any(one.is_undecided for one in report.maps or [report]):
        return "undecided"
    if report.mistakes:
        return "with mistakes"
    is_unseen = any(f.topic == "Normal map" for f in report.findings)
    if is_unseen:
        return "with no map examined"
    return "correct" if report.is_clean else "with an unsuitable map"
