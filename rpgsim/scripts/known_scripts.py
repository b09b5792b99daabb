"""The engine's movement methods, and fingerprints of the forms of them that rpgsim simulates.

The scripts themselves are other people's work, so only hashes are kept. To recompute the stock ones, run
tests/data/test_known_scripts.py with RPGSIM_STOCK_SCRIPTS naming a folder of the stock `.rb` files.
"""

from collections.abc import Iterator
from enum import StrEnum
from itertools import groupby

from rpgsim.scripts.ruby_tokens import BREAK, fingerprint


class Subject(StrEnum):
    """The kinds of answer that a script can make wrong."""

    PASSAGE = "passage"
    STEPS = "steps"
    CHASING = "chasing"


WATCHED_CLASSES = ("Game_Map", "Game_CharacterBase", "Game_Character", "Game_Event", "Game_Player")
WATCHED_METHODS = {
    **dict.fromkeys(("passable?", "map_passable?", "diagonal_passable?"), Subject.PASSAGE),
    **dict.fromkeys(("check_passage", "layered_tiles", "all_tiles"), Subject.PASSAGE),
    **dict.fromkeys(("boat_passable?", "ship_passable?", "collide_with_events?"), Subject.PASSAGE),
    **dict.fromkeys(("collide_with_characters?", "collide_with_player_characters?"), Subject.PASSAGE),
    **dict.fromkeys(("move_by_input", "move_straight", "move_diagonal"), Subject.STEPS),
    **dict.fromkeys(("update_move", "distance_per_frame", "real_move_speed"), Subject.STEPS),
    **dict.fromkeys(("move_toward_player", "move_toward_character"), Subject.CHASING),
    **dict.fromkeys(("move_type_toward_player", "update_self_movement"), Subject.CHASING),
    **dict.fromkeys(("near_the_player?", "near_the_screen?", "stop_count_threshold"), Subject.CHASING),
}

# Editor languages and engine revisions differ only in these methods' comments.
STOCK = {
    "Game_Map#check_passage": "8a50b83fec211af1",
    "Game_Map#layered_tiles": "3ca51141004d0bc4",
    "Game_Map#all_tiles": "5342cad02416f0d5",
    "Game_Map#passable?": "0022c66566a2af72",
    "Game_Map#boat_passable?": "79b110368910dcdd",
    "Game_Map#ship_passable?": "de04bd877158d212",
    "Game_CharacterBase#real_move_speed": "f736bc0385139591",
    "Game_CharacterBase#distance_per_frame": "e7c30cabb6b9e76c",
    "Game_CharacterBase#passable?": "119cd6d1458eabd2",
    "Game_CharacterBase#diagonal_passable?": "3256945d26e3cecd",
    "Game_CharacterBase#map_passable?": "68aea0de098f1949",
    "Game_CharacterBase#collide_with_characters?": "5e381a19fc1f3bac",
    "Game_CharacterBase#collide_with_events?": "1b55d5227f31784a",
    "Game_CharacterBase#update_move": "33b92c52ac9afe9d",
    "Game_CharacterBase#move_straight": "54cd8bcf8f99a18c",
    "Game_CharacterBase#move_diagonal": "c305badb089e498b",
    "Game_Character#move_toward_character": "98822e4f2fc8d44d",
    "Game_Character#move_toward_player": "0febebbb472dfeb3",
    "Game_Event#collide_with_characters?": "4fdccb6241a6898d",
    "Game_Event#collide_with_player_characters?": "17c2ca7e1229734a",
    "Game_Event#update_self_movement": "d365e4e91307baca",
    "Game_Event#near_the_screen?": "17c50d2009096cba",
    "Game_Event#stop_count_threshold": "3bb08592e7f0dd32",
    "Game_Event#move_type_toward_player": "467b441f1364505e",
    "Game_Event#near_the_player?": "f9aeeea20fb9a5e6",
    "Game_Player#map_passable?": "7648d33340ff630f",
    "Game_Player#move_by_input": "d8fc18d49e632fd7",
    "Game_Player#move_straight": "1e0f3bb302d5c9e7",
    "Game_Player#move_diagonal": "a15166c5e6a3a1ae",
}

STAR_FIX_METHOD = "Game_Map#check_passage"
# Versions that also skip a terrain tag go by the same name. They are not listed, since they pass differently.
STAR_FIXES = frozenset({"437b7534c110391b"})

_PRINTS = ("p", "print", "puts")
_CONTROL = frozenset({"return", "next", "break", "end"})


def is_star_fix(method: str, tokens: list[str]) -> bool:
    """Whether this is the Star Passability Bug Fix. Some copies of it print to the console as they go."""
    return method == STAR_FIX_METHOD and fingerprint(_without_prints(tokens)) in STAR_FIXES


def _without_prints(tokens: list[str]) -> Iterator[str]:
    for _, group in groupby(tokens, key=lambda token: token == BREAK):
        statement = list(group)
        if statement[0] not in _PRINTS or not _CONTROL.isdisjoint(statement):
            yield from statement
