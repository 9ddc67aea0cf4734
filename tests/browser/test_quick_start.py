import io

import numpy as np
from PIL import Image
from support.notebook_page import EveryLesson
from support.pages import press, reads
from support.panes import mismatches
from support.servers import until

from course.rendering.first_shader import first_picture


class TestQuickStart(EveryLesson):
    name = "00_quick_start"

    def test_each_step_of_the_shader_is_told_and_the_last_agrees_with_numpy(self, lesson):
        lab = lesson.lab("Your first shader")
        picture, editor = lab.locator(".nm-shader-picture"), lab.get_by_role("textbox")
        assert editor.bounding_box()["x"] > picture.bounding_box()["x"] + 360
        press(lab, "Fill in line 2")
        reads(lab, "line 17")
        for line, words in {1: "There is the relief", 3: "", 4: "", 5: "is right"}.items():
            press(lab, f"Fill in line {line}")
            reads(lab, words)
        lab.get_by_role("slider").press("End")
        wanted = [("pane", "", first_picture(True, 45, np.array([0.62, 0.48, 0.62]), 370))]

        def agrees():
            shot = Image.open(io.BytesIO(picture.screenshot(style=".nm-pad {opacity: 0}")))
            return not mismatches(shot.convert("RGB"), (0, 0, *shot.size), wanted)

        until(agrees, "the turned box", 20)
        editor.fill(editor.input_value().replace("v_tangent.w * ", "-v_tangent.w * "))
        reads(lab, "Not right yet")
