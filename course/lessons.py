"""The lessons' notebooks: their names, and where they are in a clone or an installed package."""

import json
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
IN_CLONE = not (PACKAGE / "shipped").is_dir()
ORIGINALS = PACKAGE.parent if IN_CLONE else PACKAGE / "shipped"
LECTURE = "notebooks/lecture/lecture.ipynb"  # Within ORIGINALS. It is not copied.
LESSONS = {
    0: "00_quick_start",
    1: "01_encoding",
    2: "02_heightmaps",
    3: "03_tangent_space",
    4: "04_lighting_sweep",
    5: "05_mirroring",
    6: "06_mesh_normals",
    7: "07_baking",
    8: "08_compression",
    9: "09_spot_the_bug",
    10: "10_your_own_maps",
    11: "11_your_renderer",
    12: "12_parallax",
    13: "13_slopes",
    14: "14_clean_bakes",
}


def notebook_cells(lesson: str, kind: str) -> list[str]:
    """The texts of a lesson's "code" or "markdown" cells."""
    cells = json.loads((ORIGINALS / "notebooks" / f"{lesson}.ipynb").read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == kind]


def heading(lesson: str) -> str:
    """The first line of a lesson, such as "01 · Encoding: why is a normal map blue?"."""
    return notebook_cells(lesson, "markdown")[0].partition("\n")[0].removeprefix("# ")
