"""Holding each pane of a lab, still or live, against the picture that NumPy gives it."""

import io
import pickle
import time
from itertools import combinations
from pathlib import Path

import numpy as np
from PIL import Image

from course.rendering import render
from course.widgets import lifetime
from course.widgets.drawing import HEADER
from course.widgets.lab import Lab
from course.widgets.view import MEASURED_ROWS, View

# A picture may differ from the expected one by this share of what the nearest blank one would,
# and by so many levels. Diagrams get more, since the browser and Pillow draw text differently.
SHARE = {"pane": 0.15, "diagram": 0.5}
LEVELS = 1.5
LEAST_DIFFERENCE = 0.3  # Levels, as an RMS. Two panes that differ by less count as the same.
# The left, top, right and bottom of each panel's picture: a view's panes, or a diagram.
BOXES = """lab => [...lab.querySelectorAll('.nm-stage > .nm-row > *')]
    .map(panel => (panel.querySelector('.nm-stack') ?? panel).getBoundingClientRect())
    .map(box => [box.left, box.top, box.right, box.bottom])"""


def numpy_picture(pane, shape):
    """The pane's own picture, once it is seen to be the renderer's wherever no marks are."""
    if pane.show in ("lit", "normals"):
        bare = {"lit": render.lit_picture, "normals": render.normals_picture}[pane.show]
        bare = bare(pane.scene, shape)
    else:
        bare = render.error_picture(pane.reference, pane.scene, pane.show, pane.full_scale, shape)
    picture, covered = pane.picture(shape), render.surface(pane.scene, shape).fragments.covered
    assert (picture == bare).all(axis=-1)[covered].mean() > 0.4, f"{pane.caption} is not drawn"
    return picture


def expected(lab):
    """For each panel of the lab, the kind, caption and picture of each of its panes."""

    def panes(panel):
        if not isinstance(panel, View):
            return [("diagram", panel.alt, np.asarray(panel.still()))]
        shape = panel.shape(MEASURED_ROWS if panel.in_kernel else panel.picture_size[1])
        return [("pane", pane.caption, numpy_picture(pane, shape)) for pane in panel.panes]

    return [panes(panel) for row in lab.stage for panel in row]


def save_expected(path):
    """In a notebook's kernel: write `expected` for the labs of all cells, in their order."""
    owners = [close.__self__ for _, closers in lifetime.made_in.values() for close in closers]
    Path(path).write_bytes(pickle.dumps([expected(lab) for lab in owners if isinstance(lab, Lab)]))


def coarse(picture, box=None):
    """Means of 24x24 blocks, without those at the sides, where the gaps between panes are."""
    bands = [
        band.convert("F").resize((24, 24), Image.Resampling.BOX, box) for band in picture.split()
    ]
    return np.dstack(bands).astype(float)[:, 1:-1]


def mismatches(screen, box, panes):
    """A sentence for each pane that this box of a Pillow image does not show."""
    left, top, right, bottom = np.clip(box, 0, screen.size * 2)
    edges, found = np.linspace(left, right, len(panes) + 1), []
    seen = []
    for (kind, caption, picture), start, end in zip(panes, edges, edges[1:], strict=False):
        wanted, shown = coarse(Image.fromarray(picture)), coarse(screen, (start, top, end, bottom))
        off, blank = (np.abs(p - wanted).mean() for p in (shown, np.median(wanted, axis=(0, 1))))
        if off > SHARE[kind] * blank + LEVELS:
            found.append(f"{caption}: {off:.1f} levels off, where a blank is {blank:.1f} off")
        seen.append((caption, wanted, shown))
    return found or missing_differences(seen)


def missing_differences(seen):
    """A sentence for each pair of panes that shows less than half of its expected difference.

    A mistake often changes a pane by less than the tolerance, which the right picture then meets.
    """
    found = []
    for (first, wanted_a, shown_a), (second, wanted_b, shown_b) in combinations(seen, 2):
        wanted, shown = wanted_a - wanted_b, shown_a - shown_b
        if (mean_square := (wanted**2).mean()) < LEAST_DIFFERENCE**2:
            continue
        if (share := (shown * wanted).mean() / mean_square) < 0.5:
            found.append(f"{second}: has {share:.0%} of its difference from {first}")
    return found


def still_mismatches(lab):
    """The same for the still pictures of the lab's views. A diagram's is its only truth."""
    found = []
    for panel, panes in zip((p for row in lab.stage for p in row), expected(lab), strict=True):
        if isinstance(panel, View):
            box = (0, HEADER, panel.picture_size[0], panel.size[1])
            found += mismatches(panel.still(), box, panes)
        elif panes[0][2][HEADER:].std(axis=(0, 1)).max() < 8:
            found.append(f"{panel.alt}: blank below its heading")
    return found


def live_mismatches(lab, panels, keep_as=None):
    """The same for a lab in the browser, from what is on the screen. `panels` is `expected`."""
    lab.locator(".nm-stage").evaluate("stage => stage.scrollIntoView({block: 'nearest'})")
    boxes = lab.evaluate(BOXES)
    if len(boxes) != len(panels) or any(bottom - top < 9 for _, top, _, bottom in boxes):
        return ["not all panels are there"]
    # One JPEG is much quicker than a PNG of each panel.
    shot = lab.page.screenshot(type="jpeg", quality=95, path=keep_as, style=".nm-pad {opacity: 0}")
    screen = Image.open(io.BytesIO(shot))
    return [m for pair in zip(boxes, panels, strict=True) for m in mismatches(screen, *pair)]


def assert_live(lab, panels, keep_as=None, seconds=60):
    """Wait until the browser shows every pane."""
    deadline = time.monotonic() + seconds
    while found := live_mismatches(lab, panels, keep_as):
        assert time.monotonic() < deadline, found
        time.sleep(0.1)
