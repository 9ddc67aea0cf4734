"""The lecture app's own controls."""

import traitlets

from .scripted import Scripted, asset, from_browser, script


class Navigator(Scripted):
    """The bar, the menu and the keys. It also scales the screen to the window."""

    _esm = script("lecture_place.js", "lecture_scale.js", "navigator.js")
    _css = asset("lecture.css")

    screens = traitlets.List[dict[str, str]]().tag(sync=True)
    plans = traitlets.Dict().tag(sync=True)  # Each plan's steps.
    wanted = from_browser(traitlets.Unicode())  # A lab's name, and any setup after a colon.
    hidden = from_browser(traitlets.Bool(False))  # Whether the answer is hidden.
    magnification = from_browser(traitlets.CFloat(1.0))
    shown = traitlets.Dict().tag(sync=True)  # What was wanted, its title, and any problem.
