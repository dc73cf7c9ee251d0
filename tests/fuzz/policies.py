"""The files of `pot train`, which are then played by and trained on."""

import json
from itertools import count
from pathlib import Path
from random import Random
from tempfile import mkdtemp

from pot.bots import Budget, Turn
from pot.bots.learning import Learner
from pot.rules.coding import encode
from pot.runner import policies
from pot.runner.bots import advice_of
from pot.runner.loading import variant
from pot.runner.training import plot
from tests.fuzz.mutate import mutate_bytes, mutate_tree, to_json

FEW = 9
FOLDER, NUMBERS = Path(mkdtemp()), count()
GAME = variant("tic-tac-toe")
ADVICE = advice_of(GAME)


def _trained(combine):
    policy = policies.untrained(GAME, combine, "self")
    Learner(GAME.rules, ADVICE, Random(0), policy.learned, combine).play({}, Budget())
    policy.curve += [policies.Point(games, 0.5, 0.1, 0.3) for games in (0, 1)]
    return json.loads(encode(policy))


TREES = [_trained(0), _trained(1)]


def case(random):
    data = to_json(mutate_tree(random, random.choice(TREES)))
    path = FOLDER / f"{next(NUMBERS)}.json"
    path.write_bytes(mutate_bytes(random, data) if random.random() < 0.1 else data)
    policy, rules = policies.read(path, GAME), GAME.rules
    state = rules.start(random)
    actions = rules.actions(state, 1)
    assert policy.bot(rules, ADVICE, random).choose(Turn(1, state, actions, Budget())) in actions
    Learner(rules, ADVICE, random, policy.learned, policy.combine).play({}, Budget())
    if policy.curve:
        plot(policy, "random")
