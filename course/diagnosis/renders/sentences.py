"""A fit in words, for the shader lab and for a screenshot alike."""

import numpy as np

from ...mathematics.arrays import Bools
from ...mistakes import Mistake, titled
from ...samples import kit
from .fit import NAMES, Fit

# What a part looks like if this mistake alone would explain it.
SEEN = {
    "map-ignored": "The map has no effect",
    "green-flipped": "B is reversed",
    "red-flipped": "T is reversed",
    "height-inverted": "T and B are reversed",
    "faces-exchanged": "The whole normal is reversed",
}
# What can give the same picture in a shader, in its host and in a file. For the other mistakes,
# the catalogue's cause is the only one.
CAUSES = {
    "map-ignored": (
        "N is returned in place of x*T + y*B + z*N, or T is never passed on.",
        "a setting has turned normal maps off, no tangents are bound, or the material has no map "
        "or a strength of 0.",
        "if the engine cannot make tangents, export them.",
    ),
    "green-flipped": (
        "make B as w * cross(N, T), in that order, and do not negate the texel's y.",
        "tangents that it computes need v to run up, so take (u, 1 - v) from glTF.",
        "if the engine is meant for DirectX maps, export yours with green down.",
    ),
    "red-flipped": ("negate neither T nor the texel's x.", "T has to point where u grows.", ""),
    "height-inverted": ("T is negated, or both the texel's x and y.", "the strength is -1.", ""),
    "srgb-read": (
        "put the texel through no curve or power.",
        "give the texture a linear format, and not an sRGB one.",
        'mark the map as linear, non-color or "normal map" when you import it.',
    ),
    "srgb-written": ("put the texel through no curve or power.", "load the bytes as they are.", ""),
    "map-upside-down": (
        "sample at the UV as it comes, without 1 - v.",
        "upload the row at v = 0 first: the top one for glTF, and the bottom one for OBJ.",
        "",
    ),
    "channels-swapped": ("read the texel as .rgb.", "the image is loaded as BGR.", ""),
    "handedness-ignored": (
        "B has to be w * cross(N, T).",
        "the tangent is bound with three numbers, which makes w 1.",
        "",
    ),
    "determinant-sign-dropped": (
        "w multiplies T, and has to multiply B alone.",
        "tangents that it computes are not divided by the determinant of the UVs.",
        "export tangents, so that the engine need not compute them.",
    ),
    "mirror-scale-ignored": (
        "the sign of the model matrix's determinant is missing from w, or is there twice. A B "
        "that goes through the model matrix is mirrored by it, and needs no sign.",
        "",
        "",
    ),
    "winding-not-reversed": (
        "the normal matrix is made of cofactors, which negates N. Use the inverse transpose.",
        "reverse the front face (frontFace in OpenGL) while the determinant is negative.",
        "",
    ),
}
# What a wrong part means in practice: the first three spoil ordinary models.
HARM = {
    "plain": "Ordinary models are lit wrongly",
    "turned UVs": "Most models are lit wrongly, since their UVs run every way",
    "turned object": "Models are lit wrongly once they are turned",
    "mirrored UVs": "Avoid mirrored UVs: unwrap both halves of a model.",
    **dict.fromkeys(kit.MIRRORED, "Avoid negative scale, or apply it before you export."),
    kit.UNEVEN: "Avoid uneven scale, or apply it before you export.",
    kit.BACK: "Avoid double-sided materials: give a back its own faces.",
}
# What to try first, for someone who cannot change the renderer.
SETTINGS = {
    "map-ignored": "Look for a setting that turns normal maps on.",
    "green-flipped": "Look for a setting that flips green, or export your maps with green down.",
    "srgb-read": 'Mark the map as linear, non-color or "normal map".',
}
IN_DETAIL = (
    "The middles of the facets fit, but not their edges or the rivets. Look for shifted UVs, a "
    "mipmap that is too small, or special treatment of steep normals."
)
BY_NORMAL_MATRIX = (
    "The lesson moves T by the model matrix, which keeps it in the surface, so your unevenly "
    "scaled part differs from the lesson's. It passes since some engines do as you do."
)


def listed(parts: Bools) -> str:
    """These mapped parts, by name and place."""
    names = [
        kit.place_name(p) for p, chosen in zip(kit.mapped_parts(), parts, strict=True) if chosen
    ]
    return "all mapped parts" if len(names) == len(NAMES) else ", ".join(names)


def headline(result: Fit) -> str:
    """The mistakes' names, or that there is none to name."""
    names = list(dict.fromkeys(mistake.name for mistake in result.mistakes))
    if result.rivals and not result.unexplained.any():
        certain = f"{titled(names)}, and " if names else ""
        return f"Mistakes: {certain}at least one of {titled(result.rivals)}"
    if not names:
        return "It is wrong, in a way that fits no known mistake"
    return ("Mistake: " if len(names) == 1 else "Mistakes: ") + titled(names)


def in_practice(result: Fit) -> str:
    """Which models suffer, and how an asset can get around it."""
    wrong = [name for name in HARM if name in NAMES[result.differing]]
    if not wrong or not HARM[wrong[0]].endswith("."):
        settings = [SETTINGS[m.name] for m in result.mistakes if m.name in SETTINGS]
        return " ".join([f"{HARM[wrong[0] if wrong else 'plain']}.", *settings[:1]])
    cures = dict.fromkeys(HARM[name] for name in wrong)
    unless = " unless their UVs are mirrored" if "mirrored UVs" in wrong else ""
    doubt = ", as far as this light shows" if result.hidden else ""
    return " ".join([f"Ordinary models are right{unless}{doubt}.", *cures])


def evidence(result: Fit) -> str:
    """What is seen: which parts differ, how, and by how much."""
    drawn = result.differing & ~result.missing
    sentences = [f"Wrong on: {listed(drawn)}."] if drawn.any() else []
    fitting = np.array([result.alone[name] for name in SEEN])
    for name, parts in zip(SEEN, fitting & drawn & (fitting.sum(axis=0) == 1), strict=True):
        # A poor light can hide which axis is reversed, but not that there is no relief.
        if parts.any() and (name == "map-ignored" or not result.hidden):
            place = "there" if (parts == drawn).all() else f"on {listed(parts)}"
            sentences.append(f"{SEEN[name]} {place}.")
    if result.errors.max() > 1:
        worst = np.arange(len(NAMES)) == result.errors.argmax()
        sentences.append(f"The worst is {listed(worst)}, {result.errors.max():.1f}° off.")
    if (vanished := result.differing & result.missing).any():
        sentences.append(f"Not drawn: {listed(vanished)}.")
    return " ".join(sentences)


def advice(mistake: Mistake, in_shader: bool = False) -> str:
    """Each cause of a mistake's picture or, if `in_shader`, only the shader's."""
    if mistake.name not in CAUSES:
        return f"{mistake.title}: {mistake.cause} {mistake.fix}"
    causes = zip(("shader", "host", "asset"), CAUSES[mistake.name], strict=True)
    places = [f"In the {place}: {cause}" for place, cause in causes if cause]
    if in_shader or len(places) == 1:
        return f"{mistake.title}. {places[0]}"
    return " ".join([f"{mistake.title} can have several causes.", *places])


def clue(result: Fit) -> list[str]:
    """What the mistakes leave unexplained, and where to look if the picture tells that."""
    if not result.unexplained.any():
        return []
    lines = [f"That leaves {listed(result.unexplained)} unexplained."] if result.mistakes else []
    if result.in_detail:
        lines.append(IN_DETAIL)
    elif list(NAMES[result.unexplained]) == [kit.UNEVEN]:
        lines.append(
            "Check the normal matrix, and that T and N are normalized after their matrices."
        )
    return lines


def remarks(result: Fit) -> list[str]:
    """Facts about the engine that are worth knowing, but are not mistakes."""
    lines = []
    if result.is_correct and result.way_is_clear:
        lines.append(f"Under an uneven scale it matches: {result.way}.")
        if result.way.T == "normal matrix":
            lines.append(BY_NORMAL_MATRIX)
    named = {mistake.name for mistake in result.mistakes}
    if {"green-flipped", "mirror-scale-ignored"} <= named:
        lines.append("On the mirrored objects, flipped green and the ignored mirror cancel.")
    if result.missing[NAMES == kit.BACK].any():
        lines.append("The back face is not drawn, so it is untested.")
    return lines
