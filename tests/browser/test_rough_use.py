"""Labs off the happy path: a slow start, a lost kernel, a narrow window and the keyboard."""

import re
import zipfile

import numpy as np
import pytest
from playwright.sync_api import expect
from support.notebook_page import opened, rerun, write_notebook
from support.pages import console_errors, drag, pixels, press, reads
from support.servers import until
from support.stored_work import paint_a_dot

import course
from course import figures
from course.widgets.lab_status import NOT_LIVE
from course.widgets.setup_check import NO_WIDGETS

# Holds up every widget's script for longer than anywidget waits.
SLOW_SCRIPTS = """() => {
    const create = URL.createObjectURL;
    URL.createObjectURL = blob => {
        const isScript = blob.type === "text/javascript";
        const wait = "await new Promise(resume => setTimeout(resume, 2500));";
        return create(isScript ? new Blob([wait, blob], {type: blob.type}) : blob);
    };
}"""
CELLS = [
    "import course\nfrom course import figures, labs",
    "lit = labs.light()\nlit",
    "labs.paint()",
    "labs.rotate_normal()",
    "figures.download(course.write_sweep('swept'), 'sweep.zip')",
]


@pytest.fixture(scope="module")
def notebook(window, server):
    write_notebook(server, "rough", *CELLS)
    with window.in_tab("rough") as running:
        yield running


def test_pointing_at_a_diagram_that_is_shrunk_and_scrolled(notebook):
    with notebook.narrowed(300):
        lab = notebook.lab("Rotate a normal")
        press(lab, "More ›")
        red, green, blue = np.moveaxis(pixels(stage := lab.locator(".nm-stage")), -1, 0)
        rows, columns = np.nonzero((abs(red - 128) < 9) & (abs(green - 128) < 9) & (blue > 250))
        stage.click(position={"x": columns.mean() - 25, "y": rows.mean()})
        reads(lab, "n = (−0.")


def test_a_pad_leaves_the_notebook_its_keys(notebook, server):
    lab, file = notebook.lab("Drag the light"), server.folder / "rough.ipynb"
    pad = lab.get_by_label("Light direction")
    drag(pad, (0.5, 0.5), (0.5, 0.5))
    notebook.page.keyboard.press("ArrowDown")
    expect(pad).to_contain_text("−0.08")
    notebook.page.keyboard.press("ControlOrMeta+s")
    until(lambda: b"Lab: Drag the light" in file.read_bytes(), "the save")
    pad.click()
    count = notebook.cells()[1].execution_count
    notebook.page.keyboard.press("Shift+Enter")
    until(lambda: (notebook.cells()[1].execution_count or 0) > count, "the cell to run again")


def test_undo_and_redo_by_the_keys_and_past_a_rerun(notebook):
    lab, flat = notebook.lab("Paint a height map"), "Steepest tilt: 0.0°"
    readout = lab.locator(".nm-readout")
    press(lab, "Blank")
    reads(lab, flat)
    drag(lab.locator(".nm-pointable"), (0.2, 0.55), (0.8, 0.55))
    expect(readout).not_to_contain_text(flat, timeout=60_000)
    notebook.python("pass")
    notebook.page.keyboard.press("ControlOrMeta+z")
    reads(lab, flat)
    notebook.page.keyboard.press("ControlOrMeta+Shift+z")
    expect(readout).not_to_contain_text(flat, timeout=60_000)
    painted = readout.inner_text().splitlines()[0]
    rerun(notebook, lab, lambda: notebook.run_cell("labs.paint"))
    reads(lab, painted)
    press(lab, "Undo")
    reads(lab, flat)


def test_a_preset_stops_the_player(notebook):
    lab = notebook.lab("Rotate a normal")
    press(lab, "45° up")
    reads(lab, "n = (0.000, 0.707")
    lab.locator(".widget-play button").first.click()
    expect(lab.locator(".nm-readout")).not_to_contain_text("n = (0.000, 0.707", timeout=60_000)
    press(lab, "45° left")
    expect(lab.locator(".widget-play .fa-play")).to_be_visible(timeout=60_000)
    notebook.python("pass")
    reads(lab, "n = (−0.707, 0.000")


def test_the_sweep_comes_as_one_zip_and_plays_in_jupyterlab(notebook, server):
    with notebook.page.expect_download() as started:
        press(notebook.page, "Download sweep.zip")
    with zipfile.ZipFile(started.value.path()) as archive:
        inside = {name: archive.read(name) for name in archive.namelist()}
    assert len(inside) == 12 and inside == {
        f.name: f.read_bytes() for f in (server.folder / "swept").iterdir()
    }
    notebook.command("docmanager:open", path="swept/index.html")
    page = notebook.page.frame_locator(".jp-HTMLViewer iframe")
    player = page.locator(".player")
    expect(player).to_be_visible(timeout=60_000)
    first = pixels(notebook.page.locator(".jp-HTMLViewer"))
    assert (abs(first - (208, 189, 170)).max(axis=-1) < 60).mean() > 0.05
    until(
        lambda: (pixels(notebook.page.locator(".jp-HTMLViewer")) != first).any(), "the next frame"
    )
    notebook.command("application:close")
    # The viewer complains of JupyterLab's own attempts to reach into its sandbox.
    console_errors[:] = [error for error in console_errors if "sandbox" not in error]


def test_after_a_restart_a_lab_is_a_picture_that_says_so(notebook):
    lab = notebook.lab("Drag the light")
    paint = notebook.page.locator(".nm-lab", has_text="Paint a height map")
    painted = paint_a_dot(notebook.lab("Paint a height map"))
    notebook.page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(lab.locator(".nm-lost")).to_be_visible(timeout=60_000)
    assert lab.locator("button:visible, .nm-readout:visible, .nm-pad:visible").count() == 0
    icons = "parts => parts.filter(part => getComputedStyle(part, '::before').content != 'none')"
    assert notebook.page.locator(".jupyter-widgets-disconnected:visible").evaluate_all(icons) == []
    assert pixels(lab.locator(".nm-stack")).std() > 30
    notebook.wait_for_kernel()
    # A saved notebook has the same advice in place of each widget.
    advice = [lab.locator(".nm-lost").inner_text(), NOT_LIVE, NO_WIDGETS, figures.download([])]
    ((menu, item),) = {re.search(r"(\w+) ▸ ([\w ]+)", str(text)).groups() for text in advice}
    notebook.page.get_by_role("menuitem", name=menu, exact=True).click()
    notebook.page.locator(".lm-Menu").get_by_text(item, exact=True).click()
    expect(notebook.page.locator(".nm-lost")).to_have_count(0, timeout=60_000)
    reads(paint, painted)
    notebook.assert_labs_are_drawn()


def test_a_lab_starts_however_slow_the_browser_is(browser, server):
    write_notebook(
        server, "slow", "from course import labs\n(lab := labs.your_map())", "lab.preset('Pink');"
    )
    with opened(browser, server, "slow", run=False) as notebook:
        notebook.page.evaluate(SLOW_SCRIPTS)
        notebook.command("notebook:run-all-cells")
        notebook.assert_labs_are_drawn()  # With the preset, which came while it was starting.
        lab = notebook.lab("What is wrong with this map?")
        lab.locator("input[type=file]").set_input_files(course.example_file("directx"))
        reads(lab, "Applied: Flip green")
        expect(lab.locator("progress")).to_be_hidden(timeout=60_000)
        notebook.assert_labs_are_drawn()


def test_a_lab_that_takes_its_time_says_that_it_is_working(window, server):
    code = "from course import labs\nlab = labs.sweep()\nlab"
    write_notebook(server, "working", code)
    sign = "stage => getComputedStyle(stage, '::after').visibility"
    with window.in_tab("working") as notebook:
        stage = notebook.page.locator(".nm-stage").last
        assert stage.evaluate(sign) == "hidden"
        notebook.python("lab._draw = lambda **_: __import__('time').sleep(60)")
        notebook.python("lab.redraw()", wait=False)
        until(lambda: stage.evaluate(sign) == "visible", "the sign", 30)
        notebook.command("notebook:interrupt-kernel")
        until(lambda: stage.evaluate(sign) == "hidden", "the sign to go", 30)
