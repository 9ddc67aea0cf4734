"""How a new version of the course reaches a learner's copy."""

import json
import shutil
from pathlib import Path

import pytest

from course.cli import course_copy, main, start
from course.lessons import ORIGINALS

LESSON, PAGE = "01_encoding.ipynb", "docs/glossary.md"


@pytest.fixture
def release(tmp_path, monkeypatch):
    """A function that corrects a lesson and a page, in a course of their own."""
    source = tmp_path / "source"
    for name in (f"notebooks/{LESSON}", PAGE):
        (source / name).parent.mkdir(parents=True)
        shutil.copy(ORIGINALS / name, source / name)
    monkeypatch.setattr(course_copy, "ORIGINALS", source)

    def correct(words):
        for file in (source / "notebooks" / LESSON, source / PAGE):
            file.write_bytes(file.read_bytes().replace(b"a texel", b"a texel " + words))

    return correct


@pytest.fixture
def copy(release, tmp_path):
    course_copy.copy_course(tmp_path / "copy")
    return tmp_path / "copy"


def started(folder, capsys):
    main(["start", str(folder), "--copy-only"])
    return capsys.readouterr().out


def contents(folder):
    return {f.relative_to(folder).as_posix(): f.read_bytes() for f in folder.rglob("*.*")}


def run_and_save(file):
    notebook = json.loads(file.read_bytes())
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
        cell["metadata"] = {"tags": [], "slideshow": {"slide_type": ""}, **cell["metadata"]}
        cell |= {"outputs": [], "execution_count": 99} if cell["cell_type"] == "code" else {}
    notebook["cells"].append({"cell_type": "code", "source": [], "metadata": {}})
    file.write_text(json.dumps(notebook))


def write_in(file):
    file.write_bytes(mine := file.read_bytes().replace(b"# Your code here", b"# Mine", 1))
    return mine


def test_without_a_new_version_nothing_changes(copy, capsys):
    run_and_save(copy / LESSON)
    (copy / PAGE).write_text("mine")
    before = contents(copy)
    assert started(copy, capsys) == f"Your lessons are in {copy}\n" and contents(copy) == before


def test_what_was_only_run_is_replaced_and_what_is_lost_comes_back(copy, release, capsys):
    run_and_save(copy / LESSON)
    (copy / PAGE).unlink()
    release(b"second")
    assert "(1 file added, 1 file updated)" in started(copy, capsys)
    assert all(b"texel second" in (copy / name).read_bytes() for name in (LESSON, PAGE))


def test_what_was_written_in_stays_and_gets_today_s_version_beside_it_once(copy, release, capsys):
    mine, new = write_in(copy / LESSON), copy / "01_encoding.new.ipynb"
    release(b"second")
    assert new.name in started(copy, capsys) and b"texel second" in new.read_bytes()
    release(b"third")
    assert new.name in started(copy, capsys) and b"texel third" in new.read_bytes()
    mine_too = write_in(new)
    release(b"fourth")
    assert "01_encoding.new2.ipynb" in started(copy, capsys)
    (copy / "01_encoding.new2.ipynb").unlink()
    assert "You have" not in started(copy, capsys) and len(list(copy.glob("*.ipynb"))) == 2
    assert ((copy / LESSON).read_bytes(), new.read_bytes()) == (mine, mine_too)


@pytest.mark.parametrize("is_written_in", [False, True])
def test_the_learner_s_kernel_and_shaders_go_on_to_the_new_version(copy, release, is_written_in):
    theirs = {
        "kernelspec": {"name": "mine", "display_name": "Mine"},
        "normal-mapping-course": {"a": 1},
    }
    notebook = json.loads(
        write_in(copy / LESSON) if is_written_in else (copy / LESSON).read_bytes()
    )
    (copy / LESSON).write_text(json.dumps(notebook | {"metadata": theirs}))
    for words in (b"second", b"third"):
        release(words)
        course_copy.copy_course(copy)
        new = (copy / ("01_encoding.new.ipynb" if is_written_in else LESSON)).read_bytes()
        assert b"texel " + words in new and theirs.items() <= json.loads(new)["metadata"].items()


@pytest.mark.parametrize(
    ("metadata", "stays"), [({"editable": False}, True), ({"editable": True}, False)]
)
def test_a_cell_s_own_metadata_counts_as_writing(copy, release, metadata, stays):
    notebook = json.loads((copy / LESSON).read_bytes())
    notebook["cells"][0]["metadata"] |= metadata
    (copy / LESSON).write_text(json.dumps(notebook))
    release(b"second")
    assert bool(course_copy.copy_course(copy).beside) == stays


@pytest.mark.parametrize("damage", [b"", b"\xff{", b"[]", b'{"cells": [1]}', b'{"cells": null}'])
def test_a_damaged_notebook_or_record_loses_nothing(copy, damage, capsys):
    for name in (LESSON, course_copy.RECORD):
        (copy / name).write_bytes(damage)
    assert "01_encoding.new.ipynb" in started(copy, capsys)
    assert (copy / LESSON).read_bytes() == damage


@pytest.mark.parametrize("writes", range(3))
def test_an_interrupted_update_ends_as_a_whole_one_does(copy, release, monkeypatch, writes):
    write_in(copy / LESSON)
    release(b"second")
    before, left, write_bytes = contents(copy), iter(range(writes)), Path.write_bytes
    course_copy.copy_course(twin := shutil.copytree(copy, copy.with_name("twin")))

    def fail_halfway(path, content):
        if next(left, None) is None:
            write_bytes(path, content[:99])
            raise KeyboardInterrupt
        write_bytes(path, content)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "write_bytes", fail_halfway)
        course_copy.copy_course(copy)
    assert all(
        (copy / name).read_bytes() in (before[name], contents(twin)[name]) for name in before
    )
    course_copy.copy_course(copy)
    assert contents(copy) == contents(twin)


def test_a_copy_by_version_1_0_has_no_record_and_is_updated_all_the_same(tmp_path, capsys):
    old = Path(__file__).with_name("first_lesson_09.json")
    lesson = Path(shutil.copy(old, tmp_path / "09_spot_the_bug.ipynb"))
    assert "1 file updated" in started(tmp_path, capsys)
    assert lesson.read_bytes() == dict(course_copy.course_files())[Path(lesson.name)]


@pytest.mark.parametrize("has_record", [True, False])
def test_inside_a_copy_start_uses_that_copy(tmp_path, monkeypatch, capsys, has_record):
    monkeypatch.setattr(start, "IN_CLONE", False)
    started(tmp_path, capsys)
    if not has_record:
        (tmp_path / course_copy.RECORD).unlink()
    for folder in (tmp_path, tmp_path / "docs"):
        monkeypatch.chdir(folder)
        main(["start", "--copy-only"])
        assert capsys.readouterr().out == f"Your lessons are in {tmp_path}\n"


def test_the_originals_are_not_taken_for_a_copy(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(start, "ORIGINALS", tmp_path)
    assert started(tmp_path / "notebooks", capsys) == "" and contents(tmp_path) == {}
