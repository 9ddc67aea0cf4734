"""Print the figures of docs/accuracy.md that need no browser."""

import os
from dataclasses import replace
from pathlib import Path

import numpy as np
from cases import FOLDER, bake_cases, maps_to_compress, sound_faces, tangent_cases
from decoding import PILLOW, mean_error, read_by_pillow

from course import Mesh, angle_between, compress, labs, with_tangents
from course.mathematics.baking import bake_with_record


def samples(pattern):
    """The fields of the matching files among the larger references, if those are at hand."""
    folder = os.environ.get("COURSE_SAMPLES")
    files = sorted(Path(folder, "reference").glob(pattern)) if folder else []
    return [(file.name, dict(np.load(file))) for file in files]


def tangents(name, mesh, theirs):
    result, sound = with_tangents(mesh), sound_faces(mesh)
    ours, theirs = result.tangents[result.faces][sound], theirs[sound]
    worst, other = (
        angle_between(ours[..., :3], theirs[..., :3]).max(),
        ours[..., 3] != theirs[..., 3],
    )
    print(f"| {name} | {other.size:,} | {worst:.5f}° | {other.sum()} |")


def bake(name, low, high, reach, space, cage, theirs):
    baked = bake_with_record(low, high, len(theirs), reach, space, cage=cage)
    ours_hit, theirs_hit = baked.covered & ~baked.missed, theirs.any(axis=-1)
    errors = angle_between(baked.normals, theirs)[ours_hit & theirs_hit]
    angles = " | ".join(f"{a:.3f}°" for a in (errors.mean(), *np.percentile(errors, [99, 100])))
    print(f"| {name} | {errors.size:,} | {angles} | {(ours_hit != theirs_hit).sum()} |")


def blocks(name, normals, format):
    ours = compress(normals, format)
    theirs = replace(ours, data=np.load(FOLDER / "quicktex.npz")[f"{name} {format}"])
    a, b = mean_error(ours, normals), mean_error(theirs, normals)
    pixels = read_by_pillow(ours).astype(int)
    levels = np.abs(pixels - ours.rgba()[..., : pixels.shape[2]]).max()
    print(f"| {name} | {format} | {a:.3f}° | {b:.3f}° | {a / b - 1:+.0%} | {levels} |")


def main():
    print("Tangents")
    for name, mesh in tangent_cases().items():
        tangents(name, mesh, np.load(FOLDER / "mikktspace.npz")[name])
    for name, fields in samples("mikktspace_*.npz"):
        theirs = fields.pop("corner_tangents")
        tangents(name, Mesh(**fields), theirs)
    print("Baking")
    for name, case in bake_cases().items():
        bake(name, *case, np.load(FOLDER / "blender.npz")[name])
    for name, fields in samples("blender_*.npz"):
        low, high = (
            Mesh(**{key.removeprefix(part): fields[key] for key in fields if key.startswith(part)})
            for part in ("low_", "high_")
        )
        cage = Mesh(fields["cage_positions"], low.faces) if "cage_positions" in fields else None
        theirs = fields["baked"] * fields["covered"][..., None] if cage else fields["baked"]
        bake(name, low, high, 0.15, "tangent", cage, theirs)
    print("Block compression")
    for name, normals in maps_to_compress().items():
        for format in PILLOW:
            blocks(name, normals, format)
    print("Mipmaps")
    lab = labs.mipmaps()
    for name in lab.controls["map"].options:
        for level in (1, 2, 3):
            print(name, level, lab.set(map=name, level=level).readout.splitlines()[0])


if __name__ == "__main__":
    main()
