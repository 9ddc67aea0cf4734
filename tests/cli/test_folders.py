"""`diagnose` and `repair` on folders and patterns."""

import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import OpenImageIO as oiio
import pytest
from PIL import Image
from support.file_makers import write_glb, write_png

import course
from course import example_file
from course.cli import main
from course.cli.batch import say
from course.files import images
from course.files.images import read_map

TREE = {
    "a/n.png": "srgb-read",
    "b/n.png": "directx",
    "b/packed.png": "roughness-in-blue",
    "b/turned.png": "xy-exchanged",
    "color.png": "photo",
    "sound.png": "sound",
}


@pytest.fixture
def tex(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, example in TREE.items():
        (tmp_path / "tex" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(example_file(example), tmp_path / "tex" / name)
    (tmp_path / "tex/notes.txt").write_text("Not a texture.")
    (tmp_path / "tex/._sound.png").write_text("What macOS leaves.")
    return tmp_path / "tex"


def listed(capsys, *arguments):
    status = main([*arguments, "--json"])
    return status, json.loads(capsys.readouterr().out)


def contents(folder):
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.mark.parametrize(
    "argument, names",
    [("tex", TREE), ("tex/**/*.png", TREE), ("tex/*/n.png", ["a/n.png", "b/n.png"])],
)
def test_every_map_is_found_in_order(argument, names, tex, capsys):
    status, results = listed(capsys, "diagnose", argument)
    assert status == 1
    assert [Path(one["file"]) for one in results] == [Path("tex", name) for name in names]


def test_the_text_has_paths_progress_a_summary_and_the_mixed_greens(tex, capsys):
    main(["diagnose", "tex"])
    text = capsys.readouterr().out.replace(os.sep, "/")
    assert "[1/6] tex/a/n.png (" in text and "[2/6] tex/b/n.png (" in text
    assert "3 correct, 1 with mistakes, 1 undecided, 1 not normal maps, 0 unreadable." in text
    assert "3 OpenGL and 1 DirectX. The DirectX ones: tex/b/n.png" in text


def test_a_gray_texture_in_a_folder_is_no_fault(tmp_path):
    path = write_png(tmp_path / "roughness.png", np.tile(np.arange(128) / 4, (128, 1))[..., None])
    assert (main(["diagnose", str(path)]), main(["diagnose", str(tmp_path)])) == (1, 0)


@pytest.mark.parametrize("command", [["diagnose"], ["repair", "--to", "out"]])
def test_bad_files_and_empty_searches_stop_nothing(command, tex, capsys):
    (tex / "a/cut.png").write_bytes(example_file("sound").read_bytes()[:5000])
    status, results = listed(capsys, *command, "tex", "tex/*.exr")
    assert status == 2 and ["error" in one for one in results] == [1, *[0] * 6, 1]


@pytest.mark.parametrize("command", [["diagnose"], ["repair", "--to", "out"]])
def test_a_latin_1_name_and_loops_of_links_stop_nothing(command, tex, capsys):
    try:
        shutil.copy(tex / "sound.png", os.fsdecode(b"tex/a/caf\xe9.png"))
    except (OSError, UnicodeDecodeError):
        pytest.skip("Windows and macOS have no file names that are not Unicode")
    os.symlink("loop.png", "tex/a/loop.png")
    os.symlink("..", "tex/a/up")
    status, results = listed(capsys, *command, "tex")
    assert status == 2 and ["error" in one for one in results] == [1, 1, *[0] * 6]


def test_windows_s_error_for_a_closed_pipe_is_taken_for_one():
    class ClosedPipe:
        encoding = "utf-8"

        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    with pytest.raises(BrokenPipeError):
        say("text", ClosedPipe())


def test_a_closed_pipe_is_no_error(tex):
    line = [sys.executable, "-m", "course", "diagnose", "tex"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize(
    "option, greens",
    [
        ([], ["opengl", "directx", "opengl", "opengl"]),
        (["--green", "opengl"], ["opengl"] * 4),
        (["--green", "DirectX"], ["directx"] * 4),
    ],
)
def test_the_tree_is_kept_and_needs_no_more_repair(option, greens, tex, capsys):
    before = contents(tex)
    assert main(["repair", "tex", "--to", "out", *option]) == 1  # One is undecided.
    text = capsys.readouterr().out
    assert "The data in blue" in text and "1 undecided, 1 not normal maps" in text
    written = contents(tex.parent / "out")
    assert list(written) == ["a/n.png", "b/n.png", "b/packed.png", "sound.png"]
    assert contents(tex) == before
    for name, green in zip(written, greens, strict=True):
        report, normals = course.diagnose(f"out/{name}"), course.load_normal_map(f"out/{name}")
        assert (report.kind, report.green, report.mistakes) == ("tangent", green, [])
        normals = normals if green == "opengl" else course.flip_green(normals)
        assert course.angle_between(normals, course.brick_wall()).mean() < 0.3


def test_depth_and_an_alpha_of_its_own_are_kept(tex):
    alpha = np.random.default_rng(0).integers(0, 65536, (256, 256, 1))
    rgba = np.dstack([course.encode(course.brick_wall()) * 257, alpha]).round().astype(np.uint16)
    images.write_png("bgra.png", rgba[..., [2, 1, 0, 3]].copy())
    assert main(["repair", "bgra.png", str(example_file("dxt5nm")), "--to", "out"]) == 0
    assert np.array_equal(read_map("out/bgra.png").texels, rgba)
    assert repr(read_map("out/dxt5nm.png")) == "256x256, RGB, 8 bits"


def test_two_inputs_never_share_an_output(tex, capsys):
    for name in ("n.jpg", "n.jpg.png", "N.PNG"):
        shutil.copy(tex / "sound.png", tex / "a" / name)
    _, results = listed(capsys, "repair", "tex/a", "tex/b/n.png", "tex/a/n.png", "--to", "out")
    outputs = [one["output"] for one in results]
    count = len(os.listdir("tex/a")) + 1  # To some disks, N.PNG is n.png.
    assert len({name.lower() for name in outputs}) == count
    assert Path(outputs[-1]) == Path("out/b/n.png")


def test_an_interrupted_run_goes_on_and_overwrites_nothing(tex, monkeypatch, capsys):
    encode_png, out = images.encode_png, tex / "out"

    def interrupted(draft, texels):
        encode_png(draft, texels)
        if (out / "a/n.png").exists():
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(images, "encode_png", interrupted)
        assert main(["repair", "tex", "--to", "tex/out"]) == 130
    assert list(contents(out)) == ["a/n.png"]
    assert main(["repair", "tex", "--to", "tex/out"]) == 1 and len(contents(out)) == 4
    (out / "sound.png").write_text("Mine.")
    before = contents(out)
    assert main(["repair", "tex", "--to", "tex/out"]) == 2 and contents(out) == before
    assert "is never overwritten" in capsys.readouterr().out


def test_a_green_that_cannot_be_told_is_undecided_until_it_is_stated(tex, capsys):
    planks = course.encode(course.height_to_normals(np.indices((64, 64))[0] % 16 > 2))
    write_png(tex / "planks.png", planks)
    write_png(tex / "ridges.png", planks.swapaxes(0, 1)[..., [1, 0, 2]])  # All of its y is 0.
    line = ["repair", "tex/planks.png", "tex/ridges.png", "tex/b/n.png", "--green", "directx"]
    assert main([*line, "--to", "out"]) == 1 and "1 undecided" in capsys.readouterr().out
    assert list(contents(Path("out"))) == ["n.png", "ridges.png"]
    assert main([*line, "--to", "stated", "--from-green", "opengl"]) == 0
    assert "looks like directx" in capsys.readouterr().out
    for name in ("planks.png", "b/n.png"):
        before, after = (
            read_map(tex / name).texels,
            read_map(Path("stated", Path(name).name)).texels,
        )
        assert np.array_equal(after[..., 1], 255 - before[..., 1])


@pytest.mark.parametrize(
    "name, in_a_folder", [("seam-not-split", 1), ("sound-model", 0), ("heights", 0)]
)
def test_what_is_named_and_not_repaired_is_not_done(name, in_a_folder, tmp_path, capsys):
    path = shutil.copy(example_file(name), tmp_path)
    assert main(["repair", path, "--to", str(tmp_path / "out")]) == 1
    assert "Lesson 10's lab" in capsys.readouterr().out
    assert main(["repair", str(tmp_path), "--to", str(tmp_path / "out")]) == in_a_folder


def test_repair_is_not_recommended_for_a_model(tmp_path, capsys):
    model = write_glb(
        tmp_path / "a.glb", course.shapes.plane(), read_map(example_file("directx")).texels
    )
    main(["diagnose", str(model), str(example_file("sound-model"))])
    text = capsys.readouterr().out
    assert "mix conventions" in text and "`repair" not in text


def test_a_map_that_cannot_be_read_one_way_is_not_cleared(tmp_path):
    x, y = np.random.default_rng(0).normal(128, 30, (2, 64, 64))
    assert main(["diagnose", str(write_png(tmp_path / "a.png", np.dstack([x, x, x, y])))]) == 1


@pytest.mark.parametrize(
    "layout, dropped",
    [("xym", ["blue"]), ("mymx", ["red", "blue"]), ("xy0", []), ("yyyx", [])],
)
def test_every_dropped_channel_that_holds_data_is_named(layout, dropped, tmp_path, capsys):
    x, y, _ = np.moveaxis(course.encode(course.dome_grid()), -1, 0)
    mask = 255 * (np.indices(x.shape).sum(axis=0) // 40 % 2)
    channels = {"x": x, "y": y, "m": mask, "0": 0 * x}
    path = write_png(tmp_path / "a.png", np.dstack([channels[name] for name in layout]))
    _, (result,) = listed(capsys, "repair", str(path), "--to", str(tmp_path / "out"))
    assert [remark.split()[3] for remark in result["remarks"] if "dropped" in remark] == dropped


def test_heights_in_a_float_alpha_are_not_clipped_in_silence(tmp_path, capsys):
    rgba = np.dstack([course.encode(course.brick_wall()) / 255, 8 * course.brick_heights() - 4])
    oiio.ImageBuf(rgba.astype(np.float32)).write(str(tmp_path / "a.exr"))
    _, (result,) = listed(capsys, "repair", str(tmp_path), "--to", str(tmp_path / "out"))
    assert any("data in alpha" in remark for remark in result["remarks"])
    assert read_map(result["output"]).texels.shape[2] == 3


@pytest.mark.parametrize("names", [["n.tga"], ["n.bmp", "n.tga"], ["n.png", "n.tga"]])
def test_repairing_a_folder_into_itself_makes_each_copy_once(names, tmp_path):
    for cell, name in zip((16, 32), names, strict=False):
        rgb = course.to_uint8(course.encode(course.dome_grid(32, cell)))
        Image.fromarray(rgb).save(tmp_path / name)
    flip = ["--from-green", "opengl", "--green", "directx"] * ("n.png" not in names)
    for _ in range(3):
        assert main(["repair", str(tmp_path), "--to", str(tmp_path), *flip]) == 0
        assert len(contents(tmp_path)) == 2 * len(names) - ("n.png" in names)


def test_a_full_disk_leaves_no_part_of_the_kit(tmp_path, monkeypatch):
    write_bytes = Path.write_bytes

    def fill_the_disk(path, content):
        if content.startswith(b"mtllib"):
            write_bytes(path, content[:100])
            raise OSError(errno.ENOSPC, "No space left on device")
        write_bytes(path, content)

    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="2"):
        patch.setattr(Path, "write_bytes", fill_the_disk)
        main(["kit", str(tmp_path)])
    assert not list(tmp_path.iterdir())
    assert main(["kit", str(tmp_path)]) == 0 and len(contents(tmp_path)) == 8
