format: 1
name: Xiangqi
about: Chinese chess, with cannons, a river and a palace.
rules: rules.md
referee: xiangqi
players: 2
seats: [{name: Red, colour: red}, {name: Black, colour: "#4a4a55"}]
table: {size: [730, 505], colour: "#3d3230"}
upright: true
pieces:
  board: {size: [440, 485], face: art/board.svg, board: true, locked: true}
  men:
    size: 40
    outline: round
    face: art/{key}.svg
    kinds:
      red-general: {at: e1}
      red-advisor: {at: [d1, f1]}
      red-elephant: {at: [c1, g1]}
      red-horse: {at: [b1, h1]}
      red-chariot: {at: [a1, i1]}
      red-cannon: {at: [b3, h3]}
      red-soldier: {at: [a4, c4, e4, g4, i4]}
      black-general: {at: e10}
      black-advisor: {at: [d10, f10]}
      black-elephant: {at: [c10, g10]}
      black-horse: {at: [b10, h10]}
      black-chariot: {at: [a10, i10]}
      black-cannon: {at: [b8, h8]}
      black-soldier: {at: [a7, c7, e7, g7, i7]}
grids:
  points: {on: board, columns: 9, rows: 10, step: 45}
  captures: {per-seat: true, columns: 1..3, rows: 5, step: 42, at: [292, 135], attracts: men}
