"""Markdown as HTML, with formulas, highlighted code, links to sections, and the book's links."""

import re
from collections import Counter
from dataclasses import dataclass, field
from html import escape, unescape

import mistune
import pygments
from PIL import Image
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from .fetch import BOOK, node
from .folder import Files, add_picture
from .in_browser.links import book_link

FORMULA = re.compile(r'<span class="tex" data-alone="(\w*)">(.*?)</span>', re.S)
PROSE_CELL = re.compile(r"<td(?=>(?:(?:<(?!/td)[^>]*>)*[^<]){40})")  # Of 40 letters or more.
CARDS = re.compile(r"<table>(?=\s*<thead>\s*<tr>\s*<th></th>(?:(?!</table>).)*<td><img)", re.S)
BRACKETS = [("{", "}"), (r"\\left\b", r"\\right\b"), (r"\\begin\b", r"\\end\b")]


@dataclass
class Outline:
    """A page's headings so far: each one's depth, anchor and text."""

    headings: list[tuple[int, str, str]] = field(default_factory=list)
    taken: Counter[str] = field(default_factory=Counter)

    def add(self, depth: int, html: str) -> str:
        """Note a heading, and return the anchor that GitHub would give it."""
        text = unescape(re.sub("<.*?>", "", html))
        slug = re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-")
        anchor = f"{slug}-{self.taken[slug]}" if self.taken[slug] else slug
        self.taken[slug] += 1
        self.headings.append((depth, anchor, text))
        return anchor


def highlighted(code: str, language: str) -> str:
    """Code as a `pre` element."""
    lexer = get_lexer_by_name("glsl" if language == "c" else language)  # As outputs.Code marks it.
    spans = pygments.highlight(code, lexer, HtmlFormatter(nowrap=True))
    return f'<pre class="code" tabindex="0"><code>{spans.removesuffix(chr(10))}</code></pre>'


def equations(tex: str) -> list[str]:
    """A formula's parts between its wide gaps. A gap inside brackets does not count."""
    parts: list[str] = []
    for piece in re.split(r"(?:\\qquad\s*)+", tex):
        if parts and any(is_open(parts[-1], *pair) for pair in BRACKETS):
            parts[-1] += rf"\qquad {piece}"
        else:
            parts.append(piece)
    return parts


def is_open(tex: str, opening: str, closing: str) -> bool:
    """Whether a bracket of this kind is still to be closed."""
    return len(re.findall(opening, tex)) > len(re.findall(closing, tex))


class Renderer(mistune.HTMLRenderer):
    """Renders one page. Its pictures go into `book`."""

    def __init__(self, book: Files) -> None:
        super().__init__(escape=False)
        self.book, self.outline = book, Outline()

    def heading(self, text: str, level: int, **_: object) -> str:
        anchor = self.outline.add(level, text)
        link = f'<a class="anchor" href="#{anchor}" aria-label="Link to this section">#</a>'
        return f'<h{level} id="{anchor}">{text}{link * (level > 1)}</h{level}>\n'

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return super().link(text, book_link(url), title)

    def image(self, text: str, url: str, title: str | None = None) -> str:
        with Image.open(file := BOOK.parent / "docs" / url) as picture:
            size = f'width="{picture.width}" height="{picture.height}"'
        path = add_picture(self.book, file.read_bytes(), file.suffix)
        return f'<img src="{path}" alt="{text}" {size} loading="lazy">'

    def block_code(self, code: str, info: str | None = None) -> str:
        return highlighted(code, info or "text")

    def block_math(self, text: str) -> str:
        parts = (f'<span class="tex" data-alone="yes">{escape(e)}</span>' for e in equations(text))
        return f'<span class="equations">{"".join(parts)}</span>'

    def inline_math(self, text: str) -> str:
        return f'<span class="tex" data-alone="">{escape(text)}</span>'

    def html(self, markdown: str) -> str:
        """The next piece of the page. A wide table scrolls by itself."""
        html = str(mistune.create_markdown(renderer=self, plugins=["table", "math"])(markdown))
        html = CARDS.sub('<div class="table cards"><table >', html)
        wrapped = html.replace("<p><strong>Try", '<p class="try"><strong>Try').replace(
            "<table>", '<div class="table" tabindex="0"><table>'
        )
        return PROSE_CELL.sub('<td class="prose"', wrapped).replace("</table>", "</table></div>")


def with_formulas(pages: dict[str, str]) -> dict[str, str]:
    """The pages with their formulas typeset."""
    found = [match for page in pages.values() for match in FORMULA.findall(page)]
    typeset = iter(node("formulas.js", [(unescape(tex), bool(alone)) for alone, tex in found]))
    return {name: FORMULA.sub(lambda _: next(typeset), page) for name, page in pages.items()}
