"""The lab that takes a learner's own file: see it lit, read its diagnosis, fix it, save it."""

import re
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import asdict, replace
from functools import cache, lru_cache
from hashlib import file_digest
from pathlib import Path
from typing import Any

import ipywidgets
import numpy as np

from ...diagnosis.edits import Edits
from ...diagnosis.examples import example_file
from ...diagnosis.loaded_file import MOST_TRIANGLES_SHOWN, LoadedFile, LoadedMap, load_file
from ...diagnosis.repairs import REPAIRS
from ...diagnosis.report import Report
from ...files.errors import FileError
from ...files.formats import FilePath, as_path
from ...files.images import write_png
from ...files.models import merged, only_model, with_uvs
from ...mathematics.arrays import Floats
from ...mathematics.mesh import Mesh
from ...mathematics.tangents import with_tangents
from ...mathematics.vectors import FLAT
from ...rendering import render
from ...rendering.decimation import decimated
from ...rendering.own_scene import with_own
from ...rendering.scene import Scene
from ...widgets.lab import Lab, Settings
from ...widgets.marks import NO_MARKS
from ...widgets.pane import Pane
from ...widgets.transfer import Transfer, png_downloads
from ...widgets.view import View
from ...widgets.work import Work
from .file_controls import (
    CANDIDATES,
    FIXES,
    SWITCHES,
    hide_unused_controls,
    make_controls,
    suggested,
    ticks,
)
from .file_scenes import (
    AS_STORED,
    EMPTY,
    SHAPES,
    frame_marks,
    image_scene,
    model_scene,
    panel,
)

FOLDER = "<details open><summary>Findings</summary>{}</details>"
YOURS = "Your model"


@cache
def example(name: str) -> LoadedFile:
    """One of the course's own files."""
    return load_file(example_file(name))


class FileLab(Lab):
    """A Lab that opens any map or model. `examples` names its presets, and the first opens it.

    `normals`, `mesh` and `report` give what it holds, for use in other cells. The browser keeps
    its last upload under its `name`.
    """

    def __init__(
        self,
        name: str,
        title: str,
        question: str,
        examples: Mapping[str, str],
        path: FilePath | None,
        mesh: Mesh | None = None,
        wants_heights: bool = False,
    ) -> None:
        self._wants_heights = wants_heights
        own = None if mesh is None else with_own(EMPTY, mesh=mesh).mesh
        shape = {"shape": "Plane" if own is None else YOURS}
        presets = {label: suggested(example(file)) | shape for label, file in examples.items()}
        first = example(next(iter(examples.values())))
        self._own: Mesh | None = None
        self._own_name = ""  # The name of the upload that `_own` came from.
        self._work_names: dict[LoadedFile, str] = {}  # Of the learner's own file, if any.
        self._reported: LoadedFile | None = None
        self._view = View(EMPTY, panes=2, needs_captions=True)
        self._findings = ipywidgets.HTML().add_class("nm-report")
        downloads = png_downloads(self._write_download)
        self._transfer = Transfer(downloads, self._open_upload, self._show_error, several=True)
        self._transfer.kept_as = name
        # Moving the light redraws the lab, and must not build these anew.
        self._scene, self._marks = lru_cache(4)(self._build_scene), lru_cache(6)(frame_marks)
        self._shape = lru_cache(1)(self._build_shape)
        controls = make_controls(first) | self._view.controls
        if wants_heights:
            self._transfer.hint = "or drop it here."
            controls = {name: controls[name] for name in ("depth", "contrast")} | controls
        super().__init__(
            title,
            question,
            [[self._view]],
            controls,
            self._show,
            presets,
            follow=self._after,
            work=Work("", *FIXES),
        )
        heading, *rest = self.widget.children
        self.widget.children = (heading, self._transfer, *rest, self._findings)
        if own is not None:
            self._keep_shape(own)
            self._opening["shape"] = YOURS
            self.reset()
        try:
            if path is not None:
                self.open(path)
        except FileError as problem:
            self._show_error(str(problem))

    @property
    def report(self) -> Report:
        """The diagnosis of the file as it came."""
        return self._file.report

    @property
    def normals(self) -> Floats:
        """Unit normals of the map after its fixes, at full size. Without a map, flat ones."""
        if not self._file.maps:
            print(f"{self.report.name} has no normal map, so this is a flat one. Upload one too.")
            return np.tile(np.array(FLAT, dtype=float), (16, 16, 1))
        return self._chosen().normals(self._edits())

    @property
    def mesh(self) -> Mesh:
        """The model as one mesh or, for an image, the shape that it is shown on."""
        if not self._file.parts:
            # A copy, since all labs share the shapes.
            return deepcopy(self._shape(self._file, self.values["shape"], self._own))
        mesh = merged([part.mesh for part in self._file.parts])
        return (
            with_tangents(replace(with_uvs(mesh), tangents=None))
            if self.values["retangent"]
            else mesh
        )

    def open(self, path: FilePath) -> "FileLab":
        """Show this file with the suggested fixes, and make it what Reset goes back to."""
        return self._open(load_file(path), path)

    def _open(self, file: LoadedFile, path: FilePath) -> "FileLab":
        self._transfer.problem = ""
        with as_path(path).open("rb") as content:
            self._work_names = {file: f"fixes/{file_digest(content, 'sha256').hexdigest()[:16]}"}
        if any(part.mesh.uvs is not None for part in file.parts):
            # A map that is uploaded next is most likely meant for this model.
            self._keep_shape(merged([part.mesh for part in file.parts]))
            self._opening["shape"], self._own_name = YOURS, file.report.name
        elif file.parts or self.values["shape"] != YOURS:
            self._opening["shape"] = "Plane"
        self._opening |= suggested(file)
        self.reset()
        return self

    def _open_upload(self, *paths: Path) -> bool:
        # The other files are the model's own, and it finds them beside it.
        subject = "Upload one map, or one model with its files. This upload"
        path = paths[0] if len(paths) == 1 else only_model(list(paths), subject)
        self._open(load_file(path, is_upload=True), path)
        return not self._file.parts and bool(
            self._own_name
        )  # True if it is a map for the last model.

    def save(self, path: FilePath, bits: int = 8) -> None:
        """Write the map after its fixes, at full size, to a new PNG file."""
        write_png(path, self._chosen().texels(self._edits(), bits))

    @property
    def _file(self) -> LoadedFile:
        file: LoadedFile = self.controls["file"].value
        return file

    @property
    def _is_as_wanted(self) -> bool:
        """Whether the lab is for pictures of heights, and has one. That needs no diagnosis."""
        return self._wants_heights and any(one.suggested.heights for one in self._file.maps[:1])

    def _chosen(self) -> LoadedMap:
        if not self._file.maps:
            raise ValueError(f"{self._file.report.name} has no normal map.")
        return self._file.maps[min(self.values["map"], len(self._file.maps)) - 1]

    def _edits(self) -> Edits:
        values = self.values
        fixes = tuple(fix for control, fix in SWITCHES.items() if values[control])
        heights = values["heights"] and not self._file.parts
        relief = values["depth"], values["contrast"], values["tile"]
        return Edits(fixes, heights, *relief, values["object_space"])

    def _all_edits(self, edits: Edits, number: int) -> tuple[Edits, ...]:
        """The edits of every map, with `edits` for the map of that number."""
        kept = [Edits(**{**own, "fixes": tuple(own["fixes"])}) for own in self.values["kept"][1]]
        kept = kept or [one.suggested for one in self._file.maps]
        others = (replace(own, heights=False) for own in kept)
        return tuple(edits if k == number else own for k, own in enumerate(others, 1))

    def _write_download(self, bits: int, folder: Path) -> Path:
        path = folder / re.sub(r'[\\/<>:"|?*]', "_", self._chosen().download_name)
        self.save(path, bits)
        return path

    def _show_error(self, sentence: str) -> None:
        self._transfer.problem = sentence
        self.redraw()

    def _keep_shape(self, mesh: Mesh) -> None:
        self._own, shape = mesh, self.controls["shape"]
        if YOURS not in shape.options:
            shape.options = (*shape.options, YOURS)

    def _after(self, moved: str, values: Settings) -> Settings:
        if moved == "map" and values["map"] <= len(self._file.maps):
            kept = self._all_edits(self._edits(), values["kept"][0])
            plain = [asdict(edits) for edits in kept]
            return ticks(kept[values["map"] - 1]) | {"kept": (values["map"], plain)}
        if moved == "candidate" and self._file.maps and values["candidate"]:
            return ticks(self._chosen().candidates["AB".index(values["candidate"])][1])
        if moved == "shape":
            return {"orbit": (0, 0) if values["shape"] == "Plane" else (32, 24)}
        return {}

    @staticmethod
    def _build_shape(file: LoadedFile, shape: str, own: Mesh | None) -> Mesh:
        if shape == YOURS and own is not None:
            return decimated(with_own(EMPTY, mesh=own).mesh, MOST_TRIANGLES_SHOWN)
        return SHAPES[shape]() if shape in SHAPES else panel(*file.maps[0].stored.shape)

    @staticmethod
    def _build_scene(file: LoadedFile, *how: Any) -> Scene:
        return model_scene(file, *how) if file.parts else image_scene(file, *how)

    def _scene_after(self, edits: Edits) -> Scene:
        file, values = self._file, self.values
        if not file.parts:
            mesh = self._shape(file, values["shape"], self._own)
            return replace(self._scene(file, edits, values["zoom"] > 1), mesh=mesh)
        if edits is AS_STORED:
            return self._scene(file, (AS_STORED,) * len(file.maps), False)
        return self._scene(file, self._all_edits(edits, values["map"]), values["retangent"])

    def _show(self, show: str, zoom: float, frames: bool, **_: Any) -> str:
        self._fit_to_file()
        shown = [("Before", AS_STORED), ("After", self._edits())]
        if show == CANDIDATES and self._file.maps:
            shown = [
                (f"{k}: {c}", e) for k, (c, e) in zip("AB", self._chosen().candidates, strict=True)
            ]
        scenes = {caption: self._scene_after(edits) for caption, edits in shown}
        camera = replace(EMPTY.camera, half_height=EMPTY.camera.half_height / zoom)
        before, after = (
            Pane(
                caption,
                replace(scene, camera=camera),
                "normals" if show == "Normals" else "lit",
                marks=self._marks(scene.framed_mesh) if frames else NO_MARKS,
            )
            for caption, scene in scenes.items()
        )
        if show == "Change":
            after = Pane("Change", after.scene, "degrees", before.scene, 60)
        self._view.show([before, after])
        hide_unused_controls(self.controls, self._file, self._edits().heights)
        problem = self._transfer.problem and f"{self._transfer.problem}\nStill showing "
        if show == CANDIDATES:
            outcome = f"Use the one whose bumps are bright toward the light. {self._applied()}"
        else:
            seen = [pane.scene for pane in self._view.panes]
            change = render.error_summary(seen[0], seen[1], "degrees", self._view.shape())
            outcome = f"{self._applied()} Change: {change}.{self._green()}"
        report = self._file.report
        summary = f"{report.name} ({report.description})" if self._is_as_wanted else report.summary
        return f"{problem}{summary}\n{outcome}{self._whose_shape()}"

    def _whose_shape(self) -> str:
        file, name = self._file, self._own_name
        if file.parts and all(part.mesh.uvs is None for part in file.parts):
            return "\nWithout UVs it can take no map, so a map that you upload goes on the plane."
        is_on_upload = not file.parts and name and self.values["shape"] == YOURS
        return f"\nIt is shown on {name}, your last model with UVs." if is_on_upload else ""

    def _applied(self) -> str:
        edits, file = self._edits(), self._file
        labels = ["Read as heights"] * edits.heights
        labels += [REPAIRS[fix].label for fix in edits.fixes if file.maps]
        labels += ["Recompute tangents"] * bool(self.values["retangent"] and file.parts)
        to = f" (map: {self._chosen().stored.name})" if len(file.maps) > 1 else ""
        return f"Applied{to}: {', '.join(labels) or 'nothing'}."

    def _green(self) -> str:
        edits = self._edits()
        green = "opengl" if edits.heights else self._file.maps and self._chosen().report.green
        if green not in ("opengl", "directx"):
            return ""
        is_up = (green == "opengl") != (len({"flip-green", "flip-red"} & set(edits.fixes)) == 1)
        return f" The download has green {'up (OpenGL)' if is_up else 'down (DirectX)'}."

    def _fit_to_file(self) -> None:
        if (file := self._file) is not self._reported:
            assert self.work
            self.work.name = self._work_names.get(file, "")
            self._transfer.reopens = (
                self._reported is None
            )  # A path or a preset wins over the last upload.
            self._transfer.problem = ""
            self._reported, self._transfer.can_download = file, bool(file.maps)
            findings = "" if self._is_as_wanted else FOLDER.format(file.report._repr_html_())
            self._findings.value = findings
            self.controls["map"].max = max(1, len(file.maps))
