"""The notebooks' form. nbval, which pytest runs on notebooks/, compares their outputs."""

import inspect
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from support.exercise_cells import exercise_cells, stub_of

import course
from course.cli.course_copy import copy_course
from course.exercises import EXERCISES
from course.lessons import LESSONS
from course.rendering import first_shader
from tools.refresh import refresh

ROOT = Path(__file__).parent.parent
FILES = {number: ROOT / "notebooks" / f"{name}.ipynb" for number, name in LESSONS.items()}
INDEX = ROOT / "notebooks/index.ipynb"


def cells(file, kind):
    return [cell for cell in nbformat.read(file, 4).cells if cell.cell_type == kind]


def prose(file):
    if file.suffix == ".md":
        return file.read_text(encoding="utf-8")
    return "\n\n".join(cell.source for cell in cells(file, "markdown"))


@pytest.mark.parametrize("file", [INDEX, *FILES.values()], ids=lambda file: file.stem)
def test_it_is_saved_after_a_clean_run_and_without_widgets(file):
    code = cells(file, "code")
    # nbval passes a cell that was never run, whatever it prints.
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    outputs = [output for cell in code for output in cell.outputs]
    assert not [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"]
    assert not [o for o in outputs if re.search(r"agree.*False", o.get("text", ""))]
    assert b"vnd.jupyter.widget" not in file.read_bytes() and file.stat().st_size < 1_100_000


@pytest.mark.parametrize("number", LESSONS)
def test_it_has_a_lesson_s_parts(number):
    text, code = prose(FILES[number]), "\n".join(c.source for c in cells(FILES[number], "code"))
    parts = ["**Assumes:**", "**Time:**", "conventions.md", "## What to remember", "## Questions"]
    for part in [*parts, "<details", "## Further reading"] if number else parts[:2]:
        assert part in text
    assert text.startswith(f"# {number:02} · ")
    assert f"({LESSONS.get(number + 1, 'index')}.ipynb)" in text
    assert f"({FILES[number].name})" in prose(INDEX)
    assert all(f"labs.{f.__name__}(" in code for n, f in course.labs.by_lesson() if n == number)


@pytest.mark.parametrize("number", LESSONS)
def test_it_has_a_stub_for_each_of_its_exercises(number):
    """The browser's tests run the lessons with every solution filled in."""
    names = []
    for cell in exercise_cells(cells(FILES[number], "code")):
        stub = stub_of(cell)
        names.append(stub.name)
        signature = inspect.signature(EXERCISES[stub.name].solution)
        assert [argument.arg for argument in stub.args.args] == list(signature.parameters)
        assert "not tried yet" in cell.outputs[0].data["text/plain"]
    assert sorted(names) == sorted(name for name, e in EXERCISES.items() if e.lesson == number)


def test_the_quick_start_is_short_and_lists_the_lines_that_its_buttons_fill_in():
    text = prose(FILES[0])
    assert len(text.split()) <= 900
    first, then, whole = re.findall(r"```glsl\n(.*?)\n```", text, re.S)
    assert f"{first}\n{then}".splitlines() == [line.strip() for line in first_shader.LINES]
    assert whole in re.sub(r"  // \d.*\n", "", first_shader.FINISHED)


def test_the_test_card_of_the_index_is_the_package_s():
    names = {"figures": course.figures}
    exec(next(cell.source for cell in cells(INDEX, "code") if "card" in cell.source), names)
    assert (names["card"] == course.coordinate_card()).all()


def test_each_route_of_the_index_has_what_its_lessons_assume():
    def lessons_in(text):
        text = re.sub(r"\]\(.*?\)", "", text).replace("Part 1", "01 to 05")
        spans = re.findall(r"\b(\d\d)(?: to \[?(\d\d))?", text)
        return {n for first, last in spans for n in range(int(first), int(last or first) + 1)}

    table = prose(INDEX).partition("| If you are | Take |\n|---|---|\n")[2].partition("\n\n")[0]
    routes = [lessons_in(route) for route in table.splitlines()]
    assert len(routes) >= 4 and all(routes)
    for route in routes:
        for number in route:
            # The first clause. Later ones are about single sections.
            assumed = re.search(r"\*\*Assumes:\*\*(.*?)[.;] ", prose(FILES[number]))[1]
            assert lessons_in(assumed) <= route, (number, route)


def test_nbval_notices_a_wrong_decode(tmp_path):
    shutil.copytree(ROOT / "course", tmp_path / "course")
    shutil.copy(FILES[1], tmp_path)
    source = tmp_path / "course/mathematics/encoding.py"
    source.write_bytes(source.read_bytes().replace(b"rgb / 255 * 2 - 1", b"rgb / 256 * 2 - 1"))
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env"]
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
    assert result.returncode == 1 and b"Cell outputs differ" in result.stdout


def test_nbval_needs_no_other_plugin():
    command = [sys.executable, "-m", "pytest", "-p", "no:xdist", "--nbval", "--collect-only", INDEX]
    assert subprocess.run(command, cwd=ROOT, capture_output=True).returncode == 0


def test_a_second_refresh_changes_nothing(tmp_path):
    copy = Path(shutil.copy(INDEX, tmp_path))
    refresh(copy)
    assert not refresh(copy)


def dead_links(files):
    for file in files:
        for link in re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", re.sub("`.*?`", "", prose(file))):
            if not (file.parent / link).exists():
                yield f"{file.name}: {link}"


def test_links_work_here_and_in_a_learner_s_copy(tmp_path):
    copy_course(tmp_path)
    originals = [ROOT / "README.md", INDEX, *FILES.values(), *ROOT.glob("docs/*.md")]
    copies = [*tmp_path.glob("*.ipynb"), *tmp_path.glob("docs/*.md")]
    assert list(dead_links(originals + copies)) == []
