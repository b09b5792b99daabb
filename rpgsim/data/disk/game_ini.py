"""`Game.ini`, which is often in a legacy code page. Only ASCII values are ever needed from it."""

import re
from pathlib import Path

from rpgsim.data.disk.files import children, read_file


def ini_value(project: Path, key: str, default: str) -> str:
    ini = children(project).get("game.ini")
    line = rb"(?im)^[ \t]*%b[ \t]*=[ \t]*([!-~][ -~]*)\r?$" % key.encode()
    match = re.search(line, read_file(ini)) if ini else None
    return match[1].decode().strip() if match else default
