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
    ("name", "pieces"), [("text-cards", 87), ("skitgubbe-schema6", 60), ("sidi-birani", 61)]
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
