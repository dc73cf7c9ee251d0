"""What is played at the tables. A script works out each request when its turn comes."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pot.client import join, saves
from pot.client.connection import RefusedError
from pot.engine import hosting
from pot.engine.bots import AddBot, BeBot, Hint, RemoveBot
from pot.engine.consent import Propose
from pot.engine.players import Say, Sit, Unseat
from pot.engine.pressing import Press
from pot.engine.refereeing import Act, Resign, Resume
from pot.engine.rewriting import Rewrite
from pot.engine.undoing import Redo, Undo
from pot.model import requests as r
from pot.model.game import COMMON
from tests.bench import CannotMeasure
from tests.bench._wire.meter import Party, Step, catch_up


def write_deck(folder: Path, cards: int, buttons: bool = False) -> Path:
    """A deck with fifty faces, and a counter."""
    folder.mkdir()
    for name in [*range(50), "back"]:
        (folder / f"c{name}.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>')
    (folder / "package.yaml").write_text(f"""
format: 1
name: Deck
players: [2, 8]
table: {{size: 4000}}
pieces:
  counter: {{size: 20, marks: {{points: 0}}, face: [{{mark: points}}], count: 8}}
  cards:
    size: [63, 88]
    face: "{{key}}.svg"
    back: cback.svg
    in: deck
    count: {cards // 50}
    kinds: {{{", ".join(f"c{kind}: {{}}" for kind in range(50))}}}
containers:
  deck: {{at: [-300, 0], facing: down}}
  discards: {{at: [-300, 100]}}
setup:
  - shuffle: deck
{"written: rules.txt" * buttons}
""")
    if buttons:
        (folder / "rules.txt").write_text("button Deal\n    deal 5 from deck to each hand\n")
    return folder


def handling(party: Party, game: Path, cards: int) -> Iterator[Step]:
    """Every request for the table, with the whole deck wherever it can take so much."""
    yield Step("open a table", lambda: party.open(game, 2))
    yield party.step("", party.join)
    me, ask = party.players[0], party.ask

    def held() -> list[int]:
        return [piece.handle for piece in me.hand]

    def laid() -> list[int]:
        return [piece.handle for piece in me.table if me.view.game.traits[piece.face].card]

    yield ask("shuffle", r.Shuffle("deck"))
    yield ask("cut", r.Cut("deck"))
    yield ask("search", r.Search("deck"))
    yield ask("deal", r.Deal("deck", cards // 2))
    yield ask("gather", r.Gather("deck"))
    yield ask("draw one", r.Draw("deck"))
    yield ask("draw", r.Draw("deck", cards - 1))
    yield ask("show", r.Show(held(), [2]))
    yield ask("seal", r.Seal(held()))
    yield ask("unseal", r.Unseal())
    yield ask("move", r.Move([(each, at % 100, at // 100) for at, each in enumerate(held())], COMMON, "down"))
    yield ask("move one", r.Move([(laid()[0], 5, 5)]))
    yield ask("rotate", r.Rotate(laid(), 90), 1)
    yield ask("peek", r.Peek(laid()))
    yield ask("flip", r.NextFace(laid()), 1)
    yield ask("roll", r.Roll(laid()))
    yield ask("set a face", r.SetFace(laid(), "down"), 1)
    yield ask("raise", r.SetZ(laid(), "top"))
    yield ask("unlock", r.Lock(laid(), False), 1)
    yield ask("group", r.Group(laid()))
    [pile] = me.view.piles
    yield ask("move a pile", r.MovePile(pile, 0, 0), 1)
    yield ask("turn a pile over", r.TurnOver(pile), 1)
    yield ask("spread", r.Spread(pile))
    yield ask("put", r.Put(laid(), "discards"), 1)
    yield ask("pour", r.Pour("discards", "deck"))
    yield ask("set up again", r.Reset(), 1)
    yield ask("mark", r.Mark(me.table[0].handle, "points", 1))
    yield ask("set the clocks", r.SetClocks(600))
    yield ask("pass the turn", r.PassTurn())
    yield ask("stop the clocks", r.RunClocks(False))
    yield ask("write a score", r.WriteScore(0, 1, 10))
    yield ask("write a label", r.WriteLabel("Here", 0, 0))
    yield ask("", r.Draw("deck", cards, COMMON))


def looking_back(party: Party) -> Iterator[Step]:
    """All that rests on a free table's past. Its moves are of all the pieces in the common area."""
    me, asked = party.players[0], party.meter.costs.asked
    yield party.ask("", r.Rotate([piece.handle for piece in me.table][: r.MAX_AT_ONCE], 90))
    yield party.ask("undo", Undo())
    yield party.ask("redo", Redo())
    yield party.ask("", r.Rotate([me.table[0].handle], 90), 1)
    yield party.step("rewind", lambda: (me.undo(), party.agree()))
    yield party.step("join", lambda: party.join("watch"))
    yield Step("replay", lambda: me.replay(me.replay(0).steps * 9 // 10))
    path = party.meter.folder / f"{me.token}.potsave"

    def save() -> None:
        me.ask(Propose("save"))
        party.agree()
        me.wait_until(lambda: me._saved)
        saves.write(path, saves.Save(me.mirror.package, me._saved))

    asked.add("Propose")
    yield party.step("save", save)
    yield Step("open a save", lambda: Party(party.meter).open(path))
    yield party.step(
        "end, and keep the proof", lambda: (me.ask(Propose("end")), party.agree(), proved(party))
    )
    yield verifying(party)


def proved(party: Party) -> None:
    for player in party.players:
        if player.seat:
            player.wait_until(lambda player=player: player.mirror.proved, 120)


def verifying(party: Party) -> Step:
    def verify() -> None:
        if fault := party.players[0].verify().fault:
            raise CannotMeasure(f"the game does not verify: {fault}")

    return Step("verify", verify)


def resuming(invite: str, token: str) -> Iterator[Step]:
    yield Step("resume after a restart", lambda: join(invite, token=token).close())


def chairing(party: Party) -> Iterator[Step]:
    """Every request about the people, at a full table with buttons and spectators."""
    me, ask, last = party.players[0], party.ask, len(party.players) - 1
    package, watcher = me.mirror.package, party.players[last].mirror.me.number
    rules = package.written_text + "\nvariable trial = 1\n"

    def rewrite() -> None:
        me.ask(Rewrite(rules))
        party.agree()
        me.wait_until(lambda: me.mirror.package.written_text == rules)

    party.meter.costs.asked.add("Rewrite")
    yield party.step("rewrite the rules", rewrite)
    yield ask("press a button", Press(me.buttons[0]))
    yield ask("", r.Reset())
    yield ask("", r.Draw("deck", 20, COMMON))
    piece = me.table[0]
    yield party.step("100 moves", lambda: [me.move(piece, at, 0) for at in range(100)])
    yield ask("say", Say("Hello"))
    yield ask("free a seat", Unseat(8))
    yield ask("sit", Sit(8), 7)
    yield ask("hand a seat on", hosting.HandSeat(8, watcher))
    yield ask("", hosting.HandSeat(8, party.players[7].mirror.me.number))
    yield ask("lock the table", hosting.LockTable(), 0)
    yield ask("", hosting.LockTable(False))
    yield ask("hand the table on", hosting.HandHost(party.players[1].mirror.me.number))
    yield ask("withdraw the invites", hosting.WithdrawInvites(), 1)
    party.players.pop()
    yield ask("kick", hosting.Kick(watcher), 1)
    yield ask("readmit", hosting.Readmit(watcher), 1)
    del party.players[8:]
    yield ask("bar spectators", hosting.AllowSpectators(False), 1)
    yield ask("", hosting.AllowSpectators(), 1)
    yield ask("", hosting.HandHost(me.mirror.me.number), 1)


def refereeing(party: Party) -> Iterator[Step]:
    """Every request that needs rules, at a table of chess whose game is over."""
    ask = party.ask
    yield party.step("rematch", lambda: rematch(party))
    white = [player.seat for player in party.players].index(1)
    yield ask("act", Act(party.players[white].moves[0]), white)
    yield ask("ask for hints", Hint(2), 1 - white)

    def resume() -> None:
        with suppress(RefusedError):  # Only faulty rules pause a table.
            party.players[0].ask(Resume())

    party.meter.costs.asked.add("Resume")
    yield Step("refuse to resume", resume)
    yield party.step("resign, and keep the proof", lambda: resign(party))
    yield verifying(party)
    yield ask("be a bot", BeBot(), 1)
    seat = party.players[1].seat
    yield ask("", Unseat(seat))
    yield ask("add a bot", AddBot(seat))
    yield ask("remove a bot", RemoveBot(seat))


def resign(party: Party) -> None:
    for player in party.players:
        player.mirror.proved = None
    party.ask("", Resign()).work()
    proved(party)


def rematch(party: Party) -> None:
    party.players[0].ask(Propose("rematch"))
    party.agree()
    catch_up(party.players)
