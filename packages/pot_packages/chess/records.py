"""PGN. The main line of each game is read; comments and variations are passed over."""

import re
from collections.abc import Iterator
from random import Random

import chess
import chess.pgn

from pot.rules import BadOption, Seat, pgn
from pot.rules.records import Record, text_of
from pot_packages.chess import words
from pot_packages.chess.position import action_of, move_of
from pot_packages.chess.rules import CLAIM, Chess, forced_draw

SUFFIXES = (".pgn",)
_MOVE = (
    r"(?:--|Z0|[Oo0][-–][Oo0](?:[-–][Oo0])?|[KQRBNP♔-♟]?[a-h]?[1-8]?[-x:×]?[a-h][1-8](?!\d)"
    r"(?:[=/]?[QRBN♕-♘♛-♞]|=?[qrbn](?!\w)|\([QRBN]\))?)(?: ?e\.p\.?|ep)?[+#]*"
)
_EVALUATION = re.compile(r"(?!--$)[-+=/±∓⩱⩲∞−–#]+|N|TN|e\.p\.?")
_PLAINLY = str.maketrans("♔♕♖♗♘♚♛♜♝♞o0–×:/(", "KQRBNKQRBNOO-xx==", "♙♟P)+#")
_STANDARD = {"", "standard", "chess", "classical", "normal", "from position"}
_NO_LUCK = Random(0)


def likeness(data: bytes) -> float:
    if not (game := next(pgn.games(text_of(data[:8000]), _MOVE), None)):
        return 0
    if re.search("(?i)xiangqi|chinese|othello|reversi", game.tag("Game") + game.tag("Variant")):
        return 0
    # Other games borrow the tags, and may open with a move that a pawn could make.
    game.moves = game.moves[:6]
    if (legal := len(_record(game).plays)) and legal == len(game.moves):
        return 0.9
    return 0.45 if "White" in game.tags or game.tag("FEN").count("/") == 7 else 0.2 * bool(legal)


def read(data: bytes) -> Iterator[Record]:
    return map(_record, pgn.games(text_of(data), _MOVE))


def write(record: Record) -> str:
    game = chess.pgn.Game()
    game.setup(words.read_fen(record.options.get("fen", "")))
    white, black = record.players
    kept = {name: value for name, value in record.tags.items() if name.lower() not in ("fen", "setup")}
    tags = {**game.headers, **kept, "White": white or "?", "Black": black or "?"}
    game.headers["Result"] = tags["Result"] = pgn.result_of(record.scores)
    game.add_line(move_of(action) for _, action in record.plays if action != CLAIM)
    return f"{pgn.write_tags(tags)}\n{game.accept(chess.pgn.StringExporter(headers=False))}\n\n"


def _record(game: pgn.Game) -> Record:
    record = Record(game.tags, (game.tag("White"), game.tag("Black")), {}, [], scores=game.scores)
    if game.tag("Variant").lower() not in _STANDARD:
        return record._replace(fault=f"This is {game.tag('Variant')}, and only standard chess can be played.")
    try:
        board = words.read_fen(_fen(game))
        options = {"fen": board.fen()} if board.fen() != chess.STARTING_FEN else {}
        rules = Chess(2, {"fen": board.fen(), "draws": "claimed", "passing": "allowed"})
    except BadOption as error:
        return record._replace(fault=str(error))
    state, fault = rules.start(_NO_LUCK), ""
    plays: list[tuple[Seat, int]] = []
    if forced_draw(state):
        options["draws"] = "claimed"
    if len(game.moves) > pgn.MAX_MOVES:
        return record._replace(fault=f"A game may have {pgn.MAX_MOVES:,} moves at most.")
    # Where neither player came, databases give the result as 0-0.
    for text in () if game.moves == [game.tag("Result")] == ["0-0"] else game.moves:
        if _EVALUATION.fullmatch(text):
            continue
        san = re.sub(r" ?e\.?p\.?", "", text).replace("Z0", "--").translate(_PLAINLY)
        if (move := _parsed(board, san)) is None or not state.moves:
            reason = (
                words.why_not_san(board, san) if state.moves else f"The game ended {rules.status(state)}."
            )
            fault = f"{board.fullmove_number}.{'' if board.turn else '..'} {text}: {reason}"
            break
        if forced_draw(state):
            options["draws"] = "claimed"
        if not move:
            options["passing"] = "allowed"
        plays.append((2 - board.turn, action_of(move)))
        state = rules.apply(state, *plays[-1], _NO_LUCK)
        board.push(move)
    return record._replace(options=options, plays=plays, fault=fault)


def _fen(game: pgn.Game) -> str:
    """Diagram editors often leave in rights to castle or to take en passant that cannot be used."""
    try:
        return chess.Board(game.tag("FEN") or chess.STARTING_FEN).fen()
    except ValueError:
        return game.tag("FEN")


def _parsed(board: chess.Board, san: str) -> chess.Move | None:
    try:
        return None if san == "--" and board.is_check() else board.parse_san(san)
    except ValueError:
        return None
