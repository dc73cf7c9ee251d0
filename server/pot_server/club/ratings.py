"""Members' statistics and rating in each game."""

from msgspec.structs import replace

from pot.client.words import listed
from pot.engine.players import Player
from pot.engine.results import Result
from pot.protocol.lobby import PAGE, ListRatings
from pot.protocol.lobby_rows import Listing, Outcome, Played, Rating
from pot_server.club import history
from pot_server.club.schema import one
from pot_server.club.seating import is_member, member_of
from pot_server.sql import Sql

Skill = tuple[float, float]
"""Its mean, and how uncertain that is."""

_NEW: Skill = 25, 25 / 3


def record(sql: Sql, listing: Listing, result: Result) -> str:
    """Words for the table; or none, and nothing is done, if the result has been recorded before."""
    number = one(
        sql,
        "INSERT INTO results (listing, entry) VALUES (?, ?) ON CONFLICT DO NOTHING RETURNING number",
        *(listing.table, result.index),
    )
    if not number:
        return ""
    query = "SELECT id FROM accounts WHERE id = ? AND role != 'guest'"
    members = {each: found for each in result.players if (found := one(sql, query, member_of(each)))}
    guest = any(not (each.bot or is_member(each)) for each in result.players)
    flaws = [*result.flaws, *["a guest"] * guest]
    # One who has deleted their account still wins or loses, but their skill went with it.
    gone = [each for each in result.players if is_member(each) and each not in members]
    before = {each: _skill(sql, member, listing.game) for each, member in members.items()}
    before |= dict.fromkeys(gone, _NEW)
    after = before if flaws else _rated(result, before)
    changes = []
    for player, member in members.items():
        outcome, rating = _outcome(result, player), _points(after[player])
        change = rating - _points(before[player])
        changes.append(f"{player.name} {rating} ({change:+})")
        _count(sql, member, listing, outcome, after[player], rated=not flaws)
        company = [history.FORMER if each in gone else each.name for each in result.players if each != player]
        played = Played(
            number, result.time, listing.game_name, outcome, company, listed(flaws), rating, change
        )
        history.add(sql, member, played, listing.privacy == "public")
    return f"This game is unrated, as it had {listed(flaws)}." if flaws else f"Ratings: {listed(changes)}."


def page(sql: Sql, request: ListRatings) -> list[Rating]:
    chosen = {
        "account = :member": request.member,
        "game = :game": request.game,
        "rated > 0": not request.member,
    }
    rows = sql.execute(
        "SELECT account, display, avatar, game, game_name, rating, rated, played, won, drawn, "
        "(SELECT count(*) + 1 FROM ratings WHERE game = own.game AND rated > 0 AND rating > own.rating) "
        "FROM (SELECT * FROM ratings "
        f"WHERE {' AND '.join(clause for clause, wanted in chosen.items() if wanted)} "
        f"ORDER BY game, rating DESC, account LIMIT {PAGE} OFFSET :skip) AS own "
        "JOIN accounts ON id = account ORDER BY game, rating DESC, account",
        {"member": request.member, "game": request.game, "skip": request.skip},
    )
    found = (Rating(number, *row) for number, row in enumerate(rows, request.skip + 1))
    return [each if each.rated else replace(each, place=0) for each in found]


def _skill(sql: Sql, member: int, game: str) -> Skill:
    query = "SELECT mu, sigma FROM ratings WHERE account = ? AND game = ?"
    return sql.execute(query, [member, game]).fetchone() or _NEW


def _rated(result: Result, before: dict[Player, Skill]) -> dict[Player, Skill]:
    from openskill.models import PlackettLuce  # Slow to load, and a player's own server has no use for it.

    model, by_seat = PlackettLuce(), {each.seats[0]: each for each in before}
    teams = [[model.rating(*before[by_seat[seat]]) for seat in side] for side in result.sides]
    scores = [result.scores[side[0] - 1] for side in result.sides]
    rated = model.rate(teams, ranks=[sum(other > score for other in scores) for score in scores])
    return {
        by_seat[seat]: (skill.mu, skill.sigma)
        for side, team in zip(result.sides, rated, strict=True)
        for seat, skill in zip(side, team, strict=True)
    }


def _points(skill: Skill) -> int:
    """What the member is very likely to be worth at least, so that one lucky game tops no list."""
    return round(1000 + 40 * (skill[0] - 3 * skill[1]))


def _outcome(result: Result, player: Player) -> Outcome:
    own = {result.scores[seat - 1] for seat in player.seats}
    return "drew" if own == set(result.scores) else "won" if max(result.scores) in own else "lost"


def _count(sql: Sql, member: int, listing: Listing, outcome: Outcome, skill: Skill, rated: bool) -> None:
    sql.execute(
        "INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, 1, ?, ?) ON CONFLICT (account, game) DO UPDATE SET "
        "mu = excluded.mu, sigma = excluded.sigma, rating = excluded.rating, "
        "rated = ratings.rated + excluded.rated, played = ratings.played + 1, "
        "won = ratings.won + excluded.won, drawn = ratings.drawn + excluded.drawn",
        (
            member,
            listing.game,
            listing.game_name,
            *skill,
            _points(skill),
            rated,
            outcome == "won",
            outcome == "drew",
        ),
    )
