"""Lab: the Phong model, term by term."""

from dataclasses import replace
from typing import Any

from numpy.typing import ArrayLike

from ...mathematics.mesh import Mesh
from ...mistakes import named
from ...rendering import render
from ...rendering.own_scene import with_own
from ...rendering.pipeline import Pipeline, unchanged
from ...rendering.sample_scenes import wall
from ...rendering.scene import Lighting, Scene
from ...samples import shapes
from ...widgets.controls import choice, slider, switch
from ...widgets.lab import Lab
from ...widgets.pane import Pane
from ...widgets.view import View

LAMPS = {"White": (1, 1, 1), "Amber": (1, 0.72, 0.35), "Blue": (0.15, 0.4, 1)}
GLOW = (0, 0.6, 1)  # The color that the wall emits.


def zoomed(zoom: int) -> Mesh:
    """A plane with part of the texture on it. It is slightly bent, to have a highlight."""
    plane = shapes.plane(12)
    plane = replace(plane, positions=plane.positions * (1.06, 1, 1))
    focus = (0.17, 0.58) if zoom > 1 else (0.5, 0.5)
    return shapes.bend(replace(plane, uvs=focus + (plane.field("uvs") - focus) / zoom), 50)


def phong_terms(normals: ArrayLike | None = None) -> Lab:
    """Each term of the Phong model by itself, and their sum."""
    base = replace(with_own(wall(), normals), light=(-0.3, 0.42, 0.856))
    view = View(base, panes=4, needs_captions=True)

    def draw(
        lamp: str, emission: int, zoom: int, blinn: bool, nearest: bool, overflow: bool, **rest: Any
    ) -> str:
        strengths = {name: rest[name] for name in ("diffuse", "specular", "ambient", "shininess")}
        glow = (emission * GLOW[0], emission * GLOW[1], emission * GLOW[2])
        terms = Lighting(**strengths, blinn=blinn, lamp=LAMPS[lamp], emission=glow)
        scene = replace(base, mesh=zoomed(zoom), bilinear=not nearest, lighting=terms)
        total = named("overflow").apply(scene) if overflow else scene
        view.show([*single_terms(scene), Pane("= Sum" + ", not clamped" * overflow, total)])
        raw = replace(view.panes[-1].scene, pipeline=Pipeline(to_display=unchanged))
        brightest = render.levels(raw, view.shape()).max(axis=1)
        fate = "wrap around to dark" if overflow else "are clamped"
        return (
            f"The sum reaches {brightest.max():.0f} levels\n"
            f"{(brightest > 255).mean():.1%} of the pixels pass 255 in some channel, and {fate}."
        )

    return Lab(
        "Phong, term by term",
        "The bricks are red. Why is their highlight not?",
        [[view]],
        {
            "diffuse": slider("Diffuse light (×)", 0, 1.5, 0.75, 0.05),
            "specular": slider("Specular light (×)", 0, 1.5, 0.45, 0.05),
            "ambient": slider("Ambient light (×)", 0, 1, 0.25, 0.05),
            "shininess": slider("Shininess (power)", 1, 200, 12),
            "emission": slider("Emission (levels)", 0, 120, 0),
            "zoom": slider("Zoom (×)", 1, 12, 1),
            "lamp": choice("Light's color", list(LAMPS)).add_class("nm-wide"),
            "blinn": switch("Blinn's half vector"),
            "nearest": switch("Nearest texel"),
            "overflow": switch("Skip the clamp"),
            **view.controls,
        },
        draw,
        {
            "Wet": {"diffuse": 0.5, "specular": 0.9, "shininess": 60, "light": (-0.25, 0.2, 0.947)},
            "Blue light": {"lamp": "Blue", "diffuse": 0.9, "specular": 0.8},
            "Texels": {"zoom": 8, "nearest": True},
            "Overflow": {"diffuse": 0.95, "specular": 0.8, "overflow": True},
        },
    )


def single_terms(scene: Scene) -> list[Pane]:
    """The scene with all but one part of its lighting turned off, three times."""
    terms = scene.lighting
    dark = replace(terms, ambient=0, emission=(0, 0, 0))
    parts = {
        "Diffuse": replace(dark, specular=0),
        "+ Specular": replace(dark, diffuse=0),
        "+ Ambient and emission": replace(terms, diffuse=0, specular=0),
    }
    return [Pane(caption, replace(scene, lighting=part)) for caption, part in parts.items()]
