import json
import re
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest

from pot.errors import PotError
from pot_designer.importing import tts
from pot_designer.importing.tabletop import art, public
from pot_designer.progress import Cancelled
from tests.designer.samples import sample
from tests.designer.tabletops import accounted, brought, names, png, showing


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)


@pytest.fixture
def save(tmp_path):
    def bring(*things, **choices):
        (path := tmp_path / "save.json").write_text(json.dumps({"ObjectStates": things}))
        return brought(tts, path, tmp_path, **choices)

    return bring


@pytest.fixture
def site():
    class Pictures(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            if self.path == "/moved":
                self.send_response(302)
                self.send_header("Location", "/a.png")
                self.end_headers()
                return
            self.send_response(200)
            self.send_header("Content-Length", str(10**10 if "huge" in self.path else len(png())))
            self.end_headers()
            self.wfile.write(png())

    asked = []
    with HTTPServer(("127.0.0.1", 0), Pictures) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def deck(face="", back="", **sheet):
    return {
        "Name": "Deck",
        "Transform": {"rotZ": 180},
        "DeckIDs": [100, 103, 200],
        "ContainedObjects": [{"Nickname": name} for name in ("Top", "Middle", "Bottom")],
        "CustomDeck": {
            "1": {"FaceURL": face, "BackURL": back, "NumWidth": 2, "NumHeight": 2, **sheet},
            "2": {"FaceURL": "lost.png", "BackURL": back},
        },
    }


def tile(link):
    return {"Name": "Custom_Tile", "CustomImage": {"ImageURL": link}}


@pytest.mark.parametrize(
    ("name", "pieces", "counts"),
    [
        ("solitaire", 52, {"Card": 52, "Deck": 1}),
        ("blackjack", 69, {"Card": 52, "ScriptingTrigger": 16, "Infinite_Bag": 5, "pieces in stacks": 14}),
        ("dice", 17, {"Die_6_Rounded": 4, "Die_20": 2, "Quarter": 1}),
        ("checkers", 25, {"Checker_black": 12, "Checker_red": 12, "Checker_Board": 1}),
        ("tools", 6, {"Tablet": 1, "Bag": 1, "Infinite_Bag": 1, "Counter": 1}),
        ("dwarves", 87, {"Custom_Model": 55, "HandTrigger": 6, "snap points on boards": 187}),
        ("generated-decks", 87, {"Card": 87, "Deck": 6}),
        ("bare-bag-uniqueback", 22, {"Card": 20, "Deck": 5, "CardCustom": 2, "Custom_Model_Bag": 1}),
        ("large-board-game", None, {"ScriptingTrigger": 219, "alternative states, as further faces": 96}),
    ],
)
def test_every_object_of_a_sample_is_in_the_report(name, pieces, counts, tmp_path):
    def sorts(things):
        return [sort for each in things for sort in (each["Name"], *sorts(each.get("ContainedObjects", [])))]

    path = sample(f"tts/{name}.json")
    imported, game = brought(tts, path, tmp_path)
    whole = json.loads(path.read_bytes())
    listed = sorts(whole.get("ObjectStates", [whole]))
    counts = {sort: listed.count(sort) for sort in listed} | counts
    assert {what: accounted(imported)[what] for what in counts} == counts
    assert pieces in (None, len(game.starts))


def test_a_deck_keeps_its_order_and_missing_art_gives_no_card_away(save, tmp_path):
    (tmp_path / "sheet.png").write_bytes(png(8, 4))
    imported, game = save(deck("sheet.png", "back.png", UniqueBack=True), art=tmp_path)
    assert names(game, "deck") == ["Bottom", "Middle", "Top"]
    assert len({showing(game, start) for start in game.starts}) == 1
    assert (
        "cell: 4"
        in (tmp_path / "made" / "package.yaml").read_text().partition("  middle:")[2].split("back")[0]
    )
    assert "Pictures, shown as placeholders: 2" in "\n".join(imported.report())


def test_art_is_found_in_the_simulators_cache_under_either_steam_host(save, tmp_path):
    (cache := tmp_path / ".local/share/Tabletop Simulator/Mods/Images").mkdir(parents=True)
    (cache / "httpcloud3steamusercontentcomugc12AB.jpg").write_bytes(png())
    imported, _ = save(tile("{verifycache}https://steamusercontent-a.akamaihd.net/ugc/12/AB/"))
    assert [Path(name).suffix for name in imported.files] == [".png"]


def test_nothing_is_downloaded_unasked(save, site):
    imported, _ = save(tile(f"{site[0]}/a.png"))
    assert (site[1], imported.files) == ([], {})


def test_a_link_is_downloaded_once_if_it_is_on_the_web_and_not_too_large(save, site, tmp_path, monkeypatch):
    monkeypatch.setattr(public, "is_public", lambda address: address == "127.0.0.1")
    (private := tmp_path / "private.png").write_bytes(png(2, 2))
    links = f"{site[0]}/a b.png", f"{site[0]}/a b.png", f"{site[0]}/huge.png", private.as_uri(), str(private)
    imported, _ = save(*map(tile, links), download=True)
    assert site[1] == ["/a%20b.png", "/huge.png"]
    assert list(imported.files.values()) == [png()]
    assert imported.left.total() == 3


@pytest.mark.parametrize("over", [0, 1])
def test_a_download_may_be_as_large_as_a_package(save, site, monkeypatch, over):
    monkeypatch.setattr(public, "is_public", lambda address: address == "127.0.0.1")
    monkeypatch.setattr("pot.package.download.MAX_BYTES", len(png()) - over)
    imported, _ = save(tile(f"{site[0]}/a.png"), download=True)
    assert (len(imported.files), "larger than" in imported.report()[-1]) == (1 - over, over)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_file_cannot_reach_the_users_own_machine(save, site, host):
    imported, _ = save(tile(site[0].replace("127.0.0.1", host) + "/a.png"), download=True)
    assert site[1] == []
    assert "private address" in imported.report()[-1]


def test_a_redirect_is_checked_as_the_link_was(save, site, monkeypatch):
    answers = [False, True]
    monkeypatch.setattr(public, "is_public", lambda _: answers.pop())
    imported, _ = save(tile(f"{site[0]}/moved"), download=True)
    assert site[1] == ["/moved"]
    assert "private address" in imported.report()[-1]


def test_only_addresses_of_the_open_internet_are_public():
    private = """127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.0.9 100.64.0.1 224.0.0.1 240.0.0.1
        :: ::1 fe80::1 fe80::1%eth0 fd00::1 fec0::1 ff0e::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1
        64:ff9b:1::1 2002:a00:1:: 2001::1"""
    assert [each for each in private.split() if public.is_public(each)] == []
    assert all(map(public.is_public, ["11.0.0.1", "2a00::1", "::ffff:11.0.0.1", "64:ff9b::b00:1"]))


def test_a_cancelled_import_downloads_no_more(save, site, monkeypatch):
    def progress(done, total, what):
        if site[1]:
            raise Cancelled

    monkeypatch.setattr(public, "is_public", lambda address: address == "127.0.0.1")
    with pytest.raises(Cancelled):
        save(deck(f"{site[0]}/a.png", f"{site[0]}/b.png"), download=True, progress=progress)
    assert site[1] == ["/a.png"]


def test_no_download_starts_after_15_minutes(save, site, monkeypatch):
    monkeypatch.setattr(public, "is_public", lambda address: address == "127.0.0.1")
    monkeypatch.setattr(art, "monotonic", iter([0, 900, 901]).__next__)
    imported, _ = save(tile(f"{site[0]}/a.png"), tile(f"{site[0]}/b.png"), download=True)
    assert site[1] == ["/a.png"]
    assert "limit on downloads" in imported.report()[-1]


def test_an_infinite_bag_is_a_supply_and_a_stack_is_its_number(save):
    bag = {"Name": "Infinite_Bag", "Nickname": "Bank", "ContainedObjects": [{"Name": "Chip_100"}]}
    _, game = save(bag, {"Name": "ChipStack", "MeshIndex": 500, "Number": 7})
    assert game.kinds[game.containers["bank"].supply].key == "chip-100"
    assert [game.kinds[start.kind].key for start in game.starts] == ["chip-500"] * 7


def test_states_are_faces_and_a_die_shows_what_was_rolled(save):
    rotations = [{"Rotation": {"x": 0}}, {"Rotation": {"x": 90}}, {"Rotation": {"z": 90}}]
    states = {"1": tile("a") | {"Nickname": "One"}, "3": tile("c") | {"Nickname": "Three"}}
    die = {"Name": "Die_6", "RotationValues": rotations, "Transform": {"rotY": 33, "rotZ": 89}}
    _, game = save(tile("b") | {"States": states}, die)
    assert [(len(game.kinds[start.kind].faces), start.side) for start in game.starts] == [(3, 1), (6, 2)]


def test_a_card_in_a_hand_stays_private(save):
    hand = {"Name": "HandTrigger", "FogColor": "Red", "Transform": {"posZ": -20, "scaleX": 9, "scaleZ": 4}}
    _, game = save(hand, {"Name": "Card", "CardID": 3, "Transform": {"posX": 3, "posZ": -20}})
    assert [start.place for start in game.starts] == ["hand:1"]


def test_text_stays_text(save):
    _, game = save({"Name": "Custom_Model", "Nickname": "[b]{players}[/b] }{\0", "Description": "{" * 5000})
    assert game.kinds[0].name == "{players} }{"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"ObjectStates": [', "not JSON, or is damaged"),
        ('{"name": "other"}', "not a Tabletop Simulator save"),
        ("[" * 200_000, "nested too deeply"),
    ],
    ids=range(3),
)
def test_a_bad_file_is_refused_with_the_cause(text, cause, tmp_path):
    (path := tmp_path / "bad.json").write_text(text)
    with pytest.raises(PotError, match=re.escape(cause)):
        brought(tts, path, tmp_path)


def test_cards_with_one_back_have_one_shape_whatever_their_pictures(save, tmp_path):
    (tmp_path / "a.png").write_bytes(png(70, 100))
    (tmp_path / "b.png").write_bytes(png(71, 100))
    sheets = [{"FaceURL": f"{name}.png", "NumWidth": 1, "NumHeight": 1} for name in "abc"]
    cards = [{"CardID": 100, "CustomDeck": {"1": sheet}, "Transform": {"rotZ": 180}} for sheet in sheets]
    _, game = save(*cards, art=tmp_path)
    assert len({showing(game, start) for start in game.starts}) == 1


def test_a_face_down_deck_is_shuffled_and_a_face_up_one_keeps_its_order(save):
    _, game = save(deck(), deck() | {"Transform": {"posX": 9}})
    shuffled = {step.source for step in game.setup if step.action == "shuffle"}
    assert [game.containers[name].facing for name in shuffled] == ["down"]


def test_progress_counts_what_is_in_bags_too(save):
    told = []
    save({"Name": "Bag", "ContainedObjects": [deck()]}, progress=lambda *step: told.append(step[:2]))
    assert told == [(done, 5) for done in range(5)]


def test_the_sides_of_built_in_games_look_different(save):
    sorts = "go_game_piece_black", "go_game_piece_white", "backgammon_piece_brown", "Die_6"
    kings = ({"Name": "Chess_King", "MaterialIndex": material} for material in (0, 1))
    red = {"Name": "Die_6", "ColorDiffuse": {"r": 1, "g": 0, "b": 0}}
    _, game = save(*({"Name": sort} for sort in sorts), *kings, red, {"Name": "go_game_bowl_black"})
    assert len({showing(game, start) for start in game.starts}) == 7
    assert game.kinds[game.containers["bowl"].supply].name == "go game piece black"


def test_boards_are_known_by_their_type_or_their_mesh(save):
    mesh = {"Name": "Custom_Model", "CustomMesh": {"TypeIndex": 4}}
    _, game = save({"Name": "reversi_board"}, {"Name": "CardBot_Board"}, mesh, {"Name": "reversi_chip"})
    assert [kind.board for kind in game.kinds] == [True, True, True, False]


def test_a_deck_has_its_shape_and_every_card_that_it_numbers(save):
    _, game = save(deck(Type=4) | {"ContainedObjects": [{"Nickname": "{de}Eins{en}One"}]})
    assert names(game, "deck") == ["Card 200", "Card 103", "One"]
    assert {game.faces[kind.faces[0]].outline for kind in game.kinds} == {"round"}


def test_a_saved_object_lies_in_the_middle(save):
    _, game = save(tile("") | {"Transform": {"posX": 40, "posZ": 9}})
    assert (game.starts[0].x, game.starts[0].y) == (0, 0)


def test_what_is_attached_or_another_state_of_a_bag_is_reported(save):
    imported, _ = save(
        tile("") | {"ChildObjects": [deck()]}, {"Name": "Bag", "States": {"2": {"Name": "Bag"}}}
    )
    assert imported.left["objects attached to others"] == 4
    assert imported.left["alternative states of bags and decks"] == 1


def test_a_die_may_show_one_value_twice(save):
    _, game = save(
        {"Name": "Custom_Dice", "RotationValues": [{"Value": value} for value in ("hit", "hit", "")]}
    )
    assert len(game.kinds[0].faces) == 3


@pytest.mark.parametrize(
    "content",
    [
        {"_meta": {"version": 1}, "pawn": {"image": "/assets/1_2"}},
        [{"id": "b", "type": "board", "x": 0, "boardImage": "package://userassets/1_2"}],
    ],
)
def test_the_other_tabletops_files_import_unzipped(content, tmp_path):
    for folder in "assets", "userassets":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "1_2").write_bytes(png())
    (path := tmp_path / "0.json").write_text(json.dumps(content))
    assert list(brought(tts, path, tmp_path)[0].files.values()) == [png()]


def test_built_in_cards_are_those_that_the_blackjack_sample_names(save):
    things = json.loads(sample("tts/blackjack.json").read_bytes())["ObjectStates"]
    cards = [card for each in things for card in each.get("ContainedObjects", [each]) if "CardID" in card]
    named = [re.sub(r"(10|\w)\w* of (\w)\w+", r"\1\2", card["Nickname"]) for card in cards]
    _, game = save(*({"CardID": card["CardID"], "Transform": {"posX": x}} for x, card in enumerate(cards)))
    assert [game.kinds[start.kind].key for start in sorted(game.starts, key=lambda start: start.x)] == named


def test_what_a_zone_hides_stays_hidden(save):
    def zone(sort, owner, x, y=1):
        box = {"posX": x, "posY": y, "scaleX": 4, "scaleY": 2, "scaleZ": 4}
        return {"Name": sort, "FogColor": owner, "Transform": box}

    hands = zone("HandTrigger", "Red", 0), zone("HandTrigger", "Red", 10)
    screens = [zone("FogOfWarTrigger", *each) for each in (("Red", 20), ("Black", 30), ("Red", 40, -9))]
    cards = [{"Name": "Card", "CardID": x, "Transform": {"posX": x, "posY": 1}} for x in (10, 20, 30, 40)]
    _, game = save(*hands, *screens, *cards, deck() | {"Transform": {"posX": 20, "posY": 1}})
    assert [start.place for start in game.starts[:4]] == ["hand:1", "hand:1", "box", "table"]
    assert len({showing(game, start) for start in game.starts[4:]}) == 1
