"""Lesson 11's shaders: the whole one, the steps that lead to it, and rounds with hidden mistakes.

All are made from the two files of the take-home renderer, by edits.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..mistakes import MISTAKES
from ..rendering.shader import glsl
from .exercise import Edit


@dataclass(frozen=True)
class Shaders:
    """A vertex and a fragment shader. `mistakes` is None for a learner's own code."""

    vertex: str
    fragment: str
    mistakes: tuple[str, ...] | None = None
    is_lit: bool = True  # If False, it draws its normal as a color.
    method: str = ""  # One of lessons 12 and 13, in place of plain normal mapping.

    def edited(self, edits: Sequence[Edit], *mistakes: str) -> "Shaders":
        """A copy with pieces of code replaced. `mistakes` names what is then wrong with it."""
        vertex, fragment = self.vertex, self.fragment
        for old, new in edits:
            assert old in vertex + fragment, old
            vertex, fragment = vertex.replace(old, new), fragment.replace(old, new)
        return replace(self, vertex=vertex, fragment=fragment, mistakes=mistakes)


def between(first: str, after_last: str) -> str:
    """The whole fragment shader's text, from `first` up to the start of `after_last`."""
    return WHOLE.fragment[WHOLE.fragment.index(first) : WHOLE.fragment.index(after_last)]


WHOLE = Shaders(glsl("renderer/vertex.glsl"), glsl("renderer/fragment.glsl"), ())
# Where that shader takes a step of the pipeline, and what it has for the arguments of a define.
TEXEL, SUM = "texture(normal_map, v_uv).rgb", "mat3(T, B, N) * texel"
STEP_CODE = {
    "unpack": (f"{TEXEL} * 2.0 - 1.0", {"color": TEXEL}),
    "bitangent": ("v_tangent.w * cross(N, T)", {"tangent": "v_tangent"}),
    "tangent_to_world": (SUM, {"n": "texel"}),
    "renormalize": (f"normalize({SUM})", {"n": SUM}),
    "back_normal": ("gl_FrontFacing ? n : -n", {}),
}
ROUNDS = (
    ("skipped-decode",),
    ("handedness-ignored",),
    ("tangent-not-transformed",),
    ("green-flipped",),
    ("tbn-transposed",),
    ("normal-by-model-matrix",),
    ("srgb-read", "mirror-scale-ignored"),
    ("xy-exchanged", "back-face-not-flipped"),
    ("map-upside-down", "handedness-ignored"),
    ("skipped-normalize", "tangent-not-transformed"),
)


def shader_edit(name: str) -> Edit:
    """A piece of the whole shader, and what it becomes with that mistake."""
    if edit := MISTAKES[name].shader_edit:
        return edit
    piece, arguments = STEP_CODE[MISTAKES[name].step]
    body = MISTAKES[name].glsl.partition(") ")[2]
    body = body[1:-1] if body.startswith("(") else body
    return piece, re.sub(r"\w+", lambda word: arguments.get(word[0], word[0]), body)


def with_mistakes(shaders: Shaders, *names: str) -> Shaders:
    """The shaders with these mistakes of the catalogue put in."""
    return shaders.edited([shader_edit(name) for name in names], *names)


def shader_round(number: int) -> Shaders:
    """The whole shader with that round's mistakes, and without comments, which are spoilers."""
    wrong = with_mistakes(WHOLE, *ROUNDS[number - 1])
    vertex, fragment = (re.sub(r" *//.*", "", code) for code in (wrong.vertex, wrong.fragment))
    return replace(wrong, vertex=vertex, fragment=fragment)


NORMAL_AS_COLOR = "void main() {\n    color = vec4(mapped_normal() * 0.5 + 0.5, 1.0);\n}\n"
LIGHTING = WHOLE.fragment[WHOLE.fragment.index("uniform sampler2D color_map") :]
STEP_3 = replace(WHOLE.edited([(LIGHTING, NORMAL_AS_COLOR)]), is_lit=False)
STEP_2 = with_mistakes(STEP_3, "mirror-scale-ignored", "back-face-not-flipped")
STEP_1 = STEP_2.edited(
    [
        ("    v_tangent.xyz = normalize(M * tangent.xyz);\n    v_tangent.w = tangent.w;\n", ""),
        ("out vec4 v_tangent;\n", ""),
        ("in vec4 v_tangent;\n", ""),
        ("as are the next two", "as is the next"),
        (between("uniform sampler2D normal_map", "vec3 mapped_normal"), ""),
        (between("    vec3 texel", "    return gl_Front"), "    vec3 n = normalize(v_normal);\n"),
    ],
    "map-ignored",
    "back-face-not-flipped",
)
STEPS = (STEP_1, STEP_2, STEP_3, WHOLE)
BLANK = Shaders(
    """#version 300 es

// Inputs: position, normal, tangent and uv, at locations 0 to 3.
// Uniforms: the mat4s model, view and projection.
""",
    """#version 300 es
precision highp float;

// Define vec3 mapped_normal(), in world space, and a main that writes a color.
// Uniforms: the sampler2Ds normal_map and color_map; the vec3s light_position and eye_position.
""",
)
