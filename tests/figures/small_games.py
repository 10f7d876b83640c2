"""Games small enough to work out by hand."""

# Each seat tosses a coin for gold, twice.
TOSSES = {
    "name": "Tosses",
    "track": "loop",
    "size": 2,
    "dice": [0, 1],
    "seats": {"usual": 2},
    "counters": {"gold": {}, "gems": {}},
    "on_roll": {"add": {"gold": "roll"}},
    "milestones": {"gold": {2: {"add": {"gems": 4}}}},
    "rounds": 2,
    "score": "gold",
}

# A roll costs one energy. One card in four gives it back, and the others give a point.
REFUNDS = {
    "name": "Refunds",
    "track": "loop",
    "size": 2,
    "dice": "none",
    "params": {"refund": 1},
    "counters": {"energy": {"start": 2, "max": 900}, "points": {"max": 3}},
    "on_roll": [{"add": {"energy": -1}}, {"draw": "luck"}],
    "decks": {
        "luck": {
            "cards": {
                "refund": {"do": {"add": {"energy": "refund"}}},
                "prize": {"count": 3, "do": {"add": {"points": 1}}},
            }
        }
    },
    "milestones": {"points": {1: {"miss_turns": 0}, 2: {"miss_turns": 0}, 3: {"miss_turns": 0}}},
    "finish": "energy == 0",
}

# Work in round 1, as nothing else is open; then work again, or buy a star.
SHOP = {
    "name": "Shop",
    "track": "loop",
    "size": 2,
    "dice": "none",
    "seats": {"usual": 2, "max": 3},
    "params": {"price": 1},
    "counters": {"gold": {}, "stars": {}},
    "on_roll": {"choose": "day"},
    "choices": {
        "day": {
            "options": {
                "work": {"do": {"add": {"gold": 1}}},
                "buy": {"when": "gold >= price", "do": {"add": {"gold": "-price", "stars": 1}}},
            }
        }
    },
    "rounds": 2,
    "score": "stars",
    "policy": "keen",
    "policies": {"keen": {"day": {"buy": 1}}, "thrifty": {"day": {"work": 1}}},
}

# A coin moves the token 1 or 2, and square 1 loses. Half the games are won, in 2 turns.
PIT = {"name": "Pit", "size": 3, "overshoot": "win", "dice": "d2", "lose": "square == 1"}
