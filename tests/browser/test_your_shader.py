"""The shader lab: its editor, and what goes wrong in it."""

import io
import re
from base64 import b64decode

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from support.notebook_page import write_notebook
from support.pages import console_errors, drag, pixels, press, reads
from support.panes import assert_live, expected
from support.servers import until
from support.shaders import DESKTOP, VECTORS, edited

from course import labs
from course.exercises.shaders import ROUNDS, WHOLE
from course.mistakes import MISTAKES

RIGHT = "Your shader is right"
GIVEN = edited(VECTORS, " * hand;", ";")
CELLS = [
    "from course import labs\n(lab := labs.your_shader())",
    f"labs.your_shader({GIVEN[0]!r}, fragment={GIVEN[1].replace(chr(10), chr(13) + chr(10))!r})",
]
TYPE = """(lab, codes) => lab.querySelectorAll("textarea").forEach((area, i) => {
    area.value = codes[i];
    area.dispatchEvent(new Event("input"));
})"""


@pytest.fixture(scope="module")
def notebook(window, server):
    write_notebook(server, "editor", *CELLS)
    with window.in_tab("editor") as running:
        yield running


@pytest.fixture
def lab(notebook):
    lab = notebook.lab("Your shader")
    lab.locator("textarea").last.wait_for()
    return lab


def settled(lab):
    """The readout, once it is about the editor's present text."""
    expect(lab).not_to_have_class(re.compile("nm-judging"), timeout=60_000)
    return lab.locator(".nm-readout").inner_text()


def verdict(lab, shaders):
    lab.evaluate(TYPE, list(shaders))
    return settled(lab)


def named_in(text):
    return [name for name in MISTAKES if name in text]


def test_verdicts_come_by_themselves(notebook, lab):
    reads(lab, f"{RIGHT}. Error: mean 0.0")
    given = notebook.page.locator(".nm-lab").last
    reads(given, "Mistake: w ignored")
    reads(given, "Wrong on: mirrored UVs (top right), mirrored object (bottom left)")
    assert RIGHT not in given.inner_text()


@pytest.mark.parametrize(
    ("pieces", "words"),
    [
        (["vec3 c =", "vec3 c = <b>oops</b> +"], "Fragment shader, line 7: '<'"),
        (["vec3 mapped_normal", "vec3 n", "* mapped_normal", "* n"], "no vec3 mapped_normal()"),
        (["D normal_map", "D normal_map; uniform float k", "* 2.0;", "* k;"], "does not set k."),
    ],
)
def test_bad_input_gets_a_sentence_and_the_text_stays(lab, pieces, words):
    shaders = edited(VECTORS, *pieces)
    text = verdict(lab, shaders)
    assert words in text and RIGHT not in text, text
    assert [area.input_value() for area in lab.locator("textarea").all()] == list(shaders)


def test_an_error_s_line_is_marked_and_the_last_picture_stays(lab):
    verdict(lab, (WHOLE.vertex, WHOLE.fragment))
    picture = lab.get_by_role("img", name="Yours").last
    before = pixels(picture)
    broken = edited(DESKTOP, "float side", "flot side")
    assert "Fragment shader, line 13: 'flot'" in verdict(lab, broken)
    expect(lab.locator(".nm-code-error")).to_have_text("13")
    assert (pixels(picture) == before).all() and before.std() > 30


def test_the_keyboard(notebook, lab):
    area, keyboard = lab.get_by_role("textbox", name="Fragment shader"), notebook.page.keyboard
    area.fill("")
    keyboard.type("void f() {\nx;\n}\n")
    keyboard.press("Tab")
    assert area.input_value() == "void f() {\n    x;\n}\n    "
    keyboard.press("ControlOrMeta+a")
    keyboard.press("Tab")
    assert area.input_value() == "    void f() {\n        x;\n    }\n        "
    keyboard.press("Shift+Tab")
    keyboard.press("ControlOrMeta+z")
    assert area.input_value().startswith("    void")
    keyboard.press("ControlOrMeta+Shift+z")
    assert area.input_value().startswith("void")
    keyboard.press("Escape")
    keyboard.press("Tab")
    expect(lab.get_by_role("button", name="Undo")).to_be_focused()
    assert len(notebook.cells()) == len(CELLS)


def test_no_key_costs_a_line_or_the_editor(notebook, lab):
    area, keyboard = lab.get_by_role("textbox", name="Fragment shader"), notebook.page.keyboard
    area.fill("    x")
    keyboard.press("Shift+Tab")
    keyboard.type("; // Next:\ny")
    assert area.input_value() == "x; // Next:\ny"
    area.fill("a\n    b")
    keyboard.press("ArrowUp")
    keyboard.press("Shift+Tab")
    keyboard.press("Shift+Enter")
    expect(area).to_be_focused()
    assert area.input_value() == "a\n    b"


def test_the_light_moves_while_the_kernel_is_busy(notebook, lab):
    verdict(lab, (WHOLE.vertex, WHOLE.fragment))
    picture = lab.get_by_role("img", name="Correct").last

    def left_lead():
        gray = pixels(picture).mean(axis=-1)
        return gray[:, :90].mean() - gray[:, -90:].mean()

    assert left_lead() > 0
    notebook.python("__import__('time').sleep(60)", wait=False)
    drag(lab.get_by_label("Light direction"), (0.5, 0.5), (0.9, 0.5))
    until(lambda: left_lead() < 0, "the light to move", 20)
    notebook.command("notebook:interrupt-kernel")
    notebook.wait_for_kernel()


@pytest.mark.parametrize(
    "values",
    [
        *({"show": view} for view in ("T", "w", "Texel")),
        *(pytest.param({"show": view}, marks=pytest.mark.sweep) for view in ("N", "B", "n")),
        {"light": (0.6, 0.1, 0.79)},
        {"look": "Bricks"},
        {"shader": "Step 2"},
        *(pytest.param({"shader": f"Step {step}"}, marks=pytest.mark.sweep) for step in (1, 3)),
    ],
    ids=str,
)
def test_each_view_is_what_numpy_draws(notebook, lab, values):
    verdict(lab, (WHOLE.vertex, WHOLE.fragment))
    notebook.python(f"lab.reset().set(**{values})")
    panels = expected(labs.your_shader().set(**values))
    assert_live(lab, panels)

    # A pixel covers many of the bricks' texels, of which the browser takes four and NumPy one.
    # Means of 8x8 pixels even that out.
    size = (34, 34) if "look" in values else (272, 272)

    def difference():
        # A screenshot may be half a pixel off, so read the canvas itself.
        url = lab.get_by_role("img", name="Yours").last.evaluate("canvas => canvas.toDataURL()")
        shown = Image.open(io.BytesIO(b64decode(url.split(",")[1]))).convert("RGB")
        pictures = shown, Image.fromarray(panels[1][0][2][28:])
        a, b = (np.int16(picture.resize(size, Image.Resampling.BOX)) for picture in pictures)
        return np.percentile(np.abs(a - b), 70)

    until(lambda: difference() <= 2, "the same levels", 10)
    notebook.python("lab.reset()")


def test_every_round_has_its_mistakes_and_keeps_them_to_itself(notebook, lab):
    for number, mistakes in enumerate(ROUNDS, 1):
        press(lab, "Next round")
        expect(lab.get_by_role("spinbutton")).to_have_value(str(number))
        reads(lab, "Not right yet")
        assert not named_in(settled(lab))
        lab.get_by_label("Name the mistake").check()
        reads(lab, mistakes[0])
        assert sorted(named_in(settled(lab))) == sorted(mistakes)
    lab.get_by_label("Verdict").uncheck()
    reads(lab, "The verdict is off")
    press(lab, "Reset")


def test_a_verdict_belongs_to_its_text(notebook, lab):
    assert RIGHT not in verdict(lab, edited(VECTORS, "+ m.y", "- m.y"))
    press(lab, "Step 3")
    reads(lab, RIGHT)
    notebook.python(f"assert {RIGHT!r} not in lab.set(shader='Yours').readout")
    reads(lab, "Mistake: Green flipped")


def test_a_lost_context_gets_a_sentence_and_comes_back(notebook, lab):
    verdict(lab, VECTORS)
    notebook.page.evaluate("nmShaderHost.gl.getExtension('WEBGL_lose_context').loseContext()")
    reads(lab, "lost its WebGL context")
    assert verdict(lab, DESKTOP).startswith(RIGHT)
    console_errors[:] = [error for error in console_errors if "CONTEXT_LOST" not in error]


def test_the_text_survives_everything_and_can_be_downloaded(notebook, lab, server):
    mine = edited(VECTORS, "+ m.y", "- m.y /* mine */")
    verdict(lab, mine)
    area = lab.get_by_role("textbox", name="Fragment shader")
    for away in ("Step 1", "Next round"):
        press(lab, away)
        expect(area).not_to_have_value(mine[1])
        press(lab, "Yours")
        expect(area).to_have_value(mine[1])
    press(lab, "Restore")
    expect(area).to_have_value(WHOLE.fragment)
    press(lab, "Undo")
    with notebook.page.expect_download() as started:
        press(lab, "Download")
    assert started.value.path().read_text() == mine[1]
    notebook.run_cell("lab :=")
    notebook.command("docmanager:save")
    notebook.open(server, "editor")
    notebook.command("notebook:run-all-cells")
    reads(lab, "Mistake: Green flipped")
    expect(area).to_have_value(mine[1])


def test_a_shader_that_comes_back_is_not_compiled_again(notebook, lab):
    programs = "key => [...nmShaderHost.programs].find(([text]) => text.includes(key))[1]"
    first, second = ((WHOLE.vertex, f"{WHOLE.fragment}// {word}") for word in ("First", "Second"))
    verdict(lab, first)
    compiled = notebook.page.evaluate_handle(programs, "// First")
    for shaders in (second, first):
        assert verdict(lab, shaders).startswith(RIGHT)
    again = notebook.page.evaluate_handle(programs, "// First")
    assert compiled.evaluate("(a, b) => a === b && a.gl.isProgram(a.own)", again)
