"""What stands in a lab's place until it is live: its pictures, and a shell of its controls.

The shell has the live lab's classes, so the same styles give it the same height. Then nothing on
the page jumps when the lab takes its place.
"""

from html import escape
from typing import Any

import ipywidgets
from PIL import Image

from course.rendering.outputs import encoded
from course.widgets.lab import Lab
from course.widgets.shader_editor import ShaderEditor
from course.widgets.stage import Panel
from course.widgets.transfer import Transfer
from course.widgets.view import View

from .folder import Files, add_picture


def image(picture: Image.Image, alt: str, book: Files) -> str:
    """An `img` that the page fetches only once it is shown."""
    source = add_picture(book, encoded(picture, "WEBP", quality=85), ".webp")
    size = f'width="{picture.width}" height="{picture.height}"'
    return f'<img src="{source}" loading="lazy" {size} alt="{escape(alt)}">'


def panel_html(panel: Panel, book: Files) -> str:
    """A panel's still picture, as wide as the live one will be."""
    still, alt = panel.still(), getattr(panel, "alt", None) or panel.header.alt  # type: ignore[attr-defined]
    pad = ""
    if isinstance(panel, View) and panel.pad_beside:
        left, (right, height) = panel.picture_size[0], panel.size
        pad = element("nm-beside", image(still.crop((left, 0, right, height)), "", book))
        still = still.crop((0, 0, left, height))
    inside = element("nm-panes", image(still, alt, book)) + pad
    return f'<div class="nm-view" style="width:{panel.widget.layout.width}">{inside}</div>'


def stage_html(lab: Lab, book: Files) -> str:
    """The stage's still pictures, in rows that have the live stage's classes."""
    rows = ("".join(panel_html(panel, book) for panel in row) for row in lab.stage)
    return element("nm-stage stills", "".join(element("nm-row", row) for row in rows))


def element(classes: str, content: str = "") -> str:
    """A `div` that is styled as a widget."""
    return f'<div class="jupyter-widgets {classes}">{content}</div>'


def buttons(labels: list[str], chosen: str | None = None) -> str:
    """Things that look like buttons. The chosen one is bold, and so wider."""
    return "".join(
        element("jupyter-button" + " mod-active" * (label == chosen), escape(label))
        for label in labels
    )


def shell(widget: Any, stage: Any, stills: str) -> str:
    """Markup that takes as much room as the widget will. `stills` stands for the `stage`."""
    if widget is stage or widget.layout.display == "none":
        return stills if widget is stage else ""
    own, text = " ".join(widget._dom_classes), getattr(widget, "description", "")
    label = f'<span class="widget-label">{escape(text)}</span>'
    match widget:
        case ipywidgets.Box():
            inside = "".join(shell(child, stage, stills) for child in widget.children)
            return element(
                f"widget-box {'widget-vbox' * isinstance(widget, ipywidgets.VBox)} {own}", inside
            )
        case ipywidgets.HTML():
            return element(
                f"widget-html {own}", f'<div class="widget-html-content">{widget.value}</div>'
            )
        case ipywidgets.Label():
            return element("widget-label", escape(widget.value))
        case ipywidgets.Button():
            return element(f"jupyter-button {own}", escape(text))
        case ipywidgets.ToggleButtons():
            options = f"<div>{buttons(list(widget._options_labels), widget.label)}</div>"
            return element(f"widget-inline-hbox widget-toggle-buttons {own}", label + options)
        case ipywidgets.IntSlider() | ipywidgets.FloatSlider():
            track = '<div class="slider-container"></div>'
            return element(f"widget-inline-hbox widget-slider widget-hslider {own}", label + track)
        case ipywidgets.Checkbox() | ipywidgets.BoundedIntText() | ipywidgets.Play():
            kind = "box" if isinstance(widget, ipywidgets.Checkbox) else "field"
            return element(
                f"widget-inline-hbox widget-checkbox {own}", f'<i class="{kind}"></i>{escape(text)}'
            )
        case Transfer():
            hint = f'{buttons(["Upload a file…"])}<span role="status">{escape(widget.hint)}</span>'
            return element(f"nm-transfer {own}", hint * bool(widget.hint) + buttons(widget.labels))
        case ShaderEditor():
            labels = ["Vertex shader", "Fragment shader", "Undo", "Restore", "Copy", "Download"]
            bar = f'{buttons(labels[:2])}<span role="status"></span>{buttons(labels[2:])}'
            code = f'<pre class="nm-code">{escape(widget.document["fragment"])}</pre>'
            numbers = buttons([str(k + 1) for k in range(len(widget.lines))])
            lines = numbers and f'<div class="nm-editor-lines">Fill in line{numbers}</div>'
            return element("nm-editor", f'{lines}<div class="nm-editor-bar">{bar}</div>{code}')
    return ""


def placeholder(lab: Lab, book: Files) -> str:
    """The lab as it opens, with nothing to move yet."""
    return shell(lab.widget, lab._stage, stage_html(lab, book))
