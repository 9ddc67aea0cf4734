"""Driving JupyterLab in a browser, and the tests that every lesson has to pass there."""

import json
import pickle
import re
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import pytest
from playwright.sync_api import Page, expect

import course

from .exercise_cells import exercise_cells, stub_of
from .pages import LEAST_TEXT, new_page
from .panes import assert_live
from .servers import until

PANEL = "window.jupyterapp?.shell.currentWidget"
CLOSE_ALL = """() => {
    for (const tab of [...jupyterapp.shell.widgets("main")]) tab.dispose();
    return jupyterapp.serviceManager.sessions.shutdownAll();
}"""
# What makes a lab hard to use: parts that stick out, short tracks, and pictures shrunk too far.
CRAMPED = """lab => {
    const box = part => part.getBoundingClientRect();
    const all = selector => [...lab.querySelectorAll(selector)].filter(part => part.offsetWidth);
    return [
        ...all("button, input, .nm-row, .nm-pad-vector, .widget-readout")
            .filter(part => box(part).right > box(lab).right || box(part).left < box(lab).left),
        ...all(".noUi-base").filter(part => box(part).width < 90),
        ...all(".nm-stack").filter(part => box(part).height < 130),
    ].map(part => part.className + part.textContent);
}"""
BROKEN = (
    ".jp-OutputArea [data-mime-type='application/vnd.jupyter.stderr'], "
    ".jp-OutputArea [data-mime-type='application/vnd.jupyter.error'], "
    ".jupyter-widgets-error-widget:visible, "
    ".jp-OutputArea-output:has-text('Error displaying widget'), "
    ".jp-OutputArea-output:has-text('Loading widget')"
)


@dataclass
class Notebook:
    page: Page

    def open(self, server, name):
        """Load the page anew. Without `reset` it would restore any other open page's tabs too."""
        self.page.goto(f"{server.address}lab/tree/{name}.ipynb?reset&token={server.token}")
        self.wait_for_kernel()

    @contextmanager
    def running(self, run=True):
        """Run all cells of the open notebook. Afterward, close it and end its kernel."""
        try:
            if run:
                self.command("notebook:run-all-cells")
            yield self
        finally:
            self.page.evaluate(CLOSE_ALL)

    def in_tab(self, name):
        """`running`, for a notebook that is opened in this page. That saves loading JupyterLab."""
        self.command("docmanager:open", path=f"{name}.ipynb")
        self.wait_for_kernel()
        return self.running()

    def cells(self):
        """The notebook's cells, as they would be saved."""
        return nbformat.from_dict(self.page.evaluate(f"{PANEL}.context.model.toJSON()")).cells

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

    def assert_labs_are_drawn(self):
        """Hold every pane of every lab against the picture that the kernel's NumPy gives it."""
        with TemporaryDirectory() as folder:
            file = Path(folder, "expected")
            self.python(f"__import__('support.panes').panes.save_expected({str(file)!r})")
            pictures = pickle.loads(file.read_bytes())
        labs = self.page.locator(".nm-lab")
        expect(labs).to_have_count(len(pictures), timeout=60_000)
        assert pictures
        for lab, panels in zip(labs.all(), pictures, strict=True):
            assert_live(lab, panels)

    @contextmanager
    def narrowed(self, width):
        """With no more room for a lab than so many pixels."""
        style = self.page.add_style_tag(content=f".nm-lab {{ max-width: {width}px !important }}")
        try:
            yield
        finally:
            style.evaluate("style => style.remove()")

    def errors(self):
        return self.page.locator(BROKEN).all_text_contents()


@contextmanager
def opened(browser, server, name, run=True):
    """A notebook in a 1280 px window of its own, with all of its cells run."""
    with new_page(browser) as page:
        notebook = Notebook(page)
        notebook.open(server, name)
        with notebook.running(run):
            yield notebook


def write_notebook(server, name, *cells):
    """A notebook of these code cells, beside the lessons."""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code) for code in cells])
    notebook.metadata["kernelspec"] = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, server.folder / f"{name}.ipynb")


class EveryLesson:
    """Subclass this as Test..., set `name`, and add the lesson's own tests."""

    name = ""

    @pytest.fixture(scope="class")
    @classmethod
    def lesson(cls, window, server):
        """The lesson with every solution filled in. nbval runs it with none."""
        notebook = nbformat.read(server.folder / f"{cls.name}.ipynb", 4)
        for cell in exercise_cells(notebook.cells):
            check = cell.source.splitlines()[-1]
            cell.source = f"{course.solution(stub_of(cell).name)!r}\n{check}"
        nbformat.write(notebook, server.folder / f"{cls.name}.ipynb")
        with window.in_tab(cls.name) as running:
            yield running

    def test_every_cell_runs_and_every_solution_passes(self, lesson):
        def has_run():
            return all(cell.execution_count for cell in lesson.cells() if cell.cell_type == "code")

        until(has_run, "all cells to run")
        cells = lesson.cells()
        for cell in exercise_cells(cells):
            assert ": right, in all" in cell.outputs[0].data["text/plain"]
        assert not re.search(r'"stderr"|"ename"|agree[^"]*False', json.dumps(cells))

    def test_every_lab_draws_and_fits_and_nothing_shows_an_error(self, lesson, server):
        saved = (server.folder / f"{self.name}.ipynb").read_text(encoding="utf-8")
        labs = lesson.page.locator(".nm-lab")
        expect(labs).to_have_count(saved.count('"alt": "Lab: '), timeout=60_000)
        lesson.assert_labs_are_drawn()
        for lab in labs.all():
            assert lab.evaluate("lab => lab.scrollWidth <= lab.clientWidth")
            assert lab.bounding_box()["x"] + lab.bounding_box()["width"] <= 1280
        assert lesson.errors() == []


class OnAPhone:
    """For a few lessons, before EveryLesson. The book's tests try every live lab on a phone."""

    def test_every_lab_is_usable_on_a_phone(self, lesson):
        with lesson.narrowed(300):  # What JupyterLab leaves of 390 px.
            labs = lesson.page.locator(".nm-lab").all()
            assert labs
            for lab in labs:
                lab.scroll_into_view_if_needed()
                assert_usable(lab)


def assert_usable(lab):
    """Nothing is cramped, no text is too small, and the last control is in view with the stage."""
    last = lab.locator(".nm-controls > :not(.nm-editor):visible, .nm-reset:visible").last
    last.evaluate("control => control.scrollIntoView({block: 'end'})")
    for part in (last, lab.locator(".nm-stage")):
        expect(part).to_be_in_viewport(ratio=0.97)
    assert last.bounding_box()["y"] > lab.locator(".nm-stage").bounding_box()["y"] + 100
    until(lambda: not lab.evaluate(CRAMPED), lab.inner_text()[:30], 20)
    until(lambda: lab.evaluate(LEAST_TEXT) > 9.9, lab.inner_text()[:30], 20)


def rerun(notebook, lab, action):
    """Do what makes a lab anew, and wait until the new one has taken its place."""
    lab.evaluate("lab => lab.classList.add('earlier')")
    action()
    expect(notebook.page.locator(".nm-lab.earlier")).to_have_count(0, timeout=60_000)
