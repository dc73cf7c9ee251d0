format: 1
name: Duel
about: Summon the creatures of the sea, cast the tides, and sink the other hero.
rules: rules.md
written: rules.txt
players: 2
seats: [{name: Reef, colour: "#e8604c"}, {name: Floe, colour: "#4aa8e0"}]
table: {size: [700, 320], colour: "#0b2238"}
upright: true
pieces:
  seabed: {size: [700, 320], face: art/board.svg, board: true, locked: true}
  hero:
    # The far seat's points turn what starts on them, so its hero and its mana are turned back.
    each: {side: {reef: {n: 1, name: Reef Queen, turn: 0}, floe: {n: 2, name: Floe King, turn: 180}}}
    key: "{side}-hero"
    at: "throne:{n}/the throne"
    angle: "{turn}"
    size: [130, 56]
    corner: 28
    marks: {health: 25, fatigue: 0}
    face:
      - image: art/hero-{n}.svg
      - {mark: health, frame: [88, 14, 32, 24], size: 19, bold: true, colour: white}
      - {text: fatigue, frame: [55, 13, 28, 10], size: 7, colour: "#dcecf2"}
      - {mark: fatigue, frame: [58, 24, 22, 18], size: 14, bold: true, colour: "#dcecf2"}
  mana-pool:
    copies: [{at: "well:1/the well"}, {at: "well:2/the well", angle: 180}]
    size: [104, 44]
    corner: 22
    marks: {mana: 0, limit: 0}
    face:
      - image: art/mana.svg
      - {mark: mana, frame: [8, 10, 28, 24], size: 19, bold: true, colour: "#10284a"}
      - {text: mana, frame: [46, 5, 46, 14], size: 10, bold: true, colour: "#bfe9ff"}
      - {text: of, frame: [50, 21, 16, 15], size: 10, colour: "#bfe9ff"}
      - {mark: limit, frame: [66, 19, 22, 18], size: 14, bold: true, colour: white}
  cards:
    rows: cards.csv
    copies: [{count: "{count}", in: "deck:1"}, {count: "{count}", in: "deck:2"}]
    marks: {health: "{health}", attack: "{attack}"}
    back: art/back.svg
    faces:
      # A minion that cannot attack is turned to its second face. The first has no name for the log to repeat.
      each: {state: {awake: {called: "", veil: ""}, asleep: {called: asleep, veil: art/asleep.svg}}}
      name: "{called}"
      layers:
        - {image: "{art}", frame: [2, 2, 59, 44], fit: cover}
        - {image: "{veil}", if: "{health}", frame: [2, 2, 59, 44]}
        - image: art/{type}.svg
        - {text: "{cost}", frame: [2, 2, 14, 14], size: 12, bold: true, colour: "#10284a"}
        - {text: "{name}", frame: [3.5, 42.5, 56, 9], size: 6.6, bold: true, colour: white}
        - {text: "{text}", if: "{health}", frame: [3.5, 52, 56, 19.5], size: 6.2, colour: "#1a1c2b"}
        - {text: "{text}", unless: "{health}", frame: [5, 53.5, 53, 30], size: 6.6, colour: "#1a1c2b"}
        - {shape: rect, if: "{keywords}", frame: [18.5, 76.5, 26, 9], corner: 4.5, fill: "#14304f"}
        - {text: "{keywords}", frame: [19.5, 76.5, 24, 8.5], size: 6, bold: true, colour: "#ffd76a"}
        - {mark: health, if: "{health}", frame: [47.5, 73, 13, 13], size: 11.5, bold: true, colour: white}
        - {mark: attack, if: "{health}", frame: [2.5, 73, 13, 13], size: 11.5, bold: true, colour: "#2a1a05"}
grids:
  field: {per-seat: true, columns: 6, step: 68, at: [0, 49], attracts: {type: minion}}
  throne: {per-seat: true, points: {the throne: [0, 128]}, attracts: hero}
  well: {per-seat: true, points: {the well: [132, 128]}, attracts: mana-pool}
containers:
  deck: {per-seat: true, at: [246, 100], accepts: cards, facing: down, draw: owner, look: nobody}
  graveyard: {per-seat: true, at: [-246, 100], accepts: cards, facing: up}
  shoal: {label: Fry, supply: fry, at: [-312, 0]}
  rockpool: {label: Starlets, supply: starlet, at: [312, 0]}
setup:
  - shuffle: deck
  - {deal: 4, from: deck, to: hand}
