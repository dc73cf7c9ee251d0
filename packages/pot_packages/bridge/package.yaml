format: 1
name: Bridge
about: Bid a contract with your partner, then make it.
rules: rules.md
players: 4
options:
  colours: [two, four]
seats: [South, West, North, East]
table: {size: 600}
upright: true
pieces:
  cards: {set: french, except: jokers, in: deck}
grids:
  trick: {per-seat: true, points: {the trick: [0, 70]}, reach: 55}
  dummy: {per-seat: true, columns: 4, rows: 6, step: [70, 16], at: [0, 210], reach: 36}
containers:
  deck: {at: [-145, 145], angle: 45, accepts: cards, facing: down, look: nobody}
  tricks: {per-seat: true, at: [245, 250], angle: 90, accepts: cards, facing: down, look: nobody}
setup:
  - shuffle: deck
  - {deal: 13, from: deck, to: hand}
