format: 1
name: Chess
about: Corner the other king.
rules: rules.md
players: 2
seats: [{name: White, colour: "#e9e2d0"}, {name: Black, colour: "#4a4a55"}]
table: {size: [700, 460], colour: "#5b7082"}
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
containers:
  captures: {per-seat: true, at: [285, 150], size: [100, 100], accepts: men}
  white-queens: {label: Queen, supply: white-queen, at: [-315, 105]}
  white-rooks: {label: Rook, supply: white-rook, at: [-255, 105]}
  white-bishops: {label: Bishop, supply: white-bishop, at: [-315, 175]}
  white-knights: {label: Knight, supply: white-knight, at: [-255, 175]}
  black-queens: {label: Queen, supply: black-queen, at: [315, -105], angle: 180}
  black-rooks: {label: Rook, supply: black-rook, at: [255, -105], angle: 180}
  black-bishops: {label: Bishop, supply: black-bishop, at: [315, -175], angle: 180}
  black-knights: {label: Knight, supply: black-knight, at: [255, -175], angle: 180}
