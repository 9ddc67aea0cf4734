"""The notebooks and the docs as the book's pages."""

import base64
import io
from contextlib import chdir
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from PIL import Image

from course import labs
from course.cli.course_copy import course_files
from course.host import HOST
from course.lessons import LESSONS
from course.rendering.outputs import HAS_STILL
from course.widgets.lab import Lab

from .fetch import BOOK
from .folder import Files, add_assets, add_picture
from .in_browser.cells import Notebook
from .in_browser.links import with_book_links
from .in_browser.stand_ins import NO_EVIDENCE
from .markdown import Renderer, highlighted
from .placeholders import placeholder

ROOT = BOOK.parent
NOT_IN_BOOK = "not-in-book"  # The tag of a cell that speaks of JupyterLab alone.


@dataclass
class Page:
    """`parts` are HTML, and the dictionaries of code cells."""

    name: str
    renderer: Renderer
    parts: list[str | dict[str, Any]] = field(default_factory=list)
    notebook: str = ""  # Its path in the book, if it is one.

    @property
    def title(self) -> str:
        """Its first heading."""
        return self.renderer.outline.headings[0][2]

    @property
    def sections(self) -> list[tuple[str, str]]:
        """The anchors and texts of its main headings."""
        return [
            (anchor, text) for depth, anchor, text in self.renderer.outline.headings if depth == 2
        ]


def lab_data(lab: Lab, book: Files) -> dict[str, Any]:
    """What the template needs of a lab. It closes the lab."""
    html = with_book_links(placeholder(lab, book))
    lab.close()
    return {"html": html, "title": lab.title, "presets": list(lab.presets)}


def output_html(output: Any, page: Page) -> str:
    """One saved output of a cell."""
    data = output.get("data") or {"text/plain": output.text}
    for kind in data.keys() & {"image/png", "image/jpeg"}:
        content = base64.b64decode(data[kind])
        width, height = Image.open(io.BytesIO(content)).size
        path, alt = (
            add_picture(page.renderer.book, content, f".{kind[6:]}"),
            escape(data["text/plain"]),
        )
        image = f'<img src="{path}" alt="{alt}" width="{width}" height="{height}" loading="lazy">'
        return f'<a class="figure" href="{path}">{image}</a>'
    if "text/markdown" in data:
        return page.renderer.html(data["text/markdown"])
    if "text/html" in data:
        return f"<div>{with_book_links(data['text/html'])}</div>"
    return f'<pre tabindex="0">{escape(data["text/plain"].rstrip())}</pre>'


def code_cell(cell: Any, page: Page, running: Notebook) -> dict[str, Any]:
    """A cell for the template. One that shows a widget runs by itself in the reader's browser."""
    is_widget = any(HAS_STILL in output.get("metadata", ()) for output in cell.outputs)
    is_exercise, lab = "exercise" in cell.metadata.get("tags", ()), None
    if is_widget and "labs." in cell.source:
        lab = lab_data(running.run(cell.id), page.renderer.book)
    is_folded = cell.metadata.get("jupyter", {}).get("source_hidden")
    return {
        "id": cell.id,
        # An answer is kept under its exercise's name, which outlasts any change to the lesson.
        "key": cell.source.rpartition("check(")[2].split('"')[1] if is_exercise else cell.id,
        "code": highlighted(cell.source, "python"),
        "summary": cell.source.partition("\n")[0].removeprefix("# ") if is_folded else "",
        "is_exercise": is_exercise,
        "is_automatic": is_widget,
        "lab": lab,
        "outputs": [] if lab else [output_html(output, page) for output in cell.outputs],
    }


def notebook_page(name: str, download: bytes, book: Files) -> Page:
    """A lesson, or the index. `download` is the notebook as a learner gets it."""
    cells = nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", 4).cells  # type: ignore[no-untyped-call]
    cells = [cell for cell in cells if NOT_IN_BOOK not in cell.metadata.get("tags", ())]
    running = Notebook({cell.id: cell.source for cell in cells if cell.cell_type == "code"})
    file = f"{name}.ipynb"
    page = Page(name, Renderer(book))
    page.notebook = f"{add_assets(book, 'notebook', {file: download})}/{file}"
    for cell in cells:
        is_code = cell.cell_type == "code"
        page.parts.append(
            code_cell(cell, page, running) if is_code else page.renderer.html(cell.source)
        )
    return page


def doc_page(file: Path, book: Files) -> Page:
    """One of the docs."""
    page = Page(file.stem, Renderer(book))
    page.parts.append(page.renderer.html(file.read_text(encoding="utf-8")))
    return page


def all_pages(book: Files) -> tuple[list[Page], list[Page], dict[str, dict[str, Any]]]:
    """The index and the lessons, the docs, and every lab by its name."""
    downloads = {path.stem: content for path, content in course_files() if path.suffix == ".ipynb"}
    HOST.no_plots = NO_EVIDENCE  # As the live labs will have it.
    # A cell that a lab depends on may write files.
    with TemporaryDirectory() as scratch, chdir(scratch):
        notebooks = [notebook_page(n, downloads[n], book) for n in ("index", *LESSONS.values())]
        every_lab = {
            make.__name__: lab_data(make(), book) | {"lesson": LESSONS[number]}
            for number, make in labs.by_lesson()
        }
    return notebooks, [doc_page(file, book) for file in sorted(ROOT.glob("docs/*.md"))], every_lab
