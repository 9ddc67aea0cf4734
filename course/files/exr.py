"""Finding the map among an EXR file's parts and channels, which go by name and not by place."""

import re
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from OpenImageIO import ImageInput

LAYOUTS = ("RGBA", "RGB", "XYZ", "RG", "XY", "YA")
INITIALS = {"red": "R", "green": "G", "blue": "B", "alpha": "A"}


class Layer(NamedTuple):
    """Channels of one part whose names agree up to the last dot."""

    name: str
    part: int
    channels: dict[str, int]  # The place of each in its part.


def map_channels(reader: "ImageInput") -> tuple[int, list[int]]:
    """The part that holds the map, and its channels there in the order of x, y, z and alpha."""
    layers = list_layers(reader)
    # Alpha or depth that stands by itself beside a picture is not the map.
    layers = [layer for layer in layers if layer.channels.keys() - {"A", "Z"}] or layers
    normals = [one for one in layers if re.search(r"(?i)(^|\.)(n|nor|norm|normals?)$", one.name)]
    if len(normals or layers) > 1:
        names = ", ".join(layer.name or "unnamed" for layer in layers)
        raise ValueError(f"it has several layers ({names}); export the map's layer by itself")
    (layer,) = normals or layers
    if len(layer.channels) == 1:
        return layer.part, list(layer.channels.values())
    for layout in LAYOUTS:
        if set(layout) <= layer.channels.keys():
            gray_as_rgb = layout.replace("YA", "YYYA")
            return layer.part, [layer.channels[channel] for channel in gray_as_rgb]
    names = ", ".join(reader.spec(layer.part).channelnames)
    raise ValueError(f"its channels ({names}) are neither R, G, B nor X, Y, Z")


def list_layers(reader: "ImageInput") -> list[Layer]:
    """The layers of all parts. One whose channels have no prefix is named after its part."""
    layers, part = dict[tuple[int, str], Layer](), 0
    while reader.seek_subimage(part, 0):
        spec = reader.spec()
        for index, name in enumerate(spec.channelnames):
            prefix, _, last = name.rpartition(".")
            new = Layer(prefix or spec.get_string_attribute("name"), part, {})
            channel = INITIALS.get(last.lower(), last.upper())
            layers.setdefault((part, prefix), new).channels[channel] = index
        part += 1
    return list(layers.values())
