"""PBN. Each of a file's games is a record of one board, whose score the rules work out anew."""

import re
from collections.abc import Iterator

from pot.rules.pgn import write_tags
from pot.rules.records import Record, Recorded, text_of
from pot_packages.bridge import pbn
from pot_packages.bridge.replaying import USUAL, Fault, Replay
from pot_packages.bridge.rules import NAMES, Bridge

SUFFIXES = (".pbn",)
_OWN = {"board", "dealer", "vulnerable", "deal", "scoring", "declarer", "contract", "result", "score"}
_HEADING = re.compile("(?i)auction|play|.+table")
"""The tags that head a section."""
_OF_ONE_TABLE = {"declarer", "contract", "result", "score", "room", "table"}


def likeness(data: bytes) -> float:
    return 0.95 * bool(re.search(r'(?im)\[\s*Deal\s*["“]\s*[NESW]:|^%\s*PBN', text_of(data)))


def read(data: bytes) -> Iterator[Record]:
    last = pbn.Game()
    for game in pbn.games(text_of(data)):
        _inherit(game, last)
        if game.is_board:
            yield _record(game)
        last = game


def write(record: Record) -> str:
    """A game for each board, the last as far as it went."""
    rules, luck = Bridge(4, USUAL | dict(record.options)), Recorded(record.shuffles)
    state = rules.start(luck)
    for seat, action in record.plays:
        state = rules.apply(state, seat, action, luck)
    boards = [line.record for line in state.sheet]
    if state.play.waiting and len(boards) < len(record.shuffles):
        boards.append(rules.record(state.terms, state.play))
    tags = {name.title(): value for name, value in record.tags.items()}
    occasion = {name: tags.get(name) or "?" for name in ("Event", "Site", "Date")}
    players = {NAMES[at]: record.players[at] or "?" for at in (1, 2, 3, 0)}
    written = _OWN | {name.lower() for name in (*occasion, *players)}
    others = write_tags({name: value for name, value in record.tags.items() if name.lower() not in written})
    return "".join(
        f"{write_tags(occasion)}{number}\n{write_tags(players)}{rest}{others}\n"
        for number, rest in (board.split("\n", 1) for board in boards)
    )


def _inherit(game: pbn.Game, last: pbn.Game) -> None:
    """`#` stands for the last game's value, and some files give a deal only for its first table."""
    for name, value in game.tags.items():
        if value.startswith("#"):
            game.tags[name] = (
                value[2:] if value.startswith("##") else last.tag(name) if value == "#" else value
            )
    same_board = "deal" not in game.sections and game.tag("Board") in ("", last.tag("Board"))
    for name, value in last.tags.items():
        key = name.lower()
        carried = key in ("event", "site", "date") or (same_board and key not in _OF_ONE_TABLE)
        if carried and key not in game.sections and not _HEADING.fullmatch(name):
            game.tags[name] = value


def _record(game: pbn.Game) -> Record:
    tags = {name: value for name, value in game.tags.items() if not _HEADING.fullmatch(name)}
    record = Record(tags, [game.tag(name) for name in NAMES], {"boards": "1"}, [])
    try:
        board = Replay(game)
    except Fault as error:
        return record._replace(fault=str(error))
    try:
        board.run()
    except Fault as error:
        record = record._replace(fault=str(error))
    scores = board.rules.outcome(board.state)
    return record._replace(
        options=board.options, plays=board.plays, scores=scores, shuffles=[board.pack], listed=board.listed
    )
