"""Seeded random games that mix every key, each small enough to solve for its usual seats.

Every one loads, and no roll or turn goes on for ever, but a game may never end. Each has the written policies
`keen`, which is its default, and `moody`, which leaves some choices to chance.
"""

from random import Random

OVERSHOOTS = ("win", "stay", "bounce", "restart")


def random_game(seed):
    """One in three has pieces."""
    return piece_game(seed) if seed % 3 == 2 else table_game(seed)


def table_game(seed):
    """One token a seat, with choices, forks, rivals, milestones and endings."""
    rng = Random(seed)
    size, is_loop = rng.randint(4, 6), rng.random() < 0.3
    game = {
        "track": "loop" if is_loop else "line",
        "size": size,
        "seats": {"usual": rng.choice([1, 2, 2])},
        "dice": rng.choice(["d2", "d3", [[0, 1], [1, 1, 2]], {1: 3, 3: 1}]),
        "tags": {"red": rng.sample(range(size), 2)},
        "params": {"bonus": 1, "prize": [1, 2, 4]},
        "counters": {"coins": {}, "fuel": {"start": 1, "max": 1, "shared": rng.random() < 0.4}},
        "meet": rng.choice(["share", "bump", "swap", "block"]),
    }
    if not is_loop:
        game["overshoot"] = rng.choice(OVERSHOOTS)
    if rng.random() < 0.3:
        game["holds"] = {"cell": {"at": rng.randrange(size), "release": "roll > 1", "tries": 2}}
    if game["seats"]["usual"] == 1 and rng.random() < 0.5:
        game["counters"]["level"] = {"by_square": True, "max": 1}
    _add_squares(rng, game)
    _add_choices(rng, game)
    _add_table_rules(rng, game)
    _add_ending(rng, game)
    return game


def _for_the_seat(rng):
    """An effect that is allowed anywhere."""
    return rng.choice(
        [
            {"add": {"coins": "prize[fuel + bonus]"}},
            {"add": {"coins": -1, "fuel": 1}},
            {"add": {"fuel": -1}},
            {"set": {"fuel": "1 - fuel"}},
            {"miss_turns": 1},
        ]
    )


def _standing(rng, game):
    effects = [
        _for_the_seat(rng),
        _for_the_seat(rng),
        {"rivals": rng.choice([_for_the_seat(rng), {"move": -1}])},
        {"top_rival": rng.choice([_for_the_seat(rng), {"move": 2}, {"goto": 1}])},
    ]
    if "level" in game["counters"]:
        effects.append({"add": {"coins": "prize[level]", "level": 1}})
    return rng.choice(effects)


def _condition(rng):
    return rng.choice(["fuel > 0", "at('red')", "roll == 1", "square <= max_rival(square)", "seat == 1"])


def _effects(rng, game):
    """Its moves never set a square off, so that every roll comes to rest."""
    carrying = [
        {"move": rng.choice([-2, -1, 1, 2, "roll", "last_move"]), "land": False},
        {"goto": rng.choice([0, 2, "turn_start"]), "land": False},
    ]
    if "holds" in game:
        carrying.append({"hold": "cell"})
    effects = [_standing(rng, game), rng.choice(carrying)]
    rng.shuffle(effects)
    if rng.random() < 0.4:
        return [{"if": _condition(rng), "then": effects[0], "else": effects[1]}]
    return effects[: rng.randint(1, 2)]


def _add_squares(rng, game):
    size = game["size"]
    foot, *acting = rng.sample(range(1, size), 3)
    game["on_land"] = {
        acting[0]: [{"choose": "act"}, _standing(rng, game)],
        acting[1]: rng.choice([_effects(rng, game), {"draw": "deck"}]),
    }
    cards = {"one": {"do": _effects(rng, game)}, "two": {"count": 2, "do": {"choose": "act"}}}
    game["decks"] = {"deck": {"cards": cards}}
    if rng.random() < 0.5:
        game["jumps"] = {foot: rng.choice([square for square in range(size) if square != foot])}
    if rng.random() < 0.5:
        game["on_pass"] = {"red": _standing(rng, game)}
    if rng.random() < 0.5:
        fork = rng.randrange(size - 2)
        game["links"] = {fork: rng.sample([fork + 1, rng.randrange(fork + 2, size)], 2)}
    if rng.random() < 0.3:
        game["stops"] = [rng.randrange(1, size)]
    if rng.random() < 0.3:
        game["again"] = {"when": "roll == 1", "limit": 2, "squares": rng.choice(["act", "wait"])}
        game["again"]["then"] = _standing(rng, game)


def _add_choices(rng, game):
    options = {name: {"do": _effects(rng, game)} for name in ("left", "right")}
    options["right"]["when"] = rng.choice([True, _condition(rng)])
    if rng.random() < 0.5:
        options["wait"] = {"name": "Do nothing"}
    game["choices"] = {"act": {"options": options}}
    keen = {"act": {"left": _condition(rng), "right": "fuel"}}
    if rng.random() < 0.4:
        turbo = [{"add": {"fuel": -1}}, {"dice": [2, 3]}, {"leave": True}]
        game["choices"]["gear"] = {"options": {"plain": {}, "turbo": {"when": "fuel > 0", "do": turbo}}}
        game["before_roll"] = {"choose": "gear"}
        keen["gear"] = {"turbo": "square < 3"}
    for fork, ways in game.get("links", {}).items():
        keen[f"fork-{fork}"] = {ways[1]: "fuel"}
    game["policies"] = {"keen": keen, "moody": keen | {"act": "random"}}
    game["policy"] = "keen"


def _add_table_rules(rng, game):
    if rng.random() < 0.3:
        game["meet_at"] = {"red": rng.choice(["share", "bump", "block"])}
    if rng.random() < 0.3:
        game["on_meet"] = _for_the_seat(rng)
    if rng.random() < 0.3:
        game["milestones"] = {"fuel": {1: {"add": {"coins": 5}}}}
        game["counters"]["fuel"]["start"] = 0


def _add_ending(rng, game):
    if game["track"] == "loop" or rng.random() < 0.2:
        game["rounds"] = rng.randint(2, 3)
    if rng.random() < 0.2:
        game["finish"] = "fuel == 1 and at('red')"
    if rng.random() < 0.3:
        game["lose"] = "fuel == 0 and square == 2"
    if "rounds" in game and rng.random() < 0.8:
        game["score"] = rng.choice(["coins", "square + 2 * fuel"])
    elif rng.random() < 0.2:
        game["score"] = "square + fuel"
    game["ends"] = rng.choice(["first", "first", "round", "all"])


def piece_game(seed):
    """Two pieces a seat, with walls, safe squares, a ring, and squares that carry a piece on."""
    rng = Random(seed)
    size = rng.randint(4, 5)
    ring = {"first": 1, "last": size - 1, "ring": 4, "sides": 2}
    game = {
        "size": size,
        "overshoot": rng.choice(["win", "stay", "stay", "bounce"]),
        "seats": {"usual": rng.choice([1, 2, 2, 2])},
        "dice": rng.choice(["d2", "d3", [[0, 1], [0, 1]]]),
        "pieces": {
            "count": 2,
            "common": rng.choice([{}, {"first": 2, "last": 3}, ring]),
            "stack": rng.random() < 0.6,
        },
        "counters": {"coins": {}},
        "meet": rng.choice(["share", "bump", "bump", "block"]),
        "policies": {"keen": {"piece": "10 if captures else -target"}, "moody": {"piece": "random"}},
        "policy": "keen",
    }
    foot, acting = rng.sample(range(1, size), 2)
    effects = [{"roll_again": True}, {"move": 1, "land": False}, {"add": {"coins": "square"}}]
    game["on_land"] = {acting: rng.choice([*effects, {"draw": "deck"}])}
    game["decks"] = {"deck": {"cards": {"on": {"do": effects[1]}, "pay": {"do": effects[2]}}}}
    if game["overshoot"] == "bounce" and game["on_land"][acting] == effects[0]:
        game["overshoot"] = "stay"
    optional = {
        "jumps": {foot: rng.choice([square for square in range(size) if square not in (foot, acting)])},
        "on_roll": {"if": "square > 0 or roll == 2", "then": {"move": "roll"}},
        "on_pass": {2: {"add": {"coins": 1}}},
        "again": {"when": "roll == 2", "limit": 2, "then": {"add": {"coins": -1}}},
        "meet_at": {2: rng.choice(["share", "block"])},
        "on_meet": rng.choice([{"roll_again": True}, {"add": {"coins": 3}}]),
        "ends": rng.choice(["round", "all"]),
    }
    game |= {key: value for key, value in optional.items() if rng.random() < 0.3}
    if rng.random() < 0.5:
        game["pieces"]["walls"] = rng.randint(1, 2)
    if rng.random() < 0.2:
        game |= {"rounds": 3, "score": "progress"}
    return game
