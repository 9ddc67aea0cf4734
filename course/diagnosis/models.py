"""The diagnosis of a model: its UVs, its tangents, and each of its normal maps.

Meshes are judged as authored, before their nodes move them, because that is where an exporter
computes tangents. Shares are of the surface's area, so that a few slivers condemn no model.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..files.companion_files import IS_GRAY
from ..files.part import Part, stored_maps
from ..mathematics.arrays import Bools
from ..mathematics.tangents import uv_handedness
from ..mistakes import MISTAKES
from .faces import Faces, Selection, grouped, select
from .finding import NEW_TANGENTS, Finding, MarkedFaces
from .maps import diagnose_map
from .report import Report

FAR = 20  # Degrees between tangents. Good exporters differ from MikkTSpace by a few.


def diagnose_model(name: str, parts: list[Part]) -> Report:
    """The findings about the mesh, and then those about each normal map."""
    groups = grouped(parts)
    textured = [faces for faces in groups if faces.authored.uvs is not None]
    supplied = [faces for faces in textured if faces.authored.tangents is not None]
    findings = check_presence(groups)
    if textured:
        bare = sum(faces.area.sum() for faces in groups if faces.authored.uvs is None)
        findings += [check_mirroring(textured, bare), check_degenerate(textured, bare)]
        findings += [check_seams(textured, supplied), *check_missing_tangents(textured)]
    reports = {stored: diagnose_map(stored) for stored in stored_maps(parts)}
    if supplied:
        maps = [reports[p.stored_map] for faces in supplied for p in faces.parts if p.stored_map]
        findings += check_frames(supplied)
        findings += [check_tangents(supplied, {one.green for one in maps})]
        findings += check_texture_transform(supplied)
    for stored, report in reports.items():
        users = [part for part in parts if part.stored_map is stored]
        own = [f for f in report.findings if f.topic != "Tiling" or f.note]
        findings += [as_used(finding, report, users) for finding in own]
    findings = [*check_agreement(list(reports.values())), *findings]
    known = {report.green for report in reports.values()} - {"unknown"}
    green = known.pop() if len(known) == 1 else "unknown"
    triangles = sum(len(part.mesh.faces) for part in parts)
    description = f"{triangles:,} triangles, {len(parts)} part{'s' * (len(parts) > 1)}"
    return Report(name, description, "model", green, findings, list(reports.values()))


def check_presence(groups: list[Faces]) -> list[Finding]:
    """What normal mapping needs and the model lacks."""
    findings, meshes = [], [faces.mesh for faces in groups]
    bare = [np.full(len(mesh.faces), mesh.uvs is None) for mesh in meshes]
    if count := sum(int(marked.sum()) for marked in bare):
        picture = MarkedFaces(meshes, bare, "Marked: have no UVs")
        evidence, advice = f"{count:,} triangles have none.", "Unwrap whatever is to have a map."
        note = "it has no UVs" if all(marked.all() for marked in bare) else "some parts have no UVs"
        findings.append(Finding("UVs", "missing", evidence, count, picture, 3, advice, note=note))
    for remark in dict.fromkeys(p.remark for faces in groups for p in faces.parts if p.remark):
        affected = [faces.of_parts([p.remark == remark for p in faces.parts]) for faces in groups]
        count = sum(int(marked.sum()) for marked in affected)
        picture = MarkedFaces(meshes, affected, "Marked: drawn without a map")
        evidence = f"{remark} {count:,} triangles are drawn without a map."
        advice = "Upload a model's files together, or as a zip." if "missing" in remark else ""
        finding = Finding("Normal map", "not examined", evidence, count, picture, 10, advice)
        # An OBJ's `bump` may well name heights.
        is_open = groups[0].parts[0].green_is_up or not remark.endswith(IS_GRAY)
        note = remark.replace("The ", "the ", 1).rstrip(".")
        findings.append(replace(finding, note=note, is_open=is_open))
    if not any(part.stored_map or part.remark for faces in groups for part in faces.parts):
        picture = MarkedFaces(meshes, [np.zeros_like(marked) for marked in bare], "")
        evidence, note = "No material names one.", "it has no normal map to examine"
        findings.append(Finding("Normal map", "none", evidence, 0, picture, 10, note=note))
    return findings


def check_agreement(maps: list[Report]) -> list[Finding]:
    """One setting in an engine cannot suit maps of both conventions."""
    up, down = ([one.name for one in maps if one.green == green] for green in ("opengl", "directx"))
    if not (up and down):
        return []
    verdict, evidence = "mixes OpenGL and DirectX", f"It is up in {up[0]}, and down in {down[0]}."
    picture = next(one for one in maps if one.green == "directx").findings[0].picture
    advice, note = "Flip green in the maps that do not suit your engine.", f"it {verdict} maps"
    return [Finding("Green", verdict, evidence, len(down), picture, 2, advice, note=note)]


def check_mirroring(parts: list[Faces], bare_area: float) -> Finding:
    """A fact and never a mistake."""
    mirrored = replace(select(parts, lambda faces: faces.w < 0), elsewhere=bare_area)
    advice = "That is fine, as long as the shader multiplies B by w." if mirrored.count else ""
    verdict = "some" if mirrored.count else "none"
    return mirrored.finding("Mirrored UVs", verdict, "are mirrored", 5, advice)


def check_degenerate(parts: list[Faces], bare_area: float) -> Finding:
    """UVs without area give no frame. If only some parts have a normal map, only those count."""
    mapped = [faces for faces in parts if faces.parts[0].stored_map] or parts
    lost = select(mapped, lambda faces: (faces.w == 0) & (faces.area > 0))
    has_map, what = mapped[0].parts[0].stored_map is not None, "have UVs without area"
    lost = lost if has_map else replace(lost, elsewhere=bare_area)
    # Without a map, nothing is drawn wrongly yet, and a few untextured faces are common.
    if lost.share > (0.01 if has_map else 0.05):
        finding = lost.finding("Degenerate UVs", "part of the surface has no frame", what, 3)
        return replace(finding, mistake="degenerate-uv")
    return lost.finding("Degenerate UVs", "too few to matter" if lost.count else "none", what, 3)


def check_seams(parts: list[Faces], supplied: list[Faces]) -> Finding:
    """One stored tangent cannot serve both sides of a mirror seam."""
    what = "share a vertex across a mirror seam"
    wrong = select(supplied, lambda faces: faces.on_seam & (faces.w != 0))
    if wrong.share > 0.001 and wrong.count >= 2 and seam_is_deliberate(supplied):
        finding = wrong.finding("Seams", "both sides share one tangent", what, 5)
        return replace(finding, mistake="seam-not-split", repair=NEW_TANGENTS)
    shared = select(parts, lambda faces: faces.on_seam)
    if not shared.count:
        return shared.finding("Seams", "none left to split", what, 5)
    advice = "Whatever computes the tangents has to split those vertices, as MikkTSpace does."
    return shared.finding("Seams", "some vertices are not split", what, 5, advice)


def seam_is_deliberate(parts: list[Faces]) -> bool:
    """False if the mirrored faces are mere slivers that folded over in the unwrapping."""
    mirrored = select(parts, lambda faces: faces.on_seam & (faces.w < 0)).share
    plain = select(parts, lambda faces: faces.on_seam & (faces.w > 0)).share
    return min(mirrored, plain) > 0.1 * max(mirrored, plain)


def check_missing_tangents(parts: list[Faces]) -> list[Finding]:
    """A fact and never a mistake. If only some parts have a normal map, only those count."""
    mapped = [faces for faces in parts if faces.parts[0].stored_map] or parts
    bare = select(mapped, lambda faces: np.full(len(faces.w), faces.authored.tangents is None))
    verdict = "none in the file, so the engine has to make them"
    advice = (
        "If the model turns dark once it has its map, your engine made none. "
        "Have it compute MikkTSpace's, or export glTF with tangents."
    )
    if not bare.count:
        return []
    return [bare.finding("Missing tangents", verdict, "have no tangents", 3, advice)]


def check_frames(parts: list[Faces]) -> list[Finding]:
    """B is cross(N, T), so a T that is zero or lies along N gives no frame."""
    lost = select(parts, lambda faces: faces.lacks_frame)
    if lost.share <= 0.001:
        return []
    verdict = "some tangents are zero or lie along the normal, so there is no frame"
    finding = lost.finding("Frames", verdict, "have such a corner, and draw black", 3)
    return [replace(finding, mistake="degenerate-tangent", repair=NEW_TANGENTS)]


def check_tangents(parts: list[Faces], greens: set[str]) -> Finding:
    """Compare the file's tangents with a baker's. `greens` are those of the parts' maps."""

    def at_most_corners(test: Callable[[Faces], Bools]) -> Selection:
        # An unsplit seam and a missing frame have their own findings.
        return select(parts, lambda f: (test(f).sum(axis=1) >= 2) & ~f.on_seam & ~f.lacks_frame)

    judged = select(parts, lambda f: (f.w != 0) & ~f.on_seam & ~f.lacks_frame)
    wrong_w = at_most_corners(lambda f: f.against_mikktspace[1])
    turned = at_most_corners(lambda f: f.against_mikktspace[0] > FAR)
    mirrored = select(parts, lambda f: (f.w < 0) & ~f.on_seam & ~f.lacks_frame)
    reversed_t = at_most_corners(lambda f: (f.against_mikktspace[0] > 150) & (f.w < 0)[:, None])
    all_positive = all((f.authored.field("tangents")[:, 3] > 0).all() for f in parts)
    off = Selection(parts, [a | b for a, b in zip(wrong_w.marked, turned.marked, strict=True)])
    before = " before the texture transform" * any(f.parts[0].turns_uvs for f in parts)
    verdict, mistake, lesson, advice = f"agree with MikkTSpace{before}", None, 7, ""
    if not judged.count:
        verdict = "none to compare with MikkTSpace"
    elif wrong_w.share > 0.95 * judged.share and turned.share < 0.1:
        return reversed_w(wrong_w, greens)
    elif mirrored.share > 0.005 and all_positive and wrong_w.share > 0.8 * mirrored.share:
        verdict, mistake, lesson = "w is +1 even on mirrored faces", "handedness-ignored", 5
    elif mirrored.share > 0.005 and reversed_t.share > 0.8 * max(mirrored.share, off.share):
        verdict, mistake, lesson = "point backward on mirrored faces", "determinant-sign-dropped", 5
    elif off.share > 0.1:
        verdict, mistake = "disagree with MikkTSpace", "basis-mismatch"
        advice = "If the map was baked with these very tangents, keep them."
    elif off.share > 0.001:
        verdict = "differ from MikkTSpace in places"
    what = f"are over {FAR}° off or have the other w"
    finding = off.finding("Tangents", verdict, what, lesson, advice)
    return replace(finding, mistake=mistake, repair=NEW_TANGENTS if mistake else None)


def reversed_w(faces: Selection, greens: set[str]) -> Finding:
    """Reversing w reverses B, just as flipping green does."""
    finding = faces.finding("Tangents", "every w is reversed", "have the other w", 5)
    finding = replace(finding, repair=NEW_TANGENTS)
    if greens == {"directx"}:
        verdict = "every w is reversed and the map's green is down, and the two cancel"
        advice = "It is drawn correctly with these tangents. If you recompute them, flip green too."
        return replace(finding, verdict=verdict, advice=advice, note=verdict)
    doubt = "" if greens == {"opengl"} else " If the map's green is down too, the two cancel."
    evidence = f"{finding.evidence} {MISTAKES['w-reversed'].cause}{doubt}"
    return replace(finding, evidence=evidence, mistake="w-reversed")


def check_texture_transform(parts: list[Faces]) -> list[Finding]:
    """glTF does not say whether supplied tangents turn with the UVs, so neither is a mistake."""
    turned = select(parts, lambda faces: faces.of_parts([p.turns_uvs for p in faces.parts]))
    what = "have supplied tangents, and UVs that the material rotates or flips"
    advice = (
        "Some engines keep such tangents, and others turn them with the UVs. "
        "Apply the transform to the UVs themselves, and export again."
    )
    finding = turned.finding("Texture transform", "engines differ here", what, 7, advice)
    return [replace(finding, note="engines differ on its texture transform")] * bool(turned.count)


def as_used(finding: Finding, report: Report, users: list[Part]) -> Finding:
    """A map's finding within its model. In glTF, green pointing down is a mistake."""
    if finding.repair == "flip-green" and finding.value < -0.15 and all(map(needs_green_up, users)):
        finding = replace(finding, mistake="green-flipped", advice="glTF requires green up.")
    elif finding.repair == "flip-green" and all(map(has_reversed_w, users)):
        finding = replace(finding, advice="The reversed w makes up for that.", note="")
    note, is_open = finding.note and f"{report.name}: {finding.note}", finding.is_open
    if finding.topic == "Kind" and report.kind != "tangent" and users[0].green_is_up:
        note += ", but glTF needs x, y and z in tangent space"
        is_open = True
    return replace(finding, topic=f"{finding.topic} of {report.name}", note=note, is_open=is_open)


def needs_green_up(part: Part) -> bool:
    """False also where the exporter reversed w instead of green, which comes to the same."""
    return part.green_is_up and part.mesh.uvs is not None and not has_reversed_w(part)


def has_reversed_w(part: Part) -> bool:
    """Whether w disagrees with the UVs on nearly all of its faces."""
    mesh = part.mesh
    if mesh.tangents is None or mesh.uvs is None:
        return False
    return bool((mesh.tangents[mesh.faces[:, 0], 3] * uv_handedness(mesh)).mean() < -0.9)
