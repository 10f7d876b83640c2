name: First Orchard
about: Everyone picks fruit together, before the raven comes. The token is the raven.
size: 6
overshoot: stay
seats: {usual: 1, max: 1}
dice: none
counters:
  red: {start: 4, max: 10}
  green: {start: 4, max: 10}
  blue: {start: 4, max: 10}
  yellow: {start: 4, max: 10}
finish: red + green + blue + yellow == 0
lose: square == 5
on_roll: {draw: die}
decks:
  die:
    cards:
      red: {do: {add: {red: -1}}}
      green: {do: {add: {green: -1}}}
      blue: {do: {add: {blue: -1}}}
      yellow: {do: {add: {yellow: -1}}}
      basket: {do: {choose: fruit}}
      raven: {do: {move: 1}}
choices:
  fruit:
    options:
      red: {when: red > 0, do: {add: {red: -1}}}
      green: {when: green > 0, do: {add: {green: -1}}}
      blue: {when: blue > 0, do: {add: {blue: -1}}}
      yellow: {when: yellow > 0, do: {add: {yellow: -1}}}
policies:
  fullest: {fruit: {red: red, green: green, blue: blue, yellow: yellow}}
  emptiest: {fruit: {red: -red, green: -green, blue: -blue, yellow: -yellow}}
variants:
  slow-raven:
    about: the raven needs six steps
    size: 7
    lose: square == 6
  big:
    about: ten fruit on each tree, two for a basket, and a raven that needs nine steps
    size: 10
    lose: square == 9
    counters: {red: {start: 10}, green: {start: 10}, blue: {start: 10}, yellow: {start: 10}}
    decks: {die: {cards: {basket: {do: [{choose: fruit}, {choose: fruit}]}}}}
