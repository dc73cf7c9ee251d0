format: 1
name: Lora
about: A round of small trick and shedding games, with German-suited cards.
rules: rules.md
referee: lora
aids: {Penalties: penalties.md}
players: 4
seats: [South, West, North, East]
table: {size: 460}
upright: true
pieces:
  cards: {set: german, in: deck}
grids:
  trick: {per-seat: true, points: {the trick: [0, 80]}, reach: 75}
  # Cards stay upright from every seat, so these points are a card's length apart both ways.
  run: {points: [[-138, 0], [-46, 0], [46, 0], [138, 0]], reach: 1}
  hearts: {points: {down: [-135, 91], ten: [-135, 0], up: [-135, -91]}, reach: 15}
  bells: {points: {down: [-45, 91], ten: [-45, 0], up: [-45, -91]}, reach: 15}
  leaves: {points: {down: [45, 91], ten: [45, 0], up: [45, -91]}, reach: 15}
  acorns: {points: {down: [135, 91], ten: [135, 0], up: [135, -91]}, reach: 15}
containers:
  deck: {at: [-70, 184], accepts: cards, facing: down, look: nobody}
  tricks: {per-seat: true, at: [168, 196], angle: 90, accepts: cards, facing: down, look: owner}
setup:
  - shuffle: deck
  - {deal: 8, from: deck, to: hand}
