from support.notebook_page import EveryLesson
from support.pages import drag, pixels, press, reads
from support.servers import until


def dome(lab):
    """The brightness of one dome of the mapped plane, away from the light's marker."""
    picture = pixels(lab.locator(".nm-stack")).mean(axis=-1)
    side = len(picture) // 4
    return picture[3 * side :, 7 * side : 8 * side]


def left_lead(lab):
    picture = dome(lab)
    return picture[:, : len(picture) // 2].mean() - picture[:, len(picture) // 2 :].mean()


def top_lead(lab):
    picture = dome(lab)
    return picture[: len(picture) // 2].mean() - picture[len(picture) // 2 :].mean()


class TestLightingSweep(EveryLesson):
    name = "04_lighting_sweep"

    def test_the_bright_side_follows_the_light_even_while_the_kernel_is_busy(self, lesson):
        lab = lesson.lab("Drag the light")
        pad = lab.get_by_label("Light direction")
        drag(pad, (0.5, 0.5), (0.37, 0.5))
        until(lambda: left_lead(lab) > 30, "a bright left side")
        lesson.python("import time; time.sleep(600)", wait=False)
        lesson.wait_for_kernel("busy")
        drag(pad, (0.37, 0.5), (0.63, 0.5))
        until(lambda: left_lead(lab) < -30, "a bright right side")
        drag(pad, (0.63, 0.5), (0.5, 0.1))
        until(lambda: top_lead(lab) > 30, "a bright top")
        lesson.wait_for_kernel("busy")
        lesson.command("notebook:interrupt-kernel")
        lesson.wait_for_kernel()

    def test_arrow_keys_move_the_light(self, lesson):
        lab = lesson.lab("Drag the light")
        drag(lab.get_by_label("Light direction"), (0.5, 0.5), (0.5, 0.5))
        for _ in range(9):
            lesson.page.keyboard.press("ArrowDown")
        until(lambda: top_lead(lab) < -30, "a bright underside")

    def test_flipped_green_lights_the_underside(self, lesson):
        lab = lesson.lab("Drag the light")
        lab.locator(".nm-preset", has_text="Green flipped").click()
        reads(lab, "DirectX")
        until(lambda: top_lead(lab) < -30, "a bright underside")
        press(lab, "Reset")
        reads(lab, "Mapped: mean 149.")
