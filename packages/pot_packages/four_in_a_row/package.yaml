format: 1
name: Four in a row
about: Drop your discs, and line up four before the other player does.
rules: rules.md
written: rules.txt
players: 2
# The players sit side by side, so that discs fall downwards for both.
seats: [{name: Red, colour: "#d22f2a", angle: 0}, {name: Yellow, colour: "#f6c21c", angle: 0}]
table: {size: [600, 380], colour: "#35424d"}
upright: true
pieces:
  frame: {size: [400, 350], face: art/frame.svg, board: true, locked: true}
  discs:
    each: {colour: [red, yellow]}
    name: "{colour} disc"
    size: 41
    outline: round
    face: art/{colour}.svg
    count: 21
    in: "{colour}-discs"
grids:
  slots: {on: frame, columns: 7, rows: 6, step: 46}
containers:
  red-discs: {owner: 1, accepts: red, at: [-247, 120], size: 70, background: art/tray.svg}
  yellow-discs: {owner: 2, accepts: yellow, at: [247, 120], size: 70, background: art/tray.svg}
