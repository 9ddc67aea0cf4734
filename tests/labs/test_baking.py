"""The labs of lesson 07 show what its text says."""

from dataclasses import replace

import numpy as np
import pytest
from support.readouts import numbers

from course import angle_between, bake, figures, labs, load_normal_map, shapes, with_tangents
from course.labs.baking.bake_cache import mesh_bytes
from course.mathematics.baking import bake_with_record
from course.mathematics.mesh import flat_shaded
from course.mistakes.baking import baked_for_smooth_cube
from course.samples.bake_meshes import coarse_die, dense_die


def test_short_rays_miss_and_long_ones_stray():
    lab = labs.cross_section()
    _, _, missed, strayed = numbers(lab.preset("Too short"))
    assert missed > 0 and strayed > 0
    assert numbers(lab.preset("Just right")) == [40, 40, 0, 0]
    _, _, missed, strayed = numbers(lab.preset("Too long"))
    assert missed == 0 < strayed
    assert numbers(lab.set(wheel=False)) == [40, 40, 0, 0]


def test_the_cut_s_texels_hold_the_slopes_of_the_panel():
    shapes = labs.cross_section().set(reach=0.26, texels=64).panels[0].drawing.shapes
    (strip,) = (shape["pixels"][0].astype(int) for shape in shapes if shape["kind"] == "image")
    assert strip[17, 0] > 200 and strip[-18, 0] < 55  # Its walls face each other, at x = ±0.38.


def test_every_difference_of_frames_shows():
    lab = labs.bases()
    for difference in lab.controls["difference"].options:
        assert numbers(lab.set(difference=difference))[0] > 4


def test_the_cube_that_is_baked_without_rays_is_what_rays_give():
    scene = baked_for_smooth_cube(np.full((16, 16, 3), (0.0, 0, 1)))
    by_frames = scene.pipeline.world_to_tangent(scene.relief.normals, *scene.relief.frames)
    by_rays = bake_with_record(scene.mesh, flat_shaded(shapes.cube()), 16, 0.01)
    assert angle_between(by_rays.normals, by_frames).max() < 0.01


def test_resolution_padding_and_mirroring():
    lab = labs.baker()
    means = [numbers(lab.set(size=size))[0] for size in ("32", "64", "128", "256")]
    assert means == sorted(means, reverse=True) and means[2] < 0.55
    assert numbers(lab.preset("Object space"))[0] < 0.65
    assert numbers(lab.preset("No padding"))[1] > 3 * numbers(lab.set(padding=1))[1]
    assert numbers(lab.preset("The mask"))[0] < 0.5
    assert numbers(lab.preset("Mirrored, in object space"))[0] > 15


def test_own_meshes_of_any_size():
    low, high = (
        replace(m, positions=m.positions * 900 + 5e3) for m in (coarse_die(), dense_die(20))
    )
    assert numbers(labs.baker(low, high, 180))[0] < 1
    far = replace(high, positions=high.positions + 9e3)
    assert "(100.0%)" in labs.baker(low, far).readout


def test_bytes():
    assert mesh_bytes(with_tangents(shapes.plane()), 12) == 4 * 48 + 6 * 2
    assert mesh_bytes(shapes.plane(256), 6) == 257**2 * 24 + 256**2 * 6 * 4


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: labs.baker(coarse_die()), "both meshes"),
        (lambda: labs.baker(dense_die(4), dense_die(4)), "uvs"),
        (lambda: labs.baker("low.obj", dense_die(4)), "low"),
        (lambda: figures.texel_and_ray((0, 0)), "islands"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_lesson_s_steps_in_their_order():
    lab = labs.baker().move("size", "32")
    assert " 0 of" in lab.readout and " 0 of" not in lab.move("reach", 0.03).readout
    for preset in lab.presets:
        assert " 0 of" in lab.preset(preset).readout


def test_the_download_is_the_map_that_bake_gives(tmp_path):
    lab = labs.baker().set(reach=0.1, size="32")
    (bar,) = lab._extras
    saved = load_normal_map(bar._downloads["Download 16-bit PNG"](tmp_path))
    baked = bake(coarse_die(), dense_die(60), (32, 48), 0.1, padding=4)
    assert angle_between(saved, baked).max() < 0.01
