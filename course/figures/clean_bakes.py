"""The figures of lesson 14."""

from dataclasses import replace

from ..labs.clean_bakes.bake_view import draw_map
from ..labs.clean_bakes.in_the_engine import DIFFERENCES
from ..labs.clean_bakes.output_settings import polished_spot
from ..mistakes import named
from ..rendering.bake_job import BakeJob
from ..rendering.colors import INK
from ..rendering.outputs import Still
from ..rendering.render import lit_picture
from ..rendering.sample_scenes import baked_prop, brass, high_prop
from ..rendering.scene import NO_MAP, Scene
from ..widgets.drawing import Drawing
from ..widgets.stills import paint

SIDE, HEADING, SHAPE = 180, 34, (260, 260)


def sheet(tiles: list[tuple[Scene, bool]], captions: list[str], alt: str) -> Still:
    """Scenes in rows of four, lit or, if True, as their map. A caption may stand over several."""
    drawing, span = Drawing(), len(tiles) // len(captions)
    for k, (scene, as_map) in enumerate(tiles):
        left, top = k % 4 * SIDE + 5, k // 4 * (SIDE + HEADING) + HEADING
        if as_map:
            draw_map(drawing, scene, left, top, SIDE - 10)
        else:
            drawing.image(lit_picture(scene, SHAPE), (left, top, SIDE - 10, SIDE - 10), smooth=True)
        if k % span == 0:
            middle, size = (left - 5 + span * SIDE / 2, top - 17), 11 + 3 * span
            drawing.text(middle, captions[k // span], INK, size, "center", bold=True)
    return Still(paint(drawing, (4 * SIDE, len(tiles) // 4 * (SIDE + HEADING))), alt)


def bake_faults() -> Still:
    """Twelve faulty bakes, each beside its map."""

    def wrongly(name: str) -> Scene:
        return named(name).apply(named(name).example_scene())

    def side_lit(job: BakeJob) -> Scene:
        return replace(baked_prop(job, "Corner"), light=(-0.72, -0.3, 0.63))

    smooth, green = BakeJob("Smooth", parts="Panels"), DIFFERENCES["Green"](BakeJob())
    small, studs = BakeJob("Hard", parts="Panels", size=144), BakeJob(parts="Studs", size=144)
    scenes = {
        "A. Dark patches": wrongly("rays-start-inside"),
        "B. A ghost of another part": wrongly("rays-too-long"),
        "C. Grooved edges, broken corners": wrongly("no-cage"),
        "D. Leaning details": wrongly("skewed-details"),
        "E. Waves": wrongly("wavy-bake"),
        "F. A line inside an island": baked_prop(replace(small, split=False), "Edge"),
        "G. Blotches on flat sides": side_lit(replace(smooth, compression="BC1")),
        "H. Dents in flat sides": DIFFERENCES["Triangles"](smooth),
        "I. Bumps lit from below": replace(green, light=(-0.3, 0.62, 0.72), color=brass()),
        "J. Lines on the UV seams": baked_prop(replace(small, padding=0), "Edge"),
        "K. Ragged outlines": side_lit(studs),
        "L. Blocks in a highlight": polished_spot(8),
    }
    tiles = [(scene, as_map) for scene in scenes.values() for as_map in (False, True)]
    return sheet(tiles, list(scenes), f"Faulty bakes, each beside its map: {'; '.join(scenes)}")


def what_a_bake_stores() -> Still:
    """One high-poly, baked onto a box with hard edges and onto a smooth one."""
    tiles, captions = [], []
    for edges in ("Hard", "Smooth"):
        job = BakeJob(edges, parts="Panels")
        baked = baked_prop(job)
        bare = replace(baked, relief=NO_MAP)
        tiles += [(high_prop(job), False), (bare, False), (baked, True), (baked, False)]
        captions += ["High-poly", f"{edges} low-poly", f"{edges}: the map", f"{edges}: the result"]
    alt = "A hard box gets a flat map, a smooth box one full of gradients, and both look the same"
    return sheet(tiles, captions, alt)
