"""Reads a position from FEN, and refuses one that no game could reach."""

import re
from collections import Counter
from functools import cache

from pot.rules import BadOption, Seat

from .board import EMPTY, MEN, NAMES, POINTS, SIDES, STEPS, in_check, seat_of

START = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1"
LETTERS = str.maketrans("EHGSehgs", "BNKPbnkp")
"""Some programs use the English initials."""


def read(fen: str) -> tuple[str, Seat, int]:
    """The board, who moves, and the plies since a capture. Raises BadOption."""
    ranks, side, _, _, quiet, *_ = *fen.split(), *[""] * 5
    board = _board(ranks)
    if side.lower() not in ("", "w", "r", "b"):
        raise BadOption(f"The FEN must say who moves with w or b, not '{side[:10]}'.")
    seat = 2 if side.lower() == "b" else 1
    for man, full in _SET.items():
        name, count = f"{SIDES[seat_of(man)].lower()} {NAMES[man.lower()]}", board.count(man)
        if count > full or (man in "Kk" and not count):
            raise BadOption(f"The FEN has {count} {name}s, where a set has {full}.")
        if count and not {point for point in POINTS if board[point] == man} <= _reach(man):
            raise BadOption(f"The FEN has a {name} on a point that it can never reach.")
    if in_check(board, 3 - seat):
        raise BadOption(f"In the FEN it is {SIDES[seat]}'s move, but the other general is exposed.")
    return board, seat, int(quiet) if re.fullmatch("[0-9]{1,3}", quiet) else 0


def missing(board: str) -> str:
    return "".join((_SET - Counter(board)).elements())


def _board(text: str) -> str:
    ranks = re.sub("[1-9]", lambda run: EMPTY * int(run[0]), text.translate(LETTERS)).split("/")
    if len(ranks) != 10:
        raise BadOption(f"A xiangqi FEN has 10 ranks with / between them, not {len(ranks)}.")
    for written, rank in zip(text.split("/"), ranks, strict=True):
        if len(rank) != 9 or rank.strip(MEN[1] + MEN[2] + EMPTY):
            raise BadOption(f"'{written[:20]}' in the FEN is not a rank of 9 points.")
    return "".join(reversed(ranks))


@cache
def _reach(man: str) -> set[int]:
    if man not in STEPS:
        return set(POINTS)
    points = {point for point in POINTS if _OPENING[point] == man}
    while more := {target for point in points for target, _ in STEPS[man][point]} - points:
        points |= more
    return points


_OPENING = _board(START.split()[0])
_SET = Counter(_OPENING.replace(EMPTY, ""))
