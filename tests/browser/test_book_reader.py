"""What a reader of the web book types, uploads and downloads."""

import io
import json
import re
import shutil
import zipfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageCms
from playwright.sync_api import expect
from support.book_page import PHONE, downloaded, live, reading, run, shows, upload
from support.file_makers import sample
from support.pages import press, reads

import course
from course import labs
from course.files.images import read_map
from course.mistakes import pipeline_with
from course.rendering.kit_views import lit_kit_picture

CHECKED = "import numpy as np\ndef decode(rgb):\n    {}\n\ncheck('decode', decode)"
RIGHT = CHECKED.format("return course.decode(rgb)")
WRONG = CHECKED.format("return np.asarray(rgb) / 127.5 - 1")


def test_an_exercise_is_failed_passed_stopped_and_reloaded(browser, book):
    with reading(browser, book, "01_encoding.html", **PHONE) as page:
        cell = page.locator(".cell[data-key=decode]")
        run(cell, WRONG)
        shows(cell, "skipped-normalize")
        own_lab = page.locator(".cell", has_text="decode=decode")
        wrong = labs.normalization(decode=lambda rgb: np.asarray(rgb) / 127.5 - 1)
        reads(live(own_lab), wrong.readout)
        run(cell, RIGHT)
        shows(cell, "right, in all")
        reads(live(own_lab), labs.normalization(decode=course.decode).readout)
        endless = CHECKED.format("while True: pass")
        run(cell, endless)
        expect(page.locator("#status")).to_contain_text("busy", timeout=60_000)
        press(cell, "Stop")
        shows(cell, "Your text is kept")
        page.reload()
        expect(cell.get_by_role("textbox")).to_have_value(endless)
        reads(live(own_lab), labs.normalization(decode=course.decode).readout)
        saved = json.loads(downloaded(page, page.locator("#notebook")))
        assert [c["source"] for c in saved["cells"]].count(endless) == 1
        press(cell, "Start over")
        expect(cell.get_by_role("textbox")).to_have_value(re.compile("Your code here"))
        press(cell, "Back to my text")
        expect(cell.get_by_role("textbox")).to_have_value(endless)

        run(cell, "print('<img src=x>', len(np.arange(7)))\n1 / 0")
        shows(cell, "<img src=x> 7")
        shows(cell, "ZeroDivisionError")
        assert cell.locator(".outputs img").count() == 0
        lab_cell = page.locator(".cell", has_text="labs.quantization(").first
        live(lab_cell)
        run(lab_cell, "labs.quantization(1 / 0)")
        expect(page.locator(".without-lab .placeholder")).to_have_count(1)
        run(cell, "import matplotlib")
        expect(cell.locator(".needs-jupyter")).to_contain_text("needs JupyterLab")


def test_blocked_storage_is_reported_at_the_first_key(browser, book):
    full = "Storage.prototype.setItem = () => { throw Error('full'); }"
    with reading(browser, book, "01_encoding.html", full) as page:
        cell = page.locator(".cell[data-key=decode]")
        cell.get_by_role("textbox").fill("mine")
        expect(cell.get_by_role("alert")).to_contain_text("storage is full or blocked")


def test_a_map_arrives_as_its_exact_bytes_and_is_diagnosed_and_fixed(browser, book, tmp_path):
    normals = course.brick_wall() * (1, -1, 1)
    rgb = course.to_uint8(course.encode(normals))
    alpha = np.random.RandomState(0).choice(np.uint8([0, 3, 128, 255]), rgb.shape[:2])
    profile = {"icc_profile": ImageCms.ImageCmsProfile(ImageCms.createProfile("LAB")).tobytes()}
    with_alpha = Image.fromarray(np.dstack([rgb, alpha]))
    with_alpha.save(tmp_path / "&lt;alpha.png", **profile)
    with_alpha.save(tmp_path / "alpha.webp", lossless=True, exact=True)
    Image.fromarray(rgb).quantize(200).save(tmp_path / "palette.png")
    Image.fromarray(rgb).save(tmp_path / "lossy.jpg", quality=95, subsampling=0)
    course.save_normal_map(tmp_path / "deep.png", normals, bits=16)
    with reading(browser, book, "lab.html#your_map") as page:
        lab = live(page.locator(".cell"))
        expect(page.get_by_text("No file leaves your device")).to_be_visible()
        for file in sorted(tmp_path.iterdir(), key=lambda file: file.name == "deep.png"):
            upload(lab, file)
            reads(lab, file.name)
            reads(lab, labs.your_map(file).readout)
        lab.get_by_label("Flip green").check()
        fixed = tmp_path / "fixed.png"
        fixed.write_bytes(downloaded(page, lab.get_by_role("button", name="16")))
        assert read_map(fixed).texels.dtype == np.uint16
        assert course.angle_between(course.load_normal_map(fixed), course.brick_wall()).max() < 0.02
        Image.fromarray(rgb).save(tmp_path / "other.tga")
        upload(lab, tmp_path / "other.tga")
        expect(lab.get_by_role("alert")).to_contain_text("Save it as PNG", timeout=60_000)
        expect(lab.get_by_role("alert").get_by_role("link")).to_be_visible()
        for whole in (fixed, tmp_path / "lossy.jpg", tmp_path / "alpha.webp"):
            (cut := whole.with_stem("cut")).write_bytes(whole.read_bytes()[:3000])
            upload(lab, cut)
            words = f"{cut.name}: its .* data is cut off"
            expect(lab.get_by_role("alert")).to_contain_text(re.compile(words), timeout=60_000)


def test_a_model_comes_with_its_jpeg_map_as_loose_files_and_in_a_zip(browser, book, tmp_path):
    model = sample("models/sofa_03/sofa_03_1k.gltf")
    zipped = Path(shutil.make_archive(tmp_path / "sofa", "zip", model.parent))
    with reading(browser, book, "lab.html#your_model") as page:
        lab = live(page.locator(".cell"))
        for files, same in ((list(model.parent.rglob("*.*")), model), (zipped, zipped)):
            upload(lab, files)
            reads(lab, labs.your_model(same).readout)
            expect(lab.locator(".nm-findings")).to_contain_text("up (OpenGL)")


def test_cells_that_a_browser_cannot_run_or_that_are_broken_say_so(browser, book):
    with reading(browser, book, "02_heightmaps.html") as page:
        cell = page.locator(".cell[data-cell=cb2b4c50]")
        press(cell, "Run")
        expect(cell.locator(".needs-jupyter")).to_contain_text("earlier cell", timeout=120_000)
        shows(cell, "mean slope 13")
        run(cell, "help(course.normalize)")
        shows(cell, "Help on function normalize")
        own_lab = page.locator(".cell", has_text="labs.paint(height_to_normals=")
        reads(live(own_lab), "not written yet")
        run(page.locator(".cell[data-key=height_to_normals]"), "def height_to_normals(:")
        own_lab.scroll_into_view_if_needed()
        shows(own_lab, "The cell that defines height_to_normals has an error")
        expect(own_lab.locator(".nm-readout")).to_be_hidden()


def test_lesson_11_judges_a_shader_and_a_screenshot_and_gives_files(browser, book, tmp_path):
    with reading(browser, book, "11_your_renderer.html") as page:
        lab = live(page.locator(".cell:has(.nm-editor)").nth(2))
        press(lab, "Yours")
        reads(lab, "Your shader is right")
        editor = lab.get_by_role("textbox")
        editor.fill(editor.input_value().replace("v_tangent.w * ", ""))
        reads(lab, "Mistake: w ignored")
        cell = page.locator(".cell", has_text="take_home_renderer")
        cell.scroll_into_view_if_needed()
        assert b"webgl2" in downloaded(page, cell.get_by_role("button", name="Download"))
        lab = live(page.locator(".cell", has_text="your_screenshot"))
        kit = downloaded(page, lab.get_by_role("button", name="Download the kit"))
        assert zipfile.ZipFile(io.BytesIO(kit)).read("kit.glb").startswith(b"glTF")
        Image.fromarray(lit_kit_picture(300, pipeline_with("srgb-read"))).save(
            tmp_path / "mine.jpg"
        )
        upload(lab, tmp_path / "mine.jpg")
        reads(lab, "Mistake: Read as sRGB")
