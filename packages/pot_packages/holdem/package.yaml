format: 1
name: Texas hold'em
about: Two cards of your own, five on the table, and no limit.
rules: rules.md
referee: holdem
aids: {Hands: hands.md}
players: [6, 2..8]
# The rules count the chips, which leaves room for larger cards. Without them, everyone has real ones.
options:
  rules: [on, off]
table: {size: 430, outline: round}
upright: true
pieces:
  cards: {set: french, except: jokers, in: deck}
  button: {set: chips, only: dealer, at: [72, 168]}
grids:
  # Each player sees the table turned to their seat. Spread so, the cards can be read from all of them.
  board:
    points: {flop 1: [-104, 0], flop 2: [-52, 0], flop 3: [0, 0], turn: [52, 0], river: [104, 0]}
    reach: 45
    attracts: cards
  shown: {per-seat: true, points: {left: [-16, 182], right: [16, 182]}, reach: 40, attracts: cards}
containers:
  deck: {at: [0, -94], angle: 90, accepts: cards, facing: down, look: nobody}
setup:
  - shuffle: deck
  - {deal: 2, from: deck, to: hand}
variants:
  - when: {rules: on}
    pieces:
      bet:
        per-seat: true
        at: the bet
        size: 50
        outline: round
        marks: {chips: 0}
        face:
          - {shape: round, fill: "#c23b33", stroke: "#00000050", line: 0.6}
          - {shape: round, fill: "#fffdf7", frame: [4, 4, 42, 42]}
          - {mark: chips, frame: [6, 14, 38, 22], size: 17, bold: true, colour: "#1f2328"}
      pot:
        at: the pot
        size: 64
        outline: round
        marks: {chips: 0}
        face:
          - {shape: round, fill: "#d9a521", stroke: "#00000050", line: 0.6}
          - {shape: round, fill: "#fffdf7", frame: [4, 4, 56, 56]}
          - {text: POT, frame: [16, 9, 32, 14], size: 10, bold: true, colour: "#6b5410"}
          - {mark: chips, frame: [7, 23, 50, 25], size: 20, bold: true, colour: "#1f2328"}
    grids:
      middle: {points: {the pot: [0, 90]}, attracts: pot}
      bet: {per-seat: true, points: {the bet: [0, 178]}, attracts: bet}
      button: {per-seat: true, points: {the button: [72, 168]}, attracts: dealer}
  # A seat that is level with the ends of the row needs more room.
  - when: {rules: on, players: [4, 5]}
    table: {size: 450}
    pieces: {button: {at: [72, 178]}}
    grids:
      shown: {points: {left: [-16, 192], right: [16, 192]}}
      bet: {points: {the bet: [0, 188]}}
      button: {points: {the button: [72, 178]}}
  - when: {rules: on, players: [7, 8]}
    table: {size: 476}
    pieces: {button: {at: [74, 192]}}
    grids:
      shown: {points: {left: [-16, 206], right: [16, 206]}}
      bet: {points: {the bet: [0, 202]}}
      button: {points: {the button: [74, 192]}}
  # Only two can share a wide table.
  - when: {rules: on, players: 2}
    table: {size: [520, 300], outline: rect}
    pieces: {button: {at: [100, 104]}}
    grids:
      board: {points: {flop 1: [-136, 0], flop 2: [-68, 0], flop 3: [0, 0], turn: [68, 0], river: [136, 0]}}
      shown: {points: {left: [-33, 98], right: [33, 98]}}
      middle: {points: {the pot: [214, 0]}}
      bet: {points: {the bet: [0, 96]}}
      button: {points: {the button: [100, 104]}}
    containers: {deck: {at: [-216, 0], angle: 0}}
  - when: {rules: off}
    table: {size: 530}
    pieces:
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
      button: {at: [85, 165]}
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
      shown: none
      # A chip that is dropped on the pot goes to its like, so that all can count it.
      pot-1: {on: pot, points: {the pot: [-86, 0]}, reach: 60, attracts: chip-1}
      pot-5: {on: pot, points: {the pot: [-43, 0]}, reach: 60, attracts: chip-5}
      pot-25: {on: pot, points: {the pot: [0, 0]}, reach: 60, attracts: chip-25}
      pot-100: {on: pot, points: {the pot: [43, 0]}, reach: 60, attracts: chip-100}
      pot-500: {on: pot, points: {the pot: [86, 0]}, reach: 60, attracts: chip-500}
    containers:
      deck: {at: [-38, -100], angle: 0}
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
  - when: {rules: off, players: [7, 8]}
    table: {size: 620}
    pieces: {button: {at: [75, 205]}}
    containers:
      1s: {at: [-86, 268]}
      5s: {at: [-44, 278]}
      25s: {at: [0, 281]}
      100s: {at: [44, 278]}
      500s: {at: [86, 268]}
  - when: {rules: off, players: 2}
    table: {size: [700, 330], outline: rect}
    pieces: {button: {at: [-130, 120]}, pot: {at: [205, 0], angle: 90}}
    grids:
      shown: {per-seat: true, points: {left: [-33, 108], right: [33, 108]}, reach: 45, attracts: cards}
    containers:
      deck: {at: [-225, 0]}
      muck: {at: [-300, 0]}
      1s: {at: [110, 140]}
      5s: {at: [158, 140]}
      25s: {at: [206, 140]}
      100s: {at: [254, 140]}
      500s: {at: [302, 140]}
