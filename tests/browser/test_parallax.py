import numpy as np
from support.notebook_page import EveryLesson
from support.pages import drag, pixels, press, reads
from support.servers import until


class TestParallax(EveryLesson):
    name = "12_parallax"

    def test_dragging_the_eye_overhead_makes_plain_mapping_right(self, lesson):
        lab = lesson.lab("Follow the ray")
        press(lab, "None")
        drag(lab.locator("canvas"), (0.5, 0.3), (324 / 816, 0.1))
        reads(lab, "This ray: 0.00 texels off")

    def test_parallax_looks_like_the_real_wall_and_the_normal_map_does_not(self, lesson):
        lab = lesson.lab("The wall from the side")

        def is_nearer():
            panes = np.array_split(pixels(lab.locator(".nm-stack"))[90:210, :702], 3, axis=1)
            plain, parallax, real = (pane[:, 70:150] for pane in panes)
            return np.abs(parallax - real).mean() < np.abs(plain - real).mean() / 3

        until(is_nearer, "the three walls")
