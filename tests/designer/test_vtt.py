import pytest

from pot.errors import PotError
from pot_designer.importing import vtt
from tests.designer.samples import sample
from tests.designer.tabletops import accounted, brought, names, png, showing, zipped


def room(folder, state, **assets):
    members = {"0.json": state} | {f"/assets/{name}": data for name, data in assets.items()}
    return brought(vtt, zipped(folder / "game.vtt", members), folder)


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("Chess", {"holder": 64, "basic": 32}),
        ("Hearts", {"card": 104, "basic": 34, "button": 26, "holder": 13, "seat": 7, "label": 7, "pile": 2}),
        (
            "Dominoes",
            {"card": 164, "button": 26, "seat": 10, "label": 10, "basic": 6, "holder": 5, "deck": 1},
        ),
    ],
)
def test_every_widget_of_a_sample_is_in_the_report(name, counts, tmp_path):
    imported, _ = brought(vtt, sample(f"vtt/{name}.vtt"), tmp_path)
    assert {sort: accounted(imported)[sort] for sort in counts} == counts


def test_cards_lie_in_their_holder_and_missing_art_gives_none_away(tmp_path):
    face = {"objects": [{"type": "image", "dynamicProperties": {"value": "image"}}]}
    designs = {"{a}": {"image": "/i/a.svg"}, "b": {"image": "/i/b.svg"}}
    state = {
        "deck": {"type": "deck", "cardTypes": designs, "faceTemplates": [face, face]},
        "stock": {"type": "holder"},
        "pile": {"type": "pile", "parent": "stock"},
    } | {key: {"type": "card", "deck": "deck", "cardType": key, "parent": "pile"} for key in designs}
    _, game = room(tmp_path, state)
    assert names(game, "stock") == ["{a}", "b"]
    assert len({showing(game, start) for start in game.starts}) == 1


def test_a_widget_lies_where_its_parent_puts_it(tmp_path):
    mat = {"x": 600, "y": 400, "width": 400, "height": 200, "rotation": 90, "image": "/assets/mat"}
    imported, game = room(tmp_path, {"mat": mat, "pawn": {"parent": "mat", "x": 250, "y": 50}}, mat=png())
    assert [(start.x, start.y, start.angle) for start in game.starts] == [(0, 0, 90), (0, 55, 90)]
    assert list(imported.files.values()) == [png()]


def test_a_drawing_that_a_package_may_not_hold_becomes_a_placeholder(tmp_path):
    drawing = b'<svg xmlns="http://www.w3.org/2000/svg"><script/></svg>'
    imported, game = room(tmp_path, {"pawn": {"image": "/assets/pawn"}}, pawn=drawing)
    assert (imported.files, len(game.starts)) == ({}, 1)
    assert "placeholders" in imported.report()[-1]


@pytest.mark.parametrize(
    ("state", "cause"), [([1], "not from VirtualTabletop.io"), ({"a": {"parent": "a"}}, "inside themselves")]
)
def test_a_bad_file_is_refused_with_the_cause(state, cause, tmp_path):
    with pytest.raises(PotError, match=cause):
        room(tmp_path, state)
