"""All that can be added to a game: new things, shared sets and pictures."""
