format: 1
name: Dice
about: A tray, five six-sided dice, the polyhedral set, counters and markers.
rules: rules.md
players: [2, 1..8]
table: {size: [500, 220], colour: "#35424d"}
upright: true
pieces:
  tray: {size: [260, 180], face: sets/dice/art/tray.svg, board: true, locked: true}
  dice:
    set: dice
    kinds:
      d6:
        copies:
          - {at: [-60, 0], shows: 2}
          - {at: [-30, 0], shows: 3}
          - {at: [0, 0], shows: 4}
          - {at: [30, 0], shows: 5}
          - {at: [60, 0], shows: 6}
      d4: {shows: 4, at: [165, -64]}
      d8: {shows: 8, at: [165, -32]}
      d10: {shows: 10, at: [165, 0]}
      d12: {shows: 12, at: [165, 32]}
      d20: {shows: 20, at: [165, 64]}
  tokens:
    set: chips
    kinds:
      counters: {at: "counters/{colour}"}
      markers: {at: "markers/{colour}", count: 5}
grids:
  kept: {columns: 1, rows: 5, step: 32, at: [-165, 0], attracts: dice}
  counters: {columns: [red, blue, yellow, green], step: 42, at: [-215, 0], angle: 90, attracts: counters}
  markers: {columns: [red, blue, yellow, green], step: 42, at: [215, 0], angle: 90, attracts: markers}
variants:
  - when: {players: 3..8}
    table: {size: 410, outline: round}
    grids: {counters: {at: [0, 120], angle: 0}, markers: {at: [0, -115], angle: 0}}
