format: 1
about: The 32 German-suited cards.
pieces:
  cards:
    each:
      suit: [hearts, bells, leaves, acorns]
      rank: [7..10, under, over, king, ace]
    key: "{rank}-{suit}"
    name: "{rank} of {suit}"
    size: [56, 88]
    corner: 3.5
    face: art/{key}.svg
    back: art/back.svg
