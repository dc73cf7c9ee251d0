format: 1
about: Poker chips and a dealer button.
pieces:
  chips:
    each: {value: [1, 5, 25, 100, 500]}
    key: chip-{value}
    name: "{value} chip"
    size: 39
    outline: round
    face: art/{key}.svg
  dealer: {name: dealer button, size: 45, outline: round, face: art/dealer.svg}
