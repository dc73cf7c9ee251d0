format: 1
name: Cards
about: A shuffled deck of 52, with or without jokers, for any card game.
rules: rules.md
written: rules.txt
players: [4, 1..8]
options:
  jokers: [with, without]
  counters: [without, with]
table: {size: 520}
upright: true
pieces:
  cards: {set: french, in: deck}
  tokens:
    set: chips
    kinds:
      counters: {at: "counters/{colour}"}
      markers: {at: "markers/{colour}", count: 5}
grids:
  counters: {columns: [red, blue, yellow, green], step: 42, at: [-110, 0], angle: 90, attracts: counters}
  markers: {columns: [red, blue, yellow, green], step: 42, at: [105, 0], angle: 90, attracts: markers}
containers:
  deck: {at: [-40, 0], accepts: cards, facing: down, refill: discards}
  discards: {at: [40, 0], accepts: cards, facing: up}
setup:
  - shuffle: deck
variants:
  - when: {jokers: without}
    pieces: {cards: {except: jokers}}
  - when: {players: [1, 2]}
    table: {size: [880, 420]}
    grids: {counters: {at: [-405, 0]}, markers: {at: [405, 0]}}
  # Each player sees the table turned to their seat, so only a round one suits them all.
  - when: {players: [3, 5..8]}
    table: {size: 560, outline: round}
  - when: {counters: without}
    pieces: {tokens: none}
    grids: none
