"""A stranger's first minutes in the web book, on a phone, with a Python that takes its time."""

import gzip

import numpy as np
import pytest
from playwright.sync_api import expect
from support.book_page import PHONE, assert_drawn, held_back, live, reading, replayed, swipe
from support.pages import console_errors, pixels, press, reads
from support.servers import until

from course import labs

SMALL = PHONE | {"height": 720}


def drag_changes_the_picture(page, start, end):
    before = pixels(canvas := page.locator(".nm-stack canvas"))
    swipe(page, start, end)
    until(lambda: np.abs(pixels(canvas) - before).mean() > 3, "the drag to show", 20)


def marker_of(lab):
    box = lab.locator(".nm-pad-marker").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_light_and_camera_move_before_python_and_a_click_waits_for_it(browser, book):
    book.sent.clear()
    with held_back(book) as release, reading(browser, book, "index.html", **SMALL) as page:
        lab = replayed(cell := page.locator(".cell").first)
        early = {path for path in book.sent if "/pictures/" in path or "/python-" not in path}
        early |= {path for path in book.sent if path.endswith(("anywidget.js", "threejs.js"))}
        files = [book.folder.parents[1] / path[1:] for path in early if "/course-" not in path]
        assert 1e6 < sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) < 2.5e6
        expect(lab).to_be_in_viewport(ratio=1)
        assert_drawn(lab, ordinary := labs.showpiece())

        drag_changes_the_picture(page, marker_of(lab), (110, 330))
        press(lab, "Reset")
        lab.get_by_label("Normal map", exact=True).uncheck()
        lab.get_by_label("Wireframe").check()
        expect(lab.get_by_label("588 triangles and a normal map")).to_be_visible()
        release()
        live(cell)
        assert_drawn(lab, ordinary.preset("The bare mesh"))
        assert not [path for path in book.sent if book.sent.count(path) > 1]


def test_without_python_the_opening_lab_goes_on_and_says_what_is_missing(browser, book):
    with reading(browser, book, "index.html", "delete self.WebAssembly", **SMALL) as page:
        lab = replayed(page.locator(".cell").first)
        expect(page.locator("#status")).to_contain_text("no WebAssembly")
        drag_changes_the_picture(page, (300, 440), (200, 430))
        drag_changes_the_picture(page, marker_of(lab), (110, 330))


def test_five_buttons_lead_to_a_right_shader_and_keep_what_was_typed(browser, book):
    with reading(browser, book, "lab.html#first_shader", **SMALL) as page:
        lab = replayed(page.locator(".cell"))
        editor = lab.get_by_role("textbox")
        editor.fill(editor.input_value().replace("direction\n", "direction\n  n = my own;"))
        for line in (1, 2):
            press(lab, f"Fill in line {line}")
        assert "// n = my own;\n  n = c * 2.0 - 1.0;" in editor.input_value()
        reads(lab, "There is the relief")
        handle = lab.locator(".noUi-handle").bounding_box()
        before = pixels(picture := lab.get_by_label("drawn by your shader").last)
        swipe(page, (handle["x"] + 9, handle["y"] + 9), (380, handle["y"] + 9))
        until(lambda: np.abs(pixels(picture) - before).mean() > 3, "the box to turn", 20)
        for line in (5, 3, 4):
            press(lab, f"Fill in line {line}")
        reads(lab, "Your shader is right")
        for part in (picture, lab.locator(".nm-readout")):
            expect(part).to_be_in_viewport(ratio=0.99)


@pytest.mark.sweep
def test_a_recording_that_is_missing_leaves_the_lab_to_python(browser, book, monkeypatch):
    monkeypatch.setattr(book, "withheld", {"opening.bin"})
    with reading(browser, book, "lab.html#light") as page:
        press(live(page.locator(".cell")), "Dents")
        reads(page, labs.light().preset("Dents").readout)
    console_errors.clear()
