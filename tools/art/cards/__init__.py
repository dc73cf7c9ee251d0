"""Draws the French, German and Tichu decks. Lengths are in tenths of a millimetre."""
