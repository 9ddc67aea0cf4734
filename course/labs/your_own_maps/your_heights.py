"""Lab: a normal map from your own height map or photo."""

from ...files.formats import FilePath
from ...mathematics.mesh import Mesh
from .file_lab import FileLab


def your_heights(path: FilePath | None = None, mesh: Mesh | None = None) -> FileLab:
    """Make a normal map from a height map or a photo, named by `path` or uploaded."""
    examples = {"Height map": "heights", "Photo": "photo"}
    question = "The file does not say how deep its relief is. Which depth looks right?"
    title = "A normal map from a picture"
    return FileLab("your_heights", title, question, examples, path, mesh, wants_heights=True)
