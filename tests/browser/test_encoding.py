import json
import re

import numpy as np
from playwright.sync_api import expect
from support.notebook_page import EveryLesson, opened
from support.pages import drag, pixels, press, reads
from support.servers import until

SKIPPED = 'def decode(rgb): return np.array(rgb) / 255 * 2 - 1\ncheck("decode", decode)'
CORRECTED = SKIPPED.replace("np.array(rgb) / 255 * 2 - 1", "course.decode(rgb)")


def swatch(lab):
    picture = pixels(lab.locator(".nm-stage"))
    return tuple(picture[len(picture) // 2, int(0.915 * picture.shape[1])])


class TestEncoding(EveryLesson):
    name = "01_encoding"

    def test_a_slider_changes_the_swatch(self, lesson):
        lab = lesson.lab("Rotate a normal")
        tilt, direction = lab.locator(".noUi-base").all()
        drag(direction, (0.03, 0.5), (-0.2, 0.5))
        drag(tilt, (0.5, 0.5), (1.2, 0.5))
        until(lambda: swatch(lab) == (255, 128, 128), "the color of +x")
        drag(tilt, (1, 0.5), (-0.2, 0.5))
        until(lambda: swatch(lab) == (128, 128, 255), "the color of flat")

    def test_a_typed_color_gives_its_normal(self, lesson):
        lab = lesson.lab("Rotate a normal")
        press(lab, "Flat")
        for box, level in zip(lab.locator("input").all(), ("37", "128", "218"), strict=True):
            box.fill(level)
            box.press("Enter")
        reads(lab, "−0.707")
        until(lambda: swatch(lab) == (37, 128, 218), "the typed color")

    def test_pointing_at_a_texel(self, lesson):
        lab = lesson.lab("Point at a texel")
        canvas = lab.locator("canvas")
        scale = canvas.bounding_box()["width"] / 816
        canvas.hover(position={"x": (10 + 100.5) * scale, "y": (28 + 60.5) * scale})
        reads(lab, re.compile("Row (59|60|61), column (99|100|101) "))

    def test_a_wrong_answer_is_named_and_then_corrected(self, lesson):
        cell = lesson.run_cell("def decode(", 'def decode(rgb): ...\ncheck("decode", decode)')
        expect(cell.locator(".nm-feedback")).to_contain_text("not tried yet")
        lesson.run_cell("decode=decode")
        reads(lesson.lab("Your decode"), "is not written yet")
        lesson.run_cell("def decode(", SKIPPED)
        expect(cell.locator(".nm-feedback")).to_contain_text("Not normalized (skipped-normalize)")
        cell.get_by_text("Hint 1").click()
        expect(cell.get_by_text("Undo the steps of encode")).to_be_visible()
        lesson.run_cell("decode=decode")
        reads(lesson.lab("Your decode"), "Yours against the reference")
        assert "mean 0.00 " not in lesson.lab("Your decode").inner_text()
        lesson.run_cell("def decode(", CORRECTED)
        expect(cell.locator(".nm-feedback")).to_contain_text("right, in all")
        lesson.run_cell("decode=decode")
        reads(lesson.lab("Your decode"), "largest 0.00 levels")

    def test_saved_and_reopened_it_shows_pictures(self, lesson, browser, server):
        count, file = lesson.page.locator(".nm-lab").count(), server.folder / f"{self.name}.ipynb"
        lesson.command("docmanager:save")
        until(lambda: "course.decode(rgb)" in file.read_text(encoding="utf-8"), "the save")
        assert "widget-view" not in json.dumps(json.loads(file.read_bytes())["cells"])
        lesson.page.evaluate("() => jupyterapp.serviceManager.sessions.shutdownAll()")
        with opened(browser, server, self.name, run=False) as again:
            outputs = again.page.locator(".jp-CodeCell:has-text('labs.') .jp-OutputArea img")
            expect(outputs).to_have_count(count)
            assert all(np.ptp(pixels(picture)) > 100 for picture in outputs.all())
            assert again.errors() == []
