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
  dummy: {per-seat: true, columns: [s, r, q, p, o, n, m, l, k, j, i, h, g, f, e, d, c, b, a], step: 17,
          at: [0, 190], reach: 36}
containers:
  tricks: {per-seat: true, at: [98, 98], accepts: cards, facing: down, look: nobody}
setup:
  - shuffle: box
  - {deal: 13, from: box, to: hand}
