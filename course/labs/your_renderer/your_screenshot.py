"""Lab: take the test kit to your own engine, and bring a screenshot back."""

from functools import cache
from pathlib import Path
from typing import Any

from ...diagnosis.renders.kit_files import kit_files
from ...diagnosis.renders.report import FULL_SCALE, RenderReport, check_picture, check_render
from ...files.formats import FilePath
from ...files.stored_map import StoredMap
from ...mistakes import pipeline_with
from ...rendering.kit_views import lit_kit_picture
from ...widgets.canvas import Canvas
from ...widgets.controls import Value, choice, switch
from ...widgets.drawing import HEADER, Drawing
from ...widgets.lab import Lab, Settings
from ...widgets.pane import error_scale
from ...widgets.transfer import Transfer, write_zip

SIDE = 272
EXAMPLES = {
    "Engine A": ("handedness-ignored",),
    "Engine B": ("srgb-read",),
    "Engine C": ("mirror-scale-ignored", "back-face-not-flipped"),
    "Engine D": (),
}
NO_FILE = "Choose, drop or paste a screenshot of the kit from your own engine."
GUESS = "This is a made-up engine. Guess what is wrong with it, if anything. Then tick Verdict."


def your_screenshot(path: FilePath | None = None) -> Lab:
    """Download the test kit, and have a screenshot of it judged."""
    canvas = Canvas(3 * SIDE, HEADER + SIDE).split_at(SIDE, 2 * SIDE, answers=[2])
    own = Value(None if path is None else check_render(path))

    def draw(picture: str, verdict: bool, **_: Any) -> str:
        transfer.reopens &= picture == "Engine A"  # A preset in the cell or the address stays.
        report = own.value if picture == "Yours" else example(picture)
        canvas.show(report_drawing(report))
        if not report:
            return NO_FILE
        return repr(report) if verdict or picture == "Yours" else GUESS

    def follow(moved: str, values: Settings) -> Settings:
        return {"verdict": values["picture"] == "Yours"} if moved == "picture" else {}

    def take(file: Path) -> None:
        own.value = check_render(file)
        transfer.problem = ""
        lab.set(picture="Yours", verdict=True)

    downloads = {"Download the kit": lambda folder: write_zip(folder / "kit.zip", kit_files())}
    transfer = Transfer(
        downloads, take, hint="or drop it on this lab, or click the lab and paste it."
    )
    transfer.kept_as, transfer.reopens = "your_screenshot", path is None
    presets: dict[str, Settings] = {name: {"picture": name} for name in EXAMPLES}
    opening = "Engine A" if path is None else "Yours"
    controls = {
        "picture": choice("Screenshot", [*EXAMPLES, "Yours"], opening),
        "verdict": switch("Verdict", path is not None),
    }
    lab = Lab(
        "Prove your renderer",
        "Each part tests one thing. Which parts differ, and what do they have in common?",
        [[canvas]],
        controls,
        draw,
        presets,
        follow=follow,
        extras=[transfer.add_class("nm-wide")],
        list_presets=False,
    )
    return lab


@cache
def example(name: str) -> RenderReport:
    """The report on a made-up engine."""
    return check_picture(StoredMap(name, lit_kit_picture(400, pipeline_with(*EXAMPLES[name]))))


def report_drawing(report: RenderReport | None) -> Drawing:
    """Expected | yours | error. Without a report, only the first is known."""
    drawing = Drawing("The expected picture, the screenshot, and the error of each pixel")
    pictures = list(report.pictures().values()) if report else [lit_kit_picture(SIDE)]
    for place in range(3):
        box = (place * SIDE, HEADER, SIDE, SIDE)
        if place < len(pictures):
            drawing.image(pictures[place], box, smooth=True)
        else:
            drawing.cover(box)
    drawing.heading(0.5 * SIDE, "Expected")
    drawing.heading(1.5 * SIDE, "The screenshot")
    error_scale(drawing, 2 * SIDE, SIDE, "Error", FULL_SCALE, "degrees")
    return drawing
