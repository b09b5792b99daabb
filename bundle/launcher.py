"""rpgsim.exe and rpgsim-window.exe.

Each is distlib's launcher, the one that pip puts before every script. It reads the line after its own end for the
Python to start, and that Python runs the zip which follows the line.
"""

import io
import struct
from importlib.resources import files
from zipfile import ZipFile, ZipInfo

import pefile

from bundle import BundleError
from bundle.binaries import resources
from bundle.layout import RUNTIME
from rpgsim.draw.pictures import png_bytes
from rpgsim.window.display import app_icon

ICON, ICON_GROUP, MANIFEST = 3, 14, 24
"""Windows' numbers for these types of resource."""
ICON_SIZES = (16, 24, 32, 48, 64, 256)
_SUBDIRECTORY = 1 << 31


def launcher(function: str, *, windowed: bool) -> bytes:
    """A program that calls a function of `rpgsim.cli`."""
    stub = (files("distlib") / ("w64.exe" if windowed else "t64.exe")).read_bytes()
    # distlib's version information is dropped, or Windows would call the program "Simple Launcher".
    stub = _with_resources(stub, {**icon_resources(), (MANIFEST, 1): resources(stub)[MANIFEST, 1]})
    line = f"#!<launcher_dir>\\{RUNTIME}\\{'pythonw' if windowed else 'python'}.exe\r\n"
    script = io.BytesIO()
    with ZipFile(script, "w") as archive:
        archive.writestr(ZipInfo("__main__.py"), f"from rpgsim.cli import {function}\n\n{function}()\n")
    return stub + line.encode() + script.getvalue()


def icon_resources() -> dict[tuple[int, int], bytes]:
    """The window's icon at each size, and the group that lists them."""
    found, group = {}, struct.pack("<3H", 0, 1, len(ICON_SIZES))
    for number, size in enumerate(ICON_SIZES, 1):
        found[ICON, number] = picture = png_bytes(app_icon(size))
        group += struct.pack("<4B2HIH", size % 256, size % 256, 0, 0, 1, 32, len(picture), number)
    return {**found, (ICON_GROUP, 1): group}


def _with_resources(stub: bytes, new: dict[tuple[int, int], bytes]) -> bytes:
    """Write over the resource section. Ours are smaller than distlib's, so nothing else has to move."""
    program = pefile.PE(data=stub, fast_load=True)
    section = next(each for each in program.sections if each.Name.startswith(b".rsrc"))
    content, room = _resource_section(new, section.VirtualAddress), section.Misc_VirtualSize
    if len(content) > room:
        raise BundleError(f"The icon takes {len(content):,} bytes, and the launcher has room for {room:,}.")
    program.OPTIONAL_HEADER.CheckSum = 0  # Windows asks one only of drivers, and a wrong one looks like tampering.
    program.set_bytes_at_offset(section.PointerToRawData, content.ljust(room, b"\0"))
    return bytes(program.write())


def _resource_section(items: dict[tuple[int, int], bytes], address: int) -> bytes:
    """Three levels of directories, by type, id and language. Each leaf gives the address and size of its data."""
    section = bytearray()

    def add_directory(ids: list[int]) -> list[int]:
        """Returns the place of each entry's pointer, to be filled in by `point`."""
        section.extend(struct.pack("<12xHH", 0, len(ids)))
        pointers = [len(section) + 8 * index + 4 for index in range(len(ids))]
        section.extend(b"".join(struct.pack("<II", each, 0) for each in ids))
        return pointers

    def point(pointer: int, flag: int = _SUBDIRECTORY) -> None:
        struct.pack_into("<I", section, pointer, len(section) | flag)

    kinds = sorted({kind for kind, _ in items})
    for kind, to_kind in zip(kinds, add_directory(kinds), strict=True):
        point(to_kind)
        ids = sorted(number for each, number in items if each == kind)
        for number, to_item in zip(ids, add_directory(ids), strict=True):
            point(to_item)
            point(add_directory([0])[0], flag=0)  # Language 0 is "any".
            data = items[kind, number]
            section.extend(struct.pack("<4I", address + len(section) + 16, len(data), 0, 0))
            section.extend(data + bytes(-len(data) % 8))
    return bytes(section)
