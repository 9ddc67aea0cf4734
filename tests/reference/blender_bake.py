"""Run by a Python that has bpy: bake the meshes of one .npz file into one .npy file."""

import sys
import time

import bpy
import numpy as np


def add_object(name, fields, is_cage=False):
    """Blender's vertices are split only at hard edges: its UVs and normals belong to corners."""
    positions, normals, faces = (fields[f"{name}_{f}"] for f in ("positions", "normals", "faces"))
    rows, vertex = np.unique(np.hstack([positions, normals]) + 0, axis=0, return_inverse=True)
    if is_cage:
        rows[vertex.ravel(), :3] = fields["cage_positions"]
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(rows[:, :3].tolist(), [], vertex.ravel()[faces].tolist())
    mesh.shade_smooth()
    mesh.normals_split_custom_set_from_vertices(rows[:, 3:].tolist())
    if f"{name}_uvs" in fields:
        mesh.uv_layers.new().data.foreach_set("uv", fields[f"{name}_uvs"][faces].ravel())
    thing = bpy.data.objects.new(name, mesh)
    bpy.context.collection.objects.link(thing)
    thing.select_set(not is_cage)
    return thing


fields = np.load(sys.argv[1])
size, reach = int(fields["size"]), float(fields["reach"])
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.context.scene.render.engine = "CYCLES"
bpy.context.scene.cycles.samples = 1
add_object("high", fields)
low = bpy.context.view_layer.objects.active = add_object("low", fields)
image = bpy.data.images.new("baked", size, size, alpha=True, float_buffer=True, is_data=True)
image.generated_color = (0, 0, 0, 0)
low.data.materials.append(bpy.data.materials.new("baked"))
nodes = low.data.materials[0].node_tree.nodes
nodes.active = nodes.new("ShaderNodeTexImage")
nodes.active.image = image
rays = {"cage_extrusion": reach, "max_ray_distance": 2 * reach}
if "cage_positions" in fields:
    rays = {"use_cage": True, "cage_object": add_object("low", fields, is_cage=True).name}
start = time.perf_counter()
bpy.ops.object.bake(
    type="NORMAL",
    normal_space=str(fields["space"]).upper(),
    use_selected_to_active=True,
    **rays,
    margin=0,
    use_clear=False,
)
print("seconds:", time.perf_counter() - start)
rgba = np.array(image.pixels[:]).reshape(size, size, 4)[::-1]
np.save(sys.argv[2], np.where(rgba[..., 3:] > 0, rgba[..., :3] * 2 - 1, 0))
