"""The whole build: assets, pages, the search index, and then the folder."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import jinja2

from .fetch import BOOK, install_node_modules, node
from .folder import Files, add_assets, files_in, own_files, write_book
from .licenses import licenses
from .markdown import with_formulas
from .pages import all_pages
from .runtime import course_zip, python_files
from .search import search_file

LISTED_DOCS = ["troubleshooting", "glossary", "conventions", "files", "renderers", "api", "book"]
TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(BOOK / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
)


def runtime_assets(book: Files) -> dict[str, Any]:
    """Add Python and the course. Return what worker.js has to know of them."""
    python, course = python_files(), {"course.gzip": course_zip()}
    loaded = [
        content for name, content in (python | course).items() if name.endswith(("wasm", "zip"))
    ]
    return {
        "python": add_assets(book, "python", python),
        "course": add_assets(book, "course", course),
        "bytes": sum(map(len, loaded)),
    }


def page_assets(book: Files) -> tuple[str, list[str]]:
    """Add the page's scripts and styles. Return their folder, and the packages in them."""
    with TemporaryDirectory() as folder:
        bundled = node("bundle.js", folder)
        return add_assets(book, "page", files_in(Path(folder))), bundled


def book_files() -> Files:
    """Every file of the book."""
    book: Files = {".nojekyll": b""}  # Or GitHub Pages would leave out some of the others.
    book["embed.js"] = (BOOK / "embed.js").read_bytes()
    runtime, (scripts, bundled) = runtime_assets(book), page_assets(book)
    notebooks, docs, labs = all_pages(book)
    listed = sorted(
        (p for p in docs if p.name in LISTED_DOCS), key=lambda p: LISTED_DOCS.index(p.name)
    )
    shared = {"runtime": runtime, "scripts": scripts, "notebooks": notebooks, "docs": listed}

    def rendered(template: str, **values: Any) -> str:
        return TEMPLATES.get_template(template).render(shared | values)

    pages = {f"{p.name}.html": rendered("page.html", page=p) for p in (*notebooks, *docs)}
    pages = with_formulas(pages)
    folder = add_assets(book, "search", {"sections.json": search_file([*notebooks, *listed])})
    pages["search.html"] = rendered("search.html", sections=f"{folder}/sections.json")
    pages["lab.html"] = rendered("lab.html", labs=labs)
    pages["licenses.html"] = rendered("licenses.html", licenses=licenses(bundled))
    return book | {name: page.encode() for name, page in pages.items()}


def build(folder: Path) -> None:
    """Build the book into a new folder, an empty one, or that of an earlier build."""
    own_files(folder)  # To refuse at once, and not after a minute's work.
    install_node_modules()
    write_book(folder, book_files())
