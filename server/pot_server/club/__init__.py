"""A club: accounts, the lobby and the shelf. `club.Club` runs it, and `office` moderates it."""
