"""A FileLab's controls, and how they are set and shown for a file."""

from collections.abc import Mapping
from typing import Any

from ...diagnosis.edits import Edits
from ...diagnosis.finding import NEW_TANGENTS
from ...diagnosis.loaded_file import LoadedFile
from ...diagnosis.repairs import REPAIRS
from ...widgets.controls import Control, Value, choice, slider, switch
from .file_scenes import SHAPES

CANDIDATES = "Candidates"
FOR_ALPHA = ("unpremultiply", "unpack_dxt5nm", "unpack_gray_alpha")
SWITCHES = {name.replace("-", "_"): name for name in REPAIRS}  # The fix that each switch applies.
# The controls that decide what the download holds.
FIXES = (*SWITCHES, "object_space", "retangent", "heights", "tile", "depth", "contrast")
FIXES += ("candidate", "map", "kept")


def ticks(edits: Edits) -> dict[str, Any]:
    """The switches that make these edits to a map."""
    switches = {control: fix in edits.fixes for control, fix in SWITCHES.items()}
    return switches | {"heights": edits.heights, "object_space": edits.object_space}


def suggested(file: LoadedFile) -> dict[str, Any]:
    """The values of the controls that do what the diagnosis recommends."""
    is_undecided = bool(file.maps) and file.maps[0].report.is_undecided
    findings = file.report.findings
    return {
        **ticks(file.maps[0].suggested if file.maps else Edits()),
        **({"heights": False} if file.parts else {}),
        "show": CANDIDATES if is_undecided else "Lit",
        "tile": any(finding.verdict == "tiles" for finding in findings),
        "retangent": NEW_TANGENTS in file.report.repairs,
        "candidate": "A",
        "map": 1,
        "kept": (1, ()),
        "file": file,
    }


def make_controls(file: LoadedFile) -> dict[str, Control]:
    """Every control, set for this file. Those that do not apply to a file are hidden."""
    controls = {
        "file": Value(file),
        "kept": Value(
            None
        ),  # The number of the map that the switches are for, and each map's edits.
        "shape": choice("Shape", ["Plane", *SHAPES]).add_class("nm-wide"),
        "show": choice("Show", ["Lit", "Normals", "Change", CANDIDATES]).add_class("nm-wide"),
        "candidate": choice("Use", ["A", "B"]).add_class("nm-wide"),
        "zoom": slider("Zoom (×)", 1, 6, 1, 0.5),
        "map": slider("Map to fix (number)", 1, max(1, len(file.maps)), 1).add_class("nm-wide"),
        **{control: switch(REPAIRS[fix].label) for control, fix in SWITCHES.items()},
        "object_space": switch("Object space"),
        "frames": switch("Frames"),
        "retangent": switch("Recompute tangents"),
        "heights": switch("Read as heights"),
        "tile": switch("Wrap at the borders"),
        "depth": slider("Depth (% of width)", -10, 10, 3, 0.1),
        "contrast": slider("Contrast (×)", 0, 4, 1, 0.1),
    }
    for name in (*SWITCHES, "retangent"):
        controls[name].add_class("nm-answer")
    for name, value in suggested(file).items():
        controls[name].value = value
    return controls


def hide_unused_controls(controls: Mapping[str, Control], file: LoadedFile, heights: bool) -> None:
    """Show only the controls that apply to this file, and any fix that is switched on."""
    has_fixes = bool(file.maps) and not heights
    has_alpha = any(one.stored.texels.shape[2] == 4 for one in file.maps)
    is_object = any(r.kind == "object" for one in file.maps for r in one.report.candidates)
    visible = {
        **dict.fromkeys(SWITCHES, has_fixes),
        **dict.fromkeys(FOR_ALPHA, has_fixes and has_alpha),
        **dict.fromkeys(("shape", "heights"), not file.parts),
        **dict.fromkeys(("tile", "depth", "contrast"), heights),
        "mend_border": any(finding.may_mend_border for finding in file.report.findings),
        "flip_green": bool(file.maps),
        "object_space": is_object,
        "candidate": controls["show"].value == CANDIDATES and bool(file.maps),
        "retangent": bool(file.parts),
        "map": len(file.maps) > 1,
    }
    for name, is_visible in visible.items():
        hidden = not is_visible and not (name in SWITCHES and controls[name].value)
        controls[name].layout.display = "none" if hidden else None
