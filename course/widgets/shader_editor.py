"""An editor for a vertex and a fragment shader."""

import traitlets

from .scripted import Scripted, asset, script


class ShaderEditor(Scripted):
    """Shows the `document`, or the learner's changed text of it, which store.js keeps.

    A document has a `key`, under which that text is kept, and its `vertex` and `fragment` code.
    """

    _esm = script("store.js", "code_area.js", "shader_editor.js")
    _css = asset("code_area.css") + asset("shader_editor.css")

    document = traitlets.Dict().tag(sync=True)
    # Each has a button, which puts it under the fragment shader's comment of its number.
    lines = traitlets.List[str]().tag(sync=True)
