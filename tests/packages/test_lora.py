from random import Random

import pytest

from pot.rules.match import Progress
from pot.runner.conformance import check
from pot.runner.loading import variant
from pot_packages.lora.cards import DECK, RANKS, SUITS
from pot_packages.lora.rules import GAMES, KEYS
from tests.packages.playing import package

SHORT = {f"{rank[0].upper()}{suit[0]}": f"{rank}-{suit}" for suit in SUITS for rank in RANKS}
"""`Kh` is the king of hearts, and `1b` the 10 of bells."""


def cards(names):
    return DECK.set_of(SHORT[name] for name in names.split())


class Deal:
    def __init__(self, game, *hands, **options):
        self.rules = variant(package("lora"), 4, {"game": game, **options}).rules
        terms = self.rules.first()
        self.state = Progress(terms, self.rules.rules(terms).begin(tuple(map(cards, hands)), 1))

    @property
    def seat(self):
        return self.rules.actors(self.state)[0]

    @property
    def moves(self):
        short = {key: name for name, key in SHORT.items()}
        actions = self.rules.actions(self.state, self.seat)
        gestures = (self.rules.gesture(self.state, self.seat, action) for action in actions)
        names = (each.word.replace(" ", "_") or short[each.kinds[0]] for each in gestures)
        return dict(zip(names, actions, strict=True))

    @property
    def line(self):
        return self.state.sheet[-1].points, self.state.sheet[-1].why

    def play(self, moves):
        for move in moves.split():
            self.state = self.rules.apply(self.state, self.seat, self.moves[move], Random(0))
        return self


def random_game(seed, **options):
    rules, rng = variant(package("lora"), 4, options).rules, Random(seed)
    states = [rules.start(rng)]
    while waiting := rules.actors(state := states[-1]):
        states.append(rules.apply(state, waiting[0], rng.choice(rules.actions(state, waiting[0])), rng))
    return rules, states


WHOLE_SUITS = [" ".join(name for name in SHORT if name[1] == suit) for suit in "hbla"]
TWO_TRICKS = "Ab 7l", "Ob Kh", "7b Al", "8h Ol"


@pytest.mark.parametrize(
    ("game", "points", "why"),
    [
        ("no-reds", (1, 0, 1, 0), "{1} took 1 heart; {3} took 1 heart."),
        ("over-knaves", (2, 0, 2, 0), "{1} took 1 over; {3} took 1 over."),
        ("first-last", (4, 0, 0, 0), "{1} took the first trick."),
        ("all", (1, 0, 1, 0), "{1} took 1 trick; {3} took 1 trick."),
        ("red-king", (0, 0, 8, 0), "{3} took the king of hearts."),
    ],
)
def test_what_tricks_cost(game, points, why):
    assert Deal(game, *TWO_TRICKS).play("Ab Ob 7b 8h 7l Kh Al Ol").line == (points, why)


@pytest.mark.parametrize("game", KEYS[:5])
def test_a_game_of_tricks_hands_out_8_points_even_to_one_player(game):
    deal = Deal(game, *WHOLE_SUITS)
    while not deal.state.sheet:
        deal.play(next(iter(deal.moves)))
    assert deal.rules.outcome(deal.state) == (-8, 0, 0, 0)
    for seed in range(20):
        rules, states = random_game(seed, game=game)
        assert sum(rules.outcome(states[-1])) == -8


@pytest.mark.parametrize(
    ("game", "last_in", "leads"),
    [
        ("no-reds", "No Reds", ["7b"]),
        ("no-reds", "neither", ["7h", "7b"]),
        ("red-king", "No Reds", ["7h", "7b"]),
        ("red-king", "No Reds and Red King", ["7b"]),
    ],
)
def test_hearts_are_led_last(game, last_in, leads):
    assert [*Deal(game, "7h 7b", "8h 8b", "9h 9b", "Kh Kb", **{"reds-last": last_in}).moves] == leads


def quarters():
    return Deal(
        "quarters",
        "7h 8b 7b 9b 1b Ub Ob Kb",
        "9h Uh Ab 7l 8l 9l 1l Ul",
        "8h 1h Ol Kl Al 7a 8a 9a",
        "Oh Kh Ah 1a Ua Oa Ka Aa",
    )


def test_a_run_skips_cards_that_have_gone_stops_at_the_ace_and_its_highest_leads():
    deal = quarters().play("Kb")
    assert (deal.rules.layout(deal.state)["run"], deal.seat) == (("king-bells", "ace-bells"), 2)
    assert deal.play("9h").seat == 4
    assert deal.play("Ah").rules.layout(deal.state)["run"] == ("ace-hearts",)
    deal = quarters().play("1b 8b")
    assert (deal.rules.layout(deal.state)["run"], deal.seat) == (("8-bells", "9-bells"), 1)


def test_a_run_is_not_finished_once_someone_is_out():
    deal = Deal("quarters", "7h 7b", "8h", "9h 8b", "1h 9b 7l").play("7h")
    assert deal.line == ((1, 0, 2, 3), "{1} held 1 card; {3} held 2 cards; {4} held 3 cards.")


def test_tens_grow_both_ways_by_as_many_cards_as_a_player_likes():
    deal = Deal("tens", "1h 9h Uh 7h", "Ab Kb", "8h 1b", "Oh 7b")
    assert [*deal.moves] == ["1h"]
    assert [*deal.play("1h").moves] == ["9h", "Uh", "End_turn"]
    assert [*deal.play("9h End_turn").moves] == ["Knock"]
    assert [*deal.play("Knock 8h End_turn Knock").moves] == ["7h", "Uh"]
    assert deal.rules.layout(deal.state)["hearts/down"] == ("9-hearts", "8-hearts")
    points, why = deal.play("7h Uh").line
    assert points == (0, 3, 1, 3) and why.startswith("{2} knocked 1 time and held 2 cards; {3} held 1 card;")


def test_a_row_does_not_run_on_into_the_next_suit():
    deal = Deal("tens", "1h Uh Oh Kh Ah 7b 1l 9l 8l 7l Ab", "8b", "9b", "Kb")
    assert [*deal.play("1h Uh Oh Kh Ah 1l 9l 8l 7l").moves] == ["End_turn"]


def test_a_sample_gives_nobody_a_card_that_fitted_when_they_knocked():
    deal, rng = (
        Deal("tens", *WHOLE_SUITS[:2], "7l 8l 9l Ul Ol Kl Al 7a", "1l 8a 9a 1a Ua Oa Ka Aa"),
        Random(0),
    )
    seen = deal.rules.observe(deal.play("1h End_turn 1b End_turn Knock").state, 1)
    dealt = 0
    for _ in range(100):
        dealt |= deal.rules.sample(seen, rng).play.hands[2]
    assert dealt == DECK.all - DECK.suits[0] - cards("9b 1b Ub 1l 1a")


def test_graduation_is_passed_without_a_point_and_then_nobody_scores():
    deal = Deal("graduation", *TWO_TRICKS)
    assert [*deal.moves] == [game.name.replace(" ", "_") for game in GAMES[:7]]
    assert deal.play("Red_King Ab Ob 7b 8h 7l Kh Al Ol").line == (
        (0, 0, 0, 0),
        "{1} got through Red King clean.",
    )
    assert deal.rules.outcome(deal.state) == (0, 0, 0, 0)


@pytest.mark.parametrize("moves", ["All Ab Ob 7b 8h", "Tens Knock"])
def test_the_first_point_fails_a_graduation_and_the_cards_are_dealt_again(moves):
    deal = Deal("graduation", *TWO_TRICKS).play(moves)
    assert deal.line[0] == (8, 0, 0, 0) and sum(deal.state.play.hands) == DECK.all
    assert deal.rules.status(deal.state) == "{1}'s Graduation, try 2 of 3"


def test_a_match_is_four_rounds_each_with_one_leader_and_at_most_three_tries():
    tries = set()
    for seed in range(5):
        _, states = random_game(seed)
        sheet, leaders = [*states[-1].sheet], {}
        for state in states[:-1]:
            leaders.setdefault(len(state.sheet), state.play.waiting[0])
        for leader in 1, 2, 3, 4:
            first = len(states[-1].sheet) - len(sheet)
            assert [sheet.pop(0).title for _ in range(7)] == [game.name for game in GAMES[:7]]
            count = next((count for count in (1, 2) if not any(sheet[count - 1].points)), 3)
            assert [sheet.pop(0).title for _ in range(count)] == [
                f"Graduation, try {n + 1}" for n in range(count)
            ]
            assert {leaders[first + deal] for deal in range(7 + count)} == {leader}
            tries.add(count)
        assert not sheet
    assert tries == {1, 2, 3}


def test_it_conforms():
    check(package("lora"), options={"rounds": "1"}, games=2)
