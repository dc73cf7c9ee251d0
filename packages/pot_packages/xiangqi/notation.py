"""Moves in writing: ICCS (`h2e2`), WXF (`C2=5`), Chinese (`炮二平五`) and, to read, algebraic (`Che2`)."""

import re

from pot.rules import Seat

from .board import MEN, NAMES, POINTS, SIDES, seat_of, seen_by
from .fen import LETTERS

_NUMERALS = "一二三四五六七八九"
_SIGNS = {
    "K": "帥帅將将",
    "A": "仕士",
    "B": "相象",
    "N": "傌馬马㐷",
    "R": "俥車车伡",
    "C": "炮砲包",
    "P": "兵卒",
}
_SIGNS |= {"+": "進进前", "-": "退後后", "=": "平中", **dict(zip("123456789", _NUMERALS, strict=True))}
_TO_WXF = str.maketrans({sign: letter for letter, signs in _SIGNS.items() for sign in signs} | {".": "="})
_CHINESE_MEN = dict(zip(MEN[1] + MEN[2], "帥仕相傌俥炮兵將士象馬車砲卒", strict=True))

_MAN = f"[{''.join(_SIGNS[kind] for kind in MEN[1])}]"
_NUMBER, _PLACE = f"[1-9{_NUMERALS}]", "[前中後后]"
_CHINESE = (
    f"(?:{_PLACE}{_MAN}{_NUMBER}?|[{_NUMERALS}]{_MAN}|{_PLACE}{_NUMBER}|{_MAN} ?(?:{_NUMBER}|{_PLACE}))"
    f" ?[進进退平] ?{_NUMBER}"
)
_RANK = "(?:10|[0-9])"
_WXF = r"(?i:[-+=1-5]?[KGABENHRCPS][-+=.1-9]?|[-+=][1-9]|[1-5][1-9](?=[+=]))[-+=.][1-9](?![0-9])"
_ICCS = f"[a-iA-I]{_RANK}[-x]?[a-iA-I]{_RANK}"
_ALGEBRAIC = f"([KGABENHRCPS]?)([a-i]?)({_RANK}?)[-x]?([a-i])({_RANK})"
MOVE = f"{_CHINESE}|(?:{_ICCS}|{_WXF}|{_ALGEBRAIC})(?:[+#]+(?![A-Za-z1-9]))?"
"""Moves may be run together, so a + before a letter or a file is no check, but the front man."""


class Unreadable(Exception):
    """It says why, for the players."""


def iccs(move: int) -> str:
    return "".join(f"{'abcdefghi'[point % 9]}{point // 9}" for point in divmod(move, 90))


def wxf(board: str, move: int) -> str:
    man, place, file, way, number = _parts(board, move)
    letter = {"B": "E", "N": "H"}.get(man.upper(), man.upper())
    return f"{place}{'' if place and file else letter}{file}{way}{number}"


def chinese(board: str, move: int) -> str:
    man, place, file, way, number = _parts(board, move)
    digits = str.maketrans("123456789", _NUMERALS if man.isupper() else "１２３４５６７８９")
    place = place.translate(str.maketrans("+=-12345", "前中後一二三四五"))
    name = "" if place and file else _CHINESE_MEN[man]
    return f"{place}{name}{file}{'進平退'['+=-'.index(way)]}{number}".translate(digits)


def meanings(board: str, seat: Seat, text: str, first_rank: int = 0) -> list[int]:
    """The moves that the text may stand for, legal or not. Raises Unreadable if there are none."""
    text = text.replace(" ", "").rstrip("+#")
    if re.fullmatch(_ICCS, text):
        text = text.lower()
    if not re.fullmatch(f"{_CHINESE}|{_WXF}", text):
        if not (parts := re.fullmatch(_ALGEBRAIC, text)):
            raise Unreadable("That is not a move in ICCS, WXF, Chinese or algebraic notation.")
        return _by_points(board, seat, first_rank, *parts.groups())
    text = text.upper().translate(LETTERS).translate(_TO_WXF)
    return _by_files(board, seat, text[:-2], text[-2], int(text[-1]))


def _parts(board: str, move: int) -> tuple[str, str, str, str, str]:
    """The man, its place among its like on one file, its file, and which way it goes and how far."""
    source, target = divmod(move, 90)
    man = board[source]
    (file, rank), (to_file, to_rank) = (seen_by(seat_of(man), point) for point in (source, target))
    way = "+" if to_rank > rank else "-" if to_rank < rank else "="
    number = str(abs(to_rank - rank) if file == to_file else to_file)
    # Of two advisors or elephants on a file, only one can go each way.
    if man in "AaBb" or board[source % 9 :: 9].count(man) == 1:
        return man, "", str(file), way, number
    files = _tandems(board, man)
    line = files[file]
    place = {2: "+-", 3: "+=-"}.get(len(line), "12345")[line.index(source)]
    return man, place, str(file) if len(files) > 1 else "", way, number


def _tandems(board: str, man: str) -> dict[int, list[int]]:
    """The files with several of a man, from its player's right, and each from the front."""
    seat, files = seat_of(man), dict[int, list[int]]()
    for point in sorted((point for point in POINTS if board[point] == man), reverse=seat == 1):
        files.setdefault(seen_by(seat, point)[0], []).append(point)
    return {file: line for file, line in sorted(files.items()) if len(line) > 1}


def _by_files(board: str, seat: Seat, which: str, way: str, number: int) -> list[int]:
    place, kind, file = re.findall("([-+=]|[1-5](?=.))?([A-Z]?)(.?)", which)[0]
    if file and file in "+=-":
        place, file = file, ""
    man = _man(seat, kind)
    sources = _placed(board, man, place, file) if place else [at for at in POINTS if board[at] == man]
    sources = [point for point in sources if not file or str(seen_by(seat, point)[0]) == file]
    if not sources:
        raise _no_such(man)
    moves = []
    for source in sources:
        (to_file, rank), sign = seen_by(seat, source), "-=+".index(way) - 1
        if man.lower() in "abn":
            far = {"a": 1, "b": 2, "n": 3 - abs(number - to_file)}[man.lower()]
            to_file, rank = number, rank + sign * max(far, 1)
        else:
            to_file, rank = to_file if sign else number, rank + sign * number
        if 1 <= rank <= 10:
            target = 9 * rank - to_file
            moves.append(90 * source + (target if seat == 1 else 89 - target))
    if not moves:
        raise Unreadable("That is off the board.")
    return moves


def _placed(board: str, man: str, place: str, file: str) -> list[int]:
    lines = list(_tandems(board, man).values())
    if not place.isdigit():
        return [line[{"+": 0, "=": 1, "-": -1}[place]] for line in lines if place != "=" or len(line) > 2]
    # With no file, soldiers are numbered on from one file to the next.
    lines = lines if file else [[point for line in lines for point in line]]
    return [line[int(place) - 1] for line in lines if len(line) >= int(place)]


def _by_points(board: str, seat: Seat, first_rank: int, *parts: str) -> list[int]:
    kind, file, rank, to_file, to_rank = parts
    ranks = [int(each) - first_rank for each in (rank, to_rank) if each]
    if not all(0 <= each < 10 for each in ranks):
        raise Unreadable("That is off the board.")
    man, target = _man(seat, kind.translate(LETTERS)), 9 * ranks[-1] + "abcdefghi".index(to_file)
    if file and rank and not kind:
        return [90 * (9 * ranks[0] + "abcdefghi".index(file)) + target]
    sources = [
        point
        for point in POINTS
        if board[point] == man
        and file in ("", "abcdefghi"[point % 9])
        and (not rank or point // 9 == ranks[0])
    ]
    if not sources:
        raise _no_such(man)
    # The nearest first, as it is the likeliest to be meant by an illegal move.
    sources.sort(key=lambda point: abs(point % 9 - target % 9) + abs(point // 9 - target // 9))
    return [90 * source + target for source in sources]


def _man(seat: Seat, kind: str) -> str:
    return MEN[seat][MEN[1].index(kind or "P")]


def _no_such(man: str) -> Unreadable:
    return Unreadable(f"{SIDES[seat_of(man)]} has no {NAMES[man.lower()]} there.")
