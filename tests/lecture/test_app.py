from unittest.mock import Mock

import course
from course import labs
from course.exercises.quiz import quiz_round
from course.lecture.app import Lecture
from course.lecture.plans import PLANS
from course.mistakes import title_of


def test_a_lab_is_built_when_it_is_first_shown_and_only_then():
    lecture = Lecture()
    assert lecture.built == {} and lecture.makers["light"] is labs.light
    lecture.navigator.wanted = "light"
    first = lecture.screen.children
    lecture.navigator.wanted = "neighbors"
    lecture.navigator.wanted = "light"
    assert lecture.screen.children == first and list(lecture.built) == ["light", "neighbors"]


def test_a_player_stops_when_its_screen_is_left():
    lecture = Lecture()
    lecture.navigator.wanted = "sweep"
    [player] = lecture.built["sweep"].lab._players
    player.playing = True
    lecture.navigator.wanted = "neighbors"
    assert not player.playing


def test_a_lab_that_cannot_be_built_says_why_and_the_lecture_goes_on():
    lecture = Lecture()
    lecture.makers["baker"] = Mock(side_effect=ImportError("no <library>"))
    lecture.navigator.wanted = "baker"
    assert "no &lt;library&gt;" in lecture.screen.children[0].value
    lecture.navigator.wanted = "neighbors"
    assert lecture.navigator.shown["title"] == lecture.built["neighbors"].lab.title


def test_a_step_sets_its_lab_up_once_and_a_bad_one_says_why():
    lecture = Lecture()
    lecture.navigator.wanted = "rotate_normal:45-left:tilt=90"
    lab = lecture.built["rotate_normal"].lab
    assert (lab.values["direction"], lab.values["red"]) == (180, 0)
    lab.set(red=9)
    for step in ("sweep", "rotate_normal:45-left:tilt=90"):
        lecture.navigator.wanted = step
    assert lab.values["red"] == 9 and lecture.navigator.shown["problem"] == ""
    for setup in ("nosuch", "nosuch=1", "tilt=much", 'tilt="much"'):
        lecture.navigator.wanted = f"rotate_normal:{setup}"
        assert f"cannot be set up as {setup}" in lecture.navigator.shown["problem"]


def show(lecture, step):
    """Turn to a step as the browser does, and return its lab."""
    with lecture.navigator.hold_trait_notifications():
        lecture.navigator.hidden, lecture.navigator.wanted = step.endswith("?"), step.rstrip("?")
    assert not lecture.navigator.shown["problem"]
    return lecture.built[step.rstrip("?").partition(":")[0]].lab


def stroke(lab, x):
    lab.panels[0].trail = [[x, x, 100, True]]
    return lab.values["heights"]


def test_paging_on_and_back_keeps_each_painting():
    lecture = Lecture()
    painting = stroke(show(lecture, "paint"), 100)
    assert show(lecture, "paint:noise=3").values["heights"] is painting
    lab = show(lecture, "paint:brick-wall")
    assert lab.values["heights"] is lab.presets["Brick wall"]["heights"]
    painted_wall = stroke(lab, 150)
    assert show(lecture, "paint").values["heights"] is painting and lab.values["noise"] == 0
    assert show(lecture, "paint:brick-wall").values["heights"] is painted_wall


def choices(quiz):
    return quiz.widget.children[3].children[-2].children


def test_the_quiz_keeps_the_score_of_three_different_rounds():
    lecture, truths = Lecture(), []
    steps = [step for step in PLANS["90-minutes"] if step.startswith("quiz")]
    for vote, answer in zip(steps[::2], steps[1::2], strict=True):
        lab = show(lecture, vote)
        asked = quiz_round(lab.values["seed"], lab.values["lessons"])
        choices(lab)[asked.choices.index(asked.hidden)].click()
        assert f"Score: {len(truths)} of {len(truths)}" in lab.readout
        assert show(lecture, answer).readout.startswith(
            f"Yes, the answer is: {title_of(asked.hidden)}"
        )
        truths.append(asked.hidden)
    assert len(set(truths)) == 3
    assert "Score: 3 of 3. Round 1" in show(lecture, steps[1]).readout


def test_the_quiz_shows_no_answer_while_it_is_hidden():
    def shown(lab):
        buttons = [(button.description, button.button_style) for button in choices(lab)]
        return lab.readout, lab.panels[0].header.alt, lab.panels[1].drawing.alt, buttons

    lecture = Lecture()
    unanswered = shown(show(lecture, "quiz"))
    assert shown(show(lecture, "quiz:reveal=true?")) == unanswered
    assert "The answer is" in show(lecture, "quiz:reveal=true").readout


def test_the_eye_s_ray_ends_at_the_mesh_during_the_vote():
    lecture = Lecture()
    for step in ("eye_ray?", "eye_ray"):
        texts = [shape.get("text") for shape in show(lecture, step).panels[0].drawing.shapes]
        assert ("reads here" in texts) == (step == "eye_ray")


def test_paging_on_and_back_keeps_a_file_that_was_opened():
    lecture = Lecture()
    file = show(lecture, "your_map").open(course.example_file("photo")).values["file"]
    assert show(lecture, "your_map:frames=true").values["file"] is file
    assert show(lecture, "your_map").values["file"] is file
