"""Two deals of two tricks, with a card face down beside them. The higher card takes a trick."""

from pathlib import Path
from typing import NamedTuple

from pot.rules import Gesture, Laid, Option, Rules, Step

SPOTS = "spots/south", "spots/north"


class State(NamedTuple):
    hands: tuple[tuple[int, ...], ...]
    kitty: int
    led: int
    won: tuple[int, ...]


class HighCard(Rules[State, int]):
    timed = True
    options = {  # noqa: RUF012
        "pause": Option("Seconds that a trick stays", ("0", "1", "1000")),
        "fuse": Option("A file that names a method which is to fail"),
    }

    def __getattribute__(self, name):
        fuse = object.__getattribute__(self, "__dict__").get("chosen", {}).get("fuse")
        if fuse and Path(fuse).read_text() == name:
            raise RuntimeError("the kitty is a secret")
        return object.__getattribute__(self, name)

    def start(self, rng):
        return self._deal((0, 0), rng)

    def actors(self, state):
        return () if sum(state.won) == 4 else (2,) if state.led else (1,)

    def actions(self, state, seat):
        return state.hands[seat - 1] if seat in self.actors(state) else ()

    def apply(self, state, seat, action, rng):
        hands = tuple(tuple(card for card in hand if card != action) for hand in state.hands)
        if seat == 1:
            return state._replace(hands=hands, led=action)
        won = state.won[0] + (state.led > action), state.won[1] + (state.led < action)
        return self._deal(won, rng) if sum(won) == 2 else State(hands, state.kitty, 0, won)

    def outcome(self, state):
        return None if self.actors(state) else state.won

    def observe(self, state, seat):
        return seat, state.hands[seat - 1], len(state.hands[2 - seat]), state.led, state.won

    def sample(self, knowledge, rng):
        seat, own, count, led, won = knowledge
        rng.shuffle(unseen := [card for card in range(1, 10) if card not in (*own, led)])
        hands = own, tuple(sorted(unseen[:count]))
        return State(hands if seat == 1 else hands[::-1], unseen[-1], led, won)

    def layout(self, state):
        hands = {
            f"hand:{seat}": tuple(f"c{card}" for card in hand) for seat, hand in enumerate(state.hands, 1)
        }
        led = {SPOTS[0]: f"c{state.led}"} if state.led else {}
        return {**hands, **led, "spots/kitty": Laid(f"c{state.kitty}", "back")}

    def gesture(self, state, seat, action):
        return Gesture(f"hand:{seat}", SPOTS[seat - 1], kinds=(f"c{action}",))

    def why_not(self, knowledge, seat, gesture):
        return "Play one of your own cards."

    def notation(self, state, seat, action):
        return str(action)

    def steps(self, state, seat, action, after):
        if seat == 1:
            return ()
        hands = state.hands[0], tuple(card for card in state.hands[1] if card != action)
        trick = self.layout(state._replace(hands=hands)) | {SPOTS[1]: f"c{action}"}
        return [Step(trick, int(self.chosen["pause"]), f"The {max(action, state.led)} takes it")]

    def _deal(self, won, rng):
        rng.shuffle(cards := list(range(1, 10)))
        return State((tuple(sorted(cards[:2])), tuple(sorted(cards[2:4]))), cards[4], 0, won)
