"""Ask the other programs again. README.md says what has to be installed."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from cases import FOLDER, bake_cases, maps_to_compress, tangent_cases
from PIL import Image

from course import encode, to_uint8, write_test_kit


def mikktspace(mesh, scratch):
    corners = [mesh.field(name)[mesh.faces].ravel() for name in ("positions", "normals", "uvs")]
    np.concatenate(corners).astype(np.float32).tofile(scratch / "in")
    command = ["node", FOLDER / "mikktspace.js", scratch / "in", scratch / "out"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return np.fromfile(scratch / "out", np.float32).reshape(-1, 3, 4)


def blender(python, scratch, low, high, reach, space, cage, size=64):
    fields = {
        f"{name}_{field}": getattr(mesh, field)
        for name, mesh in (("low", low), ("high", high))
        for field in ("positions", "faces", "normals")
    }
    fields |= {"cage_positions": cage.positions} if cage else {}
    np.savez(scratch / "in.npz", **fields, low_uvs=low.uvs, reach=reach, space=space, size=size)
    command = [python, FOLDER / "blender_bake.py", scratch / "in.npz", scratch / "out.npy"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return np.load(scratch / "out.npy")


def main(python, scratch):
    tangents = {name: mikktspace(mesh, scratch) for name, mesh in tangent_cases().items()}
    np.savez_compressed(FOLDER / "mikktspace.npz", **tangents)
    baked = {name: blender(python, scratch, *case) for name, case in bake_cases().items()}
    as_shorts = {name: np.rint(normals * 30000).astype(np.int16) for name, normals in baked.items()}
    np.savez_compressed(FOLDER / "blender.npz", **as_shorts)
    maps = {name: to_uint8(encode(normals)) for name, normals in maps_to_compress().items()}
    np.savez(scratch / "maps.npz", **maps)
    command = [python, FOLDER / "quicktex_blocks.py", scratch / "maps.npz", FOLDER / "quicktex.npz"]
    subprocess.run(command, check=True)
    command = [python, FOLDER / "blender_kit.py", write_test_kit(scratch)[0], scratch / "shot.png"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    # Saved anew, without the notes on the rendering that Blender puts in.
    Image.open(scratch / "shot.png").convert("RGB").save(FOLDER / "blender_kit.png", optimize=True)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(sys.argv[1], Path(folder))
