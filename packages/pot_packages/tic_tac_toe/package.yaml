format: 1
name: Tic-tac-toe
about: Three in a row.
rules: rules.md
referee: tic-tac-toe
players: 2
seats: [X, O]
table: {size: [380, 230], colour: "#35424d"}
upright: true
pieces:
  board: {size: 200, face: art/board.svg, board: true, locked: true}
  x: {name: X, size: 46, face: art/x.svg, count: 5, in: crosses}
  o: {name: O, size: 46, face: art/o.svg, count: 5, in: noughts}
grids:
  squares: {on: board, columns: 3, rows: 3, step: 60}
containers:
  crosses: {accepts: x, owner: 1, at: [145, 65]}
  noughts: {accepts: o, owner: 2, at: [-145, -65]}
