format: 1
name: Bridge
about: Bid a contract with your partner, then make it.
rules: rules.md
referee: bridge
aids: {Scoring: scoring.md}
players: 4
seats: [South, West, North, East]
table: {size: 480}
upright: true
pieces:
  cards: {set: french, except: jokers, in: box}
grids:
  trick: {per-seat: true, points: {the trick: [0, 72]}, reach: 55}
  row: {per-seat: true, columns: 19, step: 17, at: [0, 190], reach: 36}
  # Only the rules lay cards on these two: dummy by suits, and the trick beyond it.
  dummy: {per-seat: true, columns: [d, c, b, a], rows: 13, step: [70, 17], at: [0, 92], reach: 1, attracts: []}
  opposite: {per-seat: true, points: [[0, -30], [-72, -102], [0, -174], [72, -102]], reach: 1, attracts: []}
containers:
  tricks: {per-seat: true, at: [194, 194], accepts: cards, facing: down, look: nobody}
setup:
  - shuffle: box
  - {deal: 13, from: box, to: hand}
