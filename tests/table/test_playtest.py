"""The designer's Play, with a second player's real window at the table."""

from random import Random

import pytest
from PySide6.QtCore import QPointF

from pot.client import host
from pot.model.requests import Draw
from pot.protocol.invite import Invite
from pot.table import sprites
from pot.table.fan import Fan
from pot.table.replay import ReplayWindow
from pot.table.tickets import Ticket
from pot_designer.editing.document import Document
from pot_designer.editing.playtest import Playtest
from tests.package.making import Maker, svg
from tests.table.sitter import Sitter, press, until
from tests.table.test_monkey import SEEDS, STEPS, Monkey, assert_true_to_its_view, in_common, meddle, workshop

GAME = """
players: [2, 3]
pieces:
  cards:
    rows: cards.csv
    in: deck
    face: [{image: "{key}.svg"}, {text: "{name} {cost}"}]
    back: back.svg
containers:
  deck: {facing: down}
"""
NAMES = "ant", "bee", "cat", "dog"


def sheet(*rows):
    return "key,name,cost\n" + "".join(f"{name},{name},{cost}\n" for name, cost in rows)


@pytest.fixture
def playtest(app, tmp_path):
    art = {f"{name}.svg": svg(f"<desc>{name}</desc>") for name in (*NAMES, "back")}
    document = Document(
        Maker(tmp_path).write(GAME, art | {"cards.csv": sheet(*zip(NAMES, "1111", strict=True))})
    )
    made = Playtest(document, app)
    made.document, made.lines = document, []
    made.said.connect(made.lines.append)
    yield made
    document.close()


def caught_up(playtest, *sitters):
    """Wait for a change on disk to reach the windows."""
    before = len(playtest.lines)
    until(lambda: len(playtest.lines) > before and not playtest.busy)
    for each in sitters:
        until(lambda each=each: each.channel.mirror.package.hash == playtest.document.package.hash)
        each.rest()


def test_a_saved_sheet_redraws_one_card_in_another_players_window(app, playtest, tmp_path, monkeypatch):
    playtest.start(all_seats=False)
    until(lambda: not playtest.busy)
    ann = Sitter(playtest.visit)
    bob = Sitter(app.join(Invite.parse(ann.visit.ticket.invite)))
    assert "Playtest" in bob.window.bar.status.text() and "This is a playtest" in bob.log[-1]
    bob.channel.ask(Draw("deck", 2, "table", (100, 0), facing="up"))
    bob.channel.ask(Draw("deck", 2))
    bob.answered()
    bob.tabletop.common.zoom(1.5)
    bob.tabletop.common.pan(QPointF(30, 0))
    bob.tabletop.select([bob.table[0].handle])
    bob.rest()

    def state():
        cards = [(card.handle, bob.name(card), card.x) for card in bob.hand + bob.table]
        for handle, *_ in cards:
            assert (
                bob.tabletop.surface_of(handle).area.sprite(handle).look.face == bob.view.pieces[handle].face
            )
        return cards, bob.tabletop.common.camera, bob.tabletop.selection

    before, drawn, draw = state(), [], sprites.dressed

    def noting(painter, face, *rest):
        if painter is bob.tabletop.sprites.painter:
            drawn.append(face.layers[-1].text)
        return draw(painter, face, *rest)

    monkeypatch.setattr(sprites, "dressed", noting)
    (tmp_path / "cards.csv").write_text(sheet(("cat", 7), ("ant", 1), ("dog", 1), ("bee", 1)))
    caught_up(playtest, ann, bob)
    assert (state(), drawn, bob.log[-1]) == (before, ["cat 7"], "The host revised the game, changing cat")
    (tmp_path / "bee.svg").write_text(svg())
    caught_up(playtest, ann, bob)
    assert (state(), drawn) == (before, ["cat 7", "bee 1"])
    monkeypatch.setattr(sprites, "dressed", draw)

    (tmp_path / "cards.csv").write_text(sheet(("yak", 1)))
    caught_up(playtest)
    assert playtest.lines[-1].startswith("The table stays as it is: ") and "yak.svg" in playtest.lines[-1]
    (tmp_path / "cards.csv").write_text(sheet(("ant", 2)))
    caught_up(playtest, ann, bob)
    assert ([bob.name(card) for card in bob.hand + bob.table], bob.tabletop.selection) == (["ant"], [])

    bob.channel.ask(Draw(bob.channel.hand, 1, "deck"))
    bob.answered()
    replay = ReplayWindow(bob.window, bob.channel)
    replay.show()
    until(lambda: replay.past)
    replay.slider.setValue(1)
    until(lambda: replay.past.step == 1 and not replay.tabletop.busy)
    faces, shown = replay.tabletop.sprites.faces, replay.tabletop.common.area.pieces.values()
    assert sorted(faces[sprite.look.face].layers[-1].text for sprite in shown) == ["cat 1", "dog 1"]
    replay.close()

    with playtest.document.editing("Lay hands out freely") as edit:
        edit.set(("hand", "fanned"), False)
        edit.set(("rules",), edit.add_file("rules.md", b"# Rules"))
    playtest.document.save()
    window = until(lambda: bob.visit.window is not bob.window and bob.visit.window)
    assert not isinstance(window.tabletop.private.area, Fan) and window.panel.tabText(4) == "Rules"


def test_play_again_goes_on_with_the_table_unless_the_choices_differ_and_leaves_nothing_behind(app, playtest):
    crashed = Ticket("Ann", playtest=True, hosted=True)
    crashed.home.mkdir()
    crashed.save()
    playtest.start(all_seats=False)
    until(lambda: not playtest.busy)
    first = playtest.visit
    ann = Sitter(first)
    with playtest.document.editing("Rename") as edit:
        edit.set(("name",), "Unsaved")
    playtest.start(all_seats=False)
    until(lambda: ann.channel.game.name == "Unsaved" and not playtest.busy)
    assert app.visits == [first] and not first.ticket.game
    with playtest.document.editing("Import the sheet again") as edit:
        edit.write_file("cards.csv", sheet(("ant", 1)).encode())
    until(lambda: ann.view.summaries["deck"].count == 1)

    bob = Sitter(app.join(Invite.parse(first.ticket.invite)))
    until(lambda: len(ann.channel.mirror.people.present) == 2)
    playtest.document.show(3, {})
    playtest.start(all_seats=True)
    press(ann.window, "End it")
    until(lambda: playtest.visit not in (first, None) and not playtest.busy)
    second = playtest.visit
    assert second.window.channel.mirror.me.seats == (1, 2, 3)
    second.window.leave()
    homes = [each.home for each in (crashed, first.ticket, second.ticket)]
    assert not any(home.exists() or home.with_suffix(".json").exists() for home in homes)
    assert not bob.visit.ticket.game


EDITS = [
    ("ace: {}, two: {}, three: {}, ", "three: {count: 3}, "),
    ("eight: {}", "eight: {count: 4}"),
    ("back: back.svg", "back: chip.svg"),
    ("board: true", "board: true, at: [40, 40]"),
    ("  discards: {at: [-300, 100], facing: up}\n", ""),
    (", supply: chip", ""),
    ("size: 900", "size: 1000"),
    ("  man: {size: 20, face: man.svg, at: [a1, b2]}\n", ""),
]


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_revision_in_the_middle_of_anything_leaves_a_window_true(app, server, tmp_path, seed):
    rng, manifest = Random(seed), workshop(tmp_path) / "package.yaml"
    first = manifest.read_text()
    with host(tmp_path, server=server.invite, playtest=True) as script:
        sitter = Sitter(app.join(Invite.parse(script.invite)))
        monkey = Monkey(sitter, rng)
        for step in range(STEPS):
            meddle(script, rng) if rng.random() < 0.15 else monkey.act()
            if step % 12 == 0:
                text = first
                for old, new in rng.sample(EDITS, 3):
                    text = text.replace(old, new)
                manifest.write_text(text)
                script.revise(tmp_path)
            until(lambda: True)
        monkey.let_go()
        sitter.answered()
        until(lambda: not (script.mirror.held or sitter.channel.mirror.held))
        until(lambda: sitter.channel.mirror.package.hash == script.mirror.package.hash)
        until(lambda: in_common(sitter) == in_common(script))
    sitter.rest()
    assert_true_to_its_view(sitter)


def test_play_offers_new_rules_to_those_at_the_table_and_keeps_their_invite(app, playtest):
    playtest.start(all_seats=False)
    until(lambda: not playtest.busy)
    ann = Sitter(playtest.visit)
    bob = Sitter(app.join(Invite.parse(ann.visit.ticket.invite)))
    until(lambda: len(ann.channel.mirror.people.present) == 2)
    with playtest.document.editing("Write rules") as edit:
        edit.set(("written",), edit.add_file("rules.txt", b"move Draw\n    draw 1 from deck\n"))

    playtest.start(all_seats=False)

    assert until(lambda: bob.channel.mirror.proposal).what == "enforce"
    assert playtest.visit is ann.visit


def test_a_sheet_saved_while_the_game_has_a_problem_arrives_once_that_is_mended(playtest, tmp_path):
    playtest.start(all_seats=True)
    until(lambda: not playtest.busy)
    ann = Sitter(playtest.visit)
    with playtest.document.editing("Slip") as edit:
        edit.set(("players",), "some")
    (tmp_path / "cards.csv").write_text(sheet(("ant", 1)))
    until(lambda: playtest.lines[-1].startswith("The table stays as it is"))

    playtest.document.undo_stack.undo()

    until(lambda: ann.view.summaries["deck"].count == 1)
