from dataclasses import replace

import pygame

from rpgsim.data.codes import Code, Priority, Trigger
from rpgsim.data.records import Condition, Page
from tests.support.scenes import CHASER, commands, draw_map, project_of, save

LEVER = Page(commands=commands((Code.CONTROL_SWITCHES, 1, 1, 0)))


def test_it_says_why_what_the_player_did_started_nothing(window, folder_of):
    ui = window(folder_of("P.E.", E=Page(priority=Priority.BELOW, commands=LEVER.commands)))
    ui.walk(pygame.K_RIGHT, pygame.K_RIGHT, pygame.K_RIGHT)
    ui.click_cell(2, 0)
    assert "The player stepped onto it in frame" in ui.words("panel")
    assert "set Trigger to Player Touch" in ui.words("panel")


def test_its_commands_show_the_running_line(window, folder_of):
    ui = window(folder_of("P.E", E=Page(trigger=Trigger.PARALLEL, commands=commands((Code.WAIT, 9), (Code.WAIT, 90)))))
    ui.click_cell(2, 0)
    ui.click("Commands")
    ui.run(6)
    assert "Page 1, running line 1." in ui.words("panel")
    ui.run(10)
    assert "Page 1, running line 2. 1 @>Wait: 9 frame(s) 2 @>Wait: 90 frame(s)" in ui.words("panel")


def test_a_click_leads_to_the_event_on_another_map_that_turns_its_switch_on(window, tmp_path):
    hall, _ = draw_map("P.E", E=(LEVER, Page(Condition(switches=(1,)))))
    cellar, _ = draw_map("..L", map_id=2, L=LEVER)
    ui = window(save(tmp_path / "game", project_of(hall, cellar)))
    ui.click_cell(2, 0)
    ui.click("Conditions")
    assert "Line 1 of page 1 of EV001 'E' at 2,0" in ui.words("panel")
    ui.wait_for_words("EV001 'L' at 2,0 on map 2", "panel")
    ui.click("Line 1 of EV001 'L'")
    assert (ui.game.map.id, ui.work.focus.event.data.name) == (2, "L")


def test_a_map_without_chasers_leads_to_its_other_events(window, folder_of):
    ui = window(folder_of("P.E", E=LEVER))
    ui.click("Ask about another event")
    assert "EV001 'E'" in ui.words("panel")


def test_a_touch_that_starts_nothing_is_told_once(window, folder_of):
    ui = window(folder_of("P.E", E=replace(CHASER, trigger=Trigger.PLAYER_TOUCH)), size=(1280, 1400))
    ui.run(60)
    ui.click_cell(1, 0)
    assert ui.words("panel").count("Its touch starts nothing") == 1
