"""Lab: five lines that make a shader use a normal map."""

from functools import partial
from typing import Any

import numpy as np

from ...diagnosis.renders.shader import RIGHT_WORDS, ShaderVerdict
from ...exercises.shaders import WHOLE
from ...rendering.first_shader import LINES, UNFINISHED, first_picture
from ...rendering.shader_scene import STRONGBOX
from ...widgets.controls import slider
from ...widgets.lab import Lab
from ...widgets.light_pad import LightPad
from ...widgets.shader_editor import ShaderEditor
from ...widgets.shader_pane import ShaderPane, strongbox_message
from ..your_renderer.shader_readout import verdict_on

SIDE, TURNS = 370, range(0, 50, 5)
FLAT = "The box is still flat.\nLines 1 and 2 bring out its relief."
NEXT_STEP = {
    "map-ignored": FLAT,
    "no-tbn": "There is the relief. Turn the box to see what is left.\n"
    "All its sides are lit alike. Lines 3 to 5 fix that.",
}


def first_shader() -> Lab:
    """Finish a fragment shader, and see it on the strongbox as you type."""
    light, editor = LightPad(value=(0.62, 0.48, 0.62), marked=[True]), ShaderEditor(lines=LINES)
    editor.document = {"key": "Quick start", "vertex": WHOLE.vertex, "fragment": UNFINISHED}
    turn = slider("Turn the box (°)", TURNS.start, TURNS[-1], 0, TURNS.step)
    pane = ShaderPane("", light, editor.own_id, SIDE)
    pane.alt = pane.live.label = "The strongbox, drawn by your shader"
    pane.live.turn_id, pane.live.subject = turn.model_id, strongbox_message(TURNS, 2 * SIDE)

    def draw(turn: int, light: Any) -> str:
        result = pane.live.result
        in_numpy = partial(first_picture, False, turn, np.array(light), SIDE)
        pane.show("Output", STRONGBOX, in_numpy, result.get("problem") != "no WebGL")
        return next_step(verdict_on(result)) if result else FLAT

    def take_result(change: Any) -> None:
        lab.redraw()
        pane.live.judged = change.new["serial"]

    question = "What does a shader need, to use the map?"
    lab = Lab("Your first shader", question, [[pane]], {"turn": turn, "light": light}, draw, {})
    heading, stage, readout, controls, buttons = lab.widget.children
    lab.widget.children = heading, stage, readout, controls, editor, buttons
    lab.widget.add_class("nm-first-shader")
    pane.live.observe(take_result, "result")
    return lab


def next_step(verdict: ShaderVerdict) -> str:
    """The verdict, without its words on the test scene, which this lab does not show."""
    if not verdict.is_judgment:
        return "\n".join(verdict.lines)
    if verdict.lines[0].startswith(RIGHT_WORDS):
        return f"✔ {RIGHT_WORDS}.\nTurn the box: now each side is lit by the way that it faces."
    for mistake in verdict.mistakes:
        return NEXT_STEP.get(mistake.name, f"Not right yet.\n{mistake.cause}")
    return "Not right yet.\nCompare your lines with the text above, or press their numbers."
