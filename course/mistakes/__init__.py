"""The catalogue of mistakes. Each module of this folder lists its own in `ENTRIES`."""

from collections.abc import Iterable

from ..rendering.pipeline import RIGHT, Pipeline
from . import (
    baking,
    encoding,
    files,
    frames,
    heights,
    lighting,
    meshes,
    parallax,
    renderers,
    slopes,
)
from .mistake import Mistake

__all__ = ["MISTAKES", "Mistake", "named", "pipeline_with", "title_of", "titled"]

MODULES = (encoding, heights, frames, lighting, meshes, baking, files, renderers, parallax, slopes)
ENTRIES: list[Mistake] = [entry for module in MODULES for entry in module.ENTRIES]
MISTAKES = {entry.name: entry for entry in sorted(ENTRIES, key=lambda entry: entry.lessons[0])}


def named(name: str) -> Mistake:
    """The entry of that name."""
    if not isinstance(name, str) or name not in MISTAKES:
        raise ValueError(f"mistake: expected one of {', '.join(MISTAKES)}, got {name!r}")
    return MISTAKES[name]


def title_of(name: str) -> str:
    """The title of the mistake of that name. Any other text stays as it is."""
    return MISTAKES[name].title if name in MISTAKES else name


def titled(names: Iterable[str]) -> str:
    """Each mistake's title, with the name that it has in code."""
    return ", ".join(f"{title_of(name)} ({name})" for name in names)


def pipeline_with(*names: str) -> Pipeline:
    """The pipeline with all of these mistakes."""
    steps = RIGHT
    for name in names:
        steps = named(name).pipeline(steps)
    return steps
