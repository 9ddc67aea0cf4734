"""The listings and figures of lesson 11, and the renderer to take home."""

from base64 import b64encode
from dataclasses import replace
from difflib import unified_diff
from pathlib import Path

import numpy as np

from ..diagnosis.renders.kit_files import kit_glb
from ..exercises.method_shaders import METHOD_SHADERS, abridged
from ..exercises.shaders import STEPS, WHOLE
from ..files.glb_writer import glb_bytes
from ..files.png import png_bytes
from ..mathematics.arrays import as_count
from ..mathematics.mesh import rotation
from ..mathematics.tangents import with_tangents
from ..rendering.colors import GOLD, INK, SOFT, STAGE
from ..rendering.kit_views import kit_picture
from ..rendering.outputs import WIDTH, Code, LiveOnly, Still
from ..rendering.pipeline import RIGHT
from ..rendering.render import drawn_faces, lit_picture, normals_picture
from ..rendering.sample_scenes import strongbox
from ..rendering.scene import NO_MAP
from ..rendering.shader import function_in, glsl
from ..rendering.shader_scene import VIEWS, look_named, view_picture
from ..samples import kit, shapes
from ..widgets.drawing import Drawing
from ..widgets.stills import paint, wrapped
from .general import download_button

PAGE = "renderer/renderer.html"


def shader_stages() -> Still:
    """The prop on its way through the GPU."""
    scene, side, drawing = strongbox(), WIDTH // 4, Drawing()
    shape = (side, side)
    pictures = [normals_picture(one, shape) for one in (replace(scene, relief=NO_MAP), scene)]
    for place, picture in enumerate([*pictures, lit_picture(scene, shape)], 1):
        drawing.image(picture, (place * side, 28, side, side), smooth=True)
    pixels, _ = scene.camera.project(scene.mesh.positions, shape)
    for face in scene.mesh.faces[drawn_faces(scene.mesh, scene.camera, cull=True)]:
        drawing.polygon(np.add(pixels[face], (0, 28)), None, SOFT, 0.5)
    stages = [("Vertex shader", "places the vertices"), ("Rasterizer", "interpolates N, T and uv")]
    stages += [("Fragment shader", "reads the map,"), ("", "and lights the result")]
    for place, (stage, job) in enumerate(stages):
        drawing.heading((place + (1 if place == 2 else 0.5)) * side, stage)
        drawing.text(((place + 0.5) * side, side + 40), job, INK, 15, "center")
        if place:
            drawing.arrow((place * side - 14, side + 12), (place * side + 14, side + 12), GOLD)
    alt = "A box as triangles, with its mesh's normals, with its map's normals, and lit"
    return Still(paint(drawing, (WIDTH, side + 58)), alt)


def listing(step: int | str, stage: str, folded: bool = False) -> Code:
    """The whole "vertex" or "fragment" shader of step 1, 2, 3 or 4.

    In place of a step, it takes a method: "parallax", "detail", "derivatives" or "triplanar".
    """
    if stage not in ("vertex", "fragment"):
        raise ValueError(f'stage: expected "vertex" or "fragment", got {stage!r:.40}')
    if isinstance(step, str):
        shaders = METHOD_SHADERS[as_method(step)]
    else:
        shaders = STEPS[as_count(step, "step", 1, len(STEPS)) - 1]
    return Code(getattr(shaders, stage), "glsl", f"The whole {stage} shader" if folded else "")


def port(language: str) -> Code:
    """Both of lesson 11's shaders in "HLSL" or "WGSL", folded."""
    if language not in ("HLSL", "WGSL"):
        raise ValueError(f'language: expected "HLSL" or "WGSL", got {language!r:.40}')
    suffix = language.lower()
    return Code(glsl(f"renderer/shaders.{suffix}"), suffix, f"Both shaders in {language}")


def shader_changes(method: str) -> Code:
    """The lines that one of `listing`'s methods takes from lesson 11's shader, and adds to it."""
    old, new = WHOLE.fragment.splitlines(), abridged(as_method(method)).splitlines()
    lines = list(unified_diff(old, new, lineterm="", n=1))[2:]  # Without its heading.
    return Code("\n".join("..." if line[:2] == "@@" else line for line in lines), "diff")


def as_method(name: str) -> str:
    """The name, checked to be a key of METHOD_SHADERS."""
    if name not in list(METHOD_SHADERS):
        raise ValueError(f"method: expected one of {', '.join(METHOD_SHADERS)}, got {name!r:.40}")
    return name


def host_code(*functions: str) -> Code:
    """Functions of the take-home renderer, by name, folded."""
    source = "\n\n".join(function_in(glsl(PAGE), name) for name in functions)
    return Code(source, "javascript", "In JavaScript: " + ", ".join(functions))


def renderer_page() -> str:
    """The one file, with the shaders, two models and their further maps in it."""
    matrix = rotation((1, 0, 0), 24) @ rotation((0, 1, 0), -32) @ np.diag([2.8, 2.8, 2.8, 1])
    cube, bricks = kit.KitPart("cube", with_tangents(shapes.cube()), matrix), look_named("Bricks")
    files = {
        "BRICKS_FILE": glb_bytes([cube], png_bytes(bricks.normal_map), png_bytes(bricks.color_map)),
        "KIT_FILE": kit_glb(),
        "BRICKS_DEPTH": png_bytes(bricks.depth_map),
        "KIT_DEPTH": png_bytes(look_named("Test map").depth_map),
        "DETAIL_FILE": png_bytes(bricks.detail_map),
    }
    pieces = {"VERTEX_SHADER\n": WHOLE.vertex, "FRAGMENT_SHADER\n": WHOLE.fragment}
    pieces |= {name: f"data:;base64,{b64encode(data).decode()}" for name, data in files.items()}
    page = glsl(PAGE)
    for name, piece in pieces.items():
        page = page.replace(name, piece)
    return page


def take_home_renderer() -> LiveOnly:
    """A button that downloads the renderer."""

    def write(folder: Path) -> Path:
        (folder / "renderer.html").write_bytes(renderer_page().encode())
        return folder / "renderer.html"

    return download_button("renderer.html", write)


def kit_parts() -> Still:
    """The test scene's right picture, with each part's name."""
    side, drawing = 540, Drawing()
    drawing.image(kit_picture(side), (0, 0, side, side), smooth=True)
    parts = [*kit.mapped_parts(), kit.unmapped_parts()[0]]
    for part in parts:
        x, y = (part.matrix[:2, 3] * (1, -1) / kit.VIEWED + 1) * side / 2
        for row, line in enumerate(reversed(wrapped(part.name, 13, 118))):
            drawing.box((x - 62, y + 44 - 18 * row, 124, 18), STAGE + "d8")
            drawing.text((x, y + 53 - 18 * row), line.strip(), INK, 13, "center")
    alt = "The test scene's nine parts: " + ", ".join(map(kit.place_name, parts))
    return Still(paint(drawing, (side, side)), alt)


def debug_views() -> Still:
    """N, T, B, w, the texel and n as colors, from a correct shader."""
    drawing, side = Drawing(), 240
    for place, view in enumerate(VIEWS[1:]):
        left, top = place % 3 * side, place // 3 * (side + 24)
        drawing.heading(left + side / 2, view, top)
        picture = view_picture(view, RIGHT, "Test map", np.array([0.0, 0, 1]))
        drawing.image(picture, (left, top + 24, side, side), smooth=True)
    alt = "The test scene's N, T, B, w, texel and n as colors"
    return Still(paint(drawing, (3 * side, 2 * side + 48)), alt)
