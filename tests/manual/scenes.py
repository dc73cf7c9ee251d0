"""What a page takes for granted: its reader's files, invites and tables.

A scene has its page's name. It sets things up, yields while the examples run, and may check what they did.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib.metadata import distribution
from pathlib import Path
from random import Random
from zipfile import ZipFile

import ironcalc

from pot import package
from pot.client import host, join
from pot.client.verifying import proofs
from pot.engine.consent import Propose
from pot.runner.loading import variant
from pot_server.settings import Settings
from tests.club.clubhouse import Clubhouse
from tests.designer.tabletops import zipped
from tests.manual.pages import ROOT
from tests.package.making import Maker, svg
from tests.server.inside import running
from tests.serving import Bare, write_game

STORED = ROOT / "tests" / "stored" / "1"


@contextmanager
def _server():
    """Gives its invite."""
    with running(Path("server").absolute()) as server:
        yield str(server.invite())


def _workbook():
    book = ironcalc.create("cards")
    for row, cells in enumerate([("Name", "Count"), ("Goblin", "3"), ("Knight", "2")], 1):
        for column, cell in enumerate(cells, 1):
            book.set_user_input(0, row, column, cell)
    book.save_to_xlsx("cards.xlsx")


def designing(reader, request):
    write_game(Path("my-game"))
    _workbook()
    yield


def faces(reader, request):
    def check(face):
        card = "pieces:\n  card:\n    fields: {rules: 'Gain [coin].'}\n" + re.sub(r"(?m)^(?=.)", "    ", face)
        assert "art/coin.svg" in Maker(Path("game"))(card, {"art/coin.svg": svg()}).files

    reader.special["face:"] = check
    yield


def packages(reader, request):
    def check(skins):
        pieces = "pieces: {board: {face: art/board.svg}, ace: {face: art/cards/ace.svg}}\n"
        names = "art/board.svg", "art/cards/ace.svg", "art/large/ace.svg"
        art = {name: svg().replace("/>", f"/><!--{name}-->") for name in names}
        art["art/plain-board.png"] = (ROOT / "docs" / "table.png").read_bytes()
        assert set(art) <= set(Maker(Path("game"))(pieces + skins, art).files)

    reader.special["skins:"] = check
    yield


def fair_play(reader, request):
    with _server() as server, host("dice", 2, server=server) as ann, join(ann.invite) as bob:
        ann.ask(Propose("end"))
        bob.vote()
        assert ann.verify().fair
    reader.swaps |= {"FILE": shlex.quote(str(proofs()[-1])), "TO": "copy.potproof"}
    yield
    assert Path("copy.potproof").exists()


def history(reader, request):
    shutil.copy(STORED / "free.potsave", "evening.potsave")
    reader.names["host"] = host
    with _server() as reader.swaps["INVITE"]:
        yield


def importing(reader, request):
    _workbook()
    homes = "".join(f"N:Home {n}\nT:1:1:1\nE@0:1\nF:START\n" for n in (1, 2, 3))
    Path("cards.txt").write_text(homes + "N:Mill\nT:2:2:1\nE@0:24@2:1\n")
    yield
    assert len(package.load("my-game.pot").game().starts) == 5


def importing_tabletops(reader, request):
    Path("save.json").write_text(json.dumps({"ObjectStates": [{"Name": "Die_6"}]}))
    zipped(Path("room.pcio"), {"widgets.json": [{"type": "dice"}]})
    zipped(Path("game.vtt"), {"0.json": {"pawn": {"x": 100, "y": 100}}})
    yield


def importing_vassal(reader, request):
    pawn = '<PieceSlot entryName="Pawn" width="25" height="25">+/null/piece;;;;Pawn/</PieceSlot>'
    Path("buildFile.xml").write_text(f"<VASSAL.build.GameModule>{pawn}</VASSAL.build.GameModule>")
    Path("pictures").mkdir()
    with ZipFile("game.vmod", "w") as module:
        module.write("buildFile.xml")
    yield


def lobby_protocol(reader, request):
    with Clubhouse(Path.cwd(), "--access", "open") as club:
        reader.names["invite"] = club.invite
        yield


def playing_with_bots(reader, request):
    def seat_a_bot(line):
        with ThreadPoolExecutor() as thread:
            ann.play(ann.moves[0])
            ended = thread.submit(reader.type, line)
            ann.wait_until(lambda: len(ann.mirror.plies) == 2 or ended.done())
            ann.kick("random")
            assert len(ann.mirror.plies) == 2, ended.result()

    with _server() as server, host("tic-tac-toe", server=server) as ann:
        reader.swaps |= {"NAME": "random", " N]": " 2]", "SECONDS": "1", "INVITE": ann.invite}
        reader.special["pot bot"] = seat_a_bot
        yield


def playing_with_rules(reader, request):
    with _server() as server, host("four-in-a-row", server=server) as ann, join(ann.invite) as bob:
        reader.names |= {"ann": ann, "bob": bob}
        before = bob.mirror.package.written_text
        yield
        bob.wait_until(lambda: bob.mirror.package.written_text != before)


def playtesting(reader, request):
    write_game(Path("my-game"))
    reader.names["host"] = host
    yield


def protocol(reader, request):
    def converse(text):
        """The numbers and secrets are only examples, so the server's answers are held to their fields."""
        for arrow, line in re.findall(r"(.) (.*)", text):
            shown = json.loads(line.replace(",…", ""))
            if arrow == "→":
                own = {"secret": client.invite.secret, "token": "0" * 32} if shown["is"] == "hello" else {}
                client.send(shown | own)
            else:
                assert shown.keys() <= client.until(shown["is"]).keys()

    with Clubhouse(Path.cwd()) as club, Bare(club.served.open("cards", 2)) as client:
        reader.special["→"] = converse
        yield


def records(reader, request):
    game = '[White "{}"]\n[Black "{}"]\n\n{}\n\n'
    games = ("Ann", "Bob", "1. f3 e5 2. g4 Qh4# 0-1"), ("Cy", "Di", "1. e4 e5 2. Ke3 *")
    Path("club.pgn").write_text("".join(game.format(*each) for each in games))
    yield


def relay(reader, request):
    # A host who uses a relay listens on every network, where a test may not.
    request.getfixturevalue("monkeypatch").setattr("pot.client.hosting.HomeServer._widen", lambda self: None)
    with Clubhouse(Path.cwd(), "--relay") as club:
        reader.names["RELAY_INVITE"] = club.invite
        yield


def running_a_club(reader, request):
    def lose_and_restore(text):
        back_up, restore = text.splitlines()
        assert reader.type(back_up)[0] == 0
        shutil.rmtree(Settings().folder)
        assert reader.type(restore)[0] == 0

    def move(line):
        database = request.getfixturevalue("database")
        line = re.sub(r"postgresql://\S+", database, line).replace("/var/lib/pot", str(Settings().folder))
        assert reader.type(line)[0] == 0

    reader.swaps["/backups/"] = ""
    reader.special |= {"pot admin backup": lose_and_restore, "pot admin move": move}
    yield


def training(reader, request):
    yield
    rules = variant("lora", None, {"game": "no-reds"}).rules
    state = rules.start(Random(0))
    [seat] = rules.actors(state)
    assert reader.names["features"](None, rules.observe(state, seat), seat, rules.actions(state, seat)[0])


def contributing(reader, request):
    """The recipes change a copy of the source, so their commands run in processes of their own."""

    def run(text):
        project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
        groups = (
            f"[{group}]\n" + "".join(f"{name} = {value}\n" for name, value in entries.items())
            for group, entries in project["entry-points"].items()
        )
        (installed / "entry_points.txt").write_text("".join(groups))
        for line in text.splitlines():
            assert subprocess.run(line, shell=True, env=os.environ | {"PYTHONPATH": path}).returncode == 0, (
                line
            )

    for name in "pot", "server", "designer", "packages", "tests", "docs":
        shutil.copytree(ROOT / name, name)
    shutil.copy(ROOT / "pyproject.toml", ".")
    (installed := Path("pot_table-0.dist-info")).mkdir()
    (installed / "METADATA").write_text(distribution("pot-table").read_text("METADATA"), encoding="utf-8")
    path = os.pathsep.join(str(Path(name).absolute()) for name in (".", "server", "designer", "packages"))
    python = shlex.quote(sys.executable)
    reader.swaps |= {
        "./run-tests -k nim": f"{python} -m pytest -q tests/packages/test_bundled.py -k nim",
        "./run-tests tests/model tests/engine tests/secrecy/test_two_tables.py tests/server/test_manual.py": (
            f"{python} -m pytest -q tests/model/test_promise.py tests/server/test_manual.py"
            " -k 'Straighten or every_request or every_view'"
        ),
        "./run play": f"{python} -m tests.manual.reader play",
        "./run ": f"{python} -m pot ",
    }
    reader.special |= {python: run, "printf": run}
    yield
    assert len(package.load("goblins").game().starts) == 6
