"""The inputs. Each is played at a given size, on a server of its own."""

from collections.abc import Callable
from contextlib import ExitStack
from random import Random

from pot.engine.players import Unseat
from pot.engine.refereeing import Resign
from tests.bench import CannotMeasure
from tests.bench._wire import scripts
from tests.bench._wire.meter import Meter, Party, Step, catch_up
from tests.serving import Bare, ask

WEIGHED = 2000, 20_000
"""The moves after which the server's memory is read."""
_BATCH = 250


def deck(meter: Meter, cards: int) -> None:
    game, parties = scripts.write_deck(meter.folder / "game", cards), [Party(meter) for _ in range(3)]
    meter.run(scripts.handling(party, game, cards) for party in parties)
    meter.run(map(scripts.looking_back, parties))
    _restart(meter, parties)


def journal(meter: Meter, moves: int) -> None:
    """The host hears every move. Seven bare clients make them, as each may make only 1,000 in a second."""
    party = Party(meter)
    party.open(scripts.write_deck(meter.folder / "game", 50), 8)
    me = party.players[0]
    with ExitStack() as closing:
        movers = [closing.enter_context(Bare(me.invite)) for _ in range(7)]
        for mover in movers:
            mover.hello()
        me.wait_until(lambda: len(me.mirror.people.people) == 8)
        meter.run([iter([Step("play", lambda: _move(meter, party, movers, moves))])])
    for seat in range(2, 9):
        me.ask(Unseat(seat))
    party.join()
    meter.run([scripts.looking_back(party)])
    _restart(meter, [party])


def crowd(meter: Meter, spectators: int) -> None:
    party = Party(meter)
    party.open(scripts.write_deck(meter.folder / "game", 50, buttons=True), 8)

    def fill() -> None:
        for wish in ["any"] * 7 + ["watch"] * spectators:
            party.join(wish)

    meter.run([iter([party.step("fill the table", fill)])])
    meter.run([scripts.chairing(party)])
    _restart(meter, [party])


def chess(meter: Meter, plies: int) -> None:
    """Random games at one table, with one player in both seats until the last."""
    party, rng = Party(meter), Random(0)
    party.open("chess", seat="all")
    me = party.players[0]

    def play() -> None:
        for number in range(1, plies + 1):
            if me.mirror.standing.scores:
                scripts.rematch(party)
            [me.seat] = me.mirror.standing.waiting
            me.play(rng.choice(me.moves))
            if number in WEIGHED:
                meter.weigh(number)
        if not me.mirror.standing.scores:
            me.ask(Resign())

    meter.run([iter([Step("play", play)])])
    me.ask(Unseat(2))
    party.join()
    me.seat = 1
    meter.run([scripts.refereeing(party)])
    _restart(meter, [party])


def series(meter: Meter, games: int) -> None:
    """Two players resign after ten plies, and each keeps a proof of every game."""
    party = Party(meter)
    party.open("chess")
    party.join()

    def play() -> None:
        for _ in range(games):
            catch_up(party.players)
            for mover in sorted(party.players, key=lambda player: player.seat) * 5:
                mover.wait_until(lambda mover=mover: mover.moves)
                mover.play(mover.moves[-1])
            scripts.resign(party)
            scripts.rematch(party)

    meter.run([iter([Step("play", play)])])


def _move(meter: Meter, party: Party, movers: list[Bare], moves: int) -> None:
    me = party.players[0]
    handles = [piece.handle for piece in me.table]
    for done in range(0, moves, _BATCH * 4):
        # Four at a time, so that the count comes out round.
        batch = done // (_BATCH * 4)
        turn = [(batch * 4 + at) % len(movers) for at in range(4)]
        for at in turn:
            spots = [[handles[at], (done + each) % 170, each] for each in range(_BATCH)]
            movers[at].send(*(ask(done + n, at + 2, "move", spots=[s]) for n, s in enumerate(spots, 1)))
        for at in turn:
            _skip_to(movers[at], b'"is":"done","seq":%d}' % (done + _BATCH))
        assert me.mirror
        if done + _BATCH * 4 in WEIGHED:
            meter.weigh(done + _BATCH * 4)


def _skip_to(mover: Bare, mark: bytes) -> None:
    """Without parsing, which would cost more than all that is being measured."""
    data = b""
    while mark not in data:
        if not (more := mover.socket.recv(1 << 16)):
            raise CannotMeasure("the server hung up on a client.")
        data = data[-len(mark) :] + more


def _restart(meter: Meter, parties: list[Party]) -> None:
    hosts = [(party.players[0].invite, party.players[0].token) for party in parties]
    meter.players.close()
    meter.server.restart()
    meter.run(scripts.resuming(*each) for each in hosts)


INPUTS: list[tuple[Callable[[Meter, int], None], int, str]] = [
    (deck, 10_000, "cards"),
    (chess, 20_000, "plies"),
    (journal, 100_000, "moves"),
    (crowd, 100, "spectators"),
    (series, 50, "games"),
]
"""Each with its large size."""
