format: 1
name: Crazy Eights
about: Match the suit or the rank, and be first out of cards. Eights are wild.
rules: rules.md
written: rules.txt
players: [4, 2..5]
table: {size: 370, outline: round, colour: "#27585c"}
upright: true
pieces:
  mat: {size: 310, outline: round, face: art/mat.svg, board: true, locked: true}
  cards: {set: french, except: jokers, in: stock}
  markers:
    each: {suit: [clubs, diamonds, spades, hearts]}
    key: "{suit}-marker"
    name: "{suit}"
    size: 38
    outline: round
    face: art/{suit}.svg
    at: "suits/{suit}"
grids:
  suits:
    points: {clubs: [-63, -82], diamonds: [-22, -100], spades: [22, -100], hearts: [63, -82]}
    attracts: markers
  called: {points: {the called suit: [0, 0]}, attracts: markers}
containers:
  stock: {at: [-72, 0], accepts: cards, facing: down, look: nobody}
  discards: {at: [72, 0], accepts: cards, facing: up}
setup:
  - shuffle: stock
  - {deal: 5, from: stock, to: hand}
  - {deal: 1, from: stock, to: discards}
variants:
  - when: {players: 2}
    setup: [shuffle: stock, {deal: 7, from: stock, to: hand}, {deal: 1, from: stock, to: discards}]
