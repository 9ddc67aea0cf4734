"""Every lab of the web book on a phone, against the same lab in ordinary Python."""

import re

import nbformat
import pytest
from playwright.sync_api import expect
from support.book_page import PHONE, assert_drawn, live, reading, swipe
from support.notebook_page import assert_usable
from support.pages import reads, some_of
from support.servers import until

from book.in_browser.cells import Notebook
from course import labs
from course.lessons import LESSONS, ORIGINALS

HEIGHTS = "cells => cells.map(cell => cell.offsetHeight)"
SCROLL_IS_OVER = """() => new Promise(done => {
    const top = scrollY;
    requestAnimationFrame(() => requestAnimationFrame(() => done(scrollY === top)));
})"""
COUNT_JOBS = """
window.Worker = class extends Worker {
    asked = 0;
    answered = 0;
    constructor(...given) {
        super(...given);
        window.worker = this;
        this.addEventListener("message", ({data}) => {
            this.answered += JSON.parse(data.text).type === "done";
        });
    }
    postMessage(message) { this.asked += "text" in message; super.postMessage(message); }
};
"""


def ordinary_labs(name):
    """A function that makes the lab of one of this lesson's cells."""
    cells = nbformat.read(ORIGINALS / f"notebooks/{name}.ipynb", 4).cells
    running = Notebook({cell.id: cell.source for cell in cells if cell.cell_type == "code"})
    return lambda cell: running.run(cell)


def use_one_control(lab, ordinary):
    """Tap a preset, an answer or a choice. Do the same to the lab in ordinary Python."""
    if (presets := lab.locator(".nm-preset")).count():
        presets.last.tap()
        return ordinary.preset(presets.last.inner_text())
    if (answers := lab.locator(".nm-choices button")).count():
        label, parts = answers.first.inner_text(), [ordinary.widget]  # An answer adds ✓ or ✗.
        answers.first.tap()
        for part in parts:
            parts += getattr(part, "children", ())
        next(part for part in parts if getattr(part, "description", "") == label).click()
        return ordinary
    name, choice = next((k, c) for k, c in ordinary.controls.items() if hasattr(c, "options"))
    index = ((choice.index or 0) + 1) % len(choice.options)
    lab.locator(".widget-toggle-button").nth(index).tap()
    return ordinary.move(name, choice._options_values[index])


# This lesson has diagrams, flat and 3D views, and a lab with the reader's function.
@pytest.mark.parametrize("name", some_of(["index", *LESSONS.values()], "03_tangent_space"))
def test_every_lab_draws_and_answers_without_a_jump(browser, book, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    make = ordinary_labs(name)
    # With one pixel per point, which no phone has, shrinking would alias an error map's thin lines.
    with reading(browser, book, f"{name}.html", device_scale_factor=2, **PHONE) as page:
        cells = page.locator(".cell[data-automatic]:has(.lab-place)")
        heights = cells.evaluate_all(HEIGHTS)
        assert heights
        for cell, height in zip(cells.all(), heights, strict=True):
            lab, ordinary = live(cell), make(cell.get_attribute("data-cell"))
            assert abs(cell.bounding_box()["height"] - height) < 12, ordinary.title
            assert page.evaluate("document.documentElement.scrollWidth") == 390
            assert_usable(lab)
            if lab.locator(".nm-editor").count():  # Its verdict needs a browser.
                reads(lab, re.compile("Error: mean|The verdict is off|still flat"))
                continue
            assert_drawn(lab, ordinary)
            if ordinary.readout:
                reads(lab, ordinary.readout)
                reads(lab, use_one_control(lab, ordinary).readout)
            ordinary.close()
        assert page.locator(".error, .needs-jupyter").all_inner_texts() == []


def middle(element):
    element.evaluate("element => element.scrollIntoView({block: 'center'})")
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("name", some_of(["light", "frames", "paint"], "frames"))
def test_a_finger_scrolls_up_and_down_and_drags_sideways(browser, book, name):
    with reading(browser, book, f"lab.html#{name}", COUNT_JOBS, **PHONE) as page:
        lab = live(page.locator(".cell"))
        before, stage = lab.locator(".nm-readout").inner_text(), lab.locator(".nm-stage")

        def seen():
            """Always from the top of the page, as its header covers what scrolls under it."""
            page.evaluate("scrollTo(0, 0)")
            return page.screenshot(clip=stage.bounding_box(), style="#status {opacity: 0}")

        assert_drawn(lab, getattr(labs, name)())
        picture = seen()
        x, y = 230, stage.bounding_box()["y"] + 150
        swipe(page, (x, y), (x, y - 150))
        until(lambda: page.evaluate("scrollY") > 100, "the page to scroll", 10)
        until(lambda: page.evaluate(SCROLL_IS_OVER), "the scrolling to end", 10)
        page.wait_for_function("() => worker.asked === worker.answered")
        assert lab.locator(".nm-readout").inner_text() == before and seen() == picture
        swipe(page, (x, y), (x - 90, y - 20))
        assert page.evaluate("scrollY") == 0
        until(lambda: seen() != picture, "the drag to show", 20)


def test_a_slider_follows_a_finger_and_an_address_picks_the_preset(browser, book):
    ordinary = labs.quantization().preset("3 bits")
    with reading(browser, book, "lab.html#quantization:3-bits", **PHONE) as page:
        lab = live(page.locator(".cell"))
        reads(lab, ordinary.readout)
        x, y = middle(handle := lab.locator(".noUi-handle"))
        assert handle.bounding_box()["width"] >= 28
        for start in (x, x + 100):  # On the handle, and on the track.
            swipe(page, (start, y), (start + 40, y + 150))
            x, y = middle(handle)
        expect(handle).to_have_attribute("aria-valuenow", "3.0")
        swipe(page, (x, y), (385, y))
        reads(lab, ordinary.set(bits=ordinary.controls["bits"].max).readout)


def test_far_labs_give_their_memory_back_and_a_used_one_keeps_its_state(browser, book):
    with reading(browser, book, "01_encoding.html", **PHONE) as page:
        cells = page.locator(".cell:has(.lab-place)")
        untouched, used = cells.first, cells.nth(1)
        live(untouched)
        live(used).get_by_role("button", name="45° up").tap()
        reads(used, labs.rotate_normal().preset("45° up").readout)
        live(cells.last)
        expect(untouched.locator("canvas").or_(used.locator("canvas"))).to_have_count(0)
        reads(live(used), labs.rotate_normal().preset("45° up").readout)
        runtime = [path for path in book.sent if "/python-" in path or "/course-" in path]
        page.get_by_role("link", name="Height maps ›").tap()
        live(page.locator(".cell:has(.lab-place)").first)
        assert runtime == [path for path in book.sent if "/python-" in path or "/course-" in path]
