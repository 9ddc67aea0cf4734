"""The troubleshooting page's order, and its faults that the catalogue of mistakes cannot draw."""

from dataclasses import dataclass

# What one sees: the faults that cause it, the most common first. Each has the words in which
# people report it, and search for it. A mistake that is left out comes last.
GROUPS = {
    "Bumps are lit from the wrong side, or look like dents": {
        "green-flipped": "The bumps look inverted or inside out, with shadows on top. The map "
        "was right in Blender, Substance, Godot, Unity or Unreal, and is wrong in another.",
        "height-inverted": "Raised details look like holes, pushed in where they should stick out.",
        "w-reversed": "",
        "red-flipped": "The lighting is reversed horizontally.",
        "xy-exchanged": "The lighting is off by 90°.",
        "sprite-turned": "",
        "map-upside-down": "The bumps do not line up with the albedo.",
        "map-mirrored": "",
    },
    "The surface is too dark, too pale or black": {
        "srgb-read": "The model or its map is too dark, or darker on one side. The shading is "
        "tilted and patchy, and the UV seams show.",
        "tangents-missing": "The model goes dark once the map is plugged in. The same material "
        "works on a default cube, but not on a custom, generated or imported mesh.",
        "srgb-written": "The map looks washed out, too bright or lilac.",
        "degenerate-tangent": "",
        "faces-exchanged": "",
        "z-inverted": "The map is yellow or green, and not blue.",
        "channels-swapped": "A map from OpenCV or a Python script is red or orange, and not "
        "purple. The surface is lit sideways.",
        "offset-before-halving": "",
        "premultiplied-alpha": "A decal or a sprite has dark fringes.",
        "light-not-normalized": "",
        "negative-light": "",
    },
    "There is a seam or a line": {
        "no-padding": "A seam on the model shows from far away, or when you zoom out.",
        "hard-edge-not-split": "There is a dark seam on the model's sharp edges and corners.",
        "seam-not-split": "There is a seam down the middle of a symmetric model, such as a face.",
        "wrong-border": "The texture does not tile seamlessly, and a grid shows where it repeats.",
        "no-cage": "The bake has gaps or a split at its edges.",
    },
    "A mirrored half or copy is wrong": {
        "handedness-ignored": "On a symmetric model with mirrored UVs, details pop out on the left "
        "half and go in on the right half.",
        "mirror-scale-ignored": "A duplicate that is flipped by a negative scale, such as -1, has "
        "its bumps inverted or inside out.",
        "determinant-sign-dropped": "",
        "winding-not-reversed": "With a negative scale, the model is invisible or inside out.",
    },
    "It goes wrong when the object turns, moves or bends": {
        "no-tbn": "It works on a wall facing you, but not on a floor or a rotated wall.",
        "tangent-not-transformed": "A wall or a door is fine until you rotate it, say by 90 "
        "degrees.",
        "normal-not-transformed": "The shading sticks to the model as it rotates.",
        "skin-not-applied": "Shadows stick to a rigged model's arms and legs.",
        "tbn-transposed": "Some sides of a cube are wrong.",
        "matrix-transposed": "",
        "normal-by-model-matrix": "The lighting is wrong under a non-uniform scale.",
        "back-face-not-flipped": "Leaves or cloth are dark from behind.",
        "light-leak": "Light bleeds through to the unlit side, or from behind a wall.",
    },
    "The relief is missing, too weak or too strong": {
        "map-ignored": "The normal map has no effect: nothing changes, and the model stays flat.",
        "constant-texel": "The material's normal slot is empty, or the texture is missing.",
        "wrong-strength": "The bumps are too strong and exaggerated, or too weak and subtle.",
        "averaged-blend": "Combining or mixing two normal maps flattens them.",
        "skipped-decode": "",
        "slope-doubled": "",
        "strength-not-on-slope": "",
        "blue-zero-to-one": "",
        "color-as-normal": "",
        "z-from-color": "",
    },
    "There are blocks, bands or specks": {
        "jpeg-blocks": "Shiny parts look blocky, noisy or pixelated, with compression artifacts.",
        "block-compression": "",
        "height-banding": "Banding, steps or rings show on smooth gradients.",
        "distant-sparkle": "White dots glitter or crawl on shiny metal as the camera moves.",
        "skipped-normalize": "The specular highlight is blotchy or dull.",
        "z-not-clamped": "There are black dots or pixels.",
        "degenerate-uv": "Some triangles are black.",
        "unsigned-difference": "",
        "overflow": "",
        "truncated": "",
    },
    "A bake looks wrong": {
        "rays-start-inside": "The bake has holes, or yellow and green spots.",
        "rays-too-long": "Nearby parts, such as fingers, bleed into each other as ghosts.",
        "skewed-details": "Screws and holes are slanted, stretched or distorted.",
        "wavy-bake": "The bake is wavy or wobbly.",
        "basis-mismatch": "It looks fine in the baker, but has triangular shading in the engine.",
        "smoothed-hard-edge": "Flat faces look bent, puffy or rounded.",
        "aliased-bake": "The edges in the bake are jagged or pixelated.",
    },
    "Parallax or triplanar mapping is wrong": {
        "height-for-depth": "The parallax looks inverted.",
        "parallax-axis-reversed": "",
        "parallax-on-back": "",
        "view-not-in-tangent-space": "The parallax warps or slides.",
        "triplanar-unoriented": "With triplanar mapping, the whole shape looks flat.",
        "triplanar-side-flipped": "A cliff, rock or terrain is right on top, but the bumps are "
        "inverted on the side that faces one direction.",
    },
}


@dataclass(frozen=True)
class Fault:
    """The parts of a Mistake that the page shows."""

    title: str
    lessons: tuple[int, ...]
    symptom: str
    cause: str
    fix: str


OTHER_FAULTS = {
    "sprite-turned": Fault(
        "A flipped or turned sprite",
        (13,),
        "A 2D sprite is lit from the wrong side once it is flipped to face left, or rotated.",
        "Its picture was moved, but the directions in its map were not.",
        "Turn each normal's x and y with the sprite. For a horizontal flip, negate x.",
    ),
    "skin-not-applied": Fault(
        "Skinning without the frame",
        (13,),
        "An animated character's lighting stays behind, as in its rest pose, when a limb bends.",
        "The bones move the skinned mesh's positions, but not its normals or its tangents.",
        "Move N and T by the same mix of bone matrices as the position, and normalize them.",
    ),
    "jpeg-blocks": Fault(
        "Saved as JPEG",
        (1,),
        "Squares of 8 texels and ripples show in a highlight, though the map itself looks clean.",
        "JPEG drops the small differences of color that are a normal map's slopes.",
        "Export the map again from its source, as PNG. Converting the JPEG does not restore it.",
    ),
    "block-compression": Fault(
        "Compressed as a color",
        (8,),
        "After import or in the build, highlights have blocky artifacts of 4x4 texels.",
        "The engine has compressed the map as BC1 (DXT1), which is meant for colors.",
        "Set the texture's type to normal map, or choose BC5.",
    ),
    "distant-sparkle": Fault(
        "Sparkle from afar",
        (8,),
        "A surface shimmers, flickers or is too glossy in the distance.",
        "Many bumps fall into one pixel, and are lit as one of them, or as one smooth surface.",
        "Use mipmaps, and raise the roughness where their normals are short (Toksvig's method).",
    ),
    "parallax-axis-reversed": Fault(
        "Parallax reversed along one axis",
        (12,),
        "The depth is right from the left and right, and runs the wrong way from above and below.",
        "B points against growing v: the UVs are mirrored and w is ignored, or v runs down.",
        "Use B = w * cross(N, T). If v runs down, as in glTF, negate the shift in v.",
    ),
    "parallax-on-back": Fault(
        "Parallax on a back face",
        (12,),
        "From behind, a double-sided surface's parallax runs the wrong way or smears.",
        "The eye is below the surface, so the view direction's z is negative.",
        "Leave the UV as it is where gl_FrontFacing is false.",
    ),
    "triplanar-side-flipped": Fault(
        "A triplanar side with the wrong frame",
        (13,),
        "With triplanar mapping, some sides are lit from below or from the wrong side.",
        "That projection's T or B does not point where its u or v grows.",
        "Take T and B from the projection's UV. Wherever you negate u or v, negate T or B too.",
    ),
}
