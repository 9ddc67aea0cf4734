"""Run by a Python that has f3d or bpy: draw the lit pictures that a JSON file lists."""

import json
import math
import sys
from pathlib import Path


def in_f3d(
    folder, picture, file, size, light, toward, eye=None, fov=0, toneMapped=False, grid=False
):
    import f3d

    engine = f3d.Engine.create_egl()
    engine.window.size = size
    engine.options.update({"render.effect.tone_mapping": toneMapped, "render.grid.enable": grid})
    engine.options["scene.camera.orthographic"] = eye is None
    if light in ("sky", "room"):
        panorama = {"render.hdri.file": f"{folder}/{light}.hdr", "render.hdri.ambient": True}
        engine.options.update(
            panorama
            | {"render.background.skybox": f"{folder}/{light}.hdr"}
        )
    else:
        lamp = {"position": toward, "positional_light": False, "intensity": 4}
        engine.scene.add_light(
            f3d.LightState(type=f3d.LightType.SCENE_LIGHT, direction=[-x for x in toward], **lamp)
        )
    engine.scene.add(f"{folder}/{file}")
    if eye:
        camera = engine.window.camera
        camera.position, camera.focal_point, camera.view_angle = eye, (0, 0, 0), fov
    engine.window.render_to_image().save(picture)


def in_blender(folder, picture, file, size, light, toward, eye=None, fov=0, toneMapped=False, **_):
    import bpy
    from mathutils import Vector

    def aim(thing, x, y, z):
        thing.location, thing.rotation_mode = (x, -z, y), "QUATERNION"
        thing.rotation_quaternion = Vector(thing.location).to_track_quat("Z", "Y")

    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=f"{folder}/{file}")
    scene = bpy.context.scene
    scene.camera, scene.world = bpy.data.objects["camera"], bpy.data.worlds.new("world")
    if eye:
        scene.camera.data.type, scene.camera.data.sensor_fit = "PERSP", "VERTICAL"
        scene.camera.data.angle_y, scene.camera.data.clip_end = math.radians(fov), 100
        aim(scene.camera, *eye)
    if light in ("sky", "room"):
        tree = scene.world.node_tree
        panorama = tree.nodes.new("ShaderNodeTexEnvironment")
        panorama.image = bpy.data.images.load(f"{folder}/{light}.hdr")
        tree.links.new(panorama.outputs[0], tree.nodes["Background"].inputs[0])
    else:
        bpy.ops.object.light_add(type="SUN" if light == "sun" else "POINT")
        bpy.context.object.data.energy = 5 if light == "sun" else 25_000
        aim(bpy.context.object, *toward)
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 32, False
    scene.render.resolution_x, scene.render.resolution_y = size
    scene.view_settings.view_transform = "AgX" if toneMapped else "Standard"
    scene.render.filepath = picture
    bpy.ops.render.render(write_still=True)


if __name__ == "__main__":
    name, jobs = sys.argv[1:]
    for job in json.loads(Path(jobs).read_text()):
        {"f3d": in_f3d, "blender": in_blender}[name](Path(jobs).parent, **job)
