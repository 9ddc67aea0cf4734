"""Where rays first meet a mesh. Embree searches if it is installed, and otherwise `box_tree`."""

from dataclasses import dataclass

import numpy as np

from .arrays import Bools, Floats, Ints
from .box_tree import BoxTree
from .mesh import Mesh
from .vectors import cross, dot


@dataclass(frozen=True, eq=False)
class Hits:
    """Which rays hit, and for each of those that did, where."""

    hit: Bools  # (rays,)
    back: Bools  # (rays,): it hit a face from behind.
    face: Ints  # (hits,)
    weights: Floats  # (hits, 3), barycentric

    def interpolate(self, faces: Ints, values: Floats) -> Floats:
        """Per-vertex `values` (vertices, k) blended at each hit, shape (hits, k)."""
        corners = values.take(faces.take(self.face, axis=0), axis=0)
        return (self.weights[:, None] @ corners)[:, 0]


class Embree:
    """The same as `BoxTree`, several times as fast, through the package embreex."""

    def __init__(self, positions: Floats, faces: Ints) -> None:
        from embreex.mesh_construction import TriangleMesh
        from embreex.rtcore_scene import EmbreeScene

        self.scene = EmbreeScene(robust=True)  # No ray slips between two triangles.
        TriangleMesh(self.scene, positions.astype(np.float32, "C"), faces.astype(np.int32, "C"))

    def cast(self, origins: Floats, directions: Floats, distance: float) -> tuple[Ints, Floats]:
        """As `BoxTree.cast`."""
        rays = origins.astype(np.float32, "C"), directions.astype(np.float32, "C")
        found = self.scene.run(*rays, output=1)
        face = np.where(found["tfar"] <= distance, found["primID"], -1)
        return face, np.array([found["u"], found["v"], found["tfar"]], float)


class RayTarget:
    """A mesh, made ready for rays."""

    def __init__(self, mesh: Mesh) -> None:
        # Both casters are at their most precise near the origin and the size 1.
        used = mesh.positions[np.bincount(mesh.faces.ravel()).nonzero()]
        self.center, self.size = used.mean(axis=0), np.ptp(used, axis=0).max() or 1.0
        positions = (mesh.positions - self.center) / self.size
        p0, p1, p2 = (positions.take(corner, axis=0) for corner in mesh.faces.T)
        self.outward = cross(p1 - p0, p2 - p0).copy()
        try:
            self.caster: Embree | BoxTree = Embree(positions, mesh.faces)
        except ImportError:
            self.caster = BoxTree(positions[mesh.faces])

    def cast(self, origins: Floats, directions: Floats, distance: float = np.inf) -> Hits:
        """The first hit, front or back, of each ray (n, 3) of unit direction within `distance`."""
        local = (origins - self.center) / self.size
        face, found = self.caster.cast(local, directions, distance / self.size)
        hit = face >= 0
        back = hit & (dot(self.outward.take(face, axis=0), directions)[:, 0] > 0)
        b1, b2 = found[0][hit], found[1][hit]
        return Hits(hit, back, face[hit].astype(np.int64), np.column_stack([1 - b1 - b2, b1, b2]))
