"""The troubleshooting page and its pictures, from the catalogue of mistakes."""

import re
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from course.lessons import LESSONS
from course.mistakes import MISTAKES, Mistake
from course.rendering.outputs import encoded
from course.widgets.pane import mistaken
from course.widgets.view import View

from .symptoms import GROUPS, OTHER_FAULTS, Fault

DOCS = Path(__file__).parent.parent / "docs"
OPENING = """<!-- Made from course/mistakes and tools/symptoms.py by `python3 run.py refresh`. -->

# Troubleshooting

Find what you see, and follow it to its cause and fix. In each group, the most common faults come
first. Test with the light above, and then with it to the side. For a file of your own,
[lesson 10](../notebooks/10_your_own_maps.ipynb) runs the checks for you. If a lab does not appear,
see [blank widgets](blank-widgets.md).
"""


def page() -> str:
    """A list of the groups, and then each group's faults."""
    listed = {name for group in GROUPS.values() for name in group}
    groups = GROUPS | {"Something else": dict.fromkeys(sorted(MISTAKES.keys() - listed), "")}
    groups = {heading: group for heading, group in groups.items() if group}
    lines = [OPENING, *(f"- [{heading}](#{anchor(heading)})" for heading in groups)]
    for heading, group in groups.items():
        lines += [f"\n## {heading}", *(section(name, words) for name, words in group.items())]
    return "\n".join(lines) + "\n"


def anchor(heading: str) -> str:
    """The anchor that GitHub gives a heading."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def section(name: str, words: str) -> str:
    """One fault: its picture, if the catalogue can draw it, and its symptom, cause and fix."""
    fault: Mistake | Fault = MISTAKES.get(name) or OTHER_FAULTS[name]
    symptom = f"{fault.symptom} *{words}*" if words else fault.symptom
    parts = {"Symptom": symptom, "Cause": plain(fault.cause), "Fix": plain(fault.fix)}
    lesson = fault.lessons[0]
    source, picture = f"[Lesson {lesson:02}](../notebooks/{LESSONS[lesson]}.ipynb)", ""
    if isinstance(fault, Mistake):
        parts |= {"Or else": plain(fault.lookalike)} if fault.lookalike else {}
        source += f" calls it `{name}`"
        alt = "The right picture, the wrong one, and the error map"
        picture = f"![{alt}](pictures/{name}.jpg)\n\n"
    parts["More"] = f"{source}."
    points = "\n".join(f"- **{label}.** {text}" for label, text in parts.items())
    return f'\n<a id="{name}"></a>\n\n### {fault.title}\n\n{picture}{points}'


def plain(text: str) -> str:
    """Text that Markdown leaves as it is."""
    return text.replace("*", r"\*").replace("|", r"\|")


def picture(mistake: Mistake) -> Image.Image:
    """Right | wrong | error, in the mistake's example scene."""
    view = View(mistake.example_scene(), width=690)
    view.show(mistaken(mistake.example_scene(), mistake))
    still = view.still()
    view.close()
    return still


def pictures() -> Iterator[tuple[str, Image.Image]]:
    """All of the page's pictures, by name."""
    yield from ((name, picture(mistake)) for name, mistake in MISTAKES.items())


def write() -> None:
    """Bring the page and its pictures up to date."""
    (DOCS / "pictures").mkdir(exist_ok=True)
    (DOCS / "troubleshooting.md").write_bytes(page().encode())
    for name, still in pictures():
        jpeg = encoded(still, "JPEG", quality=85, subsampling=0)
        (DOCS / "pictures" / f"{name}.jpg").write_bytes(jpeg)
