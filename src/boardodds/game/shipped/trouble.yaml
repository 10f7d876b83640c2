name: Trouble
about: A six brings a peg out, and pops the die again. Square 0 is home, and four pegs must fill the lane from 29 to 32.
size: 33  # no peg goes to 33: each needs a hole of its own in the lane
overshoot: stay
seats: {usual: 4, max: 4}
pieces:
  count: 4
  common: {first: 1, last: 28, ring: 28, sides: 4}
  stack: false
params:
  lane_end: 32
  full_lane: 122  # 29 + 30 + 31 + 32
again: {when: roll == 6}
on_roll:
  if: square == 0
  then: {if: roll == 6, then: {move: 1}}
  else: {if: square + roll <= lane_end, then: {move: roll}}
finish: progress == full_lane
meet: bump
policy: hunter
policies:
  hunter: {piece: "200 if captures else 100 if square == 0 else 90 if square <= 28 < target else target"}
  runner: {piece: target}
layout:
  places: {0: [3.4, 11.3, 1.6, 1.6]}
  paths:
    1: [[4, 10], [3, 10], [0, 7], [0, 3], [3, 0], [7, 0], [10, 3], [10, 7], [7, 10], [5, 10], [5, 5]]
variants:
  two-pegs:
    about: two pegs each, and a lane of two holes
    size: 31
    pieces: {count: 2}
    params: {lane_end: 30, full_lane: 59}
