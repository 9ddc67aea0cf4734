"""The two scenes of a FileLab: a file as it is, and after its edits."""

from dataclasses import replace

import numpy as np

from ...diagnosis.edits import Edits
from ...diagnosis.loaded_file import LoadedFile
from ...files.stored_map import shrink
from ...mathematics.arrays import Floats
from ...mathematics.mesh import Mesh
from ...mistakes import named
from ...rendering.camera import Camera
from ...rendering.scene import ColorMap, Lighting, NormalMap, Scene
from ...samples import shapes
from ...widgets import marks
from ..surface_points import frames_at, spread_out

SHAPES = {
    make.__name__.capitalize(): make
    for make in (shapes.cube, shapes.cylinder, shapes.sphere, shapes.torus)
}
EMPTY = Scene(camera=Camera(), lighting=Lighting(specular=0.12))
AS_STORED = Edits()


def panel(rows: int, columns: int) -> Mesh:
    """A plane with the proportions of a map, large enough to fill a pane."""
    plane = shapes.plane(6)
    stretch = np.array([columns, rows, 0]) * 1.42 / max(rows, columns)
    return replace(plane, positions=plane.positions * stretch)


def image_scene(file: LoadedFile, edits: Edits, close_up: bool) -> Scene:
    """An image, to be put on any mesh. Unedited, one that holds no normals is shown as paint."""
    image = file.maps[0]

    def sized(texels: Floats) -> Floats:
        # The view has no mipmaps, and fine detail would sparkle in so few pixels.
        return texels if close_up or max(texels.shape) <= 512 else shrink(texels, 2)

    if edits is AS_STORED and image.report.kind == "not-a-normal-map":
        return replace(EMPTY, color=ColorMap(sized(image.levels[..., :3])))
    return mapped(sized(image.preview(edits)), edits.object_space and not edits.heights)


def model_scene(file: LoadedFile, edits: tuple[Edits, ...], retangent: bool) -> Scene:
    """A model with all of its maps, each after its own edits."""
    previews = [one.preview(own) for one, own in zip(file.maps, edits, strict=True)]
    mesh, texture = file.preview_mesh(previews, retangent)
    object_space = bool(edits) and all(own.object_space for own in edits)
    return replace(mapped(texture, object_space), mesh=mesh)


def mapped(normals: Floats, object_space: bool) -> Scene:
    """The scene with this map. An object-space map has to be drawn without a frame."""
    scene = replace(EMPTY, relief=NormalMap(normals))
    return named("no-tbn").apply(scene) if object_space else scene


def frame_marks(mesh: Mesh) -> marks.Marks:
    """T, B and N as the shader has them, at places well apart."""
    spots = [(int(face), (1 / 3, 1 / 3, 1 / 3)) for face in spread_out(mesh)]
    at, _, T, B, N = frames_at(mesh, list(spots))
    return marks.frames(at, T, B, N, 0.3)
