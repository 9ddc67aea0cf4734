"""The shader's work in NumPy: for still pictures, for measuring errors, and to test the shader."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

import numpy as np

from ..mathematics.arrays import Bools, Bytes, Floats, Ints
from ..mathematics.encoding import nearest_bytes, pack, srgb_curve, undo_srgb_curve
from ..mathematics.frames import Frame
from ..mathematics.lighting import blinn_highlight, phong_highlight, reflect
from ..mathematics.mesh import Mesh, area_vectors
from ..mathematics.mipmaps import toksvig_highlight
from ..mathematics.raster import Fragments
from ..mathematics.sampling import sample
from ..mathematics.shading import ggx_highlight, sky
from ..mathematics.vectors import dot, length, radians_between, unit
from . import mapping
from .camera import Camera
from .material import lit_material
from .scene import ColorMap, FaceColors, Lighting, Material, Scene

Shape = tuple[int, int]
Measure = Literal["degrees", "length", "levels", "texels"]
UNITS: dict[Measure, str] = {
    "degrees": "°",
    "length": " in length",
    "levels": " levels",
    "texels": " texels",
}

MOST_PIXELS = 250_000  # A larger picture is lit in strips, or it would take hundreds of megabytes.
BACKGROUND = (30, 33, 40)
BACK_FACE = (78, 82, 92)
NAN_COLOR = (0, 255, 200)
# From no error to the top of the scale. It grows steadily lighter, so it reads without color.
ERROR_RAMP = np.array([(4, 2, 20), (96, 20, 112), (200, 58, 78), (248, 148, 20), (252, 252, 176)])
AXIS_TINTS = np.array([(255.0, 140, 130), (140, 230, 150), (140, 180, 255)])  # Of x, y and z.


@dataclass(frozen=True, eq=False)
class Surface:
    """What each pixel sees before any light falls on it. The arrays are per fragment."""

    fragments: Fragments
    front: Bools
    normals: Floats
    to_eye: Floats
    color: Floats
    lengths: Floats  # Of the map's vectors, before they were normalized.
    frame: Frame
    uv: Floats  # Where the maps were read.
    position: Floats


def visible(mesh: Mesh, camera: Camera, shape: Shape, cull: bool = False) -> Fragments:
    """The fragments that the camera sees. They also fit a copy with split vertices."""
    drawn = drawn_faces(mesh, camera, cull)
    fragments = camera.look(mesh.positions, mesh.faces[drawn], shape)
    return replace(fragments, face=drawn[fragments.face])


def drawn_faces(mesh: Mesh, camera: Camera, cull: bool) -> Ints:
    """The numbers of all faces or, if `cull`, of those that turn their front to the camera."""
    if not cull:
        return np.arange(len(mesh.faces))
    to_eye = camera.position - mesh.positions[mesh.faces[:, 0]]
    return np.flatnonzero(dot(area_vectors(mesh), to_eye) >= 0)


def surface(scene: Scene, shape: Shape) -> Surface:
    """The scene's surface. It does not depend on the light, so moving that costs little."""
    return unlit_surface(replace(scene, light=(0, 0, 1), lighting=Lighting()), shape)


@lru_cache(maxsize=4)
def unlit_surface(scene: Scene, shape: Shape) -> Surface:
    """The surface at the fragments that the camera sees."""
    cull = scene.back_faces == "culled"
    return surface_at(scene, visible(scene.mesh, scene.camera, shape, cull))


def surface_at(scene: Scene, fragments: Fragments) -> Surface:
    """Interpolate the vertices, sample the map, and carry its normals into the world."""
    at = mapping.interpolated(scene, fragments)
    uv, to_eye = mapping.seen_uv(scene, at), unit(scene.camera.position - at.position)
    normals, lengths = mapping.mapped_normals(scene, at, uv)
    front = at.front | (scene.back_faces == "lit")
    color = paint(scene, fragments, uv, at.frame[2])
    return Surface(fragments, front, normals, to_eye, color, lengths, at.frame, uv, at.position)


def paint(scene: Scene, fragments: Fragments, uv: Floats, N: Floats) -> Floats:
    """The surface's own color: per fragment, or one for all."""
    if scene.triplanar and scene.triplanar.tinted:
        return np.asarray(mapping.shown_weights(scene.triplanar, unit(N)) @ AXIS_TINTS)
    if isinstance(scene.color, ColorMap):
        return sample(scene.color.texels, uv, scene.bilinear)
    if isinstance(scene.color, FaceColors):
        return scene.color.colors[fragments.face]
    return np.array(scene.color, dtype=float)


def shade(scene: Scene, seen: Surface) -> Floats:
    """Each fragment's color in 0..255."""
    if not scene.lighting.gouraud:
        return reflected(scene, seen)
    mesh = scene.framed_mesh
    to_eye = unit(scene.camera.position - mesh.positions)
    vertices = replace(seen, normals=mesh.field("normals"), to_eye=to_eye)
    return seen.fragments.interpolate(mesh.faces, reflected(scene, vertices))


def levels(scene: Scene, shape: Shape) -> Floats:
    """The colors of all fragments in view, in 0..255 and not rounded."""
    return shade(scene, surface(scene, shape))


def reflected(scene: Scene, seen: Surface) -> Floats:
    """The Phong model, in 0..255."""
    steps, terms, n = scene.pipeline, scene.lighting, seen.normals
    light = unit(np.array(scene.light, dtype=float)) @ scene.camera.axes * scene.light_length
    if steps.lambert:
        return steps.to_display(steps.lambert(n, light, seen.color, terms.ambient))
    l, lamp = steps.light_direction(light), np.array(terms.lamp)
    if isinstance(scene.color, Material):
        return under_point_light(scene, seen, l, sample(scene.color.finish, seen.uv))
    if terms.roughness:
        return steps.to_display(modern_material(scene, seen, l))
    lamp = lamp * mapping.light_left(scene, seen.uv, seen.frame, light)
    if terms.self_shadow:
        lamp = lamp * steps.light_share(unit(seen.frame[2]), l)
    rgb = seen.color * (terms.ambient + terms.diffuse * lamp * steps.facing(n, l)) + terms.emission
    if terms.toksvig:
        mean = n * seen.lengths
        rgb += (
            255 * terms.specular * lamp * toksvig_highlight(mean, l, seen.to_eye, terms.shininess)
        )
    elif terms.specular:
        highlight = blinn_highlight if terms.blinn else phong_highlight
        rgb += 255 * terms.specular * lamp * highlight(n, l, seen.to_eye, terms.shininess)
    return steps.to_display(rgb)


def modern_material(scene: Scene, seen: Surface, l: Floats) -> Floats:
    """A matte or mirroring surface with a GGX highlight, lit in linear values, as sRGB."""
    terms, n, v = scene.lighting, seen.normals, seen.to_eye
    matte = terms.ambient + terms.diffuse * scene.pipeline.facing(n, l)
    body = undo_srgb_curve(seen.color) * (sky(reflect(v, n)) if terms.mirror else matte)
    return srgb_curve(body + 255 * terms.specular * ggx_highlight(n, l, v, terms.roughness))


def under_point_light(scene: Scene, seen: Surface, toward: Floats, finish: Floats) -> Floats:
    """A Material under a lamp that lies `toward` from the origin."""
    terms = scene.lighting
    to_lamp = terms.lamp_distance * toward - seen.position
    l = unit(to_lamp)
    lamp = terms.diffuse * terms.lamp_distance**2 / dot(to_lamp, to_lamp)
    lamp *= scene.pipeline.light_share(unit(seen.frame[2]), l)
    lights = np.hstack([lamp, np.full_like(lamp, terms.ambient)])
    return lit_material(seen.normals, l, seen.to_eye, seen.color, finish, lights, scene.camera.axes)


def picture(seen: Surface, colors: Floats) -> Bytes:
    """Fragment colors in their places, with NaN and back faces in colors of their own."""
    colors = np.where(np.isfinite(colors).all(axis=1, keepdims=True), colors, NAN_COLOR)
    colors = np.where(seen.front[:, None], colors, BACK_FACE)
    return nearest_bytes(seen.fragments.picture(colors, BACKGROUND))


def from_afar(scene: Scene) -> Floats:
    """The plane lit texel by texel, and then averaged to one pixel per footprint."""
    (rows, columns, _), k = scene.texels.shape, scene.footprint
    colors = levels(replace(scene, footprint=1), (rows, columns))  # One surface for all distances.
    return np.asarray(colors.reshape(rows // k, k, columns // k, k, 3).mean(axis=(1, 3)))


def lit_picture(scene: Scene, shape: Shape) -> Bytes:
    """The scene as the viewer sees it."""
    if shape[0] * shape[1] > MOST_PIXELS and scene.footprint == 1:
        fragments = visible(scene.mesh, scene.camera, shape, scene.back_faces == "culled")
        strips = (surface_at(scene, strip) for strip in fragments.strips(16))
        return np.vstack([picture(strip, shade(scene, strip)) for strip in strips])
    seen = surface(scene, shape)
    if scene.footprint > 1:
        uv = seen.fragments.interpolate(scene.mesh.faces, scene.mesh.field("uvs"))
        return picture(seen, sample(from_afar(scene), uv, bilinear=False))
    return picture(seen, shade(scene, seen))


def normals_picture(scene: Scene, shape: Shape) -> Bytes:
    """The scene's final normals, as colors. On the plane, that is its normal map."""
    seen = surface(scene, shape)
    return picture(seen, pack(seen.normals))


def errors(right: Scene, wrong: Scene, measure: Measure, shape: Shape) -> Floats:
    """Per fragment, how far `wrong` is from `right`. Both have the same faces and camera."""
    a, b = surface(right, shape), surface(wrong, shape)
    if measure == "degrees":
        return np.degrees(radians_between(a.normals, b.normals))
    if measure == "texels":
        return length((a.uv - b.uv) * right.texels.shape[1::-1])[:, 0]
    if measure == "length":
        return np.abs(length(a.normals) - length(b.normals))[:, 0]
    return np.asarray(np.abs(shade(right, a) - shade(wrong, b)).max(axis=1))


def error_colors(error: Floats, full_scale: float) -> Floats:
    """Errors from 0 to `full_scale` as colors of the ramp, shape (..., 3). NaN stays NaN."""
    stops = np.linspace(0, full_scale, len(ERROR_RAMP))
    return np.stack([np.interp(error, stops, channel) for channel in ERROR_RAMP.T], axis=-1)


def error_picture(
    right: Scene, wrong: Scene, measure: Measure, full_scale: float, shape: Shape
) -> Bytes:
    """The errors, drawn where they occur."""
    colors = error_colors(errors(right, wrong, measure, shape), full_scale)
    return picture(surface(wrong, shape), colors)


def summarize(error: Floats, measure: Measure) -> str:
    """The mean and the largest of some errors, and how many are NaN, in words."""
    finite = error[np.isfinite(error)]
    places = 4 if measure == "length" else 2
    mean, largest = (finite.mean(), finite.max()) if finite.size else (0, 0)
    text = f"mean {mean:.{places}f}{UNITS[measure]}, largest {largest:.{places}f}{UNITS[measure]}"
    if finite.size == error.size:
        return text
    nan = f"NaN (turquoise) in {1 - finite.size / error.size:.1%} of the pixels"
    return f"{nan}; elsewhere {text}" if finite.size else nan


def error_summary(right: Scene, wrong: Scene, measure: Measure, shape: Shape) -> str:
    """`summarize` over the front faces in view."""
    return summarize(errors(right, wrong, measure, shape)[surface(wrong, shape).front], measure)
