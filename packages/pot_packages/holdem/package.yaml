format: 1
name: Texas hold'em
about: Two cards of your own, five on the table, and no limit.
rules: rules.md
aids: {Hands: hands.md}
players: [6, 2..8]
table: {size: 530, outline: round}
upright: true
pieces:
  cards: {set: french, except: jokers, in: deck}
  chips:
    set: chips
    per-seat: true
    in: "{value}s"
    kinds:
      chip-1: {count: 10}
      chip-5: {count: 8}
      chip-25: {count: 6}
      chip-100: {count: 3}
      chip-500: {count: 1}
  button: {set: chips, only: dealer, at: [85, 165]}
  pot:
    size: [226, 52]
    corner: 26
    at: [0, 88]
    board: true
    locked: true
    face:
      - {shape: rect, corner: 26, fill: "#00000020", stroke: "#ffffff50", line: 1}
      - {text: POT, size: 16, colour: "#ffffff70", bold: true}
grids:
  # A chip that is dropped on the pot goes to its like, so that all can count it.
  pot-1: {on: pot, points: {the pot: [-86, 0]}, reach: 60, attracts: chip-1}
  pot-5: {on: pot, points: {the pot: [-43, 0]}, reach: 60, attracts: chip-5}
  pot-25: {on: pot, points: {the pot: [0, 0]}, reach: 60, attracts: chip-25}
  pot-100: {on: pot, points: {the pot: [43, 0]}, reach: 60, attracts: chip-100}
  pot-500: {on: pot, points: {the pot: [86, 0]}, reach: 60, attracts: chip-500}
  board:
    points: {flop 1: [-136, 0], flop 2: [-68, 0], flop 3: [0, 0], turn: [68, 0], river: [136, 0]}
    reach: 45
    attracts: cards
containers:
  deck: {at: [-38, -100], accepts: cards, facing: down, look: nobody}
  muck: {at: [38, -100], accepts: cards, facing: down, look: nobody}
  1s: {per-seat: true, label: "{seat-name}'s stack of 1s", accepts: chip-1, facing: up, at: [-86, 220],
       size: 45, outline: round, background: {shape: round, stroke: "{seat-colour}", line: 2}}
  5s: {per-seat: true, label: "{seat-name}'s stack of 5s", accepts: chip-5, facing: up, at: [-44, 232],
       size: 45, outline: round, background: {shape: round, stroke: "{seat-colour}", line: 2}}
  25s: {per-seat: true, label: "{seat-name}'s stack of 25s", accepts: chip-25, facing: up, at: [0, 236],
        size: 45, outline: round, background: {shape: round, stroke: "{seat-colour}", line: 2}}
  100s: {per-seat: true, label: "{seat-name}'s stack of 100s", accepts: chip-100, facing: up, at: [44, 232],
         size: 45, outline: round, background: {shape: round, stroke: "{seat-colour}", line: 2}}
  500s: {per-seat: true, label: "{seat-name}'s stack of 500s", accepts: chip-500, facing: up, at: [86, 220],
         size: 45, outline: round, background: {shape: round, stroke: "{seat-colour}", line: 2}}
setup:
  - shuffle: deck
  - {deal: 2, from: deck, to: hand}
variants:
  - when: {players: [7, 8]}
    table: {size: 620}
    pieces: {button: {at: [75, 205]}}
    containers:
      1s: {at: [-86, 268]}
      5s: {at: [-44, 278]}
      25s: {at: [0, 281]}
      100s: {at: [44, 278]}
      500s: {at: [86, 268]}
  # Each player sees the table turned to their seat, so only two can share a wide one.
  - when: {players: 2}
    table: {size: [700, 330], outline: rect}
    pieces: {button: {at: [-130, 120]}, pot: {at: [205, 0], angle: 90}}
    grids:
      showdown: {per-seat: true, points: {left: [-33, 108], right: [33, 108]}, reach: 45, attracts: cards}
    containers:
      deck: {at: [-225, 0]}
      muck: {at: [-300, 0]}
      1s: {at: [110, 140]}
      5s: {at: [158, 140]}
      25s: {at: [206, 140]}
      100s: {at: [254, 140]}
      500s: {at: [302, 140]}
