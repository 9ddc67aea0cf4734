from dataclasses import replace

import numpy as np
import pytest

from course import Mesh, angle_between, normalize, sample, tangent_to_world
from course.mathematics.frames import bitangent
from course.mathematics.mesh import edge_list
from course.rendering import render
from course.rendering.camera import Camera
from course.rendering.sample_scenes import masonry, strongbox
from course.samples.strongbox import SCALE, high_side


def test_the_low_poly_is_closed_and_smooth():
    box = strongbox().mesh
    positions, first, place = np.unique(box.positions.round(9) + 0, True, True, axis=0)
    assert (edge_list(Mesh(positions, place.ravel()[box.faces]))[1] == 2).all()
    assert np.allclose(box.normals, box.normals[first][place.ravel()])


def test_the_map_on_the_low_poly_gives_the_normals_of_the_high_poly():
    """Against a cross product of the high-poly's own edges, over points all across the front."""
    box, z, random = strongbox(), high_side()[..., None], np.random.RandomState(0)
    faces, weights = box.mesh.faces[random.randint(98, size=3000)], random.dirichlet([1] * 3, 3000)
    p, uv, N, tangent = (
        np.einsum("nk,nkc->nc", weights, box.mesh.field(name)[faces])
        for name in ("positions", "uvs", "normals", "tangents")
    )
    mapped = tangent_to_world(
        sample(box.relief.normals, uv), tangent[:, :3], bitangent(N, tangent), N
    )

    def high(step):
        xy = p[:, :2] / SCALE + np.multiply(step, 2 / len(z))
        return np.hstack([xy, sample(z, (xy + 1) / 2)])

    true = normalize(np.cross(high((1, 0)) - high((-1, 0)), high((0, 1)) - high((0, -1))))
    assert np.median(angle_between(mapped, true)) < 1 < 10 < np.median(angle_between(N, true))


@pytest.mark.parametrize("axis", [0, 1])
def test_the_wall_tiles(axis):
    """Across the border, neighbors differ no more than they do elsewhere."""
    wall = masonry()
    for texels in (wall.relief.normals, wall.color.texels, wall.color.finish):
        steps = np.abs(texels - np.roll(texels, 1, axis)).mean(axis=(1 - axis, 2))
        assert steps[0] < steps[1:].max()


def test_a_picture_that_is_lit_in_strips_is_the_same(monkeypatch):
    scene = replace(strongbox(), camera=Camera(half_height=3))  # Its first strips are empty.
    whole = render.lit_picture(scene, (70, 60))
    monkeypatch.setattr(render, "MOST_PIXELS", 0)
    assert np.array_equal(render.lit_picture(scene, (70, 60)), whole) and whole.std() > 10
