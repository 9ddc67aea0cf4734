"""Lesson 11's shaders in HLSL and WGSL, compiled, and drawn with wgpu."""

import shutil
import subprocess

import numpy as np
import pytest
from support.pages import required

import course
from course import figures
from course.diagnosis.renders.report import check_picture
from course.files.stored_map import StoredMap
from course.samples import kit

pytestmark = pytest.mark.sweep
SIDE, FORMAT = 512, "rgba8unorm-srgb"
FIELDS = {"positions": 3, "normals": 3, "tangents": 4, "uvs": 2}
ENTRIES = {"vert": "vertex_main", "frag": "fragment_main"}


@pytest.fixture(scope="module")
def device():
    return pytest.importorskip("wgpu").gpu.request_adapter_sync().request_device_sync()


def spirv(source, stage, folder):
    compiler = required(shutil.which("glslangValidator"), "install glslang, which compiles HLSL")
    (folder / "shaders.hlsl").write_text(source)
    options = ["-D", "-V", "-S", stage, "-e", ENTRIES[stage], "-o", "out.spv", "shaders.hlsl"]
    subprocess.run([compiler, *options], cwd=folder, check=True)
    return (folder / "out.spv").read_bytes()


def texture(device, rgb, format):
    size, rgba = (*rgb.shape[1::-1], 1), np.insert(np.uint8(rgb), 3, 255, axis=2)
    made = device.create_texture(size=size, format=format, usage="TEXTURE_BINDING|COPY_DST")
    device.queue.write_texture({"texture": made}, rgba, {"bytes_per_row": 4 * size[0]}, size)
    return made.create_view()


def draw_part(device, drawing, modules, part):
    """As the lesson says: glTF's UVs and the top row first, and depths from 0 to 1."""
    layouts = [
        {
            "array_stride": 4 * size,
            "attributes": [{"format": f"float32x{size}", "offset": 0, "shader_location": place}],
        }
        for place, size in enumerate(FIELDS.values())
    ]
    pipeline = device.create_render_pipeline(
        layout="auto",
        vertex={"module": modules[0], "entry_point": "vertex_main", "buffers": layouts},
        fragment={
            "module": modules[1],
            "entry_point": "fragment_main",
            "targets": [{"format": FORMAT}],
        },
        primitive={"front_face": "cw" if np.linalg.det(part.matrix) < 0 else "ccw"},
    )
    view, projection = np.eye(4), np.diag([1 / kit.VIEWED, 1 / kit.VIEWED, -1 / 20, 1])
    view[2, 3] = -10
    matrices = part.matrix, view, projection, np.linalg.inv(part.matrix).T
    numbers = np.concatenate([*(m.T.ravel() for m in matrices), (-8, 8, 12, 1), (0, 0, 1000, 1)])
    resources = [
        {"buffer": device.create_buffer_with_data(data=np.float32(numbers), usage="UNIFORM")},
        texture(
            device, kit.kit_map() if part.mapped else np.array([[(128, 128, 255)]]), "rgba8unorm"
        ),
        texture(device, course.linear_to_srgb(np.full((1, 1, 3), 255 * part.gray)), FORMAT),
        device.create_sampler(mag_filter="linear", min_filter="linear"),
    ]
    entries = [{"binding": k, "resource": resource} for k, resource in enumerate(resources)]
    drawing.set_pipeline(pipeline)
    group = device.create_bind_group(layout=pipeline.get_bind_group_layout(0), entries=entries)
    drawing.set_bind_group(0, group)
    for place, name in enumerate(FIELDS):
        values = part.mesh.field(name)[part.mesh.faces]
        values = np.float32(values * (1, -1) + (0, 1) if name == "uvs" else values)
        drawing.set_vertex_buffer(
            place, device.create_buffer_with_data(data=values, usage="VERTEX")
        )
    drawing.draw(part.mesh.faces.size)


def report_on(device, codes):
    modules, size = [device.create_shader_module(code=code) for code in codes], (SIDE, SIDE, 1)
    target = device.create_texture(size=size, format=FORMAT, usage="RENDER_ATTACHMENT|COPY_SRC")
    commands = device.create_command_encoder()
    cleared = {"load_op": "clear", "store_op": "store", "clear_value": (0, 0, 0.1, 1)}
    drawing = commands.begin_render_pass(
        color_attachments=[{"view": target.create_view(), **cleared}]
    )
    for part in (*kit.mapped_parts(), *kit.unmapped_parts()):
        draw_part(device, drawing, modules, part)
    drawing.end()
    device.queue.submit([commands.finish()])
    pixels = device.queue.read_texture({"texture": target}, {"bytes_per_row": 4 * SIDE}, size)
    return check_picture(StoredMap("port", np.frombuffer(pixels, np.uint8).reshape(SIDE, SIDE, 4)))


@pytest.mark.parametrize(
    ("language", "right", "wrong"),
    [
        ("HLSL", "mul(texel, float3x3(T, B, N))", "mul(float3x3(T, B, N), texel)"),
        ("WGSL", "mat3x3f(T, B, N) * texel", "texel * mat3x3f(T, B, N)"),
    ],
)
def test_a_port_passes_and_fails_with_its_product_reversed(
    device, tmp_path, language, right, wrong
):
    def judged(source):
        codes = [spirv(source, s, tmp_path) if language == "HLSL" else source for s in ENTRIES]
        return report_on(device, codes)

    source = figures.port(language).source
    assert (report := judged(source)).passed, report
    assert not (report := judged(source.replace(right, wrong))).passed and not report.reason, report
