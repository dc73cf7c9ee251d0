format: 1
name: Bridge
about: Bid a contract with your partner, then make it.
rules: rules.md
aids: {Scoring: scoring.md}
players: 4
seats: [South, West, North, East]
table: {size: 520}
upright: true
pieces:
  cards: {set: french, except: jokers, in: box}
grids:
  trick: {per-seat: true, points: {the trick: [0, 70]}, reach: 55}
  dummy: {per-seat: true, columns: 4, rows: 4, step: [68, 16], at: [0, 185], reach: 36}
containers:
  tricks: {per-seat: true, at: [200, 210], angle: 90, accepts: cards, facing: down, look: nobody}
setup:
  - shuffle: box
  - {deal: 13, from: box, to: hand}
