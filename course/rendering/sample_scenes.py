"""The scenes that run through the course.

Each is made once. Maps and meshes compare by identity, so a new copy would have its map encoded,
its tangents computed and its pixels drawn all over again.
"""

from dataclasses import replace
from functools import cache

import numpy as np

from ..mathematics.mesh import Mesh
from ..mathematics.sampling import sample
from ..mathematics.vectors import FLAT
from ..samples import maps, shapes
from ..samples.masonry import masonry_textures
from ..samples.strongbox import low_poly, strongbox_textures
from ..samples.textures import Textures
from .bake_job import BakeJob
from .camera import Camera
from .pipeline import Pipeline
from .scene import (
    NO_MAP,
    THREE_QUARTERS,
    ColorMap,
    HeightMap,
    Lighting,
    Material,
    NormalMap,
    Parallax,
    Scene,
    Triplanar,
    unmapped,
)

WALL_DEPTH = 0.06  # With parallax, as a share of the wall's width.
# A smooth box's own normals turn away from a light that its sides still face, and must not dim it.
BY_MAP_ALONE = Pipeline(
    light_share=lambda N, l: np.ones_like(N[..., :1]), glsl="#define light_share(N, l) 1.0\n"
)
# Of lesson 14's props: a camera, and a light that puts a highlight where the faults are.
FRAMINGS = {
    "Whole": (Camera(30, 20, distance=9, half_height=1.6), (-0.68, -0.1, 0.73)),
    "Corner": (Camera(38, 22, distance=9, half_height=0.95), (0.18, -0.5, 0.85)),
    "Side": (Camera(18, 12, distance=9, half_height=1.5), (-0.55, -0.2, 0.81)),
    "Can": (Camera(22, 12, distance=9, half_height=1.35), (-0.3, 0.3, 0.9)),
    "Edge": (Camera(45, 22, distance=9, half_height=0.8), (0.0, -0.5, 0.87)),
}
unmapped_once = cache(unmapped)


def showpiece_scene(textures: Textures) -> Scene:
    """A plane with these textures, under a point light."""
    material, lighting = Material(textures.albedo, textures.finish), Lighting(1.7, 0.7)
    return Scene(NormalMap(textures.normals), color=material, lighting=lighting)


@cache
def strongbox() -> Scene:
    """The prop, seen from a corner."""
    scene, camera = (
        showpiece_scene(strongbox_textures()),
        Camera(-26, 16, distance=7, half_height=1.41),
    )
    light = (0.7, 0.3, 0.65)
    return replace(scene, mesh=low_poly(), camera=camera, light=light, back_faces="culled")


@cache
def masonry() -> Scene:
    """The stone wall, under a light that grazes it."""
    scene = showpiece_scene(masonry_textures())
    return replace(scene, lighting=Lighting(2.6, 0.3, lamp_distance=2.4), light=(-0.6, 0.68, 0.42))


@cache
def domes() -> Scene:
    """The dome grid, in clay."""
    return Scene(NormalMap(maps.dome_grid()))


@cache
def wall_heights() -> HeightMap:
    """The brick wall's relief."""
    return HeightMap(maps.brick_heights() * 255, maps.BRICK_STRENGTH / 255, tile=True)


@cache
def wall() -> Scene:
    """The brick wall in its colors, made from its heights."""
    lighting = Lighting(diffuse=0.95, ambient=0.2)
    return Scene(wall_heights(), color=ColorMap(maps.brick_colors()), lighting=lighting)


@cache
def wall_on(shape: str) -> Scene:
    """The brick wall on one of `shapes`, named."""
    return replace(wall(), mesh=getattr(shapes, shape)(), camera=THREE_QUARTERS)


@cache
def deep_wall() -> Scene:
    """The wall at an angle, with parallax, and a normal map of the same depth."""
    heights = wall_heights()
    relief = replace(heights, strength=WALL_DEPTH * heights.levels.shape[1] / 255)
    camera, light = Camera(-50, 14, half_height=1.25), (0.3, 0.55, 0.78)
    parallax = Parallax(heights, WALL_DEPTH)
    return replace(wall(), relief=relief, parallax=parallax, camera=camera, light=light)


def carved(scene: Scene, cells: int) -> Scene:
    """A plane with parallax, as a high-poly mesh whose vertices really lie at their depths."""
    way = scene.parallax
    return replace(scene, mesh=sunken_plane(way.heights, way.scale, cells)) if way else scene


def sunken_plane(heights: HeightMap, scale: float, cells: int) -> Mesh:
    """A displaced plane. It keeps the flat plane's frame, so the normal map still applies."""
    plane = shapes.plane(cells)
    depths = 1 - sample(heights.levels[..., None], plane.field("uvs")) / 255
    positions = plane.positions - 2 * scale * depths * FLAT  # The plane is 2 wide.
    return replace(plane, positions=positions, tangents=np.tile((1, 0, 0, 1), (len(depths), 1)))


@cache
def stone() -> HeightMap:
    """The relief of cracked stone."""
    return HeightMap(maps.stone_heights() * 255, 7 / 255, tile=True)


@cache
def rock() -> Scene:
    """A rock without UVs, under three projections of cracked stone."""
    mesh, camera, light = unmapped(shapes.rock()), Camera(40, 32), (-0.3, 0.45, 0.84)
    scene = Scene(stone(), mesh, camera=camera, light=light, triplanar=Triplanar())
    return replace(scene, back_faces="culled")  # None can be seen, and they would cost time.


@cache
def mask() -> Scene:
    """The mask with mirrored UVs, lit from above."""
    relief, light = NormalMap(maps.mask_map()), (0.0, 0.7, 0.714)
    return Scene(relief, shapes.mask(), camera=Camera(), light=light)


@cache
def brass(roughness: float = 0.33) -> Material:
    """A plain metal, on which every fault of a bake shows."""
    return Material(np.array([[(236.0, 180, 104)]]), np.array([[(255, 255 * roughness, 245)]]))


def baked_prop(job: BakeJob, framing: str = "Whole") -> Scene:
    """The job's low-poly with its baked map, in brass."""
    camera, light = FRAMINGS[framing]
    scene = Scene(job, job.low, brass(), camera, light, back_faces="culled")
    return replace(scene, lighting=Lighting(0.8, 0.9, lamp_distance=5), pipeline=BY_MAP_ALONE)


def high_prop(job: BakeJob, framing: str = "Whole") -> Scene:
    """The job's high-poly, seen in the same way."""
    return replace(baked_prop(job, framing), relief=NO_MAP, mesh=unmapped_once(job.high))
