"""The troubleshooting page and its pictures, from the catalogue of mistakes."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from PIL import Image

from course.lessons import LESSONS
from course.mistakes import MISTAKES, Mistake
from course.rendering.outputs import encoded
from course.widgets.pane import mistaken
from course.widgets.view import View

DOCS = Path(__file__).parent.parent / "docs"
OPENING = """<!-- Made from course/mistakes by `python3 run.py refresh`. -->

# Troubleshooting

Find what you see, and follow it to its cause and fix. Test with the light above, and then with it
to the side. For a file of your own, [lesson 10](../notebooks/10_your_own_maps.ipynb) runs
the checks for you. If a lab does not appear, see [blank widgets](blank-widgets.md).

| What you see | Mistake |
|---|---|"""


def page() -> str:
    """A table of symptoms, and then each lesson's mistakes."""
    lines = [OPENING]
    lines += [f"| {plain(m.symptom)} | [{m.name}](#{m.name}) |" for m in MISTAKES.values()]
    for lesson, mistakes in groupby(MISTAKES.values(), lambda mistake: mistake.lessons[0]):
        lines.append(f"\n## From [lesson {lesson:02}](../notebooks/{LESSONS[lesson]}.ipynb)")
        lines += map(section, mistakes)
    return "\n".join(lines) + "\n"


def section(mistake: Mistake) -> str:
    """One mistake: its picture, symptom, cause and fix."""
    parts = {"Symptom": mistake.symptom, "Cause": mistake.cause, "Fix": mistake.fix}
    parts |= {"Or else": mistake.lookalike} if mistake.lookalike else {}
    points = "\n".join(f"- **{label}.** {plain(text)}" for label, text in parts.items())
    alt = f"The right picture, the same with {mistake.name}, and the error map"
    return f"\n### {mistake.name}\n\n![{alt}](pictures/{mistake.name}.jpg)\n\n{points}"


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
