format: 1
name: Mahjong
about: Draw and discard until you hold four sets and a pair.
rules: rules.md
aids: {Faan: faan.md}
players: 4
options:
  hands: [dealt, in the wall]
# Play goes counter-clockwise.
seats: [{name: East}, {name: South, angle: 270}, {name: West, angle: 180}, {name: North, angle: 90}]
table: {size: 616}
pieces:
  tiles:
    size: [26, 35]
    corner: 3
    face: art/{key}.svg
    back: art/back.svg
    in: box
    count: 4
    kinds:
      suits: {each: {suit: [dots, bamboo, characters], rank: 1..9}, name: "{rank} of {suit}"}
      winds: {each: {suit: wind, rank: [east, south, west, north]}, name: "{rank} wind"}
      dragons: {each: {suit: dragon, rank: [red, green, white]}, name: "{rank} dragon"}
      bonus: {each: {suit: [flower, season], rank: 1..4}, count: 1}
  dice: {set: dice, only: d6, at: [[-13, -11], [13, -11], [0, 13]]}
grids:
  wall: {per-seat: true, columns: 1..18, step: 27, at: [-18, 245], attracts: tiles}
  discards: {per-seat: true, columns: 6, rows: 3, step: [27, 36], at: [0, 140], attracts: tiles}
  melds: {per-seat: true, columns: 1..20, step: 27, at: [0, 285], attracts: tiles}
setup:
  - shuffle: box
  - {deal: 36, from: box, to: wall, facing: down}
variants:
  - when: {hands: dealt}
    # What is left of the third wall. The deal took the rest of it, and all the fourth.
    grids:
      broken-wall: {columns: 1..10, step: 27, at: [-90, -245], angle: 180, attracts: tiles}
    setup:
      - shuffle: box
      - {deal: 13, from: box, to: hand}
      - {deal: 36, from: box, to: ["wall:1", "wall:4"], facing: down}
      - {deal: 20, from: box, to: broken-wall, facing: down}
