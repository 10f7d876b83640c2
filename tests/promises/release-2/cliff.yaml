name: Cliff Path
about: A hold to leave, a way to lose, and a round that is played out.
size: 12
dice: d4
overshoot: win
seats: {usual: 2}
counters:
  slips: {max: 2}
holds:
  cave: {at: 5, release: roll == 4}
before_roll: {if: square == 5, then: {choose: climb}}
choices:
  climb:
    options:
      wait: {}
      scramble: {do: [{leave: true}, {add: {slips: 1}}]}
on_land:
  3: {hold: cave}
  8: {add: {slips: 1}}
lose: slips == 2
ends: round
policy: random
