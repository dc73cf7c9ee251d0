"""A club in the app: signing in, and the lobby window."""
