"""Draws Duel: its cards, heroes and board. Lengths are in tenths of a millimetre, from the middle."""
