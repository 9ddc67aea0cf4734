import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

import course
from course import exercises, mistakes
from course.lessons import LESSONS

PACKAGE = Path(course.__file__).parent
FORMATS = {"OpenImageIO", "PIL", "mapbox_earcut"}
WIDGETS = {"anywidget", "ipywidgets", "pythreejs", "traitlets"}
# A folder imports from those before it, from NumPy, and from these libraries.
LAYERS = {
    "mathematics": {"embreex"},
    "samples": set(),
    "files": FORMATS,
    "rendering": {"PIL", "matplotlib"},
    "mistakes": set(),
    "exercises": set(),
    "diagnosis": {"IPython"},
    "widgets": {*WIDGETS, "IPython", "PIL"},
    "labs": {"ipywidgets"},
    "figures": set(),
    "lecture": {"ipywidgets"},
    "cli": {"jupyterlab", "voila"},
}


def imports(file):
    package = ".".join(file.relative_to(PACKAGE.parent).parts[:-1])
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}".split(".") for alias in node.names)


def loaded_by(code):
    """The libraries that this code loads in a new Python, apart from NumPy."""
    code = f"import sys, numpy; old = set(sys.modules); {code}; print(*set(sys.modules) - old)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    return {name.split(".")[0] for name in loaded} - sys.stdlib_module_names - {"course", "numpy"}


def test_these_are_the_folders():
    assert {file.relative_to(PACKAGE).parts[0] for file in PACKAGE.glob("*/**/*.py")} == set(LAYERS)
    page = (PACKAGE.parent / "docs/authoring.md").read_text(encoding="utf-8")
    assert all(f"`{layer}/`" in page for layer in LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_one_way(layer):
    before = list(LAYERS)[: list(LAYERS).index(layer) + 1]
    for file in (PACKAGE / layer).rglob("*.py"):
        for top, *rest in imports(file):
            if top == "course":
                assert rest[0] in [*before, "lessons", "host"], file
            else:
                assert top in {*LAYERS[layer], "numpy", *sys.stdlib_module_names}, file


def test_one_module_imports_pythreejs():
    users = {f.name for f in PACKAGE.rglob("*.py") for top, *_ in imports(f) if top == "pythreejs"}
    assert users == {"three.py"}


def test_importing_the_package_loads_numpy_alone():
    assert loaded_by("import course") == set()


def test_a_diagnosis_loads_no_widgets_and_plots_only_to_be_shown():
    code = "import course.cli; report = course.diagnose(course.example_file('sound'))"
    assert loaded_by(code) & {*WIDGETS, "matplotlib"} == set()
    assert loaded_by(f"{code}; report._repr_html_()") & {*WIDGETS, "matplotlib"} == {"matplotlib"}


def test_each_lab_is_in_the_file_of_its_name():
    for lesson, lab in course.labs.by_lesson():
        assert lab.__module__ == f"course.labs.{LESSONS[lesson][3:]}.{lab.__name__}"
    assert sorted(lab.__name__ for _, lab in course.labs.by_lesson()) == dir(course.labs)


@pytest.mark.parametrize("package", [mistakes, exercises])
def test_no_file_of_entries_is_left_out(package):
    files = Path(package.__file__).parent.glob("*.py")
    having = {file.stem for file in files if b"\nENTRIES = (" in file.read_bytes()}
    assert having == {module.__name__.rpartition(".")[2] for module in package.MODULES}


@pytest.mark.parametrize("name", course.__all__)
def test_every_public_name_is_there_and_in_the_reference(name):
    assert getattr(course, name).__doc__
    assert f"`{name}" in (PACKAGE.parent / "docs/api.md").read_text(encoding="utf-8")
