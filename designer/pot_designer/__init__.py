"""Tools for those who make games: importing and printing."""
