"""A beginner's go: playouts tell what is settled, a glance ranks the rest, and more playouts break ties."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from random import Random

from msgspec.structs import replace

from pot.bots import Advice, Dice, Turn
from pot.rules import Scores, Seat
from pot_packages.go.board import Board
from pot_packages.go.judging import gain, style
from pot_packages.go.playouts import Survey, lines, passed, playable, played_out, quick_move
from pot_packages.go.position import Marking, Position, place
from pot_packages.go.rules import ACCEPT, MARK, MAX_MARKS, PASS, RESUME, Go
from pot_packages.go.scoring import territories

_OPENING = 0.2
"""Until this share of the board is filled, nothing is settled."""
_FEWEST, _MOST, _COUNTING = 12, 48, 64
"""Playouts for a survey in play, and for the one that tells which stones are dead."""
_SURE = 0.5
"""The hold on a point from which it is settled."""
_SHORTLIST = 6
_TRUST = 30
"""A glance counts as much as this many playouts of a move on a small board."""
_PATIENCE = 3
"""How often it marks again what the other seat has changed back."""


class GoAdvice(Advice[Position, int]):
    default = "heuristic"
    rules: Go

    def trusts(self, turn: Turn) -> bool:
        return bool(turn.knowledge.marking)

    def sensible(self, state: Position, seat: Seat, actions: Sequence[int]) -> Sequence[int]:
        if state.marking:
            return actions[:1]
        board = self.rules.board
        edge, second, *inner = lines(board)
        left, ranked = playable(board, state), []
        for points in board.around(state.atari), *inner, second, edge:
            ranked += board.points(left & points)
            left &= ~points
        legal = set(actions)
        return [point for point in ranked if point in legal] + [PASS]

    def pick(self, state: Position, seat: Seat, actions: Sequence[int], dice: Dice) -> int:
        if state.marking:
            return actions[0]
        move = quick_move(self.rules.board, state, dice)
        return move[0] if move and move[0] in actions else PASS

    def play_out(self, state: Position, dice: Dice) -> Scores:
        return (1, 0) if self._margin(state, dice) > 0 else (0, 1)

    def heuristic(self, turn: Turn, dice: Dice) -> int:
        board, state = self.rules.board, turn.knowledge
        if state.marking:
            return self._agree(state, state.marking, turn.seat)
        rounds, areas = turn.budget.rounds(), []
        if state.resumed or (state.ours | state.theirs).bit_count() > _OPENING * len(board.names):
            areas = [played_out(board, state, dice) for _ in islice(rounds, _MOST)]
            areas += [played_out(board, state, dice) for _ in range(_FEWEST - len(areas))]
        survey = Survey(board, state, areas)
        dead = survey.dying(-_SURE)
        if state.passed and areas and not state.resumed and self._is_won(state, survey, dead):
            return PASS
        worths = {
            point: self._worth(state, survey, point, dead) + dice.random() / 2
            for point in board.points(self._open(state, survey, dead))
            if point in turn.actions
        }
        best = sorted(worths, key=worths.__getitem__, reverse=True)[:_SHORTLIST]
        close = {point: worths[point] for point in best if worths[point] > worths[best[0]] - 4}
        return self._tried(state, close, rounds, dice) if close else PASS

    def _open(self, state: Position, survey: Survey, dead: int) -> int:
        """The points that are still worth a stone, and where it would not simply be taken."""
        board, empty = self.rules.board, self.rules.board.all ^ state.ours ^ state.theirs
        ours, theirs = territories(board, state.ours & ~dead, state.theirs & ~dead, True)
        # After a dispute, dead stones are taken off the board, since the other seat may never agree.
        wanted = board.around(dead & state.theirs) if state.resumed else 0
        wanted |= board.around(state.atari & state.ours & ~dead) & empty
        found = 0
        for point in board.points(playable(board, state)):
            stone, hold = 1 << point, survey.hold[point]
            settled = (ours & stone and hold > _SURE) or (theirs & stone and hold < -_SURE / 2)
            if wanted & stone or not settled:
                after = place(board, state, point)
                if not after.atari & stone or after.ours != state.theirs:
                    found |= stone
        return found

    def _worth(self, state: Position, survey: Survey, point: int, dead: int) -> float:
        board, doubt = self.rules.board, 1 - 0.7 * abs(survey.hold[point])
        return doubt * gain(board, state, point, dead) + style(board, state, point)

    def _tried(self, state: Position, worths: dict[int, float], rounds: Iterator[int], dice: Dice) -> int:
        """The best, once playouts have added their word to the glance's."""
        board, sign, points = self.rules.board, 1 if state.turn == 1 else -1, list(worths)
        totals = {point: worth * _TRUST * (board.size / 9) ** 2 for point, worth in worths.items()}
        while len(points) > 1 and len(list(islice(rounds, len(points)))) == len(points):
            for point in points:
                totals[point] += sign * self._margin(place(board, state, point), dice)
        return max(points, key=totals.__getitem__)

    def _margin(self, state: Position, dice: Dice) -> float:
        """Black's, by area, in one playout."""
        black, white = played_out(self.rules.board, state, dice)
        return black.bit_count() - white.bit_count() - self.rules.komi

    def _is_won(self, state: Position, survey: Survey, dead: int) -> bool:
        """Whether no group is in doubt, the borders are all but closed, and the count is in its favour."""
        board, count = self.rules.board, self.rules.count(replace(state, marking=Marking(dead)))
        neutral = board.all & ~((state.ours | state.theirs) & ~dead | sum(count.territories))
        closed = all(region.bit_count() < 4 for region in board.groups(neutral))
        return closed and survey.dying(_SURE) == dead and count.scores[state.turn - 1] == 1

    def _agree(self, state: Position, marking: Marking, seat: Seat) -> int:
        """It marks its own dead stones as readily as the other's, and leaves doubtful groups as they are."""
        board, survey = self.rules.board, _final(self.rules.board, replace(state, marking=None))
        dead = survey.dying(-_SURE / 2) | survey.dying(_SURE / 2) & marking.dead
        if not (wrong := dead ^ marking.dead):
            return ACCEPT
        groups = len(board.groups(dead & state.ours) + board.groups(dead & state.theirs))
        if marking.marks[seat - 1] < min(groups + _PATIENCE, MAX_MARKS):
            return MARK + board.points(wrong)[0]
        fair = self.rules.count(replace(state, marking=Marking(dead)))
        return ACCEPT if self.rules.count(state).scores == fair.scores else RESUME


@lru_cache(8)
def _final(board: Board, state: Position) -> Survey:
    """By fixed luck, so that a bot keeps its mind from one mark to the next, and two bots agree."""
    dice, starts = Random(0), (state, passed(state))
    return Survey(board, state, [played_out(board, starts[at % 2], dice) for at in range(_COUNTING)])
