"""Mistakes of a renderer's own, in its shaders and in the program around them (lesson 11)."""

from dataclasses import replace

import numpy as np

from ..mathematics.arrays import Bytes, Floats
from ..mathematics.frames import combine
from ..mathematics.mesh import mirror_sign, rotation
from ..mathematics.vectors import FLAT, dot, tilted, unit
from ..rendering.camera import Camera
from ..rendering.sample_scenes import domes, wall, wall_on
from ..rendering.scene import Lighting, Scene
from .meshes import moved
from .mistake import Mistake, Variant


def identity(linear: Floats) -> Floats:
    """Matrices of the same shape that move nothing."""
    return np.broadcast_to(np.eye(3), linear.shape)


def always_plus(linear: Floats) -> Floats:
    """+1 for each of the matrices, whether it mirrors or not."""
    return np.ones(linear.shape[:-2])


def corner_everywhere(texels: Bytes) -> Bytes:
    """A map that is all as this one is at (0, 0), where its four corners meet if it repeats."""
    return np.full_like(texels, texels[[0, -1]][:, [0, -1]].mean(axis=(0, 1)).round())


def turned_cube() -> Scene:
    """The wall on a cube that its model matrix has turned."""
    return moved(wall_on("cube"), rotation((1, 0.4, 1), 75)[:3, :3])


def mirrored_wall() -> Scene:
    """The wall under a scale of (-1, 1, 1), lit from above."""
    return replace(moved(wall(), np.diag([-1.0, 1, 1])), light=(0.0, 0.75, 0.66))


def back_of_wall() -> Scene:
    """A wall that is drawn on both sides, from behind."""
    return replace(wall(), camera=Camera(160, 12, half_height=1.2), back_faces="lit")


def lit_from_behind() -> Scene:
    """The domes, with the light 20° behind their plane."""
    x, y, z = tilted(110, 180).tolist()
    return replace(domes(), light=(x, y, z), lighting=Lighting(self_shadow=True))


ENTRIES = (
    Mistake(
        "map-ignored",
        "Map ignored",
        (11,),
        symptom="The surface is as smooth as it was without the map.",
        cause="The mesh's normal is used as it is. The map has no effect on it.",
        fix="Sample the map, and light with x*T + y*B + z*N in place of N.",
        hint="Your result is the same for every texel. Which normal do you go on with?",
        step="export",
        wrong_step=lambda normals: np.broadcast_to(FLAT, normals.shape),
        example_scene=wall,
        full_scale=60,
    ),
    Mistake(
        "map-upside-down",
        "Map upside down",
        (11,),
        symptom="The relief is upside down, and does not match the color texture.",
        cause="The map's rows reach the GPU in the wrong order, or v runs the other way.",
        fix="Upload the row at v = 0 first: the top one for glTF, and the bottom one for OBJ.",
        hint="Which row of the picture lies at v = 0?",
        step="upload",
        wrong_step=np.flipud,
        shader_edit=("(normal_map, v_uv)", "(normal_map, vec2(v_uv.x, 1.0 - v_uv.y))"),
        example_scene=wall,
    ),
    Mistake(
        "channels-swapped",
        "Red and blue swapped",
        (11,),
        symptom="Flat ground is lit as if it faced right, and the map looks pink, not blue.",
        cause="Red and blue are exchanged: the bytes are in the order BGR, and are read as RGB.",
        fix="Exchange red and blue, or tell the GPU the order that the bytes have.",
        hint="A flat texel is (128, 128, 255). Which of its channels do you take for z?",
        step="upload",
        wrong_step=lambda texels: texels[..., ::-1],
        example_scene=wall,
        repair="swap-red-blue",
        full_scale=120,
    ),
    Mistake(
        "xy-exchanged",
        "Red and green swapped",
        (11,),
        symptom="Bumps are lit from the right when the light is above.",
        cause="Red is taken along B and green along T, or the two channels are exchanged.",
        fix="Red has to go along T, and green along B: in the shader, and in the file.",
        hint="Which of T and B does a texel's x go along?",
        step="export",
        wrong_step=lambda normals: normals[..., [1, 0, 2]],
        shader_edit=("mat3(T, B, N)", "mat3(B, T, N)"),
        example_scene=wall,
        repair="swap-red-green",
    ),
    Mistake(
        "red-flipped",
        "Red flipped",
        (11,),
        symptom="Bumps are lit from the left when the light is on the right. Up and down are fine.",
        cause="The texel's x is reversed, or T points against growing u.",
        fix="Use red as it is, along a T that points where u grows.",
        hint="Your y and z are right. Which way does a red texel lean?",
        step="export",
        wrong_step=lambda normals: normals * (-1, 1, 1),
        example_scene=lambda: replace(wall(), light=(0.75, 0.0, 0.66)),
    ),
    Mistake(
        "normal-not-transformed",
        "N not transformed",
        (11,),
        symptom="The light seems to turn along with the object.",
        cause="N is left in object space, while the light is in world space.",
        fix="Multiply N by the normal matrix, and T by the model matrix.",
        hint="You are right until the object turns. Which space is your N in?",
        step="normal_matrix",
        wrong_step=identity,
        example_scene=turned_cube,
    ),
    Mistake(
        "tangent-not-transformed",
        "T not transformed",
        (11,),
        symptom="Flat ground is right, but once the object turns, bumps are lit from a wrong side.",
        cause="T is left in object space, while N is in world space.",
        fix="Multiply T by the model matrix's 3x3 part, and normalize it.",
        hint="You are right until the object turns. Which space is your T in?",
        step="tangent_matrix",
        wrong_step=identity,
        shader_edit=("M * tangent.xyz", "tangent.xyz"),
        example_scene=turned_cube,
    ),
    Mistake(
        "mirror-scale-ignored",
        "Mirror scale ignored",
        (11,),
        symptom="A copy that is mirrored by its scale is lit from below. The original is fine.",
        cause="A model matrix that mirrors reverses the frame's handedness, but w is not negated.",
        fix="Multiply w by the sign of the model matrix's determinant, once.",
        hint="You are right for mirrored UVs. What else can mirror a frame?",
        lookalike="The stock materials of three.js do this to meshes that bring their tangents. "
        "There, give a mirrored object a material of its own, with normalScale.y negated.",
        step="w_sign",
        wrong_step=always_plus,
        shader_edit=(" * sign(determinant(M))", ""),
        example_scene=mirrored_wall,
    ),
    Mistake(
        "winding-not-reversed",
        "Winding not reversed",
        (11,),
        symptom="A copy that is mirrored by its scale vanishes, or is dark as if lit from behind.",
        cause="A mirror makes the corners of front faces run clockwise, so they count as backs.",
        fix="Reverse the front face (frontFace in OpenGL) while the determinant is negative.",
        hint="Which way do a mirrored triangle's corners run on the screen?",
        lookalike="The shader may negate N when the determinant is negative. That happens if it "
        "uses the matrix of cofactors (the inverse transpose times the determinant) as its normal "
        "matrix. Use the inverse transpose itself.",
        step="winding",
        wrong_step=always_plus,
        example_scene=mirrored_wall,
        full_scale=180,
    ),
    Mistake(
        "back-face-not-flipped",
        "Back face not flipped",
        (11,),
        symptom="The back of a double-sided surface is lit only when the light is on its far side.",
        cause="The mapped normal is not negated on a back face, so it points away from the eye.",
        fix="Negate the finished normal where gl_FrontFacing is false, and not N alone.",
        hint="Seen from behind, which way does the surface face?",
        step="back_normal",
        wrong_step=lambda n, T, N: n,
        glsl="#define back_normal(n) (n)",
        variants=(
            Variant(
                lambda n, T, N: 2 * dot(n, T) * T - n,
                cause="On a back face N is negated before B is rebuilt, which leaves red reversed.",
            ),
            Variant(
                lambda n, T, N: n - 2 * dot(n, N) * N,
                cause="On a back face N alone is negated, which leaves red and green reversed.",
            ),
        ),
        example_scene=back_of_wall,
        full_scale=180,
        scene_description="the back of the wall, lit from your side",
    ),
    Mistake(
        "faces-exchanged",
        "Fronts taken for backs",
        (11,),
        symptom="Everything is dark when the light is in front of it, and lit when it is behind.",
        cause="Front faces are taken for backs, so every normal points inward.",
        fix="Negate the normal only where gl_FrontFacing is false, and check the host's frontFace.",
        hint="Your normals lie on the right lines. Do they point out of the surface?",
        step="winding",
        wrong_step=lambda linear: -mirror_sign(linear),
        example_scene=mirrored_wall,
        full_scale=180,
    ),
    Mistake(
        "matrix-transposed",
        "Matrix transposed",
        (11,),
        symptom="The light swings around the object as it turns, twice as far as the object does.",
        cause="N goes through the inverse of the model matrix, without the transpose.",
        fix="Write M * v, or mul(M, v) in HLSL, and upload matrices column by column.",
        hint="You are right until the object turns. Which way does your frame turn?",
        step="normal_matrix",
        wrong_step=np.linalg.inv,
        variants=(
            Variant(
                lambda linear: linear.swapaxes(-1, -2),
                step="tangent_matrix",
                cause="T goes through the transposed model matrix, as in t * M.",
            ),
        ),
        example_scene=turned_cube,
        full_scale=180,
    ),
    Mistake(
        "tangents-missing",
        "No tangents",
        (11,),
        symptom="The surface turns black, or stays flat, as soon as it gets a normal map.",
        cause="No tangents reach the shader. T is then zero, and normalizing that gives NaN.",
        fix="Export the model with tangents or compute them, and pass on all four numbers.",
        hint="How long is your T?",
        step="tangent_matrix",
        wrong_step=lambda linear: linear * np.nan,
        variants=(
            Variant(
                lambda linear: 0 * always_plus(linear),
                step="w_sign",
                cause="The tangent's w is never passed on, so B is zero and green has no effect.",
            ),
        ),
        example_scene=turned_cube,
    ),
    Mistake(
        "constant-texel",
        "No map in the slot",
        (11,),
        symptom="There is no relief, and the whole surface is lit as if it leaned to one side.",
        cause="Every texel reads as white, as a stand-in does where no map is bound.",
        fix="Load and bind the map, give it the mipmaps that its filter needs, and pass the UV on.",
        hint="Your result is the same all over the map. Which texel do you read?",
        step="upload",
        wrong_step=lambda texels: np.full_like(texels, 255),
        variants=(
            Variant(np.zeros_like, cause="Every texel reads as black, as an unbound map does."),
            Variant(corner_everywhere, cause="Every pixel reads the map at the UV (0, 0)."),
        ),
        example_scene=lambda: replace(wall(), light=(-0.6, -0.3, 0.74)),
    ),
    Mistake(
        "map-mirrored",
        "Map mirrored",
        (11,),
        symptom="The relief is mirrored from left to right, and does not match the color texture.",
        cause="The map is read at 1 - u.",
        fix="Leave u as it is. Only v differs between file formats and graphics APIs.",
        hint="Which column of the picture lies at u = 0?",
        step="upload",
        wrong_step=np.fliplr,
        example_scene=wall,
    ),
    Mistake(
        "wrong-strength",
        "Wrong strength",
        (11,),
        symptom="The relief is harsher, or fainter, than in the program that made the map.",
        cause="The texel's x and y are doubled.",
        fix="Set the material's normal strength to 1, and scale x and y nowhere else.",
        hint="Your normals lean the right way. How far?",
        step="tangent_to_world",
        wrong_step=lambda n, *frame: combine(n * (2, 2, 1), *frame),
        glsl="#define tangent_to_world(n, T, B, N) (mat3(2.0 * T, 2.0 * B, N) * n)",
        variants=(
            Variant(
                lambda n, *frame: combine(n * (0.5, 0.5, 1), *frame),
                cause="The texel's x and y are halved.",
            ),
        ),
        example_scene=lambda: replace(wall(), light=(-0.25, 0.25, 0.935)),
        full_scale=20,
    ),
    Mistake(
        "color-as-normal",
        "Color used as normal",
        (11,),
        symptom="The relief is faint, and every side is lit as if it faced up and to the right.",
        cause="The normal is turned into a color, n * 0.5 + 0.5, before it is used.",
        fix="Return n itself. Make a color of it only to show it.",
        hint="Can any of your normal's three numbers be negative?",
        step="renormalize",
        wrong_step=lambda n: unit(n) * 0.5 + 0.5,
        glsl="#define renormalize(n) (normalize(n) * 0.5 + 0.5)",
        example_scene=wall,
    ),
    Mistake(
        "light-leak",
        "Light leak",
        (11,),
        symptom="Bumps glow on a surface that faces away from the light.",
        cause="A steep texel can face a light that the surface itself would hide.",
        fix="Fade the light out as the mesh's own N·l falls to zero.",
        hint="The texel faces the light. Can the light get to it?",
        step="light_share",
        wrong_step=lambda N, l: np.ones_like(N[..., :1]),
        glsl="#define light_share(N, l) 1.0",
        example_scene=lit_from_behind,
        measure="levels",
        full_scale=160,
        scene_description="domes on a plane, with the light behind it",
    ),
)
