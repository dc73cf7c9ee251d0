"""SGF. The main line of each game is read, with its set-up stones and the territory marked at its end."""

import re
from collections.abc import Iterator, Mapping
from itertools import takewhile
from random import Random

from pot.rules import BadOption, Scores, Seat
from pot.rules.records import Record
from pot_packages.go import sgf, terms
from pot_packages.go.board import Board, board_of
from pot_packages.go.position import Position
from pot_packages.go.rules import ACCEPT, COLOURS, MARK, PASS, RESUME, Go

SUFFIXES = (".sgf",)
_DEFAULTS = {"size": "19"} | {name: next(iter(each.choices), "") for name, each in terms.OPTIONS.items()}
_TAGS = {"EV": "Event", "PC": "Site", "DT": "Date", "RO": "Round", "GN": "Name", "RE": "Result"}
_TAGS |= {"BR": "BlackRank", "WR": "WhiteRank", "CP": "Copyright"}
_SEATS = {"B": 1, "W": 2}
_NO_LUCK = Random(0)


class _Fault(Exception):
    pass


class _Replay:
    def __init__(self, options: Mapping[str, str]) -> None:
        self.rules = Go(2, {**_DEFAULTS, **options})
        self.state = self.rules.start(_NO_LUCK)
        self.plays: list[tuple[Seat, int]] = []

    def act(self, seat: Seat, action: int) -> None:
        self.state = self.rules.apply(self.state, seat, action, _NO_LUCK)
        self.plays.append((seat, action))

    def move(self, seat: Seat, action: int) -> None:
        if self.state.marking:
            if action == PASS:
                return  # Some servers ask for a third pass, or a fourth.
            if not self.rules.actors(self.state):
                raise _Fault("The game has ended.")
            self.act(seat, RESUME)
            if seat != self.state.turn:
                # By Japanese rules, the opponent of whoever asks to resume plays first.
                self.act(3 - seat, PASS)
        if seat != self.state.turn:
            raise _Fault(f"It is {COLOURS[2 - seat].capitalize()}'s turn.")
        if action != PASS and (reason := self.rules.objection(self.state, action)):
            raise _Fault(reason)
        self.act(seat, action)

    def settle(self, node: sgf.Node, stated: Scores | None) -> None:
        """Stones inside the other side's marked territory are dead."""
        if not (self.state.marking and self.state.marking.waiting and node.keys() & {"TB", "TW"}):
            return
        board, (black, white) = self.rules.board, self.state.stones
        for stones, owner in (black, "TW"), (white, "TB"):
            marked = _points(board, node.get(owner, []))
            for group in board.groups(stones):
                action = MARK + group.bit_length() - 1
                if group & marked and action in self.rules.actions(self.state, seat := _SEATS[owner[1]]):
                    self.act(seat, action)
        if stated in (None, self.rules.count(self.state).scores):
            self.act(1, ACCEPT)
            self.act(2, ACCEPT)


def likeness(data: bytes) -> float:
    line = next(sgf.main_lines(data), None)
    return float(bool(line and any(line.nodes) and _value(line.nodes[0], "GM") in ("", "1")))


def read(data: bytes) -> Iterator[Record]:
    return map(_record, sgf.main_lines(data))


def write(record: Record) -> str:
    replay = _Replay(record.options)
    rules, first = replay.rules, replay.state
    for play in record.plays:
        replay.act(*play)
    board, end, ko = rules.board, replay.state, rules.chosen["ko"]
    facts = {"FF": "4", "GM": "1", "CA": "UTF-8", "SZ": str(board.size), "KM": f"{rules.komi:g}"}
    facts |= {name: record.tags.get(tag, "") for name, tag in _TAGS.items()}
    facts |= {
        "DT": re.sub(r"^(\d{4})\.(\d\d)\.", r"\1-\2-", facts["DT"]),
        "PB": record.players[0],
        "PW": record.players[1],
        "RU": ("Chinese" if rules.chosen["scoring"] == "area" else "Japanese") + f", {ko}" * (ko != "simple"),
        "HA": str(rules.handicap or ""),
        "PL": "BW"[first.turn - 1] * (first.turn == 2 or bool(rules.handicap)),
        "RE": _result(record, rules, end),
    }
    nodes = [{name: [value] for name, value in facts.items() if value}]
    nodes[0] |= {
        name: _values(board, bits) for name, bits in zip(("AB", "AW"), first.stones, strict=True) if bits
    }
    for seat, action in record.plays:
        if PASS <= action < MARK:
            nodes.append({"BW"[seat - 1]: [""] if action == PASS else _values(board, 1 << action)})
    if end.marking and not end.marking.waiting:
        lands = zip(("TB", "TW"), rules.count(end).territories, end.stones[::-1], strict=True)
        nodes[-1] |= {
            name: _values(board, land | foes & end.marking.dead) or [""] for name, land, foes in lands
        }
    return sgf.written(nodes)


def _record(line: sgf.Line) -> Record:
    root = {name: values for node in reversed(line.nodes) for name, values in node.items()}
    tags = {tag: value for name, tag in _TAGS.items() if (value := _value(root, name))}
    players, scores = (_value(root, "PB"), _value(root, "PW")), _scores(_value(root, "RE"))
    try:
        options, rest, listed = _opening(root, line.nodes)
        replay = _Replay(options)
    except (_Fault, BadOption) as error:
        return Record(tags, players, {}, [], str(error), scores)
    board, fault = replay.rules.board, ""
    for node in rest:
        written = ""
        try:
            if node.keys() & {"AB", "AW", "AE"}:
                raise _Fault("Stones are added or removed here, in the middle of the game.")
            for seat, value in _moves(node):
                written = f"{'BW'[seat - 1]}[{value[:10]}]: "
                action = PASS if value in ("", "tt", "pass") else board.point(*_point(board, value))
                written = written.replace(":", f" at {board.names[action]}:") if action != PASS else written
                replay.move(seat, action)
                listed += 1
            if node is rest[-1]:
                replay.settle(node, scores)
        except _Fault as error:
            fault = f"{written}{error}"
            break
    if not (fault or line.whole):
        fault = "The record breaks off here, or is not SGF from here on."
    return Record(tags, players, options, replay.plays, fault, scores, listed=listed)


def _opening(root: sgf.Node, nodes: list[sgf.Node]) -> tuple[dict[str, str], list[sgf.Node], int]:
    """The options, the nodes that are left to play, and how many moves went to place a handicap."""
    if _value(root, "GM") not in ("", "1"):
        raise _Fault(f"This is not a game of go, but GM[{_value(root, 'GM')[:10]}].")
    if not (size := re.fullmatch(r"(9|13|19)(:\1)?", _value(root, "SZ") or "19")):
        raise _Fault(f"The board's size is {_value(root, 'SZ')[:10]}, and only 9, 13 and 19 can be played.")
    board, black, white = board_of(int(size[1])), 0, 0
    rest: list[sgf.Node] = []
    for at, node in enumerate(nodes):
        blacks, whites, cleared = (_points(board, node.get(name, [])) for name in ("AB", "AW", "AE"))
        black, white = black & ~(whites | cleared) | blacks, white & ~(blacks | cleared) | whites
        if _moves(node):
            rest = [{name: node[name] for name in node if name not in ("AB", "AW", "AE")}, *nodes[at + 1 :]]
            break
    handicap = int(text) if re.fullmatch("[0-9]{1,2}", text := _value(root, "HA")) else 0
    placed = [*takewhile(lambda node: "B" in node and "W" not in node, rest[:handicap])]
    if black or not 1 < handicap == len(placed):
        placed = []
    # A free handicap may be written as Black's first moves.
    black, rest = black | _points(board, [_value(node, "B") for node in placed]), rest[len(placed) :]
    movers = [seat for node in rest[:1] for seat, _ in _moves(node)]
    first = movers[0] if movers else _SEATS.get(_value(root, "PL").upper(), 1 + (handicap > 1))
    handicap *= 1 < handicap < 10 and (bool(black) or first == 2)
    ruleset = _value(root, "RU").lower()
    options = {
        "size": size[1],
        "scoring": "area"
        if re.search("chin|^cn|aga|nz|zealand|goe|^ing|tromp|area", ruleset)
        else "territory",
        "handicap": str(handicap),
        "ko": next((ko for ko in terms.OPTIONS["ko"].choices if ko in ruleset), "simple"),
        "black": "" if black == board.stars(handicap) else terms.typed(board, black),
        "white": terms.typed(board, white),
        "first": "usual" if first == 1 + bool(handicap) else COLOURS[first - 1],
    }
    if (komi := _komi(root)) != terms.komi_in(_DEFAULTS | options):
        options["komi"] = f"{komi:g}"
    return {name: value for name, value in options.items() if value != _DEFAULTS[name]}, rest, len(placed)


def _komi(root: sgf.Node) -> float:
    if not (number := re.search(r"-?\d*[.,]?\d+", _value(root, "KM"))):
        return 0
    komi = float(number[0].replace(",", "."))
    if "foxwq" in root.get("AP", ()) and abs(komi) >= 25:
        # That server writes hundredths, and under Chinese rules, of stones, which are worth two points.
        return komi / (50 if _value(root, "RU") == "Chinese" else 100)
    return komi


def _scores(result: str) -> Scores | None:
    if re.match(r"(?i)b(lack)? ?(\+|wins)|黑.*胜", result):
        return 1, 0
    if re.match(r"(?i)w(hite)? ?(\+|wins)|白.*胜", result):
        return 0, 1
    return (0.5, 0.5) if result.lower() in ("0", "draw", "jigo") else None


def _result(record: Record, rules: Go, end: Position) -> str:
    scores, margin = record.scores and tuple(record.scores), ""
    if (stated := record.tags.get("Result")) and _scores(stated) == scores:
        return stated
    if not rules.actors(end):
        count = rules.count(end)
        scores, margin = count.scores, f"{abs(count.black - count.white):g}"
    return "" if not scores else "0" if scores[0] == scores[1] else f"{'BW'[scores[0] < scores[1]]}+{margin}"


def _value(node: sgf.Node, name: str) -> str:
    return next(iter(node.get(name, ())), "")


def _moves(node: sgf.Node) -> list[tuple[Seat, str]]:
    return [(_SEATS[name], value) for name in node if name in _SEATS for value in node[name]]


def _point(board: Board, value: str) -> tuple[int, int]:
    """Its column and row. SGF counts the rows from the top."""
    if len(value) != 2 or not all(0 <= ord(letter) - ord("a") < board.size for letter in value):
        raise _Fault(f"The board has no point '{value[:10]}'.")
    return ord(value[0]) - ord("a"), board.size - 1 - ord(value[1]) + ord("a")


def _points(board: Board, values: list[str]) -> int:
    """A value is a point, or two corners of a block."""
    bits = 0
    for value in filter(None, values):
        columns, rows = zip(*(_point(board, corner) for corner in value.split(":")), strict=True)
        stretch = (2 << max(columns)) - (1 << min(columns))
        for row in range(min(rows), max(rows) + 1):
            bits |= stretch << board.point(0, row)
    return bits


def _values(board: Board, bits: int) -> list[str]:
    places = (divmod(point, board.width) for point in board.points(bits))
    return [chr(ord("a") + column) + chr(ord("a") + board.size - 1 - row) for row, column in places]
