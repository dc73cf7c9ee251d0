"""Deals a hand, keeps its secrets, and shows it at the table."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from pot.rules import Gesture, Laid, Layout, Picture, Rng, Seat, Seen, Step
from pot.rules.cards import each_of, filled
from pot.rules.match import Round
from pot_packages.holdem.betting import Chips, after, blinds_posted
from pot_packages.holdem.hand import CALL, DECK, FOLD, MUCK, SHOW, Hand, bet, choices, played, winnings
from pot_packages.holdem.ranking import named

BET_SECONDS = 0.7
STREET_SECONDS = 1.4
SHOWDOWN_SECONDS = 2
STREETS = {0: "Before the flop", 3: "Flop", 4: "Turn", 5: "River"}
_WORDS = {FOLD: "Fold", SHOW: "Show", MUCK: "Muck"}


class Terms(NamedTuple):
    stacks: Chips
    big: Seat
    """Who posts the big blind."""
    blind: int


class Dealer(Round[Hand, int]):
    def __init__(self, seats: int, chosen: Mapping[str, str], terms: Terms) -> None:
        super().__init__(seats, chosen)
        self.terms, self.mucking = terms, chosen["showdown"] == "show or muck"
        playing = after(tuple(seat for seat, chips in enumerate(terms.stacks, 1) if chips), terms.big)
        self.button = playing[-3 if len(playing) > 2 else 0]
        self._posted = blinds_posted(terms.stacks, after(playing, self.button), terms.blind)

    def start(self, rng: Rng) -> Hand:
        betting = self._posted
        return self._dealt(Hand((betting.queue or betting.live)[:1], betting, (0,) * self.seats, ()), rng)

    def actions(self, state: Hand, seat: Seat) -> Sequence[int]:
        return choices(state, seat) if seat in state.waiting else ()

    def apply(self, state: Hand, seat: Seat, action: int, rng: Rng) -> Hand:
        return played(state, seat, action, self.terms.blind, self.mucking)

    def observe(self, state: Hand, seat: Seat) -> Seen[Hand]:
        holes = tuple(cards * (at == seat or at in state.shown) for at, cards in enumerate(state.holes, 1))
        return Seen(seat, replace(state, holes=holes, board=state.board[: state.faced]))

    def sample(self, knowledge: Seen[Hand], rng: Rng) -> Hand:
        return self._dealt(knowledge.state, rng)

    def layout(self, state: Hand) -> Layout:
        betting, board = state.betting, tuple(DECK.keys_of(card)[0] for card in state.board[: state.faced])
        layout: dict[str, str | Laid | tuple[str | Laid, ...]] = {"board": board}
        layout[f"button:{self.button}"] = "dealer"
        for seat in betting.live:
            layout[f"{'shown' if seat in state.shown else 'hand'}:{seat}"] = DECK.keys_of(
                state.holes[seat - 1]
            )
        chips = {f"bet:{seat}": ("bet", each) for seat, each in enumerate(betting.bets, 1)}
        for spot, (kind, amount) in (*chips.items(), ("middle", ("pot", sum(betting.paid)))):
            if amount:
                layout[spot] = Laid(kind, marks=(("chips", amount),))
        return layout

    def gesture(self, state: Hand, seat: Seat, action: int) -> Gesture:
        betting = state.betting
        if action in _WORDS:
            return Gesture(word=_WORDS[action])
        if action == CALL:
            owed = betting.to_call(seat)
            return Gesture(word="Call" if owed else "Check", amount=owed)
        raises = betting.raises(seat)
        if action == raises[-1]:
            return Gesture(word="All in", amount=action)
        word = "Raise to" if betting.high else "Bet"
        return Gesture(word=word, amount=action, most=raises[-1] if action == raises[0] else 0)

    def sized(self, state: Hand, seat: Seat, action: int, amount: int) -> int:
        return amount

    def why_not(self, knowledge: Seen[Hand], seat: Seat, gesture: Gesture) -> str:
        hand, betting = knowledge.state, knowledge.state.betting
        if hand.shown or not betting.queue:
            return "The betting is over: show your cards" + (", or muck them." if hand.shown else ".")
        if gesture.word in ("Bet", "Raise to", "All in") and not betting.raises(seat):
            if not betting.reopened(seat):
                return "An all-in of less than a full raise does not reopen the betting. Call or fold."
            return "There are no more chips to raise with, or to call a raise. Call or fold."
        options = [self.gesture(hand, seat, action).word for action in choices(hand, seat)]
        return f"Choose one of these: {', '.join(dict.fromkeys(options))}."

    def prompt(self, state: Hand, seat: Seat) -> str:
        if seat not in state.betting.live:
            return ""
        own = state.strength(seat)
        words = f"You have {named(own)}."
        if state.shown and seat in state.waiting:
            best = max(map(state.strength, state.shown))
            words += " You are beaten." if own < best else " Nothing shown beats it."
        return words

    def tell(self, state: Hand, seat: Seat, action: int, after: Hand) -> str:
        betting = state.betting
        if action == SHOW:
            return self._showed(state, seat) if state.shown else "called for the cards"
        if action in _WORDS:
            return f"{_WORDS[action].lower()}ed"
        all_in = "" if bet(betting, action).stacks[seat - 1] else ", all in"
        if action == CALL:
            return f"called {owed:,}{all_in}" if (owed := betting.to_call(seat)) else "checked"
        return f"{'raised to' if betting.high else 'bet'} {action:,}{all_in}"

    def steps(self, state: Hand, seat: Seat, action: int, after: Hand) -> Sequence[Step]:
        steps = []
        if not state.shown and (after.faced > state.faced or after.shown):
            steps.append(self._step(replace(state, betting=bet(state.betting, action)), BET_SECONDS))
            # Hands that are all in are turned up before the rest of the board.
            tabled = replace(after, faced=state.faced, waiting=(seat,))
            if after.shown:
                says = "; ".join(f"{{{each}}} {self._showed(tabled, each)}" for each in after.shown)
                steps.append(self._step(tabled, STREET_SECONDS, says))
            for faced in range(max(3, state.faced + 1), after.faced + 1):
                cards = _names(after.board[0 if faced == 3 else faced - 1 : faced])
                seconds = STREET_SECONDS if after.shown else BET_SECONDS / 2
                steps.append(self._step(replace(tabled, faced=faced), seconds, f"{STREETS[faced]}: {cards}"))
        if len(after.shown) > 1 and not after.waiting:
            steps.append(self._step(after, SHOWDOWN_SECONDS))
        return steps

    def status(self, state: Hand) -> str:
        street, blind = "Showdown" if state.shown else STREETS[state.faced], self.terms.blind
        return f"{street} · Total pot {state.betting.pot:,} · Blinds {blind // 2:,}/{blind:,}"

    def picture(self, state: Hand) -> Picture:
        betting = state.betting
        won = (0,) * self.seats if state.waiting else winnings(state)
        badges = tuple(
            " · ".join([f"{stack + won[seat - 1]:,}", *self._doings(state, seat, won[seat - 1])])
            if self.terms.stacks[seat - 1]
            else "Out"
            for seat, stack in enumerate(betting.stacks, 1)
        )
        pots = betting.pots() if not all(betting.stacks[seat - 1] for seat in betting.live) else []
        rows = [
            (pot_name(at, len(pots)).capitalize(), f"{pot.chips:,}", ", ".join(f"{{{s}}}" for s in pot.seats))
            for at, pot in enumerate(pots)
        ]
        return Picture(badges, (("Pot", "Chips", "For"), *rows) if len(rows) > 1 else ())

    def _dealt(self, hand: Hand, rng: Rng) -> Hand:
        """With cards wherever it lacks them."""
        known = hand.holes + hand.board + (0,) * (5 - len(hand.board))
        dealt = filled(known, [2 * bool(chips) for chips in self.terms.stacks] + [1] * 5, DECK.all, rng)
        return replace(hand, holes=dealt[: self.seats], board=dealt[self.seats :])

    def _doings(self, hand: Hand, seat: Seat, won: int) -> Iterator[str]:
        betting = hand.betting
        if won:
            yield f"Wins {won:,}"
        elif seat not in betting.live:
            yield "Mucked" if seat in hand.mucked else "Folded"
        elif not betting.stacks[seat - 1]:
            yield "All in" if hand.waiting else "Out"
        elif seat == betting.raiser:
            yield f"Bets {betting.high:,}"
        elif seat in betting.acted and betting.bets[seat - 1] == betting.high:
            yield f"Calls {betting.high:,}" if betting.high else "Checks"

    def _showed(self, hand: Hand, seat: Seat) -> str:
        cards = _names([hand.holes[seat - 1]])
        return f"showed {cards}" + f", {named(hand.strength(seat))}" * (hand.faced == 5)

    def _step(self, hand: Hand, seconds: float, says: str = "") -> Step:
        return Step(self.layout(hand), seconds, says, self.picture(hand))


def pot_name(at: int, pots: int) -> str:
    return "pot" if pots == 1 else "main pot" if not at else "side pot" + f" {at}" * (pots > 2)


def _names(sets: Sequence[int]) -> str:
    return " ".join(DECK.names[card] for cards in sets for card in each_of(cards))
