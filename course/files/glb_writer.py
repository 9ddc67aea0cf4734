"""Meshes and their maps as a GLB file: the lessons' example models, and the test kit."""

import json
import struct
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..mathematics.arrays import Floats
from ..mathematics.mesh import Mesh
from ..samples.kit import BACK, KitPart

FLOAT, UNSIGNED_INT, VERTICES, INDICES = 5126, 5125, 34962, 34963
LINEAR, LINEAR_MIPMAP_LINEAR = 9729, 9987
SPECULAR = "KHR_materials_specular"  # A loader that does not know it may ignore it.


class Buffer:
    """The file's binary chunk, and the lists that describe it."""

    def __init__(self) -> None:
        self.data, self.views, self.accessors = b"", list[Any](), list[Any]()

    def view(self, data: bytes, **more: int) -> int:
        """Append bytes, and return their view's number."""
        place = {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data)}
        self.views.append(place | more)
        self.data += data + bytes(-len(data) % 4)
        return len(self.views) - 1

    def accessor(self, values: Floats) -> int:
        """Append vectors (count, k) or indices (count,), and return their accessor's number."""
        if values.ndim == 1:
            view = self.view(values.astype("<u4").tobytes(), target=INDICES)
            kind: dict[str, Any] = {"componentType": UNSIGNED_INT, "type": "SCALAR"}
        else:
            stored = values.astype("<f4")
            view = self.view(stored.tobytes(), target=VERTICES)
            kind = {"componentType": FLOAT, "type": f"VEC{values.shape[1]}"}
            kind |= {"min": stored.min(axis=0).tolist(), "max": stored.max(axis=0).tolist()}
        self.accessors.append({"bufferView": view, "count": len(values)} | kind)
        return len(self.accessors) - 1

    def primitive(self, mesh: Mesh, material: int) -> dict[str, Any]:
        """Append a mesh. Its tangents are written as they are, right or wrong."""
        fields = {"POSITION": mesh.positions, "NORMAL": mesh.normals, "TANGENT": mesh.tangents}
        fields["TEXCOORD_0"] = mesh.field("uvs") * (1, -1) + (0, 1)  # v runs down.
        attributes = {name: self.accessor(v) for name, v in fields.items() if v is not None}
        indices = self.accessor(mesh.faces.ravel().astype(float))
        return {"attributes": attributes, "indices": indices, "material": material}


def node(name: str, matrix: Floats, **content: int) -> dict[str, Any]:
    """glTF lists a matrix column by column, and leaves out one that moves nothing."""
    moved = {} if (matrix == np.eye(4)).all() else {"matrix": (matrix.T.ravel() + 0.0).tolist()}
    return {"name": name, **moved, **content}


def matte(gray: float) -> dict[str, Any]:
    """A material without a highlight. White also glows, so that it shows under any light."""
    surface = {"baseColorFactor": [gray, gray, gray, 1], "metallicFactor": 0}
    return {
        "pbrMetallicRoughness": surface,
        "emissiveFactor": [0.5 if gray == 1 else 0] * 3,
        "extensions": {SPECULAR: {"specularFactor": 0}},
    }


def glb_bytes(
    parts: Sequence[KitPart], normals: bytes, colors: bytes = b"", viewed: float = 0
) -> bytes:
    """The parts, with these PNG files. If `viewed` is given, a camera sees that far each way."""
    buffer, materials = Buffer(), list[Any]()
    surface: dict[str, Any] = {"metallicFactor": 0, "roughnessFactor": 0.6}
    surface |= {"baseColorTexture": {"index": 1}} if colors else {}
    meshes, nodes = list[Any](), list[Any]()
    for part in parts:
        material = {"pbrMetallicRoughness": surface, "doubleSided": part.name == BACK}
        material |= {} if part.gray is None else matte(part.gray)
        material |= {"normalTexture": {"index": 0}} if part.mapped else {}
        materials += [material] * (material not in materials)
        nodes.append(node(part.name, part.matrix, mesh=len(meshes)))
        meshes.append({"primitives": [buffer.primitive(part.mesh, materials.index(material))]})
    files = {name: png for name, png in {"normals": normals, "colors": colors}.items() if png}
    document: dict[str, Any] = {
        "asset": {"version": "2.0"},
        "nodes": nodes,
        "meshes": meshes,
        "materials": materials,
        "samplers": [{"magFilter": LINEAR, "minFilter": LINEAR_MIPMAP_LINEAR}],
        "textures": [{"source": k, "sampler": 0} for k in range(len(files))],
        "images": [
            {"name": f"{name}.png", "mimeType": "image/png", "bufferView": buffer.view(png)}
            for name, png in files.items()
        ],
    }
    if any(part.gray is not None for part in parts):
        document["extensionsUsed"] = [SPECULAR]
    if viewed:
        lens, back = {"xmag": viewed, "ymag": viewed, "znear": 0.1, "zfar": 20}, np.eye(4)
        back[2, 3] = 10
        nodes.append(node("camera", back, camera=0))
        document["cameras"] = [{"type": "orthographic", "orthographic": lens}]
    document |= {"scene": 0, "scenes": [{"nodes": list(range(len(nodes)))}]}
    document |= {"accessors": buffer.accessors, "bufferViews": buffer.views}
    text = json.dumps(document | {"buffers": [{"byteLength": len(buffer.data)}]}).encode()
    chunks = {b"JSON": text + b" " * (-len(text) % 4), b"BIN\0": buffer.data}
    body = b"".join(struct.pack("<I", len(data)) + kind + data for kind, data in chunks.items())
    return b"glTF" + struct.pack("<II", 2, 12 + len(body)) + body
