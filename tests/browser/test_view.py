"""A view off the usual path: without WebGL, run again and again, and after a reload."""

import re

from playwright.sync_api import expect
from support.notebook_page import assert_usable, opened, write_notebook
from support.pages import console_errors, drag, pixels, press, reads
from support.servers import until

NO_CONTEXT = re.compile("Error creating WebGL context|Could not create a view")


def test_without_webgl_a_lab_says_so_and_shows_a_picture(browser, server):
    write_notebook(server, "no_webgl", "from course import labs\nlabs.cube_faces()")
    with opened(browser, server, "no_webgl", run=False) as notebook:
        notebook.page.evaluate("""() => {
            const real = HTMLCanvasElement.prototype.getContext;
            HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
                return kind.includes("webgl") ? null : real.call(this, kind, ...rest);
            };
        }""")
        notebook.command("notebook:run-all-cells")
        stack = notebook.lab("One map, six faces").locator(".nm-stack")
        until(lambda: stack.get_by_label("WebGL is missing").count(), "the notice")
        notebook.assert_labs_are_drawn()
        assert pixels(stack).shape[1] > 600 and notebook.errors() == []
    # pythreejs tries for itself before the lab has replaced its view, and complains.
    console_errors[:] = [error for error in console_errors if not NO_CONTEXT.search(error)]


def test_a_cell_run_again_and_again_still_draws_and_leaves_no_widgets(window, server):
    write_notebook(server, "again", "from course import labs\nlabs.tilted_plane()")
    live = "len(__import__('ipywidgets').widgets.widget._instances)"
    with window.in_tab("again") as notebook:
        notebook.python(f"first = {live}")
        for _ in range(10):  # More than the WebGL contexts that pythreejs keeps.
            notebook.run_cell("labs.tilted_plane")
        notebook.assert_labs_are_drawn()
        notebook.python(f"assert {live} == first")


def test_a_view_follows_the_kernel_s_light_and_comes_back_after_a_reload(browser, server):
    write_notebook(server, "reload", "from course import labs\nlab = labs.light()\nlab")
    with opened(browser, server, "reload") as notebook:

        def left_is_brighter():
            picture = pixels(notebook.lab("Drag the light").locator(".nm-stack"))
            dome = picture[:68, 272:340].mean(axis=(0, 2))  # The first one of the middle pane.
            return dome[:34].mean() - dome[34:].mean()

        for x in (-1, 1, -1):
            notebook.python(f"lab.set(light=({x}, 0, 0.3))")
            until(lambda x=x: left_is_brighter() * x < -40, f"the light to come from x = {x}")
        notebook.python("lab.set(mistake='height-inverted')")
        until(lambda: left_is_brighter() < -40, "dents")
        notebook.page.evaluate("() => jupyterapp.shell.currentWidget.context.model.dirty = false")
        notebook.open(server, "reload")
        notebook.run_cell("labs.light", "lab")
        until(lambda: left_is_brighter() < -40, "the same dents")


def test_in_a_narrow_notebook_the_stage_is_pinned_and_turns_to_its_last_pane(window, server):
    write_notebook(server, "narrow", "from course import labs\nlabs.phong_terms()")
    with window.in_tab("narrow") as notebook, notebook.narrowed(300):
        notebook.page.set_viewport_size({"width": 900, "height": 600})
        try:
            lab = notebook.page.locator(".nm-lab")
            assert_usable(lab)
            last = lab.locator(".nm-pad-disk").last
            expect(last).not_to_be_in_viewport()
            while lab.get_by_text("More ›").is_visible():
                press(lab, "More ›")
                notebook.page.wait_for_timeout(100)
            expect(last).to_be_in_viewport(ratio=0.9)
            press(lab, "Reset")
            expect(last).not_to_be_in_viewport()
        finally:
            notebook.page.set_viewport_size({"width": 1280, "height": 1000})


def test_the_kernel_and_the_picture_agree_on_the_orbit(window, server):
    write_notebook(server, "orbit", "from course import labs\n(lab := labs.dense_or_mapped())")
    with window.in_tab("orbit") as notebook:
        lab = notebook.lab("Real relief, and the illusion")
        notebook.assert_labs_are_drawn()
        for _ in range(2):  # The second drag ends just where the first did.
            drag(lab.locator(".nm-stack"), (0.5, 0.5), (0.54, 0.5))
            reads(lab, re.compile("seen [56].°"))
            press(lab, "Reset")
            reads(lab, "seen 30°")
            notebook.assert_labs_are_drawn()
        # A busy kernel hears of a drag only after the preset that has since replaced it.
        notebook.python("__import__('time').sleep(3); lab.preset('Head-on')", wait=False)
        drag(lab.locator(".nm-stack"), (0.5, 0.5), (0.54, 0.5))
        notebook.assert_labs_are_drawn()
