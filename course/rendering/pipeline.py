"""Normal mapping as a sequence of small steps, any one of which can be swapped for a wrong one.

The steps from `unpack` on are the shader's, and the .glsl files have the same names.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..mathematics import blending, encoding, frames, heightmaps, lighting, shading, tangents
from ..mathematics.arrays import Bytes, Floats
from ..mathematics.baking import world_to_tangent
from ..mathematics.mesh import Mesh, mirror_sign, normal_matrix, with_normals
from ..mathematics.slopes import scale_normal
from ..mathematics.triplanar import by_gradient
from ..mathematics.vectors import unit

Step = Callable[[Floats], Floats]
MESH_STEPS = (
    *("with_normals", "build_tbn", "average_frames"),
    *("normal_matrix", "tangent_matrix", "w_sign", "winding"),
)


def unchanged(values: Floats) -> Floats:
    """A step that does nothing."""
    return values


def times(matrices: Floats, vectors: Floats) -> Floats:
    """Each vector multiplied by its own matrix, or all by one."""
    return np.asarray(np.einsum("...ij,...j->...i", matrices, vectors))


def bitangent(N: Floats, tangent: Floats) -> Floats:
    """B = w * cross(N, T). As on a GPU, a tangent of NaN or zero is let through."""
    return tangent[..., 3:] * np.cross(N, tangent[..., :3])


def clamp(rgb: Floats) -> Floats:
    """Colors as a screen can show them."""
    return np.clip(rgb, 0, 255)


@dataclass(frozen=True)
class Pipeline:
    """The steps. Each is the correct one by default."""

    # Making the map.
    slopes: Callable[[Floats, bool], Floats] = heightmaps.slopes
    world_to_tangent: Callable[[Floats, Floats, Floats, Floats], Floats] = world_to_tangent
    export: Step = unchanged
    encode: Step = encoding.pack
    to_uint8: Callable[[Floats], Bytes] = encoding.to_uint8
    upload: Callable[[Bytes], Bytes] = np.asarray
    depth_from_height: Step = lambda heights: 1 - heights
    # Preparing the mesh.
    with_normals: Callable[[Mesh], Mesh] = with_normals
    build_tbn: Callable[..., frames.Frame] = frames.build_tbn
    average_frames: Callable[[Mesh, frames.Frame], Mesh] = tangents.average_frames
    # Moving it. Each of these takes the model matrix's 3x3 part.
    normal_matrix: Step = normal_matrix
    tangent_matrix: Step = unchanged
    w_sign: Step = mirror_sign
    winding: Step = mirror_sign  # +1 if front faces are taken to run counterclockwise.
    # Drawing a pixel.
    unpack: Step = encoding.unpack
    rebuild_z: Step = encoding.rebuild_z
    scale_normal: Callable[[Floats, float], Floats] = scale_normal
    blend: Callable[[Floats, Floats], Floats] = blending.blend
    triplanar: Callable[[Floats, Floats, Floats], Floats] = by_gradient
    to_tangent_space: Callable[[Floats, Floats, Floats, Floats], Floats] = frames.to_tangent_space
    bitangent: Callable[[Floats, Floats], Floats] = bitangent
    tangent_to_world: Callable[[Floats, Floats, Floats, Floats], Floats] = frames.combine
    back_normal: Callable[[Floats, Floats, Floats], Floats] = lambda n, T, N: -n
    renormalize: Step = unit
    light_direction: Step = unit
    facing: Callable[[Floats, Floats], Floats] = lighting.facing
    light_share: Callable[[Floats, Floats], Floats] = shading.light_share
    to_display: Step = clamp
    # A learner's own `lambert`, which then stands for all of the lighting.
    lambert: Callable[..., Floats] | None = None
    # The defines that make the shader take the same wrong steps.
    glsl: str = ""

    @property
    def mesh_steps(self) -> "Pipeline":
        """Only the steps that prepare and move a mesh. Pipelines that agree on these share it."""
        return Pipeline(**{name: getattr(self, name) for name in MESH_STEPS})

    def height_to_normals(
        self, height: Floats, strength: float = 1.0, tile: bool = False
    ) -> Floats:
        """The normals of a height map, by this pipeline's slopes."""
        return unit(heightmaps.slope_normals(self.slopes(height, tile) * strength))

    def transform_normal(self, normals: Floats, linear: Floats) -> Floats:
        """Unit normals, moved by this pipeline's normal matrix."""
        return unit(times(self.normal_matrix(linear), normals))

    def transform_tangent(self, tangents: Floats, linear: Floats) -> Floats:
        """Tangents (x, y, z, w), moved as the vertex shader moves them."""
        T = unit(times(self.tangent_matrix(linear), tangents[..., :3]), 0)
        return np.concatenate([T, tangents[..., 3:] * self.w_sign(linear)[..., None]], axis=-1)

    def store(self, normals: Floats) -> Bytes:
        """The texels of the file that these normals are saved as."""
        # A learner's step may give NaN, which a file cannot hold.
        return self.to_uint8(np.nan_to_num(self.encode(self.export(normals))))

    def read(self, texels: Floats) -> Floats:
        """Vectors from three channels or from two, not yet normalized."""
        if texels.shape[-1] == 3:
            return self.unpack(texels)
        xy = self.unpack(texels)
        return np.concatenate([xy, self.rebuild_z(xy)], axis=-1)


RIGHT = Pipeline()
