"""Driving JupyterLab in a browser, and the tests that every lesson has to pass there."""

import io
import json
import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import nbformat
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import Page, expect

PANEL = "window.jupyterapp?.shell.currentWidget"
BROKEN = (
    ".jp-OutputArea [data-mime-type='application/vnd.jupyter.stderr'], "
    ".jp-OutputArea [data-mime-type='application/vnd.jupyter.error'], "
    ".jupyter-widgets-error-widget:visible, "
    ".jp-OutputArea-output:has-text('Error displaying widget'), "
    ".jp-OutputArea-output:has-text('Loading widget')"
)
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false"},
    "notebook-extension/tracker": {"windowingMode": "none"},  # Keeps every cell in the page.
}
# WebGL in software gives the same pixels on any machine. The rest of the page is faster without it.
BROWSER_FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
BROWSER_FLAGS += ["--disable-gpu-compositing"]
BROWSER_FLAGS += ["--disable-background-networking", "--disable-component-update"]
BASE_URL = "/user/someone/"  # As on Binder and JupyterHub.


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def until(condition, what, seconds=60):
    """Poll until `condition()` is true, and return what it gave."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return result


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@dataclass
class Server:
    folder: Path
    address: str
    token: str


@contextmanager
def jupyterlab(scratch):
    """The course's own launcher, on a fresh copy of the lessons."""
    port, token = free_port(), secrets.token_hex()
    for name, values in SETTINGS.items():
        file = scratch / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True)
        file.write_text(json.dumps(values))
    environment = os.environ | {
        "JUPYTER_TOKEN": token,
        "JUPYTERLAB_SETTINGS_DIR": str(scratch / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(scratch / "workspaces"),
    }
    command = [sys.executable, "-m", "course", "start", scratch / "lessons", "--no-browser"]
    command += ["--port", str(port), "--ip=127.0.0.1", f"--ServerApp.base_url={BASE_URL}"]
    command += ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    with (scratch / "log").open("w") as log:
        process = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
    try:
        until(lambda: process.poll() is not None or is_listening(port), "JupyterLab")
        assert process.poll() is None, (scratch / "log").read_text()
        yield Server(scratch / "lessons", f"http://127.0.0.1:{port}{BASE_URL}", token)
    finally:
        process.terminate()
        process.wait()


@dataclass
class Notebook:
    page: Page

    def open(self, server, name):
        """Load the page anew. Without `reset` it would restore any other open page's tabs too."""
        self.page.goto(f"{server.address}lab/tree/{name}.ipynb?reset&token={server.token}")
        self.wait_for_kernel()

    def command(self, name, **arguments):
        script = "([name, given]) => jupyterapp.commands.execute(name, given).then(() => {})"
        self.page.evaluate(script, [name, arguments])

    def wait_for_kernel(self, status="idle"):
        kernel = f"{PANEL}?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"() => {kernel}?.status == '{status}'")

    def python(self, code, wait=True):
        """Run code in the notebook's kernel, outside any cell."""
        run = f"{PANEL}.sessionContext.session.kernel.requestExecute({{code}})"
        reply = f"{run}.done.then(reply => reply.content)" if wait else f"void {run}"
        result = self.page.evaluate(f"code => {reply}", code)
        assert not wait or result["status"] == "ok", result

    def run_cell(self, containing, source=None):
        """Run the first cell whose source holds that text, after typing `source` over it."""
        find = """text => {
            const notebook = jupyterapp.shell.currentWidget.content;
            const holds = cell => cell.type == 'code' && cell.sharedModel.source.includes(text);
            return notebook.activeCellIndex = notebook.widgets.findIndex(cell => holds(cell.model));
        }"""
        index = self.page.evaluate(find, containing)
        assert index >= 0, f"no cell holds {containing!r}"
        cell = self.page.locator(".jp-Notebook .jp-Cell").nth(index)
        if source is not None:
            cell.locator(".cm-content").click()
            self.page.keyboard.press("ControlOrMeta+A")
            self.page.keyboard.insert_text(source)
        self.command("notebook:run-cell")
        return cell

    def lab(self, title):
        """The first lab with that title, scrolled into view."""
        lab = self.page.locator(".nm-lab", has=self.page.get_by_text(title, exact=True)).first
        lab.evaluate("lab => lab.scrollIntoView({block: 'center'})")
        return lab

    def errors(self):
        return self.page.locator(BROKEN).all_text_contents()


@contextmanager
def opened(browser, server, name, run=True):
    """A notebook in a 1280 px window, with all of its cells run."""
    page = browser.new_page(viewport={"width": 1280, "height": 1000})
    page.set_default_timeout(120_000)
    notebook = Notebook(page)
    try:
        notebook.open(server, name)
        if run:
            notebook.command("notebook:run-all-cells")
        yield notebook
    finally:
        page.evaluate("() => window.jupyterapp?.serviceManager.sessions.shutdownAll()")
        page.close()


def write_notebook(server, name, *cells):
    """A notebook of these code cells, beside the lessons."""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code) for code in cells])
    notebook.metadata["kernelspec"] = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, server.folder / f"{name}.ipynb")


def pixels(element):
    """What is on the screen there, as RGB floats."""
    return np.asarray(Image.open(io.BytesIO(element.screenshot())).convert("RGB"), dtype=float)


def drag(element, start, end):
    """Drag between two places, each given as fractions of the element's width and height."""
    box, mouse = element.bounding_box(), element.page.mouse
    (x0, y0), (x1, y1) = (
        (box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in (start, end)
    )
    mouse.move(x0, y0)
    mouse.down()
    mouse.move(x1, y1, steps=4)
    mouse.up()


def press(lab, label):
    lab.get_by_role("button", name=label, exact=True).first.click()


def reads(lab, text):
    """Wait until the lab's readout holds this text or pattern."""
    expect(lab.locator(".nm-readout")).to_contain_text(text, timeout=60_000)


def is_drawn(element):
    """Whether it shows a picture: more than a background, a caption and a marker."""
    picture = pixels(element)
    return (np.abs(picture - np.median(picture, axis=(0, 1))).max(axis=-1) > 12).mean() > 0.04


class EveryLesson:
    """Subclass this as Test..., set `name`, and add the lesson's own tests."""

    name = ""

    @pytest.fixture(scope="class")
    @classmethod
    def lesson(cls, browser, server):
        with opened(browser, server, cls.name) as notebook:
            yield notebook

    def test_every_lab_draws_and_fits_and_nothing_shows_an_error(self, lesson, server):
        saved = (server.folder / f"{self.name}.ipynb").read_text(encoding="utf-8")
        labs = lesson.page.locator(".nm-lab")
        expect(labs).to_have_count(saved.count('"alt": "Lab: '), timeout=60_000)
        assert labs.count() > 0
        for lab in labs.all():
            stage = lab.locator(".nm-stage")
            until(lambda stage=stage: is_drawn(stage), lab.locator(".nm-title").inner_text())
            assert lab.evaluate("lab => lab.scrollWidth <= lab.clientWidth")
            assert lab.bounding_box()["x"] + lab.bounding_box()["width"] <= 1280
        assert lesson.errors() == []
