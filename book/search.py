"""What page/search.js searches: the text of every section of the book."""

import json
import re
from collections.abc import Iterator
from html import unescape

from .markdown import FORMULA
from .pages import Page

HEADING = re.compile(r'<h[123] id="(.*?)">(.*?)(?:<a class="anchor".*?)?</h[123]>')


def words(html: str) -> str:
    """The text of some HTML, without its formulas."""
    return " ".join(unescape(re.sub("<.*?>", "", FORMULA.sub("", html), flags=re.S)).split())


def sections(page: Page) -> Iterator[dict[str, str | int]]:
    """Each heading with the prose under it. A fault also has its group, and its place in that."""
    _, *pieces = HEADING.split("".join(part for part in page.parts if isinstance(part, str)))
    group, place = "", 0
    for anchor, title, html in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        found = {"url": f"{page.name}.html#{anchor}", "page": page.title, "title": words(title)}
        symptom, _, text = words(html).rpartition("Cause. " if "Symptom." in html else "\n")
        if page.name == "troubleshooting" and not symptom:
            group, place = words(title), 0
        elif symptom:
            place += 1
            yield {
                **found,
                "group": group,
                "place": place,
                "symptom": symptom.removeprefix("Symptom. "),
                "text": text,
            }
        else:
            yield {**found, "text": text}


def search_file(pages: list[Page]) -> bytes:
    """The sections of these pages, as JSON."""
    return json.dumps([one for page in pages for one in sections(page)]).encode()
