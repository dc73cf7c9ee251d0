format: 1
name: Othello
about: Outflank and flip, and end with the most discs.
rules: rules.md
referee: othello
players: 2
seats: [{name: Black, colour: "#4a4a55"}, {name: White, colour: "#e9e2d0"}]
table: {size: [550, 380], colour: "#3d3230"}
upright: true
pieces:
  board: {size: 360, face: art/board.svg, board: true, locked: true}
  disc:
    size: 34
    outline: round
    faces: [{name: black, image: art/black.svg}, {name: white, image: art/white.svg}]
    copies:
      - {at: [d5, e4], shows: black}
      - {at: [d4, e5], shows: white}
      - {count: 30, in: black-discs, shows: black}
      - {count: 30, in: white-discs, shows: white}
grids:
  squares: {on: board, columns: 8, rows: 1..8, step: 40}
containers:
  black-discs: {owner: 1, accepts: disc, at: [227, 130], size: 60, background: art/tray.svg}
  white-discs: {owner: 2, accepts: disc, at: [-227, -130], angle: 180, size: 60, background: art/tray.svg}
