import zipfile

import numpy as np
from PIL import Image
from playwright.sync_api import expect
from support.file_makers import write_png
from support.notebook_page import EveryLesson, OnAPhone
from support.pages import pixels, reads
from support.servers import until

import course
from course.files.images import read_map

TITLE = "What is wrong with this map?"
RECORD_PROGRESS = """bar => {
    window.shares = [];
    new MutationObserver(() => shares.push(bar.position)).observe(bar, {attributes: true});
}"""


def upload(lab, path):
    with lab.page.expect_file_chooser() as chooser:
        lab.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(path)


def download(lab, bits):
    with lab.page.expect_download() as started:
        lab.get_by_role("button", name=f"Download {bits}-bit PNG").click()
    return started.value


def top_leads(lab):
    """Before and after: how much brighter the upper half of a dome is than its lower half."""
    picture = pixels(lab.locator(".nm-stack")).mean(axis=-1)
    panes = np.array_split(picture, 2, axis=1)
    return [np.subtract(*(half.mean() for half in np.array_split(pane, 2))) for pane in panes]


class TestYourOwnMaps(OnAPhone, EveryLesson):
    name = "10_your_own_maps"

    def test_upload_a_bad_file_fix_and_download(self, lesson, tmp_path):
        lab, dome = lesson.lab(TITLE), course.dome_grid(128, 128)
        upload(lab, write_png(tmp_path / "dome.png", course.encode(course.flip_green(dome))))
        reads(lab, "Applied: Flip green")
        expect(lab.locator(".nm-findings")).to_contain_text("Green: down (DirectX)")
        until(lambda: top_leads(lab)[0] < -20 and top_leads(lab)[1] > 20, "a dome lit from above")

        cut = tmp_path / "cut &amp; $x$.png"
        cut.write_bytes((tmp_path / "dome.png").read_bytes()[:900])
        upload(lab, cut)
        sentence = f"Cannot read {cut.name}: its PNG data is cut off or damaged."
        expect(lab.get_by_role("alert")).to_have_text(sentence, timeout=60_000)
        reads(lab, "Still showing dome.png")
        assert top_leads(lab)[1] > 20

        saved = download(lab, 8)
        assert saved.suggested_filename == "dome-fixed.png"
        assert course.angle_between(course.decode(Image.open(saved.path())), dome).max() < 0.7
        lab.get_by_label("Flip green").uncheck()
        until(lambda: top_leads(lab)[1] < -20, "a dome lit from below")
        saved = download(lab, 16).path()
        assert saved.read_bytes()[24] == 16 and course.diagnose(saved).green == "directx"
        assert lesson.errors() == []

    def test_50_megabytes_go_up_with_progress_and_come_back_unchanged(self, lesson, tmp_path):
        lab, side = lesson.lab(TITLE), 3072
        texels = np.tile(course.to_uint8(course.encode(course.brick_wall())), (12, 12, 1))
        texels = texels.astype(np.uint16) << 8
        texels |= np.random.default_rng(0).integers(256, size=texels.shape, dtype=np.uint16)
        path = write_png(tmp_path / "large.png", texels, level=0)
        assert path.stat().st_size > 50 * 2**20
        lab.locator("progress").evaluate(RECORD_PROGRESS)
        upload(lab, path)
        reads(lab, f"large.png ({side}x{side}, RGB, 16 bits): no mistake found")
        shares = [share for share in lesson.page.evaluate("shares") if share >= 0]
        assert len(set(shares)) > 10 and shares == sorted(shares)
        assert np.array_equal(read_map(download(lab, 16).path()).texels, texels)

    def test_a_zipped_model(self, lesson, tmp_path):
        lab, path = lesson.lab(TITLE), tmp_path / "tile.zip"
        with zipfile.ZipFile(path, "w") as archive:
            corners = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
            archive.writestr("t.obj", f"mtllib t.mtl\nusemtl m\n{corners}f 1/1 2/2 3/3 4/4\n")
            archive.writestr("t.mtl", "newmtl m\nmap_Bump maps/&lt;n.png\n")
            archive.write(course.example_file("srgb-read"), "maps/&lt;n.png")
        upload(lab, path)
        reads(lab, "tile.zip (2 triangles, 1 part): Read as sRGB")
        expect(lab.locator(".nm-findings")).to_contain_text("sRGB of maps/&lt;n.png")
