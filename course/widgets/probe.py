"""What only the browser knows about a 3D view."""

import traitlets

from .scripted import Scripted, from_browser, script


class Probe(Scripted):
    """Tells whether there is WebGL, and where a view is clicked."""

    _esm = script("webgl.js", "probe.js")

    webgl = from_browser(traitlets.Bool(None, allow_none=True))
    click = from_browser(traitlets.List[float]())
