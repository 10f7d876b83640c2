"""Rules that do nothing, or less than they seem to, as far as the file itself shows it."""

from __future__ import annotations

from collections.abc import Iterator

from boardodds.analysis.sightings import Sightings
from boardodds.errors import listing, quote
from boardodds.game.model import Game
from boardodds.game.parts import MOVES, Effect, Rulebook, every_effect
from boardodds.game.signs import may_be_negative
from boardodds.rules import events as event


def idle_rules(game: Game, seen: Sightings) -> Iterator[str]:
    yield from _of_moving(game)
    yield from _of_the_start(game.rules, seen)
    yield from _of_choices(game)
    yield from _of_counters(game)
    yield from _of_meeting(game)
    yield from _of_endings(game.rules)


def _of_moving(game: Game) -> Iterator[str]:
    rules = game.rules
    if not rules.chain_jumps and (
        chained := [f"{a} to {b}" for a, b in rules.jumps.items() if b in rules.jumps]
    ):
        yield f"a jump ends on another, which then does not act: {listing(chained)}"
    if rules.loop and game.file.overshoot:
        yield "`overshoot` does nothing on a loop"
    if rules.again and rules.again.then and rules.again.limit is None:
        yield "`again.then` never runs without `again.limit`"
    lists = {"`on_roll`": rules.on_roll} | {f"square {n}": effects for n, effects in rules.on_land.items()}
    lists |= {f"the card {quote(card.id)}": card.do for deck in rules.decks for card in deck.cards}
    lists |= {f"the option {quote(o.id)}": o.do for choice in rules.choices for o in choice.options}
    for owner, effects in lists.items():
        if any(move.land for move in [effect for effect in effects if effect.verb in MOVES][:-1]):
            yield f"`land` matters only on the last move of a list, and {owner} moves again after it"
    for hold in rules.holds:
        if isinstance(hold.release, str) and (hold.tries or hold.again):
            yield f"`tries` and `again` do nothing in {quote(hold.id)}, whose release is no condition"
    if not rules.holds and any(effect.verb == "leave" for effect in rules.effects()):
        yield "`leave` does nothing in a game with no holds"


def _of_the_start(rules: Rulebook, seen: Sightings) -> Iterator[str]:
    start, why = rules.start, "starting on a square does not make it act"
    never_back = not _may_come_back(rules) or (seen.is_complete and start not in seen.values(event.ARRIVE))
    if start in rules.jumps and (never_back or (seen.is_complete and start not in seen.values(event.JUMP))):
        yield f"the jump from {start} is never taken: {why}"
    if rules.on_land.get(start) and never_back:
        yield f"`on_land` never runs on {start}: {why}, and nothing leads back there"


def _may_come_back(rules: Rulebook) -> bool:
    """Whether a move could end on the start, or behind it."""
    if rules.loop or rules.overshoot in ("bounce", "restart"):
        return True
    ends = [*rules.jumps.values(), *(end for onward in rules.links.values() for end in onward)]
    ends += [hold.at for hold in rules.holds]
    if any(end <= rules.start for end in ends):
        return True
    shifts = (shift for effect in rules.effects() for shift in every_effect(effect.on_rivals))
    own = (effect for effects in rules.effect_lists() for effect in every_effect(effects))
    return any(_may_go_back(effect, rules) for effect in (*own, *shifts))


def _may_go_back(effect: Effect, rules: Rulebook) -> bool:
    if effect.value is None:
        return False
    tree = effect.value.tree
    if effect.verb == "goto":
        return tree.kind != "number" or tree.value <= rules.start
    return effect.verb == "move" and may_be_negative(tree, rules)


def _of_choices(game: Game) -> Iterator[str]:
    rules = game.rules
    for choice in rules.choices:
        if not choice.is_used:
            yield f"nothing uses the choice {quote(choice.id)}; add `choose: {choice.id}` where it is made"
    if not rules.has_choices and (rules.policies or "policy" in game.file.model_fields_set):
        yield "policies do nothing in a game with no choice to make"
    scores = [score for policy in rules.policies.values() for score in policy.expressions()]
    read = {name for expression in (*rules.expressions, *scores) for name in expression.params}
    if unread := [quote(name) for name in game.file.params if name not in read]:
        yield f"no expression reads the parameter {listing(unread)}"


def _of_counters(game: Game) -> Iterator[str]:
    rules = game.rules
    changes = [change for effect in rules.effects() for change in effect.changes]
    lowered = {number for number, amount in changes if may_be_negative(amount.tree, rules)}
    for number, (name, written) in enumerate(game.file.counters.items()):
        counter = rules.counters[number]
        if number in lowered and not counter.is_reward and written.min is None and written.max is None:
            yield (
                f"a rule can lower {quote(name)}, which has no `min` and so stops at 0; "
                "write `min: 0` if that is meant, or a lower `min`"
            )
        values = [milestone.value for milestone in rules.milestones if milestone.counter == number]
        if too_high := [f"{value:,}" for value in values if value > counter.max]:
            yield f"{quote(name)} stops at {counter.max:,}, short of the milestone at {listing(too_high)}"
        elif values and number not in dict(changes):
            yield f"{quote(name)} has milestones, but no rule changes it"


def _of_meeting(game: Game) -> Iterator[str]:
    rules, pieces = game.rules, game.rules.pieces
    if rules.most_seats == 1:
        if keys := _keys_for_rivals(rules):
            yield f"this game seats one player, so it has no use for {listing(map(quote, keys))}"
        return
    if rules.on_meet and {"bump", "swap"}.isdisjoint((rules.meet, *rules.meet_at.values())):
        yield "`on_meet` never runs: no square bumps or swaps"
    if set(rules.meet_at.values()) == {rules.meet}:
        yield f"`meet_at` does nothing: `meet` is {rules.meet} already"
    if pieces is None:
        return
    common = set(range(pieces.first, pieces.last + 1)) - {rules.start, rules.size}
    if apart := sorted(set(rules.meet_at) - common):
        yield f"`meet_at` does nothing on {listing(apart)}, where rivals never meet"
    if pieces.walls and pieces.walls > pieces.count:
        yield f"no wall can form: it takes {pieces.walls} pieces, and a seat has {pieces.count}"
    elif pieces.walls and pieces.walls > 1 and not pieces.stack:
        yield f"no wall can form: it takes {pieces.walls} pieces, and they do not stack"
    if game.file.pieces and game.file.pieces.common.model_fields_set and not rules.tokens_meet:
        yield "`pieces.common` does nothing while rivals share squares; give the game `meet` or `walls`"


def _keys_for_rivals(rules: Rulebook) -> list[str]:
    verbs = {effect.verb for effect in rules.effects()}
    used = {
        "meet": rules.meet != "share",
        "meet_at": rules.meet_at,
        "on_meet": rules.on_meet,
        "walls": rules.pieces and rules.pieces.walls,
        "rivals": "rivals" in verbs,
        "top_rival": "top_rival" in verbs,
        "shared": any(counter.shared for counter in rules.counters),
        "ends": rules.ends != "first",
    }
    return [key for key, is_used in used.items() if is_used]


def _of_endings(rules: Rulebook) -> Iterator[str]:
    none_finish = rules.loop and not rules.finish
    if rules.endless and rules.score:
        yield "`score` decides no winner, because the game never ends; add `rounds` or `finish`"
    if none_finish and not (rules.endless or rules.score):
        yield "no one can win, because nothing finishes a token; add `score` or `finish`"
    if none_finish and rules.ends != "first":
        yield "`ends` does nothing, because nothing finishes a token"
