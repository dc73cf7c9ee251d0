format: 1
name: Tichu
about: A climbing game for two partnerships, with a dragon, a phoenix and bombs.
rules: rules.md
referee: tichu
aids: {Combinations: combinations.md}
players: 4
# Play goes counter-clockwise.
seats: [{name: South}, {name: East, angle: 270}, {name: North, angle: 180}, {name: West, angle: 90}]
table: {size: 500, colour: "#2c5560"}
upright: true
pieces:
  cards:
    size: [63, 88]
    corner: 3.5
    face: art/{key}.svg
    back: art/back.svg
    in: deck
    kinds:
      dog: {name: Dog}
      mahjong: {name: Mah Jong}
      suits:
        each: {rank: [2..10, J, Q, K, A], suit: [jade, swords, pagodas, stars]}
        key: "{rank}-{suit}"
        name: "{rank} of {suit}"
      phoenix: {name: Phoenix}
      dragon: {name: Dragon}
grids:
  play: {per-seat: true, columns: 15, step: 19, at: [0, 112], reach: 50}
containers:
  deck: {at: [-198, -198], accepts: cards, facing: down, look: nobody}
  beaten: {label: Trick, accepts: cards, facing: up}
  last-six: {per-seat: true, label: Last six, at: [-100, 205], angle: 90, accepts: cards, facing: down,
             draw: owner, look: nobody}
  pass: {per-seat: true, label: "Give to {seat-name}", at: [0, 205], angle: 90, accepts: cards, facing: down,
         draw: owner, look: owner}
  tricks: {per-seat: true, at: [100, 205], angle: 90, accepts: cards, facing: down, look: owner}
setup:
  - shuffle: deck
  - {deal: 8, from: deck, to: hand}
  - {deal: 6, from: deck, to: last-six}
