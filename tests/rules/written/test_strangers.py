"""Rules and saves that would hold a server up, and moves that would give a card away."""

from random import Random

import pytest

from pot.engine.referee import Referee, position_in
from pot.model.chance import Chance
from pot.model.decide import set_up
from pot.model.draft import Draft
from pot.model.notes import POSITION, Position
from pot.rules import Gesture
from pot.rules.coding import encode
from pot.rules.contract import RuleError
from pot.rules.written import limits, world
from tests.rules.written.lab import MANIFEST, NAMES, SHEET, compiled, flaws, move, package

PLAIN = MANIFEST.replace("[2, 1..3]", "2").replace("options: {goal: [10, 20], mode: [quick, long]}", "")
WIDE = PLAIN.replace("columns: 4, rows: 4", "columns: 30, rows: 30")


def begun(text):
    rules = package(manifest=PLAIN).rewritten(text).module(2, {})
    return rules, rules.start(Random(1))


def test_all_the_gestures_of_a_seat_share_one_budget(monkeypatch):
    monkeypatch.setattr("pot.rules.written.gestures.MAX_STEPS", 1000)
    rules, state = begun(move("choose spot in squares\nchoose x in 1 to 5\nrepeat 200 times: reverse"))
    apply, tried = rules.program.apply, []
    rules.program.apply = lambda *given: tried.append(given) or apply(*given)

    assert len({rules.gesture(state, 1, action) for action in rules.actions(state, 1)}) == 80
    assert len(tried) <= 5


@pytest.mark.parametrize("phrase", ["line(empty(squares), 800)", "step(first(squares), up, 29)"])
def test_a_long_walk_is_stopped_without_a_loop_round_it(phrase):
    program = compiled(move(f"let x = {phrase}"), manifest=WIDE)
    w = program.world(program.start(Random()), 1)
    [(step, _)] = program.book.moves[0].steps
    step(w)
    w[world.FUEL] = limits.MAX_STEPS - w[world.FUEL] - 1

    with pytest.raises(RuleError, match="does not come to an end"):
        step(w)


@pytest.mark.parametrize(
    "head", ["choose 3000 many in 1 to 3000", "\n".join(f"choose a{n} in [1]" for n in range(29))]
)
def test_a_way_to_move_pays_for_all_that_it_chooses(head):
    program = compiled(move(f"{head}\nchoose x in 1 to 4000"))

    with pytest.raises(RuleError, match="does not come to an end"):
        program.actions(program.start(Random()), 1)


@pytest.mark.parametrize("effect", [f'let x = ant.suit = "{"z" * 90}"', "for each x in ant.targets: pause"])
def test_compiling_pays_for_long_cells(effect):
    sheet = SHEET + "".join(f"c{n},Card,1,1,{'ab' * 45}{n},no,,{'1+' * 240}1,\n" for n in range(10))

    assert compiled(move(effect), sheet=sheet).book.flaws.work > 500


def test_compiling_pays_for_all_the_places_that_a_phrase_may_mean():
    def work(places):
        return compiled(move(f"let a = first([{places}])\nlet b = a" + ".place" * 20)).book.flaws.work

    assert work("deck, pile, bag, queue") > work("deck, deck, deck, deck") + 20


def test_a_stuck_seat_pays_for_the_size_of_the_table():
    class Counting(world.Watch):
        fired = 0

        def fire(self, rule):
            self.fired += 1

    text = "variable n = 0\n" + move("require not n\nset n to 1") + "when stuck: raise n by 1"
    program = compiled(text, manifest=WIDE)
    with pytest.raises(RuleError, match=r"^'when stuck"):
        program.apply(program.start(Random()), 1, (0,), Random(), watch := Counting())

    assert watch.fired < 5000


@pytest.mark.parametrize(
    ("slot", "value"),
    [
        *((world.OUT, 6), (world.STRIDE, 0), (world.TURN, 3), (world.FULL, -1), (world.GOING, (0, 20))),
        *(("n", "text"), ("who", 10**10), ("spot", -1), ("note", 1), ("pile", (9999,)), ("pile", 1)),
    ],
)
def test_a_saved_position_that_the_rules_cannot_reach_is_refused(slot, value):
    rewritten = package(manifest=PLAIN).rewritten(NAMES + "variable who = me\nmove Go")
    table, program = set_up(rewritten.game(2), Chance(b"", 0)), rewritten.program(2)
    table.apply(Referee(rewritten.module).begin(table, {}, Chance(b"", 0)))
    state = [*Referee(rewritten.module).state(table)]
    state[(program.book.slots | program.setting.places.numbers).get(slot, slot)] = value
    table.notes[POSITION] = Position(encode(state), position_in(table).plies)

    with pytest.raises(RuleError, match="position"):
        Referee(rewritten.module).state(table)


def test_a_cleared_table_is_laid_again():
    text = "setup: draw 1 from deck\n" + move(
        "repeat 20 times: pause\nroll die; roll die; move hand to pile; draw 1 from deck"
    )
    rewritten = package(manifest=PLAIN).rewritten(text)
    table, referee = set_up(rewritten.game(2), Chance(b"", 0)), Referee(rewritten.module)
    table.apply(referee.begin(table, {}, Chance(b"", 0)))
    referee.play(draft := Draft(table, 1, Chance(b"", 1)), (0,), Gesture())
    table.apply(draft.changes())
    hands = []
    while position_in(table).steps:
        hands.append(len(table.contents("hand:1")))
        referee.step(draft := Draft(table, 1, Chance(b"", 1 + len(hands))))
        table.apply(draft.changes())

    assert hands == [1] * limits.MAX_SCENES + [0]
    assert [table.game.kinds[each.kind].key for each in table.contents("hand:1")] == ["dog"]
    assert not table.contents("box")


def test_past_the_last_picture_the_table_is_cleared_so_that_no_copy_is_betrayed():
    def steps(effects):
        rules, state = begun("setup: draw 1 from deck\n" + move(f"repeat 20 times: pause\n{effects}"))
        return rules.steps(state, 1, (0,), rules.apply(state, 1, (0,), Random()))

    *_, last, cleared = steps("move hand to pile; draw 1 from deck")

    assert [spot for spot, laid in cleared.layout.items() if laid] == ["box"]
    assert len(cleared.layout["box"]) == sum(map(len, last.layout.values()))
    assert len(steps("draw 2 from deck")) == limits.MAX_SCENES


@pytest.mark.parametrize("target", ["card", "card.place", "place(card)", "spot"])
def test_a_card_laid_face_down_on_one_that_has_moved_is_a_secret(target):
    text = move(
        f"choose card in hand\nmove card to pile\nlet spot = card.place\nmove top(deck) to {target} face down"
    )

    assert "would give away" in str(flaws(text + move("require top(pile).cost > 2", "Peek")))


def test_a_large_table_has_fewer_pictures():
    def pictures(coins):
        manifest = PLAIN.replace("coin: {size: 10}", f"coin: {{in: pile, count: {coins}}}")
        rules = package(manifest=manifest).rewritten(move("repeat 20 times: pause")).module(2, {})
        return len(
            rules.steps(state := rules.start(Random()), 1, (0,), rules.apply(state, 1, (0,), Random()))
        )

    assert [*map(pictures, (200, 3300, 3400))] == [limits.MAX_SCENES, 2, 1]


def test_a_shown_card_keeps_its_place_whatever_lies_hidden_beside_it():
    setup = "setup\n  move [ant, bee] to opponent.hand\n  show bee to me\n  raise ant.health by 1\n"
    rules, state = begun(setup + move("choose card in seen(opponent.hand)"))
    [action] = rules.actions(state, 1)

    assert rules.gesture(state, 1, action).word.startswith("Go: Bee")


def test_a_pass_ends_a_move_that_cannot_go_on():
    """As when a revision has taken its next jump away."""
    rules, state = begun(move("choose man in squares where no\ngo on with man") + move("pause", "Wait"))
    state = (*state[: world.GOING], (0, rules.program.setting.places.first), *state[world.GOING + 1 :])
    [passing] = rules.actions(state, 1)

    assert rules.actions(rules.apply(state, 1, passing, Random()), 2) == [(1,)]
