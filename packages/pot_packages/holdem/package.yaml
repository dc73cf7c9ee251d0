format: 1
name: Texas hold'em
about: Two cards of your own, five on the table, and no limit.
rules: rules.md
aids: {Hands: hands.md}
players: [6, 2..8]
table: {size: 700, outline: round}
upright: true
pieces:
  cards: {set: french, except: jokers, in: deck}
  chips:
    set: chips
    per-seat: true
    kinds:
      chip-1: {count: 10, at: [-82, 312]}
      chip-5: {count: 8, at: [-41, 318]}
      chip-25: {count: 6, at: [0, 320]}
      chip-100: {count: 3, at: [41, 318]}
      chip-500: {count: 1, at: [82, 312]}
  button: {set: chips, only: dealer, at: [95, 255]}
grids:
  board:
    points: {flop 1: [-136, 0], flop 2: [-68, 0], flop 3: [0, 0], turn: [68, 0], river: [136, 0]}
    reach: 45
    attracts: cards
  showdown: {per-seat: true, points: {left: [-33, 245], right: [33, 245]}, reach: 45, attracts: cards}
containers:
  deck: {at: [-45, -105], accepts: cards, facing: down, look: nobody}
  muck: {at: [45, -105], accepts: cards, facing: down, look: nobody}
  pot: {at: [0, 105], size: [130, 80], accepts: {value: [1, 5, 25, 100, 500]}}
setup:
  - shuffle: deck
  - {deal: 2, from: deck, to: hand}
variants:
  - when: {players: 2}
    table: {size: [640, 420], outline: rect}
    pieces:
      chips:
        kinds:
          chip-1: {at: [110, 165]}
          chip-5: {at: [152, 165]}
          chip-25: {at: [194, 165]}
          chip-100: {at: [236, 165]}
          chip-500: {at: [278, 165]}
      button: {at: [-120, 165]}
    grids: {showdown: {points: {left: [-33, 150], right: [33, 150]}}}
    containers: {deck: {at: [-210, 0]}, muck: {at: [-280, 0]}, pot: {at: [245, 0]}}
