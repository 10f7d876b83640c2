name: Two Pegs
size: 7
dice: d2
overshoot: stay
seats: {usual: 2, max: 2}
pieces:
  count: 2
  common: {first: 1, last: 5, ring: 6, sides: 2}
  walls: 2
meet: bump
policies:
  hunter: {piece: 10 * captures + target}
layout:
  places: {0: [0, 1], 7: [6, 1]}
  paths: {1: [[0, 0], [5, 0]]}
