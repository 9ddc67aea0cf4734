"""Lab: what is wrong with your own model."""

from ...files.formats import FilePath
from .file_lab import FileLab


def your_model(path: FilePath | None = None) -> FileLab:
    """See a model with its maps, its frames and its diagnosis, named by `path` or uploaded."""
    examples = {
        "Every w is +1": "handedness-ignored",
        "Tangents reversed": "determinant-sign-dropped",
        "Seam not split": "seam-not-split",
        "Correct": "sound-model",
    }
    question = "Is the mistake in the map, or in the tangents that came with the mesh?"
    return FileLab("your_model", "What is wrong with this model?", question, examples, path)
