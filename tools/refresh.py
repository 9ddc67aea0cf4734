"""`python3 run.py refresh [NOTEBOOK...]`: run notebooks and save their outputs.

Without names it takes all of them, and writes the docs that are made from code too.
"""

import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from course.cli.save_hook import strip_views

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"


def refresh(path: Path) -> bool:
    """Save the notebook with fresh outputs and nothing that varies. Return whether it changed."""
    notebooks: Any = nbformat
    notebook = notebooks.read(path, as_version=4)
    client = NotebookClient(notebook, resources={"metadata": {"path": path.parent}})
    client.record_timing, client.store_widget_state, client.coalesce_streams = False, False, True
    client.execute()
    strip_views(notebook)
    notebook.metadata.pop("widgets", None)
    notebook.metadata["language_info"] = {"name": "python"}
    text: bytes = (notebooks.writes(notebook) + "\n").encode()
    changed = text != path.read_bytes()
    if changed:
        path.write_bytes(text)
    return changed


if __name__ == "__main__":
    for file in [Path(name) for name in sys.argv[1:]] or sorted(NOTEBOOKS.glob("*.ipynb")):
        print(f"{file.name}: {'updated' if refresh(file) else 'unchanged'}", flush=True)
    if not sys.argv[1:]:
        from tools import lecture_table, thumbnails, troubleshooting

        lecture_table.write()
        thumbnails.write()
        troubleshooting.write()
