"""One table in play: who sits where, who holds what, and the entries of its journal."""
