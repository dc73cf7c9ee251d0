"""Moves, reactions, phases and secrets in written rules."""

from random import Random
from textwrap import dedent

import pytest

from pot.package import load
from pot.rules.coding import decoders, encode
from pot.rules.contract import RuleError
from pot.rules.written.flaws import Unsound
from pot.rules.written.moves import PASS
from tests.rules.written.lab import compiled

MANIFEST = """
format: 1
name: Trial
players: 3
written: rules.txt
pieces:
  cards:
    each: {rank: 1..4}
    key: "card{rank}"
    count: 3
    in: deck
    back: {shape: rect, fill: green}
    face: {text: "{rank}"}
  stone: {size: 20, count: 4, in: tray, face: {shape: round, fill: red}}
grids:
  spots: {columns: 2, rows: 2, step: 60}
containers:
  deck: {facing: down, at: [-150, 0]}
  pile: {facing: up, at: [150, 0]}
  tray: {at: [0, 120]}
"""
DEALT = "setup\n  shuffle deck\n  deal 2 from deck to each hand\n"


@pytest.fixture(scope="module")
def write(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trial")
    (folder / "package.yaml").write_text(MANIFEST)

    def written(text):
        (folder / "rules.txt").write_text(dedent(text))
        return load(folder)

    return written


@pytest.fixture(scope="module")
def faults(write):
    package = write("")
    return lambda text: [f"{flaw.line}: {flaw.cause}" for flaw in package.check_rules(dedent(text))]


class Game:
    def __init__(self, package):
        self.rules, self.rng = package.module(3, {}), Random(1)
        self.program, self.state = self.rules.program, self.rules.start(self.rng)

    @property
    def seat(self):
        return self.rules.actors(self.state)[0]

    @property
    def actions(self):
        return self.rules.actions(self.state, self.seat)

    def play(self, *actions):
        for action in actions:
            assert action in self.actions
            self.state = self.rules.apply(self.state, self.seat, action, self.rng)
        return self

    def __getitem__(self, phrase):
        return self.program.ask(phrase, "number")(self.state, 1)


@pytest.fixture
def game(write):
    return lambda text: Game(write(text))


def test_a_later_choice_depends_on_an_earlier_one(game):
    played = game("""
        variable total = 0
        move Add
            choose a in 1 to 3
            let rest = 4 - a
            choose b in 1 to rest where b != a
            require a + b > 3
            set total to 10 * a + rest
    """)
    assert played.actions == [(0, 1, 3), (0, 3, 1)]
    assert played.rules.actions(played.state, 2) == []
    assert (played.play((0, 3, 1))["total"], played.seat) == (31, 2)


@pytest.mark.parametrize(
    ("head", "ways"),
    [
        ("choose card in hand", 2),
        ("choose 2 pair in hand", 2),
        ("choose 0 to 9 some in hand", 8),
        ("choose 2 pair in hand where pair.rank = 4", 1),
        ("choose a in hand; choose b in hand; require a != b", 3),
        ("choose card in hand where card.rank = 1, if any", 1),
        ("choose 2 two in spots", 6),
        ('choose word in ["a", "b", "a"]', 2),
    ],
)
def test_copies_are_offered_once(game, head, ways):
    played = game(f"setup: draw 4 from deck\nmove Pick: {head}")
    assert len(set(played.actions) - {PASS}) == len(played.actions) == ways


def test_a_forced_move_bars_the_others_and_says_so(game):
    played = game("move Rest\nmove Drop a stone: forced; require tray; gather tray into pile")
    assert played.actions == [(1,)]
    assert [each.why for each in played.program.verdicts(played.state, 1)] == ["You must drop a stone.", ""]
    assert played.play((1,)).actions == [(0,)]


def test_a_refusal_has_its_line_and_its_words(game):
    played = game("""
        move Count
            choose n in 1 to 3 where n > 1, or say "{n} is too few."
            require n < 3, or say "{n} is too many."
    """)
    found = {
        each.action: (each.refused and each.refused.line, each.why)
        for each in played.program.verdicts(played.state, 1)
    }
    assert [found[0, n] for n in (1, 2, 3)] == [(3, "1 is too few."), (None, ""), (4, "3 is too many.")]


def test_when_fires_once_and_while_for_as_long_as_it_holds(game):
    played = game("""
        variable fuel = 0; variable once = 0; variable often = 0
        move Fill: set fuel to 3
        when fuel > 0: raise once by 1
        while fuel > 0: lower fuel by 1; raise often by 1
    """).play((0,), (0,))
    assert (played["once"], played["often"]) == (2, 6)


def test_an_earlier_reaction_answers_a_later_one(game):
    played = game("""
        variable n = 0
        move Go: set n to 1
        when n = 2: win "at two"
        while n > 0: raise n by 1
    """).play((0,))
    assert played.rules.outcome(played.state) == (1, 0, 0)
    assert not played.rules.actors(played.state)


@pytest.mark.parametrize(
    ("endless", "named"),
    [
        ("when n < 0: win\nwhile n > 0: raise n by 1", r"'while n > 0' .* 50,000 steps \(rules.txt:4\)"),
        ("when a turn starts: if n > 0: end the turn", "'when a turn starts' does not come to an end"),
        ("when stuck: raise n by 1", "does not come to an end"),
    ],
)
def test_an_endless_rule_is_stopped_and_named(game, endless, named):
    played = game(f"variable n = 0\nmove Go: require n = 0; set n to 1\n{endless}")
    with pytest.raises(RuleError, match=named):
        played.play((0,))
    assert played["n"] == 0


@pytest.mark.parametrize(
    ("head", "cause"),
    [
        ("choose a in 1 to 999; choose b in 1 to 999; choose c in 1 to 999; require no", "does not come to"),
        ("choose 30 some in 1 to 60", "does not come to"),
        ("choose a in 1 to 6000", "gives more than 2,000 ways"),
    ],
)
def test_listing_the_moves_has_a_budget(game, head, cause):
    played = game(f"move Search: {head}")
    with pytest.raises(RuleError, match=f"'move Search' {cause}"):
        played.rules.actions(played.state, 1)


def test_a_turn_ends_before_the_next_starts(game):
    played = game("""
        variable log = 0
        move Go
        move Stay: keep the turn
        when a turn starts: set log to 100 * log + 10 * me.number + turns
        when a turn ends: set log to 10 * log + 9
    """)
    assert played.play((1,), (0,))["log"] == 11_9_21


def test_moves_and_reactions_keep_to_their_phase(game):
    played = game("""
        variable n = 0
        move Wait
        phase Bidding
            move Bid: begin phase Playing
            when a turn ends: raise n by 1
        phase Playing
            when the phase starts: raise n by 10
            move Play
    """)
    assert played.actions == [(0,), (1,)]
    assert played.play((0,), (1,), (0,)).actions == [(0,), (2,)]
    assert played["n"] == 11


def test_a_stuck_seat_passes_and_all_stuck_is_a_tie(game):
    played = game("move Drop: require me = 2 and tray; gather tray into pile")
    assert played.program.stuck(played.state)
    assert not played.program.stuck(played.play(PASS).state)
    played.play((0,), PASS, PASS, PASS)
    assert played.rules.outcome(played.state) == (0.5, 0.5, 0.5)


def test_rules_may_say_what_stuck_seats_do(game):
    played = game("""
        move Drop: require count(hand) = 12; move hand to pile
        when stuck: draw 1 from deck; keep the turn
        when nobody can move: end with scores me.number
    """)
    assert (played.seat, played["count(hand)"]) == (1, 12)
    assert played.rules.outcome(played.play((0,)).state) == (1, 2, 3)


@pytest.mark.parametrize(
    "head",
    [
        "require top(deck).rank > 1",
        "require any card in the opponent's hand where card.rank = 1",
        "choose card in the opponent's hand",
        "choose card in deck",
        "let card = top(deck); require card.rank = 1",
        'require yes, or say "{top(deck).rank}"',
        "require count(card1) > 1",
    ],
)
def test_a_move_may_not_rest_on_a_hidden_card(faults, head):
    [fault, *_] = faults(f"{DEALT}move Peek: {head}")
    assert fault.startswith("4: ")
    assert "would give away a piece that the player may not see" in fault


@pytest.mark.parametrize(
    "head",
    [
        "choose card in hand where card.rank > top(pile).rank",
        "require count(deck) > count(the opponent's hand)",
        "if top(deck).rank > 1: draw 1 from deck",
    ],
)
def test_a_move_may_rest_on_what_its_player_sees(faults, head):
    assert faults(f"{DEALT}move Look: {head}") == []


def test_a_seat_knows_its_own_hand_and_no_other(game):
    played = game(f"{DEALT}move Play: choose card in hand; move card to pile; draw 1 from deck")
    rules, rng = played.rules, Random(2)
    assert not rules.open
    for _ in range(8):
        known = rules.observe(played.state, played.seat)
        samples = {rules.sample(known, rng) for _ in range(10)}
        assert len(samples) > 1
        for sample in samples:
            assert rules.observe(sample, played.seat) == known
            assert rules.actions(sample, played.seat) == played.actions
        played.play(rng.choice(played.actions))
        assert decoders(type(rules)).state.decode(encode(played.state)) == played.state


def test_the_version_changes_only_with_what_a_state_holds(write):
    first, same, other = (
        write(text).module
        for text in (
            "variable a = 0\nvariable b = 0\nmove Go",
            "variable b = 5\nvariable a = 0\nmove Stop\nmove Go: win",
            "variable a = 0\nvariable c = 0\nmove Go",
        )
    )
    assert first.version == same.version != other.version


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("move Go\nmove go", "2: there is a move called 'go' already"),
        ("variable a = 0\ndefine a = 1", "1: 'a' is given twice"),
        ("variable deck = 0", "1: 'deck' is a place already"),
        ("variable a = top(pile)", "1: a variable holds"),
        ("move Go: shuffle deck; require deck", "1: nothing can be done before"),
        ("move Go: choose n in random(1 to 3) to 4", "1: luck cannot be used here"),
        ("phase A\n  variable a = 0", "2: 'variable' belongs at the margin"),
        ("define half(n) = n / twoo", "1: there is no name 'twoo'"),
        ("to rest N times: raise nought by N", "1: "),
    ],
)
def test_a_mistake_is_named(faults, text, cause):
    [fault] = faults(text)
    assert fault.startswith(cause)


def test_a_reaction_cannot_rest_on_luck(faults):
    assert faults("move Go\nwhen random(1 to 6) = 1: win") == [
        "2: luck cannot be used here, but only where things are done"
    ]


def test_a_question_with_a_mistake_is_refused(game):
    with pytest.raises(Unsound, match="there is no name 'dek'"):
        game("move Go")["count(dek)"]


def test_a_reaction_to_the_count_of_turns_comes_as_the_turn_starts():
    program = compiled("move Wait\nwhen turns > 1: win")
    state = program.start(Random())
    for seat in 1, 2:
        state = program.apply(state, seat, (0,), Random())

    assert program.actions(state, 1) == []
