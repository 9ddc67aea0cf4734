"""Stand-ins for the libraries that a browser's Python does not have."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib.abc import MetaPathFinder
from types import ModuleType, SimpleNamespace
from typing import Any

MISSING = {
    "mapbox_earcut": "an OBJ model with concave faces",
    "matplotlib": "this plot",
    "PIL": "this picture",
    "OpenImageIO": "this image format",
}
NO_EVIDENCE = (
    "<p>The plots of this evidence need "
    '<a href="book.html#what-needs-jupyterlab">JupyterLab</a>.</p>'
)


class NeedsJupyter(ValueError):
    """The course shows a ValueError as a sentence, wherever it comes from."""

    def __init__(self, what: str) -> None:
        super().__init__(f"{what} needs JupyterLab or Binder, as a browser cannot do it")


class MissingLibraries(MetaPathFinder):
    """Says what cannot be done, in place of "No module named"."""

    def find_spec(self, name: str, *_: Any) -> None:
        if name in MISSING:
            raise NeedsJupyter(MISSING[name])


@dataclass
class Painting:
    """Stands for a Pillow image of a Drawing. The page paints it, as it does a lab's."""

    drawing: Any
    size: tuple[int, int]

    def __getattr__(self, name: str) -> Any:
        raise NeedsJupyter(MISSING["PIL"])


def add_module(name: str, **members: Any) -> None:
    """Make a module that has only these."""
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(members, __path__=[])


def replace_ipython(shell: SimpleNamespace, display: Callable[..., None]) -> None:
    """As much of IPython as the widgets and the course ask for."""
    for name in ("IPython", "IPython.core", "IPython.core.getipython"):
        add_module(name, get_ipython=lambda: shell)
    add_module("IPython.core.interactiveshell", InteractiveShell=type("InteractiveShell", (), {}))
    add_module("IPython.display", display=display, clear_output=lambda **_: None)
    sys.meta_path.append(MissingLibraries())
