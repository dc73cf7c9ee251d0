"""Random and damaged written rules: they are refused with a flaw, or they play soundly."""

from collections import Counter
from contextlib import suppress
from random import Random

from msgspec import json

from pot.package import load
from pot.rules.contract import RuleError
from pot.rules.written.kinds import KIND, OWNER_AT
from pot.rules.written.knowing import unveil, veil
from pot.rules.written.wording import plain
from pot.rules.written.world import FULL, MADE, OWNED, TURN
from tests.fuzz.authors import Author
from tests.fuzz.packaging import referee, told
from tests.rules.written.lab import PRIVATE, Heard, package

FEW = 4
LAB = package(manifest=PRIVATE.replace("options: {goal: [10, 20], mode: [quick, long]}", ""))
OPTIONS = 'define goal = 10\ndefine mode = "quick"\n'
GAMES = [*map(load, ("checkers", "crazy-eights", "duel", "four-in-a-row", "pig"))]


def case(random):
    author = Author(random)
    if random.random() < 0.3:
        game = random.choice(GAMES)
        text = author.spoilt(game.written_text)
    else:
        game, text = LAB, OPTIONS + author.rules()
        text = author.spoilt(text) if random.random() < 0.4 else text
    plain(text)
    with told():
        game = game.rewritten(text)
    seats = random.choice(game.seats)
    if game.module:
        play(game.program(seats), random)
        referee(game, seats, random)


def check_state(program, state, stock):
    places = program.setting.places
    tops = {place: state[place][-1] >> OWNER_AT & 15 for place in places.cells if state[place]}
    pieces = Counter(token & KIND for place in places.all for token in state[place])

    assert pieces.total() == stock.total() + state[MADE] and pieces >= stock
    assert state[FULL] == sum(1 << place for place in tops)
    for seat in range(program.setting.players + 1):
        assert state[OWNED + seat] == sum(1 << place for place, owner in tops.items() if owner == seat)
    assert hash(state) and json.encode(tuple(state))


def play(program, rng):
    """Only a RuleError may end it early."""
    stock, played = Counter(token & KIND for _, token in program.setting.starts), 0
    with suppress(RuleError):
        state = program.start(rng)
        while (seat := state[TURN]) and played < 12:
            actions, guess = program.actions(state, seat), list(state)
            unveil(program.setting, guess, seat, veil(program.setting, guess, seat), rng)
            assert program.actions(tuple(guess), seat) == actions, "the legal moves give a secret away"
            program.verdicts(state, seat)
            action, seed = rng.choice(actions), rng.random()
            after = program.apply(state, seat, action, Random(seed))
            assert program.apply(state, seat, action, Random(seed), Heard()) == after
            check_state(program, state := after, stock)
            played += 1
