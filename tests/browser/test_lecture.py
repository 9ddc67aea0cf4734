import os
from itertools import combinations
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.lecture_page import MISFITS, SIZES, arrived, lasting_misfits, resize
from support.pages import LEAST_TEXT, block_other_hosts, drag, new_page, pixels, press, reads
from support.panes import assert_live, expected
from support.servers import COURSE, serving, until
from support.stored_work import paint_a_dot

from course import labs

NAMES = [lab.__name__ for _, lab in labs.by_lesson()]
KINDS = [
    "first_shader",
    "rotate_normal",
    "light",
    "frames",
    "your_map",
    "your_shader",
]  # One of each kind of view.


@pytest.fixture(scope="module")
def offline_page(browser):
    """A page, and what it has asked of other hosts."""
    with new_page(browser, 1280, 720) as page:
        yield page, block_other_hosts(page)


@pytest.fixture(scope="module")
def page(offline_page, tmp_path_factory):
    page, _ = offline_page
    with serving([*COURSE, "lecture"], tmp_path_factory.mktemp("voila")) as server:
        page.goto(server.address)
        arrived(page, NAMES[0])
        yield page
        page.goto("about:blank")  # Or it would report that its server is gone.


def go_to(page, name):
    page.keyboard.press("m")
    page.locator(f".nm-menu [name={name}]").click()
    return arrived(page, name)


@pytest.mark.parametrize(
    "names", [KINDS, pytest.param(NAMES, marks=pytest.mark.sweep)], ids=["some", "all"]
)
def test_every_screen_is_drawn_and_fits_at_every_size(page, offline_page, names):
    """Set COURSE_SCREENSHOTS to a folder to keep a picture of each."""
    folder, misfits = os.environ.get("COURSE_SCREENSHOTS"), []
    sizes = SIZES if folder else SIZES[::2]  # The middle one is laid out as the largest is.
    slide = page.locator(".nm-lecture")
    for place, name in enumerate(names):
        pictures, lab = expected(getattr(labs, name)()), go_to(page, name)
        # Every other screen takes the sizes in reverse, which saves a resizing.
        in_turn = sizes[:: 1 if place % 2 else -1]
        for size in in_turn:
            resize(page, size)
            file = Path(folder, f"{name}-{size[1]}.jpg") if folder else None
            if folder or size == in_turn[0]:
                assert_live(lab, pictures, file)
            least = 14 * min(size[0] / 1024, size[1] / 768)
            until(lambda least=least: slide.evaluate(LEAST_TEXT) >= least, f"text in {name}", 20)
            misfits += [(name, size, part) for part in lasting_misfits(page)]
        assert lab.locator(".nm-question").inner_text().endswith("?")
        assert page.locator(".jupyter-widgets-error-widget, .jp-InputArea-editor").count() == 0
    assert misfits == [] and offline_page[1] == []


@pytest.mark.parametrize("size", SIZES[1:])
def test_the_menu_fits(page, size):
    resize(page, size)
    page.keyboard.press("m")
    parts = page.locator(".nm-menu :is(h2, button, p)")
    boxes = parts.evaluate_all("all => all.map(part => part.getBoundingClientRect().toJSON())")
    page.keyboard.press("m")
    assert all(0 < box["right"] <= size[0] and box["bottom"] <= size[1] for box in boxes)
    for a, b in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        assert min(across, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])) < 1


def left_lead(lab):
    """How much brighter the left half of one dome is than its right half."""
    picture = pixels(lab.locator(".nm-stack")).mean(axis=-1)
    side = len(picture) // 4
    dome = picture[3 * side :, 7 * side : 8 * side]
    return dome[:, : side // 2].mean() - dome[:, side // 2 :].mean()


@pytest.mark.parametrize("size", SIZES[:2])
def test_dragging_the_light_in_a_view_of_the_screen_s_resolution(page, size):
    resize(page, size)
    lab = go_to(page, "light")
    pad, view = lab.get_by_label("Light direction"), lab.locator(".nm-stack canvas")
    drag(pad, (0.5, 0.5), (0.37, 0.5))
    until(lambda: left_lead(lab) > 30, "a bright left side")
    drag(pad, (0.37, 0.5), (0.63, 0.5))
    until(lambda: left_lead(lab) < -30, "a bright right side")
    assert view.evaluate("view => view.width") >= view.bounding_box()["width"]


def test_keys_press_presets_and_a_lab_is_found_as_it_was_left(page):
    lab = go_to(page, "light")
    page.keyboard.press("2")
    reads(lab, "DirectX")
    page.keyboard.press("ArrowRight")
    arrived(page, "tilted_plane")
    page.keyboard.press("ArrowLeft")
    reads(arrived(page, "light"), "DirectX")
    page.keyboard.press("0")
    expect(lab.locator(".nm-readout")).not_to_contain_text("DirectX", timeout=60_000)
    page.keyboard.press("h")
    expect(lab.locator(".nm-readout")).to_be_hidden()
    press(page, "Show answer")
    expect(lab.locator(".nm-readout")).to_be_visible()


def test_the_page_keys_turn_the_page_while_a_slider_has_the_focus(page):
    slider = go_to(page, "quantization").get_by_role("slider").first
    before = slider.get_attribute("aria-valuenow")
    slider.press("PageUp")
    arrived(page, NAMES[NAMES.index("quantization") - 1])
    page.keyboard.press("PageDown")
    arrived(page, "quantization")
    assert slider.get_attribute("aria-valuenow") == before


def test_the_quiz_still_fits_with_its_explanation(page):
    lab = go_to(page, "quiz")
    lab.locator(".nm-choices button").first.click()
    reads(lab, "of 1")
    until(lambda: not page.evaluate(MISFITS), "the answer to fit")


def test_a_reload_on_a_step_with_a_painting_of_its_own_keeps_the_lecturer_s(page):
    painted = paint_a_dot(go_to(page, "paint"))
    page.evaluate("location.hash = '#plan=paint,paint:brick-wall&step=2'")
    expect(page.locator(".nm-readout")).not_to_contain_text(painted, timeout=60_000)
    page.reload()
    arrived(page, "paint")
    page.keyboard.press("PageUp")
    reads(page.locator(".nm-lab"), painted)
