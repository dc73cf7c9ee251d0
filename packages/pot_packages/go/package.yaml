format: 1
name: Go
about: Surround more of the board.
rules: rules.md
referee: go
players: 2
options:
  size: [19, 13, 9]
seats: [{name: Black, colour: "#4a4a55"}, {name: White, colour: "#e9e2d0"}]
table: {size: [700, 482], colour: "#4a5240"}
upright: true
pieces:
  board: {size: 462, face: "art/board-{size}.svg", board: true, locked: true}
  stones:
    each: {colour: [black, white]}
    name: "{colour} stone"
    size: 21.5
    outline: round
    faces:
      - art/{colour}.svg
      - {name: dead, image: "art/{colour}-dead.svg"}
      - {name: territory, image: "art/{colour}-territory.svg"}
grids:
  points: {on: board, columns: [A..H, J..T], rows: "{size}", step: 22}
containers:
  black-bowl: {supply: black, owner: 1, at: [290, 165], size: 90, outline: round,
               background: art/black-bowl.svg}
  white-bowl: {supply: white, owner: 2, at: [-290, -165], angle: 180, size: 90, outline: round,
               background: art/white-bowl.svg}
  prisoners: {per-seat: true, accepts: stones, at: [290, 55], size: 70, outline: round,
              background: art/lid.svg}
variants:
  - when: {size: 13}
    table: {size: [570, 350]}
    pieces: {board: {size: 330}}
    grids: {points: {columns: [A..H, J..N]}}
    containers: {black-bowl: {at: [225, 105]}, white-bowl: {at: [-225, -105]}, prisoners: {at: [225, 0]}}
  - when: {size: 9}
    table: {size: [480, 262]}
    pieces: {board: {size: 242}}
    grids: {points: {columns: [A..H, J]}}
    containers: {black-bowl: {at: [180, 65]}, white-bowl: {at: [-180, -65]}, prisoners: {at: [180, -40]}}
