"""What the Binder links lead to, on a plain server in the repository's root and under a prefix."""

import shutil
import subprocess
import sys
from urllib.parse import parse_qs, urlsplit

import pytest
from support.lecture_page import MISFITS, arrived
from support.notebook_page import Notebook
from support.pages import block_other_hosts, new_page
from support.panes import assert_live, expected
from support.servers import BASE_URL, COURSE, LAB_OPTIONS, serving, until

from course import labs
from course.lessons import ORIGINALS


@pytest.fixture(scope="module")
def binder(browser, tmp_path_factory):
    """A page, the server's root, and a function that opens the page at a link's `urlpath`."""
    scratch, links = tmp_path_factory.mktemp("binder"), "https://github.com/owner/repository"
    for folder in ("notebooks", "docs"):
        shutil.copytree(ORIGINALS / folder, scratch / "lessons" / folder)
    rows = subprocess.check_output([*COURSE, "links", links]).decode(errors="replace").splitlines()

    def follow(label):
        link = next(row for row in rows if label in row).split("](")[1].split(")")[0]
        path = parse_qs(urlsplit(link).query)["urlpath"][0]
        page.goto(f"{server.address}{path}?token={server.token}")

    command = [sys.executable, "-m", "jupyterlab", "--allow-root", *LAB_OPTIONS]
    with serving(command, scratch, BASE_URL) as server, new_page(browser, 1280, 720) as page:
        block_other_hosts(page)
        yield page, server.folder, follow


@pytest.mark.sweep
def test_the_lecture_s_link(binder):
    page, _, follow = binder
    follow("Lecture app")
    assert_live(arrived(page, "showpiece"), expected(labs.showpiece()))
    until(lambda: not page.evaluate(MISFITS), "the first screen to fit")


def test_the_index_s_link_and_saving_without_our_launcher(binder):
    page, root, follow = binder
    follow("Start here")
    notebook, file = Notebook(page), root / "notebooks/index.ipynb"
    notebook.wait_for_kernel()
    notebook.run_cell("labs.showpiece(", "from course import labs; labs.light()  # Mine")
    notebook.assert_labs_are_drawn()
    notebook.command("docmanager:save")
    until(lambda: b"# Mine" in file.read_bytes(), "the save")
    assert b"widget-view" not in file.read_bytes() and b"Lab: Drag the light" in file.read_bytes()
