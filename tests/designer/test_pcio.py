import json
from collections import Counter
from zipfile import ZipFile

import pytest

from pot.errors import PotError
from pot_designer.importing import pcio
from pot_designer.importing.tabletop import zipped as zips
from tests.designer.samples import sample
from tests.designer.tabletops import accounted, brought, names, showing, zipped

DECK = {
    "id": "d",
    "type": "cardDeck",
    "cardTypes": {
        "a": {"label": "{Ace}", "image": "/img/a.svg"},
        "b": {"label": "Two", "image": "/img/b.svg"},
    },
    "faceTemplate": {"objects": [{"type": "text", "valueType": "dynamic", "value": "label"}]},
    "backTemplate": {"objects": [{"type": "image", "valueType": "dynamic", "value": "image"}]},
}


def card(design, **more):
    return {"type": "card", "deck": "d", "cardType": design, **more}


def room(folder, *widgets):
    return brought(pcio, zipped(folder / "room.pcio", {"widgets.json": widgets}), folder)


@pytest.mark.parametrize(
    ("name", "pieces"), [("text-cards", 87), ("skitgubbe-schema6", 66), ("sidi-birani", 62)]
)
def test_every_widget_of_a_sample_is_in_the_report(name, pieces, tmp_path):
    path = sample(f"pcio/{name}.pcio")
    imported, game = brought(pcio, path, tmp_path)
    with ZipFile(path) as archive:
        sorts = Counter(widget["type"] for widget in json.loads(archive.read("widgets.json")))
    assert sorts <= accounted(imported)
    assert len(game.starts) == pieces


def test_a_pile_keeps_its_order_its_words_and_its_secrets(tmp_path):
    pile = {"id": "p", "type": "holder", "label": "Stock"}
    _, game = room(tmp_path, DECK, pile, card("a", parent="p", z=2), card("b", parent="p", z=1))
    assert names(game, "stock") == ["Two", "{Ace}"]
    assert len({showing(game, start) for start in game.starts}) == 1


def test_a_players_cards_go_to_a_hand(tmp_path):
    _, game = room(tmp_path, DECK, {"id": "h", "type": "hand"}, card("b", parent="h", owner="someone"))
    assert names(game, "hand:1") == ["Two"]


def test_widgets_that_say_almost_nothing_still_come_across(tmp_path):
    sorts = "card", "dice", "counter", "labelText", "board", "spinner", "novelty"
    _, game = room(tmp_path, *({"type": sort, "x": "left", "width": -1} for sort in sorts))
    assert len(game.starts) == len(sorts)


def test_a_bad_file_is_refused_with_the_cause(tmp_path, monkeypatch):
    monkeypatch.setattr(zips, "MAX_UNZIPPED", 1000)
    (text := tmp_path / "text.pcio").write_text("words")
    for path, cause in (
        (text, "not a zip"),
        (zipped(tmp_path / "other.pcio", {"other": b""}), "no widgets.json"),
        (zipped(tmp_path / "cut.pcio", {"widgets.json": b"[{"}), "not JSON"),
        (zipped(tmp_path / "big.pcio", {"widgets.json": bytes(2000)}), "when unzipped"),
    ):
        with pytest.raises(PotError, match=cause):
            brought(pcio, path, tmp_path)


def test_a_spread_stays_in_sight_unless_a_deck_lives_in_it(tmp_path):
    spreads = [{"id": key, "type": "holder", "layoutType": "spread", "r": 90} for key in ("home", "row")]
    _, game = room(
        tmp_path, DECK | {"parent": "home"}, *spreads, card("a", parent="row"), card("b", parent="home")
    )
    assert (names(game, "table"), names(game, "deck")) == (["space", "{Ace}"], ["Two"])
    assert game.containers["deck"].angle == 90


def test_the_sites_own_pieces_keep_their_colours(tmp_path):
    pegs = {key: {"image": f"/img/pieces/pegs/{key}.svg"} for key in ("red", "peach")}
    deck = DECK | {"cardTypes": pegs, "faceTemplate": DECK["backTemplate"], "backTemplate": None}
    checker = {"type": "gamePiece", "pieceType": "checkers", "color": "blue"}
    imported, game = room(
        tmp_path, deck, *(card(key, type="piece") for key in pegs), checker, checker | {"kinged": True}
    )
    assert len({showing(game, start) for start in game.starts}) == 4
    assert not +imported.left


def test_styles_and_limits_are_reported_and_make_no_pieces(tmp_path):
    styled = {"type": "counter", "counterMax": 9, "mainOutlines": [{"size": 2}]}
    imported, game = room(
        tmp_path, None, {"id": "only-a-style"}, {"type": "timer"}, styled, {"type": "separator"}
    )
    assert names(game, "table") == ["line", "counter"]
    assert imported.left["widgets without their fonts, outlines or backgrounds"] == 1
    assert imported.left["widgets without their limits or links to a seat"] == 1


def test_a_room_that_was_zipped_again_in_its_folder_imports(tmp_path):
    members = {"room/widgets.json": [DECK, card("a")], "__MACOSX/room/._widgets.json": b""}
    assert len(brought(pcio, zipped(tmp_path / "a.pcio", members), tmp_path)[1].starts) == 1
