import random
import re
import shutil
from contextlib import nullcontext

import pytest
from PySide6.QtGui import QImage

from pot.cli import main
from pot.errors import PotError
from pot.package import load
from pot_designer.importing.cards import art
from pot_designer.importing.cards.rows import written
from pot_designer.importing.imported import Choices
from pot_designer.importing.readers import import_file
from tests.designer.sheets import BIRDS, Desk, fields, picture


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


def test_only_the_rows_and_changed_art_are_rewritten_and_the_changes_are_told(desk):
    for width, name in enumerate(("owl", "jay"), 1):
        picture(desk.art / f"{name}.png", width)
    desk.imports(BIRDS)
    desk.edit("package.yaml", "name: Birds", "name: Aviary  # mine")
    before = desk.files()
    assert "No card has changed" in desk.imports(BIRDS)
    assert desk.files() == before
    picture(desk.art / "owl.png", 9)
    report = desk.imports(BIRDS.replace("Steal", "Hide").replace("Tit,3,2,Draw a card", "Emu,1,9,Run"))
    assert report.startswith("Added: Emu\nChanged: Jay\nRemoved: Tit\nPictures copied: owl.png")
    rewritten = {name for name, inode in desk.files().items() if inode != before.get(name)}
    assert rewritten == {"cards.csv", ".cards.csv.import", "owl.png"}
    assert (load(desk.game).name, load(desk.game).seats) == ("Aviary", tuple(range(1, 9)))


def test_no_path_of_this_machine_is_in_the_folder_and_the_side_file_is_no_part_of_the_package(desk, tmp_path):
    picture(desk.art / "owl.png")
    desk.imports(BIRDS)
    assert set(load(desk.game).files) == {"package.yaml", "cards.csv", "art/owl.png"}
    assert not any(tmp_path.name.encode() in path.read_bytes() for path in desk.game.glob("*.*"))


@pytest.mark.parametrize(
    ("old", "new", "name"),
    [
        ("Hoot at night", "Sleep by day", "Owl"),
        ("Owl,", "Barn owl,", "Barn owl"),
        ("Owl,2,3,Hoot at night", "Barn owl,2,3,Hoot at dusk", "Barn owl"),
        ("Owl,2,3,Hoot at night", "Owl,1,8,Fly far\nOwl,2,3,Hoot at dusk", "Owl"),
    ],
)
def test_a_card_keeps_its_key(desk, old, new, name):
    desk.imports(BIRDS)
    desk.imports(BIRDS.replace(old, new))
    assert (desk.cards()["owl"]["name"], desk.cards()["owl"]["cost"]) == (name, "3")


def test_keys_follow_their_cards_through_random_changes(desk):
    rng = random.Random(4)
    rows = {n: [rng.choice("ABC"), f"serial {n} {n * 7} {n * 13}", "1"] for n in range(8)}
    keys = {}
    for step in range(12):
        lines = [",".join(row) for row in rng.sample(list(rows.values()), len(rows))]
        desk.imports("\n".join(["Name,Text,Cost", *lines]))
        now = {card["text"]: key for key, card in desk.cards().items()}
        assert len(now) == len(rows)
        assert all(keys.setdefault(text, key) == key for text, key in now.items())
        row = rng.choice(list(rows.values()))
        match step % 3:
            case 0:
                row[0] = rng.choice("ABCD")
            case 1:
                row[2] = str(step)
            case 2:
                rows[100 + step] = [row[0], f"newcomer {step}", "1"]


def test_a_renamed_card_that_is_cut_and_pasted_back_has_its_key_again(desk):
    renamed = BIRDS.replace("Tit", "Wren")
    for text in BIRDS, renamed, renamed.partition("Wren")[0], renamed:
        desk.imports(text)
    assert desk.cards()["tit"]["name"] == "Wren"


def test_guesses_do_not_flip(desk):
    desk.imports("Title,Amount,Type,Text\nCafé,2,Town,Rest\nInn,1,Town,Sleep\n", "cp1252")
    before = desk.cards()
    later = "My game\nName;Title;Qty;Amount;Type;Text\n"
    later += "x;Café;9;2;Town;Rest\ny;Inn;9;1;Town;Sleep\nz;Ox;9;1;Beast;Pull\n"
    assert "New column 'qty'" in desk.imports(later)
    assert all(card.items() <= desk.cards()[key].items() for key, card in before.items())


def test_a_vanished_column_stays_while_the_layout_uses_it(desk):
    desk.imports("Name,Cost,Designer\nOwl,3,somebody\nJay,1,nobody\n")
    report = desk.imports("Name\nOwl\nJay\nEmu\n")
    assert "'cost' has gone; the game uses {cost}" in report
    assert "'designer' has gone\n" in report
    assert [card["cost"] for card in desk.cards().values()] == ["3", "1", ""]
    assert "designer" not in desk.cards()["owl"]
    assert "gone" not in desk.imports("Name\nOwl\nJay\nEmu\n")


def test_a_column_with_a_new_heading_feeds_its_old_field(desk):
    desk.imports(BIRDS)
    report = desk.imports(BIRDS.replace("Name,Qty,Cost", "Bird,Flock,Price"))
    assert "'cost' is now headed 'Price'" in report
    desk.imports(BIRDS.replace("Name,Qty,Cost", "Bird,Flock,Price").replace("Owl,2,3", "Owl,5,7"))
    assert (desk.cards()["owl"]["count"], desk.cards()["owl"]["cost"]) == ("5", "7")


def test_without_its_count_column_nothing_changes(desk):
    desk.imports(BIRDS)
    before = desk.files()
    with pytest.raises(PotError, match="'qty', has gone"):
        desk.imports("Name,Cost\nOwl,3\n")
    assert desk.files() == before


def test_edits_to_the_games_own_csv_are_kept_or_else_saved_and_told(desk):
    desk.imports(BIRDS)
    desk.edit("cards.csv", "Hoot at night", "Mine")
    desk.edit("cards.csv", "tit,Tit,3,2,Draw a card", "auk,Auk,1,1,Dive")
    assert "edits to cards.csv are kept" in desk.imports(BIRDS.replace("Owl,2,3", "Owl,2,4"))
    assert set(desk.cards()) == {"owl", "jay", "auk"}
    assert (desk.cards()["owl"]["text"], desk.cards()["owl"]["cost"]) == ("Mine", "4")
    assert "overruled: Owl" in desk.imports(BIRDS.replace("Hoot", "Hunt"))
    (copy,) = desk.game.glob("cards.edited-*.csv")
    assert "Mine" in copy.read_text()
    assert desk.cards()["owl"]["text"] == "Hunt at night"


def test_a_new_version_of_the_file_updates_but_another_deck_is_refused(desk, tmp_path):
    desk.imports(BIRDS)
    desk.sheet = tmp_path / "birds v2.csv"
    assert "Changed: Jay" in desk.imports(BIRDS.replace("Steal", "Hide"))
    desk.sheet = tmp_path / "fish.csv"
    with pytest.raises(PotError, match="another deck"):
        desk.imports("Name,Qty,Cost,Text\nEel,1,1,Slip\nCod,1,1,Swim\n")


@pytest.mark.parametrize(("kept", "takes_over"), [(2, True), (1, False)])
def test_another_file_needs_half_of_the_cards(desk, tmp_path, kept, takes_over):
    birds, fish = ["Owl,Hoot", "Jay,Steal", "Tit,Sing", "Emu,Run"], ["Eel,Slip", "Cod,Swim", "Koi,Dive"]
    desk.imports("\n".join(["Name,Text", *birds]))
    desk.sheet = tmp_path / "other.csv"
    with nullcontext() if takes_over else pytest.raises(PotError, match="another deck"):
        desk.imports("\n".join(["Name,Text", *birds[:kept], *fish]))
    assert ("eel" in desk.cards()) == takes_over


def test_the_designers_own_picture_in_the_game_is_not_replaced(desk):
    desk.art.mkdir()
    desk.imports(BIRDS)
    picture(desk.game / "art" / "owl.png", 1)
    mine = (desk.game / "art" / "owl.png").read_bytes()
    picture(desk.art / "owl.png", 2)
    desk.imports(BIRDS)
    assert (desk.game / "art" / "owl.png").read_bytes() == mine
    assert (desk.game / desk.cards()["owl"]["art"]).read_bytes() == (desk.art / "owl.png").read_bytes()


def test_a_picture_that_was_deleted_from_the_game_is_copied_again(desk):
    picture(desk.art / "owl.png")
    desk.imports(BIRDS)
    (desk.game / "art" / "owl.png").unlink()
    assert "Pictures copied: owl.png" in desk.imports(BIRDS)


def test_more_art_than_a_package_holds_is_compressed_and_keeps_what_is_clear(desk, monkeypatch):
    monkeypatch.setattr(art, "MAX_CONTENT", 100_000)
    desk.art.mkdir()
    noise = random.Random(1).randbytes(4 * 1500 * 60)
    for name, form in ("owl", QImage.Format.Format_RGB888), ("jay", QImage.Format.Format_RGBA8888):
        QImage(noise, 1500, 60, form).save(str(desk.art / f"{name}.png"))
    assert "Pictures compressed: 2" in desk.imports(BIRDS)
    assert [desk.cards()[key]["art"] for key in ("owl", "jay")] == ["art/owl.jpg", "art/jay.png"]
    assert QImage(str(desk.game / "art" / "jay.png")).width() == 1400


def test_an_export_keeps_formulas_as_text_and_imports_as_the_same_cards(desk, tmp_path):
    picture(desk.art / "owl.png")
    rows = ["Birds,,,", "Owl,2,-1,=1+1", "Owl,1,+2,'=x", "Fish,,,", "@Eel,0,007,Total", "Cod,1,,a;b;c"]
    desk.imports("\n".join(["Name,Qty,Cost,Text", *rows]))
    out = tmp_path / "export.csv"
    assert main(["export", str(desk.game), "-o", str(out)]) == 0
    for cell in ",-1,'=1+1,", ",'+2,''=x,", ",'@Eel,":
        assert cell in out.read_text("utf-8-sig")
    import_file(out, tmp_path / "back", Choices())
    assert fields(load(tmp_path / "back")) == desk.cards()


@pytest.mark.parametrize("text", ["a;=1+1", "a\t@b", "Draw\n+1 card\n'=x", 'a;"=1', "a;'b;-1"])
def test_an_export_starts_no_formula_whichever_separator_a_spreadsheet_expects(desk, tmp_path, text):
    desk.imports(written([{"Name": "Owl", "Text": text}]))
    out = tmp_path / "export.csv"
    assert main(["export", str(desk.game), "-o", str(out)]) == 0
    assert not re.search(r'[,;\t\n]"*[=+@]', out.read_text("utf-8-sig"))
    import_file(out, tmp_path / "back", Choices())
    assert fields(load(tmp_path / "back"))["owl"]["text"] == text


def test_exported_fields_that_differ_only_in_case_stay_apart(desk):
    desk.imports("key,name,count,type,Type,Name\nowl,Owl,1,Bird,Night,Strix\n")
    assert desk.cards()["owl"].items() >= {"type": "Bird", "Type": "Night", "name-2": "Strix"}.items()


def test_an_export_takes_one_deck_or_the_whole_game_but_never_replaces_its_rows(desk, tmp_path, capsys):
    desk.imports(BIRDS)
    assert main(["export", str(desk.game), "-o", str(tmp_path / "a.pot")]) == 0
    assert load(tmp_path / "a.pot").hash == load(desk.game).hash
    assert main(["export", str(desk.game), "--where", "cost=3", "-o", str(tmp_path / "a.csv")]) == 0
    assert len((tmp_path / "a.csv").read_text().splitlines()) == 2
    assert main(["export", str(desk.game), "-o", str(desk.game / "cards.csv")]) == 1
    assert "part of the game" in capsys.readouterr().err


def test_a_game_on_another_machine_asks_for_its_art_rather_than_losing_it(desk, home):
    picture(desk.art.with_name("drawings") / "owl.png")
    desk.imports(BIRDS, art=desk.art.with_name("drawings"))
    shutil.rmtree(home / "imports")
    with pytest.raises(PotError, match="with --art"):
        desk.imports(BIRDS)


def test_the_first_pictures_get_room_in_the_layout_but_only_once(desk):
    desk.imports(BIRDS)
    desk.edit("package.yaml", "name: Birds", "name: Aviary  # mine")
    picture(desk.art / "owl.png")
    assert "no pictures yet" not in desk.imports(BIRDS, art=desk.art)
    game = load(desk.game).game()
    owl, jay = (game.faces[kind.faces[0]] for kind in game.kinds[:2])
    assert (set(owl.files), set(jay.files)) == ({"art/owl.png"}, set())
    assert [getattr(layer, "text", "") for layer in owl.layers].count("Hoot at night") == 1
    desk.edit("package.yaml", "Aviary  # mine", "Aviary")
    desk.edit("package.yaml", "{art}", "{missing}")
    picture(desk.art / "jay.png")
    assert "no pictures yet" in desk.imports(BIRDS)


@pytest.mark.parametrize(("other", "key"), [("b.png", "owl"), ("a.png", "eagle")])
def test_a_card_that_is_renamed_and_rewritten_is_known_by_a_picture_of_its_own(desk, other, key):
    for name in "ab":
        picture(desk.art / f"{name}.png")
    sheet = f"Name,Text,Image\nOwl,Hoot at night,a.png\nJay,Steal a card,{other}\n"
    desk.imports(sheet)
    desk.imports(sheet.replace("Owl,Hoot at night", "Eagle,Dive for two fish"))
    assert desk.cards()[key]["name"] == "Eagle"


def icons_of(desk):
    game = load(desk.game).game()
    layers = (layer for kind in game.kinds for layer in game.faces[kind.faces[0]].layers)
    return [icon for layer in layers for icon in getattr(layer, "icons", ())]


def test_a_word_in_brackets_or_braces_becomes_the_icon_of_its_name_whenever_that_arrives(desk):
    sheet = BIRDS.replace("Hoot", "Pay [Fire] and {fire}").replace("Steal", "Gain {ice} or [luck]")
    picture(desk.art / "fire.png")
    assert "Icons: 2 (Fire, fire)" in desk.imports(sheet)
    assert icons_of(desk) == ["art/fire.png"] * 2
    assert "missing" not in desk.cards()["owl"]
    desk.edit("package.yaml", "Fire: art/fire.png, ", "")
    picture(desk.art / "ice.png", 5)
    assert "New icons: ice" in desk.imports(sheet)
    assert icons_of(desk) == ["art/fire.png", "art/ice.png"]


def test_an_art_folder_that_is_made_after_the_import_is_found(desk):
    desk.imports(sheet := BIRDS.replace("Hoot", "Pay [fire]"))
    picture(desk.art / "fire.png")
    desk.imports(sheet)
    assert icons_of(desk) == ["art/fire.png"]
    picture(desk.art / "owl.png", 5)
    desk.imports(sheet)
    assert icons_of(desk) == ["art/fire.png"] and "art/owl.png" in load(desk.game).files


def test_a_renamed_card_keeps_its_picture_until_its_new_name_has_one(desk):
    for name in "owl", "jay", "tit":
        picture(desk.art / f"{name}.png")
    desk.imports(BIRDS, art=desk.art)
    for name in "Barn Owl", "Barn Owl", "Tawny":
        assert "placeholder" not in desk.imports(BIRDS.replace("Owl", name))
        assert desk.cards()["owl"]["art"] == "art/owl.png"
    picture(desk.art / "tawny.png")
    desk.imports(BIRDS.replace("Owl", "Tawny"))
    assert desk.cards()["owl"]["art"] == "art/tawny.png"


def test_a_picture_called_back_is_the_decks_back_and_is_followed(desk):
    picture(desk.art / "Back.png")
    desk.imports(BIRDS, art=desk.art)
    assert "back: art/back.png" in (desk.game / "package.yaml").read_text()
    picture(desk.art / "Back.png", 9)
    assert "Pictures copied: back.png" in desk.imports(BIRDS)
