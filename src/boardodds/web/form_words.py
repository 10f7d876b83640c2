"""What the studio's forms call each key of a game file. Types, bounds and defaults come from the schema."""

from __future__ import annotations

from typing import Any

Words = dict[str, Any]


def _words(label: str, hint: str = "", **more: Any) -> Words:
    """`options` words each value of a list. `new` is what ticking or adding writes. `noun` is one entry."""
    return {"label": label, "hint": hint, **more}


_MEETINGS = {
    "share": "they share the square",
    "bump": "the rival goes back to the start",
    "swap": "they swap places",
    "block": "the roll is taken back",
}

# By the name of the schema's definition, in the order shown.
FIELDS: dict[str, dict[str, Words]] = {
    "GameFile": {
        "name": _words("Name of the game"),
        "about": _words("A line about it"),
        "track": _words("The track", options={"line": "has an end", "loop": "goes round and round"}),
        "size": _words("Squares"),
        "start": _words("Start on square"),
        "chain_jumps": _words("A chute or ladder may lead straight into another"),
        "layout": _words(""),
        "seats": _words(""),
        "again": _words("A throw can earn another roll", new={"when": "roll == 6"}),
        "decks": _words(
            "",
            "A square, a card or an option draws from a deck with “Draw a card”.",
            noun="deck",
            names=["luck"],
            new={
                "cards": {
                    "card-1": {"name": "Good luck", "do": {"move": 2}},
                    "card-2": {"name": "Bad luck", "do": {"move": -2}},
                }
            },
        ),
        "counters": _words(
            "",
            "A counter is a number that each player carries, such as coins or lives. "
            "Give it a least of 0 if no one may go into debt.",
            noun="counter",
            names=["coins", "gems", "points"],
            keys="word",
            new={},
        ),
        "milestones": _words(
            "",
            "A milestone pays each player once, when a counter reaches a value.",
            noun="counter with milestones",
            keys="counters",
            new={"10": {"roll_again": True}},
            each=_words("", noun="milestone", keys="number", new={"roll_again": True}, place="mover"),
        ),
        "choices": _words(
            "",
            "A choice lets the player pick one option. Offer it with “Make a choice”.",
            noun="choice",
            names=["dare"],
            new={
                "options": {
                    "option-1": {"name": "Stay here"},
                    "option-2": {"name": "Take a short cut", "do": [{"move": 5}, {"miss_turns": 1}]},
                }
            },
        ),
        "holds": _words(
            "",
            "A hold keeps a token beside the track, as a jail does. Send it there with “Go to a hold”.",
            noun="hold",
            names=["jail"],
            new={"at": 0, "release": "roll >= 4", "tries": 3},
        ),
        "meet": _words("When a token lands on a rival", options=_MEETINGS),
        "on_meet": _words("Whoever bumps or swaps a rival also", place="mover"),
        "pieces": _words("Each player has several pieces", new={"count": 2}),
        "finish": _words("A player also finishes when"),
        "lose": _words("A player is out when", compare="<=", amount=0),
        "ends": _words(
            "Once someone finishes",
            options={
                "first": "the game ends",
                "round": "the round is played out",
                "all": "the others play on",
            },
        ),
        "rounds": _words("End after this many rounds", blank="no limit"),
        "score": _words(
            "The winner has the most",
            "A counter, or a sum such as stars * 10 + coins.",
            blank="no score: the first to finish wins",
        ),
        "before_roll": _words("Before each throw", place="early"),
        "on_roll": _words("After each throw", "“roll” stands for the throw."),
    },
    "Layout": {"columns": _words("Squares in a row", blank="to fit")},
    "Seats": {"usual": _words("Usual number of players"), "max": _words("Most players")},
    "Again": {
        "when": _words("Roll again when"),
        "limit": _words("Limit on such throws in a row", blank="none", inline=True),
        "then": _words("The throw that reaches the limit does only this, and ends the turn", needs="limit"),
        "squares": _words("Between the rolls, squares", options={"act": "act", "wait": "do nothing"}),
    },
    "Deck": {
        "mode": _words(
            "A drawn card",
            options={
                "replace": "is shuffled back in",
                "reshuffle": "stays out until the deck is used up",
                "cycle": "goes to the bottom",
            },
        ),
        "cards": _words("", noun="card", titled=True, new={"name": "New card"}),
    },
    "Card": {"count": _words("Copies", inline=True), "do": _words("")},
    "Choice": {"options": _words("", noun="option", titled=True, new={"name": "New option"})},
    "Option": {"when": _words("Offer it only when"), "do": _words("", place="option")},
    "Counter": {
        "start": _words("Starts at"),
        "min": _words("Least", blank="none"),
        "max": _words("Most", blank="none"),
        "shared": _words("One for the whole table, like a pot"),
        "by_square": _words("One for each square"),
    },
    "Hold": {
        "name": _words("Full name"),
        "at": _words("Beside square"),
        "release": _words(
            "A token leaves when",
            words={"always": "its next turn comes", "rescue": "a rival takes its place"},
        ),
        "tries": _words("Or on try number", blank="never"),
        "again": _words("The throw that frees it can earn another roll"),
    },
    "Pieces": {
        "count": _words("Pieces each"),
        "walls": _words("So many together bar the way", blank="never"),
        "stack": _words("A player's pieces may share a square"),
        "common": _words(""),
    },
    "Common": {
        "first": _words("Rivals meet from square"),
        "last": _words("up to square", blank="the end"),
    },
}

# The topics of the Design tab, each with its keys.
TOPICS = {
    "Extra rolls": ["again"],
    "Cards": ["decks"],
    "Counters": ["counters"],
    "Milestones": ["milestones"],
    "Choices": ["choices"],
    "Jails and other holds": ["holds"],
    "Meeting": ["meet", "on_meet"],
    "Pieces": ["pieces"],
    "How the game ends": ["finish", "lose", "rounds", "score", "ends"],
    "Every roll": ["before_roll", "on_roll"],
    "Name, track and players": ["name", "about", "track", "size", "start", "layout", "seats", "chain_jumps"],
}

# `adds` are the buttons that add the effect, each with its first value. `of` is the section that it names.
VERBS: dict[str, Words] = {
    "move": _words(
        "Move", after="squares", signs=["forward", "back"], adds={"Move forward": 2, "Move back": -2}
    ),
    "goto": _words("Go to square", adds={"Go to a square": 0}),
    "miss_turns": _words("Miss", after="turns", adds={"Miss a turn": 1}),
    "roll_again": _words("Roll again", adds={"Roll again": True}),
    "draw": _words("Draw from", of="decks", adds={"Draw a card": None}),
    "add": _words("", of="counters", signs=["Gain", "Lose"], adds={"Gain": 1, "Lose": -1}),
    "choose": _words("Make the choice", of="choices", adds={"Make a choice": None}),
    "hold": _words("Go to the hold", of="holds", adds={"Go to a hold": None}, rare=True),
    "if": _words("If", adds={"Only if…": "roll >= 4"}, rare=True),
    "set": _words("Set", of="counters", adds={"Set a counter": 0}, rare=True),
    "advance_to": _words("Go forward to square", adds={"Go round to a square": 0}, rare=True),
    "next": _words(
        "Go to the next square of the group", of="tags", adds={"Next of a group": None}, rare=True
    ),
    "rivals": _words("Each rival must", adds={"Each rival…": {"miss_turns": 1}}, place="rival", rare=True),
    "top_rival": _words(
        "The leading rival must", adds={"The leader…": {"miss_turns": 1}}, place="rival", rare=True
    ),
    "dice": _words("Throw these dice", adds={"Other dice": "2d6"}, rare=True),
    "leave": _words("Leave any hold", adds={"Leave a hold": True}, rare=True),
}

# Keys that have a control of another sort.
ELSEWHERE = {
    "GameFile": (
        *("overshoot", "dice"),  # under Rules
        *("names", "tags", "jumps", "links", "stops", "on_land", "on_pass", "meet_at"),  # on a square
    ),
    "Layout": ("colors",),
    "Card": ("name",),
    "Option": ("name",),
    "Effect": ("then", "else"),
}

# Keys that only the File tab changes. The forms leave them as they are.
LEFT_TO_THE_FILE = {
    "GameFile": ("format", "source", "params", "policies", "policy", "variants", "economy"),
    "Layout": ("places", "paths", "sides"),
    "Common": ("ring", "sides"),
    "Effect": ("count", "land"),
}
