"""Lab: hard edges and UV seams, in every combination."""

from dataclasses import replace

import numpy as np

from ...mathematics.vectors import angle_between
from ...rendering.bake_job import BakeJob
from ...widgets.controls import choice, switch
from ...widgets.lab import Lab
from .bake_view import Shown, bake_lab, near_and_far, seam

ON_THE_FRONT = (-0.85, -0.3, 0.43)


def seams() -> Lab:
    """Make the crate's edges hard, smooth or beveled, and split its UVs there or join them."""

    def show(edges: str, split: bool, compression: str) -> Shown:
        plain = BakeJob(edges, split, parts="Panels")
        job, low = replace(plain, compression=compression), plain.low
        panes = near_and_far(job)
        near, far = (seam(pane.scene) for pane in panes)
        vertices = np.hstack([low.positions, low.field("normals"), low.field("uvs")]).round(6) + 0
        readout = (
            f"The shading jumps by {near:.0f}° at the edge, and by {far:.0f}° from afar\n"
            f"{len(np.unique(vertices, axis=0))} vertices on the GPU."
        )
        if compression != "None":
            damage = np.median(angle_between(job.normals, plain.normals)[job.record.covered])
            readout += f" Compression tilts a typical texel by {damage:.1f}°."
        return Shown(job, panes, readout)

    return bake_lab(
        "Hard edges and UV seams",
        "Hard or smooth, split or joined: which of the four combinations leaves a line?",
        {
            "edges": choice("Edges", ["Hard", "Smooth", "Bevel"]),
            "split": switch("Split the UVs"),
            "compression": choice("Compression", ["None", "BC5", "BC1"]),
        },
        show,
        {
            "Split": {"split": True},
            "Smooth, compressed": {"edges": "Smooth", "compression": "BC1", "light": ON_THE_FRONT},
        },
    )
