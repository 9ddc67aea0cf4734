"""Engines that others wrote, and what to have them draw: the kit with a slip, a light, a camera.

A stock material cannot be edited, so a slip goes into the file. An engine that is given w = +1
everywhere draws what one that ignores w would.
"""

import base64
import shutil
import subprocess
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import OpenImageIO as oiio

import course
from course.files.glb_writer import glb_bytes
from course.files.png import png_bytes
from course.samples import kit

from .pages import block_other_hosts, new_page, required

ENGINES = Path(__file__).parent.parent / "engines"
MAP_SLIPS = {
    "green-flipped": lambda rgb: np.abs((0, 255, 0) - rgb),
    "red-flipped": lambda rgb: np.abs((255, 0, 0) - rgb),
    "srgb-read": course.srgb_to_linear,
    "map-upside-down": np.flipud,
    "wrong-strength": lambda rgb: (rgb - 127.5) * (0.5, 0.5, 1) + 127.5,
    "map-ignored": lambda rgb: 0 * rgb + (128, 128, 255),
    # Not in the catalogue.
    "shifted": lambda rgb: np.roll(rgb, 15, axis=1),
    "turned": lambda rgb: (rgb - 127.5) @ course.rotation((0, 0, 1), 25)[:3, :3] + 127.5,
}
UNNAMED = ("shifted", "turned")
SLIPS = ("sound", *MAP_SLIPS, "handedness-ignored", "mirror-scale-ignored", "back-face-not-flipped")
LIGHTS = {
    "sun": {"light": "sun", "toward": (-5, 6, 8)},
    "low sun": {"light": "sun", "toward": (8, 5, 6)},
    "sky": {"light": "sky", "toward": (0, 1, 0)},
    "room": {"light": "room", "toward": (0, 1, 0)},
    "lamp": {"light": "lamp", "toward": (9, 11, 14)},
    "headlight": {"light": "sun", "toward": (0, 0, 1)},
}
CAMERAS = (
    {"size": (400, 400)},
    {"size": (800, 600), "eye": (2.6, 1.6, 11.6), "fov": 45, "toneMapped": True, "grid": True},
    {"size": (480, 360), "eye": (-4, -3, 19.4), "fov": 28},
)


def applied(part, slip):
    """The part with its matrix applied and its back made a front, which suits any engine."""
    mesh = course.transform(part.mesh, part.matrix)
    faces, normals, tangents = mesh.faces, mesh.normals, mesh.tangents.copy()
    if slip == "handedness-ignored":
        tangents[:, 3] = 1
    if slip == "mirror-scale-ignored" and part.name in kit.MIRRORED:
        tangents[:, 3] *= -1
    if part.name == kit.BACK:
        sign = 1 if slip == "back-face-not-flipped" else -1
        faces, normals, tangents = faces[:, ::-1], sign * normals, sign * tangents
    mesh = replace(mesh, faces=faces, normals=normals, tangents=tangents)
    return replace(part, name=f"{part.name}, applied", mesh=mesh, matrix=np.eye(4))


def write_inputs(folder, applied=applied):
    """The kit, a GLB file for each of SLIPS, and two panoramas."""
    course.write_test_kit(folder)
    for slip in SLIPS:
        parts = [applied(part, slip) for part in (*kit.mapped_parts(), *kit.unmapped_parts())]
        texels = course.to_uint8(MAP_SLIPS.get(slip, np.array)(kit.kit_map().astype(float)))
        (folder / f"{slip}.glb").write_bytes(glb_bytes(parts, png_bytes(texels), viewed=kit.VIEWED))
    up = np.linspace(1, -1, 64)[:, None, None] * np.ones((1, 128, 1))
    room = np.where(up > -0.2, (0.5, 0.45, 0.4), (0.2, 0.12, 0.08))
    room[12:30, 20:36], room[14:28, 100:112], room[:5] = (6, 7, 8), (5, 4, 2.5), 3
    for name, rgb in {"sky": np.where(up > 0, (1.2, 1.6, 2), 0.15), "room": room}.items():
        assert oiio.ImageBuf(rgb.astype(np.float32)).write(str(folder / f"{name}.hdr"))
    return folder


def install_packages():
    """Have npm fetch the engines, unless they are there."""
    npm = required(shutil.which("npm"), "install Node.js with npm, which fetches the engines")
    options = ["--ignore-scripts", "--no-package-lock", "--no-audit", "--no-fund"]
    subprocess.run([npm, "install", *options], cwd=ENGINES, check=True, capture_output=True)


@contextmanager
def web_engine(browser, name, inputs):
    """A function that calls the page's `draw` with some options, and saves the picture."""

    def serve(route):
        path = urlsplit(route.request.url).path.lstrip("/")
        route.fulfill(path=inputs / path[4:] if path.startswith("kit/") else ENGINES / path)

    def draw(picture, **options):
        url = page.evaluate("options => draw(options)", options)
        picture.write_bytes(base64.b64decode(url.partition(",")[2]))
        return picture

    with new_page(browser) as page:
        asked = block_other_hosts(page)
        page.route("http://127.0.0.1/**", serve)
        page.goto(f"http://127.0.0.1/{name}.html")
        page.wait_for_function("() => Boolean(window.draw)")
        yield draw
    assert asked == []


def outcome(report, slip):
    """How a report on one of SLIPS turned out."""
    if report.reason:
        return "cannot judge"
    if slip == "sound":
        return "right" if report.passed else "BLAMED"
    if report.passed:
        return "PASSED"
    if report.mistakes == ([] if slip in UNNAMED else [slip]):
        return "right"
    return "misnamed" if report.mistakes else "unnamed"
