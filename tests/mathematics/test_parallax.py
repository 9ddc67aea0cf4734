from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from course import parallax_occlusion, parallax_offset, rotation, sample, tilted, transform
from course.mathematics.parallax import METHODS, hit_uv, unshadowed
from course.mathematics.rays import RayTarget
from course.rendering import render
from course.rendering.mapping import depths_of
from course.rendering.sample_scenes import WALL_DEPTH, carved, deep_wall

UVS = np.random.RandomState(0).uniform(0.25, 0.75, (2000, 2))  # No ray from here leaves the map.


def ramp(uv):
    return 0.2 + 2 * uv[..., 0]


def test_each_method_on_a_ramp():
    found = [hit_uv(name, np.array([0.2, 0.5]), tilted(60, 0), ramp, 0.05, 8) for name in METHODS]
    us = [0.2, 0.148038, 0.174019, 0.145873, 0.155710]
    assert_allclose(found, [(u, 0.5) for u in us], atol=5e-7)
    assert_allclose(parallax_offset((0.2, 0.5), tilted(60, 0), 0.6), found[1])


@pytest.fixture(scope="module")
def real_wall():
    """The displaced mesh, with a vertex at every half texel, and its target for rays."""
    mesh = carved(deep_wall(), 512).mesh
    return mesh, RayTarget(mesh)


def on_plane(uv, depth=0):
    return np.column_stack([2 * uv - 1, np.zeros(len(uv)) - 2 * WALL_DEPTH * depth])


@pytest.mark.parametrize("view", [tilted(25, 200), tilted(50, 70), tilted(70, -20)])
def test_occlusion_finds_what_a_ray_hits_on_the_displaced_mesh(real_wall, view):
    mesh, target = real_wall
    hits = target.cast(on_plane(UVS) + view, np.tile(-view, (len(UVS), 1)), 3)
    truth, depth_at = hits.interpolate(mesh.faces, mesh.uvs), depths_of(deep_wall())

    def texels_off(method, layers):
        found = hit_uv(method, UVS, view, depth_at, WALL_DEPTH, layers)
        return 256 * np.linalg.norm(found - truth, axis=1)

    # The depth map's 8 bits are worth up to 0.03 texels of depth. A few rays graze a corner.
    assert np.percentile(texels_off("Occlusion", 64), 98) < 0.25
    assert np.median(texels_off("Occlusion", 64)) < 0.04
    means = [texels_off(name, 16).mean() for name in ("None", "One step", "Steep", "Occlusion")]
    assert means == sorted(means, reverse=True)


def test_the_shadows_are_those_of_the_displaced_mesh(real_wall):
    light, depth_at = tilted(65, 130), depths_of(deep_wall())
    start = on_plane(UVS, depth_at(UVS)) + np.array([0, 0, 5e-4])
    blocked = real_wall[1].cast(start, np.tile(light, (len(UVS), 1)), 1).hit
    share = unshadowed(UVS, light, depth_at, WALL_DEPTH, 64)
    assert (share == 0).mean() > 0.15 and blocked[share == 0].all()
    assert (share == 1).mean() > 0.5 and blocked[share == 1].mean() < 0.01


@pytest.mark.parametrize("mirror", [(1, 1), (-1, 1), (1, -1)])
def test_on_turned_and_mirrored_walls_a_pixel_sees_what_it_sees_on_the_real_one(mirror):
    turn = rotation((1, 2, 3), -25) @ np.diag([*mirror, 1, 1])
    fake, real = deep_wall(), replace(carved(deep_wall(), 200), parallax=None)
    scenes = (replace(scene, mesh=transform(scene.mesh, turn)) for scene in (fake, real))
    seen = (render.surface(scene, (80, 80)) for scene in scenes)
    ours, truth = (each.fragments.picture(each.uv, np.nan) for each in seen)
    off = 256 * np.linalg.norm(ours - truth, axis=-1)
    assert np.isfinite(off).sum() > 2000 and np.nanpercentile(off, 90) < 0.3


@pytest.mark.parametrize("view", [(1, 0, 0), (0, 0, 1), (0.6, 0, -0.8), (1, 1, 1e-300)])
@pytest.mark.parametrize("depth", [0, 0.5, 1, 7, -1])
@pytest.mark.parametrize("layers", [1, 8])
def test_degenerate_rays_end_and_are_finite(view, depth, layers):
    uv = parallax_occlusion((0.5, 0.5), view, lambda uv: depth, 0.05, layers)
    assert_allclose(uv, parallax_offset((0.5, 0.5), view, np.clip(depth, 0, 1)))
    assert np.abs(uv).max() < 6
    assert_allclose(parallax_occlusion((0.5, 0.5), view, lambda uv: depth, 0, layers), 0.5)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: parallax_offset((0, 0, 0), (0, 0, 1), 1), "uv"),
        (lambda: parallax_offset((0, 0), (0, 0, 0), 1), "zero vector"),
        (lambda: parallax_offset(UVS, (0, 0, 1), [1, 2]), "equally many"),
        (lambda: parallax_offset(UVS, (0, 0, 1), sample([[[0.5]]], UVS)), "expected shape"),
        (lambda: parallax_offset(UVS[0], (0, 0, 1), sample([[[0.5]]], UVS[0])), "expected shape"),
        (lambda: parallax_occlusion((0, 0), (0, 0, 1), np.zeros((4, 4))), "a function"),
        (lambda: parallax_occlusion((0, 0), (0, 0, 1), ramp, layers=0), "layers"),
        (lambda: parallax_occlusion((0, 0), (0, 0, 1), lambda uv: np.nan), "finite"),
        (lambda: parallax_occlusion(UVS, (0, 0, 1), lambda uv: uv), "shape"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
