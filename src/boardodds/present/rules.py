"""A game's rules in words, for people who are about to play it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from boardodds import limits
from boardodds.errors import counted
from boardodds.game.expressions import Expression
from boardodds.game.house_rules import variant_words
from boardodds.game.model import Game
from boardodds.game.parts import Counter, Hold, Pieces, Rulebook
from boardodds.present.effects import (
    choice_words,
    dice_words,
    effect_words,
    meeting_words,
    square_name,
    square_words,
)
from boardodds.present.expressions import counter_name, expression_words
from boardodds.present.money_rules import card_money, money_sections
from boardodds.present.wording import capital, joined

_OVERSHOOT = {
    "win": "A move past the last square ends on it.",
    "stay": "The last square needs an exact move: one that is too long is not made.",
    "bounce": "A move that is too long reaches the last square, and goes back for the steps that are left.",
    "restart": "A move past the last square takes you back to the start.",
}
_DEALING = {
    "replace": "Put each card back and shuffle before the next is drawn.",
    "reshuffle": "Shuffle it, and again whenever it runs out.",
    "cycle": "Shuffle it once. A drawn card goes to the bottom.",
}
_ENDS = {
    "first": "The game ends when someone finishes.",
    "round": "When someone finishes, that round is played out.",
    "all": "Play goes on while anyone is still playing.",
}


class PrintedCard(NamedTuple):
    deck: str
    name: str
    words: str
    copies: int


def rule_sections(game: Game) -> list[tuple[str, list[str]]]:
    """Each heading, with its paragraphs. The key of the squares is among them."""
    rules, economy = game.rules, game.file.economy
    jail = economy.jail.hold if economy and economy.jail else None  # its rules are with the money's
    sections = [
        ("Setting up", list(_setting_up(game))),
        ("Your turn", list(_turn(rules))),
        ("Meeting a rival", list(_meeting(rules))),
        ("Being held", [_hold(rules, hold) for hold in rules.holds if hold.id != jail]),
        *(
            (f"Choice: {choice.id}", choice_words(rules, choice))
            for choice in rules.choices
            if choice.is_used and choice.fork is None
        ),
        ("Milestones", list(_milestones(rules))),
        ("The end", [] if economy else list(_ending(rules))),
        ("Key to the squares", list(_key(rules))),
        *money_sections(game),
    ]
    return [(heading, paragraphs) for heading, paragraphs in sections if paragraphs]


def printed_cards(game: Game) -> Iterator[PrintedCard]:
    for deck in game.rules.decks:
        for card in deck.cards:
            said = filter(None, [effect_words(game.rules, card.do), card_money(game, deck.id, card.id)])
            yield PrintedCard(deck.id, capital(card.name), " ".join(said) or "Nothing happens.", card.count)


def _words(rules: Rulebook, expression: Expression) -> str:
    return expression_words(rules, expression.tree)


def _setting_up(game: Game) -> Iterator[str]:
    rules = game.rules
    if game.origin.variants:
        yield f"House rules: {'; '.join(variant_words(game, name) for name in game.origin.variants)}."
    if rules.most_seats == 1:
        yield "For one player, or for a team that plays as one."
    elif rules.most_seats < limits.PLAYERS:
        yield f"For up to {rules.most_seats} players."
    elif rules.usual_seats > 1:
        yield f"Usually for {rules.usual_seats} players."
    is_held = rules.start >= rules.squares
    start = f"in “{game.place_names[rules.start]}”" if is_held else f"on {square_name(rules, rules.start)}"
    yield f"Each player puts {counted(rules.pieces.count, 'piece') if rules.pieces else 'a token'} {start}."
    if rules.pieces and rules.pieces.ring:
        yield (
            "Take sides in order round the ring, leaving equal gaps where there is room. The ring’s numbers "
            "are the first player’s. Everyone else counts in the same way from their own side."
        )
    yield from (_counter(rules, number, counter) for number, counter in enumerate(rules.counters))
    for deck in rules.decks:
        cards = counted(sum(card.count for card in deck.cards), "card")
        yield f"The “{deck.id}” deck has {cards}. {_DEALING[deck.mode]}"


def _counter(rules: Rulebook, number: int, counter: Counter) -> str:
    owner = "the table has one count" if counter.shared else "each player keeps a count"
    said = f"{capital(counter_name(rules, number))}: {owner}{' for each square' if counter.by_square else ''}"
    said += f", starting at {counter.start:,}."
    if counter.is_reward:
        return said
    if counter.max < 2**62:
        return f"{said} It stays from {counter.min:,} to {counter.max:,}."
    return f"{said} It never goes below {counter.min:,}."


def _turn(rules: Rulebook) -> Iterator[str]:
    if rules.before_roll:
        yield f"Before each roll: {effect_words(rules, rules.before_roll)}"
    if rules.dice:
        adding = ", and add them up" if len(rules.dice) > 1 else ""
        otherwise = "Unless you are to throw other dice, throw" if len(rules.dice_sets) > 1 else "Throw"
        yield f"{otherwise} {dice_words(rules.dice)}{adding}."
    if rules.pieces:
        yield "Pick one of your pieces that can move. If none can, nothing moves."
    yield effect_words(rules, rules.on_roll) or "Your token stays."
    if rules.on_land or rules.jumps:
        yield "Do what the key says for the square where you land, also after being moved on from another."
    if rules.jumps:
        acts = "acts too" if rules.chain_jumps else "does not act"
        yield f"Go up ladders and down chutes. One that starts where another ends {acts}."
    if rules.links:
        yield "Follow the arrows. A step backwards goes to the lowest-numbered square that leads to yours."
    if rules.overshoot:
        yield _OVERSHOOT[rules.overshoot]
    if again := rules.again:
        said = f"If {_words(rules, again.when)}, roll again afterwards."
        if again.wait:
            said += " The square on which such a throw lands does not act."
        if again.limit:
            said += f" If that happens {counted(again.limit, 'time')} in a row, the last throw is not played"
            said += f", and your turn ends. {effect_words(rules, again.then)}"
        yield said.strip()


def _meeting(rules: Rulebook) -> Iterator[str]:
    if rules.most_seats == 1:
        return
    if rules.pieces:
        yield from _pieces(rules.pieces)
    yield f"{capital(meeting_words(rules, rules.meet))}."
    if set(rules.meet_at.values()) - {rules.meet}:
        yield "The key gives the squares where this differs."
    if rules.on_meet:
        yield f"When you displace a rival: {effect_words(rules, rules.on_meet)}"


def _pieces(pieces: Pieces) -> Iterator[str]:
    yield f"Rivals meet on squares {pieces.first} to {pieces.last}, and never at the start or the finish."
    if pieces.stack:
        yield "Your own pieces may share a square."
    else:
        yield "Your own pieces may share only the start and the finish."
    if pieces.walls and pieces.walls <= pieces.count:
        wall = counted(pieces.walls, "piece")
        yield f"A square with {wall} of one player is a wall: no rival may land on it, or pass it forwards."


def _hold(rules: Rulebook, hold: Hold) -> str:
    name, at = capital(hold.name), square_name(rules, hold.at)
    if hold.release == "rescue":
        return f"{name}: miss your turns until a rival takes your place. You are then free, on {at}."
    if hold.release == "always":
        return f"{name}: on your next turn, roll as usual, moving on from {at}."
    last_try = f", or on try {hold.tries}" if hold.tries else ""
    said = (
        f"{name}: throw on each turn. If {_words(rules, hold.release)}{last_try}, play that throw from {at}."
    )
    return f"{said} It earns no extra roll." if rules.again and not hold.again else said


def _milestones(rules: Rulebook) -> Iterator[str]:
    if rules.milestones:
        yield "Each pays each player once, after a roll."
    for milestone in rules.milestones:
        reached = f"{milestone.value:,} {counter_name(rules, milestone.counter)}"
        yield f"At {reached}: {effect_words(rules, milestone.do) or 'Nothing happens.'}"


def _ending(rules: Rulebook) -> Iterator[str]:
    if rules.endless:
        yield "The rules set no end. Agree on one before you begin."
        return
    ways = []
    if not rules.loop:
        ways.append(
            f"{'all your pieces reach' if rules.pieces else 'you reach'} {square_name(rules, rules.size)}"
        )
    if rules.finish:
        ways.append(f"{_words(rules, rules.finish)} after a roll")
    if ways:
        yield f"You finish when {', or when '.join(ways)}. {_ENDS[rules.ends]}"
    if rules.lose:
        yield f"You are out if {_words(rules, rules.lose)} after a roll that does not finish."
    if rules.rounds:
        yield f"The game {'also ' if ways else ''}ends after {counted(rules.rounds, 'round')}."
    if rules.score:
        among = " among those who are not out" if rules.lose else ""
        yield f"Your score is {_words(rules, rules.score)}. The highest{among} wins; equals share the win."
    elif ways:
        yield "All who have finished share the win." if rules.ends == "round" else "The first to finish wins."


def _key(rules: Rulebook) -> Iterator[str]:
    """Squares that do the same are listed together."""
    alike: dict[str, list[int]] = defaultdict(list)
    for square in range(rules.squares):
        if said := square_words(rules, square):
            alike[" ".join(said)].append(square)
    for words, squares in alike.items():
        named = [
            f"{square} ({rules.names[square]})" if square in rules.names else str(square)
            for square in squares
        ]
        yield f"{joined(named)}: {words}"
    for tag, tagged in rules.tags.items():
        if tagged and list(tagged) not in alike.values():
            yield f"{capital(tag)} squares: {joined([str(square) for square in tagged])}."
