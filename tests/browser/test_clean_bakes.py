import pytest
from support.notebook_page import EveryLesson, OnAPhone
from support.pages import press, reads


@pytest.mark.sweep  # test_shader.py draws this lesson's faults, and the book's tests its labs.
class TestCleanBakes(OnAPhone, EveryLesson):
    name = "14_clean_bakes"

    def test_a_preset_bakes_again(self, lesson):
        lab = lesson.lab("The cage")
        press(lab, "Skewed")
        reads(lab, "skewed by 93%")
