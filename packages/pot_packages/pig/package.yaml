format: 1
name: Pig
about: Roll as often as you dare, and bank your points before a 1 takes them.
rules: rules.md
written: rules.txt
players: 2..6
options:
  goal: [100, 50, 200]
table: {size: 440, outline: round, colour: "#3b4a63"}
upright: true
pieces:
  tray: {size: 240, outline: round, face: art/tray.svg, board: true, locked: true}
  die:
    die: true
    size: 32
    corner: 5.3
    at: [0, 45]
    faces: {each: {n: 1..6}, name: "{n}", image: "art/die-{n}.svg"}
    shows: 5
  stake:
    name: turn's total
    size: [70, 80]
    at: [0, -25]
    marks: {points: 0}
    face:
      - art/total.svg
      - {mark: points, frame: [8, 56, 54, 20], size: 17, bold: true, colour: "#33161c"}
  bank:
    per-seat: true
    name: "{seat-name}'s bank"
    size: [84, 68]
    at: [0, 168]
    angle: "-{seat-angle}"  # So that every score reads the right way up.
    marks: {score: 0}
    face:
      - art/bank.svg
      - {shape: rect, frame: [17, 21, 37, 29], corner: 8, fill: "{seat-colour}", stroke: "#7a3340", line: 0.7}
      - {shape: rect, frame: [20, 24, 31, 23], corner: 5.5, fill: "#fffaf0"}
      - {mark: score, frame: [21, 24, 29, 17], size: 14, bold: true, colour: "#33161c"}
      - {text: "of {goal}", frame: [21, 40, 29, 6], size: 4.5, colour: "#7a3340"}
grids:  # Rules know a piece by where it lies.
  middle: {points: {die: [0, 45], total: [0, -25]}, attracts: [die, stake]}
  purse: {per-seat: true, points: {bank: [0, 0]}, at: [0, 168], angle: "-{seat-angle}", attracts: bank}
