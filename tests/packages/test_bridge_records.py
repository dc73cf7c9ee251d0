"""Reading and writing PBN."""

from collections import Counter
from random import Random

import pytest

from pot.package import load
from pot.rules.records import Recorded
from pot.runner.film import Film
from pot.runner.loading import variant
from pot.runner.records import RecordFile, exportable, written
from pot_packages.bridge import records
from pot_packages.bridge.laws import PASS
from pot_packages.bridge.play import ACCEPT
from tests.designer.samples import sample

BOARD = """[Event "Club night"]
[Board "2"]
[South "Ann"]
[Dealer "N"]
[Vulnerable "None"]
[Deal "S:AKQJT.AK.432.432 987.QJT.AKQJ.765 654.9876.T98.AK8 32.5432.765.QJT9"]
[Declarer "S"]
[Contract "4S"]
[Result "9"]
[Auction "N"]
Pass Pass 4S Pass
Pass Pass
[Play "W"]
HQ H6 H2 HA
S7 - - SA
*
[Score "NS -50"]
"""


def read(text):
    return list(records.read(text.encode()))


def changed(*pairs):
    text = BOARD
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def game_of(record):
    return record.options, record.plays, record.shuffles, record.scores, record.fault


def ending(record):
    last = record.plays[-1][1]
    return "passed out" if last == PASS else "claimed" if last == ACCEPT else "played out"


@pytest.mark.parametrize(
    ("name", "endings"),
    [
        ("youth-teams-1998.pbn", {"claimed": 2}),
        ("online-qualifier-2021.pbn", {"passed out": 21, "claimed": 214, "played out": 64}),
    ],
)
def test_the_samples_replay_with_every_score_and_open_on_the_table(name, endings):
    file = RecordFile(sample(f"bridge/{name}"))
    games = list(file)
    assert not any(game.fault for game in games)
    assert Counter(map(ending, games)) == endings
    assert [f"NS {game.scores[0]}" for game in games] == [game.tags.get("Score", "NS 0") for game in games]
    assert len(Film(games[1], file.package).plies) == games[1].moves + 1
    again = read("".join(map(records.write, games[:40])))
    assert list(map(game_of, again)) == list(map(game_of, games[:40]))


@pytest.mark.parametrize(
    "pairs",
    [
        ("\n", "\r\n"),
        ("\n", "\n\n"),
        ("4S Pass\nPass Pass", '4s! =1= $3 {strong,\n\n[Board "9"]} AP ; no slam\n[Note "1:to play"]'),
        ('"N"]\nPass', '"W"]\n- P'),
        ("AKQJT", "akqj10", '"None"', '"Love"', '[Dealer "N', '[dealer "North'),
        ("32.5432.765.QJT9", "-"),
        ('[Auction "N"]\nPass Pass 4S Pass\nPass Pass\n', ""),
        ("Pass Pass 4S", "4S"),
        ("S7 - - SA", "SA S7"),
        ("NS -50", "EW 50"),
        ("NS -50", "-50"),
    ],
)
def test_other_ways_to_write_a_board_give_the_same_game(pairs):
    [game], [plain] = read(changed(*pairs)), read(BOARD)
    assert game_of(game) == game_of(plain)
    assert game.scores == (-50, 50, -50, 50)


def test_a_second_table_takes_the_deal_of_the_first():
    bare = '\n[Declarer "S"]\n[Contract "1N"]\n[Result "8"]\n'
    marked = (
        '\n[Event "#"]\n[Deal "#"]\n[Vulnerable "Both"]\n[Declarer "W"]\n[Contract "1DX"]\n[Result "6"]\n'
    )
    games = read(BOARD + bare + marked)
    assert [(game.tags["Event"], game.scores[0]) for game in games] == [
        ("Club night", n) for n in (-50, 120, 200)
    ]
    assert games[0].shuffles == games[1].shuffles == games[2].shuffles


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("NS -50", "NS 420", "The file scores NS 420, but the rules give NS -50."),
        ('Result "9"', 'Result "0"', "The result is 0 tricks, but declarer has 1 with 12 to play."),
        ('Contract "4S"', 'Contract "4SX"', "The auction reaches 4♠ by South, not 4SX by South."),
        ('Declarer "S"', 'Declarer "N"', "The auction reaches 4♠ by South, not 4S by North."),
        ("4S Pass", "4S 3H", "3H: Bid higher than 4♠."),
        ("Pass Pass\n[", "Pass Pass Pass\n[", "Pass: The auction is over."),
        ("H6", "S4", "S4: North must follow suit."),
        ("H6", "HK", "HK: North does not hold it."),
        ('Result "9"', 'Result "^9"', "The Result tag, '^9', marks an irregularity."),
        ("H6", "^R", "'^R' marks an irregularity."),
        ("AKQJT.", "AKQJ.", "South's hand, 'AKQJ.AK.432.432', is not thirteen different cards."),
        ("AKQJT.", "AKQJ9.", "The deal has a card in two hands."),
        ('"None"', '"Some"', "The Vulnerable tag, 'Some', cannot be read."),
    ],
)
def test_a_faulty_board_says_why_and_the_next_is_still_read(old, new, fault):
    assert [game.fault for game in read(changed(old, new) + BOARD)] == [fault, ""]


def test_no_damage_to_a_file_breaks_the_reader():
    rng, faults = Random(0), set()
    for _ in range(400):
        at, other = rng.randrange(len(BOARD)), rng.randrange(len(BOARD))
        games = read(BOARD[:at] + BOARD[other : other + rng.randrange(6)] + BOARD[at + rng.randrange(9) :])
        faults |= {game.fault for game in games}
    assert len(faults) > 30


def test_an_unfinished_board_is_written_as_far_as_it_went():
    [game] = read(BOARD)
    for count in range(game.moves + 1):
        [again] = read(records.write(game._replace(plays=game.plays[:count])))
        assert (again.plays, again.scores, again.fault) == (game.plays[:count], None, "")


def test_a_tables_finished_boards_are_exported_with_their_scores():
    package, rules, rng = load("bridge"), variant("bridge", 4, {"boards": "16"}).rules, Random(1)
    state = rules.start(Recorded([]))
    assert not exportable(package)
    while waiting := rules.actors(state):
        actions = rules.actions(state, waiting[0])
        state = rules.apply(state, waiting[0], rng.choice(actions[: rng.choice((1, 1, 1, 3, 20))]), rng)
    players, deals = ["Ann", 'B"ob', "Cy", ""], [line.record for line in state.sheet]
    games = read(written(package, rules.chosen, players, [], (), deals))
    assert [(game.fault, game.players) for game in games] == [("", players)] * 16
    assert [game.scores[0] for game in games] == [ns - ew for ns, ew in (line.points for line in state.sheet)]
    assert {*map(ending, games)} == {"passed out", "claimed", "played out"}


@pytest.mark.parametrize("result", ["NS 9", "EW 4", "NS 9 EW 4", "EW 4 NS 9"])
def test_a_result_may_name_either_side(result):
    assert game_of(*read(changed('"9"', f'"{result}"'))) == game_of(*read(BOARD))


@pytest.mark.parametrize("end", ["+", ""])
def test_play_that_goes_on_is_not_ended_by_its_result_so_far(end):
    (record,) = read(changed('"9"', '"1"', "S7 - - SA\n*", end, '[Score "NS -50"]', ""))

    assert (record.fault, record.scores, record.moves) == ("", None, 10)
