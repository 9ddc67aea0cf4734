"""From an input to the new picture, in a real browser, beside `interact` with `plt.imshow`."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Locator, Page, sync_playwright

from course import labs
from course.exercises.shaders import ROUNDS, WHOLE, shader_edit
from tests.support import notebook_page, pages, panes, servers

from .timing import row

STOPWATCH = Path(__file__).with_name("stopwatch.js").read_text()
BASELINE = """
import ipywidgets, matplotlib.pyplot as plt, course
normals = course.dome_grid(512, 128)

@ipywidgets.interact(x=(-90, 90, 5))
def show(x=0):
    plt.imshow(course.to_uint8(course.lambert(normals, (x / 100, 0.3, 0.8))))
    plt.show()
"""
IS_DRAWN = "() => performance.now() - watch.drawn > 150 && !document.querySelector('.nm-judging')"
Step = Callable[[], object]


def milliseconds(notebook: Any, step: Step) -> float | None:
    """From the step's last input to its last picture, or None if it drew nothing."""
    step()
    page = notebook.page
    page.wait_for_timeout(120)
    notebook.python("pass")  # Returns once the kernel has dealt with all that came before.
    page.wait_for_function(IS_DRAWN)
    time: float = page.evaluate("() => watch.drawn - watch.input")
    return time if time > 0 else None


def median_of(notebook: Any, steps: Iterable[Step]) -> float | None:
    """The median over the steps that drew."""
    times = [time for step in steps if (time := milliseconds(notebook, step))]
    return median(times) if times else None


def slider_steps(handle: Locator, count: int = 4) -> list[Step]:
    """Arrow keys, away from the nearer end, so that each step is a value not seen before."""
    low, now, high = (
        float(handle.get_attribute(f"aria-value{a}") or 0) for a in ("min", "now", "max")
    )
    return [partial(handle.press, "ArrowLeft" if now - low > high - now else "ArrowRight")] * count


def control_steps(lab: Locator) -> Iterator[Step]:
    """Every slider, choice and check box in turn, or the presets of a lab without any."""
    for handle in lab.locator(".noUi-handle:visible").all():
        yield from slider_steps(handle)
    clicked = ".widget-toggle-button:visible, input[type=checkbox]:enabled:visible"
    if not lab.locator(f".noUi-handle, {clicked}").count():
        clicked = ".nm-buttons button"
    # One click may hide other controls, so each stays the element that it is now.
    for button in reversed(lab.locator(clicked).element_handles()):
        if button.is_visible() and button.is_enabled():
            yield button.click
    for onward in lab.get_by_role("button", name="Next round").all() * 4:
        yield onward.click


def pad_steps(page: Page, lab: Locator) -> list[Step]:
    """Take hold of the light, and return 25 small moves."""
    box: Any = lab.locator(".nm-pad-disk").first.bounding_box()
    x, y, width = box["x"], box["y"] + box["height"] / 3, box["width"]
    page.mouse.move(x + 0.2 * width, y)
    page.mouse.down()
    return [partial(page.mouse.move, x + (0.22 + k / 45) * width, y) for k in range(25)]


def shader_edits() -> dict[str, list[str]]:
    """Fragment shaders that were not compiled before, by their verdict."""
    edits = map(shader_edit, sorted({name for names in ROUNDS for name in names}))
    slips = [WHOLE.fragment.replace(*edit) for edit in edits if edit[0] in WHOLE.fragment]
    return {
        "a right shader": [WHOLE.fragment.replace("64.0", f"{k}.0") for k in range(20, 29)],
        "a known mistake": slips,
        "an unknown one": [
            WHOLE.fragment.replace("2.0 - 1.0", f"2.{k} - 1.0") for k in range(2, 9)
        ],
    }


def type_and_wait(editor: Locator, code: str) -> None:
    """Replace the shader's text, and wait for the verdict."""
    editor.fill(code)
    editor.page.locator(".nm-judging").wait_for(state="detached")


def shown(notebook: Any, code: str, selector: str = ".nm-lab") -> Locator:
    """Run the notebook's one cell with this code, and return what it shows."""
    notebook.run_cell("", code)
    notebook.python("pass")
    found: Locator = notebook.page.locator(selector).first
    found.wait_for()
    notebook.page.wait_for_function(IS_DRAWN)  # No time is left for any warming up.
    return found


def baseline_steps(notebook: Any) -> list[float]:
    """The times of a few steps of `interact`."""
    steps = slider_steps(shown(notebook, BASELINE, ".noUi-handle"), 6)
    return [time for step in steps if (time := milliseconds(notebook, step))]


def trials(notebook: Any) -> Iterator[tuple[str, Iterable[Step]]]:
    """Each thing to time, put on the screen when its turn comes."""
    page = notebook.page
    for name in ("light", "frames", "showpiece"):
        yield f"The light in `{name}`", pad_steps(page, shown(notebook, f"course.labs.{name}()"))
        page.mouse.up()
    track = shown(notebook, "course.labs.quantization()").locator(".noUi-base")
    ends = [(0.4, 0.5), (0.95, 0.5), (0.05, 0.5), (0.95, 0.5), (0.05, 0.5), (0.95, 0.5)]
    yield "The end of a fast drag", [partial(pages.drag, track, *ends[k : k + 2]) for k in range(5)]
    editor = shown(notebook, "course.labs.your_shader()").get_by_role("textbox")
    for kind, edits in shader_edits().items():
        yield f"The verdict on {kind}", [partial(type_and_wait, editor, code) for code in edits]
    pages.press(page, "Restore")
    # The labs bake in NumPy here, as they do where Embree has no build.
    notebook.python("__import__('sys').modules['embreex.rtcore_scene'] = None")
    for _, make in labs.by_lesson():
        yield f"`{make.__name__}`", control_steps(shown(notebook, f"course.labs.{make.__name__}()"))


def measure(notebook: Any) -> None:
    """Print how many times sooner each lab answers."""
    notebook.page.evaluate(STOPWATCH)
    # A shared machine speeds up and slows down, so the baseline is timed all through the run.
    baselines, times = baseline_steps(notebook), {}
    for number, (name, steps) in enumerate(trials(notebook), 1):
        times[name] = median_of(notebook, steps)
        if number % 10 == 0:
            baselines += baseline_steps(notebook)
    baseline = median(baselines)
    for name, time in {"`interact`": baseline, **times}.items():
        row(name, *((f"{time:.0f} ms", f"{baseline / time:.1f} times sooner") if time else ()))
    ratios = [baseline / time for name, time in times.items() if time and name.startswith("`")]
    row("All labs", f"{min(ratios):.1f} to {max(ratios):.1f}", f"median {median(ratios):.1f}")
    reruns(notebook)


def reruns(notebook: Any) -> None:
    """Print whether 30 runs of one cell leave widgets behind, and whether each one draws."""
    count = "len(ipywidgets.widgets.widget._instances)"
    pictures = panes.expected(labs.frames())

    def draws() -> bool:
        return not panes.live_mismatches(shown(notebook, "course.labs.frames()"), pictures)

    drawn = [draws()]
    notebook.python(f"first = {count}")
    drawn += [draws() for _ in range(29)]
    grown = shown(notebook, f"print({count} - first)", ".jp-OutputArea-output pre").inner_text()
    row("30 runs of one cell", f"{sum(drawn)} drew", f"{grown.strip()} more widgets than after one")


def main() -> None:
    """Start JupyterLab and a browser, and measure."""
    program = pages.browser_program()
    with (
        TemporaryDirectory() as folder,
        servers.jupyterlab(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=program, args=pages.FLAGS)
        notebook_page.write_notebook(server, "latency", "pass")
        with notebook_page.opened(browser, server, "latency") as notebook:
            measure(notebook)
