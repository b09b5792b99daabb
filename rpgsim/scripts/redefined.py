"""The names on which a script call cannot rely, because a script that rpgsim does not simulate has a hand in them."""

import re

from rpgsim.scripts.edits import Edits
from rpgsim.scripts.families.finding import Finding
from rpgsim.scripts.families.route_extras import missing_helpers
from rpgsim.scripts.stock import CHARACTERS, MAP_SCENE

_FIELD = re.compile(rb"@\w+")
_KEEP_FIELDS = (*CHARACTERS, "Game_Interpreter")
# The engine defines these itself, so a first definition is no change.
_STORES = ("Game_Switches", "Game_Variables", "Game_SelfSwitches", "Game_Party", "Game_System", "Game_Timer")
_BUILT_IN = ("Input.", "Input", "Kernel", "Kernel.", "Object", "Array", "Integer", "Fixnum", "Numeric")


def redefined_names(edits: Edits, findings: list[Finding]) -> frozenset[str]:
    explained = {each for finding in findings for each in finding.explains}
    simulated = {finding.section for finding in findings if finding.rules}
    names = {each.method for each in edits.all if each not in explained}
    if any("route_extras" in finding.rules for finding in findings):
        names.update(missing_helpers(edits))
    for (owner, name), definitions in list(edits.program.methods.items()):
        last = definitions[-1]
        if owner in MAP_SCENE:
            if not edits.stock.has(owner, name) and last not in explained:
                names.add(last.method)
        elif (owner in _BUILT_IN or (owner in _STORES and len(definitions) > 1)) and not edits.wraps(last):
            # A pop-up for items, or a script for more keys, still calls the method that it wraps.
            names.add(last.method)
        for each in definitions if owner in _KEEP_FIELDS else ():
            if each.node and not each.is_stock and each.site.section not in simulated:
                fields = {field.decode() for field in _FIELD.findall(each.node.text or b"")}
                names.update(f"{owner}#{field}" for field in fields - edits.stock.fields)
    return frozenset(names)
