"""A cell's outputs: source code, and pictures with a text alternative."""

import base64
import io
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, Any

import numpy as np

from ..mathematics.arrays import Bytes

if TYPE_CHECKING:
    from PIL import Image


WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
HAS_STILL = "normal-mapping-course"  # The key, in an output's metadata, that marks it as ours.
WIDTH = 816  # Of labs and figures. It fits a 1280 px window beside JupyterLab's file browser.


@dataclass(frozen=True, repr=False)
class Code:
    """Shows as highlighted code, and prints as plain text."""

    source: str
    language: str
    folded_under: str = ""  # A title, on which the reader clicks to see it.

    def __repr__(self) -> str:
        return self.source

    def _repr_markdown_(self) -> str:
        # JupyterLab does not know GLSL, and its rules for C come close.
        language = "c" if self.language == "glsl" else self.language
        code = f"```{language}\n{self.source.strip()}\n```"
        if not self.folded_under:
            return code
        return f"<details><summary>{self.folded_under}</summary>\n\n{code}\n\n</details>"


def encoded(picture: "Image.Image", format: str, **options: Any) -> bytes:
    """The bytes of an image file."""
    file = io.BytesIO()
    picture.save(file, format, **options)
    return file.getvalue()


def through_jpeg(rgb: Bytes, quality: int) -> Bytes:
    """The colors as they come back from a JPEG file."""
    from PIL import Image

    file = encoded(Image.fromarray(rgb), "JPEG", quality=quality)
    return np.asarray(Image.open(io.BytesIO(file)))


def mime_bundle(picture: "Image.Image", alt: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """An output's data and metadata. Photographic pictures go as JPEG, to keep notebooks small."""
    kind, content = "image/png", encoded(picture, "PNG", compress_level=2)
    if len(content) > 60_000:
        kind, content = "image/jpeg", encoded(picture, "JPEG", quality=85, subsampling=0)
    return {kind: base64.b64encode(content).decode(), "text/plain": alt}, {kind: {"alt": alt}}


@dataclass(frozen=True, repr=False)
class Still:
    """A picture that displays itself. Its text form is its text alternative."""

    picture: "Image.Image"
    alt: str

    def __repr__(self) -> str:
        return self.alt

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return mime_bundle(self.picture, self.alt)

    def html(self) -> str:
        """The picture as an element that shrinks with its page."""
        kind, content = next(iter(mime_bundle(self.picture, self.alt)[0].items()))
        source, style = f"data:{kind};base64,{content}", "max-width:100%;margin-top:6px"
        return f'<img alt="{escape(self.alt)}" style="{style}" src="{source}">'


@dataclass(frozen=True, repr=False)
class LiveOnly:
    """A widget without a still picture. A saved notebook holds `text` in its place."""

    widget: Any
    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id}
        return {"text/plain": self.text, WIDGET_VIEW: view}, {HAS_STILL: True}
