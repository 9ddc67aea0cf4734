"""Run by a Python that has pygfx or bpy: draw the lit pictures that a JSON file lists."""

import json
import math
import sys
from pathlib import Path


def cube_faces(panorama):
    """Six faces of 32x32 texels, from a panorama's file."""
    import numpy as np
    import OpenImageIO as oiio

    rgb, (b, a) = oiio.ImageBuf(panorama).get_pixels(), np.mgrid[-1:1:32j, -1:1:32j]
    one = np.ones_like(a)
    sides = [(one, -b, -a), (-one, -b, a), (a, one, b), (a, -one, -b), (a, -b, one), (-a, -b, -one)]
    x, y, z = np.array(sides).swapaxes(0, 1)
    down, around = np.arctan2(np.hypot(x, z), y) / np.pi, np.arctan2(x, -z) / (2 * np.pi) + 0.5
    return rgb[np.int64(down * 63.99), np.int64(around * 127.99)]


def in_pygfx(folder, picture, file, size, light, toward, eye=None, fov=0, **_):
    import imageio.v3 as imageio
    import pygfx as gfx
    from rendercanvas.offscreen import RenderCanvas

    scene, canvas = gfx.Scene(), RenderCanvas(size=size, pixel_ratio=1)
    scene.add(gfx.Background.from_color("#445", "#112"), gfx.load_gltf(f"{folder}/{file}").scene)
    if light in ("sky", "room"):
        faces = cube_faces(f"{folder}/{light}.hdr")
        texture = gfx.Texture(
            faces, dim=2, size=(32, 32, 6), generate_mipmaps=True, colorspace="physical"
        )
        scene.environment = gfx.TextureMap(texture)
    else:
        lamp = gfx.DirectionalLight(intensity=4) if light == "sun" else gfx.PointLight(intensity=4)
        lamp.local.position = toward
        scene.add(lamp, gfx.AmbientLight(intensity=0.3))
    camera = gfx.PerspectiveCamera(fov) if eye else gfx.OrthographicCamera(7.6, 7.6)
    camera.local.position = eye or (0, 0, 10)
    camera.look_at((0, 0, 0))
    renderer = gfx.WgpuRenderer(canvas)
    canvas.request_draw(lambda: renderer.render(scene, camera))
    imageio.imwrite(picture, canvas.draw())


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
        {"pygfx": in_pygfx, "blender": in_blender}[name](Path(jobs).parent, **job)
