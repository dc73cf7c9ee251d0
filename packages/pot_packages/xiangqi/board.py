"""How the men move.

A board is 90 of FEN's letters, Red's in capitals, with a dot for an empty point. Points are counted along the
ranks from Red's left corner, and a move is `90 * source + target`.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

from pot.rules import Seat

EMPTY = "."
POINTS = range(90)
NAMES = {
    "k": "general",
    "a": "advisor",
    "b": "elephant",
    "n": "horse",
    "r": "chariot",
    "c": "cannon",
    "p": "soldier",
}
MEN = {1: "KABNRCP", 2: "kabnrcp"}
SIDES = {1: "Red", 2: "Black"}

_STRAIGHT = (0, 1), (0, -1), (1, 0), (-1, 0)
_DIAGONAL = tuple(product((-1, 1), repeat=2))
_OFFSETS = {
    "k": _STRAIGHT,
    "a": _DIAGONAL,
    "b": tuple(product((-2, 2), repeat=2)),
    "n": (*product((-1, 1), (-2, 2)), *product((-2, 2), (-1, 1))),
    "p": _STRAIGHT,
}


def seat_of(man: str) -> Seat:
    return 1 if man.isupper() else 2


def seen_by(seat: Seat, point: int) -> tuple[int, int]:
    """The file from that seat's right and the rank from its edge, both from 1."""
    rank, file = divmod(point if seat == 1 else 89 - point, 9)
    return 9 - file, rank + 1


def _shifted(point: int, across: int, up: int) -> int | None:
    rank, file = divmod(point, 9)
    return point + across + 9 * up if 0 <= file + across < 9 and 0 <= rank + up < 10 else None


def _out_of_bounds(man: str, source: int, target: int) -> str:
    """Why a step of the right shape is forbidden, whatever else is on the board."""
    seat, kind = seat_of(man), man.lower()
    (file, rank), was = seen_by(seat, target), seen_by(seat, source)[1]
    if kind in "ka" and not (4 <= file <= 6 and rank <= 3):
        return f"The {NAMES[kind]} may not leave the palace."
    if kind == "b" and rank > 5:
        return "An elephant may not cross the river."
    if kind == "p" and rank < was:
        return "A soldier never moves back."
    if kind == "p" and rank == was <= 5:
        return "A soldier moves sideways only across the river."
    return ""


def _shapes(kind: str, source: int) -> Iterator[tuple[int, int | None]]:
    """Each step's target, and the point on the way that must be empty."""
    for across, up in _OFFSETS[kind]:
        if (target := _shifted(source, across, up)) is not None:
            yield target, _shifted(source, int(across / 2), int(up / 2)) if kind in "bn" else None


STEPS = {
    man: [[step for step in _shapes(kind, at) if not _out_of_bounds(man, at, step[0])] for at in POINTS]
    for kind in _OFFSETS
    for man in (kind, kind.upper())
}


def _ray(point: int, across: int, up: int) -> tuple[int, ...]:
    return tuple(at for far in range(1, 10) if (at := _shifted(point, across * far, up * far)) is not None)


def _attackers(men: str) -> list[list[tuple[int, str, int | None]]]:
    """For each point: from where a horse or soldier attacks it, which, and past what leg."""
    found: list[list[tuple[int, str, int | None]]] = [[] for _ in POINTS]
    for man, source in product((men[3], men[6]), POINTS):
        for target, leg in STEPS[man][source]:
            found[target].append((source, man, leg))
    return found


_RAYS = [[ray for way in _STRAIGHT if (ray := _ray(point, *way))] for point in POINTS]
_FOES = {seat: (men[0] + men[4], men[5], _attackers(men)) for seat, men in ((1, MEN[2]), (2, MEN[1]))}
"""Of a seat's general: those that take it along an open line, the cannon, and those that step."""


def moved(board: str, move: int) -> str:
    source, target = divmod(move, 90)
    lifted = f"{board[:source]}{EMPTY}{board[source + 1 :]}"
    return f"{lifted[:target]}{board[source]}{lifted[target + 1 :]}"


def in_check(board: str, seat: Seat) -> bool:
    """Facing the other general counts."""
    return _attacked(board, seat, board.index(MEN[seat][0]))


@lru_cache(64)
def legal_moves(board: str, seat: Seat) -> tuple[int, ...]:
    """Remembered, since whether a game is over and what may be played are asked in turn."""
    own, general = MEN[seat], board.index(MEN[seat][0])
    moves: list[int] = []
    for source, man in enumerate(board):
        if man not in own:
            continue
        base = 90 * source
        if man in STEPS:
            for target, leg in STEPS[man][source]:
                if board[target] not in own and (leg is None or board[leg] == EMPTY):
                    moves.append(base + target)
            continue
        for ray in _RAYS[source]:
            screened = False
            for target in ray:
                if (met := board[target]) == EMPTY:
                    if not screened:
                        moves.append(base + target)
                elif screened or man in "Rr":
                    if met not in own:
                        moves.append(base + target)
                    break
                else:
                    screened = True
    tense = POINTS if _attacked(board, seat, general) else _tense(board, seat, general)
    trial, legal = list(board), []
    for move in moves:
        source, target = move // 90, move % 90
        if source in tense or target in tense:
            trial[source], trial[target] = EMPTY, board[source]
            exposed = _attacked(trial, seat, target if source == general else general)
            trial[source], trial[target] = board[source], board[target]
            if exposed:
                continue
        legal.append(move)
    return tuple(legal)


def _attacked(board: Sequence[str], seat: Seat, general: int) -> bool:
    direct, cannon, steppers = _FOES[seat]
    for ray in _RAYS[general]:
        screened = False
        for point in ray:
            if (man := board[point]) != EMPTY:
                if screened:
                    if man == cannon:
                        return True
                    break
                if man in direct:
                    return True
                screened = True
    for source, man, leg in steppers[general]:
        if board[source] == man and (leg is None or board[leg] == EMPTY):
            return True
    return False


def _tense(board: str, seat: Seat, general: int) -> set[int]:
    """Only a move from or to one of these points can expose a general that is not in check."""
    direct, cannon, steppers = _FOES[seat]
    foes, points = direct + cannon, {general}
    for ray in _RAYS[general]:
        for far, point in enumerate(ray):
            if board[point] in foes:
                points.update(ray[:far])
    for source, man, leg in steppers[general]:
        if board[source] == man and leg is not None:
            points.add(leg)
    return points


_HOW = {
    "k": "The general moves one point along a line.",
    "a": "An advisor moves one point diagonally.",
    "b": "An elephant moves two points diagonally.",
    "n": "A horse moves one point along a line, and then one diagonally outward.",
    "r": "A chariot moves along a line.",
    "c": "A cannon moves along a line.",
    "p": "A soldier moves one point forward, or across the river sideways.",
}
_BLOCKED = {"b": "The elephant's eye is blocked.", "n": "The horse's leg is blocked."}


def objection(board: str, seat: Seat, move: int) -> str:
    """Why a move is illegal. Empty if it is legal."""
    source, target = divmod(move, 90)
    if (man := board[source]) not in MEN[seat]:
        return "There is no man there." if man == EMPTY else f"It is {SIDES[seat]}'s move."
    if reason := (_misstep if man in STEPS else _misslide)(board, source, target):
        return reason
    if board[target] in MEN[seat]:
        return "You may not capture your own man."
    after = moved(board, move)
    red, black = after.index("K"), after.index("k")
    if red % 9 == black % 9 and not after[red + 9 : black : 9].strip(EMPTY):
        return "The generals may not face each other."
    if in_check(after, seat):
        return f"Your general would {'still ' * in_check(board, seat)}be in check."
    return ""


def _misstep(board: str, source: int, target: int) -> str:
    kind = board[source].lower()
    if target not in (legs := dict(_shapes(kind, source))):
        return _HOW[kind]
    blocked = (leg := legs[target]) is not None and board[leg] != EMPTY
    return _out_of_bounds(board[source], source, target) or (_BLOCKED[kind] if blocked else "")


def _misslide(board: str, source: int, target: int) -> str:
    kind = board[source].lower()
    if not (ray := next((each for each in _RAYS[source] if target in each), None)):
        return _HOW[kind]
    screens = sum(board[point] != EMPTY for point in ray[: ray.index(target)])
    if kind == "r":
        return "A chariot cannot jump." if screens else ""
    if board[target] == EMPTY:
        return "A cannon jumps only to capture." if screens else ""
    return "" if screens == 1 else "A cannon captures by jumping exactly one man."
