"""Finding the RTP, the art that games share and do not carry."""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from rpgsim.data.disk.files import children, ini_value, read_file, typed_path
from rpgsim.errors import RpgsimError
from rpgsim.userfiles.settings import Settings

_DEFAULT_NAME = "RPGVXAce"
_STEAM_LIBRARY = re.compile(r'"path"\s+"([^"]+)"')


def find_rtp(project: Path, chosen: str | Path | None = None) -> Path | None:
    """The RTP's folder. One that the user names must be right; the usual places are only tried."""
    if named := chosen or os.environ.get("RPGSIM_RTP"):
        return check_rtp(typed_path(named))
    saved = Settings.load().rtp
    places = [*([Path(saved)] if saved else []), *_usual_places(ini_value(project, "RTP", _DEFAULT_NAME))]
    return next((place for place in places if _has_graphics(place)), None)


def uses_no_rtp(project: Path) -> bool:
    """Whether `Game.ini` leaves its RTP line empty, as a game does that carries all of its own art."""
    ini = children(project).get("game.ini")
    return ini is not None and re.search(rb"(?im)^[ \t]*RTP[ \t]*=[ \t]*\r?$", read_file(ini)) is not None


def check_rtp(folder: Path) -> Path:
    """The RTP's folder, given it or its Graphics folder."""
    if "graphics" in children(folder):
        return folder
    if folder.name.casefold() == "graphics" and folder.is_dir():
        return folder.parent
    cause = "it has no Graphics folder inside" if folder.is_dir() else "there is no such folder"
    raise RpgsimError(f"Can't use {folder} as the RTP: {cause}.")


def _has_graphics(place: Path) -> bool:
    try:
        return "graphics" in children(place)
    except (RpgsimError, ValueError):
        return False  # A locked folder or an unplugged drive is just not the RTP.


def _usual_places(name: str) -> Iterator[Path]:
    yield from _registered(name)
    home = Path.home()
    wine = Path(os.environ.get("WINEPREFIX", home / ".wine")) / "drive_c"
    program_files = [Path(os.environ[key]) for key in ("PROGRAMFILES(X86)", "PROGRAMFILES") if key in os.environ]
    program_files += [wine / "Program Files (x86)", wine / "Program Files"]
    for folder in program_files:
        yield folder / "Common Files/Enterbrain/RGSS3" / name
    for steam in (*(folder / "Steam" for folder in program_files), home / ".local/share/Steam"):
        for library in (steam, *_steam_libraries(steam)):
            yield library / "steamapps/common/RPGVXAce/rtp"


def _steam_libraries(steam: Path) -> list[Path]:
    try:
        listing = (steam / "steamapps/libraryfolders.vdf").read_text("utf-8", "replace")
    except OSError:
        return []
    return [Path(path.replace("\\\\", "\\")) for path in _STEAM_LIBRARY.findall(listing)]


def _registered(name: str) -> list[Path]:
    if sys.platform == "win32":
        import winreg

        access = winreg.KEY_READ | winreg.KEY_WOW64_32KEY
        try:
            with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, r"SOFTWARE\Enterbrain\RGSS3\RTP", 0, access) as key:
                return [Path(winreg.QueryValueEx(key, name)[0])]
        except OSError:
            return []
    return []
