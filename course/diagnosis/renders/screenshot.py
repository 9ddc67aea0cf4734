"""A screenshot of the kit, as a `Picture` against which normals can be measured."""

from copy import copy
from functools import cache

import numpy as np

from ...files.stored_map import StoredMap
from ...mathematics.arrays import Bools, Floats
from ...mathematics.mesh import rotation
from ...mathematics.vectors import length, unit
from ...rendering.engines import drawn_normals
from ...rendering.kit_views import facet_middles, kit_pixels
from ...samples import kit
from .light import SPREAD, Light, blurred, cell_of, measured_light, on_ball
from .marks import LIKENESS, Plane, arranged, candidates, pixels_across, rgb_of

SIDE = 304  # Of the straightened picture. The facets' edges then lie between its pixels.
LEAST_SIDE = 160  # Pixels across the kit.
MOST_NOISE = 5.0  # Degrees.
SQUARE = np.argwhere(np.ones((3, 3))) - 1.0
NO_MARKS = (
    "the kit's five three-bladed marks are not all in it. It is cropped, or of something else. "
    "If your kit has a zigzag border, it is the earlier one: write the kit into a new folder"
)
TOO_SMALL = f"it is too small. The kit has to be at least {LEAST_SIDE} pixels wide and high"


class CannotJudge(Exception):
    """Its text is the reason."""


def find_kit(picture: StoredMap) -> Plane:
    """Where the kit is."""
    if min(picture.shape) < LEAST_SIDE:
        raise CannotJudge(TOO_SMALL)
    for found in candidates(picture):
        for corners in arranged(found)[:3]:
            plane = Plane(picture, corners)
            if plane.likeness(kit.MARKS).min() > LIKENESS:
                if pixels_across(plane.corners) * kit.VIEWED / kit.EDGE < LEAST_SIDE - 2:
                    raise CannotJudge(TOO_SMALL)
                return plane
    if np.ptp(rgb_of(picture, slice(None, None, 4), slice(None, None, 4)), axis=(0, 1)).max() < 8:
        raise CannotJudge("it is blank. Check the camera, the light and the culling")
    raise CannotJudge(NO_MARKS)


def degrees_of(levels: Floats, contrast: Floats | float) -> Floats:
    """The turn of a normal that changes its color by this much. Under a lamp, it is an estimate."""
    chord = np.minimum(np.radians(levels / contrast), 2)
    return np.asarray(np.degrees(2 * np.arcsin(chord / 2)))


@cache
def center_facets() -> tuple[Floats, Floats]:
    """The normals of the part without a map, and the middles of its facets."""
    mesh = kit.real_relief().mesh
    return mesh.field("normals")[::4], mesh.positions.reshape(-1, 4, 3).mean(axis=1)[:, :2]


class Screenshot:
    """The parts without a map tell its light, and how far that can be trusted."""

    def __init__(self, plane: Plane) -> None:
        self.plane, self.pixels = plane, kit_pixels(SIDE, whole=False)
        self.rgb = plane.straightened(SIDE)
        self.pixel_width = SIDE * kit.EDGE / kit.VIEWED / pixels_across(plane.corners)
        self.light = measured_light(plane, *center_facets())
        self.contrast = max(self.light.contrast, 0.01)
        self.noise = self.measured_noise()
        self.tolerance = 1.5 + 1.25 * self.noise
        self.pixel_tolerance = 3 * self.tolerance
        self.middles = self.around(facet_middles().positions[:, :2])
        self.missing = np.array([self.is_missing(k) for k in range(len(kit.mapped_parts()))])
        # Beside a part's outline, the picture's blur brings in a background that is not known.
        covered = self.pixels.fragments.covered[..., None]
        self.inner = blurred(covered, 0.5 + 0.6 * self.pixel_width) > 0.985

    def under(self, light: Light) -> "Screenshot":
        """The same picture, with its balls read another way."""
        other = copy(self)
        other.light = light
        return other

    def around(self, xy: Floats) -> Floats:
        """The color around each of these points, well within its facet."""
        return np.asarray(np.median(self.plane.colors(xy[:, None] + 0.06 * SQUARE), axis=1))

    def measured_noise(self) -> float:
        """By how many degrees the light misses the center part, or the balls themselves."""
        normals, xy = center_facets()
        misses = [length(self.light.colors(normals, xy) - self.around(xy)).mean()]
        xy = (kit.BALLS[:, None] + kit.HORIZON * on_ball(SPREAD)).reshape(-1, 2)
        middles, normals = (
            kit.BALLS.repeat(len(SPREAD), axis=0),
            np.tile(SPREAD, (len(kit.BALLS), 1)),
        )
        misses.append(length(self.light.colors(normals, middles) - self.plane.colors(xy)).mean())
        return float((max(misses) + 0.3) / self.contrast)  # Levels are rounded.

    def is_missing(self, part: int) -> bool:
        """Whether a part has no relief, and the color of the background at its corners."""
        corners = kit.mapped_parts()[part].matrix[:2, 3] + kit.PITCH * (kit.CORNERS - 0.5)
        behind, facets = self.plane.colors(corners), self.middles[9 * part : 9 * part + 9]
        low, high = np.sort(behind, axis=0)[[0, -1]]
        is_plain = np.median(length(facets - np.median(facets, axis=0))) < 3 * self.contrast + 3
        return bool(is_plain and np.abs(facets - facets.clip(low, high)).max() < 6)

    def degrees(self, levels: Floats, normals: Floats) -> Floats:
        """The error of normals whose colors are off by these levels."""
        normals = np.nan_to_num(normals, nan=3**-0.5)
        cell = cell_of(unit(normals))
        levels = np.maximum(0, levels - self.light.doubt[cell])
        # At the edge of a shadow, a small turn makes many levels.
        contrast = np.maximum(self.contrast, self.light.steepness[cell])
        # No ball shows a short normal, and only one shows those that face away.
        shortness = np.abs(length(normals)[..., 0] - 1).clip(0, 0.4)
        doubt = 6 * shortness + self.tolerance * (normals[..., 2] < 0)
        return np.asarray(np.maximum(0, degrees_of(levels, contrast) - doubt))

    @property
    def shows_a_twist(self) -> bool:
        """Whether normals that are turned by 20° about z would look wrong, either way."""
        n, xy = drawn_normals(facet_middles()), facet_middles().positions
        turned = np.array([n @ rotation((0, 0, 1), angle)[:3, :3] for angle in (-20, 20)])
        errors = self.misses(n, self.light.colors(turned, xy))
        return bool((errors.max(axis=1) > min(2 * self.tolerance, 10)).all())

    def misses(self, normals: Floats, seen: Floats) -> Floats:
        """The error of normals at `facet_middles`, if these colors were seen there."""
        colors = self.light.colors(normals, facet_middles().positions)
        nearest = seen.clip(colors * (1 - self.light.dimming(normals)), colors)
        return self.degrees(length(nearest - seen)[..., 0], normals)

    def errors_at_middles(self, normals: Floats) -> Floats:
        """See `Picture`."""
        return self.misses(normals, self.middles)

    def errors_in_pixels(self, normals: Floats) -> Floats:
        """How far each pixel lies outside of what the normals give under any likely blur.

        A mipmap blends normals before they are lit, and a resized picture blends colors.
        """
        fragments, xy = self.pixels.fragments, self.pixels.positions
        covered, sigma = fragments.covered, 0.4 + 0.6 * self.pixel_width

        def blur(values: Floats, width: float, where: Bools) -> Floats:
            """A blur that takes nothing from outside of `where`."""
            sums = blurred(fragments.picture(np.insert(values, 0, 1, axis=1)) * where, width)
            return np.asarray(sums[covered][:, 1:] / (sums[covered][:, :1] + 1e-6))

        sharp = self.light.colors(normals, xy)
        blended = unit(blur(np.nan_to_num(normals), sigma, covered[..., None])) * length(normals)
        versions = [sharp, blur(sharp, sigma, covered[..., None]), self.light.colors(blended, xy)]
        if self.light.is_traced:
            versions += [version * (1 - self.light.dimming(normals)) for version in versions]
        seen, *likely = (blur(colors, 1.2, self.inner) for colors in (self.rgb[covered], *versions))
        # The kit's place is known only to a fraction of a pixel.
        slopes = np.hypot(*np.gradient(blurred(fragments.picture(sharp), 1.2), axis=(0, 1)))
        slack = (0.3 + 0.3 * self.pixel_width) * slopes[covered]
        outside = np.maximum(np.min(likely, axis=0) - seen, seen - np.max(likely, axis=0))
        levels = length(np.maximum(0, outside - slack) * self.inner[covered])[:, 0]
        return self.degrees(levels, normals)
