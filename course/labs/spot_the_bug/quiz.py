"""Lab: the spot-the-bug quiz."""

from functools import cache, lru_cache, partial
from typing import Any

import ipywidgets

from ...exercises.quiz import MOST_MISTAKES, NOTHING, Round, quiz_round, to_reread
from ...lessons import LESSONS
from ...mathematics.arrays import as_count
from ...mistakes import named, title_of
from ...rendering import render
from ...rendering.camera import Camera
from ...rendering.colors import GOLD, STAGE
from ...rendering.outputs import WIDTH
from ...rendering.own_scene import subsampled
from ...rendering.scene import Triple
from ...widgets.canvas import Canvas
from ...widgets.controls import Value, button, number, switch
from ...widgets.diagram_parts import TexelGrid
from ...widgets.drawing import Drawing
from ...widgets.lab import Lab, Settings
from ...widgets.pane import Pane
from ...widgets.view import View
from ...widgets.work import Work

SIDE, LAST_SEED = 310, 99_999
FIRST_SEED = 61  # Nearly everyone plays the ten rounds from here, so they have to be varied.
ROUNDS = 10  # The rounds of one game.
# `answers` has [the true choice, the given one] for each round's key. `revealed` lists the keys of
# the rounds whose answer was shown before one was given. All of a game is plain data.
NEW_GAME: Settings = {"round": 1, "answers": {}, "revealed": []}


def quiz(seed: int = FIRST_SEED, lessons: int = 10) -> Lab:
    """Name the hidden mistake. `seed` is the first code, and `lessons` how far you have read."""
    seed, lessons = (
        as_count(seed, "seed", 0, LAST_SEED),
        as_count(lessons, "lessons", 1, max(LESSONS)),
    )
    round_for = cache(quiz_round)
    view = View(round_for(seed, lessons).right, 1, WIDTH - SIDE, SIDE)
    canvas = Canvas(SIDE, view.size[1], is_diagram=False)
    links = ipywidgets.Output().add_class("nm-links")

    def asked(values: Settings) -> Round:
        return round_for(values["seed"], values["lessons"])

    def errors_in(now: Round) -> Drawing:
        seen = view.panes[0].scene
        return error_map(now, seen.light, seen.camera, view.shape(160))

    def draw(**values: Any) -> str:
        now, fixed = asked(values), values["fixed"]
        given = None if view.concealed else given_for(values)
        if given == "" and key(values) not in values["revealed"]:
            controls["revealed"].value = [*values["revealed"], key(values)]
        is_open = given is None
        controls["fixed"].disabled = is_open
        caption = "What is wrong? (drag to orbit)" if is_open else title_of(now.hidden)
        view.show([Pane("Fixed", now.right) if fixed and not is_open else Pane(caption, now.shown)])
        canvas.show(its_map(now) if is_open or now.hidden == NOTHING else errors_in(now))
        label_buttons(buttons, now, given_for(values), is_open)
        links.outputs = markdown(where_to_read(now, values))
        return readout(now, given, values)

    def answer(place: int) -> None:
        values = lab.values
        if given_for(values) is None or (view.concealed and key(values) not in values["answers"]):
            now = asked(values)
            lab.set(answers={**values["answers"], key(values): [now.hidden, now.choices[place]]})

    def follow(moved: str, values: Settings) -> Settings:
        new_round = moved in ("seed", "lessons")
        return (
            {"fixed": False, "reveal": False, **view.facing(asked(values).right)}
            if new_round
            else {}
        )

    def go_on() -> None:
        values = lab.values
        if values["round"] == ROUNDS and key(values) not in values["answers"]:
            lab.set(round=ROUNDS + 1)  # The last round was skipped, and the score is still due.
            return
        place = {"round": values["round"] + 1} if values["round"] < ROUNDS else NEW_GAME
        lab.set(seed=next_seed(), **place, **follow("seed", {**values, "seed": next_seed()}))

    def next_seed() -> int:
        return int(controls["seed"].value + 1) % (LAST_SEED + 1)

    buttons = [button("", partial(answer, place)) for place in range(MOST_MISTAKES + 1)]
    controls = {
        "seed": number("Code", 0, LAST_SEED, seed),
        "lessons": number("Up to lesson", 1, max(LESSONS), lessons),
        "fixed": switch("Show it fixed"),
        "reveal": switch("Show the answer"),
        "round": Value(1),
        "answers": Value({}),
        "revealed": Value([]),
        **view.controls,
    }
    game = ["seed", "lessons", *NEW_GAME]
    lab = Lab(
        "Spot the bug",
        "One mistake is hidden here, or none. Move the light, orbit, read the map: which is it?",
        [[view, canvas]],
        controls,
        draw,
        {},
        follow=follow,
        actions={"Next round": go_on},
        extras=[ipywidgets.Box(buttons).add_class("nm-choices"), links],
        own=game,
        work=Work(f"quiz/{seed}/{lessons}", *game),
    )
    lab.widget.add_class("nm-quiz")
    return lab


def its_map(now: Round) -> Drawing:
    """The texels, as the file holds them."""
    drawing, texels = Drawing("The object's normal map"), subsampled(now.shown.texels, 320)
    drawing.heading(SIDE / 2, "Its normal map" + " (blue is not read)" * now.right.two_channel)
    drawing.image(texels, TexelGrid(texels.shape, (4, 30, SIDE - 8, SIDE - 8)).box)
    return drawing


@lru_cache(maxsize=1)
def error_map(now: Round, light: Triple, camera: Camera, shape: render.Shape) -> Drawing:
    """The hidden mistake's error map, as seen from the learner's camera."""
    mistake = named(now.hidden)
    pane = Pane("Error", now.shown, mistake.measure, now.right, mistake.full_scale)
    pane, drawing = pane.as_seen(light=light, camera=camera), Drawing("The error map")
    pane.write_caption(drawing, 0, SIDE)
    drawing.image(pane.picture(shape), TexelGrid(shape, (4, 28, SIDE - 8, SIDE - 30)).box, True)
    summary = render.error_summary(pane.reference or now.right, pane.scene, mistake.measure, shape)
    for row, line in enumerate(reversed(summary.split("; "))):
        drawing.box((0, SIDE + 2 - 16 * row, SIDE, 16), STAGE)
        drawing.text((SIDE / 2, SIDE + 10 - 16 * row), line, GOLD, 12, "center")
    drawing.alt += f": {summary}"
    return drawing


def label_buttons(buttons: list[Any], now: Round, given: str | None, is_open: bool) -> None:
    """One button for each choice. Signs mark the given one and, unless `is_open`, the true one."""
    for place, widget in enumerate(buttons):
        choice = now.choices[place] if place < len(now.choices) else ""
        sign, style = "", ""
        if choice == now.hidden and not is_open:
            sign, style = "✓ ", "success"
        elif given and choice == given:
            sign, style = ("● ", "") if is_open else ("✗ ", "danger")
        with widget.hold_sync():
            widget.layout.display = None if choice else "none"
            widget.description, widget.button_style = sign + title_of(choice), style


def key(values: Settings) -> str:
    """The name under which this round is recorded."""
    return f"{values['seed']}/{values['lessons']}"


def given_for(values: Settings) -> str | None:
    """The learner's answer; "" if the truth is shown without one, and None while it is open."""
    if key(values) in values["answers"]:
        return str(values["answers"][key(values)][1])
    return "" if values["reveal"] or values["round"] > ROUNDS else None


def readout(now: Round, given: str | None, values: Settings) -> str:
    """The round and the score and, once there is an answer, the verdict and its symptom."""
    # In a lecture, the score must not give away a vote whose answer is still hidden.
    left_out = [*values["revealed"], key(values)] if given is None else values["revealed"]
    answers = [pair for name, pair in values["answers"].items() if name not in left_out]
    right, round = sum(hidden == choice for hidden, choice in answers), values["round"]
    place, score = f"Round {min(round, ROUNDS)} of {ROUNDS}", f"Score: {right} of {len(answers)}"
    if given is None:
        meant = f"\nWhat it should show: {now.scene_description}." * bool(now.scene_description)
        return f"{place}. Choose your answer below. {score}{meant}"
    opening = {"": "The", now.hidden: "Yes, the"}.get(given, "No, the")
    lines = [f"{opening} answer is: {title_of(now.hidden)}. {score}. {place}."]
    if given and key(values) in left_out:
        lines[0] += " This round does not count, since its answer was shown."
    if round >= ROUNDS:
        lines.insert(
            0, f"The game is over, with {right} of {ROUNDS} right. Press Next round to play again."
        )
    if now.hidden != NOTHING:
        lines.append(f"The symptom: {named(now.hidden).symptom}")
    if given not in (now.hidden, NOTHING, ""):
        lines.append(f"With {title_of(given)!r}, you would see this: {named(given).symptom}")
    return "\n".join(lines)


def where_to_read(now: Round, values: Settings) -> str:
    """Links to this round's lesson and to those behind the wrong answers, in Markdown."""

    def link(lesson: int) -> str:
        return f"[lesson {lesson:02}]({LESSONS[lesson]}.ipynb)"

    sentences = []
    if key(values) in values["answers"] and now.hidden != NOTHING:
        mistake = named(now.hidden)
        words = f"{mistake.cause} {mistake.lookalike} See {link(mistake.lessons[0])}."
        sentences.append(words.replace("*", r"\*"))
    if lessons := to_reread(values["answers"].values()):
        sentences.append(f"**To reread:** {', '.join(map(link, lessons))}.")
    return " ".join(sentences)


def markdown(text: str) -> tuple[dict[str, Any], ...]:
    """An Output widget's content. Links in that open within JupyterLab, unlike those in HTML."""
    output = {"output_type": "display_data", "data": {"text/markdown": text}, "metadata": {}}
    return (output,) if text else ()
