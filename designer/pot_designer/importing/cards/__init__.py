"""Decks made from lists of cards: their keys, their art and their default look."""
