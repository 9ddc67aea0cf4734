"""Answers to the exercises of lesson 06, as learners write them."""

import math

import numpy as np


def unit(v):
    return v / np.linalg.norm(v, axis=-1, keepdims=True)


def crosses(mesh):
    corners = mesh.positions[mesh.faces]
    return np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 1])


def faces_in_a_loop(mesh):
    return [unit(np.cross(b - a, c - a)) for a, b, c in mesh.positions[mesh.faces]]


def summed(mesh, key, weight=lambda angle, size: angle):
    sums = {}
    for face, normal in zip(mesh.faces, faces_in_a_loop(mesh), strict=True):
        for i in range(3):
            here, ahead, behind = mesh.positions[np.roll(face, -i)]
            angle = math.acos(unit(ahead - here) @ unit(behind - here))
            share = weight(angle, np.linalg.norm(np.cross(ahead - here, behind - here))) * normal
            sums[key(face[i])] = sums.get(key(face[i]), 0) + share
    return np.array([sums[key(vertex)] for vertex in range(len(mesh.positions))])


def vertices_at_once(mesh):
    p = np.float32(mesh.positions)[mesh.faces]
    cosines = (unit(np.roll(p, 1, 1) - p) * unit(np.roll(p, 2, 1) - p)).sum(-1)
    sums = np.zeros_like(mesh.positions)
    np.add.at(sums, mesh.faces, np.arccos(cosines)[..., None] * unit(crosses(mesh))[:, None])
    return unit(sums)


RIGHT = {
    "face_normals": [faces_in_a_loop, lambda mesh: unit(crosses(mesh))],
    "vertex_normals": [lambda mesh: unit(summed(mesh, int)), vertices_at_once],
    "transform_normal": [
        lambda n, M: unit(np.linalg.inv(M).T @ n),
        lambda n, M: unit(np.linalg.solve(np.transpose(M), n)),
        lambda n, M: unit(np.einsum("ji,rcj->rci", np.linalg.inv(M), n)),
    ],
}
NEARLY = [
    ("vertex_normals", words, lambda mesh, weight=weight: unit(summed(mesh, int, weight)))
    for words, weight in {
        "by their area, not": lambda angle, size: size,
        "all count the same": lambda angle, size: 1,
        "area as well": lambda angle, size: math.degrees(angle) * size,
        "cosine": lambda angle, size: math.cos(angle),
        "outer": lambda angle, size: math.pi - angle,
    }.items()
]
MISTAKEN = [
    ("face_normals", "skipped-normalize", crosses),
    ("vertex_normals", "skipped-normalize", lambda mesh: summed(mesh, int)),
    (
        "vertex_normals",
        "smoothed-hard-edge",
        lambda mesh: unit(summed(mesh, lambda vertex: tuple(mesh.positions[vertex]))),
    ),
    ("transform_normal", "normal-by-model-matrix", lambda n, M: unit(M @ n)),
    ("transform_normal", "normal-by-model-matrix", lambda n, M: M @ n),
    ("transform_normal", "skipped-normalize", lambda n, M: np.linalg.inv(M).T @ n),
]
NEARLY += [
    ("transform_normal", "Transpose it too", lambda n, M: unit(np.linalg.inv(M) @ n)),
    ("transform_normal", "Invert it too", lambda n, M: unit(n @ M)),
]
