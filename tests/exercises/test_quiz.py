import json
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from course import labs
from course.exercises.quiz import NOTHING, can_be_seen, quiz_round, with_choice
from course.mistakes import MISTAKES, title_of
from course.rendering import render


@pytest.mark.parametrize("seed", range(30))
def test_every_choice_on_offer_looks_different_from_every_other(seed):
    asked, shape = quiz_round(seed), (100, 100)
    covered = render.surface(asked.right, shape).fragments.covered
    pictures = [render.lit_picture(with_choice(asked.right, c), shape) for c in asked.choices]
    assert asked.hidden in asked.choices and NOTHING in asked.choices and len(asked.choices) >= 3
    for a, b in combinations(pictures, 2):
        assert (np.abs(a.astype(int) - b).max(axis=-1)[covered] >= 20).mean() >= 0.05


def test_only_the_subtle_mistakes_are_left_out():
    assert {name for name in MISTAKES if not can_be_seen(name)} == {
        "truncated",
        "light-not-normalized",
        "hard-edge-not-split",
        "aliased-bake",
    }


def test_a_new_mistake_leaves_the_rounds_of_the_lecture_as_they_are(monkeypatch):
    monkeypatch.setitem(MISTAKES, "a-new-one", replace(MISTAKES["srgb-read"], name="a-new-one"))
    rounds = {seed: quiz_round(seed, lessons=5) for seed in (61, 63, 66)}
    assert {seed: (asked.hidden, asked.choices[:-1]) for seed, asked in rounds.items()} == {
        61: (
            "green-flipped",
            ("green-flipped", "height-banding", "srgb-read", "unsigned-difference"),
        ),
        63: (
            "unsigned-difference",
            ("height-inverted", "offset-before-halving", "skipped-decode", "unsigned-difference"),
        ),
        66: (
            "handedness-ignored",
            ("handedness-ignored", "height-inverted", "seam-not-split", "tbn-transposed"),
        ),
    }


def test_the_last_two_lessons_are_asked_about():
    hidden = {quiz_round(seed, 13).hidden for seed in range(94, 104)}  # Lesson 13 names this game.
    assert {MISTAKES[name].lessons[0] for name in hidden - {NOTHING}} >= {12, 13}


def test_bakes_are_asked_about_and_their_faults_leave_other_scenes_alone():
    assert MISTAKES[quiz_round(26, 14).hidden].lessons == (14,)
    wall = MISTAKES["green-flipped"].example_scene()
    assert MISTAKES["wavy-bake"].apply(wall) is wall


def test_a_round_needs_no_knowledge_of_the_original():
    rounds = [quiz_round(seed, lessons=2) for seed in range(12)]
    assert not any("slope-doubled" in asked.choices for asked in rounds)
    hill = MISTAKES["wrong-border"].scene_description
    seed = next(seed for seed in range(99) if quiz_round(seed, 2).scene_description == hill)
    assert "What it should show: a hill" in labs.quiz(seed, 2).readout


def test_a_seed_repeats_a_round_and_lessons_limit_it():
    rounds = [quiz_round(seed, lessons=2) for seed in range(12)]
    again = quiz_round(3, lessons=2)
    assert (again.choices, again.hidden) == (rounds[3].choices, rounds[3].hidden)
    offered = {name for asked in rounds for name in asked.choices} - {NOTHING}
    assert {min(MISTAKES[name].lessons) for name in offered} == {1, 2}
    assert len({asked.hidden for asked in rounds}) > 4


@pytest.mark.parametrize("lessons", [5, 8, 10])
def test_the_first_ten_rounds_are_varied(lessons):
    first = labs.quiz().values["seed"]
    hidden = [quiz_round(seed, lessons).hidden for seed in range(first, first + 10)]
    assert len(set(hidden)) >= 7 and hidden.count(NOTHING) in (1, 2)


def test_the_lab_is_blind_until_answered_and_counts_first_answers():
    seed = next(seed for seed in range(20) if quiz_round(seed).hidden != NOTHING)
    lab, asked = labs.quiz(seed), quiz_round(seed)
    choices, links = lab.widget.children[3].children[-2:]
    shown = lab.readout + lab.stage[0][0].header.alt
    assert asked.hidden not in shown and title_of(asked.hidden) not in shown
    assert not links.outputs
    choices.children[asked.choices.index(NOTHING)].click()
    choices.children[asked.choices.index(asked.hidden)].click()
    assert lab.readout.startswith(f"No, the answer is: {title_of(asked.hidden)}. Score: 0 of 1")
    lesson = MISTAKES[asked.hidden].lessons[0]
    assert f"**To reread:** [lesson {lesson:02}]" in links.outputs[0]["data"]["text/markdown"]
    lab.actions["Next round"]()
    following = quiz_round(seed + 1)
    choices.children[following.choices.index(following.hidden)].click()
    assert lab.readout.startswith(
        f"Yes, the answer is: {title_of(following.hidden)}. Score: 1 of 2"
    )
    assert "Score: 0 of 0" in lab.reset().readout


def answer(lab, choice=None):
    asked = quiz_round(lab.values["seed"], lab.values["lessons"])
    buttons = lab.widget.children[3].children[-2].children
    buttons[asked.choices.index(choice or asked.hidden)].click()


@pytest.mark.parametrize("skips_the_last", [False, True])
def test_a_game_counts_from_1_and_ends_with_the_score(skips_the_last):
    lab = labs.quiz(lessons=2)
    for number in range(1, 10):
        assert lab.readout.startswith(f"Round {number} of 10.")
        if number != 4:
            answer(lab)
        assert "over" not in lab.readout.splitlines()[0]
        lab.actions["Next round"]()
    lab.actions["Next round"]() if skips_the_last else answer(lab)
    assert lab.readout.startswith(f"The game is over, with {9 - skips_the_last} of 10 right")
    lab.actions["Next round"]()
    assert lab.readout.startswith("Round 1 of 10. Choose your answer below. Score: 0 of 0")


def test_an_answer_that_was_shown_does_not_score():
    lab = labs.quiz().set(reveal=True)
    answer(lab)
    assert lab.readout.startswith("The answer is") and "Score: 0 of 0" in lab.readout


def test_nor_does_one_that_was_shown_and_hidden_again():
    lab = labs.quiz()
    for ticked in (True, False):
        lab.controls["reveal"].value = ticked
    answer(lab)
    assert "Score: 0 of 0" in lab.readout and "does not count" in lab.readout
    lab.actions["Next round"]()
    answer(lab)
    assert "Score: 1 of 1" in lab.set(reveal=True).readout


def test_a_game_can_be_taken_up_again_from_json():
    lab = labs.quiz(lessons=5).set(reveal=True).set(reveal=False)
    for choice in (None, NOTHING, None):
        answer(lab, choice)
        lab.actions["Next round"]()
    names = ["seed", "lessons", "round", "answers", "revealed"]
    game = json.loads(json.dumps({name: lab.values[name] for name in names}))
    assert labs.quiz().set(**game).readout == lab.readout and "Score: 1 of 2" in lab.readout


def test_nan_is_reported_under_the_error_map():
    lab = labs.quiz(68, 8)
    answer(lab)
    assert any("NaN" in shape.get("text", "") for shape in lab.panels[1].drawing.shapes)


def test_flipped_green_is_explained_with_its_lookalike():
    lab = labs.quiz(next(s for s in range(99) if quiz_round(s, 2).hidden == "green-flipped"), 2)
    answer(lab)
    assert "negate w" in lab.widget.children[3].children[-1].outputs[0]["data"]["text/markdown"]
