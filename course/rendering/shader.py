"""The course's one shader, put together from the .glsl files."""

import re
from collections.abc import Mapping
from pathlib import Path

QUOTED = ("steps", "surface", "distance", "material", "parallax", "slopes")
FUNCTION = re.compile(r"^(?:async )?\w+ (\w+)\(.*?^}", re.M | re.S)


def glsl(name: str) -> str:
    """The text of one of the shader's files."""
    return (Path(__file__).parent / name).read_text(encoding="utf-8")


def prefixed(prefix: str) -> str:
    """surface.glsl and mapping.glsl, with `prefix` before the names that they declare."""
    code = glsl("surface.glsl") + glsl("mapping.glsl")
    uniforms = ", ".join(re.findall(r"^uniform \w+ (.*);", code, re.M)).split(", ")
    return re.sub(rf"\b({'|'.join([*functions_in(code), *uniforms])})\b", rf"{prefix}\1", code)


def under(defines: str, code: str) -> str:
    """The code between these defines and their #undefs."""
    undefines = "".join(f"#undef {name}\n" for name in re.findall(r"#define (\w+)", defines))
    return f"{defines}\n{code}\n{undefines}"


def surface_shader(
    show: str, defines: str, reference_defines: str, options: Mapping[str, int]
) -> tuple[str, str]:
    """The vertex and fragment shaders that show "lit", "normals", or a measure of error."""
    chosen = [f"#define {name} {value}" for name, value in options.items()]
    shared = [*chosen, glsl("inputs.glsl"), glsl("steps.glsl")]
    vertex = [*shared, under(defines, glsl("surface.glsl")), glsl("vertex.glsl")]
    fragment = [
        f"#define SHOW_{show.upper()}",
        *shared,
        glsl("parallax.glsl"),
        glsl("slopes.glsl"),
        under(defines, prefixed("")),
        under(reference_defines, prefixed("reference_")),
        glsl("distance.glsl"),
        under(defines, glsl("material.glsl")),
        glsl("fragment.glsl"),
    ]
    return "\n".join(vertex), "\n".join(fragment)


def marks_shader() -> tuple[str, str]:
    """The vertex and fragment shaders of arrows and letters."""
    return "#define VERTEX\n" + glsl("marks.glsl"), glsl("marks.glsl")


def function_source(name: str) -> str:
    """One function of the shader, as it stands in its file."""
    return function_in("".join(glsl(f"{file}.glsl") for file in QUOTED), name)


def functions_in(code: str) -> dict[str, str]:
    """Each function's source in GLSL or JavaScript code, by name. Bodies must be indented."""
    return {match[1]: match[0] for match in FUNCTION.finditer(code)}


def function_in(code: str, name: str) -> str:
    """The source of the function with that name."""
    functions = functions_in(code)
    if name not in functions:
        raise ValueError(f"shader function: expected one of {', '.join(functions)}, got {name!r}")
    return functions[name]
