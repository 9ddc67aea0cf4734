import io
import re
import zipfile

from PIL import Image
from playwright.sync_api import expect
from support.notebook_page import EveryLesson
from support.pages import press, reads

from course.figures.your_renderer import renderer_page
from course.mistakes import pipeline_with
from course.rendering.kit_views import lit_kit_picture

# Compiles and links two shaders with nothing added, and returns the logs.
LINK = """codes => {
    const gl = window.plainContext ??= document.createElement("canvas").getContext("webgl2");
    const program = gl.createProgram();
    const logs = codes.map((code, i) => {
        const shader = gl.createShader(i ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER);
        gl.shaderSource(shader, code);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
        return gl.getShaderInfoLog(shader);
    });
    gl.linkProgram(program);
    return [gl.getProgramParameter(program, gl.LINK_STATUS), ...logs];
}"""
DROP = """(lab, bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "drop.png"));
    lab.querySelector("canvas").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""
COPY = """bytes => navigator.clipboard.write([
    new ClipboardItem({"image/png": new Blob([new Uint8Array(bytes)], {type: "image/png"})})
])"""


def screenshot(*mistakes):
    Image.fromarray(lit_kit_picture(200, pipeline_with(*mistakes))).save(
        file := io.BytesIO(), "PNG"
    )
    return list(file.getvalue())


class TestYourRenderer(EveryLesson):
    name = "11_your_renderer"

    def test_every_listing_compiles_as_it_is_shown(self, lesson):
        listings = lesson.page.locator(".jp-Notebook .jp-RenderedMarkdown pre code")
        shown = [code.strip() for code in listings.all_text_contents()]
        shaders = [code for code in shown if code.startswith("#version")]
        assert len(shaders) == 7 and len(shown) == 15
        for code in shaders:
            if "gl_Position" in code:
                vertex = code
            else:
                assert lesson.page.evaluate(LINK, [vertex, code]) == [True, "", ""]
        # The host's functions are those of the page, which test_engines.py runs.
        functions = [f for code in shown for f in re.findall(r"function .*?^}", code, re.M | re.S)]
        assert len(functions) == 10 and all(function in renderer_page() for function in functions)

    def test_each_step_gets_the_verdict_that_the_text_says(self, lesson):
        labs = lesson.page.locator(".nm-lab:has(.nm-editor)")
        reads(labs.nth(0), "Mistakes: Map ignored (map-ignored), Back face not flipped")
        second = "Mistakes: Mirror scale ignored (mirror-scale-ignored), Back face not flipped"
        reads(labs.nth(1), second)
        reads(labs.nth(2), "Not right yet")
        press(labs.nth(2), "Yours")
        reads(labs.nth(2), "Your shader is right")

    def test_the_downloads(self, lesson):
        with lesson.page.expect_download() as started:
            press(lesson.page, "Download renderer.html")
        assert started.value.path().read_bytes().decode() == renderer_page()
        with lesson.page.expect_download() as started:
            press(lesson.page, "Download the kit")
        assert "kit.glb" in zipfile.ZipFile(started.value.path()).namelist()

    def test_a_screenshot_is_dropped_or_pasted(self, lesson):
        lab = lesson.lab("Prove your renderer")
        lab.evaluate(DROP, screenshot("green-flipped"))
        reads(lab, "Mistake: Green flipped")
        lab.locator("canvas").click()
        lesson.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        lesson.page.evaluate(COPY, screenshot())
        lesson.page.keyboard.press("ControlOrMeta+v")
        reads(lab, "image.png: Your renderer is right")
        lab.evaluate(DROP, screenshot()[:900])
        expect(lab.get_by_role("alert")).to_contain_text("cut off", timeout=60_000)
        reads(lab, "image.png")
