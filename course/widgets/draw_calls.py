"""From a pane to what the shader needs: buffers, textures and uniforms."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ..mathematics.arrays import Floats
from ..mathematics.encoding import nearest_bytes
from ..mathematics.parallax import METHODS
from ..rendering.material import SOFT_COLORS, SOFT_DIRECTIONS, SURROUND
from ..rendering.render import AXIS_TINTS, BACK_FACE, ERROR_RAMP, NAN_COLOR
from ..rendering.scene import NO_MAP, ColorMap, FaceColors, Material, Scene
from ..rendering.shader import marks_shader, surface_shader
from .marks import Marks
from .pane import Pane
from .scene_sync import DrawCall, Program

WHITE = np.full((1, 1, 3), 255, np.uint8)
NOT_A_NUMBER = 1e9  # As in steps.glsl.


def draw_calls(placed: Iterable[tuple[int, Pane]]) -> list[DrawCall]:
    """The meshes of panes, each with its place in the view, and then their marks."""
    panes = list(placed)
    marks = [marks_draw_call(pane.marks, k) for k, pane in panes if len(pane.marks.positions)]
    return [*(surface_draw_call(pane, k) for k, pane in panes), *marks]


def surface_draw_call(pane: Pane, place: int) -> DrawCall:
    """The mesh of the pane at that place in its view."""
    scene, reference = pane.scene, pane.reference or pane.scene
    color = nearest_bytes(scene.color.texels) if isinstance(scene.color, ColorMap) else WHITE
    finish = nearest_bytes(scene.color.finish) if isinstance(scene.color, Material) else WHITE
    seconds = scene.second_texels, reference.second_texels
    return DrawCall(
        place,
        program(pane),
        *geometry(scene, reference),
        uniforms(scene) | mapping_uniforms(scene, reference) | {"full_scale": pane.full_scale},
        [scene.texels, color, reference.texels, *seconds, finish],
        scene.bilinear,
    )


def program(pane: Pane) -> Program:
    """The shader that draws a pane."""
    scene = pane.scene
    defines = own_defines(scene), own_defines(pane.reference) if pane.reference else ""
    return Program(
        *surface_shader(pane.show, *defines, options(pane)), scene.back_faces == "culled"
    )


def own_defines(scene: Scene) -> str:
    """The defines in which a scene may differ from its reference: its mistakes, and its methods."""
    methods = {
        # Reading a map is much of the work, but a mistake or a detail map can tilt a flat texel.
        "NO_MAP": scene.relief is NO_MAP and not (scene.pipeline.glsl or scene.detail),
        "PARALLAX": scene.parallax,
        "STRENGTH": scene.strength is not None,
        "DETAIL": scene.detail,
        "DERIVATIVES": scene.derivatives,
    }
    return scene.pipeline.glsl + "".join(f"#define {name}\n" for name, on in methods.items() if on)


def options(pane: Pane) -> dict[str, int]:
    """The defines for what the scene does in other than the usual way."""
    scene = pane.scene
    chosen = {
        "COLOR_MAP": isinstance(scene.color, ColorMap) and pane.show in ("lit", "levels"),
        "MATTE": not scene.lighting.specular,
        "GOURAUD": scene.lighting.gouraud,
        "TOKSVIG": scene.lighting.toksvig,
        "SELF_SHADOW": scene.lighting.self_shadow,
        "GGX": bool(scene.lighting.roughness),
        "MATERIAL": isinstance(scene.color, Material) and pane.show == "lit",
        "LIGHT_BACK_FACES": scene.back_faces == "lit",
        "TRIPLANAR": bool(scene.triplanar),
        "FOOTPRINT": scene.footprint * (scene.footprint > 1),
    }
    return {name: int(value) for name, value in chosen.items() if value}


def geometry(scene: Scene, reference: Scene) -> tuple[dict[str, Floats], Any]:
    """Attributes and faces. The reference's mesh may have its vertices split differently."""
    mesh, other = scene.framed_mesh, reference.framed_mesh
    if np.array_equal(mesh.faces, other.faces) and not isinstance(scene.color, FaceColors):
        ours = theirs = np.arange(min(len(mesh.positions), len(other.positions)))
        faces = mesh.faces
    else:
        ours, theirs, faces = mesh.faces.ravel(), other.faces.ravel(), np.arange(mesh.faces.size)
    if isinstance(scene.color, FaceColors):
        tint = scene.color.colors.repeat(3, axis=0)
    else:
        tint = np.full((len(ours), 3), 255 if isinstance(scene.color, ColorMap) else scene.color)
    attributes = {
        "position": mesh.positions[ours],
        "uv": mesh.field("uvs")[ours],
        "tint": tint / 255,
        "normal": mesh.field("normals")[ours],
        "tangent": np.nan_to_num(mesh.field("tangents")[ours], nan=NOT_A_NUMBER),
        "reference_normal": other.field("normals")[theirs],
        "reference_tangent": other.field("tangents")[theirs],
    }
    return attributes, faces


def uniforms(scene: Scene) -> dict[str, Any]:
    """The values that inputs.glsl declares. Its colors run from 0 to 1."""
    terms = scene.lighting
    colors: dict[str, Any] = {
        "emission": terms.emission,
        "back_face": BACK_FACE,
        "nan_color": NAN_COLOR,
        "ramp": ERROR_RAMP,
        "axis_tints": AXIS_TINTS,
    }
    return {
        **{name: (np.ravel(rgb) / 255).tolist() for name, rgb in colors.items()},
        **{name: getattr(terms, name) for name in ("diffuse", "ambient", "specular", "shininess")},
        "lamp": [float(part) for part in terms.lamp],
        "roughness": terms.roughness,
        "lamp_distance": terms.lamp_distance,
        "soft_directions": SOFT_DIRECTIONS.ravel().tolist(),
        "soft_colors": SOFT_COLORS.ravel().tolist(),
        "surround": SURROUND,
        "mirror": int(terms.mirror),
        "blinn": int(terms.blinn),
        "two_channel": int(scene.two_channel),
        "light_length": scene.light_length,
        "map_size": list(scene.texels.shape[1::-1]),
    }


def mapping_uniforms(scene: Scene, reference: Scene) -> dict[str, Any]:
    """The settings of the scene's methods. Those that mapping.glsl declares come twice."""
    values: dict[str, Any] = {}
    for prefix, each in (("reference_", reference), ("", scene)):
        values[f"{prefix}map_strength"] = each.strength or 0
        if each.parallax:
            values[f"{prefix}parallax_method"] = METHODS.index(each.parallax.method)
            values[f"{prefix}parallax_layers"] = each.parallax.layers
            values |= {"depth_scale": each.parallax.scale, "cast_shadows": each.parallax.shadows}
        if each.detail:
            values[f"{prefix}detail_strength"] = each.detail.strength
            values["detail_repeats"] = each.detail.repeats
    return values | (vars(scene.triplanar) if scene.triplanar else {})


def marks_draw_call(marks: Marks, place: int) -> DrawCall:
    """The pane's arrows and letters."""
    attributes = {"position": marks.positions, "offset": marks.offsets, "tint": marks.colors / 255}
    return DrawCall(
        place, Program(*marks_shader()), attributes, np.arange(len(marks.positions)), {}
    )
