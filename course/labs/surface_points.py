"""Places on a mesh at which to show its frame."""

import numpy as np

from ..mathematics.arrays import Floats, Ints
from ..mathematics.frames import bitangent
from ..mathematics.mesh import Mesh, face_normals
from ..mathematics.vectors import length, unit
from ..rendering.camera import Camera

CAMERA = Camera(24, 26, half_height=1.6)
SurfacePoint = tuple[int, tuple[float, ...]]  # A face, and barycentric weights in it.


def spread_out(mesh: Mesh, count: int = 11, apart: float = 0.9) -> Ints:
    """Faces well apart from one another. The first one is in plain view."""
    centers = mesh.positions[mesh.faces].mean(axis=1)
    seen = centers @ CAMERA.axes.T
    aside = length(seen[:, :2] - (-0.3, 0.0))[:, 0]
    chosen = [int((face_normals(mesh) @ CAMERA.axes[2] + 0.3 * seen[:, 2] - aside).argmax())]
    distance = length(centers - centers[chosen[0]])[:, 0] - 0.15
    while len(chosen) < count and (distance > apart).any():
        # Taking the nearest face that is far enough away spreads them evenly.
        chosen.append(int(np.where(distance > apart, distance - seen[:, 2], np.inf).argmin()))
        distance = np.minimum(distance, length(centers - centers[chosen[-1]])[:, 0])
    return np.array(chosen)


def frames_at(
    mesh: Mesh, spots: list[SurfacePoint]
) -> tuple[Floats, Floats, Floats, Floats, Floats]:
    """Position, UV, T, B and N at each spot."""
    faces, weights = (np.array(column) for column in zip(*spots, strict=True))
    corners = mesh.faces[faces % len(mesh.faces)]
    at, uv, N, tangent = (
        np.einsum("sc,sck->sk", weights, mesh.field(name)[corners])
        for name in ("positions", "uvs", "normals", "tangents")
    )
    return at, uv, unit(tangent[:, :3]), unit(bitangent(N, tangent)), unit(N)
