pace: {ride: 1}
fork-2: random
