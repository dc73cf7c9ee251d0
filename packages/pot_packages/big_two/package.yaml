format: 1
name: Big Two
about: Shed your hand in singles, pairs and poker hands. Twos are high.
rules: rules.md
referee: big-two
aids: {Hands: hands.md}
players: [4, 2, 3]
# Play goes counter-clockwise.
seats: [{name: South}, {name: East, angle: 270}, {name: North, angle: 180}, {name: West, angle: 90}]
table: {size: 440}
upright: true
pieces:
  cards: {set: french, except: jokers, in: deck}
grids:
  play: {per-seat: true, columns: 5, step: 30, at: [0, 150], reach: 55}
containers:
  deck: {at: [-40, 0], accepts: cards, facing: down, look: nobody}
  beaten: {label: Played, at: [40, 0], accepts: cards, facing: down}
setup:
  - shuffle: deck
  - {deal: 13, from: deck, to: hand}
variants:
  - when: {players: 2}
    seats: [South, North]
    table: {size: [520, 320]}
    grids: {play: {at: [0, 105]}}
  - when: {players: 3}
    seats: [{}, {angle: 240}, {angle: 120}]
    table: {outline: round}
    setup: [shuffle: deck, {deal: 17, from: deck, to: hand}]
