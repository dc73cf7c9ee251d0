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
table: {size: 478}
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
  # Each seat's rows widen from the middle, which keeps the table small and the tiles large.
  discards:
    per-seat: true
    points: [[-39, 71], [-13, 71], [13, 71], [39, 71],
             [-65, 107], [-39, 107], [-13, 107], [13, 107], [39, 107], [65, 107],
             [-104, 143], [-78, 143], [-52, 143], [-26, 143], [0, 143],
             [26, 143], [52, 143], [78, 143], [104, 143],
             [-143, 179], [-117, 179], [-91, 179], [-65, 179], [-39, 179]]
    attracts: tiles
  flowers: {per-seat: true, at: [0, 179], attracts: tiles,
            points: [[143, 0], [117, 0], [91, 0], [65, 0], [39, 0], [13, 0], [-13, 0]]}
  melds:
    per-seat: true
    at: [0, 218]
    points: [[-182, 0], [-155.5, 0], [-129, 0], [-97.5, 0], [-71, 0], [-44.5, 0],
             [-13, 0], [13.5, 0], [40, 0], [71.5, 0], [98, 0], [124.5, 0], [156, 0], [182.5, 0]]
    attracts: tiles
  # A kong's fourth tile lies on its set.
  tops: {per-seat: true, at: [0, 212], points: [[-155.5, 0], [-71, 0], [13.5, 0], [98, 0]], reach: 4, attracts: tiles}
  offer: {points: {the last discard: [22, 0]}, reach: 20, attracts: tiles}
containers:
  wall: {at: [-22, 0], accepts: tiles, facing: down, look: nobody}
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
      tops: {at: [0, 279]}
    setup:
      - shuffle: wall
      - {deal: 36, from: wall, to: walls, facing: down}
