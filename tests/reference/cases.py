"""The inputs that were given to other programs. README.md says how."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from course import Mesh, brick_wall, dome_grid, height_to_normals, vertex_normals
from course.mathematics.mesh import area_vectors, with_normals
from course.samples.bake_meshes import coarse_die, dense_die
from course.samples.noise import smooth_noise
from course.samples.shapes import grid

FOLDER = Path(__file__).parent

KINDS = ["holes", "folded", "mirrored", "collapsed", "slivers", "soup", "crumpled", "pleated"]


def awkward_mesh(kind, seed, cells=8):
    """A mesh with something that makes tangents hard. Its numbers fit float32 exactly."""
    random = np.random.RandomState(seed)
    u, v, faces = grid(cells, cells)
    count = len(u)
    uvs = np.column_stack([u, v]) + random.normal(0, 0.1 / cells, (count, 2))
    positions = np.column_stack([u, v, 0.2 * np.sin(5 * u + seed) * np.cos(4 * v)])
    positions += random.normal(0, (0.5 if kind == "crumpled" else 0.1) / cells, (count, 3))
    some = faces[random.choice(len(faces), len(faces) // 16, replace=False)]
    if kind in ("holes", "crumpled", "soup"):
        faces = faces[random.uniform(size=len(faces)) > 0.3]
    if kind in ("folded", "crumpled", "soup"):
        uvs += random.normal(0, 0.7 / cells, (count, 2))
    if kind == "mirrored":
        uvs = np.abs(np.column_stack([u, v]) - 0.5) @ random.normal(size=(2, 2))
    if kind == "collapsed":  # Triangles without area in UV space.
        uvs[some[:, 0]] = uvs[some[:, 1]]
    if kind == "slivers":  # Triangles without area in space: two corners meet, or three line up.
        meet, line = some[::2], some[1::2]
        positions[meet[:, 0]] = positions[meet[:, 1]]
        positions[line[:, 0]] = (positions[line[:, 1]] + positions[line[:, 2]]) / 2
    normals = vertex_normals(Mesh(positions, faces))
    if kind == "pleated":  # A sheet folded flat onto itself, so that neighbors' frames oppose.
        uvs = np.column_stack([u, v])
        positions = np.column_stack([np.abs(u - 0.5), np.abs(v - 0.25), 0 * u])
        normals = np.tile((0, 0, 1), (count, 1))
    faces = random.permutation(faces)
    turned = (np.arange(3) + random.randint(3, size=(len(faces), 1))) % 3
    fields = [values.astype(np.float32) for values in (positions, uvs, normals)]
    mesh = Mesh(fields[0], np.take_along_axis(faces, turned, axis=1), *fields[1:])
    if kind == "soup":
        return mesh.reindexed(mesh.faces.ravel(), np.arange(mesh.faces.size).reshape(-1, 3))
    return mesh


def tangent_cases():
    """Each kind of awkward mesh, and four rare vertices at which float32 decides the tangent."""
    cases = {kind: awkward_mesh(kind, seed=1) for kind in KINDS}
    rare = {
        "nearly opposite T": ("folded", 80, 888),
        "nearly opposite B": ("crumpled", 79, 1234),
        "beside a sliver": ("slivers", 80, 1388),
        "tip of a needle": ("crumpled", 70, 309),
    }
    for name, (kind, seed, vertex) in rare.items():
        mesh = awkward_mesh(kind, seed, cells=40)
        cases[name] = replace(mesh, faces=mesh.faces[(mesh.faces == vertex).any(axis=1)])
    return cases


def sound_faces(mesh):
    """Which faces have an area both in space and in the map."""
    a, b, c = mesh.uvs[mesh.faces.T]
    uv_area = (b - a)[:, 0] * (c - a)[:, 1] - (b - a)[:, 1] * (c - a)[:, 0]
    return (np.abs(uv_area) > 1e-9) & (np.linalg.norm(area_vectors(mesh), axis=1) > 1e-7)


def arch(cells, bumps):
    u, v, faces = grid(cells, cells)
    x, y = (2 * u - 1) * (1.1 if bumps else 1), (2 * v - 1) * (1.1 if bumps else 1)
    z = -0.4 * x**2 + 0.15 * y**2 + bumps * np.cos(9 * x) * np.sin(7 * y + 1)
    return with_normals(Mesh(np.column_stack([x, y, z]), faces, np.column_stack([u, v])))


def bake_cases():
    """Name: low, high, reach, space and cage."""
    low, high = arch(4, 0), arch(60, 0.04)
    u, v = low.uvs.T
    skewed = np.column_stack([0.03 + 0.6 * u + 0.33 * v, 0.05 + 0.2 * u**2 + 0.7 * v])
    # The left half is mirrored over the right, which comes later and wins.
    folded = np.column_stack([0.04 + 1.4 * np.abs(u - 0.5) + 0.2 * v, 0.03 + 0.9 * v])
    order = np.argsort(u[low.faces].mean(axis=1), kind="stable")
    # Six islands, of which the upper three are mirrored.
    u, v = coarse_die().uvs.T
    islands = np.column_stack([np.where(v > 0.5, 1 - u, u) + 0.013 * v, v + 0.021 * u])
    die = dense_die(40)
    cases = {
        "skewed": (replace(low, uvs=skewed), high, 0.25, "tangent"),
        "mirrored": (replace(low, uvs=skewed * (-1, 1) + (1, 0)), high, 0.25, "tangent"),
        "folded": (replace(low, uvs=folded, faces=low.faces[order]), high, 0.25, "tangent"),
        "hard edges": (replace(coarse_die(False), uvs=islands), die, 0.2, "tangent"),
        "smooth islands": (replace(coarse_die(), uvs=islands), die, 0.2, "tangent"),
        "object space": (replace(coarse_die(), uvs=islands), die, 0.2, "object"),
    }
    cases = {name: (*case, None) for name, case in cases.items()}
    # Pushed out unevenly, as by hand, over UVs at whose fold the tangents split vertices.
    pushes = 0.3 * low.normals + np.random.RandomState(0).uniform(-0.08, 0.08, low.normals.shape)
    low = cases["folded"][0]
    cases["uneven cage"] = low, high, 0.3, "tangent", Mesh(low.positions + pushes, low.faces)
    return cases


def maps_to_compress():
    return {
        "domes": dome_grid(64),
        "wall": brick_wall()[64:128, 16:96],
        "gentle": height_to_normals(smooth_noise(1, 30), 0.3)[:64, :64],
    }
