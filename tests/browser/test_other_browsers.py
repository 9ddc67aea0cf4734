"""The web book in Firefox and in WebKit, which is Safari's engine. Selenium drives both."""

import io
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image
from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.webkitgtk.service import Service as WebKitService
from support.panes import BOXES, expected, mismatches
from support.servers import until

import course
from course import labs

TYPE = """const [area, text] = arguments;
area.value = text;
area.dispatchEvent(new Event("input"));"""


def program(*names):
    return next(filter(None, map(shutil.which, map(str, names))), None) or pytest.skip(
        f"install {names[0]}"
    )


def firefox(environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.set_preference("webgl.force-enabled", True)
    return webdriver.Firefox(
        options, webdriver.FirefoxService(program("geckodriver"), env=environment)
    )


def webkit(environment):
    service, options = (
        WebKitService(program("WebKitWebDriver"), env=environment),
        webdriver.WebKitGTKOptions(),
    )
    options.binary_location = program(
        "MiniBrowser", *Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")
    )
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options=options, service=service)


@pytest.fixture(params=[firefox, webkit])
def driver(request):
    """Neither browser has WebGL without a screen, so it gets a virtual one."""
    command = [
        program("Xvfb"),
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1280x1100x24",
        "-nolisten",
        "tcp",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            with request.param(
                os.environ | {"DISPLAY": f":{int(screen.stdout.readline())}"}
            ) as one:
                one.set_window_size(1280, 1100)
                yield one
        finally:
            screen.terminate()


def find(within, selector):
    return until(lambda: within.find_elements("css selector", selector), selector, 120)[0]


def says(element, words):
    until(lambda: words in element.get_attribute("textContent"), words, 120)


def live(driver, cell):
    driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", cell)
    # By a script, since WebKit's driver fails on an element that goes while it is being found.
    is_live = "return !arguments[0].matches('.replayed, :has(.placeholder)')"
    until(lambda: driver.execute_script(is_live, cell), "the lab", 120)
    return find(cell, ".nm-lab")


def assert_drawn(driver, lab, ordinary):
    """The first panel shows what NumPy draws."""
    driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", lab)

    def wrong_panes():
        box = driver.execute_script(f"return ({BOXES})(arguments[0])", lab)[0]
        screen = Image.open(io.BytesIO(driver.get_screenshot_as_png())).convert("RGB")
        return mismatches(screen, box, expected(ordinary)[0])

    until(lambda: not wrong_panes(), ordinary.title, 30)


def test_labs_an_exercise_the_shader_and_an_upload(driver, book, tmp_path):
    """In one page, to start Python only once: its first lab's cell calls each lab in turn."""
    driver.get(f"{book.address}01_encoding.html")
    exercise, cell = find(driver, "[data-key=decode]"), find(driver, ".cell:has(.lab-place)")

    def run(cell, code):
        driver.execute_script(
            "arguments[0].querySelector('.plumbing')?.setAttribute('open', '')", cell
        )
        driver.execute_script("arguments[0].querySelector('.code')?.click()", cell)
        editor = find(cell, ".input textarea")
        editor.send_keys(Keys.CONTROL, "a")
        editor.send_keys(code)
        driver.execute_script("arguments[0].querySelector('.run').click()", cell)
        until(lambda: cell.get_attribute("aria-busy") == "false", code, 120)

    def lab_of(call):
        run(cell, f"labs.{call}")
        return live(driver, cell)

    live(driver, cell)
    driver.execute_script("document.styleSheets[0].insertRule('.nm-pad {opacity: 0}')")
    lab = lab_of("light()")
    find(lab, ".nm-preset").click()
    ordinary = labs.light()
    says(lab, ordinary.preset(next(iter(ordinary.presets))).readout)
    assert_drawn(driver, lab, ordinary)
    assert_drawn(driver, lab_of("cube_faces()"), labs.cube_faces())

    says(lab := lab_of("your_shader()"), "Your shader is right")
    area = lab.find_elements("css selector", "textarea")[1]
    driver.execute_script(TYPE, area, area.get_attribute("value").replace("v_tangent.w * ", ""))
    says(lab, "Mistake: w ignored")

    Image.open(course.example_file("directx")).save(file := tmp_path / "mine.jpg", quality=95)
    field = find(lab := lab_of("your_map()"), "input[type=file]")
    driver.execute_script("arguments[0].hidden = false", field)
    field.send_keys(str(file))
    says(lab, labs.your_map(file).readout)
    says(lab_of("your_map( )"), "mine.jpg")  # From the browser's own copy.

    run(exercise, "check('decode', course.decode)")
    says(exercise, "right, in all")
