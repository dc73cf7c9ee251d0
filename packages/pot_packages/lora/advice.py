"""How bots play Lora: by counting cards, and by trying that out on deals that agree with what they know."""

from bisect import bisect
from collections.abc import Hashable, Sequence

from pot.bots import Advice, Bot, Budget, Dice, Turn
from pot.rules import Seat, Seen
from pot.rules.cards import each_of
from pot.rules.match import Progress
from pot.rules.tricks import Tricks
from pot_packages.lora.cards import DECK, TENS
from pot_packages.lora.counting import STAKES, counts, danger
from pot_packages.lora.rules import GAMES, GRADUATION, Terms
from pot_packages.lora.shedding import END_TURN, Quarters, Race, fitting

State = Progress[Terms, Tricks | Race]

_UNKNOWN = 0, 0, 0, 0
_GRADUATION_PLAYOUTS = 140
_DEARER = 0.03, 0.25, 0.7


class Trier(Bot):
    """Playouts by rule of thumb are few and good, so they are all spent on the turn in hand."""

    def choose(self, turn: Turn) -> int:
        assert isinstance(self.advice, LoraAdvice)
        return self.advice.tried(turn, self.dice) if len(turn.actions) > 1 else int(turn.actions[0])


class LoraAdvice(Advice[State, int]):
    default = Trier

    def pick(self, state: State, seat: Seat, actions: Sequence[int], dice: Dice) -> int:
        if len(actions) == 1 or state.terms[1] == GRADUATION:
            return dice.choice(actions)
        return _best(state, seat, actions, _UNKNOWN)

    def heuristic(self, turn: Turn, dice: Dice) -> int:
        state = turn.knowledge.state
        if state.terms[1] == GRADUATION:
            return self.tried(turn._replace(budget=Budget(iterations=_GRADUATION_PLAYOUTS)), dice)
        return _best(state, turn.seat, turn.actions, turn.knowledge.barred)

    def tried(self, turn: Turn, dice: Dice) -> int:
        """The action that does best when all go on by rule of thumb. Each is tried on the same deals."""
        rules, seat, actions = self.rules, turn.seat, turn.actions
        leads: dict[int, float] = dict.fromkeys(actions, 0)
        worlds = 0
        for done in turn.budget.rounds():
            if done % len(actions):
                continue
            world, worlds = rules.sample(turn.knowledge, dice), worlds + 1
            for action in actions:
                after = rules.apply(world, seat, action, dice)
                scores = self.scores(world, after) or self.play_out(after, dice)
                leads[action] += scores[seat - 1] - sum(scores) / 4
        # A few deals are weak evidence against the rule of thumb, which also settles ties.
        if turn.knowledge.state.terms[1] != GRADUATION:
            leads[self.heuristic(turn, dice)] += worlds**0.5
        return max(leads, key=leads.__getitem__)

    def features(self, knowledge: Seen[State], seat: Seat, action: int) -> Sequence[Hashable]:
        (_, game, _), play = knowledge.state.terms, knowledge.state.play
        hand = play.hands[seat - 1]
        facts: tuple[Hashable, ...]
        if isinstance(play, Tricks):
            stakes = STAKES[game]
            cards = self.rules.actions(knowledge.state, seat)
            found = counts(stakes, play, seat, cards, knowledge.barred)
            count, least = found[cards.index(action)], min([each.cost for each in found])
            taken = (play.won[seat - 1] & stakes.cards or play.won[seat - 1] * (not stakes.cards)).bit_count()
            # Three tell how the seat stands. The last sets the card beside the others, or it would be
            # blamed for a bad hand.
            facts = (
                taken,
                round(danger(stakes, play, seat) * count.ahead / 3),
                round(2 * min([each.wins * each.points for each in found])),
                bisect(_DEARER, count.cost - least),
            )
        elif game == GRADUATION:
            ranks = [card % 8 for card in each_of(hand)]
            facts = action, sum(ranks) // 4, ranks.count(7), (hand & DECK.suits[0]).bit_count()
        else:
            facts = (
                play.knocks[seat - 1],
                hand.bit_count(),
                min(knowledge.sizes),
                _shed(game, play, seat, action),
            )
        return [(game, fact) for fact in facts]


def _best(state: State, seat: Seat, actions: Sequence[int], barred: Sequence[int]) -> int:
    game, play = state.terms[1], state.play
    if isinstance(play, Race):
        return max(actions, key=lambda action: _shed(game, play, seat, action))
    costs = [count.cost for count in counts(STAKES[game], play, seat, actions, barred)]
    return min(zip(costs, actions, strict=True), key=lambda pair: (pair[0], -(pair[1] % 8)))[1]


def _shed(game: int, play: Race, seat: Seat, action: int) -> int:
    """How well an action serves to go out first, in Quarters or in Tens."""
    hand = play.hands[seat - 1]
    if action >= END_TURN:
        # One card that fits is kept against a knock, unless it frees another of the hand or is the last.
        return 0 if hand.bit_count() > 1 and (hand & fitting(play.laid)).bit_count() == 1 else -9
    suit, alone = DECK.suit_of[action], 1 << action
    if GAMES[game] is Quarters:
        run = 0b1111 << action & suit & ~play.laid
        keeps_lead = hand >> run.bit_length() - 1 & 1
        return 3 * (run & hand).bit_count() - (run & ~hand).bit_count() + 5 * keeps_lead
    beyond = suit - alone if alone & TENS else suit & (alone - 1 if alone < TENS & suit else -2 * alone)
    return 4 * (beyond & hand).bit_count() - (beyond & ~hand).bit_count()
