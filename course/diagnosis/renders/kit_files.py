"""The test kit as files that any engine can load."""

from dataclasses import replace
from pathlib import Path

from ...files.formats import FilePath
from ...files.glb_writer import glb_bytes
from ...files.new_files import write_new_files
from ...files.png import png_bytes
from ...mathematics.mesh import transform
from ...rendering.kit_views import kit_picture, lit_kit_picture
from ...samples import kit

MATERIALS = f"""newmtl mapped
Kd {kit.GRAY} {kit.GRAY} {kit.GRAY}
norm kit-normals.png
map_Bump kit-normals.png

newmtl plain
Kd {kit.GRAY} {kit.GRAY} {kit.GRAY}

newmtl white
Kd 1 1 1
Ke 0.5 0.5 0.5

newmtl black
Kd 0 0 0
"""


def write_test_kit(folder: FilePath = "kit") -> list[Path]:
    """Write the test scene as GLB and as OBJ, its right pictures and its instructions.

    Returns the files. If one is already there with other content, nothing at all is written.
    """
    return write_new_files(folder, kit_files())


def kit_glb(tangents: bool = True) -> bytes:
    """The scene with its nodes, its map and its camera."""
    parts = [*kit.mapped_parts(), *kit.unmapped_parts()]
    bare = [replace(part, mesh=replace(part.mesh, tangents=None)) for part in parts]
    return glb_bytes(parts if tangents else bare, png_bytes(kit.kit_map()), viewed=kit.VIEWED)


def kit_obj() -> str:
    """The scene in world space, since OBJ has no matrices."""
    lines, count = ["mtllib kit.mtl"], 1
    for part in (*kit.mapped_parts(), *kit.unmapped_parts()):
        mesh, material = transform(part.mesh, part.matrix), "mapped" if part.mapped else "plain"
        material = {0: "black", 1: "white", kit.GRAY: material}[part.gray or 0]
        lines.append(f"o {part.name.replace(' ', '_')}")
        for word, field in {"v": "positions", "vt": "uvs", "vn": "normals"}.items():
            lines += [" ".join([word, *(f"{x:z.6f}" for x in row)]) for row in mesh.field(field)]
        lines.append(f"usemtl {material}")
        lines += ["f " + " ".join(f"{k}/{k}/{k}" for k in face) for face in mesh.faces + count]
        count += len(mesh.positions)
    return "\n".join(lines) + "\n"


def kit_files() -> dict[str, bytes]:
    """Each file's content, by name."""
    return {
        "kit.glb": kit_glb(),
        "kit-no-tangents.glb": kit_glb(tangents=False),
        "kit.obj": kit_obj().encode(),
        "kit.mtl": MATERIALS.encode(),
        "kit-normals.png": png_bytes(kit.kit_map()),
        "expected.png": png_bytes(kit_picture(400)),
        "expected-lit.png": png_bytes(lit_kit_picture(400)),
        "README.txt": Path(__file__).with_name("kit_instructions.txt").read_bytes(),
    }
