"""Move lists: numbered under PGN's tags, or bare, as in `f5d6c3`, with a game to a line."""

import re
from collections.abc import Iterator
from functools import reduce

from pot.rules import pgn
from pot.rules.records import Record, text_of

from .board import SQUARES
from .rules import START, State

SUFFIXES = (".pgn", ".txt")
_SQUARE = "[a-hA-H][1-8]"
_PASS = r"(?i:pass|pa|ps)(?![a-z][a-z])|--"
_MOVE = f"{_SQUARE}|{_PASS}"
_OPENINGS = {SQUARES[square] for square in START.moves}


def likeness(data: bytes) -> float:
    if not (game := next(_games(data), None)):
        return 0
    if re.search("(?i)othello|reversi", game.tag("Game") + game.tag("Variant")):
        return 1
    # Chess may open with c4, but soon names a piece.
    moves = [move.lower() for move in game.moves[:20]]
    squares = sum(move in SQUARES for move in moves) / max(len(moves), 1)
    if re.fullmatch(r"\d\d-\d+|\d-\d\d", game.tag("Result")):
        return max(squares, 0.5)
    return 0.95 if squares >= 0.9 and moves[0] in _OPENINGS else 0


def read(data: bytes) -> Iterator[Record]:
    return map(_record, _games(data))


def write(record: Record) -> str:
    squares = [square for _, square in record.plays]
    black, white = record.players
    tags = {"Event": "?", "Date": "?", **record.tags, "Black": black or "?", "White": white or "?"}
    tags["Result"] = _result(record, reduce(State.after, squares, START))
    return f"{pgn.write_tags(tags)}{pgn.write_moves([SQUARES[square].upper() for square in squares])}\n"


def _result(record: Record, end: State) -> str:
    """A game that stopped early keeps the count that its file gave, or else is scored as a forfeit is."""
    if record.scores and pgn.Game(dict(record.tags)).scores == tuple(record.scores):
        return pgn.Game(dict(record.tags)).tag("Result")
    if not end.moves:
        return "{}-{}".format(*end.score)
    return "-".join(f"{64 * score:g}" for score in record.scores) if record.scores else "*"


def _games(data: bytes) -> Iterator[pgn.Game]:
    """A bare line that opens on a square already played is the next game, not the last one wrapped."""
    lines: list[str] = []
    played: set[str] = set()
    for line in text_of(data).splitlines():
        if re.match(rf"\s*(?:{_SQUARE} *){{3}}", line):
            squares = re.findall(_SQUARE, line.lower())
            if squares[0] in played & _OPENINGS:
                lines.append("*")
                played.clear()
            played.update(squares)
        elif line.startswith("["):
            played.clear()
        lines.append(line)
    return pgn.games("\n".join(lines), _MOVE)


def _record(game: pgn.Game) -> Record:
    state, plays, fault = START, [], ""
    for move in game.moves:
        if re.fullmatch(_PASS, move):
            reason = "" if state.passed else "A player who can move may not pass."
        elif move.lower() not in SQUARES:
            reason = "That is not a square, such as f5."
        elif (square := SQUARES.index(move.lower())) in state.moves:
            plays.append((state.seat, square))
            state, reason = state.after(square), ""
        else:
            reason = state.objection(square)
        if reason:
            fault = f"{move}: {reason}"
            break
    return Record(game.tags, (game.tag("Black"), game.tag("White")), {}, plays, fault, game.scores)
