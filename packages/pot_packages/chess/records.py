"""PGN. The main line of each game is read; comments and variations are passed over."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from random import Random

import chess

from pot.rules import BadOption, Seat, pgn
from pot.rules.records import Record, text_of
from pot_packages.chess import words
from pot_packages.chess.position import Position, action_of, board_of, men_of, move_of
from pot_packages.chess.rules import CLAIM, PASS, Chess, forced_draw

SUFFIXES = (".pgn",)
_MOVE = (
    r"(?:--|Z0|[Oo0][-–][Oo0](?:[-–][Oo0])?|[KQRBNP♔-♟]?[a-h]?[1-8]?[-x:×]?[a-h][1-8](?!\d)"
    r"(?:[=/]?[QRBN♕-♘♛-♞]|=?[qrbn](?!\w)|\([QRBN]\))?)(?: ?e\.p\.?|ep)?[+#]*"
)
_EVALUATION = re.compile(r"(?!--$)[-+=/±∓⩱⩲∞−–#]+|N|TN|e\.p\.?")
_EVERYDAY = re.compile("([NBRQ])?([a-h])?x?([a-h][1-8])")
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
    import chess.pgn  # It loads an engine's client and asyncio, which reading can do without.

    game = chess.pgn.Game()
    game.setup(words.read_fen(record.options.get("fen", "")))
    white, black = record.players
    kept = {name: value for name, value in record.tags.items() if name.lower() not in ("fen", "setup")}
    tags = {**game.headers, **kept, "White": white or "?", "Black": black or "?"}
    game.headers["Result"] = tags["Result"] = pgn.result_of(record.scores)
    tags = {name: tags[name] for name in (*chess.pgn.TAG_ROSTER, *sorted(tags))}
    game.add_line(move_of(action) for _, action in record.plays if action != CLAIM)
    return f"{pgn.write_tags(tags)}\n{game.accept(chess.pgn.StringExporter(headers=False))}\n\n"


def _record(game: pgn.Game) -> Record:
    record = Record(game.tags, (game.tag("White"), game.tag("Black")), {}, [], scores=game.scores)
    if game.tag("Variant").lower() not in _STANDARD:
        return record._replace(fault=f"This is {game.tag('Variant')}, and only standard chess can be played.")
    try:
        rules = _rules(game.tag("FEN"))
    except BadOption as error:
        return record._replace(fault=str(error))
    state, fault, fen = rules.start(_NO_LUCK), "", rules.chosen["fen"]
    options = {"fen": fen} if fen != chess.STARTING_FEN else {}
    plays: list[tuple[Seat, int]] = []
    if forced_draw(state):
        options["draws"] = "claimed"
    if game.fault:
        return record._replace(fault=game.fault)
    # Where neither player came, databases give the result as 0-0.
    for text in () if game.moves == [game.tag("Result")] == ["0-0"] else game.moves:
        if (san := _plainly(text)) is None:
            continue
        if (action := _action(state, san)) is None or not state.moves:
            board = chess.Board(fen)
            for _, earlier in plays:
                board.push(move_of(earlier))
            reason = (
                words.why_not_san(board, san) if state.moves else f"The game ended {rules.status(state)}."
            )
            fault = f"{board.fullmove_number}.{'' if board.turn else '..'} {text}: {reason}"
            break
        if forced_draw(state):
            options["draws"] = "claimed"
        if action == PASS:
            options["passing"] = "allowed"
        plays.append((2 - state.white, action))
        state = rules.apply(state, *plays[-1], _NO_LUCK)
    return record._replace(options=options, plays=plays, fault=fault)


@lru_cache(1)
def _rules(fen: str) -> Chess:
    """Diagram editors often leave in rights to castle or to take en passant that cannot be used."""
    with suppress(ValueError):
        fen = chess.Board(fen or chess.STARTING_FEN).fen()
    return Chess(2, {"fen": words.read_fen(fen).fen(), "draws": "claimed", "passing": "allowed"})


@lru_cache(1 << 14)
def _plainly(text: str) -> str | None:
    """None for an evaluation."""
    if _EVALUATION.fullmatch(text):
        return None
    return re.sub(r" ?e\.?p\.?", "", text).replace("Z0", "--").translate(_PLAINLY)


def _action(state: Position, san: str) -> int | None:
    """An everyday move is looked up among the position's own, as the library would work them out again."""
    if everyday := _EVERYDAY.fullmatch(san):
        letter, file, target = everyday.groups()
        man, end = "PNBRQ".index(letter or "P"), chess.parse_square(target)
        men = men_of(state)[man] & state.ours
        if file or not letter:
            men &= chess.BB_FILES[chess.FILE_NAMES.index(file or target[0])]
        found = [move for start in chess.scan_forward(men) if (move := start | end << 6) in state.moves]
        if len(found) == 1:
            return found[0]
    board = board_of(state)
    try:
        return None if san == "--" and board.is_check() else action_of(board.parse_san(san))
    except ValueError:
        return None
