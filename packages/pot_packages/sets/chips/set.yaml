format: 1
about: Poker chips, a dealer button, counters and markers.
pieces:
  chips:
    each: {value: [1, 5, 25, 100, 500]}
    key: chip-{value}
    name: "{value} chip"
    size: 39
    outline: round
    face: art/{key}.svg
  dealer: {name: dealer button, size: 45, outline: round, face: art/dealer.svg}
  tokens:
    each:
      colour:
        red: {ink: "#c23b33", sign: ●}
        blue: {ink: "#2c68b8", sign: ■}
        yellow: {ink: "#a87800", sign: ★}
        green: {ink: "#2c8548", sign: ▲}
    outline: round
    kinds:
      counters:
        key: "{colour}-counter"
        size: 36
        marks: {value: 0}
        face:
          - {shape: round, fill: "{ink}", stroke: "#00000050", line: 0.6}
          - {shape: round, fill: "#fffdf7", stroke: "#00000040", frame: [3.5, 3.5, 29, 29]}
          - {text: "{sign}", frame: [13, 4, 10, 7], size: 5.5, colour: "{ink}"}
          - {mark: value, frame: [6, 10, 24, 18], size: 15, bold: true, colour: "#1f2328"}
      markers:
        key: "{colour}-marker"
        size: 20
        face:
          - {shape: round, fill: "{ink}", stroke: "#00000050", line: 0.6}
          - {shape: round, stroke: "#ffffff70", line: 0.5, frame: [2, 2, 16, 16]}
          - {text: "{sign}", frame: [3, 2.5, 14, 14], size: 10, colour: white}
