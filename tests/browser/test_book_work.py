"""What a reader makes in the book outlasts Stop, a reload, a second tab and a new edition."""

import json

import nbformat
import pytest
from playwright.sync_api import expect
from support.book_page import downloaded, live, reading, run, shows, unfold, upload
from support.pages import press, reads
from support.stored_work import FILL_STORAGE, FIRST_STORAGE, paint_a_dot

import course


def second_tab(page):
    with page.expect_popup() as opened:
        page.evaluate("() => void open(location.href, '', 'noopener')")
    return opened.value


def exercise(page, name):
    return page.locator(f".cell[data-key={name}]")


def saved_notebook(page):
    text = downloaded(page, page.locator("#notebook")).decode()
    nbformat.validate(json.loads(text))
    return nbformat.reads(text, 4)


def stop_an_endless_loop(cell):
    run(cell, "while True: pass")
    expect(cell.page.locator("#status")).to_contain_text("busy", timeout=60_000)
    press(cell.page.locator("#status"), "Stop")
    shows(cell, "Your text is kept")


def test_starting_over_twice_keeps_both_texts(browser, book):
    with reading(browser, book, "03_tangent_space.html") as page:
        cell = exercise(page, "build_tbn")
        for text in ("# First", "# Second"):
            cell.get_by_role("textbox").fill(text)
            press(cell, "Start over")
        page.reload()
        presses = {"Back to my text": "# Second", "My other text": "# First"}
        for label, text in [*presses.items(), ("My other text", "# Second")]:
            press(cell, label)
            expect(cell.get_by_role("textbox")).to_have_value(text)


def test_two_tabs_follow_each_other_and_neither_loses_an_answer(browser, book):
    with reading(browser, book, "03_tangent_space.html") as first:
        second = second_tab(first)
        answers = {
            name: f"{course.solution(name)!r}\ncheck({name!r}, {name})"
            for name in ("build_tbn", "orthogonalize")
        }
        for page, (name, answer) in zip((first, second), answers.items(), strict=True):
            run(exercise(page, name), answer)
            shows(exercise(page, name), "right, in all")
        press(exercise(second, "build_tbn"), "Run")
        shows(exercise(second, "build_tbn"), "right, in all")
        stop_an_endless_loop(exercise(second, "tangent_to_world"))
        second.reload()
        for page in (first, second):
            assert set(answers.values()) < {cell.source for cell in saved_notebook(page).cells}


def test_a_painting_outlasts_the_imports_stop_and_a_reload_and_is_downloaded(browser, book):
    with reading(browser, book, "02_heightmaps.html") as page:
        cell = page.locator(".cell", has_text="labs.paint()")
        painted = paint_a_dot(live(cell))
        press(unfold(page.locator(".cell").first), "Run")
        expect(page.locator(".cell").first).to_have_attribute("aria-busy", "false")
        reads(live(cell), painted)
        stop_an_endless_loop(exercise(page, "height_to_normals"))
        reads(live(cell), painted)
        other = second_tab(page)
        assert "paint" in saved_notebook(other).metadata["normal-mapping-course"]
        theirs = live(other.locator(".cell", has_text="labs.paint()"))
        reads(theirs, painted)
        press(theirs, "Brick wall")
        expect(cell.locator(".nm-readout")).not_to_contain_text(painted, timeout=60_000)
        press(live(cell), "Undo")
        reads(cell, painted)


@pytest.mark.sweep  # test_work.py has an upload and its ticks in JupyterLab.
def test_a_model_its_map_and_the_ticks_outlast_stop_until_they_are_forgotten(browser, book):
    with reading(browser, book, "10_your_own_maps.html") as page:
        cell = page.locator(".cell", has_text="mine = labs.your_map()")
        for name in ("sound-model", "directx"):
            upload(live(cell), course.example_file(name))
            reads(cell, course.example_file(name).name)
        cell.get_by_label("Flip red").check()
        reads(cell, "Applied: Flip red, Flip green")
        before = cell.locator(".nm-readout").inner_text()
        stop_an_endless_loop(page.locator(".cell[data-cell=readings-mine]"))
        reads(live(cell), before)
        press(cell, "Forget it")
        expect(cell).to_contain_text("deleted its copy")
        page.reload()
        reads(live(cell), "srgb-written")
        expect(cell.get_by_role("button", name="Forget it")).to_be_hidden()


def test_what_the_first_release_stored_is_there_also_where_cells_have_moved(browser, book):
    moved = {
        "normal-mapping/book/99_gone/decode_xy": json.dumps({"text": "# It has moved"}),
        "normal-mapping/book/01_encoding/gone": json.dumps({"text": "# <b>No cell</b>"}),
    }
    with reading(browser, book, "glossary.html") as page:
        page.evaluate(FILL_STORAGE, FIRST_STORAGE | moved)
        page.goto(f"{book.address}01_encoding.html")
        expect(page.locator("html")).to_have_attribute("data-theme", "dark")
        press(exercise(page, "encode"), "Back to my text")
        texts = ["# My first try", "# My answer", "My own cell", "# It has moved", "<b>No cell</b>"]
        notebook = saved_notebook(page)
        for text in texts:
            expect(page.locator("main")).to_contain_text(text)
            assert any(text in cell.source for cell in notebook.cells)
        assert notebook.metadata["normal-mapping-course"] == {
            "shader/Step 1/fragment": {"text": "// My first step"},
            "shader/Yours/fragment": {"text": "// My shader"},
            "shader/parallax/fragment": {"text": "// My parallax"},
        }
        page.evaluate("localStorage.clear()")
        page.evaluate(FILL_STORAGE, FIRST_STORAGE)
        page.goto(f"{book.address}12_parallax.html")
        lab = live(page.locator(".cell:has(.nm-editor)"))
        expect(lab.get_by_role("textbox")).to_have_value("// My parallax")
        press(lab, "Step 1")
        expect(lab.get_by_role("textbox")).to_have_value("// My first step")


def test_the_quiz_s_score_is_there_after_a_visit_to_a_lesson(browser, book):
    with reading(browser, book, "lab.html#quiz") as page:
        cell = page.locator(".cell")
        press(live(cell), "Next round")
        reads(cell, "Round 2")
        cell.locator(".nm-choices button").first.click()
        reads(cell, "answer is")
        before = cell.locator(".nm-readout").inner_text()
        cell.locator(".nm-links a").first.click()
        page.go_back()
        reads(live(cell), before)
