"""Random playouts beside other libraries', and what a refereed move costs the server."""

from collections.abc import Iterator
from statistics import median

from tests.bench import CannotMeasure, Case
from tests.bench._rules import refereed, tichu
from tests.bench._rules.playouts import open_spiel, ours, pettingzoo, rate, rlcard
from tests.bench._rules.refereed import Load

# A game, its options, and its peers, each with the least ratio that will do.
_PLAYOUTS = [
    ("tic-tac-toe", {}, [pettingzoo("tictactoe_v3", 2), open_spiel("tic_tac_toe")]),
    ("chess", {}, [pettingzoo("chess_v6", 2), open_spiel("chess")]),
    ("xiangqi", {}, [open_spiel("xiangqi")]),
    ("go", {}, [pettingzoo("go_v6", 2), open_spiel("go(board_size=19)")]),
    ("othello", {}, [open_spiel("othello", 0.8)]),
    ("hearts", {"to": "one deal"}, [open_spiel("hearts", 0.8)]),
    ("big-two", {"length": "one deal"}, []),
    ("tichu", {"to": "one deal"}, []),
    # The peers have no claims, which would cut our boards short.
    (
        "bridge",
        {"boards": "1", "claims": "not allowed"},
        [rlcard("bridge", 2), open_spiel("bridge(use_double_dummy_result=false)")],
    ),
    # Six seats, with fifty big blinds each.
    ("holdem", {"until": "one hand", "chips": "500"}, [rlcard("no-limit-holdem", 2, game_num_players=6)]),
    ("mahjong", {"length": "one hand"}, [rlcard("mahjong", 2)]),
]
_MOVES = [
    Load("chess", "chess", range(60)),
    Load("xiangqi", "xiangqi", range(60)),
    Load("go, open board", "go", range(60)),
    Load("go, full board", "go", range(270, 330)),
    Load("othello", "othello", range(20, 50), busy=True),
]


def run(quick: bool) -> Iterator[Case]:
    rounds, seconds = (1, 0.3) if quick else (3, 1)
    yield from refereed.cases(_MOVES, tables=10 if quick else 30)
    yield from tichu.cases()
    for game, options, peers in _PLAYOUTS:
        try:
            sides = [ours(game, options), *(peer.load() for peer in peers)]
        except ImportError as error:
            raise CannotMeasure(f"{error}. Install requirements-bench.txt.") from error
        rates = zip(*([rate(side, seconds) for side in sides] for _ in range(rounds)), strict=True)
        own, *theirs = (float(f"{median(each):.3g}") for each in rates)
        if not peers:
            yield Case(f"random playouts, {game}", "/s", own, more_is_better=True)
        for peer, other in zip(peers, theirs, strict=True):
            yield Case(
                f"random playouts, {game}", "/s", own, other, peer.name, peer.target, more_is_better=True
            )
