"""The real shader: its options against NumPy, and the bake's round trip against the dense mesh."""

import base64
import io

import numpy as np
import pytest
from PIL import Image
from support.mesh_views import BAKES, OPTIONS, SIDE, pane
from support.notebook_page import write_notebook
from support.pages import reads
from support.servers import until
from support.snapping import snapped_corners

from course import angle_between, decode, normalize
from course.mathematics.rays import RayTarget
from course.rendering import render

SHAPE = (SIDE, SIDE)


@pytest.fixture(scope="module")
def drawn(window, server):
    """A function from a pane's name to the pixels that the shader gives it."""
    write_notebook(server, "viewer", "from support.mesh_views import viewer", "(lab := viewer())")
    with window.in_tab("viewer") as notebook:
        lab = notebook.lab("Viewer")

        def frame():
            address = lab.locator(".nm-stack canvas").evaluate("canvas => canvas.toDataURL()")
            picture = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))
            return np.asarray(picture.convert("RGB"), dtype=float)

        def draw(name):
            before = until(lambda: [picture] if (picture := frame()).std() > 9 else [], "a view")[0]
            notebook.python(f"lab.set(name={name!r})")
            reads(lab, f"[{name}]")
            until(lambda: not np.array_equal(frame(), before), name)
            return frame()

        yield draw


def away_from_outlines(seen):
    """The pixels whose neighbors all show front faces. The browser smooths the others."""
    front = seen.fragments.picture(seen.front) > 0
    inner = np.all([np.roll(front, (r, c), (0, 1)) for r in (-1, 0, 1) for c in (-1, 0, 1)], axis=0)
    inner[:, :4] = inner[:, -4:] = False  # The gap between panes.
    return inner


@pytest.mark.parametrize("name", OPTIONS)
def test_the_shader_agrees_with_numpy(window, drawn, name):
    with snapped_corners(window.page):
        off = np.abs(drawn(name) - pane(name).picture(SHAPE)).max(axis=-1)
    inner = away_from_outlines(render.surface(pane(name).scene, SHAPE))
    assert np.percentile(off[inner], 97) <= 2  # The rest lie on creases.
    assert (off[:, 4:-4] > 8).mean() < 0.02


def round_trip_errors(picture, name):
    """Per pixel, degrees from the dense mesh's normal under it. No map or tangent enters that."""
    _, high, reach, _ = BAKES[name]()
    scene = pane(name).scene
    seen, low = render.surface(scene, SHAPE), scene.mesh
    point = seen.fragments.interpolate(low.faces, low.positions)
    outward = normalize(seen.fragments.interpolate(low.faces, low.normals))
    hits = RayTarget(high).cast(point + reach * outward, -outward, 2 * reach)
    assert hits.hit.all()
    truth = seen.fragments.picture(hits.interpolate(high.faces, high.normals))
    return angle_between(decode(picture), truth)[away_from_outlines(seen)]


@pytest.mark.parametrize("name", BAKES)
def test_the_baked_map_brings_back_the_dense_normals(drawn, name):
    errors = round_trip_errors(drawn(name), name)
    mean, most = errors.mean(), np.percentile(errors, 99)
    print(f"\n{name}: {errors.size:,} pixels, mean {mean:.2f}°, 99% under {most:.2f}°")
    # The map's 8 bits and the screen's each add about 0.17°.
    assert errors.size > 30_000 and mean < 0.4 and most < 2


def test_other_tangents_do_not(drawn):
    errors = round_trip_errors(drawn("mismatched die"), "die")
    print(
        f"\nmismatched die: mean {errors.mean():.2f}°, 99% under {np.percentile(errors, 99):.2f}°"
    )
    assert errors.mean() > 5
