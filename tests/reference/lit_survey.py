"""Count verdicts on lit pictures: lit_survey.py FOLDER ENGINE [PYTHON WITH PYGFX OR BPY]"""

import json
import subprocess
import sys
from collections import Counter
from itertools import product
from pathlib import Path

from playwright.sync_api import sync_playwright
from support import engines
from support.pages import FLAGS, browser_program

import course


def jobs(folder, name):
    """Under each light: the sound file through each camera, and each slip through one."""
    slips = ("sound", *engines.MAP_SLIPS) if name == "blender" else engines.SLIPS
    for (k, light), (j, slip) in product(enumerate(engines.LIGHTS), enumerate(slips)):
        for camera in range(3) if slip == "sound" else [(k + j) % 3]:
            picture = str(folder / f"{name}_{light}_{camera}_{slip}.png")
            settings = engines.LIGHTS[light] | engines.CAMERAS[camera]
            yield light, slip, {"picture": picture, "file": f"{slip}.glb", **settings}


def draw_all(folder, name, python, due):
    if python:
        (folder / "jobs.json").write_text(json.dumps(due))
        script = Path(__file__).with_name("lit_kit.py")
        subprocess.run(
            [python, script, name, folder / "jobs.json"], check=True, stdout=subprocess.DEVNULL
        )
        return
    engines.install_packages()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=browser_program(), args=FLAGS)
        with engines.web_engine(browser, name, folder) as draw:
            for job in due:
                draw(**job | {"picture": Path(job["picture"])})


def main(folder, name, python=None):
    # Blender draws the kit's own nodes rightly, and ignores the tangents of a file.
    prepared = (lambda part, _: part) if name == "blender" else engines.applied
    folder = engines.write_inputs(Path(folder).resolve(), prepared)
    cases, counts = list(jobs(folder, name)), {light: Counter() for light in engines.LIGHTS}
    draw_all(folder, name, python, [job for *_, job in cases if not Path(job["picture"]).exists()])
    for light, slip, job in cases:
        counts[light][engines.outcome(course.check_render(job["picture"]), slip)] += 1
    for light, count in counts.items():
        print(f"{name}, {light}: {dict(count)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
