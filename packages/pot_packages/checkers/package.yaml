format: 1
name: Checkers
about: English draughts. Jump the other side's men, and crown your own.
rules: rules.md
written: rules.txt
players: 2
seats: [{name: Dark, colour: "#4a4a55"}, {name: Light, colour: "#e9e2d0"}]
table: {size: [650, 460], colour: "#35524a"}
upright: true
pieces:
  board: {size: 440, face: art/board.svg, board: true, locked: true}
  men:
    name: "{key} piece"
    size: 42
    outline: round
    faces: [{name: man, image: "art/{key}-man.svg"}, {name: king, image: "art/{key}-king.svg"}]
    kinds:
      dark: {at: [a1, c1, e1, g1, b2, d2, f2, h2, a3, c3, e3, g3]}
      light: {at: [b6, d6, f6, h6, a7, c7, e7, g7, b8, d8, f8, h8]}
grids:
  squares: {on: board, columns: 8, rows: 8, step: 50}
containers:
  captured: {per-seat: true, label: "Taken by {seat-name}", accepts: men, at: [272, 160], size: 72,
             background: art/tray.svg}
