format: 1
about: Six-sided dice with pips, and the polyhedral dice. art/tray.svg is a tray of 260 x 180.
pieces:
  d6:
    die: true
    size: 18
    corner: 3
    faces: {each: {n: 1..6}, name: "{n}", image: "art/d6-{n}.svg"}
  polyhedral:
    each: {sides: [4, 8, 10, 12, 20]}
    key: d{sides}
    die: true
    size: 22
    faces:
      each: {n: "1..{sides}"}
      name: "{n}"
      layers:
        - art/{key}.svg
        - {text: "{n}", frame: [6, 6.5, 10, 9], size: 7, colour: white, bold: true}
