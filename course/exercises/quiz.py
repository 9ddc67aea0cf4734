"""The rounds of the spot-the-bug quiz, drawn from the catalogue of mistakes."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np

from ..mathematics.arrays import Floats
from ..mistakes import MISTAKES
from ..rendering import render
from ..rendering.camera import HEAD_ON, Camera
from ..rendering.scene import Scene

# A code's round is drawn from this list, so any change to it changes the rounds of every lecture.
# It leaves out what a lit picture cannot show, and mistakes that only change the relief's strength.
ASKED_ABOUT = (
    "back-face-not-flipped",
    "basis-mismatch",
    "blue-zero-to-one",
    "channels-swapped",
    "degenerate-uv",
    "determinant-sign-dropped",
    "green-flipped",
    "handedness-ignored",
    "height-banding",
    "height-for-depth",
    "height-inverted",
    "light-leak",
    "light-not-normalized",
    "map-ignored",
    "map-upside-down",
    "mirror-scale-ignored",
    "negative-light",
    "no-cage",
    "no-padding",
    "no-tbn",
    "normal-by-model-matrix",
    "normal-not-transformed",
    "offset-before-halving",
    "overflow",
    "premultiplied-alpha",
    "rays-start-inside",
    "rays-too-long",
    "red-flipped",
    "seam-not-split",
    "skewed-details",
    "skipped-decode",
    "skipped-normalize",
    "smoothed-hard-edge",
    "srgb-read",
    "srgb-written",
    "tangent-not-transformed",
    "tbn-transposed",
    "triplanar-unoriented",
    "truncated",
    "unsigned-difference",
    "view-not-in-tangent-space",
    "wavy-bake",
    "winding-not-reversed",
    "wrong-border",
    "xy-exchanged",
    "z-from-color",
    "z-not-clamped",
)
NOTHING = "nothing is wrong"
MOST_MISTAKES = 4  # Offered in one round.
SHAPE = (64, 64)
# With no right picture beside it, a change has to be large to be seen at all.
PLAIN_LEVELS, PLAIN_SHARE = 32, 0.05
# Two mistakes that change the same pixels in the same direction differ only in degree.
MOST_ALIKE = 0.7


@dataclass(frozen=True)
class Round:
    """A scene as it should be, the choices on offer, and the true choice."""

    right: Scene
    choices: tuple[str, ...]
    hidden: str
    scene_description: str = ""

    @property
    def shown(self) -> Scene:
        """What the learner sees."""
        return with_choice(self.right, self.hidden)


def with_choice(scene: Scene, choice: str) -> Scene:
    """The scene as it would be if that choice were true."""
    return scene if choice == NOTHING else MISTAKES[choice].apply(scene)


def quiz_scene(name: str) -> Scene:
    """A mistake's example scene, seen by a camera that can orbit."""
    scene = MISTAKES[name].example_scene()
    return replace(scene, camera=Camera(half_height=1.1)) if scene.camera == HEAD_ON else scene


@lru_cache(maxsize=64)
def lit_pixels(scene: Scene) -> Floats:
    """The object's pixels under its own light and two others, shape (3, pixels, 3)."""
    covered = render.visible(scene.mesh, scene.camera, SHAPE).covered
    lit = [replace(scene, light=light) for light in (scene.light, (-0.7, 0, 0.7), (0, 0.7, 0.7))]
    return np.array([render.lit_picture(each, SHAPE)[covered] for each in lit], dtype=float)


def plainly_differ(a: Scene, b: Scene) -> bool:
    """Whether two scenes look different, under the light that the round opens with."""
    change = np.abs(lit_pixels(a)[0] - lit_pixels(b)[0]).max(axis=-1)
    return bool((change >= PLAIN_LEVELS).mean() >= PLAIN_SHARE)


def can_be_told_apart(scene: Scene, first: str, second: str) -> bool:
    """Whether two choices look different in this scene, and in kind."""
    a, b = with_choice(scene, first), with_choice(scene, second)
    da, db = ((lit_pixels(wrong) - lit_pixels(scene)).ravel() for wrong in (a, b))
    alike = da @ db > MOST_ALIKE * np.linalg.norm(da) * np.linalg.norm(db)
    return plainly_differ(a, b) and not alike


@cache
def can_be_seen(name: str) -> bool:
    """Whether a mistake shows in its own scene without an error map."""
    return can_be_told_apart(quiz_scene(name), name, NOTHING)


def quiz_round(seed: int, lessons: int = 10) -> Round:
    """The round with this number, about the mistakes of lessons 1 to `lessons`."""
    rng = random.Random(seed)
    names = [name for name in ASKED_ABOUT if min(MISTAKES[name].lessons) <= lessons]
    rng.shuffle(names)
    likeliest = next(filter(can_be_seen, names))
    scene, offered = quiz_scene(likeliest), [likeliest]
    for name in names:
        if len(offered) < MOST_MISTAKES and all(
            can_be_told_apart(scene, name, other) for other in (NOTHING, *offered)
        ):
            offered.append(name)
    # The scene's own mistake is only the likeliest, or the scene would give it away.
    hidden = rng.choice([likeliest, likeliest, *offered, NOTHING])
    return Round(scene, (*sorted(offered), NOTHING), hidden, MISTAKES[likeliest].scene_description)


def to_reread(answers: Iterable[Sequence[str]]) -> list[int]:
    """The lessons with wrong answers, worst first. An answer is (true choice, given choice)."""
    wrong = [(hidden, given) for hidden, given in answers if given != hidden]
    missed = [given if hidden == NOTHING else hidden for hidden, given in wrong]
    return [lesson for lesson, _ in Counter(MISTAKES[m].lessons[0] for m in missed).most_common()]
