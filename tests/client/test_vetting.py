"""A server that says what cannot be true is left, with words for the player, and never acted on."""

from time import process_time

import pytest
from msgspec.structs import replace

from pot.client.news import Seated, Status
from pot.client.vetting import Vetter
from pot.engine.holds import Held
from pot.engine.players import Person
from pot.model.notes import Turn
from pot.model.sight import whole_view
from pot.model.state import Event, Pile, viewer_of
from pot.model.view import Appearance, Summary, Update
from pot.protocol.messages import VERSION, Moves, Past, People, Pointer, Welcome
from tests.fuzz.server_messages import news_of
from tests.homely import Home, homely


@pytest.fixture(scope="module")
def welcome():
    people, view = People([Person(1, "Ann", (1,), True)], [1]), whole_view(Home().table, viewer_of(1))
    return Welcome(VERSION, homely().hash, 1, 3, {}, 1, 0, people, [], view)


@pytest.mark.parametrize(
    ("message", "what"),
    [
        (Update(gone=[(1, "")]), "a piece"),
        (Update([Appearance(1, 999, "table", 0, 0, 0, 0)]), "a face"),
        (Update([Appearance(1, 0, "nowhere", 0, 0, 0, 0)]), "a place"),
        (Update(piles=[Pile("pile:1", 0, 0, 0, 0)]), "a pile"),
        (Update(summaries=[Summary("hand:2", 1, backs=((0, 10**9),))]), "a count"),
        (Update(notes=[Turn(4)]), "a seat"),
        (Update(notes_gone=["turn"]), "a note"),
        (Update(events=[Event("undo", 1, text="undo:undo:")]), "a line of the log"),
        (Pointer(2, (1e300, 0)), "a position"),
        (Held(2, faces=(-1,)), "a face"),
        (People([], []), "a list of people"),
        (Moves(prompts={9: "Play"}), "a seat"),
        (Past(1, 1, Update()), "a board"),
    ],
)
def test_the_link_is_closed_with_the_cause(welcome, message, what):
    seated, closed = news_of(homely(), [welcome, message])
    assert isinstance(seated, Seated)
    assert closed.state == "closed" and closed.reason.startswith(f"The server sent {what} that cannot be")


def test_a_great_many_piles_do_not_hold_a_join_up(welcome):
    names = [f"pile:{number}" for number in range(1, 20_000)]
    piles = Update(
        summaries=[Summary(each, 2) for each in names], piles=[Pile(each, 0, 0, 0, 0) for each in names]
    )
    vetter, start = Vetter(Home().table.game, welcome), process_time()
    vetter.check(piles)
    assert process_time() - start < 1


def test_a_welcome_is_held_to_the_same(welcome):
    [closed] = news_of(homely(), [replace(welcome, you=2)])
    assert isinstance(closed, Status) and "a list of people" in closed.reason
