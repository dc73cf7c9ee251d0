"""What bots know of hearts."""

from collections.abc import Sequence
from itertools import combinations

from pot.bots import Advice, Dice, Turn
from pot.bots.weighing import Weigher
from pot.rules import Rules, Scores, Seat
from pot.rules.cards import distinct, each_of
from pot.rules.match import Progress
from pot.rules.passing import Passing
from pot.rules.tricks import Tricks
from pot_packages.hearts.rules import DECK, HEARTS, PENALTIES, QUEEN, WAYS, Hearts, Play, Terms
from pot_packages.hearts.tactics import DUCK, Tactics, aim

State = Progress[Terms, Passing | Tricks]

_SUIT_OF = {1 << card: suit for card, suit in enumerate(DECK.suit_of)}


class HeartsAdvice(Advice[State, int]):
    default = Weigher

    def __init__(self, rules: Rules[State, int]) -> None:
        super().__init__(rules)
        assert isinstance(rules, Hearts)
        self._match, self._play = rules, Play(rules.seats, rules.chosen, 0)
        self._tactics = Tactics(rules.seats, self._play.jack, rules.chosen["moon"] != "not allowed")
        self._opening = DECK.all - PENALTIES * (rules.chosen["first-trick"] == "no points")
        seats = [*range(rules.seats)]
        self._turns = [list(zip(seats[at:] + seats[:at], seats[::-1], strict=True)) for at in seats]
        """By leader: each seat from 0 in its turn, with how many play after it."""

    def heuristic(self, turn: Turn, dice: Dice) -> int:
        return self.pick(turn.knowledge.state, turn.seat, turn.actions, dice)

    def pick(self, state: State, seat: Seat, actions: Sequence[int], dice: Dice | None = None) -> int:
        play, tactics = state.play, self._tactics
        hand = play.hands[seat - 1]
        if isinstance(play, Passing):
            return tactics.passed(hand)
        cards, allowed = [1 << card for card in play.trick], sum([1 << card for card in actions])
        trick, gone = sum(cards), sum(play.won)
        out = self._play.pack - gone - trick - hand
        aiming = aim(hand, out, play.won[seat - 1], gone & PENALTIES) if self._is_moon_on(play.won) else DUCK
        if not cards:
            card = tactics.lead(allowed, out, aiming)
        elif allowed & (suit := _SUIT_OF[cards[0]]):
            best = max(card & suit for card in cards)
            card = tactics.follow(allowed, out & suit, trick, best, tactics.rivals - len(cards), aiming)
        else:
            card = tactics.discard(allowed, out, aiming)
        return card.bit_length() - 1

    def sensible(self, state: State, seat: Seat, actions: Sequence[int]) -> Sequence[int]:
        play = state.play
        hand = play.hands[seat - 1]
        if isinstance(play, Passing):
            return self._passes(hand)
        first = self.pick(state, seat, actions)
        others = self._play.pack - sum(play.won) - hand
        runs = distinct(DECK, sum([1 << card for card in actions]), others, QUEEN | self._play.jack)
        own = max(card for card in runs if card <= first)
        return [first, *(card for card in runs if card != own)]

    def play_out(self, state: State, dice: Dice) -> Scores:
        play = state.play
        if isinstance(play, Passing):
            given = [
                cards or self._tactics.passed(hand)
                for hand, cards in zip(play.hands, play.given, strict=True)
            ]
            way = WAYS[len(given)][state.terms[0]][0]
            hands = (hand & ~given[at] | given[at - way] for at, hand in enumerate(play.hands))
            play = self._play.begin(tuple(hands))
        won = self._finish(play)
        points = [*map(self._play.points, won)]
        if self._is_moon_on(won):
            others, own = (26, -26) if self._match.chosen["moon"] == "26 to the others" else (0, -52)
            points = [
                each + (own if pile & QUEEN else others) for each, pile in zip(points, won, strict=True)
            ]
        return tuple(
            [score - each for score, each in zip(self._match.scores(state.sheet), points, strict=True)]
        )

    def _finish(self, play: Tricks) -> list[int]:
        """What each seat has won at the end, if all play as `pick` does."""
        tactics, turns, breaking = self._tactics, self._turns, self._play.breaking
        lead, follow, discard = tactics.lead, tactics.follow, tactics.discard
        hands, won, leader = [*play.hands], [*play.won], play.leader - 1
        left, gone, moon = sum(hands), sum(won), self._is_moon_on(won)
        laid = [1 << card for card in reversed(play.trick)]
        if not (gone or laid):
            laid.append(self._play.first)
            hands[leader] -= laid[0]
            left -= laid[0]
        counting = PENALTIES | tactics.jack
        while gone & counting != counting:
            trick = suit = best = 0
            for at, after in turns[leader]:
                if laid:
                    card = laid.pop()
                else:
                    hand = hands[at]
                    card = hand & suit
                    if not card or card & card - 1:
                        out = left - hand
                        aiming = aim(hand, out, won[at], gone & PENALTIES) if moon else DUCK
                        if card:
                            card = follow(card, out & suit, trick, best, after, aiming)
                        elif trick:
                            card = discard(hand if gone else hand & self._opening or hand, out, aiming)
                        else:
                            card = lead(hand if gone & breaking else hand & ~HEARTS or hand, out, aiming)
                    hands[at] = hand - card
                    left -= card
                if not trick:
                    suit = _SUIT_OF[card]
                if card & suit > best:
                    best, leader = card, at
                trick += card
            won[leader] += trick
            gone += trick
            if moon and trick & PENALTIES:
                moon = not gone & PENALTIES & ~won[leader]
        return won

    def _is_moon_on(self, won: Sequence[int]) -> bool:
        return self._tactics.moon and len([pile for pile in won if pile & PENALTIES]) < 2

    def _passes(self, hand: int) -> list[int]:
        """The usual pass, and those that change one of its cards for another burden."""
        usual = self._tactics.passed(hand)
        others = [card for _, card in sorted(self._tactics.burdens(hand - usual), reverse=True)[:2]]
        cards = [1 << card for card in each_of(usual)]
        return [usual, *(sum(pair) + other for other in others for pair in combinations(cards, 2))]
