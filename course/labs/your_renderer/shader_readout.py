"""What the shader lab says of a result that the browser has sent."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from ...diagnosis.renders.shader import ShaderVerdict, judge_shader
from ...files.errors import printable
from ...widgets.shader_pane import decoded

WAITING = "The verdict appears here once the browser has compiled the two shaders."
PROBLEMS = {
    "no WebGL": "This browser has no WebGL 2, so it cannot compile a shader. Your text is kept.",
    "lost": "The browser has lost its WebGL context. Your text is kept. Edit it to try again.",
    "refused": "WebGL refused to draw. Make the vertex's inputs floats, write an out vec4 color, "
    "and use no block of uniforms.",
    "no function": "The fragment shader has no vec3 mapped_normal(), so there is nothing to check. "
    "Define it without arguments, and return the normal in world space.",
    "endless": "A loop does not end. It was stopped after 5,000 steps in one pixel.",
}
INPUTS = (
    "The lab does not set {names}. It has the mat4s model, view and projection, the sampler2Ds "
    "normal_map, color_map, depth_map and detail_map, and the vec3s light_position and "
    "eye_position."
)
WHOLE_NUMBERS = "GLSL ES does not turn an int into a float by itself: write 2.0, or float(i)."
OWN_VALUES = "In GLSL ES a uniform has no value of its own. Leave that out, or make it a const."
SEMICOLON = "If that line looks right, a semicolon or a bracket is missing in the code above it."
SHOWN_ERRORS = 3


def verdict_on(result: Mapping[str, Any]) -> ShaderVerdict:
    """Either the verdict on the normals, or why there are none."""
    problem = result.get("problem")
    if not problem and (verdict := verdict_on_codes(bytes(result["codes"]))):
        return verdict
    lines = (
        compiler_lines(result["errors"])
        if problem == "errors"
        else [PROBLEMS[problem or "endless"]]
    )
    return ShaderVerdict(lines, summary="\n".join(lines), is_judgment=False)


@lru_cache(maxsize=1)  # Moving the light, and most edits, change no normal.
def verdict_on_codes(codes: bytes) -> ShaderVerdict | None:
    """None if a loop did not end."""
    normals, drawn, is_endless = decoded(codes)
    return None if is_endless else judge_shader(normals, drawn)


def compiler_lines(errors: list[dict[str, Any]]) -> list[str]:
    """The first error of each line, with where it is."""
    firsts = {(error["stage"], error["line"]): error for error in reversed(errors)}
    lines = []
    for error in sorted(firsts.values(), key=errors.index)[:SHOWN_ERRORS]:
        place = (
            f"{error['stage'].capitalize()} shader" if error["stage"] else "The shaders do not link"
        )
        line = f", line {error['line']}" if error["line"] else ""
        lines.append(f"{place}{line}: {printable(error['message'], 240)}")
    if " int'" in errors[0]["message"]:
        lines.append(WHOLE_NUMBERS)
    if "cannot initialize this type of qualifier" in errors[0]["message"]:
        lines.append(OWN_VALUES)
    if "syntax error" in errors[0]["message"]:
        lines.append(SEMICOLON)
    return lines


def unset_inputs(result: Mapping[str, Any]) -> list[str]:
    """A sentence on what the shaders read and the lab does not give, if there is any."""
    names = printable(", ".join(result.get("unknown", ())))
    return [INPUTS.format(names=names)] if names else []
