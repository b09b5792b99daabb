"""Each rule's name in plain words, for headings."""

TITLES = {
    "unreadable-file": "A file can't be read",
    "missing-graphic": "A graphic is missing",
    "transfer-missing-map": "A transfer leads to a missing map",
    "transfer-off-map": "A transfer lands off the map",
    "transfer-stuck": "A transfer strands the player",
    "start-stuck": "The start position strands the player",
    "jump-stuck": "A jump strands the player",
    "route-freeze": "A cutscene freezes",
    "autorun-never-ends": "An Autorun never ends",
    "parallel-cut-short": "A Parallel Process is cut short",
    "event-cannot-start": "An event can't be started",
    "page-never-active": "A page is never active",
    "exit-never-opens": "A way out never opens",
    "wall-top-leak": "The player can walk on top of walls",
    "wall-face-opened": "The player can stand on a wall",
    "invisible-passage": "An invisible tile opens a way",
    "tile-zero-not-star": "The first tile of tab B is not ☆",
    "chaser-cannot-catch": "A chaser can't catch",
    "chaser-cannot-move": "A chaser can't move",
    "escape-restarts-battle": "Escaping starts the battle again",
}
