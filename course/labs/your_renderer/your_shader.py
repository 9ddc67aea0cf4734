"""Lab: write a whole shader, and be told what is wrong with it."""

from functools import lru_cache, partial
from hashlib import sha256
from typing import Any

import numpy as np

from ...diagnosis.renders.shader import ShaderVerdict
from ...exercises.method_shaders import METHOD_SHADERS
from ...exercises.shaders import BLANK, ROUNDS, STEPS, WHOLE, Shaders, shader_round
from ...mathematics.arrays import Bytes, Floats
from ...mathematics.vectors import radians_between
from ...mistakes import pipeline_with
from ...rendering.engines import drawn_normals
from ...rendering.kit_views import LAB_SIDE, as_picture, lab_pixels
from ...rendering.render import NAN_COLOR, error_colors
from ...rendering.shader_methods import method_normals, method_picture
from ...rendering.shader_scene import LOOKS, VIEWS, view_picture
from ...widgets.canvas import Canvas
from ...widgets.controls import choice, number, switch
from ...widgets.drawing import Drawing
from ...widgets.lab import Lab, Presets, Settings
from ...widgets.light_pad import LightPad
from ...widgets.pane import error_scale
from ...widgets.shader_editor import ShaderEditor
from ...widgets.shader_pane import PICTURE, ShaderPane
from .shader_readout import WAITING, unset_inputs, verdict_on

FULL_SCALE, MOST_CHARACTERS = 60, 100_000
UNJUDGED = (58, 62, 72)  # The middle part has no map. Black would say that it is right.
VERDICT_OFF = "The verdict is off. The third picture compares with plain normal mapping."
DOCUMENTS = {"Step 1": STEPS[0], "Step 2": STEPS[1], "Step 3": STEPS[2], "Blank": BLANK}
# The lab's question, and the captions of its first and last pictures. A shader of lesson 12 or 13
# is meant to differ from lesson 11's.
AS_A_CHECK = ("Does every part show the same relief as the middle one?", "Correct", "Error")
AS_A_METHOD = ("What does your shader add to plain normal mapping?", "Plain", "Difference")


def your_shader(vertex: str | None = None, fragment: str | None = None) -> Lab:
    """Edit a vertex and a fragment shader in GLSL. One that is not given is the lesson's."""
    own_key, own = given_shaders(vertex, fragment)
    light, editor = LightPad(value=(-0.5, 0.5, 0.707), marked=[True]), ShaderEditor()
    question, first, last = AS_A_METHOD if own.method else AS_A_CHECK
    correct, yours = ShaderPane(first, light), ShaderPane("Yours", light, editor.own_id)
    error_map = Canvas(*yours.size, is_diagram=False).split_at(answers=[0])

    def document(shader: str, round: int) -> tuple[str, Shaders]:
        if shader == "Round":
            return f"Round {round}", shader_round(round)
        return (own_key, own) if shader == "Yours" else (shader, DOCUMENTS[shader])

    def draw(shader: str, round: int, show: str, look: str, **values: Any) -> str:
        key, shaders = document(shader, round)
        editor.document = {"key": key, **sources(shaders)}
        reference, result = WHOLE if shaders.is_lit else STEPS[2], yours.live.result
        correct.live.sources = sources(reference)
        for pane, drawn in ((correct, reference), (yours, shaders)):
            in_numpy = partial(numpy_picture, drawn, show, look, values["light"])
            pane.show(show, look, in_numpy, result.get("problem") != "no WebGL")
        if result.get("key") != key:
            error_map.show(known_error_drawing(shaders, last))
            return WAITING if values["verdict"] else VERDICT_OFF
        verdict = verdict_on(result)
        error_map.show(error_drawing(verdict.errors, last))
        return readout(verdict, unset_inputs(result), values["verdict"], values["names"])

    def take_result(change: Any) -> None:
        lab.redraw()
        yours.live.judged = change.new["serial"]

    def follow(moved: str, values: Settings) -> Settings:
        if moved == "round":
            return {"shader": "Round", "names": False}
        return {"names": values["shader"] != "Round"} if moved == "shader" else {}

    def next_round() -> None:
        round = lab.values["round"]  # The first press begins the round that is set.
        following = round % len(ROUNDS) + 1 if lab.values["shader"] == "Round" else round
        lab.set(shader="Round", round=following, names=False)

    controls = {
        "shader": choice("Shader", ["Yours", *DOCUMENTS, "Round"]),
        "show": choice("Show", VIEWS),
        "look": choice("Map", LOOKS),
        "round": number("Round", 1, len(ROUNDS), 1),
        "verdict": switch("Verdict", True),
        "names": switch("Name the mistake", True),
        "light": light,
    }
    presets: Presets = {name: {"shader": name} for name in DOCUMENTS}
    lab = Lab(
        "Your shader",
        question,
        [[correct, yours, error_map]],
        controls,
        draw,
        presets | {"Round": {"shader": "Round", "names": False}},
        follow=follow,
        actions={"Next round": next_round},
        extras=[editor],
        list_presets=False,
    )
    yours.live.observe(take_result, "result")
    return lab


def sources(shaders: Shaders) -> dict[str, str]:
    """The two texts, as the browser takes them."""
    return {"vertex": shaders.vertex, "fragment": shaders.fragment}


def given_shaders(vertex: str | None, fragment: str | None) -> tuple[str, Shaders]:
    """The caller's shaders, and the key under which any changes to them are kept."""
    if vertex is None and fragment is None:
        return "Yours", WHOLE
    codes = []
    for stage, code in {"vertex": vertex, "fragment": fragment}.items():
        code = getattr(WHOLE, stage) if code is None else code
        if not isinstance(code, str) or len(code) > MOST_CHARACTERS:
            raise ValueError(
                f"{stage}: expected GLSL as text, of {MOST_CHARACTERS:,} letters at most"
            )
        codes.append("\n".join(code.removeprefix("\ufeff").split("\r\n")).replace("\r", "\n"))
    known = (each for each in METHOD_SHADERS.values() if [each.vertex, each.fragment] == codes)
    shaders = next(known, Shaders(codes[0], codes[1]))
    # A lesson's shader goes by its name, so that the changes outlast a new edition of it.
    return shaders.method or sha256(ascii(codes).encode()).hexdigest()[:16], shaders


def readout(verdict: ShaderVerdict, unset: list[str], is_on: bool, names: bool) -> str:
    """A compiler's messages are shown in any case."""
    if not is_on and verdict.is_judgment:
        return "\n".join([VERDICT_OFF, *unset])
    lines = verdict.lines if names else [verdict.summary]
    return "\n".join([lines[0], *unset, *lines[1:]])


def numpy_picture(shaders: Shaders, view: str, look: str, light: Floats) -> Bytes | None:
    """What the shaders draw, if they are the lesson's."""
    if shaders.mistakes is None:
        return None
    if shaders.method:
        return method_picture(shaders.method, look, np.array(light)) if view == "Output" else None
    view = "n" if view == "Output" and not shaders.is_lit else view
    return view_picture(view, pipeline_with(*shaders.mistakes), look, np.array(light))


@lru_cache(maxsize=8)
def known_error_drawing(shaders: Shaders, caption: str) -> Drawing:
    """The error map of the lessons' own shaders, which needs no browser."""
    if shaders.mistakes is None:
        return error_drawing(None, caption)
    right, wrong = (drawn_normals(lab_pixels(), pipeline_with(*m)) for m in ((), shaders.mistakes))
    wrong = method_normals(shaders.method, LOOKS[0]) if shaders.method else wrong
    return error_drawing(np.degrees(radians_between(right, wrong)), caption)


def error_drawing(errors: Floats | None, caption: str) -> Drawing:
    """The error map under its scale."""
    drawing = Drawing("The error of mapped_normal(), on the test map")
    error_scale(drawing, 0, LAB_SIDE, caption, FULL_SCALE, "degrees")
    if errors is None:
        drawing.cover(PICTURE)
    else:
        colors = np.where(np.isnan(errors)[:, None], NAN_COLOR, error_colors(errors, FULL_SCALE))
        colors[~lab_pixels().each(lambda part: part.mapped)] = UNJUDGED
        drawing.image(as_picture(lab_pixels(), colors), PICTURE, smooth=True)
    return drawing
