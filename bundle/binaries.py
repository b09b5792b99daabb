"""Reading Windows programs and DLLs."""

from itertools import count
from typing import Any

import pefile

BINARY_SUFFIXES = (".exe", ".dll", ".pyd")
_IN_WINDOWS = {
    "advapi32.dll", "bcrypt.dll", "bcryptprimitives.dll", "cfgmgr32.dll", "crypt32.dll", "gdi32.dll",
    "imm32.dll", "iphlpapi.dll", "kernel32.dll", "msvcrt.dll", "ntdll.dll", "ole32.dll",
    "oleaut32.dll", "propsys.dll", "rpcrt4.dll", "setupapi.dll", "shell32.dll", "shlwapi.dll",
    "ucrtbase.dll", "user32.dll", "userenv.dll", "usp10.dll", "version.dll", "winmm.dll",
    "ws2_32.dll",
}  # fmt: skip
"""Parts of Windows 10 itself. The Visual C++ runtime is not one, though most machines have it."""


def needed_dlls(binary: bytes) -> set[str]:
    """The names, in lower case, of the DLLs that it can't load without, but for Windows' own."""
    entries = getattr(_read(binary, "IMPORT"), "DIRECTORY_ENTRY_IMPORT", ())
    names = {entry.dll.decode().lower() for entry in entries}
    return {name for name in names - _IN_WINDOWS if not name.startswith("api-ms-win-")}


def built_in_modules(python_dll: bytes) -> set[str]:
    """The modules that are compiled into the interpreter, from its table of (name, function) pointers."""
    dll = _read(python_dll, "EXPORT")
    base = dll.OPTIONAL_HEADER.ImageBase
    pointer = next(each.address for each in dll.DIRECTORY_ENTRY_EXPORT.symbols if each.name == b"PyImport_Inittab")
    names = set()
    for row in count(dll.get_qword_at_rva(pointer) - base, 16):
        if not (name := dll.get_qword_at_rva(row)):
            break
        names.add(dll.get_string_at_rva(name - base).decode())
    return names


def resources(binary: bytes) -> dict[tuple[int, int], bytes]:
    """Its icons, manifest and the like, by type and id."""
    program = _read(binary, "RESOURCE")
    found = {}
    for kind in program.DIRECTORY_ENTRY_RESOURCE.entries:
        for item in kind.directory.entries:
            place = item.directory.entries[0].data.struct
            found[kind.id, item.id] = program.get_data(place.OffsetToData, place.Size)
    return found


def has_console(binary: bytes) -> bool:
    subsystem = pefile.PE(data=binary, fast_load=True).OPTIONAL_HEADER.Subsystem
    return bool(subsystem == pefile.SUBSYSTEM_TYPE["IMAGE_SUBSYSTEM_WINDOWS_CUI"])


def _read(binary: bytes, directory: str) -> Any:
    read = pefile.PE(data=binary, fast_load=True)
    read.parse_data_directories([pefile.DIRECTORY_ENTRY[f"IMAGE_DIRECTORY_ENTRY_{directory}"]])
    return read
