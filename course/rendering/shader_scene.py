"""The shader lab's scene: its maps, its uniforms, and in NumPy what its shaders draw."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from ..mathematics.arrays import Bytes, Floats
from ..mathematics.encoding import nearest_bytes, pack, srgb_curve, undo_srgb_curve
from ..mathematics.lighting import CLAY, blinn_highlight, facing
from ..mathematics.sampling import sample
from ..mathematics.shading import light_share
from ..mathematics.vectors import dot, unit
from ..samples import kit, maps
from .camera import Camera
from .engines import Points, drawn_normals, normals_at
from .kit_views import LAB_CAMERA, as_picture, lab_pixels
from .pipeline import Pipeline
from .sample_scenes import strongbox

VIEWS = ("Output", "N", "T", "B", "w", "Texel", "n")
LOOKS = ("Test map", "Bricks")
STRONGBOX = "Strongbox"  # The quick start's look.
LIGHT_DISTANCE = 10
W_GRAYS = (90, 255)  # For -1 and +1.
ALL = np.ones(1)


@dataclass(frozen=True, eq=False)
class Look:
    """What the samplers of these names hold."""

    normal_map: Bytes
    color_map: Bytes
    depth_map: Bytes
    detail_map: Bytes


@cache
def look_named(name: str) -> Look:
    """One of LOOKS, or STRONGBOX. A depth is 0 at the highest point, and 255 at the lowest."""
    if name == STRONGBOX:
        return replace(look_named(LOOKS[0]), normal_map=strongbox().texels)
    normals, colors = kit.kit_map(), np.full((1, 1, 3), CLAY, dtype=float)
    heights = kit.relief(kit.texel_centers(64))
    if name == "Bricks":
        normals, colors = nearest_bytes(pack(maps.brick_wall())), maps.brick_colors()
        heights = maps.brick_heights()
    depths = 255 * (heights.max() - heights) / np.ptp(heights)
    return Look(normals, *map(nearest_bytes, (colors, depths, pack(maps.dome_grid(32, 16)))))


@cache
def pixels_with(look: str) -> Points:
    """The lab's pixels, under that look's normal map."""
    return replace(lab_pixels(), texels=look_named(look).normal_map)


def camera_uniforms(camera: Camera = LAB_CAMERA) -> dict[str, Floats]:
    """The matrices and the eye's position, by the names that a shader gives them."""
    view, focal = np.eye(4), camera.distance / camera.half_height
    view[:3, :3], view[2, 3] = camera.axes, -camera.distance
    near, far = camera.distance - 10, camera.distance + 10
    projection = np.diag([focal, focal, (far + near) / (near - far), 0])
    projection[2, 3], projection[3, 2] = 2 * far * near / (near - far), -1
    return {"view": view, "projection": projection, "eye_position": camera.position}


def albedo_at(points: Points, look: str, uv: Floats) -> Floats:
    """The color map at these UVs, in linear values."""
    colors = sample(look_named(look).color_map, uv)
    return undo_srgb_curve(np.where(points.mapped[:, None], colors, CLAY))


def light_position(light: Floats) -> Floats:
    """Where the light pad puts the light, in world space."""
    return LIGHT_DISTANCE * unit(light) @ LAB_CAMERA.axes


def lit(points: Points, n: Floats, albedo: Floats, light: Floats, share: Floats = ALL) -> Floats:
    """What renderer/fragment.glsl makes of the normals, in 0..255, with a share of the light."""
    to_light = light_position(light) - points.positions
    l, v = unit(to_light), unit(LAB_CAMERA.position - points.positions)
    N = unit(normals_at(points, Pipeline(), np.array([0.0, 0, 1]))[0])
    arriving = 100 / dot(to_light, to_light) * facing(n, l) * light_share(N, l) * share
    return srgb_curve(0.03 * albedo + arriving * (albedo + 51 * blinn_highlight(n, l, v, 64)))


def debug_colors(view: str, n: Floats, T: Floats, B: Floats, N: Floats) -> Floats:
    """A debug view. T, B and N are what the shader makes of texels along x, y and z."""
    if view == "w":
        return np.where(dot(np.cross(N, T), B) < 0, *W_GRAYS) * np.ones(3)
    texel = np.hstack([dot(n, T), dot(n, B), dot(n, N)])
    return pack({"T": T, "B": B, "N": N, "Texel": texel, "n": n}[view])


def view_picture(view: str, steps: Pipeline, look: str, light: Floats) -> Bytes:
    """One of VIEWS, for the whole shader with these steps."""
    points = pixels_with(look)
    n = drawn_normals(points, steps)
    if view == "Output":
        albedo = albedo_at(points, look, points.vertex_field("uvs"))
        return as_picture(points, lit(points, n, albedo, light))
    reads = steps.read(steps.encode(steps.export(np.eye(3))))[:, None, None]
    T, B, N = steps.renormalize(normals_at(points, steps, reads)[:, 0])
    return as_picture(points, debug_colors(view, n, T, B, N))
