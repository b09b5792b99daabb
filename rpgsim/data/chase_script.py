"""rpgsim's own RGSS3 script: writing it with settings, and knowing it again in a project."""

import re
from dataclasses import dataclass

from rpgsim.data.files import read_file
from rpgsim.data.locate import bundled

_SETTING = re.compile(r"^([ \t]*(WAKE|GIVE_UP|OFF_SWITCH)[ \t]*=[ \t]*)[:\w]+", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class ChaseScript:
    wake: str = "near"
    give_up: int | None = None
    off_switch: int | None = None


def export_script(settings: ChaseScript) -> str:
    """The bundled script, with its settings filled in."""
    values = {"WAKE": f":{settings.wake}", "GIVE_UP": settings.give_up, "OFF_SWITCH": settings.off_switch}
    source = read_file(bundled("assets") / "astar_chase.rb").decode()
    return _SETTING.sub(
        lambda line: f"{line[1]}{'nil' if values[line[2]] is None else values[line[2]]}", source
    )
