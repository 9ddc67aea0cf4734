import nbformat
import pytest

from book.pages import only_shows
from course.lessons import LESSONS, ORIGINALS


@pytest.mark.parametrize("name", LESSONS.values())
def test_no_lesson_opens_on_its_imports(name):
    cells = nbformat.read(ORIGINALS / f"notebooks/{name}.ipynb", 4).cells
    assert only_shows(next(cell.source for cell in cells if cell.cell_type == "code"))


def test_code_that_teaches_stays_open():
    assert not only_shows("import course\nn = course.decode((128, 128, 255))\nprint(n)")
