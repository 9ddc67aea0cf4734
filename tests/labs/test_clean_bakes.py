"""The labs of lesson 14 show what its text says."""

import re

import numpy as np
import pytest

from course import angle_between, bitangent, labs, tangent_to_world
from course.mathematics.baking import texels_of
from course.rendering.bake_job import BakeJob


def numbers(lab):
    return [float(n) for n in re.findall(r"\d+\.?\d*", lab.readout.replace(",", ""))]


def test_the_ray_distances_that_work():
    lab = labs.ray_distance()
    missed, back, on_wheel = numbers(lab)
    assert missed > 0 and back > 0 == on_wheel
    clean = [not any(numbers(lab.set(distance=d))) for d in (0.12, 0.14, 0.34, 0.36)]
    assert clean == [False, True, True, False]
    assert numbers(lab.preset("Too long"))[2] > 0 and not any(numbers(lab.set(apart=True)))


def test_a_cage_closes_the_edge_and_skews_the_bolts_until_there_are_loops_or_a_bevel():
    lab = labs.cage()
    jump, skew, _, _, missed = numbers(lab)
    assert jump > 45 and skew == 0 and missed > 0
    jump, skew, _, at_corners, missed = numbers(lab.preset("Skewed"))
    # On a cube, averaged rays point at its middle. The bolt is at (0.66, 0.66, 1).
    assert jump < 5 and (skew, at_corners, missed) == (round(66 * 2**0.5), 54.7, 0)
    for low in ("Edge loops", "Bevel"):
        jump, skew, *_ = numbers(lab.set(low=low))
        assert jump < 5 and skew == 0


def test_a_gradient_undoes_the_low_poly_s_shading_and_parallel_faces_leave_no_trace():
    job = BakeJob("Hard", parts="Panels")
    # Texels along the front's middle row.
    frame, wall, floor, rim = angle_between(job.normals[180, [28, 38, 43, 46]], (0, 0, 1))
    assert frame == floor == 0 and rim < 2 and wall > 30  # The rim has begun to curve.
    smooth = BakeJob("Smooth", parts="Panels")
    texels = texels_of(smooth.low, (240, 240))
    N, tangent = (
        texels.picture(texels.interpolate(smooth.low.faces, field))[180, 28]
        for field in (smooth.low.normals, smooth.low.tangents)
    )
    texel = smooth.normals[180, 28]
    drawn = tangent_to_world(texel, tangent[:3], bitangent(N, tangent), N)
    assert angle_between(texel, (0, 0, 1)) > 20 and angle_between(drawn, (0, 0, 1)) < 0.01


def test_more_sides_shrink_the_gap_and_the_waves():
    def waves(job):
        """How much the rows of the upper grooves change along their length."""
        return job.normals[108:138, 12:228, 1].std(axis=1).mean()

    lab = labs.waviness()
    assert [numbers(lab.set(sides=n))[0] for n in (8, 16, 32)] == [7.6, 1.9, 0.5]
    few, many = (waves(BakeJob("Hard", sides=n)) for n in (8, 32))
    assert many < few / 8 and waves(BakeJob("Edge loops", sides=8)) < few / 8


def test_only_a_hard_edge_without_a_split_leaves_a_line():
    lab = labs.seams()
    table = {"Hard": (24, 24), "Smooth": (16, 24), "Bevel": (80, 96)}
    for edges, split in np.ndindex(3, 2):
        name = list(table)[edges]
        near, far, vertices = numbers(lab.set(edges=name, split=bool(split)))
        assert min(near, far) > 85 if (name, split) == ("Hard", 0) else max(near, far) < 8
        assert vertices == table[name][split]
    lab.preset("Smooth, compressed")
    assert [numbers(lab)[-1], numbers(lab.set(compression="BC5"))[-1]] == [1.1, 0.3]


def test_on_a_hard_box_only_green_matters():
    lab = labs.in_the_engine()
    for difference in ("Green", "Triangles", "Normals", "Tangents", "Bitangents"):
        assert numbers(lab.set(difference=difference, edges="Smooth"))[0] > 5
        assert (numbers(lab.set(edges="Hard"))[0] > 0.01) == (difference == "Green")


def test_afar_needs_more_padding_than_near():
    lab = labs.output_settings()
    lines = [[jump > 20 for jump in numbers(lab.set(padding=p))[:2]] for p in (0, 1, 4)]
    assert lines == [[True, True], [False, True], [False, False]]
    assert numbers(lab)[-1] == pytest.approx(angle_between((0, 0, 1), (2 / 255, 0, 1)), abs=0.005)
