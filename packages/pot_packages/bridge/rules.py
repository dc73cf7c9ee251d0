"""Bridge: an auction and the play of its contract to each board, scored as in duplicate."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from pot.rules import BadOption, Line, Option, Scores
from pot.rules.match import Match, Next, Progress, Round, totals
from pot_packages.bridge.auction import Auction, Bidding
from pot_packages.bridge.laws import BIDS, CALLS, DOUBLE, PASS, REDOUBLE, VULNERABLE, Board, side_of
from pot_packages.bridge.pbn import board_text
from pot_packages.bridge.play import Play, Playing

NAMES = "South", "West", "North", "East"
BY_BOARD = "by board"

Terms = tuple[int, tuple[int, ...]]
"""The board's number, and its calls once they have reached a contract."""
State = Progress[Terms, Auction | Play]


class Bridge(Match[Terms, Auction | Play, int]):
    options: ClassVar = {
        "boards": Option("Boards", ("4", "1", "2", "8", "12", "16", "24"), "How many deals are played"),
        "first": Option("First board", (), "Its number, which sets the dealer and who is vulnerable"),
        "dealer": Option("Dealer", (BY_BOARD, *NAMES)),
        "vulnerable": Option("Vulnerable", (BY_BOARD, *VULNERABLE)),
        "claims": Option("Claims", ("allowed", "not allowed"), "Without claims, every card is played"),
    }
    calls: ClassVar = (
        *([CALLS[bid] for bid in BIDS[at : at + 5]] for at in range(0, len(BIDS), 5)),
        [CALLS[PASS], CALLS[DOUBLE], CALLS[REDOUBLE]],
    )

    def __init__(self, seats: int, chosen: Mapping[str, str]) -> None:
        super().__init__(seats, chosen)
        self.sides = (1, 3), (2, 4)
        if not re.fullmatch("[1-9][0-9]{0,5}", first := chosen["first"].strip() or "1"):
            raise BadOption(f"The first board must be a number from 1 to 999999, not '{first}'.")
        self._first = int(first)

    def board(self, number: int) -> Board:
        usual, dealer, vulnerable = Board.numbered(number), self.chosen["dealer"], self.chosen["vulnerable"]
        return Board(
            number,
            usual.dealer if dealer == BY_BOARD else NAMES.index(dealer) + 1,
            usual.vulnerable if vulnerable == BY_BOARD else VULNERABLE.index(vulnerable),
        )

    def first(self) -> Terms:
        return self._first, ()

    def round(self, terms: Terms) -> Round[Any, int]:
        board, calls = self.board(terms[0]), terms[1]
        return Playing(self.chosen, board, calls) if calls else Bidding(self.chosen, board)

    def playing(self, terms: Terms) -> Playing:
        rules = self.rules(terms)
        assert isinstance(rules, Playing)
        return rules

    def after(self, terms: Terms, play: Auction | Play, sheet: tuple[Line, ...]) -> Next:
        number, points = terms[0], [0, 0]
        if isinstance(play, Play):
            rules = self.playing(terms)
            contract, declarer = rules.contract, rules.declarer
            result = rules.taken(play, declarer), rules.board.is_vulnerable(declarer)
            score, why = contract.score(*result), contract.explained(*result)
            points[side_of(declarer) ^ (score < 0)] = abs(score)
        elif max(play.calls) > PASS:
            return Next(terms := (number, play.calls), self.playing(terms).begin(play.hands))
        else:
            why = "Passed out."
        following = (number + 1, ()) if len(sheet) + 1 < int(self.chosen["boards"]) else None
        return Next(following, line=Line(f"Board {number}", tuple(points), why, self.record(terms, play)))

    def record(self, terms: Terms, play: Auction | Play) -> str:
        """The board as PBN, with every hand."""
        if isinstance(play, Auction):
            return board_text(
                self.board(terms[0]), play.hands, play.calls, None, (), None if play.waiting else 0
            )
        rules, tricks = self.playing(terms), play.tricks
        played = *tricks.done, (tricks.leader, tricks.trick)
        taken = None if play.waiting else rules.taken(play, rules.declarer)
        return board_text(rules.board, tricks.hands, terms[1], rules.contract, played, taken)

    def scores(self, sheet: Sequence[Line]) -> Scores:
        """What each side is ahead by."""
        north_south, east_west = totals(sheet, 2)
        return (north_south - east_west, east_west - north_south) * 2

    def status(self, state: State) -> str:
        lead = max(self.scores(state.sheet))
        return super().status(state) if state.play.waiting else f"by {lead:,} points" * bool(lead)
