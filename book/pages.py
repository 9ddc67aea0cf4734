"""The notebooks and the docs as the book's pages."""

import ast
import base64
import io
import re
from collections.abc import Callable
from contextlib import chdir
from dataclasses import dataclass, field
from functools import partial
from html import escape
from itertools import pairwise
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
from .figure_tiles import cuts
from .folder import Files, add_assets, add_picture
from .in_browser.cells import Notebook
from .in_browser.comms import Comms
from .in_browser.links import with_book_links
from .in_browser.stand_ins import NO_EVIDENCE
from .markdown import Renderer, highlighted
from .placeholders import placeholder
from .recordings import recording_file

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


def lab_data(make: Callable[[], Lab], cell: str, book: Files) -> dict[str, Any]:
    """What the template needs of the lab that a cell makes."""
    with Comms(lambda _: None).recording(cell) as messages:
        lab = make()
    data = {"title": lab.title, "presets": list(lab.presets), "recording": ""}
    # A lab that opens with the reader's earlier work would take a click for one on that work.
    if not lab.work:
        files = {"opening.bin": recording_file(messages, lab.widget.model_id)}
        data["recording"] = f"{add_assets(book, 'lab', files)}/opening.bin"
    data["html"] = with_book_links(placeholder(lab, book))
    lab.close()
    return data


def figure_html(content: bytes, suffix: str, alt: str, book: Files) -> str:
    """A picture as windows onto it. They stand side by side, and on a phone they wrap."""
    picture, path = Image.open(io.BytesIO(content)), add_picture(book, content, suffix)
    size, tiles = f'width="{picture.width}" height="{picture.height}"', []
    for left, right in pairwise(cuts(picture)):
        image = f'<img src="{path}" alt="{"" if left else escape(alt)}" {size} loading="lazy">'
        tiles.append(f'<span style="--left:{left};--tile:{right - left}">{image}</span>')
    style = f"--width:{picture.width};background:rgb{picture.convert('RGB').getpixel((0, 0))}"
    return f'<div class="figure tiles" style="{style}">{"".join(tiles)}</div>'


def only_shows(source: str) -> bool:
    """Whether the code does no more than set up, and call labs and figures."""
    return all(
        isinstance(statement, ast.Import | ast.ImportFrom)
        or re.match(r"(\w+ = )?(labs|figures)\.|np\.set_print|\w+$", ast.unparse(statement))
        for statement in ast.parse(source).body
    )


def output_html(output: Any, page: Page) -> str:
    """One saved output of a cell."""
    data = output.get("data") or {"text/plain": output.text}
    for kind in data.keys() & {"image/png", "image/jpeg"}:
        content, book = base64.b64decode(data[kind]), page.renderer.book
        return figure_html(content, f".{kind[6:]}", data["text/plain"], book)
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
        running.prepare(cell.id)
        lab = lab_data(partial(running.run, cell.id), cell.id, page.renderer.book)
    is_folded = cell.metadata.get("jupyter", {}).get("source_hidden")
    return {
        "id": cell.id,
        # An answer is kept under its exercise's name, which outlasts any change to the lesson.
        "key": cell.source.rpartition("check(")[2].split('"')[1] if is_exercise else cell.id,
        "code": highlighted(cell.source, "python"),
        "summary": cell.source.partition("\n")[0].removeprefix("# ") if is_folded else "",
        "is_exercise": is_exercise,
        "only_shows": not is_folded and only_shows(cell.source),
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
            make.__name__: lab_data(make, make.__name__, book) | {"lesson": LESSONS[number]}
            for number, make in labs.by_lesson()
        }
    return notebooks, [doc_page(file, book) for file in sorted(ROOT.glob("docs/*.md"))], every_lab
