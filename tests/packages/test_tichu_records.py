"""Brettspielwelt's logs."""

import re
from random import Random

import pytest

from pot.package import load
from pot.runner.film import Film, scores_of
from pot.runner.records import RecordFile
from pot_packages.tichu import records
from tests.designer.samples import sample

OPENING = """\
---------------Gr.Tichukarten------------------
(0)a Ma G4 S4 G9 S9 Ph GA SA
(1)b B5 R5 G5 B6 R6 G7 S7 B7
(2)c G10 S10 B10 R10 GB SB BB RB
(3)d GK SK BK RK BA RA Dr Hu
---------------Startkarten------------------
(0)a Ma G4 S4 G9 S9 Ph GA SA G2 S2 B2 R2 G3 S3
(1)b B5 R5 G5 B6 R6 G7 S7 B7 B3 R3 B4 R4 S5 G6
(2)c G10 S10 B10 R10 GB SB BB RB S6 R7 G8 S8 B8 R8
(3)d GK SK BK RK BA RA Dr Hu B9 R9 GD SD BD RD
Schupfen:
(0)a gibt: b: G2 - c: S2 - d: B2 -
(1)b gibt: c: B3 - d: R3 - a: B4 -
(2)c gibt: d: S6 - a: R7 - b: G8 -
(3)d gibt: a: Hu - b: Dr - c: B9 -
---------------Rundenverlauf------------------
"""


def read(text):
    return list(records.read(text.encode()))


def log(name="2241381"):
    return sample(f"tichu/{name}.tch").read_text()


def calls(record):
    return [(seat, play.form) for seat, play in record.plays[16:]]


@pytest.mark.parametrize(
    ("name", "deals", "totals"), [("2241381", 8, (380, 1020)), ("300357", 15, (1020, 880))]
)
def test_real_logs_replay_with_every_score(name, deals, totals):
    file = RecordFile(sample(f"tichu/{name}.tch"))
    [record] = file
    assert (record.fault, record.scores, len(record.shuffles)) == ("", None, deals)
    assert scores_of(record, file.package) == totals * 2


def test_a_log_opens_on_the_table():
    [record] = read(log()[: log().index("Ergebnis: 95")])
    film = Film(record, load("tichu"))
    assert len(film.plies) == record.moves > 100 and film.plies[1].text == "Mah Jong"


def test_a_result_that_the_rules_do_not_give_is_a_fault():
    [record] = read(log().replace("Ergebnis: 165 - 35", "Ergebnis: 160 - 40"))
    assert record.fault == "Ergebnis: 160 - 40: The rules give 165 - 35."


def test_games_may_follow_one_another_and_the_last_be_left_unfinished():
    first, second = read(log() + OPENING)
    assert (first.fault, second.fault, second.players) == ("", "", list("abcd"))
    assert scores_of(second, load("tichu")) is None


@pytest.mark.parametrize(("follows", "rank"), [("(1)b passt.", 9), ("(1)b: G5 R5 B5 B6 R6", 4)])
def test_the_phoenix_is_high_unless_the_next_play_shows_otherwise(follows, rank):
    [record] = read(f"{OPENING}(0)a: G4 S4 G9 S9 Ph\n{follows}")
    assert (record.fault, record.plays[16][1].rank) == ("", rank)


@pytest.mark.parametrize(("ending", "encoding"), [("\r\n", "utf-16"), ("\r", "utf-8")])
def test_names_may_have_spaces_or_be_missing_in_any_encoding(ending, encoding):
    data = OPENING.replace(")a", ")Zoë\xa0K").replace(")b", ")").replace("\n", ending).encode(encoding)
    [record] = records.read(data)
    assert (records.likeness(data), record.fault, record.players) == (1, "", ["Zoë K", "", "c", "d"])


def test_a_call_that_is_logged_late_or_twice_is_made_once_in_time():
    [record] = read(f"{OPENING}(0)a: G4\nTichu: (0)a\nTichu: (0)a")
    assert calls(record) == [(1, "tichu"), (1, "single")]


@pytest.mark.parametrize(("winner_passes", "lead"), [("", []), ("(0)a passt.\n", [(1, "single")])])
def test_a_bomb_may_follow_the_last_pass_until_the_winner_passes_too(winner_passes, lead):
    trick = f"(0)a: GA\n(1)b passt.\n(2)c passt.\n(3)d passt.\n{winner_passes}"
    [record] = read(f"{OPENING}{trick}{'(0)a: G4' * len(lead)}\n(2)c: GB SB BB RB")
    assert not record.fault
    assert [each for each in calls(record)[4:] if each[1] != "no bomb"] == [*lead, (3, "bomb")]


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        ("(1)b: G5", "It is not that player's turn."),
        ("(0)a: G4 G9", "Those cards make no combination."),
        ("(0)a: X4", "X4 is not a card."),
        ("(0)a: Ma\nWunsch:5\n(1)b passt.", "You must grant the wish for a five."),
        ("Ergebnis: 50 - 50", "The deal is not over."),
        ("Hallo", "That is not a line of a log."),
    ],
)
def test_a_fault_names_its_line_and_its_cause(lines, why):
    [record] = read(OPENING + lines)
    assert record.fault == f"{lines.splitlines()[-1]}: {why}"


def test_a_damaged_log_is_read_as_far_as_it_goes():
    rng, lines = Random(0), re.split("(?<=165 - 35)", log())[0].splitlines()
    faults = 0
    for _ in range(150):
        damaged = list(lines)
        at = rng.randrange(1, len(lines))
        damaged[at : at + rng.randrange(2)] = rng.sample(lines[1:], rng.randrange(2))
        [record] = read("\n".join(damaged))
        faults += bool(record.fault)
    assert faults > 50
