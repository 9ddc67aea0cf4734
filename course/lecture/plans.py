"""The lectures that docs/teaching.md describes. Its tables and the page keys both follow these."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Topic:
    """One lab in a lecture, with a step for each of its `setups`.

    A setup is a preset's name, or `control=value`, or several of those with colons between. An
    empty one is the lab as it opens. One that ends in "?" is a vote, which the next has to answer.
    """

    minute: int
    lab: str
    setups: tuple[str, ...]
    advice: str
    point: str
    shared: str = ""  # A setup that all of its steps begin with.

    def steps(self) -> list[str]:
        """As they would be written in an address, where "?" hides the answer."""
        steps = ([self.lab, self.shared, setup] for setup in self.setups)
        return [":".join(filter(None, parts)).replace(":?", "?") for parts in steps]


DENT = "Sign dropped:light=[0.8,0,0.6]"  # From above, an ignored w would make a dent too.
BREAK = 44  # The minute at which it begins.
TOPICS = [
    Topic(
        0,
        "showpiece",
        ("?", "", "The bare mesh"),
        "Drag the light, and have the room guess the number of triangles",
        "The detail is not in the mesh",
    ),
    Topic(
        3,
        "dense_or_mapped",
        ("Head-on?", "From the side", ""),
        "Ask which wall is real, too",
        "Light shows normals. Only the silhouette shows positions",
    ),
    Topic(
        8,
        "light",
        ("?", "", "Grazing light"),
        "Drag the light",
        "Brightness follows n·l, per pixel",
    ),
    Topic(
        14,
        "rotate_normal",
        ("?", "", "45° up?", "45° up", "45° left"),
        "Have the room point the way that each color leans",
        "A color is a direction",
    ),
    Topic(
        21,
        "texel_probe",
        ("?", "", "Greenest", "Flattest"),
        "Point at a brick's four edges",
        "How to read a map by eye",
    ),
    Topic(
        25,
        "neighbors",
        ("Facing left?", "Facing left", "Facing up", "Slanting", "Flat"),
        "Read off the differences",
        "The normal leans downhill",
    ),
    Topic(
        32,
        "paint",
        ("?", "Brick wall", ""),
        "At the last step, let a student paint a plateau",
        "A map holds slopes, and not heights",
    ),
    Topic(
        38,
        "height_mistakes",
        ("?", "light=[0.8,0,0.6]", ""),
        "The light is at the side, and then above",
        "One light is not a test",
    ),
    Topic(
        49,
        "cube_faces",
        ("?", "", "From below", "Fixed"),
        "Orbit",
        "A texel's direction needs a frame",
    ),
    Topic(
        54,
        "uv_triangle",
        ("?", "Sheared", "Turned", "v flipped"),
        "Derive T and B on the board",
        "The frame comes from the UVs",
    ),
    Topic(
        63,
        "frames",
        ("?", "turn=30:bend=60", ""),
        "Watch the texel while the mesh bends",
        "The texel stays, and the frame moves",
    ),
    Topic(
        67,
        "first_shader",
        ("", "turn=35"),
        "Fill in lines 1 and 2 at the first step. At the second, ask for lines 3 to 5",
        "Normal mapping is five lines of a shader",
    ),
    Topic(
        74,
        "mask",
        ("", f"{DENT}?", DENT, "w ignored", "w ignored, and hidden"),
        "Explain w before the vote. Compare the left cheeks",
        "Why a tangent has four numbers",
    ),
    Topic(
        80,
        "baker",
        ("?", ""),
        "Compare the outlines, the triangles and the errors",
        "Where maps come from",
    ),
    Topic(
        84,
        "quiz",
        (
            "seed=61:round=1?",
            "seed=61:round=1:reveal=true",
            "seed=63:round=2?",
            "seed=63:round=2:reveal=true",
            "seed=66:round=3?",
            "seed=66:round=3:reveal=true",
        ),
        "Press the room's choice before you go on",
        "From a symptom to its cause",
        "lessons=5",
    ),
]
FURTHER_TOPICS = [
    Topic(
        0,
        "parallax_wall",
        ("?", "", "Low light"),
        "Compare the outlines, and orbit",
        "Moving the UV gives depth, but no outline",
    ),
    Topic(
        6,
        "eye_ray",
        (
            "method=None?",
            "method=None",
            "",
            "Grazing",
            "In layers",
            "Interpolated",
            "A missed ridge",
        ),
        "Derive the shift on the board",
        "More samples buy a smaller error",
    ),
    Topic(
        18,
        "strength",
        ("?", "", "Half"),
        "Offer three answers: the vector, the angle and the slope",
        "A texel is a slope",
    ),
    Topic(
        24,
        "detail_map",
        ("?", "Flat detail", ""),
        "Compare the mean tilts",
        "Slopes add up, and normals do not",
    ),
    Topic(
        30,
        "derivatives",
        ("Plane?", "Plane", "Sphere?", "Sphere", "Baked cube?", "Baked cube"),
        "Vote on each mesh. Move the light on the cube",
        "Only a baked map needs its own tangents",
    ),
    Topic(
        35,
        "triplanar",
        ("?", "The weights", "The flat map's test", "From behind"),
        "Orbit each projection, and vote on the four methods",
        "Three slopes make one surface gradient",
    ),
]
PLANS = {
    "90-minutes": [step for topic in TOPICS for step in topic.steps()],
    "45-minutes": [step for topic in TOPICS if topic.minute < BREAK for step in topic.steps()],
    "parallax-and-slopes": [step for topic in FURTHER_TOPICS for step in topic.steps()],
}
