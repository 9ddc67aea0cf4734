"""Which kinds of DDS file OpenImageIO reads exactly, going by their headers."""

import struct
from pathlib import Path

# By DXGI number: RGBA8, BC1 to BC5 unsigned, BGRA8, BC6H and BC7.
READ = {28, 29, 71, 72, 74, 75, 77, 78, 80, 83, 87, 88, 91, 93, 95, 96, 98, 99}
TYPELESS = {27, 70, 73, 76, 79, 82, 97}  # Each is one less than its unsigned kind.
READ_CODES = {b"DXT1", b"DXT2", b"DXT3", b"DXT4", b"DXT5", b"RXGB"}
READ_CODES |= {b"ATI1", b"ATI2", b"BC4U", b"BC5U"}
NAMES = {
    **{2: "float RGBA32", 10: "float RGBA16", 11: "RGBA16", 24: "RGB10A2", 31: "signed RGBA8"},
    **{34: "float RG16", 35: "RG16", 37: "signed RG16", 49: "RG8", 51: "signed RG8"},
    **{56: "R16", 61: "R8", 81: "signed BC4", 84: "signed BC5"},
}
CODE_NAMES = {b"BC4S": "signed BC4", b"BC5S": "signed BC5"}
HAS_CODE, IS_SIGNED = 0x4, 0x80000
PIXEL_FORMAT = struct.Struct("<80xI4sI4I20xI")  # Flags, code, bits, four masks, DXGI number.


def readable_dds(path: Path, scratch: Path) -> Path:
    """The file or, if it is "typeless", which OpenImageIO refuses, an unsigned copy."""
    with path.open("rb") as file:
        header = bytearray(file.read(PIXEL_FORMAT.size))
        if len(header) < PIXEL_FORMAT.size:
            raise ValueError("its DDS data is cut off")
        flags, code, bits, *masks, number = PIXEL_FORMAT.unpack(header)
        if kind := refused_code(code, number) if flags & HAS_CODE else refused_masks(flags, masks):
            raise ValueError(f"it is a DDS of {kind}, which is not supported; export PNG instead")
        if not flags & HAS_CODE and masks[0] >> bits:
            raise ValueError("its DDS header puts a channel outside the texel; export PNG instead")
        if code != b"DX10" or number not in TYPELESS:
            return path
        header[128] += 1
        (scratch / "typed.dds").write_bytes(header + file.read())
    return scratch / "typed.dds"


def refused_code(code: bytes, number: int) -> str:
    """The name of a kind that is not read, from its four letters or its DXGI number; or ""."""
    if code == b"DX10":
        return "" if number in READ | TYPELESS else NAMES.get(number, f"DXGI format {number}")
    if code in READ_CODES:
        return ""
    name = code.decode() if code.isalnum() else int.from_bytes(code, "little")
    return CODE_NAMES.get(code, f"Direct3D format {name}")


def refused_masks(flags: int, masks: list[int]) -> str:
    """Why uncompressed channels are refused, if they are. OpenImageIO cuts deep ones to 8 bits."""
    if flags & IS_SIGNED:
        return "signed channels"
    return f"{masks[0].bit_count()}-bit channels" if masks[0].bit_count() > 8 else ""
