"""The lessons' fixed pictures. Each is a function, such as `figures.pictures({"Map": rgb})`."""

from ..widgets.setup_check import setup_check
from .baking import box_search, coordinates_and_shadows, seams_from_afar, texel_and_ray
from .clean_bakes import bake_faults, what_a_bake_stores
from .compression import (
    distant_highlight,
    error_by_tilt,
    octahedral_square,
    short_means,
    sparkling_floor,
)
from .encoding import borrowed_normals, channel_histograms, jpeg_blocks
from .general import download, pictures, shader
from .heightmaps import profile_slope, stone_maps
from .lighting_sweep import brightness_by_elevation, phong_vectors, spreading_beam
from .mesh_normals import soup_and_indexed, stretched_slope
from .mirroring import canceling_tangents, dented_cheek, mask_layout, two_hands
from .parallax import between_layers, mapped_and_real, ray_triangles, shadow_rays
from .slopes import (
    half_turns,
    slopes_and_normals,
    surface_gradient,
    tangents_and_gradients,
    three_strengths,
)
from .tangent_space import (
    flat_frames,
    gram_schmidt,
    light_in_two_spaces,
    mesh_and_uvs,
    one_recipe,
    triangle_edges,
    unfolding,
)
from .your_own_maps import evidence, smallest_loop
from .your_renderer import (
    debug_views,
    host_code,
    kit_parts,
    listing,
    port,
    shader_changes,
    shader_stages,
    take_home_renderer,
)

__all__ = [
    "bake_faults",
    "between_layers",
    "borrowed_normals",
    "box_search",
    "brightness_by_elevation",
    "canceling_tangents",
    "channel_histograms",
    "coordinates_and_shadows",
    "debug_views",
    "dented_cheek",
    "distant_highlight",
    "download",
    "error_by_tilt",
    "evidence",
    "flat_frames",
    "gram_schmidt",
    "half_turns",
    "host_code",
    "jpeg_blocks",
    "kit_parts",
    "light_in_two_spaces",
    "listing",
    "mapped_and_real",
    "mask_layout",
    "mesh_and_uvs",
    "octahedral_square",
    "one_recipe",
    "phong_vectors",
    "pictures",
    "port",
    "profile_slope",
    "ray_triangles",
    "seams_from_afar",
    "setup_check",
    "shader",
    "shader_changes",
    "shader_stages",
    "shadow_rays",
    "short_means",
    "slopes_and_normals",
    "smallest_loop",
    "soup_and_indexed",
    "sparkling_floor",
    "spreading_beam",
    "stone_maps",
    "stretched_slope",
    "surface_gradient",
    "take_home_renderer",
    "tangents_and_gradients",
    "texel_and_ray",
    "three_strengths",
    "triangle_edges",
    "two_hands",
    "unfolding",
    "what_a_bake_stores",
]


def __dir__() -> list[str]:
    return __all__
