"""Files between the browser and the kernel, in pieces.

A Jupyter server drops any message over 10 MB, so ipywidgets' own FileUpload silently loses a file
of that size. Here the browser sends a piece only once the kernel has asked for it.
"""

import os
import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import traitlets

from ..files.errors import file_errors, printable
from ..files.limits import limits
from .scripted import Scripted, asset, script

PIECE = 2**21  # Bytes.
# What a name may not hold, if it is to stay one file in the upload's own folder.
UNFIT = r'[\x00-\x1f/\\<>:"|?*]' if os.name == "nt" else r"[\x00/\\]"


class Upload:
    """Files on their way, one after the other, into a temporary folder of their own."""

    def __init__(self, transfer_id: str, count: int) -> None:
        self.transfer_id, self.count = transfer_id, count
        self.folder = TemporaryDirectory(prefix="upload-")
        self.paths, self.size, self.received, self.total = list[Path](), 0, 0, 0

    def begin(self, name: str, size: int) -> None:
        """Start on the next file."""
        self.size, self.received, self.total = size, 0, self.total + size
        limits().require_bytes(self.total)
        path = Path(self.folder.name, re.sub(UNFIT, "_", name) if name.strip(".") else "file")
        if path.exists():
            raise ValueError("two of the files have this name")
        self.paths.append(path)

    def append(self, offset: int, piece: bytes | memoryview) -> None:
        """Take the next piece."""
        if offset != self.received or offset + len(piece) > self.size:
            raise ValueError("a piece of it was lost on the way; try again")
        with self.paths[-1].open("ab") as file:
            self.received += file.write(piece)


class Transfer(Scripted):
    """Buttons to download and to upload, with a progress bar.

    `take` gets the path of each upload, which is deleted afterward; or, if `several`, the paths of
    all the files that were chosen together. Without it, there is only a button for each of
    `downloads`. That writes a file into a folder and returns its path. `fail` gets the sentence
    about what went wrong.

    The browser keeps the last upload under the name `kept_as`, and sends it again to the next such
    lab, if that `reopens` it. `take` returns True for an upload that needs the first kept one too.
    """

    _esm = script("kept_files.js", "transfer.js")
    _css = asset("transfer.css")

    labels = traitlets.List[str]().tag(sync=True)
    hint = traitlets.Unicode().tag(sync=True)  # Shown beside the button for uploads.
    problem = traitlets.Unicode().tag(sync=True)
    several = traitlets.Bool().tag(sync=True)
    can_download = traitlets.Bool(True).tag(sync=True)
    kept_as = traitlets.Unicode().tag(sync=True)
    reopens = traitlets.Bool(True).tag(sync=True)

    def __init__(
        self,
        downloads: Mapping[str, Callable[[Path], Path]],
        take: Callable[..., object] | None = None,
        fail: Callable[[str], object] | None = None,
        hint: str = "or drop it here. A model may be several files.",
        several: bool = False,
    ) -> None:
        super().__init__(labels=list(downloads), hint=hint if take else "", several=several)
        self._downloads, self._take = downloads, take
        self._fail = fail or (lambda sentence: setattr(self, "problem", sentence))
        self._upload: Upload | None = None

    def close(self) -> None:
        """Free the widget, and delete what is left of an upload."""
        self._discard()
        super().close()

    def _on_message(self, _: Any, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if "id" not in message:
            return super()._on_message(_, message, buffers)
        # Whatever happens, the browser hears of it, so that its bar never hangs.
        reply: dict[str, Any] = {"kind": "failed"}
        try:
            if message["kind"] == "download":
                reply = self._send_file(message["id"], message["label"])
            else:
                reply = self._receive(message, buffers)
        except (ValueError, MemoryError) as error:
            self._discard()
            name = printable(message.get("name", "this map"))
            too_large = f"Cannot work on {name}: this machine has too little memory."
            self._fail(too_large if isinstance(error, MemoryError) else str(error))
        finally:
            self.send({"id": message["id"], **reply})

    def _receive(self, message: dict[str, Any], buffers: list[memoryview]) -> dict[str, Any]:
        with file_errors(message["name"], "upload"):
            if message["kind"] == "begin" and not message.get("number"):
                self._discard()
                self._upload = Upload(message["id"], message.get("count", 1))
            upload = self._upload
            if upload is None or upload.transfer_id != message["id"]:
                raise ValueError("another upload took its place")
            if message["kind"] == "begin":
                upload.begin(message["name"], message["size"])
            upload.append(message["offset"], buffers[0] if buffers else b"")
        if upload.received < upload.size:
            return {"kind": "more", "offset": upload.received, "length": PIECE}
        if len(upload.paths) < upload.count:
            return {"kind": "next", "number": len(upload.paths)}
        self.send({"id": upload.transfer_id, "kind": "examining"})
        needs_first = bool(self._take and self._take(*upload.paths))
        self._discard()
        return {"kind": "done", "needs_first": needs_first}

    def _send_file(self, transfer_id: str, label: str) -> dict[str, Any]:
        with TemporaryDirectory() as folder:
            path = self._downloads[label](Path(folder))
            with path.open("rb") as file:
                while piece := file.read(PIECE):
                    share = file.tell() / path.stat().st_size
                    self.send({"id": transfer_id, "kind": "piece", "share": share}, [piece])
        return {"kind": "save", "name": path.name}

    def _discard(self) -> None:
        if self._upload:
            self._upload.folder.cleanup()
        self._upload = None


def write_zip(path: Path, files: Mapping[str, bytes]) -> Path:
    """Several files as one download."""
    with file_errors(path.name, "write"), ZipFile(path, "x", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def png_downloads(write: Callable[[int, Path], Path]) -> dict[str, Callable[[Path], Path]]:
    """The two downloads of a normal map, from a function of the bits and the folder."""
    return {f"Download {bits}-bit PNG": partial(write, bits) for bits in (8, 16)}
