"""Portable Bridge Notation: its words, the games of a file, and a board's text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pot.rules import Seat
from pot.rules.cards import each_of
from pot.rules.pgn import TAG, Tagged
from pot_packages.bridge.laws import DECK, DOUBLE, ONE_CLUB, PASS, REDOUBLE, Board, Contract, left_of, side_of

COMPASS = "SWNE"
RANKS = "23456789TJQKA"
STRAINS = "C", "D", "H", "S", "NT"
VULNERABLE = "None", "NS", "EW", "All"
WORDS = (
    dict(enumerate(suit + rank for suit in "CDHS" for rank in RANKS))
    | {PASS: "Pass", DOUBLE: "X", REDOUBLE: "XX"}
    | dict(enumerate((f"{level}{strain}" for level in range(1, 8) for strain in STRAINS), ONE_CLUB))
)
"""For each card and call."""

_TOKEN = re.compile(
    rf"(?P<tag>{TAG})|(?P<gap>\n[^\S\n]*(?=\n))|\{{[^{{}}]*+\}}|[;%][^\n]*|=\d+=|\$\d+|[!?]+"
    r"|(?P<word>\S[^\s!?=$;{\[]*)"
)
_OPENING = {"event", "site", "date", "stage", "board", "west", "north", "east", "south", "dealer", "deal"}


@dataclass
class Game(Tagged):
    sections: dict[str, list[str]] = field(default_factory=dict)
    """The words that follow each tag, by its name in lower case."""

    @property
    def is_board(self) -> bool:
        return bool(self.sections.keys() & {"deal", "contract", "auction"})


def games(text: str) -> Iterator[Game]:
    """Comments and annotations are left out. A repeated tag starts a game, even with no empty line."""
    game, gap = Game(), False
    words: list[str] = []
    for token in _TOKEN.finditer(re.sub("\r\n?", "\n", text)):
        if token["tag"] and (name := token["name"].lower()) != "note":
            if name in game.sections or (gap and name in _OPENING and game.is_board):
                yield game
                game = Game()
            game.set_tag(token["name"], token["value"])
            words = game.sections[name] = []
            gap = False
        elif token["word"]:
            words.append(token["word"][:30])
        gap = gap or bool(token["gap"])
    yield game


def board_text(
    board: Board,
    hands: Sequence[int],
    calls: Sequence[int],
    contract: Contract | None,
    tricks: Sequence[tuple[Seat, Sequence[int]]] = (),
    taken: int | None = None,
) -> str:
    """Its first line has the board's number. `hands` is what is left after the tricks, each with its leader.

    `taken` is declarer's tricks, once the board is over.
    """
    dealt, rows, dealer = [*hands], [], COMPASS[board.dealer - 1]
    for leader, trick in tricks:
        row = ["-"] * 4
        for at, card in enumerate(trick):
            dealt[(leader + at - 1) % 4] |= 1 << card
            row[(leader + at - tricks[0][0]) % 4] = WORDS[card]
        rows += [" ".join(row)] * bool(trick)
    deal = " ".join(_hand(dealt[left_of(board.dealer, at) - 1]) for at in range(4))
    declarer, name, result = ("?",) * 3 if taken is None else ("", "Pass", "")
    score = 0
    if contract:
        declarer = COMPASS[contract.declarer - 1]
        name = f"{contract.level}{STRAINS[contract.strain]}{'X' * contract.doubled}"
        if taken is not None:
            result, score = str(taken), contract.score(taken, board.is_vulnerable(contract.declarer))
            score *= -1 if side_of(contract.declarer) else 1
    lines = [
        f'[Board "{board.number}"]\n[Dealer "{dealer}"]\n[Vulnerable "{VULNERABLE[board.vulnerable]}"]',
        f'[Deal "{dealer}:{deal}"]\n[Scoring "?"]',
        f'[Declarer "{declarer}"]\n[Contract "{name}"]\n[Result "{result}"]',
    ]
    if calls:
        words = [WORDS[call] for call in calls] + ["*"] * (name == "?")
        lines += [f'[Auction "{dealer}"]', *(" ".join(words[at : at + 4]) for at in range(0, len(words), 4))]
    if rows:
        lines += [f'[Play "{COMPASS[tricks[0][0] - 1]}"]', *rows, *["*"] * any(hands)]
    return "\n".join([*lines, *[f'[Score "NS {score}"]'] * (taken is not None), ""])


def _hand(hand: int) -> str:
    suits = (reversed(each_of(hand & suit)) for suit in reversed(DECK.suits))
    return ".".join("".join([RANKS[card % 13] for card in cards]) for cards in suits)
