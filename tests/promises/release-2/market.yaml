name: Market Day
about: Choices, a fork, a stop, rivals, milestones and a score.
track: loop
size: 10
dice: d3
seats: {usual: 2, max: 4}
params: {price: 2, harvest: [1, 2]}
links: {2: [3, 7], 6: 0}
stops: [2]
counters:
  coins: {start: 1, max: 6}
  purse: {shared: true, max: 2}
  visits: {by_square: true, max: 1}
  apples: {}
rounds: 4
score: coins + 2 * (seat == players and round < 3)
before_roll: {choose: pace}
choices:
  pace:
    options:
      walk: {name: Walk}
      ride: {when: coins >= price, do: [{add: {coins: -price, purse: 1}}, {dice: [3, 4]}]}
on_land:
  3: {add: {coins: "harvest[visits]", visits: 1, apples: 1}}
  5: {top_rival: {add: {coins: -1}}}
  7: {set: {coins: coins + purse, purse: 0}}
  8: {if: coins < max_rival(coins), then: {rivals: {add: {coins: -1}}}}
meet: swap
meet_at: {2: share}
on_meet: {add: {apples: 1}}
milestones:
  coins: {3: {add: {apples: 2}}}
policy: thrifty
policies:
  thrifty: {pace: {ride: coins > 3}, fork-2: {7: purse > 0}}
