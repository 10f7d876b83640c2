name: Monopoly
about: A token pays to leave jail at once, unless a variant says otherwise.
source: Names, prices and card effects are from public hobby transcriptions, not from the publisher.
track: loop
size: 40
dice: 2d6
names:
  0: Go
  1: Mediterranean Avenue
  2: Community Chest
  3: Baltic Avenue
  4: Income Tax
  5: Reading Railroad
  6: Oriental Avenue
  7: Chance
  8: Vermont Avenue
  9: Connecticut Avenue
  10: Just Visiting
  11: St. Charles Place
  12: Electric Company
  13: States Avenue
  14: Virginia Avenue
  15: Pennsylvania Railroad
  16: St. James Place
  17: Community Chest
  18: Tennessee Avenue
  19: New York Avenue
  20: Free Parking
  21: Kentucky Avenue
  22: Chance
  23: Indiana Avenue
  24: Illinois Avenue
  25: B&O Railroad
  26: Atlantic Avenue
  27: Ventnor Avenue
  28: Water Works
  29: Marvin Gardens
  30: Go To Jail
  31: Pacific Avenue
  32: North Carolina Avenue
  33: Community Chest
  34: Pennsylvania Avenue
  35: Short Line
  36: Chance
  37: Park Place
  38: Luxury Tax
  39: Boardwalk
tags:
  chance: [7, 22, 36]
  chest: [2, 17, 33]
  station: [5, 15, 25, 35]
  utility: [12, 28]
  brown: [1, 3]
  light-blue: [6, 8, 9]
  pink: [11, 13, 14]
  orange: [16, 18, 19]
  red: [21, 23, 24]
  yellow: [26, 27, 29]
  green: [31, 32, 34]
  dark-blue: [37, 39]
again: {when: doubles, limit: 3, then: {hold: jail}}
holds:
  jail: {name: In Jail, at: 10, release: always}
on_land:
  30: {hold: jail}
  chance: {draw: chance}
  chest: {draw: chest}
on_pass:
  0: {add: {laps: 1}}
counters:
  laps: {}
decks:
  chance:
    mode: cycle
    cards:
      go: {name: On to Go, do: {advance_to: 0}}
      to-5: {name: On to the first station, do: {advance_to: 5}}
      to-11: {name: On to the first pink, do: {advance_to: 11}}
      to-24: {name: On to the last red, do: {advance_to: 24}}
      to-39: {name: On to the last street, do: {advance_to: 39}}
      station: {name: Next station, count: 2, do: {next: station}}
      utility: {name: Next utility, do: {next: utility}}
      back-three: {name: Three back, do: {move: -3}}
      jail: {name: Jailed, do: {hold: jail}}
      pardon: {name: Pardon}
      repairs: {name: Upkeep}
      pay-all: {name: Pay everyone}
      dividend: {name: Share payout}
      fine: {name: Small fine}
      loan: {name: Savings ripen}
  chest:
    mode: cycle
    cards:
      go: {name: On to Go, do: {advance_to: 0}}
      jail: {name: Jailed, do: {hold: jail}}
      pardon: {name: Pardon}
      repairs: {name: Road works}
      birthday: {name: Gifts from everyone}
      bank-error: {name: Windfall}
      doctor: {name: Medical bill}
      stock: {name: Shares sold}
      holiday: {name: Savings paid}
      refund: {name: Tax back}
      insurance: {name: Policy pays}
      hospital: {name: Ward bill}
      school: {name: Tuition}
      consultancy: {name: Odd job}
      prize: {name: Small prize}
      inheritance: {name: Legacy}
economy:
  cash: 1500
  salary: 200
  houses: 32
  hotels: 12
  jail: {hold: jail, fine: 50, release: doubles, tries: 3}
  taxes: {4: 200, 38: 100}
  groups:
    brown: {house: 50}
    light-blue: {house: 50}
    pink: {house: 100}
    orange: {house: 100}
    red: {house: 150}
    yellow: {house: 150}
    green: {house: 200}
    dark-blue: {house: 200}
    station: {kind: station, rents: [25, 50, 100, 200]}
    utility: {kind: utility, rents: [4, 10]}
  deeds:
    1: {group: brown, price: 60, rents: [2, 10, 30, 90, 160, 250]}
    3: {group: brown, price: 60, rents: [4, 20, 60, 180, 320, 450]}
    5: {group: station, price: 200}
    6: {group: light-blue, price: 100, rents: [6, 30, 90, 270, 400, 550]}
    8: {group: light-blue, price: 100, rents: [6, 30, 90, 270, 400, 550]}
    9: {group: light-blue, price: 120, rents: [8, 40, 100, 300, 450, 600]}
    11: {group: pink, price: 140, rents: [10, 50, 150, 450, 625, 750]}
    12: {group: utility, price: 150}
    13: {group: pink, price: 140, rents: [10, 50, 150, 450, 625, 750]}
    14: {group: pink, price: 160, rents: [12, 60, 180, 500, 700, 900]}
    15: {group: station, price: 200}
    16: {group: orange, price: 180, rents: [14, 70, 200, 550, 750, 950]}
    18: {group: orange, price: 180, rents: [14, 70, 200, 550, 750, 950]}
    19: {group: orange, price: 200, rents: [16, 80, 220, 600, 800, 1000]}
    21: {group: red, price: 220, rents: [18, 90, 250, 700, 875, 1050]}
    23: {group: red, price: 220, rents: [18, 90, 250, 700, 875, 1050]}
    24: {group: red, price: 240, rents: [20, 100, 300, 750, 925, 1100]}
    25: {group: station, price: 200}
    26: {group: yellow, price: 260, rents: [22, 110, 330, 800, 975, 1150]}
    27: {group: yellow, price: 260, rents: [22, 110, 330, 800, 975, 1150]}
    28: {group: utility, price: 150}
    29: {group: yellow, price: 280, rents: [24, 120, 360, 850, 1025, 1200]}
    31: {group: green, price: 300, rents: [26, 130, 390, 900, 1100, 1275]}
    32: {group: green, price: 300, rents: [26, 130, 390, 900, 1100, 1275]}
    34: {group: green, price: 320, rents: [28, 150, 450, 1000, 1200, 1400]}
    35: {group: station, price: 200}
    37: {group: dark-blue, price: 350, rents: [35, 175, 500, 1100, 1300, 1500]}
    39: {group: dark-blue, price: 400, rents: [50, 200, 600, 1400, 1700, 2000]}
  cards:
    chance:
      station: {rent_times: 2}
      utility: {rent_throw: 10}
      pardon: {pardon: true}
      repairs: {repairs: {house: 25, hotel: 100}}
      pay-all: {each_player: -50}
      dividend: {cash: 50}
      fine: {cash: -15}
      loan: {cash: 150}
    chest:
      pardon: {pardon: true}
      repairs: {repairs: {house: 40, hotel: 115}}
      birthday: {each_player: 10}
      bank-error: {cash: 200}
      doctor: {cash: -50}
      stock: {cash: 50}
      holiday: {cash: 100}
      refund: {cash: 20}
      insurance: {cash: 100}
      hospital: {cash: -100}
      school: {cash: -50}
      consultancy: {cash: 25}
      prize: {cash: 10}
      inheritance: {cash: 100}
layout:
  colors:
    brown: "#955436"
    light-blue: "#aae0fa"
    pink: "#d93a96"
    orange: "#f7941d"
    red: "#ed1b24"
    yellow: "#fef200"
    green: "#1fb25a"
    dark-blue: "#0072bb"
variants:
  long-jail:
    about: stay in jail until doubles or the third try
    holds: {jail: {release: doubles, tries: 3}}
  collins-long-jail:
    about: stay in jail until doubles or the third try, and roll again after doubles, as Truman Collins counts it
    holds: {jail: {release: doubles, tries: 3, again: true}}
  no-speeding:
    about: three doubles in a row do not lead to jail
    again: {limit: null, then: null}
  no-go-to-jail:
    about: the Go To Jail square does nothing
    on_land: {30: null}
  no-chance-jail:
    about: no Chance card leads to jail
    decks: {chance: {cards: {jail: null}}}
  no-chest-jail:
    about: no Community Chest card leads to jail
    decks: {chest: {cards: {jail: null}}}
  no-chance:
    about: no Chance cards are drawn
    on_land: {chance: null}
  no-chest:
    about: no Community Chest cards are drawn
    on_land: {chest: null}
  doubles-only:
    about: every throw is a double, and earns no extra roll
    dice: [2, 4, 6, 8, 10, 12]
    again: null
    economy: {jail: {release: true}}
  independent-cards:
    about: each card is shuffled straight back
    decks: {chance: {mode: replace}, chest: {mode: replace}}
  ruby-quiz:
    about: as in the Ruby Quiz puzzle, with no extra rolls and 15 Chance cards shuffled straight back
    again: null
    decks: {chance: {mode: replace, cards: {loan: null}}, chest: {mode: replace}}
    economy: {cards: {chance: {loan: null}}}
  seventeen-cards:
    about: decks of 17 cards, with none that leads to Boardwalk
    decks:
      chance: {mode: reshuffle, cards: {to-39: null, blank: {name: Blank, count: 2}}}
      chest: {mode: reshuffle, cards: {blank: {name: Blank}}}
  no-auctions:
    about: unsold deeds stay with the bank
    economy: {auctions: false}
  free-parking:
    about: resting on Free Parking wins the taxes and fines
    economy: {pot: {square: 20}}
  double-salary:
    about: resting on Go pays 2 salaries
    economy: {salaries_on_landing: 2}
  no-rent-in-jail:
    about: players in jail collect no rent
    economy: {jail: {collects_rent: false}}
  uk:
    name: Monopoly, London board
    about: the London names, from Old Kent Road to Mayfair
    names: &london
      1: Old Kent Road
      3: Whitechapel Road
      5: King's Cross Station
      6: The Angel Islington
      8: Euston Road
      9: Pentonville Road
      11: Pall Mall
      13: Whitehall
      14: Northumberland Avenue
      15: Marylebone Station
      16: Bow Street
      18: Marlborough Street
      19: Vine Street
      21: Strand
      23: Fleet Street
      24: Trafalgar Square
      25: Fenchurch Street Station
      26: Leicester Square
      27: Coventry Street
      29: Piccadilly
      31: Regent Street
      32: Oxford Street
      34: Bond Street
      35: Liverpool Street Station
      37: Park Lane
      38: Super Tax
      39: Mayfair
  uk-classic:
    name: Monopoly, London board with the older decks
    about: the London names and the older British cards
    names: *london
    decks:
      chance:
        cards:
          to-5: null
          station: null
          utility: null
          pay-all: null
          to-15: {name: On to the second station, do: {advance_to: 15}}
          road-works: {name: Road works}
          school: {name: Tuition}
          drunk: {name: Larger fine}
          crossword: {name: Puzzle prize}
      chest:
        cards:
          repairs: null
          school: null
          consultancy: null
          holiday: null
          to-1: {name: Back to the first street, do: {goto: 1}}
          fine-or-chance: {name: Fine or Chance}
          interest: {name: Interest}
          premium: {name: Policy due}
    economy:
      cards:
        chance:
          station: null
          utility: null
          pay-all: null
          road-works: {repairs: {house: 40, hotel: 115}}
          school: {cash: -150}
          drunk: {cash: -20}
          crossword: {cash: 100}
        chest:
          repairs: null
          school: null
          consultancy: null
          holiday: null
          fine-or-chance: {cash: -10}
          interest: {cash: 25}
          premium: {cash: -50}
