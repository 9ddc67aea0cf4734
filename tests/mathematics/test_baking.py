import os
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from reference.cases import FOLDER, bake_cases

from course import Mesh, angle_between, rotation, shapes, tangent_to_world, transform, with_tangents
from course.mathematics import baking, box_tree
from course.mathematics.baking import bake, bake_with_record, barycentric, world_to_tangent
from course.mathematics.encoding import encode, to_uint8
from course.mathematics.mesh import with_normals
from course.mathematics.rays import Embree, RayTarget
from course.mathematics.vectors import normalize
from course.samples.bake_meshes import coarse_die, dense_die, dense_mask

CASES = bake_cases()
PLANE = shapes.plane()
LEANING = replace(PLANE, normals=[(0.6, 0, 0.8)] * 4)


@pytest.fixture(params=["Embree", "NumPy"])
def caster(request, monkeypatch):
    if request.param == "Embree":
        pytest.importorskip("embreex")
    else:
        monkeypatch.setitem(sys.modules, "embreex.rtcore_scene", None)


def assert_near_blender(ours, theirs):
    errors = angle_between(ours, theirs)
    assert errors.mean() < 0.05
    assert np.percentile(errors, 99) < 0.5


def moved(mesh, shift):
    return replace(mesh, positions=mesh.positions + shift)


@pytest.mark.parametrize("name", CASES)
def test_matches_blender(name, caster):
    low, high, reach, space, cage = CASES[name]
    baked = bake_with_record(low, high, 64, reach, space, cage=cage)
    theirs = np.load(FOLDER / "blender.npz")[name]
    hit = baked.covered & ~baked.missed
    assert (hit != theirs.any(axis=-1)).sum() <= 4  # Texel centers right on an island's edge.
    both = hit & theirs.any(axis=-1)
    assert_near_blender(baked.normals[both], theirs[both])


@pytest.mark.skipif("COURSE_SAMPLES" not in os.environ, reason="COURSE_SAMPLES is not set")
@pytest.mark.parametrize("file", ["bake", "cage"])
def test_matches_the_large_blender_bakes(file):
    fields = dict(np.load(Path(os.environ["COURSE_SAMPLES"], f"reference/blender_{file}.npz")))
    low, high = (
        Mesh(**{key.removeprefix(name): fields[key] for key in fields if key.startswith(name)})
        for name in ("low_", "high_")
    )
    theirs = fields["baked"]
    if file == "bake":
        assert_near_blender(bake(low, high, 256, 0.15), theirs)
        return
    covered = fields["covered"] > 0
    # That cage lies 0.15 outside each face of a cube, which is further at its corners.
    for cage in (Mesh(fields["cage_positions"], low.faces), True):
        ours = bake_with_record(low, high, 192, 0.15 * 3**0.5, cage=cage)
        assert angle_between(ours.normals, theirs)[covered].mean() < 0.006 and not ours.missed.any()
    assert round(angle_between(bake(low, high, 192, 0.3), theirs)[covered].mean(), 1) == 6.7


def test_a_cage_s_rays_go_on_without_a_limit_and_may_start_on_the_mesh(caster):
    for cage in (moved(PLANE, (0, 0, 0.01)), PLANE):
        normals = bake(PLANE, moved(LEANING, (0, 0, -50)), 2, 0.1, cage=cage)
        assert_allclose(normals, np.full((2, 2, 3), (0.6, 0, 0.8)), atol=1e-6)


def test_a_made_cage_does_not_depend_on_diagonals_or_on_the_size():
    box = with_normals(shapes.box(shared=False, turned=True))
    for scale in (1e-7, 1e7):
        averaged = baking.averaged_normals(replace(box, positions=box.positions * scale))
        assert_allclose(angle_between(averaged, box.normals), 54.7356, atol=1e-4)


def test_hits_on_back_faces_are_counted_and_explained(capsys, caster):
    half_reversed = replace(PLANE, faces=[PLANE.faces[0], PLANE.faces[1, ::-1]])
    bake(PLANE, half_reversed, (2, 4))
    assert "4 hit a back face. Those rays met the high-poly from inside" in capsys.readouterr().out


@pytest.mark.parametrize("count", [1, 2, 3, 500])
def test_the_two_ray_casters_agree(count, monkeypatch):
    pytest.importorskip("embreex")
    monkeypatch.setattr(box_tree, "BATCH", 300)
    random = np.random.RandomState(count)
    corners = random.uniform(-0.5, 0.5, (count, 1, 3)) + random.normal(0, 0.2, (count, 3, 3))
    origins, directions = random.uniform(-0.6, 0.6, (2000, 3)), normalize(random.randn(2000, 3))
    directions[:600] = np.tile(np.vstack([np.eye(3), -np.eye(3)]), (100, 1))
    embree = Embree(corners.reshape(-1, 3), np.arange(3 * count).reshape(-1, 3))
    for distance in (0.3, np.inf):
        face, found = box_tree.BoxTree(corners).cast(origins, directions, distance)
        their_face, theirs = embree.cast(origins, directions, distance)
        assert_array_equal(face, their_face)
        assert (face >= 0).any()
        assert_allclose(found[:, face >= 0], theirs[:, face >= 0], atol=1e-3)


def test_no_ray_slips_through_an_edge_or_a_vertex(caster):
    points = shapes.plane(12).positions[:, :2] / 2
    origins = np.column_stack([points, np.ones(len(points))])
    assert RayTarget(shapes.plane(12)).cast(origins, 0 * origins - (0, 0, 1)).hit.all()


@pytest.mark.parametrize("scale", [1e-5, -1, 1e5])
def test_the_map_does_not_depend_on_where_the_meshes_are(scale):
    low, high, reach, *_ = CASES["skewed"]
    matrix = rotation((1, 2, 3), 70) @ np.diag([scale, scale, scale, 1])
    matrix[:3, 3] = 1e5 * scale
    there = bake(transform(low, matrix), transform(high, matrix), 32, reach * abs(scale))
    assert angle_between(there, bake(low, high, 32, reach)).max() < 0.01


@pytest.mark.parametrize(("height", "hit"), [(0.09, 1), (-0.09, 1), (0.11, 0), (-0.11, 0)])
def test_rays_reach_as_far_in_as_out(height, hit, caster):
    normals = bake(PLANE, moved(LEANING, (0, 0, height)), 4, 0.1)
    assert_allclose(normals, np.full((4, 4, 3), (0.6, 0, 0.8) if hit else (0, 0, 1)), atol=1e-6)


def test_misses_are_reported(capsys):
    bake(PLANE, moved(LEANING, (0.5, 0, 0)), (4, 8))
    assert (
        capsys.readouterr().out == "Baked 8x4: 8 of 32 rays missed (25.0%), and 0 hit a back face\n"
    )


def test_a_long_bake_shows_progress_and_its_bands_do_not_show(capsys, monkeypatch):
    low, high, reach, *_ = CASES["folded"]
    whole = bake(low, high, 40, reach)
    monkeypatch.setattr(baking, "LONG", 1600)
    monkeypatch.setattr(baking, "BAND", 80)
    assert_allclose(bake(low, high, 40, reach), whole, atol=1e-5)
    assert "Baking: 50%" in capsys.readouterr().out


def test_supplied_tangents_are_used():
    turned = replace(PLANE, tangents=[(0, 1, 0, 1)] * 4)
    assert_allclose(bake(turned, LEANING, 1), [[(0, -0.6, 0.8)]], atol=1e-6)


@pytest.mark.parametrize("padding", [0, 2, 100])
def test_padding_grows_an_island_and_does_not_wrap(padding):
    corner = replace(PLANE, uvs=PLANE.uvs / 4)
    expected = np.full((16, 16, 3), (0.0, 0, 1))
    expected[max(0, 12 - padding) :, : 4 + padding] = (0.6, 0, 0.8)
    assert_allclose(bake(corner, LEANING, 16, padding=padding), expected, atol=1e-6)


def test_padding_leaves_the_islands_alone():
    bare, padded = (bake_with_record(coarse_die(), dense_die(10), 48, padding=p) for p in (0, 9))
    assert_array_equal(bare.normals[bare.covered], padded.normals[bare.covered])
    assert_allclose(np.linalg.norm(padded.normals, axis=-1), 1)


def test_every_ray_of_the_mask_hits():
    assert not bake_with_record(shapes.mask(), dense_mask(60), (160, 64), 0.25).missed.any()


def test_world_to_tangent_undoes_any_frame():
    n, T, B, N = np.random.default_rng(0).normal(size=(4, 100, 3))
    assert angle_between(tangent_to_world(world_to_tangent(n, T, B, N), T, B, N), n).max() < 1e-6
    assert_allclose(world_to_tangent((1, 0, 0), (0, 0, 0), (0, 0, 0), (0, 0, 1)), (0, 0, 1))


def test_barycentric():
    assert_allclose(barycentric((0.5, 1), (0, 0), (2, 0), (0, 2)), (0.25, 0.25, 0.5))
    uv, *corners = np.random.default_rng(0).normal(size=(4, 50, 2))
    assert_allclose(np.einsum("nk,knd->nd", barycentric(uv, *corners), corners), uv)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bake(replace(PLANE, uvs=None), PLANE), "UVs"),
        (lambda: bake(replace(with_tangents(PLANE), uvs=None), PLANE), "UVs"),
        (lambda: bake(replace(PLANE, uvs=PLANE.uvs + 2), PLANE), "square 0..1"),
        (lambda: bake(PLANE, Mesh(PLANE.positions, np.empty((0, 3)))), "high"),
        (lambda: bake("low.obj", PLANE), "low"),
        (lambda: bake(PLANE, PLANE, 0), "size"),
        (lambda: bake(PLANE, PLANE, 100_000), "4096"),
        (lambda: bake(PLANE, PLANE, (1, 2, 3)), "size"),
        (lambda: bake(PLANE, PLANE, reach=0), "reach"),
        (lambda: bake(PLANE, PLANE, space="world"), "space"),
        (lambda: bake(PLANE, PLANE, padding=-1), "padding"),
        (lambda: bake(PLANE, PLANE, cage="cage.obj"), "cage: expected a Mesh"),
        (lambda: bake(PLANE, PLANE, cage=shapes.plane(2)), "4 vertices.*got.*9 vertices"),
        (
            lambda: bake(PLANE, PLANE, cage=replace(PLANE, faces=PLANE.faces[::-1])),
            "face 0 differs",
        ),
        (lambda: barycentric((0, 0), (0, 0), (1, 1), (2, 2)), "area"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_texels_that_miss_are_stored_as_flat_and_never_as_127():
    baked = bake_with_record(coarse_die(), dense_die(12), (64, 96), reach=0.03)
    assert baked.missed.sum() > 500
    assert (to_uint8(encode(baked.normals[baked.missed])) == (128, 128, 255)).all()
