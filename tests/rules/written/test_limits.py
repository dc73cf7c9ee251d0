"""Each stated limit of written rules, just within and just beyond; and the budget of steps."""

from random import Random

import pytest

from pot.package import PackageError
from pot.rules.contract import RuleError
from pot.rules.written import limits
from pot.rules.written.world import FUEL, MADE, Watch
from tests.rules.written.lab import MANIFEST, NAMES, SHEET, Trial, compiled, flaws, move, package

N = "variable n = 0\n"


def lines(pattern, count):
    return "".join(pattern.format(number) + "\n" for number in range(count))


def nested(depth):
    return "move Go\n" + "".join(" " * at + "if yes\n" for at in range(1, depth)) + " " * depth + "pause"


@pytest.mark.parametrize(
    ("most", "text", "words"),
    [
        (limits.MAX_LINE, lambda n: "#" * n, "a line may have at most 1,000 characters"),
        (limits.MAX_WORDS, lambda n: "move" + " a" * (n - 1), "at most 200 words"),
        (limits.MAX_BRACKETS, lambda n: f"define a = {'(' * n}1{')' * n}", "more than 10 brackets"),
        (limits.MAX_NESTING - 2, nested, "more than 60 blocks"),
        (limits.MAX_NESTING - 1, lambda n: "define a = 1" + " + 1" * (n - 1), "more than 60"),
        (limits.MAX_NAMES, lambda n: lines("variable v{} = 0", n), "at most 200 variables"),
        (limits.MAX_NAMES, lambda n: lines("move M{}", n), "at most 200 moves"),
        (limits.MAX_NAMES, lambda n: lines("to e{}: pause", n), "at most 200 effects"),
        (limits.MAX_NAMES, lambda n: move(lines("let v{} = 0", n)), "more than 200 names"),
        (limits.MAX_PHASES, lambda n: lines("phase P{}: move Go", n), "at most 50 phases"),
        (limits.MAX_BUTTONS, lambda n: lines("button B{}: shuffle deck", n), "at most 30 buttons"),
        (limits.MAX_TITLE, lambda n: f"button {'B' * n}: shuffle deck", "1 to 40 characters"),
        (limits.MAX_NAMES, lambda n: lines("forbid drawing if 1 = {}", n), "at most 200 house rules"),
        (limits.MAX_TERMS, lambda n: move(lines("require yes", n)), "at most 30 lines"),
        (limits.MAX_MARKS, lambda n: lines("variable m{} = 0 for each piece", n), "at most 50 marks"),
        (limits.MAX_TEXTS, lambda n: lines('variable t{} = ""', n), "at most 100 texts"),
        (limits.MAX_TEXTS // 2, lambda n: lines('variable t{} = "" for each seat', n), "at most 100 texts"),
        (limits.MAX_NUMBER, lambda n: f"define a = {n}", "at most 1,000,000,000"),
        (limits.MAX_TEXT, lambda n: f'define a = "{"x" * n}"', "at most 200 characters"),
    ],
)
def test_a_limit_of_the_text(most, text, words):
    assert flaws(text(most)) == []
    assert words in flaws(text(most + 1))[0]


def test_the_size_of_the_file():
    text = ("#" * 99 + "\n") * (limits.MAX_FILE // 100)

    assert package().check_rules(text) == []
    assert "over 100,000 bytes" in str(*package().check_rules(text + "#"))


def test_only_so_many_faults_are_listed():
    assert len(flaws(lines("wrong{}", limits.MAX_FLAWS))) == limits.MAX_FLAWS
    assert "more faults than these 100" in flaws(lines("wrong{}", limits.MAX_FLAWS + 1))[-1]


def test_effects_that_double_are_refused_once_they_are_too_long_written_out(monkeypatch):
    def doubling(times):
        return (
            move(f"e{times}") + "to e0: pause\n" + "".join(f"to e{n + 1}: e{n}; e{n}\n" for n in range(times))
        )

    work = compiled(doubling(6)).book.flaws.work
    monkeypatch.setattr("pot.rules.written.flaws.MAX_WORK", work)
    assert flaws(doubling(6)) == []
    monkeypatch.setattr("pot.rules.written.flaws.MAX_WORK", work - 1)
    assert "the rules are too long" in flaws(doubling(6))[0]
    assert "the rules are too long" in flaws(doubling(50))[0]


def test_the_number_of_pieces():
    def manifest(count):
        return f"format: 1\nname: A\nwritten: rules.txt\npieces: {{coin: {{count: {count}, in: box}}}}"

    assert package(manifest=manifest(limits.MAX_PIECES)).program().flaws == []
    with pytest.raises(PackageError, match="5,000 pieces"):
        package(manifest=manifest(limits.MAX_PIECES + 1))


def test_pieces_times_marks():
    def faults(count):
        manifest = f"format: 1\nname: A\nwritten: rules.txt\npieces: {{coin: {{count: {count}, in: box}}}}"
        return flaws(lines("variable m{} = 0 for each piece", 50) + "move Go", manifest=manifest)

    assert faults(limits.MAX_MARKED // 50) == []
    assert "is over 20,000" in faults(limits.MAX_MARKED // 50 + 1)[0]


def test_the_number_of_places():
    def manifest(trays):
        containers = ", ".join(f"c{n}: " for n in range(trays))
        grids = "grids: {g: {columns: 99, rows: 99, step: 1}}"
        return f"format: 1\nname: A\nwritten: rules.txt\npieces: {{}}\n{grids}\ncontainers: {{{containers}}}"

    assert len(package(manifest=manifest(81)).program().setting.places.spots) == limits.MAX_PLACES
    with pytest.raises(PackageError, match="10,000 places"):
        package(manifest=manifest(82))


@pytest.mark.parametrize(
    ("most", "effects", "words"),
    [
        (limits.MAX_NUMBER - 1, "set n to 1; raise n by {}", "a number beyond 1,000,000,000"),
        (limits.MAX_NUMBER - 1, "set n to -1; lower n by {}", "a number beyond"),
        (limits.MAX_NUMBER // 2, "set n to 2 * {}", "a number beyond"),
        (limits.MAX_NUMBER - 1, "set n to sum(1, {})", "a number beyond"),
        (limits.MAX_NUMBER - 1, "raise ant.health by {}", "a number beyond"),
        (limits.MAX_LIST, "set n to count(1 to {})", "a list of more than 10,000"),
        (limits.MAX_LIST - 1, "set n to count((1 to {}) + [0])", "a list of more than 10,000"),
        (limits.MAX_SHEET, "repeat {} times: score 1 for 1", "more than 200 lines"),
    ],
)
def test_a_limit_in_play(most, effects, words):
    assert Trial(effects.format(most)).state
    with pytest.raises(RuleError, match=words):
        Trial(effects.format(most + 1))


def test_a_text_is_cut_short():
    assert len(Trial('repeat 20 times: set note to "{note}x{note}"', "note").answer) == limits.MAX_TEXT


def test_a_supply_gives_only_so_many():
    program = compiled(move("draw 1 from mint to pile"))
    state = [*program.start(Random())]
    state[MADE] = limits.MAX_PIECES // 2 - 1
    state = program.apply(tuple(state), 1, (0,), Random())

    with pytest.raises(RuleError, match="more than 2,500 pieces from supplies"):
        program.apply(state, 2, (0,), Random())


def test_the_number_of_ways_to_move():
    def ways(count):
        program = compiled(move(f"choose x in 1 to {count}"))
        return program.actions(program.start(Random()), 1)

    assert len(ways(limits.MAX_ACTIONS)) == limits.MAX_ACTIONS
    with pytest.raises(RuleError, match="more than 2,000 ways"):
        ways(limits.MAX_ACTIONS + 1)


def test_the_number_of_steps():
    program = compiled(move("choose x in [0, 1]\nrepeat 25000 + x times: reverse"))
    start = program.start(Random())

    assert program.apply(start, 1, (0, 0), Random())
    with pytest.raises(RuleError, match="within 50,000 steps"):
        program.apply(start, 1, (0, 1), Random())


class Meter(Watch):
    """Leaves only so many steps at the first `pause`, and then notes how many have gone at each."""

    def __init__(self, steps):
        self.steps, self.used = steps, None

    def hear(self, w, verb, text):
        if self.used is None:
            w[FUEL] = self.steps
        self.used = self.steps - w[FUEL]


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        (move("pause\nwhile yes: reverse"), "move Go"),
        (move("pause\nrepeat 1000000000 times: reverse"), "move Go"),
        (move("pause\nfor each a in 1 to 99: for each b in 1 to 99: reverse"), "move Go"),
        (move("pause\n" + "for each seat: " * 20 + "reverse"), "move Go"),
        (move("pause\ndeal 1000000000 from mint to mint"), "move Go"),
        (move("pause\ndraw 1000000000 from deck to pile"), "move Go"),
        (move("pause\nsay " + "count(each " * 9 + "(n to 9)" + ")" * 9), "move Go"),
        (move("pause; set n to 1") + "while n: reverse", "while n"),
        (move("pause; set n to 1") + "when a turn starts: if n: end the turn", "when a turn starts"),
        (move("require not n\npause; set n to 1") + "when stuck: raise n by 1", "when stuck"),
        (
            move("pause; set n to 1; begin phase A") + "phase A: when phase starts: if n: begin phase A",
            "when",
        ),
    ],
)
def test_an_endless_rule_is_stopped_and_named(rules, named):
    program = compiled(N + rules)
    assert program.flaws == []

    with pytest.raises(RuleError, match=f"^'{named}.* does not come to an end"):
        program.apply(program.start(Random(1)), 1, (0,), Random(1), Meter(2000))


LARGE = {
    "manifest": MANIFEST.replace("columns: 4, rows: 4", "columns: 20, rows: 20").replace("[2, 1..3]", "2"),
    "sheet": SHEET + lines("c{},Card,1,1,suns,no,,,", 395),
}
"""400 points and 400 cards."""


@pytest.mark.parametrize(
    "effects",
    [
        *(
            f"let x = {phrase}"
            for phrase in (
                *("many + many", "many - many", "0 in many", "1 to 400", "many[1]"),
                *(f"{word}(many)" for word in ("sum", "min", "max", "any", "all", "distinct", "random")),
                *(f"{word}(0, many)" for word in ("position", "after")),
                *(f"{word}(deck)" for word in ("pieces", "mine", "theirs", "seen", "bottom")),
                *(f"{word}(empty(squares))" for word in ("neighbours", "around", "first", "pieces")),
                *("everything", "cards", "ant", "connected(spot, squares)"),
                *(
                    "line(empty(squares), 300)",
                    "highest(y for y in many)",
                    "y for y in many where y",
                    "can('Pick')",
                ),
            )
        ),
        *(f"{verb} deck" for verb in ("shuffle", "roll", "reset", "hide")),
        *("move deck to pile", "move top(deck) to pile", "draw 1 from deck", "raise deck.health by 1"),
        *("show deck to me", "turn deck face down", "deal all from bag to squares", "say many"),
        "for each y in many: reverse",
    ],
)
def test_what_goes_through_many_things_pays_for_them(effects):
    text = (
        NAMES
        + move("choose y in 1 to 400", "Pick")
        + move(f"let many = 1 to 400; set spot to die; pause\n{effects}\npause")
    )
    program, meter = compiled(text, **LARGE), Meter(limits.MAX_STEPS)
    assert program.flaws == []
    program.apply(program.start(Random(1)), 1, (1,), Random(1), meter)

    assert meter.used >= 200
