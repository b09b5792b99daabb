from dataclasses import replace

from rpgsim.data.records import System
from rpgsim.data.tiles import REGION_SHIFT
from rpgsim.game.game import Game
from rpgsim.scenario.scenario import Scenario
from tests.support.scenes import draw_map, project_of


def ruled_project(drawing, *, regions="", names=None, note="", **fields):
    """`regions` is a second drawing, in which a digit paints that region. `names` renames events by their letters."""
    data, (x, y) = draw_map(drawing, **fields)
    for row, line in enumerate(regions.split()):
        for column, symbol in enumerate(line):
            data.data[3, row, column] = int(symbol) << REGION_SHIFT if symbol.isdigit() else 0
    events = {key: replace(each, name=(names or {}).get(each.name, each.name)) for key, each in data.events.items()}
    return project_of(replace(data, events=events, note=note), system=System(title="Test", start_x=x, start_y=y))


def ruled(drawing, *rules, scenario=None, **fields):
    return Game(ruled_project(drawing, **fields), replace(scenario or Scenario(), rules=rules))
