format: 1
about: Wooden pawns, meeples, cubes and discs in the eight seats' colours.
pieces:
  wooden:
    each: {colour: [red, blue, yellow, green, purple, orange, teal, pink]}
    key: "{colour}-{shape}"
    face: art/{key}.svg
    kinds:
      pawn: {fields: {shape: pawn}, size: [16, 26]}
      meeple: {fields: {shape: meeple}, size: 21}
      cube: {fields: {shape: cube}, size: 12}
      disc: {fields: {shape: disc}, size: 16, outline: round}
