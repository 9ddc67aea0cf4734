"""Mistakes in lighting (lesson 04)."""

from dataclasses import replace

from ..mathematics.vectors import dot
from ..rendering.pipeline import unchanged
from ..rendering.sample_scenes import domes
from .mistake import Mistake

ENTRIES = (
    Mistake(
        "negative-light",
        "Negative light",
        (4,),
        symptom="Slopes that face away from the light are black, darker than the ambient light.",
        cause="n·l is negative there, and takes light away.",
        fix="Use max(0, n·l).",
        hint="You are right on the lit side. What is n·l on the other?",
        step="facing",
        wrong_step=dot,
        glsl="#define facing(n, l) dot(n, l)",
        example_scene=lambda: replace(domes(), light=(-0.8, 0.4, 0.447)),
        measure="levels",
        full_scale=40,
    ),
    Mistake(
        "light-not-normalized",
        "Light not normalized",
        (4,),
        symptom="Everything lit is too dark or too bright, by the same factor.",
        cause="The light's vector is not of length 1, and n·l is scaled by its length.",
        fix="Normalize the light's direction once, before the dot product.",
        hint="(0, 0, 1) and (0, 0, 2) are one direction. Does your code treat them alike?",
        step="light_direction",
        wrong_step=unchanged,
        glsl="#define light_direction(light) (light)",
        example_scene=lambda: replace(domes(), light=(0, 0.3, 0.8), light_length=0.8544),
        measure="levels",
        full_scale=40,
    ),
)
