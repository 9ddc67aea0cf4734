"""The licenses of what the book bundles."""

import json
import re
from email import message_from_bytes
from pathlib import Path

from .fetch import BOOK, wheels
from .runtime import unzipped

LICENSE = re.compile(r"(^|/)(licen[sc]e|copying|notice)[^/]*$|\.dist-info/licenses/", re.I)
PYTHON = (
    "Copyright (c) 2001 Python Software Foundation; All Rights Reserved.\n"
    "Under the PSF License Agreement, which is at https://docs.python.org/3/license.html.\n"
    "Its standard library is compiled here, and otherwise as Pyodide ships it."
)


def npm_license(folder: Path) -> tuple[str, str]:
    """A package's name and version, and its license with where its source is."""
    about = json.loads((folder / "package.json").read_bytes())
    files = sorted(
        file
        for file in (*folder.iterdir(), *folder.glob("codec/*"))  # A decoder has one of its own.
        if file.is_file() and LICENSE.search(file.name)
    )
    source = about.get("repository", "")
    heading = f"{about.get('license', '')} {source['url'] if isinstance(source, dict) else source}"
    texts = [heading.strip(), *(file.read_text(encoding="utf-8") for file in files)]
    return f"{about['name']} {about['version']}", "\n\n".join(texts)


def wheel_license(wheel: Path) -> tuple[str, str]:
    """The same for a wheel."""
    (metadata,) = unzipped(wheel, lambda name: name.endswith(".dist-info/METADATA")).values()
    about = message_from_bytes(metadata)
    texts = dict.fromkeys(
        text.decode(errors="replace") for text in unzipped(wheel, LICENSE.search).values()
    )
    return f"{about['Name']} {about['Version']}", "\n\n".join(texts) or about["License"]


def licenses(bundled: list[str]) -> dict[str, str]:
    """By package. `bundled` are the folders of those in the page's scripts."""
    folders = [*bundled, "node_modules/pyodide"]
    found = [*(npm_license(BOOK / folder) for folder in folders), *map(wheel_license, wheels())]
    return dict(sorted([*found, ("Python", PYTHON)], key=lambda entry: entry[0].lower()))
