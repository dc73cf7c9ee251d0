format: 1
name: Mahjong
about: Draw and discard until you hold four sets and a pair.
rules: rules.md
referee: mahjong
aids: {Faan: faan.md}
players: 4
options:
  wall: [in one stack, built for rules off]
# Play goes counter-clockwise. The winds move round, so they name no seat.
seats: [{name: Red}, {name: Blue, angle: 270}, {name: Yellow, angle: 180}, {name: Green, angle: 90}]
table: {size: 444}
pieces:
  tiles:
    size: [26, 35]
    corner: 3
    face: art/{key}.svg
    back: art/back.svg
    in: wall
    count: 4
    kinds:
      suits: {each: {suit: [dots, bamboo, characters], rank: 1..9}, name: "{rank} of {suit}"}
      winds: {each: {suit: wind, rank: [east, south, west, north]}, name: "{rank} wind"}
      dragons: {each: {suit: dragon, rank: [red, green, white]}, name: "{rank} dragon"}
      bonus: {each: {suit: [flower, season], rank: 1..4}, count: 1}
grids:
  # The four seats' rows interlock like the sails of a windmill, which keeps the table small and the tiles large.
  discards: {per-seat: true, columns: 8, rows: 3, step: [26.5, 35.5], at: [71, 89], attracts: tiles}
  flowers: {per-seat: true, columns: 1..8, step: 26.5, at: [71, 162], attracts: tiles}
  melds:
    per-seat: true
    at: [0, 201]
    points: [[-164, 0], [-137.5, 0], [-111, 0], [-79, 0], [-52.5, 0], [-26, 0], [6, 0],
             [32.5, 0], [59, 0], [91, 0], [117.5, 0], [144, 0], [176, 0], [202.5, 0]]
    attracts: tiles
  offer: {points: {the last discard: [16, 0]}, reach: 20, attracts: tiles}
containers:
  wall: {at: [-19, -6], accepts: tiles, facing: down, look: nobody}
setup:
  - shuffle: wall
  - {deal: 13, from: wall, to: hand}
variants:
  - when: {wall: built for rules off}
    table: {size: 616}
    pieces:
      dice: {set: dice, only: d6, at: [[-205, 205], [-180, 205], [-205, 180]]}
    grids:
      walls: {per-seat: true, columns: 1..18, step: 27, at: [-18, 245], attracts: tiles}
      melds: {at: [0, 285]}
    setup:
      - shuffle: wall
      - {deal: 36, from: wall, to: walls, facing: down}
