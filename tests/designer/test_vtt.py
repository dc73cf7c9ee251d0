from base64 import b64encode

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


def sizes(game):
    return {
        kind.name: (game.faces[kind.faces[0]].width, game.faces[kind.faces[0]].height) for kind in game.kinds
    }


def test_inheritance_passes_down_a_chain_and_leaves_out_what_it_is_told_to(tmp_path):
    state = {
        "grandchild": {"inheritFrom": "child"},
        "child": {"inheritFrom": {"model": ["!height"]}},
        "cousin": {"inheritFrom": {"model": "height"}},
        "model": {"width": 200, "height": 400, "inheritFrom": "model"},
    }
    found = sizes(room(tmp_path, state)[1])
    assert (found["grandchild"], found["cousin"]) == ((110, 55), (55, 220))


def test_a_scale_reaches_a_widgets_children(tmp_path):
    _, game = room(tmp_path, {"mat": {"scale": 2}, "pawn": {"parent": "mat", "x": 100}})
    assert sizes(game) == {"mat": (110, 110), "pawn": (110, 110)}
    assert game.starts[1].x - game.starts[0].x == 110


def test_pieces_keep_their_colours_and_the_face_that_shows(tmp_path):
    drawing = b'<svg xmlns="http://www.w3.org/2000/svg"><rect width="9" height="9" fill="INK"/></svg>'
    meeple = {"image": "/assets/meeple", "svgReplaces": {"INK": "team"}}
    checker = {"faces": [{"classes": "checkersPiece"}, {"classes": "checkersPiece crowned"}]}
    state = {"a": meeple | {"team": "red"}, "b": meeple | {"team": "hsl(240, 100%, 50%)"}}
    state |= {"c": checker, "d": checker | {"color": "red"}, "e": checker | {"activeFace": 1}}
    imported, game = room(tmp_path, state, meeple=drawing)
    assert list(imported.files.values()) == [drawing.replace(b"INK", ink) for ink in (b"#ff0000", b"#0000ff")]
    assert len({showing(game, start) for start in game.starts}) == 5


def test_a_square_for_pawns_is_a_snap_point_above_the_backdrop(tmp_path):
    state = {
        "square": {"type": "holder", "dropTarget": {"type": None}, "css": "background: #888"},
        "backdrop": {"layer": -4, "movable": False, "css": {"background": "tan"}},
        "pawn": {"parent": "square"},
    }
    _, game = room(tmp_path, state)
    assert (names(game, "table"), len(game.grids)) == (["backdrop", "space", "pawn"], 1)


def test_what_one_seat_alone_sees_stays_private(tmp_path):
    state = {key: {"type": "seat", "index": index} for index, key in enumerate("ab")}
    state |= {"screen": {"type": "holder", "onlyVisibleForSeat": ["b"]}, "role": {"parent": "screen"}}
    assert names(room(tmp_path, state)[1], "hand:2") == ["role"]


def test_html_keeps_its_words_and_lost_css_is_counted(tmp_path):
    words = {"type": "html", "value": "<b>Cost</b> ${PROPERTY cost}", "css": "text-shadow: 0 0 2px red"}
    state = {
        "_meta": {"info": {"ruleText": "<p>Draw &amp; play.</p>"}},
        "deck": {"type": "deck", "cardTypes": {"a": {"cost": 3}}, "faceTemplates": [{"objects": [words]}]},
        "card": {"type": "card", "deck": "deck", "cardType": "a"},
        "plain": {"css": "color: red;", "image": "data:image/png;base64," + b64encode(png()).decode()},
    }
    imported, game = room(tmp_path, state)
    assert game.faces[game.kinds[0].faces[0]].layers[-1].text == "Cost 3"
    assert list(imported.files.values()) == [b"Draw & play.", png()]
    assert imported.left["widgets without some of their CSS"] == 1


def test_a_widget_whose_faces_are_all_blank_is_a_placeholder(tmp_path):
    assert names(room(tmp_path, {"token": {"faces": [{}, {}], "activeFace": 1}})[1], "table") == ["token"]


def test_a_faces_properties_beat_the_decks_defaults_which_never_turn_a_card(tmp_path):
    words = [{"type": "text", "dynamicProperties": {"value": name}} for name in ("side", "rank")]
    faces = [{"objects": []}, {"objects": words, "properties": {"side": "front", "rank": "none"}}]
    deck = {"type": "deck", "cardTypes": {"a": {"rank": "ace"}}, "faceTemplates": faces}
    deck["cardDefaults"] = {"side": "back", "activeFace": 1}
    _, game = room(tmp_path, {"d": deck, "a": {"type": "card", "deck": "d", "cardType": "a"}})
    assert [layer.text for layer in game.faces[game.kinds[0].faces[0]].layers[1:]] == ["front", "ace"]
    assert showing(game, game.starts[0]) == game.kinds[0].back_face


def test_a_die_may_spell_its_faces_and_a_spinner_shows_its_value(tmp_path):
    spinner = {"type": "spinner", "options": ["x", "y"], "value": "y"}
    _, game = room(tmp_path, {"a": {"type": "dice", "faces": "ABC"}, "b": spinner})
    assert [(len(game.kinds[start.kind].faces), start.side) for start in game.starts] == [(3, 0), (2, 1)]
