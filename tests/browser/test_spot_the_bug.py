from playwright.sync_api import expect
from support.notebook_page import EveryLesson
from support.pages import press, reads

from course.exercises.quiz import NOTHING, quiz_round
from course.lessons import LESSONS
from course.mistakes import MISTAKES, title_of

FIRST_SEED = 66  # As in the lesson.


def asked(seed):
    return quiz_round(seed, lessons=5)


class TestSpotTheBug(EveryLesson):
    name = "09_spot_the_bug"

    def test_playing_until_a_miss_leads_to_its_lesson(self, lesson):
        lab, seed = lesson.lab("Spot the bug"), FIRST_SEED
        press(lab, title_of(asked(seed).hidden))
        reads(lab, f"Yes, the answer is: {title_of(asked(seed).hidden)}. Score: 1 of 1")
        while seed == FIRST_SEED or asked(seed).hidden == NOTHING:
            press(lab, "Next round")
            seed += 1
        reads(lab, "Choose your answer")
        press(lab, NOTHING)
        reads(lab, f"No, the answer is: {title_of(asked(seed).hidden)}. Score: 1 of 2")
        number = MISTAKES[asked(seed).hidden].lessons[0]
        expect(lab).to_contain_text("To reread")
        lab.get_by_role("link", name=f"lesson {number:02}").last.click()
        expect(lesson.page.locator(".jp-mod-current.lm-TabBar-tab")).to_contain_text(
            LESSONS[number]
        )
