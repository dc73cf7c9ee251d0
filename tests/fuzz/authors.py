"""Random written rules for the laboratory's package, made from the language's own tables."""

import re
from itertools import islice

from pot.rules.written.terms import MANY
from pot.rules.written.vocabulary import FORMS, WORDS
from tests.fuzz.mutate import mutate_text
from tests.rules.written.lab import NAMES, PRIVATE, compiled

LEAVES = {
    "number": ["0", "1", "2", "3", "n", "gold", "goal", "-1", "1000000000", "opponent.gold"],
    "yes/no": ["yes", "no", "hand", "n"],
    "text": ['"king"', "note", '"{n} and {hand}"', "mode"],
    "place": [
        "deck",
        "pile",
        "field",
        "hand",
        "bag",
        "queue",
        "mint",
        "spot",
        "spot",
        "first(berths)",
        "at(2, 2)",
        "opponent.hand",
    ],
    "piece": ["die", "cat", "top(pile)", "top(deck)", "top(mint)", "top(at(1, 1))", "first(hand)"],
    "seat": ["me", "next", "nobody"],
    "direction": ["up", "forward_left"],
    "pieces": ["cards", "men", "hand", "pile", "deck", "field"],
    "places": ["(each hand)", "[pile, field]", "empty(squares)"],
    "points": ["squares", "mine(squares)", "berths", "opponent.berths"],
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


class Author:
    def __init__(self, rng):
        self.rng, self.names = rng, {}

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
        target = self.filled(self.rng.choice(TARGETS))
        own = {
            "name": "x",
            "title": self.rng.choice(["One", "Two"]),
            "target": target,
            "cell": self.filled("{piece}.on_play"),
            "things": self.phrase(MANY[one]),
            "list": self.phrase(MANY[one]),
            "value": self.phrase(one if form.key == "let" else "place" if target == "spot" else "number"),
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
        def heads():
            for number in range(5):
                yield [f"move M{number}", *islice(self.block("term", 1), self.rng.randint(0, 2))]
            moments = [form for form in FORMS if form.pattern.startswith(("when", "setup"))]
            head, self.names = [self.statement(self.rng.choice(moments))], {}
            yield head

        rules = ([*head, *self.block("effect", 1)] for head in heads())
        return self._sound(NAMES + "phase One: move Wait\nphase Two: move Rest\n", rules)

    def house(self):
        """Buttons, and house rules."""

        def rules():
            for number in range(3):
                needs = [self.filled(" require {yes/no}, or say {text}")] * self.rng.randint(0, 1)
                yield [f"button B{number}", *needs, *self.block("effect", 1)]
            for _ in range(2):
                self.names = {"x": "piece", "origin": "place", "target": "place"}
                yield [self.statement(self.rng.choice([form for form in FORMS if form.key == "forbid"]))]

        return self._sound(NAMES, rules())

    def spoilt(self, text):
        return mutate_text(self.rng, text, [*WORDS, *(word for form in FORMS for word in form.usage.split())])

    def _sound(self, text, rules):
        """Each rule is kept only if it has no flaw, as most would spoil the rest."""
        for lines in rules:
            longer, self.names = text + "\n".join(lines) + "\n", {}
            text = text if compiled(longer, manifest=PRIVATE).flaws else longer
        return text
