"""What the players settle before a game: the options, and how the typed ones are read."""

import re
from collections.abc import Mapping

from pot.rules import BadOption, Option
from pot.rules.choosing import MAX_TYPED
from pot_packages.go.board import Board

OPTIONS = {
    "scoring": Option(
        "Scoring", ("territory", "area"), "Territory and prisoners, as in Japan, or with stones, as in China"
    ),
    "komi": Option("Komi", about="White's extra points. If empty: 6.5, by area 7.5, with a handicap 0.5"),
    "handicap": Option("Handicap", ("0", *"23456789"), "Black's stones on the star points"),
    "ko": Option(
        "Ko",
        ("simple", "positional superko", "situational superko"),
        "Superko forbids any earlier position; if situational, only with the same player to move",
    ),
    "black": Option("Black's set-up", about="Stones to start with, such as D4 Q16, in place of star points"),
    "white": Option("White's set-up", about="Stones to start with, such as D16 Q4"),
    "first": Option(
        "First move", ("usual", "black", "white"), "Usually Black's, but White's after a handicap"
    ),
}


def komi_in(chosen: Mapping[str, str]) -> float:
    if not (text := chosen["komi"].strip()):
        return 0.5 if chosen["handicap"] != "0" else 7.5 if chosen["scoring"] == "area" else 6.5
    if not re.fullmatch(r"[-+]?(\d{1,3}([.,]\d{0,6})?|\.\d{1,6})", text):
        raise BadOption(f"Komi must be a number below 1000, such as 6.5, not '{text}'.")
    return float(text.replace(",", "."))


def set_up(board: Board, chosen: Mapping[str, str]) -> tuple[int, int]:
    """Black's stones and White's. Raises BadOption."""
    black = _stones(board, chosen["black"]) or board.stars(int(chosen["handicap"]))
    white = _stones(board, chosen["white"])
    if both := board.points(black & white):
        raise BadOption(f"{board.names[both[0]]} cannot hold both a black and a white stone.")
    for group in board.groups(black) + board.groups(white):
        if not board.around(group) & ~(black | white):
            raise BadOption(f"The set-up stone on {board.names[board.points(group)[0]]} has no liberty.")
    return black, white


def typed(board: Board, stones: int) -> str:
    """As a set-up option. Too many to name are written as their bits."""
    names = " ".join(board.names[point] for point in board.points(stones))
    return names if len(names) <= MAX_TYPED else hex(stones)


def _stones(board: Board, text: str) -> int:
    if re.fullmatch("0x[0-9a-f]+", text) and not int(text, 16) & ~board.all:
        return int(text, 16)
    names = text.upper().replace(",", " ").split()
    if unknown := [name for name in names if name not in board.by_name]:
        raise BadOption(
            f"The board has no point '{unknown[0]}'. It runs from A1 to {board.names[max(board.names)]}."
        )
    return sum({1 << board.by_name[name] for name in names})
