"""The one kind of error that is shown to users as it is."""


class PotError(Exception):
    """Its message names the cause in a user's words, so it needs no traceback."""
