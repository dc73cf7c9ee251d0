"""A package's written rules: how they are read, and what is said of their faults."""

import gc
from weakref import ref

import pytest

from pot.cli import main
from pot.errors import PotError
from pot.package import from_zip, load
from pot.package.sources import installed
from pot.rules.coding import decoders
from tests.package.making import faults_of

GAME = """
players: [2, 3]
pieces:
  cards: {rows: cards.csv, in: deck, face: [{text: "{name}"}], back: [{text: "?"}]}
containers:
  deck: {facing: down}
  pile: {at: [100, 0], facing: up}
"""
SHEET = "name,effect\n" + "".join(f"c{n},\n" for n in range(12))
RULES = """\
setup
    shuffle deck
    deal 2 from deck to each hand
move Play a card
    choose card in hand
    move card to pile
    if not hand
        win "with no cards left"
"""
WRITTEN = GAME + "written: rules.txt\n"


def files(rules=RULES, sheet=SHEET):
    return {"rules.txt": rules, "cards.csv": sheet}


def test_written_rules_travel_with_their_package_and_give_it_a_module(make):
    package = from_zip(make(WRITTEN, files()).zipped())
    assert (package.written, package.written_text, package.refereed) == ("rules.txt", RULES, True)
    assert package.module(3, package.chosen({})).program is package.program(3, {"rules": "on"})


def test_rules_without_a_move_leave_the_table_free(make):
    package = make(WRITTEN, files("variable luck = 0\n"))
    assert package.program() and not (package.module or package.refereed or package.choices)


def test_a_fault_has_its_file_its_line_and_a_suggestion(make):
    fault = make.faults(WRITTEN, files(RULES.replace("to pile", "to piel")))
    assert fault.startswith("rules.txt:6: column 18: ") and fault.endswith("did you mean 'pile'?")
    fault = make.faults(WRITTEN, files(RULES + "    do card.effect\n", SHEET + "odd,shuffle dekc\n"))
    assert fault.startswith("cards.csv:14: column 'effect': ") and fault.endswith("did you mean 'deck'?")


def test_every_number_of_players_is_checked(make):
    game = WRITTEN + "variants: [{when: {players: 2}, containers: {spare: {at: [200, 0]}}}]\n"
    rules = RULES.replace("to pile", "to spare")
    assert "(with players: 3)" in make.faults(game, files(rules))
    package = make(game, files())
    assert not package.check_rules(rules) and package.check_rules(rules, 3)[0].line == 6


@pytest.mark.parametrize(
    ("more", "rules", "fault"),
    [
        ("referee: chess", RULES, "give either 'referee' or 'written'"),
        ("", b"\xff", "must be saved as UTF-8"),
        ("", "#\n" * 50_001, "over 100,000 bytes"),
        ("grids: {g: {columns: 101, rows: 100, step: 1}}", RULES, "at most 10,000 places"),
        ("setup: [{shuffle: dekc}]", "shuffel deck", "no statement begins with 'shuffel'"),
    ],
    ids=["both", "encoding", "long", "places", "beside others"],
)
def test_what_cannot_be_rules_is_refused(make, more, rules, fault):
    assert fault in make.faults(WRITTEN + more, files(rules))


def test_rules_count_towards_the_limit_of_work(make, monkeypatch):
    monkeypatch.setattr("pot.package.faults.MAX_WORK", 2_000)
    package = make(WRITTEN, files())
    assert "too much to build" in faults_of(package.rewritten, RULES + "    shuffle deck\n" * 500)


@pytest.mark.parametrize("head", ["", "\ufeff", "# Mine\r\n\r\n", "---\n", "%YAML 1.2\n--- # Mine\n"])
@pytest.mark.parametrize(
    "body",
    [
        "format: 1\nname: A\npieces: {a: {}}",
        "  format: 1\n  name: A\n  pieces: {a: {}}",
        "{format: 1, name: A, pieces: {a: {}}}",
    ],
)
def test_a_package_without_rules_can_be_given_some(tmp_path, head, body):
    (tmp_path / "package.yaml").write_bytes((head + body).encode())
    assert load(tmp_path).rewritten("variable a1 = 0").written_text == "variable a1 = 0"


def test_rules_that_are_a_program_are_not_rewritten():
    with pytest.raises(PotError, match="The rules of Tic-tac-toe are a program"):
        load("tic-tac-toe").rewritten("variable a1 = 0")


def test_nothing_keeps_a_packages_rules_alive(make):
    module = make(WRITTEN, files()).module
    decoders(module)
    alive = ref(module)
    del module
    gc.collect()
    assert not alive()


def test_an_installed_games_buttons_are_checked_when_they_are_asked_for(tmp_path, monkeypatch, capsys):
    (tmp_path / "package.yaml").write_text(
        "format: 1\nname: Plug\nwritten: rules.txt\nplayers: [2, 3]\npieces: {card: {in: deck}}\n"
        "containers: {deck: {}, pile: {at: [99, 0]}}\n"
        "variants: [{when: {players: 3}, containers: {pile: none}}]\n"
    )
    (tmp_path / "rules.txt").write_text("button Mix\n    shuffle pile\n")
    monkeypatch.setitem(installed("pot.games"), "plug", tmp_path)
    package = load("plug")
    assert list(package.house(2).buttons) == ["Mix"]
    for _ in range(2):
        with pytest.raises(PotError, match=r"rules.txt:2: .*pile"):
            package.house(3)
    assert main(["check", "plug"]) == 1
    assert "(with players: 3)" in capsys.readouterr().err
