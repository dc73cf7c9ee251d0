format: 1
name: Cards
about: A shuffled deck of 52, with or without jokers, for any card game.
rules: rules.md
players: [4, 1..8]
options:
  jokers: [with, without]
table: {size: 480}
upright: true
pieces:
  cards: {set: french, in: deck}
containers:
  deck: {at: [-40, 0], accepts: cards, facing: down, refill: discards}
  discards: {at: [40, 0], accepts: cards, facing: up}
setup:
  - shuffle: deck
variants:
  - when: {jokers: without}
    pieces: {cards: {except: jokers}}
  - when: {players: [1, 2]}
    table: {size: [720, 420]}
  - when: {players: [3, 5..8]}
    table: {size: 560, outline: round}
