import pytest
from support.notebook_page import EveryLesson, OnAPhone
from support.pages import press, reads

import course


@pytest.mark.sweep  # nbval runs the lesson, and the tests of labs move its controls.
class TestBaking(OnAPhone, EveryLesson):
    name = "07_baking"

    def test_the_reach_decides_what_is_hit(self, lesson):
        lab = lesson.lab("Rays in cross-section")
        press(lab, "Just right")
        reads(lab, "40 find their surface")

    def test_another_model_is_baked(self, lesson):
        lab = lesson.lab("Bake it")
        press(lab, "The mask")
        reads(lab, "Baked 128x256: 0 of")

    def test_the_map_is_downloaded(self, lesson):
        with lesson.page.expect_download() as started:
            press(lesson.lab("Bake it"), "Download 8-bit PNG")
        assert course.load_normal_map(started.value.path()).shape == (256, 128, 3)
