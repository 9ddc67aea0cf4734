"""Lab: the mask with mirrored UVs."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...mathematics.frames import handedness
from ...mathematics.mesh import Mesh
from ...mathematics.tangents import face_frames
from ...mathematics.vectors import length, unit
from ...mistakes import named
from ...rendering import sample_scenes
from ...rendering.colors import INK
from ...rendering.own_scene import with_own
from ...rendering.scene import NO_MAP, FaceColors, Scene
from ...widgets import marks
from ...widgets.controls import choice, switch
from ...widgets.lab import Lab
from ...widgets.pane import Pane, mistaken
from ...widgets.view import View
from ..mistake_lab import mistake_readout

FAULTS = {
    "w ignored": "handedness-ignored",
    "Sign dropped": "determinant-sign-dropped",
    "Seam not split": "seam-not-split",
}
AS_PAINTED, MIRRORED = (240, 200, 150), (160, 195, 240)
SEAM = [(0, 0.5, 0.5), (0, -0.7, 0.5)]
CHEEKS = [(-0.52, -0.25, 0.3), (0.52, -0.25, 0.3), (-0.52, 0.7, 0.2), (0.52, 0.7, 0.2)]


def mask(normals: ArrayLike | None = None, mesh: Mesh | None = None) -> Lab:
    """The mask under a movable light, with its frames, its handedness, and three mistakes."""
    plain = with_own(sample_scenes.mask(), normals, mesh)
    w = handedness(*face_frames(plain.mesh))
    tinted = replace(plain, color=FaceColors(np.where(w[:, None] < 0, MIRRORED, AS_PAINTED)))
    wires = marks.wires(plain.mesh) if mesh is None else marks.NO_MARKS
    view = View(plain, height=300)

    def marked(scene: Scene, frames: bool, on_seam: bool = False) -> marks.Marks:
        parts = [frame_marks(scene, SEAM if on_seam else CHEEKS)] if frames else []
        if scene.color is tinted.color and mesh is None:
            for x, text in ((-0.78, "w=-1"), (0.78, "w=+1")):
                parts.append(marks.labels(np.array([[x, -1.3, 0]]), text, INK, 0.11))
        return marks.together(parts)

    def compared(mistake: str, frames: bool, tint: bool) -> list[Pane]:
        *lit, error = mistaken(tinted if tint else plain, named(mistake))
        on_seam = mistake == "seam-not-split"
        return [*(replace(pane, marks=marked(pane.scene, frames, on_seam)) for pane in lit), error]

    def draw(mistake: str, frames: bool, tint: bool, **_: Any) -> str:
        if mistake == "none":
            bare = Pane("The mesh", replace(plain, relief=NO_MAP), marks=wires)
            scene = tinted if tint else plain
            both = Pane("Frames and w", tinted, marks=marked(tinted, True))
            view.show([bare, Pane("With its map", scene, marks=marked(scene, frames)), both])
            before, after = len(plain.mesh.positions), len(plain.framed_mesh.positions)
            return (
                f"{(w < 0).sum():,} of {len(w):,} triangles are mirrored: w = −1, tinted blue\n"
                f"{before:,} vertices, and {after:,} once the seam is split"
            )
        view.show(compared(mistake, frames, tint))
        return mistake_readout(view, named(mistake))

    presets = {
        label: {"mistake": name, "light": named(name).example_scene().light}
        for label, name in FAULTS.items()
    }
    presets["w ignored, and hidden"] = {"mistake": "handedness-ignored", "light": (0.8, 0, 0.6)}
    return Lab(
        "Two cheeks, one texture",
        "Both cheeks use the same texels. Which mistake turns one of them into a dent?",
        [[view]],
        {
            "mistake": choice("Mistake", ["none", *FAULTS.values()]).add_class("nm-answer"),
            "frames": switch("Frames"),
            "tint": switch("Tint by w"),
            **view.controls,
        },
        draw,
        presets,
    )


def frame_marks(scene: Scene, places: ArrayLike) -> marks.Marks:
    """The frames that the shader really uses, at the vertices nearest to these places."""
    mesh = scene.framed_mesh
    distances = length(mesh.positions[:, None] - np.array(places))[..., 0]
    near, _ = np.nonzero(distances == distances.min(axis=0))  # A split vertex has two frames.
    N, tangent = mesh.field("normals")[near], mesh.field("tangents")[near]
    B = scene.pipeline.bitangent(N, tangent)
    return marks.frames(mesh.positions[near], unit(tangent[:, :3], 0), unit(B, 0), N, 0.4)
