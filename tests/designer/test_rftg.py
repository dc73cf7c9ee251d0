import re
from collections import Counter

import pytest

from pot.errors import PotError
from pot_designer.importing import rftg
from pot_designer.importing.imported import Choices
from tests.designer.samples import sample

OURS = "".join(f"N:Home {n}\nT:1:1:1\nE@0:1\nF:START\n" for n in (1, 2, 3)) + "N:Mill\nT:2:2:1\nE@0:12\n"


@pytest.mark.parametrize(("expansion", "size"), list(enumerate([114, 136, 180, 228, 160, 165])))
def test_each_expansion_has_its_deck(expansion, size):
    came = rftg.read(sample("rftg/cards.txt"), Choices(expansion=expansion)).came
    assert (came["designs"], came["cards in the deck"], came["promos, left in the box"]) == (280, size, 6)


def test_every_design_comes_with_its_values(tmp_path):
    game = rftg.read(sample("rftg/cards.txt"), Choices()).write(tmp_path / "race").game()
    designs = {kind.key: kind.fields for kind in game.kinds if "cost" in kind.fields}
    assert Counter(fields["type"] for fields in designs.values()) == {"world": 190, "development": 90}
    assert (designs["old-earth"]["cost"], designs["old-earth"]["vp"]) == ("3", "2")
    for field, lines in ("powers", 499), ("bonuses", 133), ("good", 131), ("flags", 197):
        assert sum(len(fields[field].splitlines()) for fields in designs.values()) == lines


def test_each_seat_has_a_tableau_chips_and_actions_that_cannot_be_told_apart(tmp_path):
    (tmp_path / "cards.txt").write_text(OURS)
    (tmp_path / "mill.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63 88"/>')
    package = rftg.read(tmp_path / "cards.txt", Choices(art=tmp_path)).write(tmp_path / "race")
    game = package.game()
    kinds = [game.kinds[start.kind] for start in game.starts]
    assert list(Counter(k.back_face for k in kinds if k.key.startswith("action")).values()) == [7, 7]
    assert sum(kind.key == "point" for kind in kinds) == 24
    assert len(game.grids) == 2
    assert "art/mill.svg" in package.files


@pytest.mark.parametrize(
    ("text", "expansion", "cause"),
    [
        ("Dear diary", 0, "is not Race for the Galaxy's"),
        (OURS + "T:2:x:1", 0, "line 16"),
        (OURS + "N:Cut short", 0, "Cut short lacks"),
        (OURS + "P:1:DRAW:1:0\n" * 200, 0, "over 2,000 characters"),
        (OURS, 4, "no cards of expansion 4"),
        (OURS, 6, "from 0 to 5"),
        ("N:Nest\nT:1:1:1\nE@0:13\nF:START", 0, "13 cards in all"),
    ],
)
def test_a_damaged_file_names_the_cause(tmp_path, text, expansion, cause):
    (tmp_path / "cards.txt").write_text(text)
    with pytest.raises(PotError, match=cause):
        rftg.read(tmp_path / "cards.txt", Choices(expansion=expansion))


@pytest.mark.parametrize(("expansion", "size"), list(enumerate([114, 136, 180, 228, 160])))
def test_an_older_file_gives_each_expansions_total(tmp_path, expansion, size):
    designs = sample("rftg/cards.txt").read_text().split("\nN:")
    older = "".join("\nN:" + re.sub(r"\nE@.*\n#", "\n", each) for each in designs if "\n#E:" in each)
    assert "E@" not in older
    (tmp_path / "cards.txt").write_text(older)
    assert rftg.read(tmp_path / "cards.txt", Choices(expansion=expansion)).came["cards in the deck"] == size


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("P:4:CONSUME_ANY | GET_PRESTIGE:2:1", "2 prestige"),
        ("P:4:CONSUME_ANY | GET_2_CARD:2:1", "draw 4"),
        ("P:4:TRADE_GENE | TRADE_BONUS_CHROMO:0:0", "+1 when trading gene (per chromo world)"),
        ("V:0:KIND_GOOD:N/A", "1, 3, 6 or 10"),
    ],
)
def test_a_reminder_gives_the_whole_reward(tmp_path, line, said):
    (tmp_path / "cards.txt").write_text(OURS + line)
    assert said in rftg.read(tmp_path / "cards.txt", Choices()).files["cards.csv"].decode()


def test_the_third_expansion_has_five_more_points(tmp_path):
    (tmp_path / "cards.txt").write_text(OURS + "N:Fort\nT:2:1:1\nE@3:1")
    game = rftg.read(tmp_path / "cards.txt", Choices(expansion=3)).write(tmp_path / "race").game()
    assert sum(start.place == "points" for start in game.starts) == 2 * 12 + 5
