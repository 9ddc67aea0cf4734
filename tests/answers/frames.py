import math

import numpy as np


def unit(v):
    return np.array(v) / np.linalg.norm(v, axis=-1, keepdims=True)


def cross(a, b):
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def by_solving(p0, p1, p2, uv0, uv1, uv2):
    edges, steps = np.array([p1 - p0, p2 - p0]), np.array([uv1 - uv0, uv2 - uv0])
    N = unit(np.cross(*edges))
    if abs(np.linalg.det(steps)) < 1e-9:
        return unit(np.cross(edges[1], N)), unit(edges[1]), N
    return (*unit(np.linalg.solve(steps, edges)), N)


def tbn_plain(p0, p1, p2, uv0, uv1, uv2, divide=True, guard=True):
    e1, e2 = ([a - b for a, b in zip(p, p0, strict=True)] for p in (p1, p2))
    u1, v1, u2, v2 = uv1[0] - uv0[0], uv1[1] - uv0[1], uv2[0] - uv0[0], uv2[1] - uv0[1]
    det, N = u1 * v2 - u2 * v1, cross(e1, e2)
    if guard and det == 0:
        T, B = e1, cross(N, e1)
    else:
        f = 1 / det if divide else 1
        T = [f * (a * v2 - b * v1) for a, b in zip(e1, e2, strict=True)]
        B = [f * (b * u1 - a * u2) for a, b in zip(e1, e2, strict=True)]
    return [[part / math.hypot(*axis) for part in axis] for axis in (T, B, N)]


def seam_with_sets(faces, w):
    signs = {}
    for face, sign in zip(faces, w, strict=True):
        for vertex in face:
            signs.setdefault(vertex, set()).add(sign)
    return {vertex for vertex in signs if len(signs[vertex]) == 2}


RIGHT = {
    "build_tbn": [by_solving, tbn_plain],
    "tangent_to_world": [
        lambda n, T, B, N: unit(np.column_stack([T, B, N]) @ n),
        lambda n, T, B, N: unit(np.einsum("ijk,kijl->ijl", n, np.float32([T, B, N]))),
    ],
    "orthogonalize": [
        lambda T, N: unit(np.cross(np.cross(N, T), N)),
        lambda T, N: tuple(unit(T - np.dot(N, T) * N)),
    ],
    "handedness": [
        lambda T, B, N: np.sign(np.linalg.det([T, B, N])),
        lambda T, B, N: 1 if sum(np.multiply(cross(N, T), B)) > 0 else -1,
    ],
    "bitangent": [
        lambda N, tangent: [tangent[3] * part for part in cross(N, tangent)],
        lambda N, tangent: np.cross(tangent[..., :3], N) * -tangent[..., 3, None],
    ],
    "seam_vertices": [
        seam_with_sets,
        lambda faces, w: list(set(faces[w < 0].flat) & set(faces[w > 0].flat))[::-1],
    ],
}
MISTAKEN = [
    ("build_tbn", "determinant-sign-dropped", lambda *given: tbn_plain(*given, divide=False)),
    ("build_tbn", "degenerate-uv", lambda *given: tbn_plain(*given, guard=False)),
    ("tangent_to_world", "tbn-transposed", lambda n, T, B, N: unit(np.array([T, B, N]) @ n)),
    ("tangent_to_world", "no-tbn", lambda n, T, B, N: unit(n)),
    ("tangent_to_world", "skipped-normalize", lambda n, T, B, N: n @ np.array([T, B, N])),
    ("orthogonalize", "skipped-normalize", lambda T, N: T - (T @ N) * N),
    ("handedness", "handedness-ignored", lambda T, B, N: np.sign(abs(np.cross(N, T) @ B))),
    ("bitangent", "handedness-ignored", lambda N, tangent: cross(N, tangent)),
    ("seam_vertices", "seam-not-split", lambda faces, w: set(faces[w > 0].flat) & set()),
]


def tbn_with_axes_to_spare(p0, p1, p2, uv0, uv1, uv2):
    T, B, N = tbn_plain(p0, p1, p2, uv0, uv1, uv2)
    (du1, dv1), (du2, dv2) = uv1 - uv0, uv2 - uv0
    return (T, B, N) if du1 * dv2 != du2 * dv1 else ((1, 0, 0), (0, 1, 0), N)


NEARLY = [("build_tbn", "in the triangle's plane", tbn_with_axes_to_spare)]
