"""Games with written rules, through real windows."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pot.client.playing import pieces_by_spot
from pot.engine.referee import stage_of
from tests.table.dealing import cards
from tests.table.sitter import LEFT, PLAIN, press, until

MANIFEST = """
format: 1
name: Trial
players: 2
written: rules.txt
pieces:
  cards:
    kinds: {imp: {count: 2}, bolt: {}, wild: {}, spare: {}}
    in: deck
    back: {shape: rect, fill: green}
    face: {text: "{key}"}
  hero: {size: 50, at: [thrones/west, thrones/east], marks: {health: 5}, face: {mark: health}}
grids:
  field: {columns: 3, step: 80, attracts: imp}
  thrones: {points: {west: [-80, -130], east: [80, -130]}, attracts: hero}
containers:
  deck: {facing: down, at: [-220, 0]}
  pile: {facing: up, at: [220, 0]}
"""
RULES = """
setup
    for each card in deck where card.key is not "spare"
        move card to hand
move Summon
    choose card in hand where card.key is "imp"
    choose spot in empty(field), or say "An imp needs a free spot."
    move card to spot
    keep the turn
move Cast
    choose card in hand where card.key is "bolt"
    choose target in pieces(thrones), or say "Aim at a hero."
    lower target.health by 2
    move card to pile
    keep the turn
move Call
    choose card in hand where card.key is "wild"
    choose colour in ["red", "green"]
    move card to pile
    keep the turn
move Draw a card
    require deck
    draw 1 from deck
    keep the turn
"""


@pytest.fixture
def ann(sit, tmp_path):
    (tmp_path / "package.yaml").write_text(MANIFEST)
    (tmp_path / "rules.txt").write_text(RULES)
    return sit(tmp_path, all_seats=True, rules="on")


def spot(sitter, name):
    return stage_of(sitter.channel.game).points[name][1:3]


def ready(sitter):
    sitter.rest()
    until(lambda: sitter.window.play.legal.all)


def test_cards_are_aimed_by_clicks_and_by_drags(ann):
    refusals, window = [], ann.window
    ann.channel.refused.connect(refusals.append)
    ready(ann)
    assert window.sheet.moves.isVisible() and not window.sheet.scores.isVisible()

    ann.click(*cards(ann, ["imp"]))
    assert window.calls.prompt.text() == "Choose where to play it."
    ann.click(spot(ann, "field/b"))
    ready(ann)
    for key in "imp", "bolt":
        ann.drag(*cards(ann, [key]), spot(ann, "field/b"))
        ready(ann)
    assert refusals == ["An imp needs a free spot.", "Aim at a hero."]

    ann.drag(*cards(ann, ["bolt"]), spot(ann, "thrones/east"))
    ready(ann)
    assert pieces_by_spot(ann.view)["thrones/east"].details.marks == {"health": 3}

    ann.click(*cards(ann, ["wild"]))
    press(until(QApplication.activePopupWidget), "Green")
    ready(ann)
    assert [each.text() for each in window.calls.buttons] == ["Draw a card"]
    ann.click("deck")
    ready(ann)
    assert [line.removeprefix("Red ") for line in ann.log[-4:]] == [
        "played imp",
        "played bolt on hero",
        "played wild (green)",
        "chose “Draw a card”",
    ]


def test_a_card_is_aimed_by_keys(ann):
    ready(ann)
    ann.tabletop.select(card.handle for card in cards(ann, ["bolt"]))
    ann.tabletop.common.setFocus()
    ann.key("Up", "Up", "Return")
    ready(ann)

    assert ann.log[-1] == "Red played bolt on hero"


def test_a_second_target_is_clicked_on_the_table(sit, tmp_path):
    aimed = "    choose target in pieces(thrones)\n    lower target.health by 1\n    move card to spot"
    (tmp_path / "package.yaml").write_text(MANIFEST)
    (tmp_path / "rules.txt").write_text(RULES.replace("    move card to spot", aimed))
    ann = sit(tmp_path, all_seats=True, rules="on")

    for clicked, health in ("field/a", 5), ("thrones/east", 4):
        ready(ann)
        ann.drag(cards(ann, ["imp"])[0], spot(ann, "field/b"))
        chooser = until(QApplication.activePopupWidget)
        rings = chooser.rings
        assert not rings.path().isEmpty()
        at = ann.window.mapToGlobal(ann.at(spot(ann, clicked)))
        QTest.mouseClick(chooser, LEFT, PLAIN, chooser.mapFromGlobal(at))
        ready(ann)
        assert not (QApplication.activePopupWidget() or rings.scene())
        assert pieces_by_spot(ann.view)["thrones/east"].details.marks == {"health": health}


def test_a_click_on_a_die_that_may_not_be_rolled_is_told_why(sit, tmp_path):
    die = "  die: {die: true, size: 30, at: field/a, faces: {each: {n: 1..2}, text: '{n}'}}\ngrids:"
    (tmp_path / "package.yaml").write_text(
        MANIFEST.replace("grids:", die).replace("s: imp}", "s: [imp, die]}")
    )
    (tmp_path / "rules.txt").write_text(RULES + 'move Roll\n  require no, or say "Not yet."\n  roll the die')
    ann, refusals = sit(tmp_path, all_seats=True, rules="on"), []
    ann.channel.refused.connect(refusals.append)
    ready(ann)
    ann.click(spot(ann, "field/a"))
    ready(ann)

    assert refusals == ["Not yet."]


MARKET = """
setup
    move (card in deck where card.key is "bolt") to empty(stall)
    move (card in deck where card.key is "wild") to empty(stall)
move Buy
    choose card in pieces(stall)
    require card.key is "bolt", or say "That is too dear."
    move card to pile
    end with scores (12 if player = me else 7)
"""


def test_a_card_on_offer_says_why_it_is_refused_and_final_scores_are_shown(sit, tmp_path):
    stall = "grids:\n  stall: {points: {left: [-50, 120], right: [50, 120]}, attracts: cards}"
    (tmp_path / "package.yaml").write_text(MANIFEST.replace("grids:", stall))
    (tmp_path / "rules.txt").write_text(MARKET)
    ann, _ = sit(str(tmp_path), 2, rules="on")
    until(lambda: ann.window.play.awaited)
    ann.rest()
    ann.click("right")
    ann.answered()
    assert ann.window.toast.text() == "That is too dear."
    ann.drag("left", "pile")
    until(lambda: ann.channel.mirror.standing.scores)
    assert ann.window.sheet.status.text().endswith("\nRed 12 · Blue 7")


def test_a_market_on_a_round_table_lies_in_its_place_for_the_seat_that_waits(sit, tmp_path):
    stall = "grids:\n  stall: {points: {left: [-50, 120], right: [50, 120]}, attracts: cards}"
    (tmp_path / "package.yaml").write_text(
        MANIFEST.replace("grids:", f"table: {{outline: round}}\nupright: true\n{stall}")
    )
    (tmp_path / "rules.txt").write_text(MARKET)
    _, bob = sit(str(tmp_path), 2, rules="on")
    bob.rest()
    assert bob.on("left") and bob.on("right")
