"""NOTICES.txt: the licence of everything in the zip, from the packages' own files."""

import re
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

from bundle import BundleError
from bundle.fetch import CondaPackage, Python
from bundle.layout import PACKAGES, RUNTIME, files_in

IN_PYGAME = "in pygame-ce"
_LICENCE_FILE = re.compile(r"(^|/)licenses/|(^|/)(licen[cs]e|copying|notice|lgpl)[^/]*$", re.IGNORECASE)
_OPENING = "rpgsim for Windows includes the software and fonts below. Each remains under its own licence.\n"
_REMARKS = {
    "distlib": "Only its launchers are included, as rpgsim.exe and rpgsim-window.exe, with another icon.",
    "pygame-ce": "It is unchanged but for the modules left out, and can be replaced in python\\packages. It comes with "
    "SDL2, SDL2_image and SDL2_ttf (copyright Sam Lantinga; their zlib licence is given under sdl2), and with "
    "FreeType, HarfBuzz, libpng and zlib, whose licences are given under pillow.",
    "pygame-gui": "Only its Noto fonts are included.",
    "python-bidi": "It is unchanged, and can be replaced in python\\packages.",
}


def heading(name: str, version: str) -> str:
    return f"==== {name} {version} ===="


def notices(python: Python, sdl: Iterable[CondaPackage], folder: Path) -> str:
    taken = {file.name.lower() for file in (folder / RUNTIME).iterdir()}
    sections = [
        _section(package.name, package.version, [f"Licence: {package.licence}"], files_in(package.licence_folder))
        for package in python.packages()
        if package.file_names & taken
    ]
    wheels = [distribution("distlib"), *distributions(path=[str(folder / PACKAGES)])]
    sections += [_wheel_section(wheel) for wheel in sorted(wheels, key=_name) if wheel.name != "rpgsim"]
    for package in sdl:
        remark = f"The text is that of release {package.version}, which need not be the one in pygame-ce."
        sections.append(_section(package.name, IN_PYGAME, [remark], files_in(package.licence_folder)))
    return "\n".join([_OPENING, *sections])


def _name(wheel: Distribution) -> str:
    return wheel.name.lower().replace("_", "-")


def _wheel_section(wheel: Distribution) -> str:
    licences = [Path(file.locate()) for file in wheel.files or () if _LICENCE_FILE.search(file.as_posix())]
    links = [*wheel.metadata.get_all("Home-page", []), *wheel.metadata.get_all("Project-URL", [])]
    remarks = [_REMARKS[_name(wheel)]] if _name(wheel) in _REMARKS else []
    return _section(wheel.name, wheel.version, [*remarks, *links], licences)


def _section(name: str, version: str, remarks: Iterable[str], licences: list[Path]) -> str:
    licences = [file for file in licences if file.suffix not in (".py", ".pyc", ".docx")]
    if not licences:
        raise BundleError(f"{name} {version} comes with no licence file, so its notice can't be written.")
    texts = (f"---- {file.name} ----\n\n{file.read_text('utf-8', 'replace').strip()}\n" for file in licences)
    return "\n".join(["", heading(name, version), *remarks, "", *texts])
