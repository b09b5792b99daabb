"""The system's own fonts, for the scripts that ours lack. They are named, as opening every font would take seconds."""

import os
import subprocess
import sys
from pathlib import Path

_WINDOWS = (
    "LeelawUI.ttf",  # Thai, Lao, Khmer
    "tahoma.ttf",
    "segoeui.ttf",  # Armenian
    "Nirmala.ttf",  # India and Sri Lanka
    "Nirmala.ttc",
    "seguisym.ttf",
    "seguiemj.ttf",
    "mmrtext.ttf",  # Myanmar
    "ebrima.ttf",  # Africa
    "gadugi.ttf",  # North America
    "himalaya.ttf",
    "monbaiti.ttf",
    "msyh.ttc",  # Rare Han characters
    "simsunb.ttf",
)
_MAC = ("Supplemental/Tahoma.ttf", "Supplemental/Arial Unicode.ttf", "Apple Symbols.ttf")


def fonts_for(character: str) -> list[Path]:
    """Files that may have the character, the likeliest first."""
    if sys.platform == "win32":
        return _installed(_windows_folder(), *_WINDOWS)
    if sys.platform == "darwin":
        return _installed(Path("/System/Library/Fonts"), *_MAC)
    return _ask_fontconfig(f"sans:color=false:charset={ord(character):x}")


def traditional_chinese_fonts() -> list[Path]:
    """Our Chinese font has these characters too, but in the mainland's forms."""
    return _installed(_windows_folder(), "msjh.ttc") if sys.platform == "win32" else []


def _windows_folder() -> Path:
    return Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")


def _installed(folder: Path, *names: str) -> list[Path]:
    return [folder / name for name in names if (folder / name).is_file()]


def _ask_fontconfig(pattern: str) -> list[Path]:
    try:
        answer = subprocess.run(["fc-match", "--format=%{file}", pattern], capture_output=True, timeout=5, check=True)
    except (OSError, subprocess.SubprocessError):
        return []
    return [Path(os.fsdecode(answer.stdout))]
