"""A game as a file for another program, or for other players."""
