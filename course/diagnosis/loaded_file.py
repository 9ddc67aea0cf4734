"""A learner's file, kept at full size for the download and reduced for the screen."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath

import numpy as np

from ..files.errors import printable
from ..files.formats import FilePath, as_path, is_image
from ..files.images import read_map
from ..files.models import read_model, with_uvs
from ..files.part import Part, stored_maps
from ..files.stored_map import StoredMap, Texels, reduced
from ..mathematics.arrays import Floats
from ..mathematics.encoding import unpack
from ..mathematics.mesh import Mesh, joined, with_normals
from ..mathematics.tangents import with_tangents
from ..mathematics.vectors import FLAT
from ..rendering.atlas import atlas
from ..rendering.decimation import decimated
from ..rendering.own_scene import LARGEST_SHOWN
from ..samples import shapes
from .edits import Edits, Relief, kept_channels, repaired_normals, repaired_texels
from .maps import diagnose_map
from .models import diagnose_model
from .readings import NOT_NORMALS, Reading
from .repairs import REPAIRS, repaired
from .report import Report
from .tiling import with_mended_border

MOST_TRIANGLES_SHOWN = 150_000
ATLAS_SIDE = 1536


@dataclass(frozen=True, eq=False)
class LoadedMap:
    """An image with its diagnosis."""

    stored: StoredMap
    report: Report
    side: int = LARGEST_SHOWN

    @cached_property
    def levels(self) -> Floats:
        """RGBA in 0..255, averaged down to at most `side` texels a side."""
        return reduced(self.stored.levels, self.stored.shape, self.side)

    @cached_property
    def heights(self) -> StoredMap:
        """The file's heights at the size that is shown. A float file's may lie outside 0..1."""
        small = reduced(lambda r: self.stored.heights(r)[..., None], self.stored.shape, self.side)
        return StoredMap(self.stored.name, small.astype(np.float32))

    @property
    def download_name(self) -> str:
        """Never the name of the original."""
        stem = PurePosixPath(self.stored.name.replace("\\", "/")).stem
        return f"{stem}-{'normals' if self.report.kind == 'not-a-normal-map' else 'fixed'}.png"

    def relief(self, edits: Edits, columns: int) -> Relief | None:
        """The edits' relief for this image at a width of `columns`."""
        if not edits.heights:
            return None
        span = max(1.0, float(np.ptp(self.heights.texels)))
        return Relief(edits.depth / 100 * columns / span, edits.contrast, edits.tile)

    def preview(self, edits: Edits) -> Floats:
        """The reduced map's vectors after the edits, not normalized."""
        relief = self.relief(edits, self.levels.shape[1])
        levels = relief.levels(self.heights, slice(None)) if relief else self.levels
        if "mend-border" in edits.fixes and not relief:
            levels = reduced(with_mended_border(self.stored).levels, self.stored.shape, self.side)
        return unpack(repaired(levels, edits.fixes)[..., :3])

    @property
    def candidates(self) -> list[tuple[str, Edits]]:
        """Two ways to read it, with their captions, between which only the eye can choose."""
        report = self.report
        if len(report.candidates) > 1:
            flip = tuple({"flip-green"} & set(report.repairs))
            return [(r.label, edits_for(r, flip)) for r in report.candidates[:2]]
        fixes = set(report.repairs)
        if (
            "swap-red-green" in fixes
            and next(f.value for f in report.findings if f.topic == "Green") < 0
        ):
            fixes.add("flip-green")  # Without it, the slopes would close into no surface.
        both = (fixes, fixes ^ {"flip-red", "flip-green"})
        edits = [Edits(tuple(fix for fix in REPAIRS if fix in chosen)) for chosen in both]
        return list(zip(("one way", "bumps and dents reversed"), edits, strict=True))

    @property
    def suggested(self) -> Edits:
        """What the diagnosis recommends, or else the first candidate."""
        if self.report.is_undecided:
            return self.candidates[0][1]
        return replace(edits_for(self.report.candidates[0], ()), fixes=tuple(self.report.repairs))

    def normals(self, edits: Edits) -> Floats:
        """The whole map's unit normals after the edits."""
        return repaired_normals(self.stored, edits.fixes, self.relief(edits, self.stored.shape[1]))

    def texels(self, edits: Edits, bits: int) -> Texels:
        """The whole map after the edits, with its alpha if that is data of its own."""
        relief = self.relief(edits, self.stored.shape[1])
        channels = 3 if relief else kept_channels(self.stored, edits.fixes)
        return repaired_texels(self.stored, edits.fixes, bits, relief, channels)


def edits_for(reading: Reading, more: tuple[str, ...]) -> Edits:
    """The edits that read an image in this way."""
    if reading.kind == NOT_NORMALS:
        return Edits(heights=True, depth=3)
    return Edits(reading.fixes + more, object_space=reading.kind == "object")


@dataclass(frozen=True, eq=False)
class LoadedFile:
    """An image, which is its own only map, or a model with its parts and their maps."""

    report: Report
    maps: list[LoadedMap]
    parts: list[Part]

    def preview_mesh(self, previews: list[Floats], retangent: bool) -> tuple[Mesh, Floats]:
        """The model as one mesh under one map, given a preview of each of `maps`."""
        preview_of = {m.stored: preview for m, preview in zip(self.maps, previews, strict=True)}
        cells = list(dict.fromkeys((p.stored_map, p.wrap) for p in self.parts if p.stored_map))
        groups = [[p for p in self.parts if (p.stored_map, p.wrap) == cell] for cell in cells]
        meshes = [joined([drawable(part, retangent) for part in group]) for group in groups]
        texture = np.array([[FLAT]], dtype=float)
        if meshes:
            maps, wraps = [preview_of[stored] for stored, _ in cells], [wrap for _, wrap in cells]
            texture, uvs = atlas(maps, [mesh.field("uvs") for mesh in meshes], ATLAS_SIDE, wraps)
            meshes = [replace(mesh, uvs=uv) for mesh, uv in zip(meshes, uvs, strict=True)]
        # A part without a map has next to no T and B, so any texel that points outward gives it N.
        row, column = np.unravel_index(texture[..., 2].argmax(), texture.shape[:2])
        outward = (column + 0.5) / texture.shape[1], 1 - (row + 0.5) / texture.shape[0]
        for part in self.parts:
            if part.stored_map is None:
                mesh = drawable(part, retangent)
                if self.maps:
                    mesh = replace(mesh, uvs=np.tile(outward, (len(mesh.positions), 1)))
                meshes.append(mesh)
        whole = shapes.fitted(joined(meshes))
        return decimated(whole, MOST_TRIANGLES_SHOWN), texture


def drawable(part: Part, retangent: bool) -> Mesh:
    """The part with every field. Its map's scale goes into T, which B is rebuilt from."""
    mesh = with_normals(with_uvs(part.mesh))
    if retangent or mesh.tangents is None:
        mesh = with_tangents(replace(mesh, tangents=None))
    scale = part.scale if part.stored_map and part.mesh.uvs is not None else 1e-6
    return replace(mesh, tangents=mesh.field("tangents") * (scale, scale, scale, 1))


def load_file(path: FilePath, is_upload: bool = False) -> LoadedFile:
    """Read and diagnose an image or a model. An upload's files have lost their folders."""
    if is_image(path):
        stored = read_map(path)
        report = diagnose_map(stored)
        return LoadedFile(report, [LoadedMap(stored, report)], [])
    parts = read_model(path, wants_maps=True, is_bundle=is_upload)
    report = diagnose_model(printable(as_path(path).name), parts)
    side = min(LARGEST_SHOWN, round(ATLAS_SIDE / max(1, len(report.maps)) ** 0.5))
    pairs = zip(stored_maps(parts), report.maps, strict=True)
    return LoadedFile(report, [LoadedMap(stored, own, side) for stored, own in pairs], parts)
