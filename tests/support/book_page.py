"""The web book: building it, serving it, and reading it in a browser."""

import io
import re
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from .pages import new_page, press
from .panes import BOXES, expected, mismatches
from .servers import TESTS, until

SUBFOLDER = "some/course"
PHONE = {"width": 390, "height": 844, "has_touch": True, "is_mobile": True}

TYPES = {".html": "text/html", ".css": "text/css", ".js": "application/javascript"}
TYPES[".wasm"] = "application/wasm"


@dataclass
class Book:
    folder: Path
    address: str = ""
    sent: list[str] = field(default_factory=list)  # The paths of the files that the server sent.
    withheld: set[str] = field(default_factory=set)  # The names of files that it does not give.
    gate: Event | None = None  # Python is sent only once this is set.


def build_book(root):
    command = [sys.executable, "-m", "book", root / SUBFOLDER]
    subprocess.run(command, cwd=TESTS.parent, check=True)


@contextmanager
def file_server(root):
    """Python's own, which sends no special headers, and knows no more types than nginx does."""
    book = Book(root / SUBFOLDER)

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *given):
            super().__init__(*given, directory=root)

        def guess_type(self, path):
            return TYPES.get(Path(path).suffix, "application/octet-stream")

        def do_GET(self):
            if self.path.rpartition("/")[2] in book.withheld:
                return self.send_error(404)
            if book.gate and self.path.endswith(".wasm"):
                book.gate.wait()
            super().do_GET()

        def log_request(self, code, *_):
            if code == 200:
                book.sent.append(self.path)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *_: None  # A page that closes hangs up.
        book.address = f"http://127.0.0.1:{server.server_port}/{SUBFOLDER}/"
        Thread(target=server.serve_forever, daemon=True).start()
        yield book
        server.shutdown()


@contextmanager
def reading(browser, book, name, before="", **options):
    """A new reader's page, after the script `before`. It may ask for nothing outside the book."""
    with new_page(browser, **options) as page:
        asked = []
        page.context.on("request", lambda request: asked.append(request.url))
        page.add_init_script(before)
        page.goto(book.address + name)
        yield page
        assert [url for url in asked if not url.startswith((book.address, "blob:", "data:"))] == []


@contextmanager
def held_back(book):
    """Python does not arrive until the function that this gives is called."""
    book.gate = Event()
    try:
        yield book.gate.set
    finally:
        book.gate.set()


def replayed(cell):
    """Return a cell's lab once it has replaced its picture. Python may be yet to come."""
    expect(cell.locator(".placeholder")).to_have_count(0, timeout=120_000)
    return cell.locator(".nm-lab")


def live(cell):
    """Scroll to a cell's lab, and return it once Python is behind it."""
    cell.locator(".lab-place").evaluate("place => place.scrollIntoView({block: 'center'})")
    replayed(cell)
    expect(cell).not_to_have_class(re.compile("replayed"), timeout=120_000)
    return replayed(cell)


def swipe(page, start, end):
    """Move one finger, as the browser would hear of it from a screen."""
    session = page.context.new_cdp_session(page)
    points = [[{"x": x, "y": y}] for x, y in np.linspace(start, end, 8).tolist()]
    kinds = ["touchStart", *["touchMove"] * 7, "touchEnd"]
    for kind, touched in zip(kinds, [*points, []], strict=True):
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touched})
        page.wait_for_timeout(30)


def shown_part(lab, panel_number, share):
    """A screenshot of a part of one panel, whose row is first scrolled to show that part."""

    def clip():
        # The browser snaps a canvas's edges to whole pixels, and Playwright would round down.
        left, top, right, bottom = np.floor(np.add(lab.evaluate(BOXES)[panel_number], 0.5))
        box = np.add((left, top, 0, 0), np.multiply(share, [right - left, bottom - top] * 2))
        return dict(zip(("x", "y", "width", "height"), box.round().tolist(), strict=True))

    lab.page.evaluate("box => scrollBy(0, box.y + (box.height - innerHeight) / 2)", clip())
    row = lab.locator(".nm-stage > .nm-row > *").nth(panel_number)
    row.evaluate("(panel, {x}) => panel.parentNode.scrollBy(x - 30, 0)", clip())
    hidden = ".nm-pad, .nm-pager, #status, .nm-stage::after {opacity: 0}"
    return Image.open(io.BytesIO(lab.page.screenshot(clip=clip(), style=hidden))).convert("RGB")


def assert_drawn(lab, ordinary):
    """Wait until each pane shows what it does in the ordinary Python's lab."""

    def shows(number, share, pane):
        shot = shown_part(lab, number, share)
        if pane[0] == "diagram":  # Only a part of it may be in view.
            return np.asarray(shot).std(axis=(0, 1)).max() > 0.5 * pane[2].std(axis=(0, 1)).max()
        return not mismatches(shot, (0, 0, *shot.size), [pane])

    for number, panes in enumerate(expected(ordinary)):
        for place, pane in enumerate(panes):
            at = number, (place / len(panes), 0, 1 / len(panes), 1), pane
            until(lambda at=at: shows(*at), f"{ordinary.title}: {pane[1]}", 20)


def unfold(cell):
    cell.evaluate("cell => cell.querySelector('.plumbing')?.setAttribute('open', '')")
    return cell


def run(cell, code):
    """Type code over a cell's, and run it."""
    if not unfold(cell).get_by_role("textbox").count() and not cell.evaluate(
        "c => c.matches('.exercise')"
    ):
        press(cell, "Edit")
    cell.locator(".input textarea").fill(code)
    press(cell, "Run")


def shows(cell, text):
    expect(cell.locator(".outputs")).to_contain_text(text, timeout=120_000)


def downloaded(page, element):
    with page.expect_download() as started:
        element.click()
    return started.value.path().read_bytes()


def upload(lab, files):
    lab.locator("input[type=file]").set_input_files(files)
