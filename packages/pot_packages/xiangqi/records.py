"""Xiangqi's PGN. It is read in any of the usual notations, and written in ICCS."""

import re
from collections.abc import Iterator

from pot.rules import BadOption, Seat, pgn
from pot.rules.records import Record, text_of

from . import fen
from .board import objection
from .notation import MOVE, Unreadable, iccs, meanings
from .rules import CLAIM, State, Xiangqi

SUFFIXES = (".pgn",)
_REWRITTEN = {"game", "variant", "format", "red", "white", "black", "result", "fen", "setup"}
_ENDING = re.compile("([红紅黑])方?[先后後]?(?:([胜勝负負])|和)|和[棋局]?")
"""A result in words: a side and that it won or lost, or else a draw."""


def likeness(data: bytes) -> float:
    if not (game := next(pgn.games(text_of(data), MOVE), None)):
        return 0
    named = re.search("(?i)xiangqi|chinese ?chess|象棋", game.tag("Game") + game.tag("Variant"))
    if named or "Red" in game.tags or game.tag("FEN").count("/") == 9:
        return 1
    # Chess and Othello have first moves that soldiers can make too.
    game.moves = game.moves[:10]
    telling = sum(len(move) > 3 for move in game.moves[: len(_record(game).plays)])
    return 0 if not telling else 0.3 if "White" in game.tags else 0.9


def read(data: bytes) -> Iterator[Record]:
    return map(_record, pgn.games(text_of(data), MOVE))


def write(record: Record) -> str:
    red, black = record.players
    result = pgn.result_of(record.scores)
    kept = {name: value for name, value in record.tags.items() if name.lower() not in _REWRITTEN}
    tags = {"Game": "Chinese Chess", **kept, "Red": red or "?", "Black": black or "?", "Result": result}
    if position := record.options.get("fen"):
        tags["FEN"] = position
    moves = [iccs(action).upper() for _, action in record.plays if action != CLAIM]
    skipped = ["..."] if moves and record.plays[0][0] == 2 else []
    lines = pgn.write_moves([*skipped, *(f"{move[:2]}-{move[2:]}" for move in moves)])
    return f"{pgn.write_tags(tags | {'Format': 'ICCS'})}\n{lines}{result}\n\n"


def _record(game: pgn.Game) -> Record:
    """Some programs count the ranks from 1. Where a file does not show which, the longer reading wins."""
    if game.moves and (ending := _ENDING.fullmatch(game.moves[-1])):
        game.moves.pop()
        game.ending = (
            "1/2-1/2" if not ending[2] else "1-0" if (ending[1] == "黑") == (ending[2] in "负負") else "0-1"
        )
    ranks = set(re.findall("(?i)(?<=[a-i])1?0", " ".join(game.moves)))
    if "0" in ranks or "10" in ranks or game.tag("Format").upper() == "ICCS":
        return _replayed(game, int(ranks == {"10"}))
    if not (record := _replayed(game, 0)).fault:
        return record
    return max(record, _replayed(game, 1), key=lambda each: len(each.plays))


def _replayed(game: pgn.Game, first_rank: int) -> Record:
    players = game.tag("Red") or game.tag("White"), game.tag("Black")
    if game.fault:
        return Record(game.tags, players, {}, [], game.fault, game.scores)
    try:
        rules = Xiangqi(2, options := {"fen": game.tag("FEN")})
    except BadOption as error:
        return Record(game.tags, players, {}, [], str(error), game.scores)
    if rules.first == Xiangqi(2, {"fen": fen.START}).first:
        options = {}
    state, fault = rules.first, ""
    plays: list[tuple[Seat, int]] = []
    for text in game.moves:
        if state.checker:
            # Over the board, an arbiter first asks the player to vary.
            rules = Xiangqi(2, options := {**options, "perpetual": "claimed"})
        try:
            move = _move(rules, state, text, first_rank)
        except Unreadable as error:
            fault = f"{text}: {error}"
            break
        plays.append((state.seat, move))
        state = state.after(move)
    return Record(game.tags, players, options, plays, fault, game.scores)


def _move(rules: Xiangqi, state: State, text: str, first_rank: int) -> int:
    if not (legal := rules.actions(state, state.seat)):
        raise Unreadable(f"The game has ended {rules.status(state)}.")
    meant = meanings(state.board, state.seat, text, first_rank)
    match [move for move in meant if move in legal]:
        case [move]:
            return move
        case []:
            raise Unreadable(objection(state.board, state.seat, meant[0]))
    raise Unreadable("More than one man can make that move.")
