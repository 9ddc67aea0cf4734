"""A level cut through the middle of a bake, seen from above, with the baker's own rays."""

from functools import partial

import numpy as np

from ...mathematics.arrays import Floats
from ...mathematics.baking import along_normals, as_cage, from_cage
from ...mathematics.mesh import Mesh
from ...mathematics.rays import Hits
from ...mathematics.vectors import unit
from ...rendering.bake_job import BakeJob, target_of
from ...rendering.colors import BLUE, GOLD, GREEN, RED, SOFT, STAGE
from ...samples.hard_surface import is_on_wheel
from ...widgets.drawing import Box, Drawing

LEVEL = 1e-4  # The height of the cut. At 0 it would run through vertices.


def rays_toward(job: BakeJob, outward: Floats) -> tuple[Floats, Floats, float]:
    """The job's rays, at the points of the low-poly that lie `outward` (n, 3) from its middle."""
    low, cage = job.low, as_cage(job.cage, job.low, job.distance)
    hits = target_of(low).cast(0 * outward, unit(outward))
    point, N = (hits.interpolate(low.faces, low.field(f)) for f in ("positions", "normals"))
    if cage:
        return from_cage(point, N, hits.interpolate(low.faces, cage.positions) - point)
    return along_normals(point, N, job.distance)


def cut(mesh: Mesh) -> Floats:
    """The lines (n, 2, 3) in which the mesh's faces cross the level."""
    corners = mesh.positions[mesh.faces]
    following = np.roll(corners, 1, axis=1)
    crosses = (corners[..., 1] > LEVEL) != (following[..., 1] > LEVEL)
    a, b = corners[crosses], following[crosses]
    return np.asarray(a + (b - a) * (LEVEL - a[:, 1:2]) / (b - a)[:, 1:2]).reshape(-1, 2, 3)


def in_pixels(points: Floats, job: BakeJob, box: Box) -> Floats:
    """Where points (..., 3) of the cut are drawn. The front is up, and its right edge in view."""
    left, top, width, height = box
    scale, lowest = 0.85 * height, 0.4 if job.sides else 0.57
    middle = (left + width - 1.5 * scale, top + height + scale * lowest)
    return np.asarray(middle + points[..., [0, 2]] * (scale, -scale))


def draw_rays(drawing: Drawing, job: BakeJob, box: Box, outward: Floats) -> Hits:
    """The meshes, and the `rays_toward`. A miss is marked ×, and a hit on a back face !."""
    (left, top, width, height), at = box, partial(in_pixels, job=job, box=box)
    cage = as_cage(job.cage, job.low, job.distance)
    for mesh, color, weight in [(job.low, BLUE, 4), (job.high, GOLD, 2), (cage, SOFT, 1.5)]:
        lines = at(cut(mesh)) if mesh else np.empty((0, 2, 2))
        in_view = (lines[..., 0].max(axis=1) > left) & (lines[..., 1].min(axis=1) < top + height)
        for line in lines[in_view]:
            drawing.line(line, color, weight)
    origins, directions, length = rays_toward(job, outward)
    hits = target_of(job.high).cast(origins, directions, length)
    ends, good = origins + min(length, 1) * directions, hits.hit & ~hits.back
    ends[hits.hit] = hits.interpolate(job.high.faces, job.high.positions)
    good[hits.hit] &= ~is_on_wheel(hits.face)
    for k, (start, end) in enumerate(zip(origins, ends, strict=True)):
        drawing.line([at(start), at(end)], GREEN if good[k] else RED, 1.2)
        drawing.circle(at(start), 2.2, GREEN if good[k] else RED)
        if hits.back[k] or not hits.hit[k]:
            # A back face's normal would cover a sign at the ray's end.
            sign, place, way = ("!", start, -1) if hits.back[k] else ("×", end, 1)
            drawing.text(at(place + 0.05 * way * directions[k]), sign, RED, 16, "center", True)
    drawing.box((left, top, width, 26), STAGE)
    legend = [(30, "Rays", GREEN), (112, "High-poly", GOLD), (216, "Low-poly", BLUE)]
    for x, name, color in [*legend, (298, "Cage", SOFT)] if cage else legend:
        drawing.text((left + x, top + 14), name, color, 13, "center", True)
    return hits
