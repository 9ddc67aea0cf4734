"""The brush of the painting lab, and the picture that it opens with."""

import numpy as np

from ...mathematics.arrays import Floats
from ...mathematics.sampling import mix
from ...samples.lettering import arc, distance_to
from ...samples.maps import smoothstep
from ...widgets.canvas import Pointer

SIZE, GROUND = 128, 0.3
BRUSHES = {"Raise": 0.85, "Lower": 0.0, "Erase": GROUND}


class Brush:
    """Paints each stroke as a whole, so that the speed of the hand does not matter."""

    def __init__(self, heights: Floats) -> None:
        self.before, self.last = heights, np.zeros(2)
        self.distance = np.full(heights.shape, np.inf)

    def drag(self, heights: Floats, points: list[Pointer], level: float, radius: float) -> Floats:
        """The heights after dragging on through `points`, whose x is a column and y a row."""
        texels = np.indices(heights.shape, dtype=float).transpose(1, 2, 0)[..., ::-1]
        for x, y, pressed in points:
            here = np.array([x, y])
            if pressed or heights.shape != self.before.shape:
                self.before, self.last = heights, here
                self.distance = np.full(heights.shape, np.inf)
            # Even a click needs a segment of some length.
            piece = np.array([[self.last + 1e-6, here]])
            self.distance, self.last = np.minimum(self.distance, distance_to(texels, piece)), here
            heights = mix(self.before, np.array(level), smoothstep(1 - self.distance / radius))
        return heights


def smiley() -> Floats:
    """Something to start from: raised eyes and mouth, inside a groove."""
    heights = np.full((SIZE, SIZE), GROUND)
    eyes = [([(x, 44.0), (x, 52.0)], "Raise", 11) for x in (46.0, 82.0)]
    groove = [point for start in range(0, 360, 60) for point in arc(64, 64, 54, start, start + 60)]
    mouth = [point for start in (25, 90) for point in arc(64, 64, 29, start, start + 65)]
    for line, tip, radius in [*eyes, (mouth, "Raise", 9), (groove, "Lower", 6)]:
        points = [Pointer(x, y, not i) for i, (x, y) in enumerate(line)]
        heights = Brush(heights).drag(heights, points, BRUSHES[tip], radius)
    return heights
