format: 1
about: The 52 French-suited cards and two jokers.
pieces:
  cards:
    size: [63, 88]
    corner: 3.5
    face: art/{key}.svg
    back: art/back.svg
    kinds:
      suits:
        each: {rank: [2..10, J, Q, K, A]}
        kinds:
          clubs: {key: "{rank}C", name: "{rank}♣", fields: {suit: clubs}}
          diamonds: {key: "{rank}D", name: "{rank}♦", fields: {suit: diamonds}}
          spades: {key: "{rank}S", name: "{rank}♠", fields: {suit: spades}}
          hearts: {key: "{rank}H", name: "{rank}♥", fields: {suit: hearts}}
      jokers:
        kinds:
          joker-red: {name: red joker}
          joker-black: {name: black joker}
skins:
  Four colours: {art: art/four-colour}
