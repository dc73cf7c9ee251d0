"""The opening lead: top of a sequence, fourth best from an honour, and high from a doubleton."""

from pot.rules.cards import each_of
from pot_packages.bridge.laws import NO_TRUMPS
from pot_packages.bridge.meanings import ACE, JACK, SUITS, TEN, Hand, Shown


def opening_lead(cards: int, trumps: int, partner: Shown, theirs: list[int]) -> int:
    """`theirs` is the length that declarer or dummy has shown in each suit."""
    holdings = [each_of(suit)[::-1] for suit in Hand(cards).suits]

    def appeal(suit: int) -> float:
        ranks = holdings[suit]
        bid = 7 * (partner.lengths[suit] > 3) - 4 * (theirs[suit] > 3)
        if trumps == NO_TRUMPS:
            return bid + 2 * len(ranks) + 2 * _is_sequence(ranks) + 0.4 * sum(rank >= TEN for rank in ranks)
        if suit == trumps:
            return -3 if ranks[0] >= TEN else 0
        if _is_sequence(ranks):
            return bid + ranks[0] - 4
        if ranks[0] == ACE:
            return bid - 4
        if len(ranks) == 1 and ranks[0] <= JACK and holdings[trumps]:
            return bid + 6.5
        return bid + (-2 if ranks[0] >= JACK and len(ranks) < 3 else 1 + 0.1 * len(ranks))

    suit = max((suit for suit in SUITS if holdings[suit]), key=appeal)
    return 13 * suit + _from(holdings[suit], trumps != NO_TRUMPS)


def _is_sequence(ranks: tuple[int, ...]) -> bool:
    return len(ranks) > 1 and ranks[0] >= TEN and ranks[0] - ranks[1] == 1


def _from(ranks: tuple[int, ...], with_trumps: bool) -> int:
    if len(ranks) < 3 or (with_trumps and ranks[0] == ACE):
        return ranks[0]
    if _is_sequence(ranks) and (with_trumps or len(ranks) == 3 or ranks[0] - ranks[2] <= 3):
        return ranks[0]
    if not with_trumps and _is_sequence(ranks[1:]):
        return ranks[1]
    return ranks[0] if len(ranks) == 3 and ranks[0] < TEN else ranks[:4][-1]
