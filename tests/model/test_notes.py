"""The turn marker, the clocks, the score sheet and labels."""

from pot.model import noting
from pot.model.notes import Label, Score, clocks_in, turn_in
from pot.model.requests import PassTurn, Reset, RunClocks, SetClocks, WriteLabel, WriteScore
from tests.games import Play


def turns(play: Play, count: int) -> list[int]:
    seats = []
    for _ in range(count):
        play.do(PassTurn())
        seats.append(turn_in(play.view().notes))
    return seats


def timed() -> Play:
    """A minute each, and 5 s more a turn. Seat 1's clock runs."""
    play = Play([])
    play.do(SetClocks(60, 5))
    play.do(RunClocks())
    return play


def after(play: Play, seconds: float) -> tuple[float, ...]:
    play.now += seconds
    notes = play.view().notes
    clocks = clocks_in(notes)
    assert clocks
    return clocks.at(play.now, turn_in(notes))


def test_the_turn_goes_round_the_table():
    assert turns(Play([]), 4) == [2, 3, 1, 2]


def test_the_turn_passes_over_free_seats():
    play = Play([])
    play.players = [1, 3]

    assert turns(play, 3) == [3, 1, 3]


def test_the_turn_marker_goes_to_any_seat_or_away():
    play = Play([])
    play.do(PassTurn(3))
    assert turn_in(play.table.notes) == 3 and "3 seats" in play.refusal(PassTurn(4))

    play.do(PassTurn(0))
    assert not play.table.notes


def test_only_the_clock_of_the_seat_whose_turn_it_is_runs_and_a_turn_earns_the_increment():
    play = timed()
    assert after(play, 10) == (50, 60, 60)

    play.do(PassTurn())
    assert after(play, 20) == (55, 40, 60)


def test_keeping_the_turn_or_putting_it_away_earns_nothing():
    play = timed()
    play.do(PassTurn(1))
    play.do(PassTurn(0))

    assert after(play, 10) == (60, 60, 60)


def test_a_pause_costs_no_time():
    play = timed()
    after(play, 10)
    play.do(RunClocks(False), seat=2)
    assert after(play, 1000) == (50, 60, 60)

    play.do(RunClocks(), seat=2)
    assert after(play, 10) == (40, 60, 60)


def test_a_seat_that_is_out_of_time_stays_so():
    play = timed()
    after(play, 61)
    play.do(PassTurn())

    assert after(play, 0) == (-1, 60, 60)


def test_clocks_that_are_put_away_cannot_run():
    play = timed()
    play.do(SetClocks(0))

    assert play.refusal(RunClocks()) == "Set the clocks first."


def test_a_score_outlasts_a_reset_until_it_is_rubbed_out():
    play = Play([])
    play.do(WriteScore(0, 2, 0))
    play.do(Reset())
    assert list(play.view().notes.values()) == [Score(0, 2, 0)]

    play.do(WriteScore(0, 2))
    assert not play.table.notes and "3 seats" in play.refusal(WriteScore(0, 4, 1))


def test_anyone_can_change_or_remove_a_label():
    play = Play([])
    play.do(WriteLabel(" Trumps ", 1, 2))
    [key] = play.table.notes
    play.do(WriteLabel("Trumps", 3, 4, key), seat=2)
    assert play.view().notes == {key: Label(key, "Trumps", 3, 4)}

    play.do(WriteLabel("", 0, 0, key), seat=3)
    assert play.refusal(WriteLabel("Pot", 0, 0, key)) == "That label is gone."


def test_labels_need_words_are_limited_and_overwrite_no_other_note(monkeypatch):
    monkeypatch.setattr(noting, "MAX_LABELS", 1)
    play = timed()
    assert "some words" in play.refusal(WriteLabel(" ", 0, 0))
    assert "gone" in play.refusal(WriteLabel("Pot", 0, 0, "clocks"))

    play.do(WriteLabel("Pot", 0, 0))
    assert "at most" in play.refusal(WriteLabel("Pot", 0, 0))
