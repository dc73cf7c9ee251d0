"""Turns what is done to things on the table into changes to the text that placed them."""
