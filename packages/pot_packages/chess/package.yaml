format: 1
name: Chess
about: Corner the other king.
rules: rules.md
referee: chess
players: 2
seats: [{name: White, colour: "#e9e2d0"}, {name: Black, colour: "#4a4a55"}]
table: {size: [730, 460], colour: "#5b7082"}
upright: true
pieces:
  board: {size: 440, face: art/board.svg, board: true, locked: true}
  men:
    size: 46
    face: art/{key}.svg
    kinds:
      white-king: {at: e1}
      white-queen: {at: d1}
      white-rook: {at: [a1, h1]}
      white-bishop: {at: [c1, f1]}
      white-knight: {at: [b1, g1]}
      white-pawn: {at: a2..h2}
      black-king: {at: e8}
      black-queen: {at: d8}
      black-rook: {at: [a8, h8]}
      black-bishop: {at: [c8, f8]}
      black-knight: {at: [b8, g8]}
      black-pawn: {at: a7..h7}
grids:
  squares: {on: board, columns: 8, rows: 8, step: 50}
  captures: {per-seat: true, columns: 1..3, rows: 5, step: [42, 44], at: [290, 110], attracts: men}
containers:
  white-queens: {label: Queen, supply: white-queen, at: [-322, 105]}
  white-rooks: {label: Rook, supply: white-rook, at: [-262, 105]}
  white-bishops: {label: Bishop, supply: white-bishop, at: [-322, 175]}
  white-knights: {label: Knight, supply: white-knight, at: [-262, 175]}
  black-queens: {label: Queen, supply: black-queen, at: [322, -105], angle: 180}
  black-rooks: {label: Rook, supply: black-rook, at: [262, -105], angle: 180}
  black-bishops: {label: Bishop, supply: black-bishop, at: [322, -175], angle: 180}
  black-knights: {label: Knight, supply: black-knight, at: [262, -175], angle: 180}
