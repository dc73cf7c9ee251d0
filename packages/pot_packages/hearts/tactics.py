"""Rules of thumb, quick enough for playouts. A card here is a set of one, and `out` is what others hold."""

from functools import cache

from pot_packages.hearts.rules import DECK, HEARTS, PENALTIES, QUEEN

SUITS = CLUBS, DIAMONDS, _, SPADES = DECK.suits
CATCHERS = DECK.set_of(["KS", "AS"])
"""The spades that can take the queen."""
GUARDS = SPADES - QUEEN - CATCHERS

DUCK, SHOOT, STOP = range(3)
"""What a player is aiming to do."""
ALARM = 5
"""With so many penalty cards in one pile, and none elsewhere, the others set about stopping the moon."""


def top(cards: int) -> int:
    return 1 << cards.bit_length() - 1


def losers(hand: int, out: int) -> int:
    """The cards that would be beaten, if each suit were led from the top."""
    count = 0
    for suit in SUITS:
        mine, theirs = hand & suit, out & suit
        if mine and theirs:
            winners = (mine >> theirs.bit_length()).bit_count()
            if 3 * winners < 2 * theirs.bit_count():
                beaten = mine.bit_count() - winners
                # A heart that loses ends the attempt, while another card only loses the lead.
                count += beaten * 3 if suit == HEARTS else beaten
    return count


def aim(hand: int, out: int, own: int, taken: int) -> int:
    """While one player at most has penalty cards. `taken` is those, and `own` all that this one has won."""
    if taken & ~own:
        return STOP if taken.bit_count() >= ALARM and taken != PENALTIES else DUCK
    if hand & HEARTS < out & HEARTS and not taken:
        return DUCK
    return SHOOT if losers(hand, out) <= hand.bit_count() // 4 + bool(own & QUEEN) else DUCK


@cache
def _risks(rivals: int) -> list[list[float]]:
    """Of a lead, by how many cards are out below it and above it: the chance to win, times the cost."""
    risks = [[0.0] * 14 for _ in range(14)]
    missing = 1 - 1 / rivals
    for below in range(14):
        for above in range(14):
            must_win = missing**below * (1 - missing**above)
            wins = max(0, 1 - must_win * (1 + 0.5 / (below + 1))) ** rivals if below else float(not above)
            risks[below][above] = wins * (1 + 5 * rivals * missing ** (below + above))
    return risks


class Tactics:
    def __init__(self, seats: int, jack: int, moon: bool) -> None:
        """`jack` is the card that is worth taking, if any, and `moon` whether that may be shot."""
        self.jack, self.moon, self.rivals = jack, moon, seats - 1
        self._risks = _risks(seats - 1)

    def lead(self, allowed: int, out: int, aiming: int) -> int:
        if aiming == SHOOT:
            return self._run(allowed, out)
        if allowed & self.jack and out & DIAMONDS < self.jack:
            return self.jack
        least, choice = 1e9, 0
        for suit in SUITS:
            if not (mine := allowed & suit):
                continue
            card, theirs = mine & -mine, out & suit
            count, below = theirs.bit_count(), (theirs & card - 1).bit_count()
            risk = self._risks[below][count - below] + 0.4 * mine.bit_count()
            if suit == HEARTS:
                risk *= 2
            elif suit != SPADES:
                if card == self.jack:
                    risk += 8
                elif count > 2 * self.rivals + 2 and not self.jack & suit:
                    card, risk = top(mine), 0.3 * mine.bit_count()  # All should follow, so lose a high one.
            elif mine & QUEEN:
                if theirs and not theirs & GUARDS:
                    return QUEEN
                risk += 20 if card == QUEEN else 3
            elif theirs & QUEEN:
                if mine & CATCHERS:
                    risk += 20 if card > QUEEN else 3
                else:
                    card, risk = top(mine), -1  # Smoke out the queen.
            if risk < least:
                least, choice = risk, card
        return choice

    def follow(self, mine: int, out: int, trick: int, best: int, after: int, aiming: int) -> int:
        """`mine` and `out` are of the suit led. `best` is winning, and `after` players are still to come."""
        under = mine & best - 1
        if mine > under:
            if aiming == SHOOT or (trick & self.jack and not trick & QUEEN):
                return top(mine)
            if aiming == STOP and trick & HEARTS:
                return top(mine & ~QUEEN or mine)
            if mine & self.jack > best and (not after or out < self.jack) and not trick & QUEEN:
                return self.jack
        if under & QUEEN and aiming != SHOOT:
            return QUEEN
        spare = mine & ~(QUEEN | self.jack) or mine
        if not trick & PENALTIES:
            if not after:
                return top(spare)
            if out & QUEEN:
                return top(under or mine & GUARDS or mine)
            if out.bit_count() > 2 * after + 1:
                return top(spare)
        if under:
            return under & -under if aiming else top(under & spare or under)
        low = spare & -spare
        return low if after and out > low else top(spare)

    def discard(self, allowed: int, out: int, aiming: int) -> int:
        if aiming == SHOOT:
            spare = allowed & ~PENALTIES or allowed
            return min([mine & -mine for suit in SUITS if (mine := spare & suit)], key=_rank)
        if allowed & QUEEN:
            return QUEEN
        if out & QUEEN and allowed & CATCHERS:
            return top(allowed)
        spare, most, choice = allowed & ~self.jack or allowed, -1e9, 0
        for suit in SUITS:
            if not (mine := spare & suit):
                continue
            card, theirs = top(mine), out & suit
            # A high card is a danger unless low ones go with it.
            danger = (theirs & card - 1).bit_count() + 2 * (theirs & (mine & -mine) - 1).bit_count()
            worth = danger / (theirs.bit_count() + 1) - 0.15 * mine.bit_count()
            if suit == HEARTS:
                worth += -9 if aiming == STOP else 0.7
            elif theirs & QUEEN:
                worth -= 1
            if worth > most:
                most, choice = worth, card
        return choice

    def passed(self, hand: int) -> int:
        """The three cards to give away."""
        kept = hand
        shooting = self.moon and hand & HEARTS > ~hand & HEARTS and losers(hand, DECK.all - hand) <= 3
        for _ in range(3):
            kept -= self.discard(kept, 0, SHOOT) if shooting else max(self.burdens(kept))[1]
        return hand - kept

    def burdens(self, hand: int) -> list[tuple[float, int]]:
        """The card that each suit would best be rid of before play, after how much."""
        found = []
        for suit in SUITS:
            if not (mine := hand & suit & ~self.jack):
                continue
            card, length = top(mine), mine.bit_count()
            burden = _rank(card) + 0.7 * _rank(mine & -mine) - 2.5 * length
            if suit == SPADES:
                guards = (mine & GUARDS).bit_count()
                card = mine & QUEEN or card
                burden = -20 if card < QUEEN else 30 if guards < 4 else 0
            elif suit == HEARTS:
                burden -= 2
            elif card > self.jack & suit > 0:
                burden -= 6
            found.append((burden, card))
        return found

    def _run(self, allowed: int, out: int) -> int:
        """For the moon: give up a loser while tricks are still free of points, and else lead winners."""
        suits = [(mine, out & suit) for suit in SUITS if (mine := allowed & suit)]
        for mine, theirs in suits:
            if mine < theirs and theirs.bit_count() > 2 * self.rivals + 1 and not (mine | theirs) & PENALTIES:
                return mine & -mine
        return top(max(suits, key=lambda suit: (suit[0] > suit[1], suit[1].bit_count()))[0])


def _rank(card: int) -> int:
    return (card.bit_length() - 1) % 13
