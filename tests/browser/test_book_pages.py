"""The web book's text, links and search, and what it says when something is missing."""

import re
from html import unescape
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect
from support.book_page import PHONE, live, reading
from support.pages import console_errors, press, reads, some_of
from support.servers import TESTS

from course import labs
from course.lessons import LESSONS, ORIGINALS
from course.mistakes import MISTAKES
from tools.symptoms import OTHER_FAULTS

FITS = "innerWidth < WIDTH && Math.abs(document.body.offsetHeight - innerHeight) < 3"
NO_WEBGL = """const real = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    return kind.includes("webgl") ? null : real.call(this, kind, ...rest);
};"""


def test_no_link_is_dead_and_nothing_is_loaded_from_elsewhere(book):
    pages = {file.name: file.read_text("utf-8") for file in book.folder.glob("*.html")}
    assert {f"{name}.html" for name in ("index", *LESSONS.values(), "glossary")} <= pages.keys()
    dead = []
    for name, page in pages.items():
        for tag, address in re.findall(r'<(\w+)[^<>]*? (?:href|src)="([^"]*)"', page):
            scheme, _, path, _, anchor = urlsplit(unescape(address))
            if scheme == "data" or (scheme.startswith("http") and tag == "a"):
                continue
            is_there = not scheme and (book.folder / (path or name)).is_file()
            if not is_there or (anchor and f'id="{unquote(anchor)}"' not in pages[path or name]):
                dead.append((name, address))
    assert dead == []


def test_every_lab_has_an_address(book):
    page = (book.folder / "lab.html").read_text("utf-8")
    names = [make.__name__ for _, make in labs.by_lesson()]
    assert re.findall(r'data-lab="(\w+)"', page) == names
    assert page.count("data-automatic") == len(names)


def test_the_licenses_cover_python_and_the_scripts(book):
    page = (book.folder / "licenses.html").read_text("utf-8")
    named = set(re.findall(r"<summary>(\S+?)[ <]", page))
    assert {"numpy", "pyodide", "Python", "katex", "three", "fast-png", "minisearch"} <= named


def test_without_scripts_a_lesson_reads_with_formulas_results_and_pictures(browser, book):
    with reading(browser, book, "03_tangent_space.html", java_script_enabled=False) as page:
        for selector in (".katex-display", ".outputs pre", ".stills img", "[rel=next]"):
            expect(page.locator(selector).first).to_be_visible()
        assert "$" not in page.locator("article").inner_text()


def test_no_page_scrolls_sideways_on_a_phone(browser, book):
    with reading(browser, book, "index.html", "delete self.WebAssembly", **PHONE) as page:
        for file in book.folder.glob("*.html"):
            page.goto(book.address + file.name)
            assert page.evaluate("document.documentElement.scrollWidth") == 390, file.name


def found_for(page, sentence):
    page.get_by_role("searchbox").fill(sentence)
    page.wait_for_function("q => new URLSearchParams(location.search).get('q') == q", arg=sentence)
    return [text.rpartition("› ")[2] for text in page.locator("#results a").all_inner_texts()]


def missed(page, file):
    """The sentences whose fault is not among the first three results."""
    lines = (TESTS / "browser" / file).read_text("utf-8").splitlines()[1:]
    faults, rows = MISTAKES | OTHER_FAULTS, (line.split("\t") for line in lines)
    return [words for name, words in rows if faults[name].title not in found_for(page, words)[:3]]


def test_search_leads_from_a_sentence_to_its_fault(browser, book):
    with reading(browser, book, "search.html") as page:
        assert missed(page, "searches.tsv") == []
        assert len(missed(page, "searches_held_out.tsv")) <= 3
        assert found_for(page, "my bumps are lit from below")[0] == "Green flipped"
        assert found_for(page, "my bumps look like dents")[0] == "Height inverted"
        assert found_for(page, "my map is too dark")[0] == "Read as sRGB"
        assert found_for(page, "there is a seam on my model")[0] in {"No padding", "Seam not split"}
        page.locator("#results a[href^='troubleshooting.html#']").first.click()
        expect(page.locator(":target")).to_be_in_viewport()


def test_the_theme_is_kept_from_page_to_page(browser, book):
    paper = "getComputedStyle(document.body).backgroundColor"
    with reading(browser, book, "glossary.html") as page:
        assert page.evaluate(paper) == "rgb(253, 252, 249)"
        page.locator("#theme").click()
        page.goto(book.address + "api.html")
        assert page.evaluate(paper) == "rgb(21, 23, 28)"


def test_an_unknown_lab_or_preset_gets_a_sentence_and_stays_text(browser, book):
    with reading(browser, book, "lab.html#<img src=x>") as page:
        expect(page.locator("#problem")).to_contain_text("no lab called <img src=x>.")
        page.goto(book.address + "lab.html#light:');1/0")
        expect(page.locator("#problem")).to_contain_text("no preset called ');1/0. It has")
        reads(live(page.locator(".cell")), labs.light().readout)


def test_a_lab_works_in_the_iframe_of_another_page(browser, book):
    with reading(browser, book, "licenses.html") as page:
        documented = re.search(
            "```html(.*?)```", (ORIGINALS / "docs/book.md").read_text("utf-8"), re.S
        )
        page.set_content(documented[1].replace("BOOK/", book.address))
        frame = page.frame_locator("iframe")
        reads(live(frame.locator(".cell")), labs.light().preset("Grazing light").readout)
        expect(frame.locator("header")).to_be_hidden()
        heights = []
        for width in (1280, 390):
            page.set_viewport_size({"width": width, "height": 1000})
            page.frames[1].wait_for_function(FITS.replace("WIDTH", str(width)), timeout=10_000)
            heights.append(page.locator("iframe").bounding_box()["height"])
        assert heights[0] < heights[1]


def test_a_wide_figure_is_readable_on_a_phone_and_plumbing_is_folded(browser, book):
    with reading(browser, book, "01_encoding.html", java_script_enabled=False, **PHONE) as page:
        figures = page.locator(".tiles")
        assert figures.count() >= 3
        for figure in figures.all():
            scale = "image => image.offsetWidth / image.getAttribute('width')"
            assert figure.locator("img").first.evaluate(scale) > 0.79
        shown = "".join(page.locator(".code:visible").all_inner_texts())
        assert "def decode" in shown and "labs.rotate_normal" not in shown


@pytest.mark.sweep
def test_without_webgl_python_draws_the_lab(browser, book):
    with reading(browser, book, "lab.html#light", NO_WEBGL) as page:
        lab = live(page.locator(".cell"))
        expect(lab.get_by_label("WebGL is missing")).to_be_visible()
        press(lab, "Grazing light")
        reads(lab, labs.light().preset("Grazing light").readout)
    console_errors.clear()  # pythreejs tries before the lab replaces its view, and complains.


@pytest.mark.parametrize(
    "file", some_of(["pyodide.asm.wasm", "course.gzip", "anywidget.js"], "course.gzip")
)
def test_a_failed_download_is_told_and_can_be_tried_again(browser, book, file, monkeypatch):
    monkeypatch.setattr(book, "withheld", {file})
    with reading(browser, book, "lab.html#light") as page:
        expect(page.locator("#status")).to_contain_text("A download failed", timeout=60_000)
        book.withheld.clear()
        with page.expect_navigation():
            press(page, "Try again")
        console_errors.clear()
        live(page.locator(".cell").first)
