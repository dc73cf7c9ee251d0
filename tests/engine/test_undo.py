"""Undo is exact, and is no way to cheat."""

from collections import Counter
from random import Random

import pytest

from pot.engine import history, saving, sitting
from pot.engine.consent import Propose, Vote
from pot.engine.holds import Held
from pot.engine.players import Say, Unseat
from pot.engine.undoing import Redo, Undo
from pot.model import requests as r
from pot.model.chance import Chance
from pot.model.game import COMMON, hand
from pot.model.notes import clocks_in
from tests.engine.party import Party
from tests.games import KIND, container, down, faces, game, named, up
from tests.randomplay import MAKERS, random_request


def party(*wishes) -> Party:
    starts = up("tray", x=300) + up("pawn", x=-100) + up("die", x=-200) + up("dial", x=-300)
    starts += up("A", y=100) + down("B", y=200) + down("C D E F", "deck") + up("G H", "discard")
    starts += up("W X", hand(1)) + up("Y Z", hand(2)) + up("disc disc disc", "bowl")
    containers = (
        container("deck", facing="down"),
        container("discard", facing="up"),
        container("bowl", accepts=faces("disc")),
        container("bank", supply=KIND["chip"]),
    )
    return Party(game(starts, *containers), *wishes)


def move(p: Party, keys: str, x: float = 7, y: float = 9, *rest) -> r.Move:
    return r.Move([(handle, x + n, y) for n, handle in enumerate(p.handles(keys))], *rest)


FREE = {
    "a group move": lambda p: move(p, "pawn A B"),
    "a move into a container": lambda p: r.Put(p.handles("A B"), "deck"),
    "a card laid face down": lambda p: move(p, "W", 0, 0, COMMON, "down"),
    "a face-up card picked up": lambda p: r.Put(p.handles("A"), hand(1)),
    "a card turned down": lambda p: r.NextFace(p.handles("A")),
    "a card slid off the deck": lambda p: r.Draw("deck", 1, COMMON),
    "a stone from its bowl": lambda p: r.Draw("bowl", 1, COMMON),
    "chips from a supply": lambda p: r.Draw("bank", 3, COMMON),
    "a pile": lambda p: r.Group(p.handles("A B")),
    "a shuffle of one's hand": lambda p: r.Shuffle(p.handles("W X")),
    "a mark": lambda p: r.Mark(p["dial"].handle, "score", 3),
    "a label": lambda p: r.WriteLabel("Trumps", 0, 0),
    "a sealed choice": lambda p: r.Seal(p.handles("W")),
}
BINDING = {
    "a draw": lambda p: r.Draw("deck"),
    "a draw face down, to be looked at in private": lambda p: r.Draw("deck", facing="down"),
    "a deal": lambda p: r.Deal("deck"),
    "a roll": lambda p: r.Roll(p.handles("die")),
    "a shuffle": lambda p: r.Shuffle("deck"),
    "a blind draw at random": lambda p: r.Draw("deck", 1, COMMON, pick="random"),
    "a card turned up": lambda p: r.NextFace(p.handles("B")),
    "a card played face up": lambda p: move(p, "W", 0, 0, COMMON, "up"),
    "a card uncovered": lambda p: r.Draw("discard", 1, COMMON),
    "a peek": lambda p: r.Peek(p.handles("B")),
    "a search": lambda p: r.Search("deck"),
    "a card shown": lambda p: r.Show(p.handles("W"), [2]),
    "a card passed": lambda p: r.Put(p.handles("A"), hand(2)),
    "a new game": lambda p: r.Reset(),
}


@pytest.mark.parametrize("name", FREE | BINDING)
def test_undo_and_redo_are_exact_and_what_was_seen_or_lucky_needs_consent(name):
    p = party()
    before = p.state()
    p.do(1, (FREE | BINDING)[name](p))
    after = p.state()

    for request, now, then in (Undo(), after, before), (Redo(), before, after), (Undo(), after, before):
        p.restart()
        p.do(1, request)
        assert bool(p.proposal) == (name in BINDING)
        if p.proposal:
            assert p.state() == now
            p.agree()
            assert p.verbs[-4:] == ["propose", "agree", "agree", "redo" if request == Redo() else "rewind"]
        assert p.state() == then
        p.check_views()


def test_another_players_move_elsewhere_stays():
    p = party()
    p.do(1, move(p, "pawn"))
    p.do(2, move(p, "A", 50))
    p.do(1, Undo())

    assert (p["pawn"].x, p["A"].x, p.proposal) == (-100, 50, None)
    assert p.ask(1, Undo()) == "You have nothing to undo."


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (lambda p: move(p, "pawn"), lambda p: move(p, "pawn", 50)),
        (lambda p: r.Put(p.handles("A"), "deck"), lambda p: r.Put(p.handles("B"), "deck")),
        (lambda p: move(p, "tray", 300, 300), lambda p: move(p, "pawn", 300, 300)),
        (lambda p: r.PassTurn(), lambda p: r.PassTurn()),
    ],
)
def test_a_move_that_another_rests_on_is_a_rewind_until_that_one_is_undone(first, second):
    p = party()
    before = p.state()
    p.do(1, first(p))
    p.do(2, second(p))
    p.do(1, Undo())
    assert (p.proposal.later, p.proposal.lines[0].seat) == (1, 2)

    assert "Wait for the answer" in p.ask(1, Undo())

    p.do(2, Undo())
    assert p.verbs[-1] == "lapse"
    p.do(1, Undo())
    assert p.state() == before


def test_no_old_handle_comes_back():
    p = party()
    old = p["B"].handle
    p.do(1, r.Put([old], "deck"), Undo())

    assert p["B"].handle not in (0, old)
    assert "no longer there" in p.ask(1, r.NextFace([old]))


def test_a_roll_that_was_taken_back_cannot_be_kept_for_later():
    p = party()
    p.do(1, r.Roll(p.handles("die")), Undo())
    p.agree()
    p.do(2, move(p, "pawn"))

    assert "moved on" in p.ask(1, Redo())


def test_luck_does_not_rewind():
    p, rolls = party("all"), set()
    for _ in range(20):
        p.do(1, r.Roll(p.handles("die")))
        rolls.add(p["die"].side)
        p.do(1, Undo())
    assert len(rolls) > 3
    assert p.verbs[-2:] == ["roll", "rewind"]


def test_the_clocks_go_on_from_what_they_read():
    p = party()
    p.do(1, r.SetClocks(60, 5), r.RunClocks())
    p.now = 10
    p.do(1, r.PassTurn())
    p.now = 30
    p.do(1, Undo())

    assert clocks_in(p.table.notes).at(31, 1) == (49, 60, 60)


def test_a_piece_that_another_holds_is_not_taken_back():
    p = party()
    p.do(1, move(p, "pawn"))
    p.sitting.holds.grab(p.table, 2, Held(2, pieces=(p["pawn"].handle,)), "")
    assert p.ask(1, Undo()) == "2 is holding that."


def test_undo_stops_where_a_seat_changed_hands():
    p = party()
    p.do(2, move(p, "Y", 0, 0, COMMON, "down"))
    p.do(1, move(p, "pawn"), Unseat(2))
    assert p.ask(1, Undo()) == "You have nothing to undo."


def test_memory_is_bounded_and_hidden_deeds_push_out_nobody_elses():
    p = party()
    p.do(1, move(p, "pawn"))
    for x in range(history.DEPTH * 2):
        p.do(2, move(p, "Y", x))
    p.do(1, Undo())
    assert p["pawn"].x == -100
    assert len(p.sitting.history.hidden[2]) == history.DEPTH

    p.views.clear()
    p.do(1, *[r.Draw("bank", 1500, "box")] * 6)
    assert len(p.sitting.history.noticed) == 3


def test_piles_that_ride_on_a_board_count_toward_that_bound(monkeypatch):
    monkeypatch.setattr(history, "MAX_PIECES", 30)
    p = Party(game(up("board") + up("disc " * 20)), "all")
    discs = [piece.handle for piece in p.table.pieces.values() if piece.kind == KIND["disc"]]
    p.do(1, *(r.Group(discs[at : at + 2]) for at in range(0, 20, 2)))
    for x in range(10):
        p.do(1, move(p, "board", x, 0))
    assert (len(p.last.changes.piles), len(p.sitting.history.noticed)) == (10, 3)


def test_one_proposal_is_open_at_a_time_and_every_seated_player_has_a_say():
    p = party()
    p.join("watcher", "watch")
    p.do(1, Propose("save"))
    assert "still open" in p.ask(2, Propose("end"))
    assert p.ask(0, Vote(1, False), "watcher") == "Spectators only watch."
    assert p.ask(1, Vote(1, True)) == "You have agreed already."
    p.do(2, Vote(1, True))
    p.checkpoint()
    p.restart()
    assert (p.proposal.waiting, p.last.saver) == ((3,), 0)

    p.do(3, Vote(1, False))
    p.do(1, Propose("save"))
    assert p.ask(2, Vote(1, True)) == "That is no longer being asked."
    p.do(1, Vote(2, False), Propose("save"))
    p.agree()
    assert p.last.saver == 1
    assert {"refuse", "withdraw", "agreed"} <= set(p.verbs)


@pytest.mark.parametrize(
    ("proposed", "meanwhile", "stands"),
    [
        (Undo(), lambda p: move(p, "pawn"), False),
        (Undo(), lambda p: move(p, "Y"), True),
        (Undo(), lambda p: Say("Why?"), True),
        (Propose("save"), lambda p: move(p, "pawn"), True),
        (Propose("save"), lambda p: r.Shuffle("deck"), False),
        (Propose("save"), lambda p: r.Draw("deck"), False),
        (Propose("save"), lambda p: move(p, "Y"), True),
        (Propose("end"), lambda p: r.Reset(), False),
        (Propose("open"), lambda p: Unseat(3), False),
    ],
)
def test_a_proposal_lapses_only_when_the_table_changes_in_a_way_that_matters(proposed, meanwhile, stands):
    p = party(2, 1, 3)
    p.do(1, r.Draw("deck"), proposed)
    p.do(2, meanwhile(p))
    assert bool(p.proposal) == stands


@pytest.mark.parametrize("then", ["shuffle", "roll", "seal", "newcomer"])
def test_after_the_end_anyone_may_save_until_there_is_a_new_game_or_player(then):
    p = party(1, 2)
    p.do(1, Propose("end"))
    p.agree()
    p.do(2, move(p, "pawn"), r.WriteScore(0, 1, 5), Propose("save"))
    assert p.last.saver == 2

    moves = {"shuffle": r.Shuffle("deck"), "roll": r.Roll(p.handles("die")), "seal": r.Seal(p.handles("W"))}
    p.do(1, moves[then]) if then in moves else p.join("late", 3)
    p.do(2, Propose("save"))
    assert p.proposal and not p.last.saver


def test_a_game_that_is_rewound_is_no_longer_over():
    p = party()
    p.do(1, r.Draw("deck"))
    for request in Propose("end"), Undo():
        p.do(1, request)
        p.agree()
    p.do(2, Propose("save"))
    assert p.proposal and not p.last.saver


def test_every_use_of_luck_is_binding(monkeypatch):
    purposes = set()

    class Watched(Chance):
        def below(self, limit, purpose="luck"):
            purposes.add(purpose)
            return super().below(limit, purpose)

    monkeypatch.setattr(sitting, "Chance", Watched)
    p, rng = Party(named("everything")), Random(1)
    p.views.clear()
    for _ in range(3000):
        purposes.clear()
        if not p.ask(*random_request(p.table, rng)) and "luck" in purposes:
            assert p.last.binding, p.last.request


def changes_something(p: Party, seat: int, request) -> bool:
    return not p.ask(seat, request) and bool(p.sitting.is_step(p.last) or p.last.changes.pieces)


def test_random_play_is_undone_and_redone_exactly_step_by_step():
    made = Counter()
    for seed, name in enumerate(["everything"] * 24 + ["chess", "hearts", "holdem"]):
        p, rng = Party(named(name), "all"), Random(seed)
        states = [p.state()]
        while len(states) < 35:
            seat, request = random_request(p.table, rng)
            if changes_something(p, seat, request):
                states.append(p.state())
                made[type(request)] += 1
        p.checkpoint()
        for request, wanted in (Undo(), states[-2::-1]), (Redo(), states[1:]):
            p.restart()
            for state in wanted:
                p.do(1, request)
                assert p.state() == state
            p.check_views()
            assert "nothing to" in p.ask(1, request)
    assert made.keys() == MAKERS.keys()


@pytest.mark.parametrize("seed", range(4))
def test_three_players_who_undo_at_random_keep_the_table_sound(seed):
    p, rng = Party(named("everything")), Random(seed)
    before, did, used = {}, Counter(), set()
    for _ in range(500):
        seat, request = random_request(p.table, rng)
        request = rng.choice([request] * 5 + [Undo(), Undo(), Redo()])
        state, handles = p.state(), set(p.table.handles)
        if p.ask(seat, request):
            continue
        if p.proposal:
            p.agree()
        back = p.last.back
        did[back and (back.redo, back.agreed)] += 1
        if back and back.agreed and not back.redo and back.index in before:
            assert p.state() == before[back.index]
        if back and not (back.redo or back.agreed):
            # An undo out of turn makes a state that the table never had.
            before = {index: each for index, each in before.items() if index < back.index}
        before[p.sitting.index] = state
        if back:
            p.check_views()
            saving.check(p.game, saving.saved(p.sitting, "", {}, 0))
            assert len(p.table.handles) == sum(bool(piece.handle) for piece in p.table.pieces.values())
            assert not (set(p.table.handles) - handles) & used
        used |= handles
        if rng.random() < 0.03:
            p.checkpoint() if rng.random() < 0.5 else p.restart()
    assert did[False, False] and did[False, True] and did[True, False]
