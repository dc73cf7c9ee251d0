format: 1
name: High card
referee: high-card
players: 2
seats: [South, North]
table: {size: 500}
upright: true
pieces:
  cards:
    each: {rank: 1..9}
    key: "c{rank}"
    name: "card {rank}"
    back: {shape: rect, fill: blue}
    in: deck
grids:
  spots: {points: {south: [0, 60], north: [0, -60], kitty: [150, 0]}}
containers:
  deck: {at: [-150, 0], facing: down, look: nobody}
