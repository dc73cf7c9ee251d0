"""`python -m tests.stored.make NAME` adds a folder with one file of each kind that POT stores.

Run it when a format changes. Never change an earlier folder: every later POT must open all of them.
"""

import json
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from pot import package as packages
from pot.client import host, join, proofs
from pot.client.club import upload
from pot.model import requests
from pot.protocol import lobby
from pot_server import backup
from pot_server.club import moderation
from tests.club.clubhouse import Clubhouse
from tests.serving import eventually

SOURCES = {
    "package.yaml": """\
format: 1
name: Orchard
about: Pick the most fruit.
players: [2, 3]
rules: rules.md
written: rules.txt
pieces:
  cards:
    rows: cards.csv
    count: "{count}"
    in: deck
    face: [{shape: rect, fill: white}, {text: "{name} ({worth})", size: 8}]
    back: back.svg
  seed: {size: 20, outline: round, face: {shape: round, fill: brown}, at: [0, 150]}
containers:
  deck: {at: [-100, 0], facing: down}
  basket: {at: [100, 0], facing: up}
setup:
  - shuffle: deck
""",
    "cards.csv": "key,name,worth,count\napple,Apple,1,5\npear,Pear,2,4\nmedlar,Nèfle,3,3\n",
    "back.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/></svg>',
    "rules.md": "# Orchard\n\nTake turns to put a card in the basket.\n",
    "rules.txt": """\
variable picked = 0
setup
    shuffle deck
    deal 3 from deck to each hand
move Pick a fruit
    choose card in hand
    move card to basket
    set picked to picked + card.worth
    if not hand
        win "with no cards left"
""",
}


def picture(player):
    """What a seat sees, in terms that need not change with POT."""
    pieces = [f"{player.name_of(each)} {each.x:g},{each.y:g}" for each in player.table]
    return {
        "seat": player.seat,
        "hand": sorted(map(player.name_of, player.hand)),
        "table": sorted(pieces),
        "counts": {place: each.count for place, each in player.view.summaries.items() if each.count},
        "moves": [ply.text for ply in player.mirror.plies],
    }


def contents(package):
    return [package.name, package.hash, sorted(package.files), len(package.game(2).starts)]


def play(players, moves=99):
    """Each plays their first legal move, until the game is over. On return all have heard of the last."""
    for _ in range(moves):
        if not (waiting := players[0].mirror.standing.waiting):
            return
        [mover] = (each for each in players if each.seat == waiting[0])
        mover.wait_until(lambda mover=mover: mover.moves, 10)
        mover.play(mover.moves[0])
        for each in players:
            each.wait_until(lambda each=each, mover=mover: each.mirror.plies == mover.mirror.plies)


def dealt(players):
    for each in players:
        each.wait_until(lambda each=each: any("share of luck" in line for line in each.log))


def save(path, game, options):
    with host(game, 2, options, name="Ann") as ann, join(ann.invite, "Bob") as bob:
        if path.stem != "python":
            dealt([ann, bob])
        if ann.mirror.standing:
            play([ann, bob], 3)
        else:
            ann.deal("deck", 2)
            ann.move(ann.hand[0], 40, 90, "up")
            ann.ask(requests.WriteScore(0, 2, 26))
            ann.ask(requests.WriteLabel("Windfalls", 0, 200))
        with ThreadPoolExecutor() as pool:
            pool.submit(bob.vote)
            ann.save(path)
        return {"Ann": picture(ann), "Bob": picture(bob)}


def run_club(club, folder, package):
    """Three members, one of them banned; a finished game with its proof; and two games under way."""
    ann, bob = club.member("admin", "Ann"), club.member(name="Bob")
    club.login(name="Cyril")
    club.office(lambda sql: moderation.ban(sql, "Cyril", "Spam"))
    club.befriend(ann.me.id, bob.me.id)
    ann.ask(lobby.Chat("Who is for a game?"))
    shelved, tables = upload(ann.login, package).result().game, {}
    for title, game, moves in ("over", shelved, 99), ("written", shelved, 3), ("python", "tic-tac-toe", 3):
        table = ann.ask(lobby.CreateTable(game, 2, title=title)).table
        with ann.join(table) as first, bob.join(table) as second:
            if game == shelved:
                dealt([first, second])
            play([first, second], moves)
            if title == "over":
                assert first.verify().fair
                proofs.export(first.mirror.proved.path, folder / "over.potproof")
            tables[title] = {"Ann": picture(first), "Bob": picture(second)}
    eventually(lambda: ann.ask(lobby.ListRatings(member=ann.me.id)))
    [rating] = ann.ask(lobby.ListRatings(member=ann.me.id))
    return {"invite": club.invite, "tables": tables, "rating": rating.rating}


def make(folder, scratch):
    folder.mkdir()
    (source := scratch / "orchard").mkdir()
    for name, text in SOURCES.items():
        (source / name).write_text(text, encoding="utf-8")
    package, game = packages.load(source), folder / "orchard.pot"
    game.write_bytes(package.zipped())
    with Clubhouse(scratch) as club:
        expected = {"package": contents(package), "club": run_club(club, folder, package)}
        backup.back_up(club.served.folder, folder / "backup.zip", 0, lambda *_: None)
        club.served.kill()  # So that the folder has its write-ahead logs.
        shutil.make_archive(str(folder / "data"), "zip", club.served.folder)
    for name, each, rules in ("free", game, "off"), ("written", game, "on"), ("python", "tic-tac-toe", "on"):
        expected[name] = save(folder / f"{name}.potsave", each, {"rules": rules})
    (folder / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        os.environ["POT_HOME"] = name
        make(Path(__file__).with_name(sys.argv[1]), Path(name))
