"""The meshes and settings of one bake of lesson 14, and the map that they give."""

from dataclasses import dataclass
from functools import cache, lru_cache

from ..mathematics.arrays import Floats
from ..mathematics.baking import Baked, bake_with_record, pad
from ..mathematics.compression import compress
from ..mathematics.mesh import Mesh
from ..mathematics.mipmaps import mipmap
from ..mathematics.rays import RayTarget
from ..mathematics.vectors import unit
from ..samples import hard_surface

target_of = cache(RayTarget)


@dataclass(frozen=True)
class BakeJob:
    """By default, a clean bake of the crate."""

    edges: str = "Edge loops"  # This and `split` are as in `low_crate`.
    split: bool = True
    sides: int = 0  # If given, the canister takes the crate's place.
    parts: str = "Bolts"  # As in `high_crate`.
    cage: bool = True
    distance: float = 0.3
    size: int = 240
    antialiased: bool = False  # With four rays for each texel.
    padding: int = 8
    # What the engine then does with the map.
    halvings: int = 0
    compression: str = "None"

    @property
    def low(self) -> Mesh:
        """The low-poly, with its tangents."""
        if self.sides:
            return hard_surface.low_canister(self.sides, self.edges == "Edge loops")
        return hard_surface.low_crate(self.edges, self.split)

    @property
    def high(self) -> Mesh:
        """The high-poly."""
        return hard_surface.high_canister() if self.sides else hard_surface.high_crate(self.parts)

    @property
    def record(self) -> Baked:
        """What the rays found, before any padding."""
        size = self.size * (1 + self.antialiased)
        return cast(self.low, self.high, size, self.distance, self.cage)

    @property
    def normals(self) -> Floats:
        """The map as the shader gets it."""
        normals = self.record.normals.copy()
        pad(normals, self.record.covered, self.padding * (1 + self.antialiased))
        normals = unit(mipmap(normals, self.antialiased + self.halvings))
        if self.compression == "None":
            return normals
        return compress(normals, self.compression).normals()


@lru_cache(maxsize=12)
def cast(low: Mesh, high: Mesh, size: int, distance: float, cage: bool) -> Baked:
    """A bake without padding. Settings that leave the rays alone need no new one."""
    return bake_with_record(low, high, size, distance, "tangent", 0, target_of(high), cage)
