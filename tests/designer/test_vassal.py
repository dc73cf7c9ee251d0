from collections import Counter
from math import dist
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from PySide6.QtGui import QImage

from pot.errors import PotError
from pot.model.face import Picture, Text
from pot_designer.importing import vassal
from pot_designer.importing.imported import Choices
from tests.designer.samples import sample

GIF = bytes.fromhex("47494638396101000100800000000000ffffff2c00000000010001000002024401003b")


def svg(side):
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}"/>'


def slot(name, *traits, image="", states="", tag="PieceSlot"):
    """With no picture it is 25 pixels wide, which makes a pixel a millimetre."""
    types = "\t".join([*traits, f"piece;;;{image};x"])
    return f'<{tag} entryName="{name}" width="25" height="25">+/null/{types}/{states}</{tag}>'


def board(grid="", name="b"):
    return f'<Board name="{name}" width="200" height="100">{grid}</Board>'


@pytest.fixture
def made(tmp_path):
    def make(source, images=None, art=None):
        if isinstance(source, str):
            with ZipFile(tmp_path / "a.vmod", "w", ZIP_DEFLATED) as archive:
                archive.writestr(
                    "buildFile.xml", f"<VASSAL.build.GameModule>{source}</VASSAL.build.GameModule>"
                )
                for name, data in (images or {}).items():
                    archive.writestr(f"images/{name}", data)
            source = tmp_path / "a.vmod"
        imported = vassal.read(source, Choices(art))
        return imported.write(tmp_path / "out").game(), imported

    return make


def test_the_territory_sample_comes_across(made):
    game, imported = made(sample("vassal/territory.vmod"))
    assert sorted(filter(None, imported.came.values())) == [1, 1, 1, 2, 3, 4, 4, 7, 7, 11]
    assert imported.left["pictures that no board, piece or die shows"] == 19 - 11
    assert [seat.name for seat in game.seats] == ["Red", "Gray"]
    assert len(game.grids[0].points) == 25
    assert sum(each.supply is not None for each in game.containers.values()) == 7
    assert sum(kind.die for kind in game.kinds) == 1 + 2 + 3 + 4


def test_the_bushido_sample_comes_across_without_its_pictures(made):
    game, imported = made(sample("vassal/bushido-buildFile.xml"))
    counted = {"maps": 2, "boards": 4, "decks": 2, "cards": 44, "pieces": 80, "set-up stacks": 49}
    assert counted.items() <= imported.came.items()
    assert imported.left["zones, of which only the grids are kept"] == 3
    assert len(game.kinds) == 4 + 44 + 80 + 1
    held = Counter(start.place for start in game.starts if start.place in game.containers)
    assert {game.containers[deck].area: count for deck, count in held.items()} == {"hand:1": 22, "hand:2": 22}
    assert len({game.kinds[s.kind].back_face for s in game.starts if s.place in held}) == 1


@pytest.mark.parametrize("sideways", [False, True])
@pytest.mark.parametrize("x0", [10, 40, -20])
def test_every_hex_of_a_board_has_its_point(made, sideways, x0):
    grid = f'<HexGrid dx="30" dy="34" x0="{x0}" y0="29" sideways="{str(sideways).lower()}"/>'
    game, _ = made(f"<Map><BoardPicker>{board(grid)}</BoardPicker></Map>{slot('a')}")
    for column in range(-3, 9):
        for row in range(-2, 8):
            x, y = (x0 + 30 * column, 29 + 34 * row + column % 2 * 17)[:: -1 if sideways else 1]
            if 0 <= x <= 200 and 0 <= y <= 100:
                assert min(dist(each, (x - 100, y - 50)) for each in game.grids[0].points.values()) < 0.01


@pytest.mark.parametrize("sort", ["SquareGrid", "HexGrid"])
@pytest.mark.parametrize("step", ["10001", "1e30", "0", "-5", "nan"])
def test_a_grid_with_an_impossible_step_is_reported(made, sort, step):
    grid = f'<{sort} dx="{step}" dy="30" x0="10" y0="10"/>'
    game, imported = made(f"<Map><BoardPicker>{board(grid)}</BoardPicker></Map>{slot('a')}")
    assert not game.grids
    assert "with no points, or too many" in "".join(imported.report())


def test_stacks_follow_their_boards_and_unused_boards_go_to_the_box(made):
    regions = '<RegionGrid><Region name="Port" originx="150" originy="20"/></RegionGrid>'
    game, _ = made(f"""<Map><BoardPicker><setup>m\twest\t0\t0\teast\t1\t0</setup>
        {board(name="west")}{board(regions, "east")}{board(name="spare")}</BoardPicker>
        <SetupStack owningBoard="east" useGridLocation="true" location="Port">{slot("ship")}</SetupStack>
        <SetupStack owningBoard="spare">{slot("cart")}</SetupStack></Map>""")
    at = {game.kinds[start.kind].name: start for start in game.starts}
    assert at["east"].x - at["west"].x == 200
    assert (at["ship"].x - at["east"].x, at["ship"].y - at["east"].y) == game.grids[0].points["Port"]
    assert at["spare"].place == at["cart"].place == "box"


def test_a_stack_that_names_a_zone_lies_at_its_centre(made):
    zone = '<ZonedGrid><Zone name="Camp" path="0,0;40,0;40,20;0,20"/></ZonedGrid>'
    game, _ = made(f"""<Map><BoardPicker>{board(zone)}</BoardPicker>
        <SetupStack useGridLocation="true" location="Camp">{slot("tent")}</SetupStack></Map>""")
    assert (game.starts[1].x, game.starts[1].y) == (-80, -40)


def test_a_layer_from_a_prototype_gives_faces_and_a_mask_a_back(made):
    layer = "emb2;;2;;;2;;;2;;;;1;false;0;0;one.svg,two.svg;Fresh,Spent;true;;;;false;;1;1;true"
    images = {"one.svg": svg(20), "two.svg": svg(21), "base.gif": GIF}
    game, _ = made(
        f'<PrototypeDefinition name="p">+/null/{layer}\tpiece;;;;/2\t</PrototypeDefinition>'
        + slot("unit", "obs;;lost.png", "prototype;p", image="base"),
        images,
    )
    *fronts, back = (game.faces[face] for face in game.kinds[0].faces)
    assert [[each.file for each in face.layers] for face in fronts] == [
        ["art/base.png", "art/two.svg"],
        ["art/base.png", "art/one.svg"],
    ]
    assert back.layers[-1].text == "lost.png"


def test_a_strangers_text_stays_text(made):
    game, _ = made(slot("{seat} 1..3: }", "mark;Cost", image="..\\/{x}.png", states="{2}"))
    assert (game.kinds[0].name, game.kinds[0].fields) == ("{seat} 1..3: }", {"Cost": "{2}"})
    assert game.faces[0].layers[-1].text == "{seat} 1..3: }\n../{x}.png"


def test_pictures_come_from_the_art_folder_and_bad_ones_become_placeholders(made, tmp_path):
    QImage(30, 30, QImage.Format.Format_RGB32).save(str(tmp_path / "a.png"))
    images = {"b": b"\x89PNG cut", "c": '<svg xmlns="http://www.w3.org/2000/svg"><image href="a.png"/></svg>'}
    game, imported = made("".join(slot(n, image=n) for n in ("a.png", "b", "c")), images, tmp_path)
    assert [type(game.faces[kind.faces[0]].layers[-1]) for kind in game.kinds] == [Picture, Text, Text]
    assert sum(count for why, count in imported.left.items() if "placeholders" in why) == 2


def test_a_prototype_that_includes_itself_is_reported(made):
    _, imported = made(
        '<PrototypeDefinition name="p">+/null/prototype;p/</PrototypeDefinition>' + slot("a", "prototype;p")
    )
    assert any("includes itself" in line for line in imported.report())


def test_prototypes_that_double_are_stopped(made, monkeypatch):
    monkeypatch.setattr(vassal.traits, "_MAX_TRAITS", 1000)
    twice = '<PrototypeDefinition name="{0}">+/null/prototype;{1}\tprototype;{1}/</PrototypeDefinition>'
    with pytest.raises(PotError, match="expand"):
        made("".join(twice.format(n, n + 1) for n in range(40)) + slot("a", "prototype;0"))


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"PK\x03\x04 cut short", "zip is damaged"),
        (b"PK\x05\x06" + bytes(18), "no VASSAL buildFile"),
        (b"", "not a VASSAL module"),
        (b'<?xml version="1.0" encoding="odd"?><a/>', "XML is damaged"),
        (b"<html/>", "starts with <html>"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]><GameModule/>', "entities"),
        (b"<a>" * 200, "nested"),
        (b"<GameModule/>", "no boards, pieces or dice"),
    ],
)
def test_a_damaged_or_unknown_file_is_told_in_words(made, tmp_path, data, words):
    (tmp_path / "odd.vmod").write_bytes(data)
    with pytest.raises(PotError, match=words):
        made(tmp_path / "odd.vmod")


def test_a_deck_in_folders_is_still_a_deck_on_a_map_of_the_modules_own_class(made):
    def folder(sort, content):
        return f"<VASSAL.build.module.folder.{sort}>{content}</VASSAL.build.module.folder.{sort}>"

    deck = f'<DrawPile name="Events">{folder("CardFolder", slot("Storm", tag="CardSlot"))}</DrawPile>'
    game, _ = made(
        f"<own.Chart><BoardPicker>{board()}</BoardPicker>{folder('MapSubFolder', deck)}</own.Chart>"
    )
    assert [start.place for start in game.starts] == ["table", "events"]


def test_a_referee_needs_no_seat_and_scenarios_are_reported(made):
    sides = "".join(f"<entry>{side}</entry>" for side in ("North", "South", "Solitaire", "Referee"))
    game, imported = made(f'<PlayerRoster>{sides}</PlayerRoster><PredefinedSetup useFile="true"/>{slot("a")}')
    assert [seat.name for seat in game.seats] == ["North", "South"]
    assert "Predefined set-ups, which are saved games: 1" in "".join(imported.report())


@pytest.mark.parametrize(
    ("layer", "width"),
    [
        ("emb;F;Flip;;;;;0;0;over.svg,Reduced", 25),
        ("emb2;Flip;2;F;;0;;;0;;;;1;true;0;0;over.svg;;true;;;", 25),
        ("emb2;Flip;2;F;;0;;;0;;;;1;false;0;0;over.svg;;true;;;;false;;1;1;false;;;;;0.4", 10),
    ],
)
def test_a_layer_of_any_age_covers_its_piece_when_it_is_on(made, layer, width):
    images = {"under.svg": svg(25), "over.svg": svg(25).replace("/>", "></svg>")}
    game, _ = made(slot("unit", layer, image="under.svg", states="-1"), images)
    off, on = (game.faces[face].layers for face in game.kinds[0].faces)
    assert (len(off), on[-1].file, on[-1].frame[2]) == (1, "art/over.svg", width)


def test_a_piece_starts_with_its_facing_and_its_given_name(made):
    piece = slot("", "rotate;6;;", "basicName;Scout", states="2")
    game, _ = made(f"<Map><SetupStack>{piece}</SetupStack></Map>")
    assert (game.kinds[0].name, game.starts[0].angle) == ("Scout", 120)


def test_a_trait_that_holds_a_whole_piece_does_not_shift_the_others_states(made):
    marker = "placemark;Add;;+\\/null\\/mark\\;Side\\\tpiece\\;\\;\\;a\\;b\\/Blue\\\tnull"
    game, _ = made(slot("unit", marker, "mark;Side\\", states="\tRed\\\t"))
    assert game.kinds[0].fields == {"Side": "Red"}


@pytest.mark.parametrize("trait", ["mark;Step", "PROP;Step"])
def test_a_layer_that_follows_a_property_starts_at_its_level(made, trait):
    layer = "emb2;;2;;;2;;;2;;;;1;false;0;0;a.svg,b.svg,con.svg;;true;;;;true;{Step};0;1;true"
    images = {f"{name}.svg": svg(side) for side, name in enumerate(("a", "b", "con"), 23)}
    game, _ = made(slot("unit", layer, trait, states="1\t2"), images)
    assert game.faces[game.kinds[0].faces[0]].layers[0].file == "art/con_.svg"


def test_a_masked_piece_starts_face_down_and_one_that_cannot_be_selected_is_locked(made):
    spy, scout = (slot("a", "obs;70;back", "immob;n", states=f"{by};") for by in ("someone", "null"))
    game, _ = made(f"<Map><SetupStack>{spy}{scout}</SetupStack></Map>")
    assert [(start.side, start.locked) for start in game.starts] == [(1, True), (0, True)]


def test_what_lies_far_off_or_in_the_wrong_grid_still_comes_across(made):
    grid = '<SquareGrid dx="40" dy="40" visible="true"><Region name="r"/></SquareGrid>'
    far = f'<SetupStack x="-999999">{slot("a")}</SetupStack>'
    game, _ = made(f"<Map><BoardPicker>{board(grid)}</BoardPicker>{far}</Map>")
    assert (len(game.starts), len(game.grids)) == (2, 1)


def test_a_picture_is_found_however_its_accents_are_stored(made):
    _, imported = made(slot("a", image="café.svg"), {"cafe\u0301.svg": svg(25)})
    assert imported.came["pictures"] == 1
