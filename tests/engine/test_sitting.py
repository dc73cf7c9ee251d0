"""Seats, holds and the journal."""

from random import Random

import pytest
from msgspec import msgpack
from msgspec.structs import replace

from pot.engine import answering, players, saving
from pot.engine.holds import Held
from pot.engine.journal import Entry, Progress, Snapshot
from pot.engine.players import Sit, Unseat
from pot.engine.sitting import Sitting, first_snapshot
from pot.engine.undoing import Undo
from pot.errors import PotError
from pot.model.game import COMMON, Game, hand
from pot.model.requests import Draw, Move, NextFace, Reset, Seal, Shuffle
from pot.model.sight import whole_view
from pot.model.state import Refusal
from tests.games import KEY, NAMES, RED, container, down, game, named, up
from tests.randomplay import random_request


class Party:
    """A sitting whose players go by name. Each method returns the reason for a refusal, or nothing."""

    def __init__(self, game: Game, **wishes) -> None:
        self.sitting = Sitting(game, KEY, first_snapshot(game, KEY))
        self.table = self.sitting.table
        self.journal: list[bytes] = []
        for name, wish in wishes.items():
            assert not self.join(name, wish)

    def __getitem__(self, name: str) -> players.Player:
        return self.sitting.players.with_token(name)

    def join(self, name: str, wish="any", present=()) -> str:
        return self._apply(answering.join(self.sitting, name, name, wish, set(present), 0))

    def ask(self, name: str, request, seat: int = 0) -> str:
        player = self[name]
        seat = seat or min(player.seats, default=0)
        return self._apply(answering.ask(self.sitting, player, self.sitting.index + 1, seat, request, 0))

    def grab(self, name: str, *numbers: int, source: str = "") -> Held:
        wanted = Held(self[name].number, pieces=tuple(self.handles(*numbers)))
        return self.sitting.holds.grab(self.table, self[name].seats[0], wanted, source)

    def handles(self, *numbers: int) -> list[int]:
        return [self.table.pieces[number].handle for number in numbers]

    def _apply(self, entry: Entry | Refusal) -> str:
        if isinstance(entry, Refusal):
            return entry.reason
        self.journal.append(msgpack.encode(entry))
        self.sitting.apply(entry)
        return ""


def test_the_first_to_join_is_the_host_and_latecomers_watch():
    party = Party(game([]), ann=2, bob="any", cat="any", dan="any")

    assert [party[name].seats for name in ("ann", "bob", "cat", "dan")] == [(2,), (1,), (3,), ()]
    assert party["ann"].host and not party["bob"].host


def test_a_wish_that_cannot_be_met_is_refused():
    party = Party(game([]), ann=1)

    assert party.join("bob", 1) == "Seat 1 is taken."
    assert party.join("bob", 4) == "There is no seat 4."
    assert "Only the first" in party.join("bob", "all")


def test_a_full_table_forgets_a_spectator_who_has_left_and_keeps_room_for_its_free_seats(monkeypatch):
    monkeypatch.setattr(players, "MAX_PLAYERS", len(game([]).seats) + 1)
    party = Party(game([]), ann=1, bob="watch")

    assert "full" in party.join("cat", "watch", present=[2])
    assert not party.join("cat", "watch") and party["bob"] is None and party["cat"].number == 3
    assert not party.join("dan", present=[3]) and party["dan"].seats == (2,)


def test_a_player_acts_only_for_seats_of_their_own():
    party = Party(game([]), ann=1, bob="watch")

    assert party.ask("ann", Reset(), seat=2) == "That seat is not yours."
    assert party.ask("bob", Reset(), seat=2) == "Spectators only watch."
    assert not Party(game([]), ann="all").ask("ann", Reset(), seat=3)


def test_seats_without_secrets_are_changed_freely():
    party = Party(game(up("A")), ann=1, bob=2)

    assert "not free" in party.ask("ann", Sit(2))
    assert not party.ask("ann", Sit(3)) and party["ann"].seats == (3,)


@pytest.mark.parametrize("seat", [1, 2])
def test_nobody_changes_seats_to_look_at_a_second_hand(seat):
    party = Party(game(up("A", hand(seat))), ann=1)
    assert "secrets" in party.ask("ann", Sit(2))

    party.ask("ann", Unseat(1))
    assert "secrets" in party.ask("ann", Sit(2))


def test_a_card_laid_face_down_is_a_secret_of_its_seat_until_a_reset():
    party = Party(game(down("A", "deck"), container("deck")), ann=1, bob=2)
    party.ask("bob", Draw("deck"))
    party.ask("bob", Move([(*party.handles(0), 0, 0)], COMMON, "down"))
    party.ask("ann", Unseat(2))
    assert "secrets" in party.ask("ann", Sit(2))

    party.ask("ann", Reset())
    assert not party.ask("ann", Sit(2))


def test_whoever_takes_a_seat_is_not_told_its_cards_of_earlier_games():
    party = Party(game(down("A", "deck"), container("deck")), ann=1, bob=2, cat=3)

    def cards_told(name):
        view = whole_view(party.table, party[name].viewer, party.sitting.log)
        return sum(bool(event.faces) for event in view.events)

    for name in "bob", "cat":
        party.ask(name, Draw("deck"))
        party.ask("ann", Reset())
    party.ask("ann", Unseat(2))
    assert not party.ask("ann", Sit(2))
    assert (cards_told("ann"), cards_told("cat")) == (0, 1)


def test_undo_stops_where_a_freed_player_took_another_seat():
    party = Party(game(down("A", "deck"), container("deck")), ann=1, bob=2)
    party.ask("bob", Draw("deck"))
    party.ask("ann", Unseat(2))
    party.ask("ann", Reset())
    assert not party.ask("bob", Sit(3))
    assert party.ask("ann", Undo()) == "You have nothing to undo."


def test_nobody_holds_up_the_reveal_by_grabbing_a_sealed_choice():
    party = Party(game(up("A", hand(1))), ann=1, bob=2)
    party.ask("ann", Seal(party.handles(0)))

    assert not party.grab("ann", 0).pieces
    assert not party.ask("bob", Seal()) and not party.table.pieces[0].sealed


def test_a_save_with_a_sealed_choice_that_would_never_turn_up_is_refused():
    party = Party(game(up("A", hand(1))), ann=1, bob=2)
    party.ask("ann", Seal(party.handles(0)))
    table = saving.saved(party.sitting, "", {}, 0)
    saving.check(party.table.game, table)

    with pytest.raises(PotError, match="nobody's sealed choice"):
        saving.check(party.table.game, replace(table, pieces=[replace(table.pieces[0], shown=0)]))


def test_a_hand_changes_owner_only_by_the_hosts_word_and_all_are_told():
    party = Party(game(up("A", hand(2))), ann=1, bob=2, cat="watch")

    assert "Only the host" in party.ask("cat", Unseat(2))
    assert not party.ask("ann", Unseat(2)) and not party.ask("cat", Sit(2))
    assert [event.verb for event in party.sitting.log][-2:] == ["unseat", "sit"]


def test_two_who_draw_at_once_get_different_cards_and_a_third_is_told_why_not():
    party = Party(game(down("A B", "deck"), container("deck")), ann=1, bob=2, cat=3)

    assert [party.ask(name, Draw("deck")) for name in ("ann", "bob", "cat")] == ["", "", "The deck is empty."]
    assert [party.table.pieces[number].place for number in (1, 0)] == [hand(1), hand(2)]


def test_of_two_who_grab_a_piece_one_holds_it_until_letting_go():
    party = Party(game(up("A B")), ann=1, bob=2)
    party.grab("ann", 0)

    assert party.grab("bob", 0, 1).pieces == tuple(party.handles(1))
    assert party.ask("bob", NextFace(party.handles(0))) == "ann is holding that."
    assert not party.ask("ann", NextFace(party.handles(0)))
    party.sitting.holds.release(party["ann"].number)
    assert not party.ask("bob", NextFace(party.handles(0)))


def test_which_holder_a_refusal_names_does_not_tell_which_card_is_which():
    def refusal(*pieces):
        party = Party(game(down("A B")), ann=1, bob=2, cat=3)
        for name, piece in zip(("bob", "cat"), pieces, strict=True):
            party.grab(name, piece)
        return party.ask("ann", Shuffle(party.handles(0, 1)))

    assert refusal(0, 1) == refusal(1, 0) == "bob is holding that."


def test_a_board_cannot_be_moved_from_under_a_held_piece():
    party = Party(game(up("board pawn")), ann=1, bob=2)
    party.grab("ann", 1)

    assert "holding" in party.ask("bob", Move([(*party.handles(0), 9, 9)]))


def test_others_see_only_a_back_of_a_card_on_its_way_from_a_hand_or_a_deck():
    party = Party(game(up("A", hand(1)) + down("B", "deck"), container("deck")), ann=1, bob=2)

    assert party.grab("ann", 0) == party.grab("ann", source="deck") == Held(1, faces=(RED,))
    assert party.grab("bob", 0) == Held(2)


def test_progress_remembers_which_requests_were_refused():
    progress = Progress()
    for seq in 1, 4, 5:
        progress.advance(seq)

    assert [seq for seq in range(1, 6) if progress.refused(seq)] == [2, 3]


def state(sitting: Sitting):
    table = sitting.table
    people = sitting.players.by_number, sitting.progress, sitting.log
    return sitting.index, table.pieces, table.stacks, table.handles, table.height, table.shown, people


@pytest.mark.parametrize("name", NAMES)
def test_any_snapshot_and_the_entries_after_it_give_the_same_table(name):
    game, rng = named(name), Random(name)
    party = Party(game, ann="all", bob="watch")
    snapshots = [msgpack.encode(first_snapshot(game, KEY))]
    for step in range(400 if name == "everything" else 60):
        seat, request = random_request(party.table, rng)
        party.ask("ann", request, seat)
        if step % 50 == 25:
            snapshots.append(msgpack.encode(party.sitting.snapshot()))
    party.ask("ann", Unseat(1))
    party.ask("bob", Sit(1))

    for snapshot in snapshots:
        resumed = Sitting(game, KEY, msgpack.decode(snapshot, type=Snapshot))
        for entry in party.journal[resumed.index :]:
            resumed.apply(msgpack.decode(entry, type=Entry))
        assert state(resumed) == state(party.sitting)
