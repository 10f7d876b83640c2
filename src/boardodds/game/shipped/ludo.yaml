name: Ludo
about: A six brings a piece out, and rolls again. Square 0 is the yard, and 52 to 56 the home column.
size: 57
overshoot: stay
seats: {usual: 4, max: 4}
pieces:
  count: 4
  common: {first: 1, last: 51, ring: 52, sides: 4}
  walls: 2
again: {when: roll == 6, limit: 3}
on_roll:
  if: square > 0
  then: {move: roll}
  else: {if: roll == 6, then: {move: 1}}
meet: bump
policy: hunter
policies:
  hunter: {piece: "200 if captures else 100 if square == 0 else target"}
  runner: {piece: target}
layout:
  places: {0: [1, 1, 4, 4]}
  paths:
    1: [[1, 6], [5, 6], [6, 5], [6, 0], [8, 0], [8, 5], [9, 6], [14, 6], [14, 8], [9, 8], [8, 9], [8, 14], [6, 14],
        [6, 9], [5, 8], [0, 8], [0, 7], [6, 7]]
variants:
  safe-stars:
    about: no walls, no captures on a star, and another roll for a capture
    pieces: {walls: null}
    tags: {star: [1, 9, 14, 22, 27, 35, 40, 48]}
    meet_at: {star: share}
    on_meet: {roll_again: true}
