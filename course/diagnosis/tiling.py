"""Whether a map can be repeated without a seam."""

from dataclasses import replace

import numpy as np

from ..files.stored_map import StoredMap
from ..mathematics.encoding import unpack
from .examined_map import ExaminedMap, examined
from .finding import Finding, Picture
from .readings import NOT_NORMALS
from .repairs import repaired

STEP_ADVICE = (
    "A tile whose one step lies on its border cannot be told from heights that were wrapped by "
    "mistake (wrong-border), so the texels are left alone. If the map is not meant to tile, tick "
    "Repair the border in lesson 10's lab."
)


def check_tiling(stored: ExaminedMap) -> Finding:
    """Compare the jump from each border to the opposite one with the jumps just inside."""
    if spikes := wrapped_borders(stored):
        angle, verdict = max(spikes.values()), "its border holds a step, which may be meant"
        evidence = (
            f"Two opposite borders tilt the same way, {angle:.0f}° off the texels beside them."
        )
        finding = Finding("Tiling", verdict, evidence, angle, corners(stored), 2, STEP_ADVICE)
        return replace(finding, note=verdict, may_mend_border=True)
    (x_ratio, x_verdict), (y_ratio, y_verdict) = seam(stored, 1), seam(stored, 0)
    verdict = f"{x_verdict} left to right, {y_verdict} top to bottom"
    if x_verdict == y_verdict:
        verdict = x_verdict
    evidence = (
        f"Across the border, colors jump {x_ratio:.1f} times as far as beside it from left to "
        f"right, and {y_ratio:.1f} times from top to bottom."
    )
    advice = "That matters only if the map is repeated." if "not tile" in verdict else ""
    return Finding("Tiling", verdict, evidence, max(x_ratio, y_ratio), corners(stored), 2, advice)


def seam(stored: ExaminedMap, axis: int) -> tuple[float, str]:
    """The border's jump over those beside it, between rows (axis 0) or columns, and a verdict."""
    texels = stored.texels[..., : 4 if "a" in stored.reading.xy else 3].swapaxes(0, axis)
    count = len(texels)
    if count < 3:
        return 1.0, "may tile"

    def jump(a: int, b: int) -> float:
        difference = np.abs(texels[a % count].astype(float) - texels[b % count]).mean()
        return float(difference * 255 / stored.white + 0.5)  # Rounding is never a seam.

    fine = 2 * jump(-1, 0) / (jump(0, 1) + jump(-2, -1))
    # Block compression makes such a jump at the edge of every block of 4 or 8 texels.
    for block in (block for block in (4, 8) if count % block == 0 and count >= 8 * block):
        edges = (k * block for k in (1, 2, 3, -1, -2, -3))
        fine = min(fine, jump(-1, 0) / float(np.mean([jump(at - 1, at) for at in edges])))
    # A pattern whose cells end at the border makes the very same jump between its other cells.
    cells = (count // n for n in range(2, 65) if count % n == 0)
    if fine < 1.3 or any(abs(jump(i - 1, i) / jump(-1, 0) - 1) < 0.002 for i in cells):
        return fine, "tiles"
    # Lossy files are smooth inside but not across the border, so look four texels apart too.
    coarse = 2 * jump(-2, 2) / (jump(2, 6) + jump(-6, -2)) if count >= 32 else fine
    far_jump = np.mean([jump(edge, count * k // 7) for edge in (0, -1) for k in (2, 3, 4, 5)])
    has_seam = fine > 1.5 and (coarse > 1.5 or jump(-1, 0) > 0.9 * far_jump)
    return fine, "does not tile" if has_seam else "may tile"


def wrapped_borders(stored: ExaminedMap) -> dict[int, float]:
    """For each axis whose border holds a cliff, its tilt in degrees against the next texel.

    Wrapping takes the slope from one end of the heights to the other. So both ends get the same
    cliff, which takes back the height that the texels between them have gained.
    """
    found = {}
    if stored.reading.kind in ("object", NOT_NORMALS) or min(stored.shape) < 8:
        return {}
    for axis in (0, 1):
        across = slice(1, -1, max(1, stored.shape[1 - axis] // 64))
        levels = (
            stored.levels(across) if axis else stored.levels(slice(None), across).swapaxes(0, 1)
        )
        vectors = unpack(repaired(levels, stored.reading.fixes))
        tilt = np.degrees(np.arctan2(vectors[..., 1 - axis], vectors[..., 2].clip(0.01)))
        steps = np.diff(tilt)
        gain = np.sign(np.tan(np.radians(tilt[:, 1:-1])).sum(axis=1))
        cliff = float(np.minimum(gain * steps[:, 0], -gain * steps[:, -1]).mean())
        if cliff > max(10, 3 * np.abs(steps[:, 1:-1]).mean(axis=0).max()):
            found[axis] = cliff
    return found


def with_mended_border(stored: StoredMap) -> StoredMap:
    """A wrapped border's true slopes are lost, so it gets those of the texels beside it."""
    texels = stored.texels
    for axis in wrapped_borders(examined(stored)):
        texels = texels.take(np.arange(stored.shape[axis]).clip(1, stored.shape[axis] - 2), axis)
    return StoredMap(stored.name, texels)


def corners(stored: StoredMap) -> Picture:
    """The four corners, at full resolution, as they meet when the map is repeated."""
    rows, columns = (np.arange(-min(n // 2, 64), min(n - n // 2, 64)) for n in stored.shape)
    met = StoredMap(stored.name, stored.texels[np.ix_(rows, columns)])
    return Picture(met.levels()[..., :3], "Where four copies meet")
