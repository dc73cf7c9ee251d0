"""What many games among bots tell a designer."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from math import sqrt
from statistics import fmean
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pot.bots.contract import Unfinished
from pot.bots.levels import Level
from pot.model.game import Game
from pot.rules import Gesture, Scores, Seat
from pot.rules.written.gestures import title_of
from pot.rules.written.module import WrittenRules
from pot.runner.cards import Cards, chosen_cards
from pot.runner.loading import Variant
from pot.runner.matches import Fixture, Played, each_game, lineups, play, play_one
from pot.runner.standings import estimate

_THOUGHTLESS = "random", "hasty", "heuristic"
"""The bots that use none of their budget."""
Name = tuple[str, str]
"""What sort of thing an action involves, and its name."""


class Figure(Struct, frozen=True):
    """With its 95% interval."""

    mean: float
    low: float
    high: float


class Side(Struct, frozen=True):
    name: str
    seats: tuple[Seat, ...]
    wins: Figure
    """A shared win is split."""
    score: Figure


class Rival(Struct, frozen=True):
    name: str
    games: int
    ahead: Figure
    """The share of games in which the tested bot scored more. A level score is half."""
    lead: Figure


class Use(Struct, frozen=True):
    sort: str
    name: str
    offered: int
    """In how many games."""
    taken: int
    share: Figure


class Rate(Struct, frozen=True):
    games: int
    """A game counts once for each side that held, or played, the card."""
    wins: Figure


class Card(Struct, frozen=True):
    key: str
    name: str
    drawn: Rate
    played: Rate | None


class Balance(Struct, frozen=True):
    game: str
    options: dict[str, str]
    bot: str
    seed: int
    games: int
    distinct: int
    """Bots with no luck in them may play one game over and over."""
    unfinished: int
    """The games that were stopped for their length. They count as draws."""
    sides: list[Side]
    draws: Figure
    length: Figure
    lengths: list[int]
    spread: Figure
    spreads: list[float]
    """For each game, the best score less the worst; or, for a lone side, its score."""
    skill: list[Rival]
    never_taken: list[Use]
    taken: list[Use]
    """The least used first."""
    cards: list[Card]
    """The likeliest to win when drawn first. There are none unless some card was played from a hand."""
    never_drawn: list[str]
    """The names of the cards that are missing from those."""


class _Watched(NamedTuple):
    scores: Scores
    moves: tuple[str, ...]
    offered: set[Name]
    taken: set[Name]
    drawn: set[tuple[int, str]]
    played: set[tuple[int, str]]


def measure(
    fixture: Fixture, games: int, jobs: int | None, show: Callable[[int, int, str], object]
) -> Balance:
    """The fixture has one bot, and there are at least two games. Raises PotError."""
    (package, game, rules), [level] = fixture.variant(), fixture.bots
    rivals = _rivals(level) if len(rules.sides) > 1 else []
    rotations = len(lineups(rules, 2)) if rivals else 1
    against_each = rotations * max(2, games // 2 // rotations)

    def progress(before: int, done: int) -> None:
        show(before + done, games + against_each * len(rivals), "Games played")

    watched = each_game(_watch, fixture, games, jobs, partial(progress, 0))
    results = [[each.scores[side[0] - 1] for side in rules.sides] for each in watched]
    wins = [[(score == max(each)) / each.count(max(each)) for score in each] for each in results]
    sides = [
        Side(
            " and ".join(game.seats[seat - 1].name for seat in side),
            side,
            share(sum(each[at] for each in wins) / games, games),
            _figure([each[at] for each in results]),
        )
        for at, side in enumerate(rules.sides)
    ]
    skill = []
    for at, (name, rival) in enumerate(rivals):
        going_on = partial(progress, games + at * against_each)
        skill.append(_rival(name, play(fixture._replace(bots=(level, rival)), against_each, jobs, going_on)))
    lengths = [len(each.moves) for each in watched]
    spreads = [max(each) - min(each) * (len(each) > 1) for each in results]
    uses, cards = _uses(watched), _cards(game, watched, wins) if len(sides) > 1 else []
    drawn = {card.name for card in cards}
    undrawn = (kind.name for kind in game.kinds if kind.back is not None and kind.name not in drawn)
    return Balance(
        game=package.name,
        options={name: choice for name, choice in rules.chosen.items() if choice},
        bot=level.bot,
        seed=fixture.seed,
        games=games,
        distinct=len({(each.moves, each.scores) for each in watched}),
        unfinished=sum(isinstance(each.scores, Unfinished) for each in watched),
        sides=sides,
        draws=share(sum(each.count(max(each)) > 1 for each in results) / games, games),
        length=_figure(lengths),
        lengths=lengths,
        spread=_figure(spreads),
        spreads=spreads,
        skill=skill,
        never_taken=[use for use in uses if not use.taken],
        taken=[use for use in uses if use.taken],
        cards=cards,
        never_drawn=[*dict.fromkeys(undrawn)] if cards else [],
    )


def share(part: float, trials: int) -> Figure:
    """By Wilson's interval, which keeps a width at none and at all."""
    pull = 1.96**2 / trials
    centre, margin = part + pull / 2, sqrt(pull * (part * (1 - part) + pull / 4))
    return Figure(part, max(0, (centre - margin) / (1 + pull)), min(1, (centre + margin) / (1 + pull)))


def _figure(values: Sequence[float], deals: Sequence[int] = ()) -> Figure:
    mean, margin = estimate(zip(deals or range(len(values)), values, strict=True))
    return Figure(mean, mean - margin, mean + margin)


def _rivals(level: Level) -> list[tuple[str, Level]]:
    rivals = [("random play", Level("random"))]
    if not level.bot.startswith("mix:"):  # One mix cannot hold another.
        rivals.append(("one move in four at random", level._replace(bot=f"mix:{level.bot}=3+random=1")))
    if level.bot not in _THOUGHTLESS:
        rivals.append(
            ("an eighth of the thinking", Level(level.bot, level.seconds / 8, level.iterations // 8))
        )
    return rivals


def _rival(name: str, games: Sequence[Played]) -> Rival:
    leads = []
    for _, lineup, scores in games:
        own, other = (
            [score for score, at in zip(scores, lineup, strict=True) if at == bot] for bot in (0, 1)
        )
        leads.append(fmean(own) - fmean(other))
    ahead = fmean((lead > 0) + (lead == 0) / 2 for lead in leads)
    deals = [each.deal for each in games]
    return Rival(name, len(games), share(ahead, len(set(deals))), _figure(leads, deals))


def _uses(watched: Sequence[_Watched]) -> list[Use]:
    offered = Counter(name for each in watched for name in each.offered)
    taken = Counter(name for each in watched for name in each.taken)
    uses = [
        Use(*name, count, taken[name], share(taken[name] / count, count)) for name, count in offered.items()
    ]
    return sorted(uses, key=lambda use: (use.share.high, use.sort, use.name))


def _cards(game: Game, watched: Sequence[_Watched], wins: Sequence[Sequence[float]]) -> list[Card]:
    def rates(games: Iterable[set[tuple[int, str]]]) -> dict[str, Rate]:
        results = defaultdict(list)
        for cards, won in zip(games, wins, strict=True):
            for side, key in cards:
                results[key].append(won[side])
        return {key: Rate(len(each), share(fmean(each), len(each))) for key, each in results.items()}

    drawn, played = rates(each.drawn for each in watched), rates(each.played for each in watched)
    held = (kind for kind in game.kinds if played and kind.key in drawn)
    cards = [Card(kind.key, kind.name, drawn[kind.key], played.get(kind.key)) for kind in held]
    return sorted(cards, key=lambda card: -card.drawn.wins.mean)


def _watch(fixture: Fixture, loaded: Variant, number: int) -> _Watched:
    rules, moves, offered, taken = loaded.rules, [], set[Gesture](), set[Gesture]()
    cards = Cards(loaded)

    def gesture_of(state: Any, seat: Seat, action: Any) -> Gesture:
        gesture = rules.gesture(state, seat, action)
        if not isinstance(rules, WrittenRules):
            return gesture
        # A designer knows a written move by its title, and a card that is bought by its name, not its point.
        kinds = gesture.kinds or chosen_cards(rules.program, state, seat, action)
        return replace(gesture, word=title_of(rules.program, action), kinds=kinds)

    def watch(state: Any, seat: Seat, action: Any) -> None:
        moves.append(repr(action))
        taken.add(gesture := gesture_of(state, seat, action))
        cards.watch(state, seat, gesture)
        # Those who are not waited for have their chances too, such as a call out of turn.
        for each in range(1, rules.seats + 1):
            offered.update([gesture_of(state, each, other) for other in rules.actions(state, each)])

    scores = play_one(fixture, loaded, number, watch).scores
    on_offer, used = (set(_names(loaded.game, each)) for each in (offered | taken, taken))
    return _Watched(scores, tuple(moves), on_offer, used, cards.drawn, cards.played)


def _names(game: Game, gestures: set[Gesture]) -> Iterator[Name]:
    kinds = {kind.key: kind.name for kind in game.kinds}
    for gesture in gestures:
        if gesture.word:
            yield "Choice", gesture.word
        for key in gesture.kinds:
            yield "Piece", kinds.get(key, key)
        if spot := gesture.target or (gesture.source if not gesture.kinds else ""):
            container = game.containers.get(spot)
            yield "Place", container.label if container else spot.replace("/", " ")
