"""The two-table test for a game with rules, from both ends.

`forks` requires that tables which a viewer *observes* alike send it the same bytes. That would trust
`observe`, so `shadows` requires that tables which have sent a seat the same bytes are observed alike.
"""

from collections import Counter, defaultdict
from copy import copy
from itertools import chain, zip_longest
from random import Random
from unittest.mock import patch
from zlib import crc32

from msgspec.structs import replace
from twisted.internet.task import Clock

from pot.engine import refereeing
from pot.engine.bots import AddBot
from pot.engine.journal import Snapshot
from pot.engine.referee import Referee, position_in, stage_of
from pot.engine.refereeing import Act
from pot.engine.undoing import Undo
from pot.model.chance import Chance
from pot.model.game import hand
from pot.model.requests import Move
from pot.model.table import Table
from pot.rules import Gesture
from pot.rules.arranging import listed
from pot_server.bot_process import Answer
from pot_server.bots import Pools
from tests.games import KEY
from tests.secrecy.rooms import Recorder, Scene

_TRIES = 25
_CLAIMED = 0.2
"""Seconds by which every bot has made its claim, at either table."""


class Leak(Exception):
    pass


class Timed(Recorder):
    """It keeps when each message came, too."""

    def __init__(self, clock):
        super().__init__()
        self._clock = clock

    def write(self, data):
        super().write(f"<at {self._clock.seconds():.4f}>".encode() + data)


class Minds:
    """In place of the bots' processes. It keeps each seat's question for the test to answer."""

    def __init__(self):
        self.jobs = {}

    def ask(self, table, job):
        self.jobs[job.question.known.seat] = job

    def withdraw(self, table, job):
        pass


class Refereed(Scene):
    """A room whose game stands at a state, with everyone there, and a clock that the test turns.

    The seats in `bots` are played by the server's own bots, who choose what the test says.
    """

    def __init__(self, variant, state, luck=0, bots=()):
        self.rules, table, started = variant.rules, Table(variant.game), copy(variant.rules)
        started.start = lambda rng: state
        table.apply(Referee(lambda *_: started).begin(table, started.chosen, Chance(KEY, 0)))
        pieces, notes = [*table.pieces.values()], [*table.notes.values()]
        super().__init__(variant.game, KEY, Snapshot(0, pieces, [], table.height, notes=notes))
        self.sitting.referee = Referee(type(started))
        # Equal streams, though one journal is longer by its claims.
        self.moment, self.luck, self.clock = 0, luck, Clock()
        self.sitting.chance = lambda *_: chance(self.luck, self.moment)
        self.room.clock = self.clock.seconds
        self.room.wake(self.clock, -100)
        self.bots, self.minds = bots, Minds()
        self.room.package = variant.package
        self.room.bots.pools = Pools(self.minds, self.minds)
        for seat in range(started.seats + 1):
            if seat in bots:
                assert self.send(0, AddBot(seat))
            else:
                self.clients[seat] = Timed(self.clock) if bots else Recorder()
                self.connect(seat)

    @property
    def state(self):
        return self.sitting.referee.state(self.table)

    def ask(self, turn):
        self.moment += 1
        for seat, action in sorted(turn, key=lambda each: each[0] in self.bots):
            gesture = self.rules.gesture(self.state, seat, action)
            if seat in self.bots:
                self._think(seat, gesture)
            else:
                assert self.send(seat, Act(gesture)), f"{gesture} is refused"
        if self.bots and position_in(self.table).claims is not None:
            self.clock.advance(max(0, _CLAIMED - self.clock.seconds()))

    def _think(self, seat, gesture):
        """How long that takes depends on the secrets, as a real search's time does."""
        clock, index = self.clock, self.sitting.index
        clock.advance(0)
        job = self.minds.jobs.pop(seat)
        seconds = job.question.seconds * (crc32(position_in(self.table).state) % 100) / 400
        clock.callLater(seconds, job.then, Answer(gesture))
        while self.sitting.index == index:
            clock.advance(min(call.getTime() for call in clock.getDelayedCalls()) - clock.seconds())
        self._store()

    def wait(self, claims):
        """Until there is something to decide again. All are taken to know when the timers ring."""
        while claims or position_in(self.table).steps:
            claims, due = False, refereeing.due(self.sitting)
            for client in self.clients.values():
                client.data += f"<due {due}>".encode()
            self.moment += 1
            self.clock.advance(due - self.clock.seconds() + 1e-6)
            self._store()
        self.luck += 1
        assert not self.table.notes["standing"].fault


def chance(luck, moment=0):
    made = Chance(KEY, moment)
    made.draw = f"turn {luck}"
    return made


def random_turn(rules, state, rng):
    """One seat's action, or the answers to a window, of which most claim nothing."""
    if rules.window(state):
        answers = [(seat, rules.actions(state, seat)) for seat in rules.actors(state)]
        return [(seat, rng.choice(each)) for seat, each in answers if rng.random() < 0.6]
    seat = rng.randint(1, rules.seats)
    if rng.random() < 0.8 or not rules.actions(state, seat):
        seat = rng.choice(rules.actors(state))
    return [(seat, rng.choice(rules.actions(state, seat)))]


def played(rules, state, turn, luck):
    """The state after a turn, and the steps on the way."""
    answers, steps = dict(turn), []
    for seat in rules.actors(state) if rules.window(state) else answers:
        action = answers[seat] if seat in answers else rules.actions(state, seat)[0]
        before, state = state, rules.apply(state, seat, action, luck)
        steps += rules.steps(before, seat, action, state)
    return state, steps


def forks(variant, count, rng, longest=400):
    """Fork a random game so many times, in all its sorts of moment. Gives what was compared."""
    rules, moments, done = variant.rules, defaultdict(list), Counter()
    state = rules.start(rng)
    for luck in range(longest):
        if not rules.actors(state):
            break
        turn = random_turn(rules, state, rng)
        after, steps = played(rules, state, turn, chance(luck))
        phases = (type(getattr(each, "play", each)) for each in (state, after))
        moments[*phases, rules.window(state), rules.window(after), len(steps)].append((state, turn, luck))
        state = after
    mixed = zip_longest(*(rng.sample(each, len(each)) for each in moments.values()))
    for state, turn, luck in [*filter(None, chain(*mixed))][:count]:
        done.update(_fork(variant, state, turn, luck, rng.randint(0, rules.seats), rng))
    return done


@patch("pot_server.bots._dice.uniform", min)  # A bot's pause is luck that both tables must share.
def _fork(variant, state, turn, luck, viewer, rng):
    rules, window = variant.rules, variant.rules.window(state)
    world, other_turn, corresponds = _twin(variant, state, turn, luck, viewer, rng)
    others = sorted(set(range(1, rules.seats + 1)) - {viewer})
    bots = rng.sample(others, rng.choice([0, rng.randint(1, len(others))]))
    tables = _, other = [Refereed(variant, each, luck, bots) for each in (state, world)]

    def compare(when):
        ours, theirs = (table.clients[viewer].data for table in tables)
        if ours != theirs:
            at = next(at for at, pair in enumerate(zip_longest(ours, theirs)) if pair[0] != pair[1])
            shown = [data[max(0, at - 200) : at + 200] for data in (ours, theirs)]
            raise Leak(
                f"Viewer {viewer} (0 watches) can tell two tables apart {when}, with {rules.chosen}:\n"
                f"{shown[0]}\n{shown[1]}\n{state}\nthen {turn}, and\n{world}\nthen {other_turn}"
            )

    compare("on joining")
    for seat in {*others} - {*bots}:
        for piece in other.table.contents(hand(seat))[:1]:
            other.send(seat, Move([(piece.handle, 500, 0)]))
    for gesture in _illegal(variant, tables, viewer, rng) if viewer else ():
        for table in tables:
            table.send(viewer, Act(gesture))
    compare("by its refusals")
    if window or corresponds:
        for table, its_turn in zip(tables, (turn, other_turn), strict=True):
            table.ask(its_turn)
            table.connect(viewer)
            if viewer and window:
                table.send(viewer, Undo())
            table.clients[viewer].data += f"<due {refereeing.due(table.sitting)}>".encode()
        compare("while claims may be made" if window else "by an action")
    if corresponds:
        for table in tables:
            table.wait(window)
            table.connect(viewer)
        compare("by what follows an action")
    by_bot = corresponds and any(seat in bots for seat, _ in turn)
    return {
        "by bots": by_bot,
        "forks": 1,
        "unlike": world != state,
        "played": corresponds,
        "windows": bool(window),
    }


def _twin(variant, state, turn, luck, viewer, rng):
    """Another world, a turn in it, and whether that reveals to the viewer just what the real turn does."""
    rules, own = variant.rules, [each for each in turn if each[0] == viewer]
    # What a spectator knows, every seat does. So a world that has passed through two seats' minds will do.
    witnesses = [viewer] if viewer else rng.sample(range(1, rules.seats + 1), 2)
    after, steps = played(rules, state, turn, chance(luck))

    def corresponds(seat, world, other_turn):
        other_after, other_steps = played(rules, world, other_turn, chance(luck))
        pauses = [(rules.window(each), tuple(rules.actors(each))) for each in (after, other_after)]
        # A pause is never a reveal, though `observe` has it.
        if other_turn == turn and not rules.window(state) and max(pauses)[0] and pauses[0] != pauses[1]:
            raise Leak(f"After {turn} the pause for claims is one of {pauses}, in\n{state}\nand\n{world}")
        if rules.observe(other_after, seat) != rules.observe(after, seat):
            return False
        # What is turned up as a deal ends is a reveal, though the next deal's state forgets it.
        ended = len(rules.sheet(after)) > len(rules.sheet(state))
        return not ended or _faces(variant, steps, seat) == _faces(variant, other_steps, seat)

    found = None
    for witness in witnesses:
        for _ in range(_TRIES):
            world = rules.sample(rules.observe(state, witness), rng)
            turns = _turns_like(rules, world, turn, own, rng)
            if (match := next((t for t in turns if corresponds(witness, world, t)), None)) is not None:
                state, turn, found = world, match, True
                after, steps = played(rules, state, turn, chance(luck))
                break
        else:
            if not found:
                return world, turns[0] if turns else [], False
    return state, turn, True


def _turns_like(rules, world, turn, own, rng):
    """Turns to try in another world, with the least like first. The viewer does just the same."""
    if rules.window(world):
        mine = {seat for seat, _ in own}
        same = [(seat, action) for seat, action in turn if action in rules.actions(world, seat)]
        others = [each for each in random_turn(rules, world, rng) if each[0] in dict(turn).keys() - mine]
        return [own + others, own, same]
    [(seat, action)] = turn
    actions = rules.actions(world, seat)
    same = [turn] if action in actions else []
    return same if own or not actions else [[(seat, rng.choice(actions))], *same]


def _faces(variant, steps, seat):
    """The fronts that these steps show a seat, by spot."""
    game, stage = variant.game, stage_of(variant.game)

    def is_open(spot, look):
        if look.shown >> seat & 1 or spot == hand(seat):
            return True
        if container := game.containers.get(spot):
            return (
                game.kinds[look.kind].side_facing(container.facing, look.side) != game.kinds[look.kind].back
            )
        return spot in stage.points and look.side != game.kinds[look.kind].back

    laid = (
        (spot, each)
        for step in steps
        for spot, lying in stage.flat(step.layout).items()
        for each in listed(lying)
    )
    return [(spot, each) for spot, each in laid if is_open(spot, stage.look(each))]


def _illegal(variant, tables, viewer, rng):
    """Others' moves at either table, the viewer's own bent out of shape, and cards at random."""
    choices = [refereeing.choices(table.sitting) for table in tables]
    legal = choices[0][viewer].gestures if viewer in choices[0] else []
    known = [rng.choice(each.gestures) for by_seat in choices for each in by_seat.values() if each.gestures]
    tried = [*known, *(replace(each, amount=10**9) for each in known[:1])]
    tried += [replace(each, source=hand(viewer)) for each in known if each.source]
    tried += [Gesture(hand(viewer), kinds=(kind.key,)) for kind in rng.choices(variant.game.kinds, k=4)]
    return [each for each in tried if each.amount == 10**9 or not any(own.means(each) for own in legal)]


class _Swapping(Random):
    """Deals as a plain Random of its seed does, but for a few cards."""

    def __init__(self, seed):
        super().__init__(seed)
        self.swaps, self.meddler = 0, Random(0)

    def randrange(self, stop):
        drawn = super().randrange(stop)
        return self.meddler.randrange(stop) if self.meddler.randrange(16) < self.swaps else drawn

    def shuffle(self, items):
        super().shuffle(items)
        for _ in range(self.swaps if items else 0):
            a, b = (self.meddler.randrange(len(items)) for _ in range(2))
            items[a], items[b] = items[b], items[a]


def shadows(variant, rng, longest=30):
    """Play a game beside some that were dealt a little otherwise. Gives how often `observe` was compared."""
    rules, seed, compared = variant.rules, rng.random(), 0
    real, alike = Refereed(variant, rules.start(_Swapping(seed))), {}
    for swaps in (0, 1, 1, 2, 6):
        dealer = _Swapping(seed)
        dealer.swaps, dealer.meddler = swaps, rng
        alike[Refereed(variant, rules.start(dealer))] = set(range(1, rules.seats + 1))
    for _ in range(longest):
        for table, seats in [*alike.items()]:
            seats -= {seat for seat in seats if table.clients[seat].data != real.clients[seat].data}
            for seat in seats:
                ours, theirs = rules.observe(real.state, seat), rules.observe(table.state, seat)
                if ours != theirs:
                    raise Leak(f"Seat {seat} was sent the same bytes, but observes\n{ours}\nand\n{theirs}")
                compared += table.state != real.state
            if not seats:
                del alike[table]
        if not (alike and rules.actors(state := real.state)):
            break
        turn, window = random_turn(rules, state, rng), rules.window(state)
        for table, seats in alike.items():
            # Choices that are made at the same time are sealed, so one table makes others.
            free = table.state == state and len(rules.actors(state)) > 1
            its_turn = [
                (seat, action if action in actions and not free else rng.choice(actions))
                for seat, action in turn
                if (actions := rules.actions(table.state, seat))
            ]
            seats -= {seat for seat, action in turn if (seat, action) not in its_turn}
            table.ask(its_turn)
            table.wait(window)
        real.ask(turn)
        real.wait(window)
    return compared
