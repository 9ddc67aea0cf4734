"""The one module that imports pythreejs, with every workaround that it needs."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np
import pythreejs

from ..rendering.camera import HEAD_ON, Camera
from ..rendering.colors import STAGE
from .lifetime import close_all
from .light_pad import LightPad
from .scene_sync import DrawCall, SceneSync, scene_state

GAP = 0.015  # Between panes, as a share of one pane's width.


def samples() -> list[Any]:
    """A mesh and a texture that are never drawn. scene_sync.js takes their classes."""
    faces = pythreejs.BufferAttribute(np.zeros(3, np.uint32))
    mesh = pythreejs.Mesh(pythreejs.BufferGeometry(index=faces), pythreejs.ShaderMaterial())
    return [mesh, pythreejs.DataTexture(np.zeros((1, 1, 4), np.uint8))]


class Viewport:
    """A pythreejs renderer whose light follows `pad` without a trip to the kernel.

    Its meshes are not widgets. pythreejs would send each of their arrays as a message of its own,
    answer each with another, and compile a shader anew whenever it returns. The camera's place
    travels with the meshes too, so that the old ones are never drawn from the new place.
    """

    def __init__(self, size: tuple[int, int], panes: int, pad: LightPad, orbits: bool) -> None:
        self.size, self.samples, self.serials = size, samples(), count()
        scene = pythreejs.Scene(background=STAGE)
        camera = pythreejs.PerspectiveCamera(aspect=size[0] / panes / size[1])
        self.aimed: Camera | None = None
        # Zooming would take the wheel from the page, and the poles would flip the view.
        limits = {"enableZoom": False, "enablePan": False, "minPolarAngle": 0.05}
        controls = [pythreejs.OrbitControls(camera, maxPolarAngle=3.09, **limits)] if orbits else []
        self.widget = pythreejs.Renderer(scene, camera, controls, antialias=True)
        widgets = [widget.model_id for widget in (pad, self.widget, *self.samples)]
        self.sync = SceneSync(widgets=widgets, gap=GAP, draw_calls=[], panes=panes)
        self.resize(1)

    def resize(self, factor: float) -> None:
        """Draw `factor` times the usual pixels. The page decides how large they are shown."""
        with self.widget.hold_sync():  # Or the picture would be out of proportion for a moment.
            self.widget.width, self.widget.height = (round(side * factor) for side in self.size)

    def draw(self, draw_calls: Sequence[DrawCall], camera: Camera) -> None:
        """Make these draw calls, and no others."""
        state = scene_state(draw_calls) | {"camera": camera_state(camera)}
        if camera != self.aimed:  # Otherwise the learner has put it there, and may have gone on.
            self.aimed, state["aimed_at"] = camera, next(self.serials)
        # The browser rebuilds the scene for each serial, which a mere move of the light must not.
        kind = "serial" if self.sync.changes_in(state) else "light"
        self.sync.send_changes(**state, **{kind: next(self.serials)})

    def follow_light(self) -> None:
        """Draw again, unless the browser has already drawn the pad's light."""
        self.sync.send_changes(light=next(self.serials))

    def on_orbit(self, handle: Callable[[float, float], None]) -> None:
        """Call `handle` with azimuth and elevation whenever the learner lets go of the view."""

        def report(_: Any, message: dict[str, Any], buffers: list[memoryview]) -> None:
            # If the camera has been aimed since, the browser has left the reported place.
            if message["kind"] != "orbit" or message["aimed_at"] != self.sync.sent["aimed_at"]:
                return
            if self.aimed and not np.allclose(message["position"], self.aimed.position, atol=1e-4):
                x, y, z = message["position"]
                azimuth, elevation = np.degrees([np.arctan2(x, z), np.arctan2(y, np.hypot(x, z))])
                self.aimed = replace(self.aimed, azimuth=azimuth, elevation=elevation)
                handle(azimuth, elevation)

        self.sync.on_msg(report)

    def close(self) -> None:
        """Free the widgets."""
        close_all([self.sync, self.widget, self.samples])


def camera_state(camera: Camera) -> dict[str, Any]:
    """The camera as three.js describes one that looks at the origin."""
    lens = {
        "fov": 2 * np.degrees(np.arctan(camera.half_height / camera.distance)),
        "near": max(0.1, camera.distance - 4),
        "far": camera.distance + 4,
    }
    return {"position": camera.position.tolist(), "lens": lens, "turns": camera != HEAD_ON}
