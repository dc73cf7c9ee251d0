"""Random rules, made from the language's own tables: they are refused with a flaw, or they play soundly.

For a longer run: `python -m tests.rules.written.test_fuzz FIRST_SEED LAST_SEED`.
"""

import re
import sys
from collections import Counter
from contextlib import suppress
from itertools import islice
from random import Random

from msgspec import json

from pot.rules.contract import RuleError
from pot.rules.written.kinds import KIND, OWNER_AT
from pot.rules.written.knowing import unveil, veil
from pot.rules.written.terms import MANY
from pot.rules.written.vocabulary import FORMS, WORDS
from pot.rules.written.world import FULL, MADE, OWNED, TURN
from tests.rules.written.lab import NAMES, Heard, compiled

LEAVES = {
    "number": ["0", "1", "2", "3", "n", "gold", "goal", "-1", "1000000000", "opponent.gold"],
    "yes/no": ["yes", "no", "hand", "n"],
    "text": ['"king"', "note", '"{n} and {hand}"', "mode"],
    "place": ["deck", "pile", "field", "hand", "bag", "queue", "mint", "spot", "at(2, 2)", "opponent.hand"],
    "piece": ["die", "cat", "top(pile)", "top(deck)", "top(mint)", "top(at(1, 1))", "first(hand)"],
    "seat": ["me", "next", "nobody"],
    "direction": ["up", "forward_left"],
    "pieces": ["cards", "men", "hand", "pile", "deck", "field"],
    "places": ["(each hand)", "[pile, field]", "empty(squares)"],
    "points": ["squares", "mine(squares)"],
    "seats": ["seats", "others"],
    "numbers": ["(1 to 3)", "(n to gold)"],
}
PATTERNS = {
    "number": ["({number} + {number})", "({number} * {number})", "({number} / {number})", "{piece}.health"],
    "yes/no": ["({number} < {number})", "({piece} in {pieces})", "(not {place})", "({piece} = {piece})"],
    "piece": [
        "{pieces}[{number}]",
        "({piece} if {yes/no} else {piece})",
        "first({pieces})",
        "{seat}.hand.top",
    ],
    "pieces": ["({pieces} + {piece})", "({pieces} - {pieces})", "(c in {pieces} where c.cost > {number})"],
    "place": ["({place} if {yes/no} else {place})", "first({points})", "{seat}.field"],
}
TARGETS = ["n", "gold", "next.gold", "spot", "note", "{piece}.health", "{pieces}.tired", "x"]
NOISE = [
    *"()[]{}\"':;,.=#\t\n\0é²٣",
    "the",
    "where",
    "each",
    "any",
    "my",
    "to",
    "for",
    "in",
    "9" * 30,
    "\n  ",
]


class Writer:
    def __init__(self, seed):
        self.rng, self.names = Random(seed), {}

    def phrase(self, sort, depth=2):
        rng = self.rng
        if sort not in LEAVES or rng.random() < 0.01:
            sort = rng.choice([each for each in LEAVES if sort != "list" or each.endswith("s")])
        named = [name for name, each in self.names.items() if each == sort]
        if named and rng.random() < 0.5:
            return rng.choice(named)
        if not depth or rng.random() < 0.5:
            return rng.choice(LEAVES[sort])
        if sort in PATTERNS and rng.random() < 0.5:
            return self.filled(rng.choice(PATTERNS[sort]), depth - 1)
        words = [
            word for alike in WORDS.values() for word in alike if word.gives in (sort, "item") and word.run
        ]
        word = rng.choice(words)
        listed = MANY.get(sort, "list") if word.gives == "item" else "list"
        given = [
            self.phrase({"list": listed, "item": sort}.get(each, each), depth - 1) for each in word.takes
        ]
        if " " in word.name:
            return f"({given[0]} {word.name})"
        return f"{word.name}({', '.join(given)})" if given else word.name

    def filled(self, pattern, depth=2):
        return re.sub(r"\{([^}]+)\}", lambda blank: self.phrase(blank[1], depth), pattern)

    def statement(self, form):
        one = self.rng.choice(["piece", "piece", "place", "number", "seat"])
        own = {
            "name": "x",
            "title": self.rng.choice(["One", "Two"]),
            "target": self.filled(self.rng.choice(TARGETS)),
            "cell": self.filled("{piece}.on_play"),
            "things": self.phrase(MANY[one]),
            "list": self.phrase(MANY[one]),
            "value": self.phrase(one if form.key == "let" else "number"),
            "face": '"king"',
            **({"count": "1 to 2"} if form.key == "choose" else {}),
        }
        pattern = re.sub(r"\[([^]]*)\]", lambda part: part[1] * (self.rng.random() < 0.3), form.pattern)
        text = re.sub(
            r"\{(\w+):([^}]+)\}",
            lambda gap: own.get(gap[2]) or own.get(gap[1]) or self.phrase(gap[2]),
            pattern,
        )
        if "{name:name}" in pattern:
            self.names["x"] = MANY[one] if form.key == "choose" and "count" in form.gaps else one
        return text

    def block(self, level, indent):
        rare = ("decide", "end_with_scores", "else", "else_if", "loop")
        forms = [form for form in FORMS if form.level == level]
        weights = [0.1 if form.key in rare else 4 if form.key == "carry" else 1 for form in forms]
        for form in self.rng.choices(forms, weights, k=self.rng.randint(1, 2 if level == "term" else 3)):
            names = dict(self.names)
            yield " " * indent + self.statement(form)
            if form.body:
                yield from self.block("effect", indent + 1) if indent < 4 else [" " * (indent + 1) + "pause"]
                self.names = names
            if form.key == "if" and self.rng.random() < 0.5:
                yield " " * indent + self.rng.choice(["else", self.filled("else if {yes/no}")])
                yield from self.block("effect", indent + 1)
                self.names = names

    def rules(self):
        """Each rule is kept only if it has no flaw, as most would spoil the rest."""
        text = NAMES + "phase One: move Wait\nphase Two: move Rest\n"
        moments = [
            form for form in FORMS if form.level == "rule" and form.pattern.startswith(("when", "setup"))
        ]
        for number in range(6):
            self.names = {}
            head = [f"move M{number}", *islice(self.block("term", 1), self.rng.randint(0, 2))]
            if number == 5:
                head, self.names = [self.statement(self.rng.choice(moments))], {}
            longer = text + "\n".join([*head, *self.block("effect", 1)]) + "\n"
            text = text if compiled(longer).flaws else longer
        return text

    def spoilt(self, text):
        parts = re.findall(r"\w+|\W", text)
        for _ in range(self.rng.randint(1, 4)):
            at = self.rng.randrange(len(parts))
            parts[at : at + self.rng.randint(0, 2)] = (
                self.rng.choice([self.rng.choice(NOISE), *parts[at // 2 :]]),
            )
        return "".join(parts)


def check_state(program, state, stock):
    places = program.setting.places
    tops = {place: state[place][-1] >> OWNER_AT & 15 for place in places.cells if state[place]}
    pieces = Counter(token & KIND for place in places.all for token in state[place])

    assert pieces.total() == stock.total() + state[MADE] and pieces >= stock
    assert state[FULL] == sum(1 << place for place in tops)
    for seat in range(program.setting.players + 1):
        assert state[OWNED + seat] == sum(1 << place for place, owner in tops.items() if owner == seat)
    assert hash(state) and json.encode(tuple(state))


def play(program, rng):
    """Gives the number of actions. Only a RuleError may end it early."""
    stock, played = Counter(token & KIND for _, token in program.setting.starts), 0
    with suppress(RuleError):
        state = program.start(rng)
        while (seat := state[TURN]) and played < 12:
            actions, guess = program.actions(state, seat), list(state)
            unveil(program.setting, guess, seat, veil(program.setting, guess, seat), rng)
            assert program.actions(tuple(guess), seat) == actions, "the legal moves give a secret away"
            program.verdicts(state, seat)
            action, seed = rng.choice(actions), rng.random()
            after = program.apply(state, seat, action, Random(seed))
            assert program.apply(state, seat, action, Random(seed), Heard()) == after
            check_state(program, state := after, stock)
            played += 1
    return played


def fuzz(seed):
    writer, played = Writer(seed), 0
    text = sound = writer.rules()
    for _ in range(4):
        program = compiled(text, seats=writer.rng.randint(1, 3))
        try:
            assert all(flaw.line > 0 and str(flaw) for flaw in program.flaws)
            played += 0 if program.flaws else play(program, writer.rng)
        except Exception as error:
            error.add_note(f"Seed {seed}:\n{text}")
            raise
        text = writer.spoilt(sound)
    return played


def test_random_rules_are_refused_or_play_soundly():
    assert sum(map(fuzz, range(12))) > 100


if __name__ == "__main__":
    print(sum(map(fuzz, range(*map(int, sys.argv[1:])))), "actions")
