format: 1
name: Lora
about: A round of small trick and shedding games, with German-suited cards.
rules: rules.md
aids: {Penalties: penalties.md}
players: 4
seats: [South, West, North, East]
table: {size: 430}
upright: true
pieces:
  cards: {set: german, in: deck}
grids:
  trick: {per-seat: true, points: {the trick: [0, 80]}, reach: 75}
containers:
  deck: {at: [-165, 160], accepts: cards, facing: down, look: nobody}
  tricks: {per-seat: true, at: [0, 175], angle: 90, accepts: cards, facing: down, look: owner}
setup:
  - shuffle: deck
  - {deal: 8, from: deck, to: hand}
