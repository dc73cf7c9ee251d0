"""YAML as people type it, and values to put in it."""

BY_HAND = """\
# My game – «ça» 🎲
---
format: 1   # always
name: 'Quoted'
about: >
  Folded over
  two lines

seats: [Red,   Blue,]
pieces:   # all of them
    # The board.
    board: {size: 200, at: [0,  0]}   # centred

    # Tokens, from here on.
    x:
        count: 5  # five
        empty:
        face:
        - shape: rect   # beneath
          fill: "#ffffff"
        # On top:
        -   {text: "{name}", size: 4}
        -
          text: last
    o: {
      size: 46,  # a, b
      at: [1, 2]
    }
setup: [shuffle: deck, {deal: 8, from: deck}]
# The end.
"""
ODD = """\
%YAML 1.1
--- # The start.
"format" : 1
about: |
  Kept
    as typed # No comment.

note: >-   # A comment.
  folded
long: plain text that
  goes on
'said': "quoted text that
  goes on"
empty:
lists:
  - - a
    - b
  -
  - key: |+
      with its blank lines

  - [a,   # first
     b    # second
    ]
  - {a: , b: {}, "c":d}
  - # Before its value.
    x: 1
last: |
  no end
...
"""
WORDS = [
    "a",
    "no",
    "007",
    "1:30",
    "hand:2",
    "#fff",
    "{cost}",
    "a, b",
    "- x",
    "",
    " x",
    "two\nlines",
    "é🎲",
    "-",
]
WORDS += ["a: b", "it's", '"', "\u2028", "\\", "*a", "...", "x" * 70]


def any_value(rng, depth=0):
    sort = rng.randrange(4) if depth < 3 else 0
    if sort < 2:
        return rng.choice(WORDS)
    values = [any_value(rng, depth + 1) for _ in range(rng.randrange(4))]
    return values if sort == 2 else {rng.choice(WORDS) or "k": each for each in values}
