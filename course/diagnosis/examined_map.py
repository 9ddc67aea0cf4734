"""A stored map, with the comparison of its readings."""

from functools import cached_property

import numpy as np

from ..files.stored_map import StoredMap, strips
from .color_histogram import ColorHistogram, count_colors
from .comparison import Comparison
from .misfits import Sample
from .readings import NO_NORMALS, PLAIN, Reading


def patch_lines(count: int, side: int = 64, most: int = 6) -> list[slice]:
    """A few equal stretches of rows or columns, spread over all `count` of them."""
    starts = np.linspace(0, max(0, count - side), min(most, -(-count // side))).astype(int)
    return [slice(start, start + side) for start in starts]


class ExaminedMap(StoredMap):
    """Each measurement is made once, when it is first needed."""

    @cached_property
    def histogram(self) -> ColorHistogram:
        """The colors of all texels, at 8 bits."""
        return count_colors(self.bytes(rows) for rows in strips(self.shape))

    @cached_property
    def comparison(self) -> Comparison:
        """How well each reading fits."""
        rows, columns = (patch_lines(count) for count in self.shape)
        patches = [self.bytes(down, across) for down in rows for across in columns]
        return Comparison(Sample(self.histogram.spread(), np.array(patches, np.float32)))

    @property
    def candidates(self) -> list[Reading]:
        """The reading that won, or those that tie. A gray image needs no comparison."""
        return [NO_NORMALS] if self.is_gray else self.comparison.candidates

    @property
    def reading(self) -> Reading:
        """The one that won. Failing that, the file is taken as it is, unless that is ruled out."""
        return PLAIN if PLAIN in self.candidates else self.candidates[0]


def examined(stored: StoredMap) -> ExaminedMap:
    """The map, ready to be measured. One that is examined already keeps its measurements."""
    if isinstance(stored, ExaminedMap):
        return stored
    return ExaminedMap(stored.name, stored.texels, stored.format)
