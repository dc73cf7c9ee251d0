"""Plays one game of a PBN file through the rules, and checks what its tags say against them."""

import re
from collections.abc import Mapping
from itertools import takewhile
from typing import TypeVar

from pot.rules import Seat
from pot.rules.cards import each_of
from pot.rules.records import Recorded
from pot_packages.bridge import pbn
from pot_packages.bridge.auction import Auction
from pot_packages.bridge.laws import (
    DECK,
    DOUBLE,
    ONE_CLUB,
    PASS,
    REDOUBLE,
    VULNERABLE,
    Board,
    Contract,
    left_of,
    side_of,
)
from pot_packages.bridge.play import ACCEPT, CLAIM, Play
from pot_packages.bridge.rules import NAMES, Bridge

T = TypeVar("T")

USUAL = {name: (*option.choices, "")[0] for name, option in Bridge.options.items()}
_SEATS = {word.upper(): seat for seat, name in enumerate(NAMES, 1) for word in (name, name[0])}
_VULNERABLE = {word.upper(): at for at, word in enumerate(pbn.VULNERABLE)} | {"LOVE": 0, "-": 0, "BOTH": 3}
_NUMBERS = {word.upper(): number for number, word in pbn.WORDS.items()}
_CARDS = {word: card for word, card in _NUMBERS.items() if card < PASS}
_CALLS = {
    short: call for word, call in _NUMBERS.items() if call >= PASS for short in (word, word.rstrip("T"))
}
_CALLS |= {"P": PASS, "DBL": DOUBLE, "RDBL": REDOUBLE}
_RESULTS = {str(tricks): ("", tricks) for tricks in range(14)} | {
    text: (side, tricks)
    for side, other in (("NS", "EW"), ("EW", "NS"))
    for tricks in range(14)
    for text in (f"{side} {tricks}", f"{side} {tricks} {other} {13 - tricks}")
}
"""The side, where one is named in place of declarer's, and its tricks."""


class Fault(Exception):
    """Its text says what is wrong with the game."""


class Replay:
    """Raises Fault where a game cannot be read, or breaks the rules."""

    def __init__(self, game: pbn.Game) -> None:
        self._game = game
        self.pack = [1 << card for hand in _hands(game.tag("Deal")) for card in each_of(hand)]
        number = re.search("[1-9][0-9]{0,5}", game.tag("Board"))
        usual = Board.numbered(int(number[0]) if number else 1)
        self.options = {"boards": "1"} | ({"first": str(usual.number)} if usual.number > 1 else {})
        # Dashes stand for the seats before the dealer's.
        first, words = self._tag("Auction", _SEATS), game.sections.get("auction", [])
        dashes = next((at for at, word in enumerate(words) if word != "-"), len(words))
        self._calls = words[dashes:]
        dealer = left_of(first, dashes) if first and self._calls else self._tag("Dealer", _SEATS)
        if dealer and dealer != usual.dealer:
            self.options["dealer"] = NAMES[dealer - 1]
        if (vulnerable := self._tag("Vulnerable", _VULNERABLE)) not in (None, usual.vulnerable):
            self.options["vulnerable"] = VULNERABLE[vulnerable or 0]
        self.rules, self._luck = Bridge(4, USUAL | self.options), Recorded([self.pack])
        self.state = self.rules.start(self._luck)
        self.plays: list[tuple[Seat, int]] = []
        self.listed = 0

    def run(self) -> None:
        stated = self._stated_calls()
        self._pass_to_opener()
        for word in self._calls:
            if word in ("*", "+"):
                break
            if word.upper() == "AP":
                self._pass_out()
            elif not (isinstance(self.state.play, Auction) and self.state.play.waiting):
                raise Fault(f"{word}: The auction is over.")
            else:
                self._move(word, _CALLS)
        if not self.plays and stated is not None:
            self._reach(stated)
        if isinstance(self.state.play, Play):
            self._check_contract(stated)
            self._play()
            self._claim()
        elif self.state.play.waiting and stated is not None:
            raise Fault(f"The auction stops before it reaches the contract, {self._game.tag('Contract')}.")
        elif stated:
            raise Fault(f"The board was passed out, but its contract is {self._game.tag('Contract')}.")
        self._check_score()

    def _tag(self, name: str, meanings: Mapping[str, T]) -> T | None:
        if (value := self._game.tag(name)) and value.upper() not in meanings:
            why = "marks an irregularity" if value[0] == "^" else "cannot be read"
            raise Fault(f"The {name} tag, '{value[:30]}', {why}.")
        return meanings.get(value.upper())

    def _stated_calls(self) -> list[int] | None:
        """The fewest that make the contract, from declarer's on."""
        if (contract := "".join(self._game.tag("Contract").upper().split())) in ("", "PASS", "P", "AP"):
            return [] if contract else None
        bid = contract.rstrip("X")
        if _CALLS.get(bid, 0) < ONE_CLUB or (doubled := len(contract) - len(bid)) > 2:
            raise Fault(f"The Contract tag, '{contract[:30]}', cannot be read.")
        return [_CALLS[bid], DOUBLE, REDOUBLE][: doubled + 1]

    def _pass_to_opener(self) -> None:
        """Some files start an auction at its first bid, and only the declarer tells whose that is."""
        calls = [_CALLS.get(word.upper(), PASS) for word in self._calls]
        contract = Contract.reached(self.state.play.waiting[0], calls)
        if contract and calls[0] != PASS and (declarer := self._tag("Declarer", _SEATS)):
            for _ in range((declarer - contract.declarer) % 4):
                self._apply(PASS)

    def _reach(self, calls: list[int]) -> None:
        """Many files give the contract without its auction."""
        if calls and not self._game.tag("Declarer"):
            raise Fault("The contract has neither an auction nor a declarer.")
        while calls and self._tag("Declarer", _SEATS) not in self.state.play.waiting:
            self._apply(PASS)
        for call in calls:
            self._apply(call)
        self._pass_out(listed=False)

    def _pass_out(self, listed: bool = True) -> None:
        while isinstance(self.state.play, Auction) and self.state.play.waiting:
            self._apply(PASS)
            self.listed += listed

    def _check_contract(self, stated: list[int] | None) -> None:
        contract = self.rules.playing(self.state.terms).contract
        bid = ONE_CLUB + 5 * (contract.level - 1) + contract.strain
        declarer = self._tag("Declarer", _SEATS) or contract.declarer
        if declarer != contract.declarer or (
            stated is not None and (stated[:1], len(stated) - 1) != ([bid], contract.doubled)
        ):
            theirs = f"{self._game.tag('Contract')[:30]} by {NAMES[declarer - 1]}".strip()
            raise Fault(
                f"The auction reaches {contract.name} by {NAMES[contract.declarer - 1]}, not {theirs}."
            )

    def _play(self) -> None:
        """The first unknown card ends the play.

        Each trick should be written from the same seat, but files vary, so a card is known by its holder.
        """
        words = list(takewhile("*".__ne__, self._game.sections.get("play", [])))
        first = self._tag("Play", _SEATS) or self.state.play.waiting[0]
        for at in range(0, len(words), 4):
            row = [*words[at : at + 4], "-", "-", "-"][:4]
            cards = {card: word for word in row if (card := _CARDS.get(_plain(word))) is not None}
            for _ in row:
                play = self.state.play
                if not (isinstance(play, Play) and play.waiting):
                    return
                turn = play.tricks.waiting[0]
                held = [word for card, word in cards.items() if play.tricks.hands[turn - 1] >> card & 1]
                word = held[0] if len(held) == 1 else row[(turn - first) % 4]
                if word in ("-", "--", "+") or (not held and "-" in row and word in cards.values()):
                    return
                self._move(word, _CARDS)

    def _claim(self) -> None:
        """Play that stops early ends in declarer's claim of the tricks that make the result."""
        # A plus says that play goes on, and that the result counts only the tricks so far.
        words = self._game.sections.get("play", ())
        if "+" in words or not (stated := self._tag("Result", _RESULTS)):
            return
        rules, play = self.rules.playing(self.state.terms), self.state.play
        assert isinstance(play, Play)
        side, tricks = stated
        result = 13 - tricks if side == ("EW", "NS")[side_of(rules.declarer)] else tricks
        taken = rules.taken(play, rules.declarer)
        if not 0 <= result - taken <= play.left:
            raise Fault(f"The result is {result} tricks, but declarer has {taken} with {play.left} to play.")
        # So does the lack of a star, but many files leave that out before a claim.
        goes_on = words and "*" not in words and result == taken and not self._game.tag("Score")
        if goes_on:
            return
        if play.waiting:
            self._apply(CLAIM + result - taken, rules.declarer)
        while self.state.play.waiting:
            self._apply(ACCEPT)

    def _check_score(self) -> None:
        """A bare number is the score of declarer's side. Rubber bridge counts in another way."""
        stated = re.fullmatch(
            r"(?:(NS|EW)\s*)?([-+]?\d{1,6})(?:\s+(?:NS|EW)\s*[-+]?\d+)?", self._game.tag("Score")
        )
        scores = self.rules.outcome(self.state)
        if not (stated and scores) or "rubber" in self._game.tag("Scoring").lower():
            return
        declarer = self.rules.playing(self.state.terms).declarer if self.state.terms[1] else 1
        side = stated[1] or ("NS", "EW")[side_of(declarer)]
        if (ours := scores[side == "EW"]) != int(stated[2]):
            raise Fault(f"The file scores {side} {stated[2]}, but the rules give {side} {ours}.")

    def _move(self, word: str, meanings: Mapping[str, int]) -> None:
        rules, state, seat = self.rules, self.state, self.state.play.waiting[0]
        if (action := meanings.get(_plain(word))) is None:
            what = (
                "marks an irregularity"
                if word[0] == "^"
                else f"is no {'card' if meanings is _CARDS else 'call'}"
            )
            raise Fault(f"'{word}' {what}.")
        if action not in rules.actions(state, seat):
            if isinstance(state.play, Auction):
                gesture = rules.gesture(state, seat, action)
                raise Fault(f"{word}: {rules.why_not(rules.observe(state, seat), seat, gesture)}")
            turn = state.play.tricks.waiting[0]
            held = state.play.tricks.hands[turn - 1] >> action & 1
            raise Fault(f"{word}: {NAMES[turn - 1]} {'must follow suit' if held else 'does not hold it'}.")
        self._apply(action)
        self.listed += 1

    def _apply(self, action: int, seat: Seat = 0) -> None:
        self.plays.append((seat or self.state.play.waiting[0], action))
        self.state = self.rules.apply(self.state, *self.plays[-1], self._luck)


def _hands(deal: str) -> list[int]:
    """By seat. One hand may be left out, as the others tell it."""
    first, _, rest = _plain(deal).partition(":")
    if first.strip() not in _SEATS or len(words := rest.split()) != 4:
        raise Fault(
            "The Deal tag must have a seat, a colon and four hands." if deal else "The deal is missing."
        )
    hands = [0] * 4
    for at, word in enumerate(words):
        seat, suits = left_of(_SEATS[first.strip()], at), word.replace("-", "").split(".")
        cards = {
            _CARDS.get(suit + rank) for suit, ranks in zip("SHDC", suits, strict=False) for rank in ranks
        }
        if word != "-" and (None in cards or len(cards) != 13 or len("".join(suits)) != 13):
            raise Fault(f"{NAMES[seat - 1]}'s hand, '{word[:30]}', is not thirteen different cards.")
        hands[seat - 1] = sum(1 << card for card in cards if card is not None)
    if sum(hands).bit_count() != 13 * (4 - hands.count(0)):
        raise Fault("The deal has a card in two hands.")
    if hands.count(0) > 1:
        raise Fault("The deal leaves out more than one hand.")
    return [hand or DECK.all - sum(hands) for hand in hands]


def _plain(text: str) -> str:
    return text.upper().replace("10", "T")
