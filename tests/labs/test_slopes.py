"""What lesson 13 says that its labs show."""

import pytest
from support.readouts import numbers

import course
from course import labs


def test_a_flat_detail_map_leaves_the_base_unless_it_is_averaged():
    base, *results = numbers(labs.detail_map().preset("Flat detail"))
    assert results == pytest.approx([base / 2, base, base, base], abs=0.15)


def test_the_detail_lab_draws_with_a_learners_blend():
    assert numbers(labs.detail_map(blend=course.blend))[0] == 0
    assert numbers(labs.detail_map(blend=lambda a, b: course.normalize(a + b)))[0] > 10


def test_only_scaling_the_slope_doubles_it():
    lab = labs.strength()
    assert "should become 63.4°, and becomes 90.0°" in lab.readout
    assert "becomes 45.0°" in lab.set(way="All three scaled").readout
    assert "largest 0.00°" in lab.set(way="Mixed with flat", strength=1).readout


def test_derivatives_change_nothing_on_a_plane_and_spoil_a_bake():
    lab = labs.derivatives().preset("Plane")
    assert "largest 0.00°" in lab.readout
    assert numbers(lab.preset("Baked cube"))[0] > 5


@pytest.mark.parametrize("settings", [{}, {"map": "Wall", "unmirrored": True}, {"sharpness": 1}])
def test_the_surface_gradient_is_nearest_to_the_carved_rock(settings):
    errors = numbers(labs.triplanar().set(**settings), 1)
    assert errors == sorted(errors, reverse=True) and errors[-1] < 2


def test_only_two_methods_pass_the_flat_map_s_test():
    errors = numbers(labs.triplanar().set(map="Flat"), 1)
    assert min(errors[:2]) > 15 and max(errors[2:]) < 0.35
