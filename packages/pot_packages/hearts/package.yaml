format: 1
name: Hearts
about: Dodge the hearts and the queen of spades, or take them all.
rules: rules.md
referee: hearts
players: [4, 3, 5]
seats: [South, West, North, East]
table: {size: 430}
upright: true
pieces:
  cards: {set: french, except: jokers, in: deck}
grids:
  trick: {per-seat: true, points: {the trick: [0, 80]}, reach: 75}
containers:
  deck: {at: [-160, 160], accepts: cards, facing: down, look: nobody}
  tricks: {per-seat: true, at: [45, 172], angle: 90, accepts: cards, facing: down, look: owner}
  pass: {per-seat: true, label: "Pass to {seat-name}", at: [-55, 172], angle: 90, accepts: cards,
         facing: down, draw: owner, look: owner}
setup:
  - shuffle: deck
  - {deal: all, from: deck, to: hand}
variants:
  - when: {players: [3, 5]}
    seats: none
    table: {size: 500, outline: round}
    containers: {deck: {at: [0, 0]}, tricks: {at: [50, 190]}, pass: {at: [-50, 190]}}
    grids: {trick: {points: {the trick: [0, 100]}}}
  - when: {players: 3}
    pieces: {cards: {except: [jokers, 2D]}}
  - when: {players: 5}
    pieces: {cards: {except: [jokers, 2D, 2C]}}
