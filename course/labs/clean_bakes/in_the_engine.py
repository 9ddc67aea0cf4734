"""Lab: a good bake, in an engine that disagrees with the baker."""

from dataclasses import replace

from ...mathematics.baking import pad, texels_of, world_to_tangent
from ...mathematics.frames import bitangent, combine
from ...mathematics.mesh import compacted
from ...mathematics.tangents import with_tangents
from ...mathematics.vectors import FLAT
from ...mistakes import named
from ...mistakes.baking import hardened
from ...rendering.bake_job import BakeJob
from ...rendering.render import error_summary
from ...rendering.sample_scenes import baked_prop, brass
from ...rendering.scene import NormalMap, Scene
from ...samples.hard_surface import with_opposite
from ...widgets.controls import choice
from ...widgets.lab import Lab
from ...widgets.pane import Pane
from .bake_view import Shown, bake_lab


def as_baked(job: BakeJob) -> Scene:
    """The crate, polished, with a highlight in the middle of its front."""
    return replace(baked_prop(job, "Side"), color=brass(0.25))


def other_diagonals(job: BakeJob) -> Scene:
    """The engine cuts each quad the other way, and computes its tangents from that."""
    quads = job.low.faces.reshape(2, -1, 6)[1]
    half = compacted(job.low, quads[:, [0, 1, 5, 1, 2, 5]])
    return replace(as_baked(job), mesh=with_tangents(with_opposite(half)))


def bitangents_per_vertex(job: BakeJob) -> Scene:
    """The baker builds B at the vertices, while the engine builds it in each pixel."""
    low, texels = job.low, texels_of(job.low, (job.size, job.size))
    fields = low.field("normals"), low.field("tangents")
    N, tangent, B = (texels.interpolate(low.faces, f) for f in (*fields, bitangent(*fields)))
    n = combine(job.normals[texels.covered], tangent[:, :3], bitangent(N, tangent), N)
    normals = texels.picture(world_to_tangent(n, tangent[:, :3], B, N), FLAT)
    pad(normals, texels.covered, job.padding)
    return replace(as_baked(job), relief=NormalMap(normals))


DIFFERENCES = {
    "Nothing": as_baked,
    "Green": lambda job: named("green-flipped").apply(as_baked(job)),
    "Triangles": other_diagonals,
    "Normals": lambda job: replace(as_baked(job), mesh=hardened(job.low)),
    "Tangents": lambda job: named("basis-mismatch").apply(as_baked(job)),
    "Bitangents": bitangents_per_vertex,
}


def in_the_engine() -> Lab:
    """Five things on which a baker and an engine can disagree."""

    def show(difference: str, edges: str) -> Shown:
        job = BakeJob(edges, parts="Panels")
        right, wrong = as_baked(job), DIFFERENCES[difference](job)
        readout = (
            f"The engine's normals are off: {error_summary(right, wrong, 'degrees', (96, 96))}"
        )
        return Shown(job, [Pane("In the engine", wrong), Pane("In the baker", right)], readout)

    return bake_lab(
        "The baker and the engine",
        "The bake was perfect. Why are its flat sides dented in the engine?",
        {
            "difference": choice("What differs", list(DIFFERENCES), "Triangles"),
            "edges": choice("Edges", ["Smooth", "Hard"]),
        },
        show,
        {"With hard edges": {"edges": "Hard"}},
    )
