"""Answers to the exercises of lesson 07, as learners write them."""

import numpy as np


def unit(v):
    return v / np.linalg.norm(v, axis=-1, keepdims=True)


def by_areas(uv, a, b, c):
    def area(p, q, r):
        return (q[0] - p[0]) * (r[1] - p[1]) - (r[0] - p[0]) * (q[1] - p[1])

    return [part / area(a, b, c) for part in (area(uv, b, c), area(a, uv, c), area(a, b, uv))]


def by_solving(uv, a, b, c):
    return np.linalg.solve(np.vstack([np.transpose([a, b, c]), np.ones(3)]), [*uv, 1])


def by_cross_products(n, T, B, N):
    rows = np.array([np.cross(B, N), np.cross(N, T), np.cross(T, B)])
    return unit(rows @ n / np.dot(T, rows[0]))


def inverted(n, T, B, N):
    return np.linalg.inv(np.transpose([T, B, N])) @ n


def by_cramer(uv, a, b, c, sign=lambda det: det):
    (x, y), (x1, y1), (x2, y2) = uv - a, b - a, c - a
    det = sign(x1 * y2 - x2 * y1)
    return (x * y2 - x2 * y) / det, (x1 * y - x * y1) / det


def completed(b1, b2):
    return 1 - b1 - b2, b1, b2


NEARLY = [
    ("barycentric", "changed places", lambda uv, a, b, c: by_areas(uv, a, c, b)),
    ("barycentric", "comes last", lambda *uvs: (*by_cramer(*uvs), 1 - sum(by_cramer(*uvs)))),
    ("barycentric", "never negative", lambda *uvs: [abs(part) for part in by_areas(*uvs)]),
    (
        "barycentric",
        "b2 has the wrong",
        lambda *uvs: completed(*np.multiply(by_cramer(*uvs), (1, -1))),
    ),
    ("barycentric", "sign of det", lambda *uvs: completed(*by_cramer(*uvs, abs))),
]
RIGHT = {
    "barycentric": [by_areas, by_solving],
    "world_to_tangent": [by_cross_products, lambda *given: unit(inverted(*given))],
}
MISTAKEN = [
    ("world_to_tangent", "basis-mismatch", lambda n, T, B, N: unit(np.array([T, B, N]) @ n)),
    ("world_to_tangent", "basis-mismatch", lambda n, T, B, N: (n @ T, n @ B, n @ N)),
    ("world_to_tangent", "basis-mismatch", lambda n, *frame: unit(inverted(n, *map(unit, frame)))),
    ("world_to_tangent", "tbn-transposed", lambda n, *frame: unit(np.linalg.solve(frame, n))),
    ("world_to_tangent", "tbn-transposed", lambda n, *frame: unit(np.transpose(frame) @ n)),
    ("world_to_tangent", "skipped-normalize", inverted),
]
