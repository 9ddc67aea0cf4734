"""Giving a lecture: plans, the hidden answer, the address, and losing Python."""

from contextlib import ExitStack

import psutil
import pytest
from playwright.sync_api import expect
from support.lecture_page import arrived
from support.pages import console_errors, new_page, pixels, reads, some_of
from support.servers import COURSE, free_port, serving, until

from course.lecture.plans import PLANS


@pytest.fixture(scope="module")
def lecture(browser, tmp_path_factory):
    """A page, a function that starts its server, and one that stops it."""
    scratch, port = tmp_path_factory.mktemp("voila"), free_port()
    with ExitStack() as servers, new_page(browser, 1024, 768) as page:

        def start():
            return servers.enter_context(serving([*COURSE, "lecture"], scratch, port=port))

        page.goto(start().address + "#plan=90-minutes")
        yield page, start, servers.close


@pytest.fixture
def page(lecture):
    return lecture[0]


def visit(page, place, lab):
    page.evaluate("place => location.hash = place", place)
    return arrived(page, lab)


@pytest.mark.sweep
def test_the_page_keys_alone_give_the_whole_lecture(page):
    steps = PLANS["90-minutes"]
    for number, step in enumerate(steps, 1):
        lab = arrived(page, step.rstrip("?").partition(":")[0])
        assert page.locator(".nm-count").inner_text() == f"{number} / {len(steps)}"
        assert page.locator(".nm-bar h1").is_visible() != step.endswith("?")
        # The quiz's readout says what the picture should show.
        is_shown = step.startswith("quiz") or not (step.endswith("?") or "showpiece" in step)
        assert lab.locator(".nm-readout").is_visible() == is_shown
        if step == "rotate_normal?":
            expect(lab.get_by_role("slider")).to_have_count(0)
        if step.startswith("mask") and step.endswith("?"):
            expect(lab.get_by_role("img", name="A | B | ?")).to_be_visible(timeout=60_000)
            buttons = lab.locator(".nm-answer button:visible")
            looks = buttons.evaluate_all("all => all.map(b => getComputedStyle(b).background)")
            assert len(looks) == 4 and len(set(looks)) == 1
        assert page.locator(".nm-notice").inner_text() == ""
        if step == "dense_or_mapped:From the side":
            reads(lab, "seen 74° from the front")
        page.keyboard.press("PageDown")
    reads(lab, "Round 3 of 10")


def test_hiding_covers_captions_and_error_maps_and_survives_a_reload(page):
    lab = visit(page, "#plan=hard_edges,dense_or_mapped:from-the-side", "hard_edges")

    def error_map():
        return pixels(lab.locator(".nm-stack"))[9:-9, -200:-9].std(axis=(0, 1)).max()

    until(lambda: error_map() > 20, "the error map")
    page.keyboard.press("h")
    expect(lab.get_by_role("img", name="A | B | ?")).to_be_visible(timeout=60_000)
    until(lambda: error_map() < 1, "no error map")
    page.keyboard.press("PageDown")
    arrived(page, "dense_or_mapped")
    page.reload()
    lab = arrived(page, "dense_or_mapped")
    expect(lab.get_by_role("img", name="A | B", exact=True)).to_be_visible()
    assert "triangles" not in page.locator(".nm-lecture").inner_text()
    assert page.locator(".nm-count").inner_text() == "2 / 2"
    page.keyboard.press("h")
    expect(lab.get_by_role("img", name="18,432 triangles")).to_be_visible(timeout=60_000)
    reads(lab, "seen 74° from the front")


def test_the_quiz_s_answer_stays_hidden_on_the_step_that_reveals_it(page):
    lab = visit(page, "#plan=quiz:lessons=5:seed=62,quiz:lessons=5:seed=62:reveal=true", "quiz")
    page.keyboard.press("h")
    page.keyboard.press("PageDown")
    expect(lab.get_by_label("Show the answer")).to_be_checked(timeout=60_000)
    arrived(page, "quiz")
    assert "✓" not in lab.inner_text() and "The answer is" not in lab.inner_text()
    page.keyboard.press("h")
    expect(lab.get_by_role("button", name="✓ Green flipped")).to_be_visible(timeout=60_000)


def test_back_goes_to_the_lab_before(page):
    visit(page, "#light", "light")
    visit(page, "#mask", "mask")
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    arrived(page, "prism")
    for name in ("lookalikes", "mask", "light"):
        page.go_back()
        arrived(page, name)


@pytest.mark.parametrize(
    ("place", "lab", "words"),
    [
        ("#nosuch", "showpiece", "There is no lab called nosuch"),
        ("#plan=light,<b>%", "light", "There is no plan or lab called"),
        ("#plan=constructor", "showpiece", "There is no plan or lab called constructor"),
        ("#plan=mask:nosuch", "mask", "expected one of w ignored"),
    ],
)
def test_a_bad_address_gets_a_sentence(page, place, lab, words):
    visit(page, place, lab)
    expect(page.locator(".nm-notice")).to_contain_text(words)


@pytest.mark.parametrize("lost", some_of(["server", "kernel"], "server"))
def test_it_says_that_python_is_lost_and_comes_back(lecture, lost):
    page, start, stop = lecture
    visit(page, "#plan=sweep,neighbors:flat,sweep&step=2", "neighbors")
    if lost == "server":
        stop()
    else:
        kernel = "JSON.parse(document.getElementById('jupyter-config-data').text).kernelId"
        end_kernel(page.evaluate(kernel))
    expect(page.locator(".nm-notice")).to_contain_text("lost Python", timeout=60_000)
    if lost == "server":
        page.keyboard.press("PageDown")
        start()
    expect(page.locator(".nm-notice")).to_have_text("", timeout=120_000)
    reads(arrived(page, "neighbors"), "1.000)")
    page.keyboard.press("PageDown")
    arrived(page, "sweep")
    console_errors[:] = [error for error in console_errors if "api/" not in error]


def end_kernel(kernel_id):
    """End the kernel of this test's own server, as running out of memory would."""
    own = psutil.Process().children(recursive=True)
    file = f"kernel-{kernel_id}.json"
    (kernel,) = (process for process in own if file in " ".join(process.cmdline()))
    kernel.kill()
