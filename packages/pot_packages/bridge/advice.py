"""What bots know of bridge: a bidding system, standard leads, and play in worlds that fit the auction."""

from collections import Counter
from collections.abc import Sequence

from pot.bots import Advice, Dice, Turn
from pot.bots.weighing import Weigher
from pot.rules import Rules, Scores, Seat, Seen
from pot.rules.cards import distinct, each_of
from pot_packages.bridge.auction import Auction
from pot_packages.bridge.cardplay import next_card, play_on, strength
from pot_packages.bridge.claims import can_take
from pot_packages.bridge.laws import DECK, NO_TRUMPS, side_of
from pot_packages.bridge.leads import opening_lead
from pot_packages.bridge.meanings import TEN, Hand, Shown
from pot_packages.bridge.play import ACCEPT, DISPUTE, Play, Playing
from pot_packages.bridge.rules import Bridge, State
from pot_packages.bridge.system import call_for, read

TRIES = 8
"""A world is the likeliest of at most so many."""
VOTES = 9
"""In how many worlds the rules of thumb are asked for a card."""


class Reader(Weigher):
    def world(self, turn: Turn) -> State:
        assert isinstance(self.advice, BridgeAdvice)
        return self.advice.likely(turn.knowledge, self.dice)


class BridgeAdvice(Advice[State, int]):
    default = Reader

    def __init__(self, rules: Rules[State, int]) -> None:
        super().__init__(rules)
        assert isinstance(rules, Bridge)
        self._match = rules

    def trusts(self, turn: Turn) -> bool:
        play = turn.knowledge.state.play
        return isinstance(play, Auction) or play.claim is not None or _is_opening(play)

    def heuristic(self, turn: Turn, dice: Dice) -> int:
        state, seat = turn.knowledge.state, turn.seat
        play = state.play
        if isinstance(play, Auction) or (play.claim is None and _is_opening(play)):
            return self.pick(state, seat, turn.actions, dice)
        if play.claim is not None:
            return self._answer(turn.knowledge, dice)
        votes = Counter(self._card(self.likely(turn.knowledge, dice)) for _ in range(VOTES))
        return votes.most_common(1)[0][0]

    def pick(self, state: State, seat: Seat, actions: Sequence[int], dice: Dice) -> int:
        """After the opening lead it looks at every hand, so it is only for sampled worlds."""
        play = state.play
        if isinstance(play, Auction):
            return call_for(play.hands[seat - 1], play.calls)
        if play.claim is not None:
            return DISPUTE
        if not _is_opening(play):
            return self._card(state)
        rules = self._match.playing(state.terms)
        shown = _shown(rules)
        theirs = list(map(max, shown[rules.declarer - 1].lengths, shown[rules.dummy - 1].lengths))
        return opening_lead(play.tricks.hands[seat - 1], rules.contract.strain, shown[seat - 3], theirs)

    def sensible(self, state: State, seat: Seat, actions: Sequence[int]) -> Sequence[int]:
        """Bots play every card, and make no claims."""
        play = state.play
        if isinstance(play, Auction) or play.claim is not None:
            return actions
        runs = distinct(DECK, sum([1 << card for card in actions if card < DISPUTE]), _others(play))
        if play.tricks.trick:
            runs = self._followers(state, seat, runs)
        usual = (_usual(play, card) for card in sorted(runs, key=lambda card: card % 13))
        return [*dict.fromkeys((self._card(state), *usual))]

    def play_out(self, state: State, dice: Dice) -> Scores:
        play = state.play
        if isinstance(play, Auction) or play.claim is not None:
            return super().play_out(state, dice)
        rules = self._match.playing(state.terms)
        declarer, more = rules.declarer, play_on(*self._laid_out(state))
        taken = rules.taken(play, declarer) + (play.left - more if side_of(declarer) else more)
        score = rules.contract.score(taken, rules.board.is_vulnerable(declarer))
        ahead = self._match.scores(state.sheet)[0] + (-score if side_of(declarer) else score)
        return ahead, -ahead, ahead, -ahead

    def likely(self, knowledge: Seen[State], dice: Dice) -> State:
        """A world in which the hidden hands are near to what their calls have shown."""
        play = knowledge.state.play
        assert isinstance(play, Play)
        shown, tricks = _shown(self._match.playing(knowledge.state.terms)), play.tricks
        played = [0] * 4
        for leader, trick in (*tricks.done, (tricks.leader, tricks.trick)):
            for at, card in enumerate(trick, leader - 1):
                played[at % 4] += 1 << card
        hidden = [at for at, hand in enumerate(tricks.hands) if not hand]
        worlds = []
        for _ in range(TRIES):
            world = self.rules.sample(knowledge, dice)
            hands = self._laid_out(world)[0]
            if not (misfit := sum([shown[at].misfit(Hand(hands[at] | played[at])) for at in hidden])):
                return world
            worlds.append((misfit, world))
        return min(worlds, key=lambda each: each[0])[1]

    def _followers(self, world: State, seat: Seat, cards: list[int]) -> list[int]:
        """A card that cannot win is the lowest of its suit, unless declarer unblocks under a winner."""
        _, _, trick, trumps = self._laid_out(world)
        suit = DECK.suit_of[trick[0].bit_length() - 1]
        best = max(strength(card, suit, trumps) for card in trick)
        unblocks = suit * (seat == self._match.playing(world.terms).declarer and trick[-2:-1] == [best])
        lowest = {card // 13: card for card in reversed(cards)}.values()
        return [
            card
            for card in cards
            if card in lowest or unblocks >> card & 1 or strength(1 << card, suit, trumps) > best
        ]

    def _answer(self, knowledge: Seen[State], dice: Dice) -> int:
        """The claimer's opponents see all the cards. A partner objects only to tricks that are given away."""
        play = knowledge.state.play
        assert isinstance(play, Play) and play.claim is not None
        side, claim = side_of(play.claimers[-1]), play.claim
        if side != side_of(knowledge.seat):
            agreed = can_take(*self._laid_out(self.rules.sample(knowledge, dice)), side, claim)
        else:
            worlds = (self._laid_out(self.likely(knowledge, dice)) for _ in range(3))
            agreed = not all(can_take(*world, side, claim + 1) for world in worlds)
        return ACCEPT if agreed else DISPUTE

    def _card(self, world: State) -> int:
        assert isinstance(world.play, Play)
        return _usual(world.play, next_card(*self._laid_out(world)).bit_length() - 1)

    def _laid_out(self, world: State) -> tuple[list[int], int, list[int], int]:
        """The hands, the leader, the trick and the trumps, as `cardplay` takes them."""
        assert isinstance(world.play, Play)
        tricks, strain = world.play.tricks, self._match.playing(world.terms).contract.strain
        trumps = 0 if strain == NO_TRUMPS else DECK.suits[strain]
        return [*tricks.hands], tricks.leader - 1, [1 << card for card in tricks.trick], trumps


def _others(play: Play) -> int:
    """The cards of the other three hands, and of the trick."""
    return DECK.all - sum(play.tricks.won) - play.tricks.hands[play.tricks.waiting[0] - 1]


def _usual(play: Play, card: int) -> int:
    """Of equal cards, lead the highest if it is an honour, and else play the lowest."""
    others, alone = _others(play), 1 << card
    mine = play.tricks.hands[play.tricks.waiting[0] - 1] & DECK.suit_of[card]
    equal = [each for each in each_of(mine) if not others & abs((1 << each) - alone)]
    return equal[-1] if not play.tricks.trick and equal[-1] % 13 >= TEN else equal[0]


def _is_opening(play: Play) -> bool:
    return not (play.tricks.done or play.tricks.trick)


def _shown(rules: Playing) -> list[Shown]:
    """By seat, from 0."""
    shown, following = read(tuple(rules.auction)).shown, rules.board.dealer - 1 + len(rules.auction)
    return [shown[(at - following) % 4] for at in range(4)]
