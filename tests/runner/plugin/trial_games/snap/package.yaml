format: 1
name: Snap
referee: snap
players: 3
seats: [South, West, East]
table: {size: 500}
pieces:
  cards:
    each: {rank: 0..11}
    key: "c{rank}"
    name: "card {rank}"
    back: {shape: rect, fill: blue}
    in: deck
grids:
  spots: {points: {middle: [0, 0]}}
containers:
  deck: {at: [-150, 0], facing: down, look: nobody}
