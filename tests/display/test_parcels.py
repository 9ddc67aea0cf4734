"""What travels to the browser for a view."""

from dataclasses import replace

import numpy as np

from course.display.batches import surface_batch
from course.display.pane import Pane
from course.display.parcels import Courier, Parcel
from course.teaching.scene import Lighting, NormalMap, Scene, wall


def state_of(*scenes):
    return Parcel([surface_batch(Pane("", scene), k) for k, scene in enumerate(scenes)]).state


def test_a_texture_travels_with_its_bottom_row_first():
    up, right = (0.0, 1, 0), (1.0, 0, 0)
    state = state_of(Scene(NormalMap(np.array([[up], [right]]))))
    texels, width, height, _ = state[state["batches"][0]["textures"][0]]
    assert (list(texels), width, height) == ([255, 128, 128, 128, 255, 128], 1, 2)


def test_panes_share_what_is_equal():
    one, three = state_of(wall()), state_of(wall(), wall(), wall())
    assert one.keys() == three.keys() and len(three["batches"]) == 3


def test_only_what_is_new_is_sent_and_a_page_opened_anew_gets_everything(monkeypatch):
    courier, sent = Courier(), []
    monkeypatch.setattr(courier, "_send", lambda message, buffers: sent.append(message["state"]))
    dimmer = state_of(replace(wall(), lighting=Lighting(diffuse=0.5)))
    courier.deliver(**state_of(wall()))
    courier.deliver(**dimmer)
    assert len(sent) == 2 and list(sent[1]) == ["batches"]
    assert courier.get_state().items() >= dimmer.items()
    courier.close()
