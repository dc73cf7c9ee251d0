"""The way in to a table. Joining is dear, and each link brings a new allowance, so a table rations both."""

BURST_SECONDS = 10
TIME_PRICE = 4
"""Seconds of allowance for one of the reactor's, so that nobody has more than a quarter of it for long."""


class Door:
    def __init__(self, now: float) -> None:
        self._debt = 0.0
        self._since = now

    def is_open(self, now: float) -> bool:
        self.charge(0, now)
        return self._debt < BURST_SECONDS

    def charge(self, seconds: float, now: float) -> None:
        """Time pays the debt off. Many who leave at once keep the door shut for one burst at most."""
        left = max(0, self._debt - max(0, now - self._since))
        self._debt, self._since = min(left + max(0, seconds), 2 * BURST_SECONDS), now
