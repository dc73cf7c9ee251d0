"""The windows that users wait for. Each prepares an input of a given size, yields, and is then measured."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from pot import folders, package
from pot.client.club import Lobby
from pot.model import requests
from pot.protocol.lobby import ListShelf
from pot.table.app import App
from pot.table.lobby.window import LobbyWindow
from pot.table.records.files import open_record
from pot.table.records.window import RecordWindow
from pot.table.replay import ReplayWindow
from pot.table.search import SearchWindow
from pot.table.window import TableWindow
from pot.table.writing.editor import RulesEditor
from pot_designer.importing.imported import Choices
from pot_designer.importing.readers import import_file
from tests.bench._table import games
from tests.bench._windows.gauge import measured, running, until
from tests.bench.club import _Club

_GAME = '[Event "Round {0}"]\n[White "White {0}"]\n[Black "Black {0}"]\n[Result "*"]\n\n{1}*\n\n'
_MOVES = (
    "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O 9. h3 Nb8 10. d4 Nbd7 "
    "11. Nbd2 Bb7 12. Bc2 Re8 13. Nf1 Bf8 14. Ng3 g6 15. a4 c5 16. d5 c4 17. Bg5 h6 18. Be3 Nc5 "
)


def record(app: App, size: str) -> Iterator[None]:
    """Until the first game shows, and all are listed."""
    path = folders.data() / "games.pgn"
    path.write_text("".join(_GAME.format(number, _MOVES) for number in range(int(size))))
    yield
    open_record(app, path, sys.exit)
    [window] = until(lambda: RecordWindow.open)
    until(lambda: window.reel and not window.reel.tabletop.busy and not window.listing.reading)
    assert len(window.listing.records) == int(size)


def replay(app: App, size: str) -> Iterator[None]:
    """Opening it, and going to the middle."""
    window, steps = _seated(app, package.load("chess"), {"rules": "off"}), int(size)
    men = [piece.handle for piece in window.channel.view.pieces.values() if not piece.details.locked]
    for step in range(steps):
        window.channel.ask(requests.Move([(men[step % len(men)], step % 170, step % 130)], snap=False))
        until(lambda: window.channel.unanswered < 100)
    until(lambda: not window.channel.unanswered and not window.tabletop.busy)
    yield
    window.menus.run("replay")
    shown = window.findChild(ReplayWindow)
    until(lambda: shown.tabletop)
    shown.slider.setValue(steps // 2)
    until(lambda: shown.past.step == steps // 2 and not shown.tabletop.busy)


def lobby(app: App, size: str) -> Iterator[None]:
    """Until the first page of so many tables shows, with its pictures."""
    with _Club(folders.data() / "club", int(size), 1) as club:
        with Lobby(club.login) as earlier:
            earlier.ask(ListShelf())  # A server loads its bundled games for its first visitor.
        yield
        window = LobbyWindow(club.login)
        window.show()
        until(lambda: window.tables.rows.cards and not window.pictures.pending)
        yield


def search(app: App, size: str) -> Iterator[None]:
    """Looking inside a deck of different cards, and typing a name."""
    cards = f'card: {{each: {{n: 1..{size}}}, face: {{text: "{{n}}"}}, back: {{text: B}}, in: deck}}'
    game = games.write(folders.data() / "deck", f"pieces:\n  {cards}\ncontainers:\n  deck: {{facing: down}}")
    window = _seated(app, game)
    yield
    shown = SearchWindow(window, window.tabletop, "deck")
    shown.show()
    shown.look()
    until(shown.pieces.count)
    for letter in "42":
        shown.filter.insert(letter)
    until(lambda: 0 < shown.pieces.count() < 200 and not window.tabletop.busy)


def editor(app: App, size: str) -> Iterator[None]:
    """Until a text of so many lines is coloured, checked and told in plain words."""
    game = package.load("pig")
    steps = "".join(f"    if stake.points = {number}\n        raise bank.score by 1\n" for number in range(9))
    text = game.written_text + "".join(f"\nmove Gamble{number}\n{steps}" for number in range(int(size) // 20))
    yield
    window = RulesEditor(game, text)
    window.resize(1280, 720)
    window.show()
    until(lambda: not window.busy)
    assert window.reading.sentences and not window.reading.problems, window.reading.problems


def sample(app: App, path: str) -> Iterator[None]:
    """From its folder to a table at rest, on a server that has yet to start."""
    import_file(Path(path), folder := folders.data() / "imported", Choices())
    yield
    _seated(app, package.load(folder))


def _seated(app: App, game: package.Package, options: dict[str, str] | None = None) -> TableWindow:
    visit = app.play(game, game.default_seats, options or {}, all_seats=False)
    visit.failed.connect(sys.exit)
    until(lambda: visit.window and not visit.window.tabletop.busy)
    return visit.window


if __name__ == "__main__":
    folders.data().mkdir(parents=True, exist_ok=True)
    with running() as app:
        steps, figures = globals()[sys.argv[1]](app, sys.argv[2]), {}
        next(steps)
        with measured(figures):
            next(steps, None)
        steps.close()
    print(json.dumps(figures))
