"""POT, play on table: a virtual tabletop for any board or card game."""
