"""Finished games, in the members' histories and ratings."""

from contextlib import ExitStack

import pytest

from pot import package as packages
from pot.client import RefusedError, join
from pot.client.club import Lobby, upload
from pot.engine import answering
from pot.engine.bots import AddBot, BeBot
from pot.engine.consent import Propose
from pot.engine.hosting import HandHost, HandSeat, Kick
from pot.engine.players import Unseat
from pot.engine.refereeing import Act, Resign, choices
from pot.protocol import lobby
from pot_server.club import moderation, seating
from pot_server.club.accounts import DAY
from pot_server.packages import Shelved
from tests.club.clubhouse import Clubhouse
from tests.server.inside import on_reactor, running
from tests.serving import eventually


class Party(ExitStack):
    def __init__(self, club, game, roles=("member", "member"), privacy="public", **how):
        super().__init__()
        logins = self.logins = [club.login(role) for role in roles]
        self.ids = [club.id_of(each) for each in logins]
        self.lobby = self.enter_context(Lobby(logins[0]))
        table = self.table = self.lobby.ask(lobby.CreateTable(game, privacy=privacy, **how)).table
        host = self.enter_context(join(str(logins[0].table(table)), session=logins[0].session))
        self.players = [
            host,
            *(self.enter_context(join(host.invite, session=it.session)) for it in logins[1:]),
        ]

    def history(self, at, games=1):
        eventually(lambda: len(self.lobby.ask(lobby.ListResults(self.ids[at]))) >= games)
        return self.lobby.ask(lobby.ListResults(self.ids[at]))

    def rematch(self):
        first, second = self.players
        first.ask(Propose("rematch"))
        second.vote()
        first.wait_until(lambda: not first.mirror.standing.scores)
        return sorted(self.players, key=lambda each: each.seat)


def test_a_clean_game_is_rated_and_a_rematch_with_a_hint_or_a_take_back_is_not(club):
    with Party(club, "tic-tac-toe") as party:
        ann, bob = party.players
        bob.ask(Resign())
        first, second = party.rematch()
        assert first.hint() is None
        second.vote()
        first.wait_until(lambda: not first.proposal)
        assert first.hint() in first.moves
        first.play(first.moves[0])
        first.undo()
        second.vote()
        bob.ask(Resign())
        party.rematch()
        ann.ask(Resign())
        last, aided, clean = party.history(0, 3)
        assert (clean.outcome, clean.unrated, clean.company) == ("won", "", [bob.mirror.me.name])
        assert clean.change > 0 > party.history(1)[2].change
        assert (aided.unrated, aided.change, aided.rating) == ("a hint and a take-back", 0, clean.rating)
        assert (last.outcome, last.unrated) == ("lost", "")
        ann.wait_until(lambda: "Club: This game is unrated, as it had a hint and a take-back." in ann.log)
        [own] = party.lobby.ask(lobby.ListRatings(member=party.ids[0]))
        assert (own.played, own.won, own.rated, own.rating) == (3, 2, 2, last.rating)
        board = party.lobby.ask(lobby.ListRatings("tic-tac-toe"))
        assert [each.rating for each in board] == sorted((each.rating for each in board), reverse=True)
        assert board[0].place == 1 and set(party.ids) <= {each.member for each in board}


def test_the_players_are_told_whenever_a_game_begins_or_ceases_to_count(club):
    def rated(wanted):
        for each in party.players:
            each.wait_until(lambda each=each: each.mirror.people.rated == wanted)

    with Party(club, "tic-tac-toe") as party:
        bob = party.players[1]
        rated(True)
        bob.ask(Resign())
        rated(False)
        first, second = party.rematch()
        rated(True)
        first.hint()
        second.vote()
        rated(False)


def test_a_game_is_still_rated_after_a_swap_of_seats(club):
    with Party(club, "tic-tac-toe") as party:
        ann, bob = party.players
        ann.ask(Propose("swap", 2))
        bob.vote()
        bob.ask(Resign())
        [game] = party.history(0)
        assert (bob.seat, game.outcome, game.unrated) == (1, "won", "")


def test_an_uploaded_game_with_written_rules_is_rated_until_its_rules_are_changed(club):
    package = packages.load("four-in-a-row")
    with Party(club, upload(club.login("member"), package).result().game) as party:
        ann, bob = party.players
        bob.ask(Resign())
        party.rematch()
        ann.propose_rules(package.written_text.replace("4)", "3)"))
        bob.vote()
        bob.wait_until(lambda: bob.mirror.revised)
        bob.ask(Resign())
        assert [game.unrated for game in party.history(0, 2)] == ["changed rules", ""]


def test_a_loser_cannot_leave_a_game_unrated_by_a_hint_or_by_turning_bot(club):
    with Party(club, "tic-tac-toe") as party:
        ann, bob = party.players
        assert ann.hint() is None
        bob.vote(False)
        with pytest.raises(RefusedError, match="rated"):
            ann.ask(BeBot())
        ann.ask(Resign())
        [game] = party.history(0)
        assert game.unrated == "" and game.change < 0


def test_a_host_cannot_be_rid_of_a_rated_game_by_putting_the_other_player_out(club):
    with Party(club, "tic-tac-toe") as party, club.member().join(party.table, "watch") as friend:
        ann, bob = party.players
        ann.wait_until(lambda: ann.moves)
        ann.play(ann.moves[0])
        other, watcher = bob.mirror.me.number, friend.mirror.me.number
        bob.close()
        ann.wait_until(lambda: other not in ann.mirror.people.present)
        for request in Kick(other), Unseat(2), HandSeat(2, watcher), HandHost(watcher), AddBot(2):
            with pytest.raises(RefusedError, match="This game is rated"):
                ann.ask(request)
        ann.ask(Kick(watcher))
        ann.ask(Resign())
        assert party.history(0)[0].unrated == ""
        ann.ask(Kick(other))


@pytest.mark.parametrize("ending", [lobby.LeaveTable, lobby.CloseTable])
@pytest.mark.parametrize("watched", [True, False])
def test_one_who_leaves_or_closes_a_rated_game_resigns_it(club, ending, watched):
    with Party(club, "tic-tac-toe") as party:
        ann, bob = party.players
        ann.wait_until(lambda: ann.moves)
        ann.play(ann.moves[0])
        if not watched:
            bob.close()
            ann.wait_until(lambda: len(ann.mirror.people.present) == 1)
        party.lobby.ask(ending(party.table))
        assert [(game.outcome, game.unrated) for game in party.history(0)] == [("lost", "")]


@pytest.mark.parametrize(("late", "leaver", "loser"), [(-60, 1, 1), (60, 1, 2), (60, 2, 2)])
def test_a_game_that_has_waited_three_days_is_lost_by_whoever_it_waits_for(tmp_path, late, leaver, loser):
    async def play():
        game = packages.load("tic-tac-toe")
        room = await server.tables.room(await server.tables.open(Shelved(game, game.zipped()), 2, {}))
        sitting, room.sitting.rated = room.sitting, True
        for member in 1, 2:
            room.commit(answering.join(sitting, seating.key(member), f"No. {member}", "any", set(), 0))
        first, move = sitting.players.in_seat(1), choices(sitting)[1].gestures[0]
        room.commit(answering.ask(sitting, first, 0, 1, Act(move), 0))
        assert seating.concede(room, leaver, 3 * DAY + late)
        return sitting.book.results[0]

    with running(tmp_path) as server:
        result = on_reactor(play)
    assert result.scores[loser - 1] < max(result.scores) and not result.flaws


def test_a_deleted_accounts_name_goes_from_the_others_histories(club):
    with Party(club, "tic-tac-toe") as party:
        party.players[1].ask(Resign())
        party.history(0)
        club.office(lambda sql: moderation.delete_user(sql, party.logins[1].name))
        assert party.history(0)[0].company == ["a former member"]


def test_one_who_deletes_their_account_in_a_rated_game_loses_it_and_leaves_no_name(club):
    with Party(club, "tic-tac-toe") as party:
        ann = party.players[0]
        ann.wait_until(lambda: ann.moves)
        ann.play(ann.moves[0])
        club.office(lambda sql: moderation.delete_user(sql, party.logins[1].name))
        [game] = party.history(0)
        assert (game.outcome, game.unrated, game.company) == ("won", "", ["a former member"])
        assert game.change > 0


def test_a_stand_in_who_stays_on_for_a_rematch_leaves_it_unrated(club):
    with Party(club, "tic-tac-toe") as party:
        ann, bob = party.players
        bob.ask(Resign())
        bob.ask(Propose("rematch"))
        bob.close()
        ann.wait_until(lambda: ann.proposal and len(ann.mirror.people.present) == 1)
        ann.add_bot(2)
        ann.vote()
        ann.ask(Resign())
        assert party.history(0, 2)[0].unrated == "a stand-in"


def test_partners_rise_and_fall_together(club):
    with Party(club, "bridge", ["member"] * 4) as party:
        eventually(lambda: resigned(party.players[3]))
        changes = [party.history(at)[0].change for at in range(4)]
        assert changes[0] == changes[2] > 0 > changes[1] == changes[3]


def resigned(player):
    try:
        player.ask(Resign())
    except RefusedError as error:
        assert "deal" in str(error)
    return player.mirror.standing.scores


def test_guests_bots_and_changed_seats_leave_a_game_unrated_and_a_private_one_stays_private(club):
    with Party(club, "tic-tac-toe", ["member", "guest"], "private") as party:
        ann, guest = party.players
        guest.ask(Resign())
        first, _ = party.rematch()
        first.play(first.moves[0])
        ann.ask(Unseat(guest.seat))
        ann.add_bot()
        ann.ask(Resign())
        assert [each.unrated for each in party.history(0, 2)] == ["a change of seats and a bot", "a guest"]
        assert club.member().ask(lobby.ListResults(party.ids[0])) == []
        assert party.ids[0] not in [each.member for each in party.lobby.ask(lobby.ListRatings())]


def test_a_result_is_recorded_once_though_the_server_dies_at_once_and_nobody_comes_back(tmp_path):
    def count(query):
        return club.office(lambda sql: sql.execute(query).fetchone()[0])

    with Clubhouse(tmp_path, "--access", "guests") as club:
        with Party(club, "tic-tac-toe") as party:
            eventually(lambda: count("SELECT unsettled FROM listings"))
            party.players[1].ask(Resign())
            party.history(0)
            party.rematch()
            party.players[1].ask(Resign())
            club.served.kill()
        club.served.start()
        eventually(lambda: not count("SELECT unsettled FROM listings"))
        assert (count("SELECT count(*) FROM history"), count("SELECT sum(played) FROM ratings")) == (4, 4)


def test_a_deal_that_could_be_picked_before_the_opponent_sat_down_is_not_rated(club):
    with Party(club, "holdem", seats=2) as party:
        ann, bob = party.players
        bob.ask(Resign())
        bob.close()
        ann.wait_until(lambda: len(ann.mirror.people.present) == 1)
        ann.ask(Unseat(2))
        ann.ask(Propose("swap", 2))
        with join(ann.invite, session=club.login("member").session) as cy:
            assert cy.seat == 1 and not cy.mirror.people.rated
            cy.ask(Resign())
            assert party.history(0, 2)[0].unrated == "a change of seats"
