"""The files that a model refers to: its buffers, material libraries and maps."""

import os
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from .errors import cause_of, printable
from .formats import identify
from .images import read_texels
from .limits import limits
from .stored_map import StoredMap
from .text import folded

MAP_FOLDERS = ("textures", "texture", "tex", "maps", "images")
IS_GRAY = " is gray: a height map, not a normal map."
IS_PLACEHOLDER = " is all one color: a placeholder, not a normal map."


def inside(root: Path, start: Path, reference: str) -> Path | None:
    """The path that `reference` names from `start`; None for a URL, or outside `root`."""
    reference, root = reference.replace("\\", "/"), root.resolve()
    if re.match(r"[A-Za-z][\w+.-]+:|//", reference) or "\0" in reference:
        return None
    if re.match(r"[A-Za-z]:", reference) and not Path(reference).is_absolute():
        return None
    path = Path(os.path.realpath(start / reference))
    if path.is_relative_to(root):
        path = Path(os.path.realpath(as_on_disk(root, path.relative_to(root))))
    return path if path.is_relative_to(root) else None


def as_on_disk(path: Path, below: Path) -> Path:
    """`path / below`, spelled as on the disk, since Windows and macOS accept other spellings."""
    for name in below.parts:
        if path.is_dir() and not (path / name).exists():
            alike = (entry.name for entry in path.iterdir() if folded(entry.name) == folded(name))
            name = min(alike, default=name)
        path /= name
    return path


@dataclass
class CompanionFiles:
    """The files around a model. References start at `folder`, and must stay below `root`."""

    root: Path
    folder: Path
    wants_maps: bool = True
    is_bundle: bool = False  # A zip or an upload, in which every file belongs to the model.
    maps: dict[Path, StoredMap | str] = field(default_factory=dict)  # Or why it is unreadable.

    @cached_property
    def own_folders(self) -> list[Path]:
        """Where to look for a file by its name. Outside a bundle, others may be another model's."""
        if self.is_bundle:
            return [Path(folder) for folder, _, _ in os.walk(self.root)]
        return [self.folder / name for name in (".", *MAP_FOLDERS)]

    def file_at(self, start: Path, reference: str) -> Path | None:
        """The file there, if there is one and it is the model's own."""
        path = inside(self.root, start, reference)
        return path if path and path.is_file() else None

    def find(self, reference: str, start: Path | None = None) -> Path:
        """The file that `reference` names. An error's text goes on from the file's name."""
        start = start or self.folder
        if path := self.file_at(start, reference):
            return path
        leads_out = not inside(self.root, start, reference)
        # A valid path in a folder is taken at its word: a namesake may be another model's.
        if (leads_out or self.is_bundle) and (path := self.moved_file(start, reference)):
            return path
        if leads_out:
            raise ValueError("is missing, as nothing outside the model's own folder is opened")
        hint = ", or its name is in another encoding; try one in plain ASCII"
        raise ValueError("is missing" + hint * (not reference.isascii()))

    def moved_file(self, start: Path, reference: str) -> Path | None:
        """The file at the longest end of that path that exists, or else the only one so named."""
        names = re.split(r"[\\/]", reference)
        for first in range(1, len(names))[-8:]:
            if path := self.file_at(start, "/".join(names[first:])):
                return path
        found = {path for folder in self.own_folders if (path := self.file_at(folder, names[-1]))}
        if len(found) > 1:
            choices = " or ".join(map(self.name_of, sorted(found)[:4]))
            raise ValueError(f"could be {choices}; export with relative paths")
        return found.pop() if found else None

    def name_of(self, path: Path) -> str:
        """The way from the model to one of its files."""
        return printable(Path(os.path.relpath(path, self.folder.resolve())).as_posix())

    def named_map(self, reference: str, start: Path | None = None) -> tuple[StoredMap | None, str]:
        """The map that `reference` names; or None, and a remark that says why."""
        try:
            path = self.find(reference, start)
        except (ValueError, OSError) as error:
            return None, f"The normal map {printable(reference)} {cause_of(error)}."
        return self.normal_map(path, self.name_of(path))

    def normal_map(self, path: Path, name: str) -> tuple[StoredMap | None, str]:
        """The map at `path`, read only once; or None, and a remark that says why."""
        if path not in self.maps:
            try:
                self.maps[path] = StoredMap(name, read_texels(path), identify(path))
            except (ValueError, OSError) as error:
                self.maps[path] = unreadable(name, error)
            self.require_room()
        stored = self.maps[path]
        if isinstance(stored, str):
            return None, stored
        if stored.is_gray:
            return None, name + (IS_PLACEHOLDER if stored.is_one_color else IS_GRAY)
        return stored, ""

    def require_room(self) -> None:
        """Refuse a model whose maps are too large together."""
        most, shapes = limits(), (m.shape for m in self.maps.values() if isinstance(m, StoredMap))
        if sum(rows * columns for rows, columns in shapes) > most.maps * most.side**2:
            raise ValueError(
                f"its normal maps add up to more than {most.maps} of {most.side}x{most.side}"
            )


def unreadable(name: str, error: Exception) -> str:
    """The remark on a map that is there, and cannot be read."""
    return f"The normal map {name} is unreadable, as {cause_of(error)}."
