"""The web book: its start beside a bare Pyodide's, its controls beside JupyterLab's, its size."""

import gzip
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import psutil
from playwright.sync_api import Browser, Error, Page, sync_playwright

from book.fetch import NODE_MODULES, wheels
from course.lessons import LESSONS
from tests.support import book_page, notebook_page, pages, servers

from .latency import STOPWATCH, control_steps, median_of, shown
from .slow_line import slow_server
from .timing import row

BARE_PYTHON = """
const { loadPyodide } = await import("./pyodide.js");
const wheel = fetch("numpy.whl").then((reply) => reply.arrayBuffer());
const pyodide = await loadPyodide();
pyodide.unpackArchive(await wheel, "wheel");
pyodide.runPython("import numpy");
postMessage("ready");
"""
START_BARE = """() => new Promise(done => {
    new Worker("bare/worker.js", {type: "module"}).onmessage = () => done();
})"""
STAGES = ["The first picture", "The light moves", "Python is there"]
# One of each lesson that has controls which need Python.
LABS = "quantization paint frames phong_terms mask prism bases mipmaps quiz your_map materials"


@dataclass
class BookLab:
    """Stands for a notebook in `median_of`."""

    page: Page

    def python(self, _: str) -> None:
        """Wait for the picture, if the step gives one."""
        with suppress(Error):
            self.page.wait_for_function("() => watch.drawn > watch.input", timeout=3000)


def add_bare_python(folder: Path) -> None:
    """Pyodide and NumPy as their makers ship them."""
    shutil.copytree(NODE_MODULES / "pyodide", folder)
    shutil.copy(next(wheel for wheel in wheels() if "numpy" in wheel.name), folder / "numpy.whl")
    loader = (folder / "pyodide.mjs").read_text().replace("asm.mjs", "asm.js")
    (folder / "pyodide.js").write_text(loader)  # The tests' server has no type for .mjs.
    (folder / "pyodide.asm.mjs").replace(folder / "pyodide.asm.js")
    (folder / "worker.js").write_text(BARE_PYTHON)


def opening_times(page: Page, book: Any) -> list[float]:
    """The seconds until the front page has its picture, its light moves, and Python is there."""
    start, times = time.perf_counter(), []
    page.goto(f"{book.address}index.html", wait_until="commit")
    cell = page.locator(".cell").first
    cell.locator("img").first.evaluate("image => image.decode()")
    times.append(time.perf_counter() - start)
    page.wait_for_function("() => !document.querySelector('.lab-place .placeholder')")
    times.append(time.perf_counter() - start)
    page.wait_for_function("() => !document.querySelector('.cell.replayed')")
    return [*times, time.perf_counter() - start]


def cold_starts(browser: Browser, book: Any) -> None:
    """Print how soon the front page's lab works, for a reader without a cache."""
    bare, runs = [], []
    for _ in range(5):
        with book_page.reading(browser, book, "licenses.html") as page:
            start = time.perf_counter()
            page.evaluate(START_BARE)
            bare.append(time.perf_counter() - start)
        with book_page.reading(browser, book, "licenses.html") as page:
            runs.append(opening_times(page, book))
    row("Pyodide with NumPy", f"{median(bare):.1f} s")
    for name, seconds in zip(STAGES, np.median(runs, axis=0), strict=True):
        row(name, f"{seconds:.1f} s", f"{seconds / median(bare):.2f} times as long")


def slow_starts(browser: Browser, folder: Path) -> None:
    """Print the same for a phone on a slow line, and what it has fetched when its light moves."""
    runs, fetched = [], []
    with slow_server(folder) as line:
        for _ in range(3):
            with pages.new_page(browser, **book_page.PHONE) as page:
                start = time.perf_counter()
                runs.append(opening_times(page, line))
            fetched.append(line.sent_between(start, start + runs[-1][1]))
    times = np.median(runs, axis=0)
    for name, seconds in zip(STAGES, times, strict=True):
        row(f"{name}, at 10 Mbit/s", f"{seconds:.1f} s", f"{times[-1] / seconds:.1f} times sooner")
    row("Fetched when the light moves", f"{median(fetched) / 1e6:.1f} MB")


def lesson_sizes(browser: Browser, book: Any) -> None:
    """Print what each lesson fetches, and its tab's memory once all its labs have been live."""
    for name in LESSONS.values():
        book.sent.clear()
        with book_page.reading(browser, book, f"{name}.html", **book_page.PHONE) as page:
            for cell in page.locator(".cell[data-automatic]:has(.lab-place)").all():
                book_page.live(cell)
            tabs = (p for p in psutil.Process().children(True) if "renderer" in str(p.cmdline()))
            memory = max(tab.memory_info().rss for tab in tabs)
        files = (book.folder / path.split(f"{book_page.SUBFOLDER}/")[1] for path in book.sent)
        fetched = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)
        row(name, f"{fetched / 1e6:.1f} MB fetched", f"{memory / 1e6:.0f} MB of memory")


def controls(browser: Browser, book: Any, notebook: Any) -> None:
    """Print how much longer a control takes in the book than in JupyterLab."""
    notebook.page.evaluate(STOPWATCH)
    for name in LABS.split():
        usual = median_of(notebook, control_steps(shown(notebook, f"course.labs.{name}()")))
        with book_page.reading(browser, book, f"lab.html#{name}") as page:
            page.evaluate(STOPWATCH)
            lab = book_page.live(page.locator(".cell"))
            here = median_of(BookLab(page), control_steps(lab))
        assert usual and here
        row(f"`{name}`", f"{here:.0f} ms", f"{here / usual:.1f} times as long")


def main() -> None:
    """Build the book, serve it, and measure."""
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        root, program = Path(scratch, "web"), pages.browser_program()
        browser = playwright.chromium.launch(executable_path=program, args=pages.FLAGS)
        book_page.build_book(root)
        with book_page.file_server(root) as book:
            add_bare_python(book.folder / "bare")
            cold_starts(browser, book)
            slow_starts(browser, book.folder)
            lesson_sizes(browser, book)
            with servers.jupyterlab(Path(scratch)) as server:
                notebook_page.write_notebook(server, "latency", "import course")
                with notebook_page.opened(browser, server, "latency") as notebook:
                    controls(browser, book, notebook)
