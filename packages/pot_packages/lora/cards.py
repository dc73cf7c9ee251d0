"""The German-suited pack."""

from pot.rules.cards import Deck

SUITS = "hearts", "bells", "leaves", "acorns"
RANKS = "7", "8", "9", "10", "under", "over", "king", "ace"
DECK = Deck(
    [[f"{rank}-{suit}" for rank in RANKS] for suit in SUITS],
    [f"the {rank} of {suit}" for suit in SUITS for rank in RANKS],
)
REDS = DECK.suits[0]
SEVENS, TENS, OVERS, ACES = (
    DECK.set_of(f"{rank}-{suit}" for suit in SUITS) for rank in ("7", "10", "over", "ace")
)
RED_KING = DECK.set_of(["king-hearts"])
