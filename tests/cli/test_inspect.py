import json

import pytest

from pot.cli import main


@pytest.fixture
def inspect(tmp_path, capsys):
    (tmp_path / "package.yaml").write_text("""
format: 1
name: Small
pieces:
  cards: {each: {suit: [suns, moons], rank: 1..3}, count: 2, in: deck}
  eclipse: {fields: {text: "Skip a turn.\\nThen draw until you hold a sun and a moon."}}
containers: {deck: {facing: down}}
""")

    def run(*options):
        main(["inspect", str(tmp_path), *options])
        return "".join(capsys.readouterr())

    return run


def test_values_of_one_field_widen_a_filter_and_other_fields_narrow_it(inspect):
    assert inspect("--where", "Suit=SUNS", "--where", "rank=1", "--where", "rank=3").splitlines() == [
        "count  name    suit  rank",
        "    2  suns 1  suns  1",
        "    2  suns 3  suns  3",
        "    4  in all",
    ]


def test_json_holds_only_the_deck(inspect):
    deck = json.loads(inspect("--deck", "deck", "--json"))
    assert (deck["pieces"], len(deck["kinds"])) == (12, 6)


def test_a_table_shortens_text_and_a_card_shows_it_whole(inspect):
    assert "a moon." not in inspect("--table")
    assert "a moon." in inspect("--card", "Eclipse")


@pytest.mark.parametrize("options", [("--deck", "dek"), ("--card", "eclips"), ("--where", "suite=suns")])
def test_an_unknown_name_gets_a_hint(inspect, options):
    assert "did you mean" in inspect(*options).lower()
