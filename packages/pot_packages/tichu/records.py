"""Brettspielwelt's logs. They count seats from 0, and leave out what the Phoenix stands for."""

import re
from collections.abc import Iterator, Sequence
from operator import attrgetter
from random import Random

from pot.errors import PotError
from pot.rules import Gesture, Seat
from pot.rules.cards import each_of
from pot.rules.climbing import PASS, RANK_SIGNS, Play
from pot.rules.match import Progress
from pot.rules.records import Record, text_of

from .cards import DECK, PHOENIX
from .playing import NO_BOMB, NO_WISH, Playing
from .rules import State, Tichu
from .trading import GRAND, SEATS, TAKE, TICHU, WAYS, Trading, seat_on

SUFFIXES = (".tch",)
_OPTIONS = {"floor": "plays on"}
_HEADING = re.compile(r"-{0,20}Gr\.Tichukarten-*")
_RANKS = {{"J": "B", "Q": "D"}.get(sign, sign): rank for rank, sign in RANK_SIGNS.items()}
_SUITS = {"G": "jade", "S": "swords", "B": "pagodas", "R": "stars"}
_KEYS = {"Ma": "mahjong", "Hu": "dog", "Ph": "phoenix", "Dr": "dragon"} | {
    letter + sign: f"{RANK_SIGNS[rank]}-{suit}"
    for letter, suit in _SUITS.items()
    for sign, rank in _RANKS.items()
}
_SEAT = r"\(([0-3])\)"
_rank = attrgetter("rank")
_LONGEST = 300
"""Of a line, in characters."""


class _Fault(Exception):
    pass


def likeness(data: bytes) -> float:
    return float("Gr.Tichukarten" in text_of(data))


def read(data: bytes) -> Iterator[Record]:
    """A deal that follows the end of a game starts another."""
    game = _Game()
    for deal in _HEADING.split(text_of(data))[1:]:
        try:
            game.read([" ".join(line[:_LONGEST].split()) for line in deal.splitlines() if line.strip()])
        except _Fault as fault:
            yield game.record(f"{game.line[:80]}: {fault}")
            return
        if game.over:
            yield game.record()
            game = _Game()
    if game.shuffles:
        yield game.record()


def write(record: Record) -> str:
    raise PotError("POT reads Brettspielwelt's logs, but does not write them.")


class _Game:
    def __init__(self) -> None:
        self.rules = Tichu(4, {name: option.choices[0] for name, option in Tichu.options.items()} | _OPTIONS)
        self.players = [""] * 4
        self.shuffles: list[list[int]] = []
        self.plays: list[tuple[Seat, Play]] = []
        self.line = ""
        self._states: list[State] = []
        """The one before each play."""
        self._luck = Random(0)
        """For the deal that the rules make as one ends, which the log's then replaces."""
        self.state = self.rules.start(self._luck)
        self._scored = 0

    @property
    def over(self) -> bool:
        return not self.state.play.waiting

    def record(self, fault: str = "") -> Record:
        steps = zip(self._states, self.plays, strict=True)
        listed = sum(bool(self.rules.notation(state, *play)) for state, play in steps)
        return Record({}, self.players, _OPTIONS, self.plays, fault, None, self.shuffles, listed)

    def read(self, lines: list[str]) -> None:
        if len(self.shuffles) > self._scored:
            self.line = "Gr.Tichukarten"
            raise _Fault("The deal before this one has no result.")
        if len(lines) < 9:
            return  # The players left as the cards were being dealt.
        self._deal(lines[:4], lines[5:9])
        grand = {int(found[1]) + 1 for line in lines if (found := re.match(f"Grosses Tichu: {_SEAT}", line))}
        for seat in SEATS:
            self._make(seat, GRAND if seat in grand else TAKE)
        for self.line in lines[9:]:
            self._follow(self.line)

    def _deal(self, *parts: list[str]) -> None:
        eights, hands = [0] * 4, [0] * 4
        for lines, dealt, count in zip(parts, (eights, hands), (8, 14), strict=True):
            for self.line in lines:
                if not (found := re.fullmatch(rf"{_SEAT}(.*)((?: \S+){{{count}}})", self.line)):
                    raise _Fault(f"A player's {count} cards should be here.")
                at = int(found[1])
                self.players[at], dealt[at] = self.players[at] or found[2].strip(), _cards(found[3].split())
        sixes = [hand & ~eight for hand, eight in zip(hands, eights, strict=True)]
        pack = [1 << card for part in eights + sixes for card in each_of(part)]
        if [part.bit_count() for part in eights + sixes] != [8] * 4 + [6] * 4 or len(set(pack)) != 56:
            raise _Fault("These hands are not a deal of the 56 cards.")
        self.shuffles.append(pack)
        self.state = Progress("trade", Trading(SEATS, tuple(eights), tuple(sixes)), self.state.sheet)

    def _follow(self, line: str) -> None:
        if re.match("-|Schupfen:|BOMBE:|Grosses Tichu:", line):
            return
        if found := re.fullmatch(r"Ergebnis: *(-?\d{1,4}) - (-?\d{1,4})", line):
            self._check((int(found[1]), int(found[2])))
        elif self._is_scored():
            return  # A log may run on a little, as after a double victory.
        elif found := re.match(f"Tichu: {_SEAT}", line):
            self._call(int(found[1]) + 1)
        elif (found := re.fullmatch(r"Wunsch: *(\w+)", line)) and found[1] in _RANKS:
            self._make(self.state.play.waiting[0], Play("wish", 0, _RANKS[found[1]]))
        elif found := re.match(f"Drache an: {_SEAT}", line):
            self._leave("pause")
            giver = self.state.play.waiting[0]
            self._make(giver, Play("dragon", 0, (int(found[1]) + 1 - giver) % 4))
        elif found := re.fullmatch(rf"{_SEAT}.*? gibt:" + r" .*?: (\w+) -" * 3, line):
            for way in WAYS:
                self._make(int(found[1]) + 1, Play("give", _cards([found[way + 1]]), way))
        elif found := re.fullmatch(rf"{_SEAT}.* passt\.", line):
            self._pass(int(found[1]) + 1)
        elif found := re.fullmatch(rf"{_SEAT}.*: (.+)", line):
            self._play(int(found[1]) + 1, _cards(found[2].split()))
        else:
            raise _Fault("That is not a line of a log.")

    def _call(self, seat: Seat) -> None:
        """A call may be logged twice, or just after the caller's first card, or in our pause for bombs."""
        if self.state.play.bets[seat - 1]:
            return
        later: list[tuple[Seat, Play]] = []
        while TICHU not in self.rules.actions(self.state, seat):
            if any(caller == seat and action.cards for caller, action in later):
                raise _Fault("It is too late to call.")
            later = self._undo(len(self.plays) - 1) + later
        for each in (seat, TICHU), *later:
            self._make(*each)

    def _pass(self, seat: Seat) -> None:
        self._leave("wish")
        if seat == self._winner():
            self._leave("pause")  # A log has a trick's winner pass too, before leading again.
        else:
            self._make(seat, PASS)

    def _winner(self) -> Seat:
        """Of a trick that all the others have just passed on, or else 0."""
        play = self.state.play
        if not isinstance(play, Playing) or (play.trick and play.phase == "turn"):
            return 0
        return next((seat for seat, _ in reversed(play.trick or play.last)), 0)

    def _play(self, seat: Seat, cards: int) -> None:
        self._leave("wish")
        if self._phase == "pause":
            bombs, waiting = self._ways(seat, cards), self.state.play.waiting
            # A winner who is out has no pass to end the trick, so the next player's bomb is a lead.
            if bombs and (self.state.play.hands[self._winner() - 1] or seat != self._next_in()):
                for each in waiting:
                    self._make(each, bombs[0] if each == seat else NO_BOMB)
                return
            self._leave("pause")
        if not self._ways(seat, cards):
            self._lower_phoenix()
        self._make(seat, max(self._ways(seat, cards), key=_rank, default=Play("", cards)))

    def _next_in(self) -> Seat:
        following = (seat_on(self._winner(), way) for way in WAYS)
        return next(seat for seat in following if self.state.play.hands[seat - 1])

    def _lower_phoenix(self) -> None:
        """It is taken to be as high as it can be, until what follows shows that it was not."""
        play = self.state.play
        if not (isinstance(play, Playing) and play.top.cards & PHOENIX):
            return
        (seat, _), *later = self._undo(len(self.plays) - 1 - self.plays[::-1].index(play.trick[-1]))
        self._make(seat, min(self._ways(seat, play.top.cards), key=_rank))
        for each in later:
            self._make(*each)

    def _undo(self, kept: int) -> list[tuple[Seat, Play]]:
        undone, self.state = self.plays[kept:], self._states[kept]
        del self.plays[kept:], self._states[kept:]
        return undone

    def _ways(self, seat: Seat, cards: int) -> list[Play]:
        return [play for play in self.rules.actions(self.state, seat) if play.cards == cards]

    def _leave(self, phase: str) -> None:
        """A log is silent where nobody bombs or wishes."""
        while self._phase == phase:
            self._make(self.state.play.waiting[0], NO_BOMB if phase == "pause" else NO_WISH)

    def _check(self, stated: tuple[int, int]) -> None:
        if not self._is_scored():
            raise _Fault("The deal is not over.")
        if (points := self.state.sheet[-1].points) != stated:
            raise _Fault("The rules give {} - {}.".format(*points))
        self._scored += 1

    def _is_scored(self) -> bool:
        return len(self.state.sheet) == len(self.shuffles)

    @property
    def _phase(self) -> str:
        return self.state.play.phase if isinstance(self.state.play, Playing) else "trade"

    def _make(self, seat: Seat, action: Play) -> None:
        rules, state = self.rules, self.state
        if action not in rules.actions(state, seat):
            if seat not in state.play.waiting:
                raise _Fault("It is not that player's turn.")
            made = Gesture(word=action.form.capitalize(), kinds=DECK.keys_of(action.cards))
            why = rules.why_not(rules.observe(state, seat), seat, made)
            raise _Fault(re.sub(r"\{(\d)\}", lambda seat: f"({int(seat[1]) - 1})", why) or "It is illegal.")
        self.state = rules.apply(state, seat, action, self._luck)
        self._states.append(state)
        self.plays.append((seat, action))


def _cards(written: Sequence[str]) -> int:
    if strange := [each for each in written if each not in _KEYS]:
        raise _Fault(f"{strange[0][:20]} is not a card.")
    return DECK.set_of(_KEYS[each] for each in written)
