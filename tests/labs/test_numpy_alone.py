"""A live lab needs no compiled library but NumPy, so that it can run in a browser too."""

import subprocess
import sys

CODE = """
import sys
sys.modules.update(dict.fromkeys(["PIL", "matplotlib", "OpenImageIO", "embreex", "mapbox_earcut"]))
import course

for lesson, make in course.labs.by_lesson():
    if lesson not in (10, 11):
        lab = make()
        # Without Embree a bake takes a while, and lesson 14's labs have each made one by now.
        assert all(lesson in (0, 14) or lab.preset(name).readout for name in lab.presets)
        for panel in (panel for row in lab.stage for panel in row if hasattr(panel, "probe")):
            panel.probe.webgl = False
            assert "WebGL is missing" in panel.screen.alt
        lab.close()
        print(make.__name__)
assert "<img" in course.check("encode", course.encode)._repr_html_()
"""


def test_the_labs_of_all_lessons_but_10_and_11_and_the_checker():
    done = subprocess.run([sys.executable, "-c", CODE], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert len(done.stdout.split()) >= 50
