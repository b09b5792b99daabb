"""Names for the numbers in event data."""

from enum import IntEnum


class Priority(IntEnum):
    """A page's Priority: whether it lies below, beside or above the characters."""

    BELOW = 0
    NORMAL = 1
    ABOVE = 2

    @property
    def label(self) -> str:
        return ("Below Characters", "Same as Characters", "Above Characters")[self]


class Trigger(IntEnum):
    """A page's Trigger: what starts its commands."""

    ACTION = 0
    PLAYER_TOUCH = 1
    EVENT_TOUCH = 2
    AUTORUN = 3
    PARALLEL = 4

    @property
    def label(self) -> str:
        return ("Action Button", "Player Touch", "Event Touch", "Autorun", "Parallel Process")[self]


TOUCH_TRIGGERS = (Trigger.PLAYER_TOUCH, Trigger.EVENT_TOUCH)
PLAYER_TRIGGERS = (Trigger.ACTION, *TOUCH_TRIGGERS)
SELF_STARTING_TRIGGERS = (Trigger.AUTORUN, Trigger.PARALLEL)


class MoveType(IntEnum):
    """The Type of a page's Autonomous Movement."""

    FIXED = 0
    RANDOM = 1
    APPROACH = 2
    CUSTOM = 3


class CommonTrigger(IntEnum):
    """A common event's Trigger. With `NONE` it runs only when it is called."""

    NONE = 0
    AUTORUN = 1
    PARALLEL = 2


class Move(IntEnum):
    """Move route commands."""

    END = 0
    MOVE_DOWN = 1
    MOVE_LEFT = 2
    MOVE_RIGHT = 3
    MOVE_UP = 4
    MOVE_LOWER_LEFT = 5
    MOVE_LOWER_RIGHT = 6
    MOVE_UPPER_LEFT = 7
    MOVE_UPPER_RIGHT = 8
    MOVE_AT_RANDOM = 9
    MOVE_TOWARD_PLAYER = 10
    MOVE_AWAY_FROM_PLAYER = 11
    ONE_STEP_FORWARD = 12
    ONE_STEP_BACKWARD = 13
    JUMP = 14
    WAIT = 15
    TURN_DOWN = 16
    TURN_LEFT = 17
    TURN_RIGHT = 18
    TURN_UP = 19
    TURN_90_RIGHT = 20
    TURN_90_LEFT = 21
    TURN_180 = 22
    TURN_90_RIGHT_OR_LEFT = 23
    TURN_AT_RANDOM = 24
    TURN_TOWARD_PLAYER = 25
    TURN_AWAY_FROM_PLAYER = 26
    SWITCH_ON = 27
    SWITCH_OFF = 28
    CHANGE_SPEED = 29
    CHANGE_FREQUENCY = 30
    WALKING_ANIMATION_ON = 31
    WALKING_ANIMATION_OFF = 32
    STEPPING_ANIMATION_ON = 33
    STEPPING_ANIMATION_OFF = 34
    DIRECTION_FIX_ON = 35
    DIRECTION_FIX_OFF = 36
    THROUGH_ON = 37
    THROUGH_OFF = 38
    TRANSPARENT_ON = 39
    TRANSPARENT_OFF = 40
    CHANGE_GRAPHIC = 41
    CHANGE_OPACITY = 42
    CHANGE_BLENDING = 43
    PLAY_SE = 44
    SCRIPT = 45


class Code(IntEnum):
    """The event commands that rpgsim looks at."""

    END = 0
    SHOW_TEXT = 101
    SHOW_CHOICES = 102
    INPUT_NUMBER = 103
    SELECT_KEY_ITEM = 104
    SHOW_SCROLLING_TEXT = 105
    COMMENT = 108
    CONDITIONAL_BRANCH = 111
    LOOP = 112
    BREAK_LOOP = 113
    EXIT_EVENT_PROCESSING = 115
    CALL_COMMON_EVENT = 117
    LABEL = 118
    JUMP_TO_LABEL = 119
    CONTROL_SWITCHES = 121
    CONTROL_VARIABLES = 122
    CONTROL_SELF_SWITCH = 123
    CONTROL_TIMER = 124
    CHANGE_GOLD = 125
    CHANGE_ITEMS = 126
    CHANGE_WEAPONS = 127
    CHANGE_ARMOR = 128
    CHANGE_PARTY_MEMBER = 129
    TRANSFER_PLAYER = 201
    SET_VEHICLE_LOCATION = 202
    SET_EVENT_LOCATION = 203
    SCROLL_MAP = 204
    SET_MOVE_ROUTE = 205
    GET_ON_OFF_VEHICLE = 206
    CHANGE_TRANSPARENCY = 211
    SHOW_ANIMATION = 212
    SHOW_BALLOON_ICON = 213
    ERASE_EVENT = 214
    CHANGE_PLAYER_FOLLOWERS = 216
    GATHER_FOLLOWERS = 217
    FADEOUT_SCREEN = 221
    FADEIN_SCREEN = 222
    TINT_SCREEN = 223
    FLASH_SCREEN = 224
    SHAKE_SCREEN = 225
    WAIT = 230
    MOVE_PICTURE = 232
    TINT_PICTURE = 234
    SET_WEATHER_EFFECTS = 236
    PLAY_SE = 250
    PLAY_MOVIE = 261
    CHANGE_TILESET = 282
    CHANGE_PARALLAX_BACK = 284
    GET_LOCATION_INFO = 285
    BATTLE_PROCESSING = 301
    SHOP_PROCESSING = 302
    NAME_INPUT_PROCESSING = 303
    CHANGE_HP = 311
    CHANGE_MP = 312
    CHANGE_STATE = 313
    RECOVER_ALL = 314
    CHANGE_EXP = 315
    CHANGE_LEVEL = 316
    CHANGE_PARAMETERS = 317
    CHANGE_SKILLS = 318
    CHANGE_EQUIPMENT = 319
    CHANGE_NAME = 320
    CHANGE_CLASS = 321
    CHANGE_ACTOR_GRAPHIC = 322
    CHANGE_VEHICLE_GRAPHIC = 323
    OPEN_MENU_SCREEN = 351
    OPEN_SAVE_SCREEN = 352
    GAME_OVER = 353
    RETURN_TO_TITLE_SCREEN = 354
    SCRIPT = 355
    TEXT_LINE = 401
    WHEN_CHOICE = 402
    WHEN_CANCEL = 403
    END_OF_CHOICES = 404
    SCROLLING_TEXT_LINE = 405
    COMMENT_LINE = 408
    ELSE = 411
    BRANCH_END = 412
    REPEAT_ABOVE = 413
    IF_WIN = 601
    IF_ESCAPE = 602
    IF_LOSE = 603
    END_OF_BATTLE = 604
    SHOP_GOODS = 605
    SCRIPT_LINE = 655


FIRST_CONTINUATION = 400
"""Codes from here up belong to the command above them: its further lines, its branches and its end."""
COMMENT_CODES = (Code.COMMENT, Code.COMMENT_LINE)

ON = 0
"""The editor stores the place of a choice in its dialog, so ON is 0 and OFF is 1."""
ADD = 0
"""Likewise for Increase or Add, against Decrease or Remove."""
SET = 0
"""Likewise for the Operation of Control Variables."""


class Designation(IntEnum):
    """How Transfer Player, Set Vehicle Location and Set Event Location give their destination."""

    DIRECT = 0
    VARIABLES = 1
    EXCHANGE = 2


class Branch(IntEnum):
    """What a Conditional Branch tests: its first parameter."""

    SWITCH = 0
    VARIABLE = 1
    SELF_SWITCH = 2
    TIMER = 3
    ACTOR = 4
    ENEMY = 5
    CHARACTER = 6
    GOLD = 7
    ITEM = 8
    WEAPON = 9
    ARMOR = 10
    BUTTON = 11
    SCRIPT = 12
    VEHICLE = 13


class Operand(IntEnum):
    """The Operand of Control Variables: its fourth parameter."""

    CONSTANT = 0
    VARIABLE = 1
    RANDOM = 2
    GAME_DATA = 3
    SCRIPT = 4


class GameData(IntEnum):
    """What a Game Data operand reads."""

    ITEM = 0
    WEAPON = 1
    ARMOR = 2
    ACTOR = 3
    ENEMY = 4
    CHARACTER = 5
    PARTY = 6
    OTHER = 7


class OtherData(IntEnum):
    """The choices under Game Data > Other."""

    MAP_ID = 0
    PARTY_MEMBERS = 1
    GOLD = 2
    STEPS = 3
    PLAY_TIME = 4
    TIMER = 5
    SAVE_COUNT = 6
    BATTLE_COUNT = 7


def command_name(codes: type[Code] | type[Move], code: int) -> str:
    """A command as the editor's list words it: "Set Move Route"."""
    try:
        return codes(code).name.replace("_", " ").title().replace(" Hp", " HP").replace(" Mp", " MP")
    except ValueError:
        return f"command {code}"
