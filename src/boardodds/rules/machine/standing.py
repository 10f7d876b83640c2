"""The verbs that leave the mover's token standing: counters, turns to miss, and effects on rivals."""

from __future__ import annotations

from boardodds.limits import STEPS_IN_ROLL
from boardodds.rules import events as event
from boardodds.rules.machine import rules as verb
from boardodds.rules.machine.formulas import bounded_sum, evaluate
from boardodds.rules.machine.rules import FROM_TAKING_BACK, NONE, Rules
from boardodds.rules.machine.seats import counter_cell, is_playing, progress, rival_of, square_of_seat
from boardodds.rules.machine.table import NOBODY, TOO_MANY_STEPS, Table, fail, record, record_for


def run_standing(rules: Rules, table: Table, effect: int) -> None:
    """Run a whole list that neither moves the mover nor waits for anything."""
    while effect != NONE:
        effect = apply_standing(rules, table, effect)


def apply_standing(rules: Rules, table: Table, effect: int) -> int:
    """Returns the effect that comes next."""
    if rules.verb[effect] == verb.RIVALS:
        for seats_on in range(1, rules.players):
            run_for_rival(rules, table, rival_of(rules, table.mover, seats_on), rules.target[effect])
    elif rules.verb[effect] == verb.TOP_RIVAL:
        run_for_rival(rules, table, top_rival(rules, table), rules.target[effect])
    else:
        return apply_to_actor(rules, table, effect)
    return rules.next[effect]


def apply_to_actor(rules: Rules, table: Table, effect: int) -> int:
    does = rules.verb[effect]
    if does == verb.IF:
        if evaluate(rules, table, rules.amount[effect]):
            return rules.target[effect]
    elif does in (verb.ADD, verb.SET):
        change_counters(rules, table, effect)
    elif does == verb.MISS_TURNS:
        miss_turns(rules, table, evaluate(rules, table, rules.amount[effect]))
    elif does == verb.ROLL_AGAIN:
        table.extra = True
    elif does == verb.DICE:
        table.dice = rules.target[effect]
    elif does == verb.LEAVE and table.cells[table.token] >= rules.squares:
        leave_hold(rules, table)
    return rules.next[effect]


def change_counters(rules: Rules, table: Table, effect: int) -> None:
    """Every amount is worked out before any counter changes."""
    first, until = rules.target[effect], rules.until[effect]
    if until == first + 1:
        change_counter(
            rules, table, effect, rules.changed[first], evaluate(rules, table, rules.change[first])
        )
        return
    for change in range(first, until):
        table.amounts[change - first] = evaluate(rules, table, rules.change[change])
    for change in range(first, until):
        change_counter(rules, table, effect, rules.changed[change], table.amounts[change - first])


def change_counter(rules: Rules, table: Table, effect: int, counter: int, amount: int) -> None:
    cell = counter_cell(rules, table, counter)
    old = table.cells[cell]
    wanted = bounded_sum(old, amount) if rules.verb[effect] == verb.ADD else amount
    new = table.cells[cell] = min(max(wanted, rules.least[counter]), rules.most[counter])
    if new != wanted:
        record(table, event.CLIPPED, 2 * counter + (1 if wanted > new else 0))
    if table.noted[event.COUNTER + counter] and new != old:
        gain, source = bounded_sum(new, -old), source_of(rules, table, effect)
        record_for(table, event.COUNTER + counter, gain, table.actor, source)


def miss_turns(rules: Rules, table: Table, turns: int) -> None:
    if turns > table.cells[rules.misses + table.actor]:
        table.cells[rules.misses + table.actor] = turns
        record(table, event.MISS, turns)


def leave_hold(rules: Rules, table: Table) -> None:
    record(table, event.LEAVE, table.cells[table.token])
    place_seat(rules, table, table.mover, table.square)


def place_seat(rules: Rules, table: Table, seat: int, place: int) -> None:
    """Put a seat's one token on a place, with no tries made."""
    table.cells[seat] = place
    table.cells[rules.tries_made + seat] = 0


def source_of(rules: Rules, table: Table, effect: int) -> int:
    source = rules.source[effect]
    return source + table.acting if source >= rules.first_square_source else source


# Rivals.


def standing_of(rules: Rules, table: Table, seat: int) -> int:
    """A seat's score, or in a game with none, its progress."""
    if rules.score == NONE:
        return progress(rules, table, seat)
    actor, square = table.actor, table.square
    table.actor, table.square = seat, square_of_seat(rules, table, seat)
    score = evaluate(rules, table, rules.score)
    table.actor, table.square = actor, square
    return score


def top_rival(rules: Rules, table: Table) -> int:
    """Of equals, the first from the mover's left."""
    top, highest = NOBODY, 0
    for seats_on in range(1, rules.players):
        rival = rival_of(rules, table.mover, seats_on)
        if is_playing(rules, table, rival):
            standing = standing_of(rules, table, rival)
            if top == NOBODY or standing > highest:
                top, highest = rival, standing
    return top


def run_for_rival(rules: Rules, table: Table, rival: int, effect: int) -> None:
    if rival == NOBODY or not is_playing(rules, table, rival):
        return
    square = table.square
    table.actor, table.square = rival, square_of_seat(rules, table, rival)
    while effect != NONE:
        if rules.verb[effect] >= verb.MOVE:
            shift_rival(rules, table, rules.verb[effect], evaluate(rules, table, rules.amount[effect]))
            effect = rules.next[effect]
        else:
            effect = apply_to_actor(rules, table, effect)
    table.actor, table.square = table.mover, square


def shift_rival(rules: Rules, table: Table, does: int, amount: int) -> None:
    """It leaves any hold, sets nothing off, and is never carried onto the last square."""
    if does == verb.GOTO:
        square = on_the_board(rules, amount)
    elif amount == 0:
        return
    elif amount < 0:
        square = steps_back(rules, table, table.square, -amount)
    elif rules.has_links:
        square = steps_short_of_the_end(rules, table, amount)
    elif rules.end == NONE:
        square = on_the_board(rules, table.square + amount % rules.size)
    else:
        square = on_the_board(rules, table.square + min(amount, rules.size))
    table.square = square - 1 if square == rules.end else square
    place_seat(rules, table, table.actor, table.square)
    record(table, event.MOVED, table.square)


def steps_short_of_the_end(rules: Rules, table: Table, steps: int) -> int:
    square = table.square
    while steps and rules.link[square] != rules.end and may_step(table):
        square, steps = rules.link[square], steps - 1
    return square


# The lie of the board.


def on_the_board(rules: Rules, square: int) -> int:
    if 0 <= square < rules.squares:
        return square
    if rules.end == NONE:
        return square % rules.size
    return 0 if square < 0 else rules.end


def steps_back(rules: Rules, table: Table, square: int, steps: int) -> int:
    if not rules.has_links:
        return on_the_board(rules, square - steps)
    while steps and rules.link_back[square] != NONE and may_step(table):
        square, steps = rules.link_back[square], steps - 1
    return square


def may_step(table: Table) -> bool:
    """Count one more square that this roll visits."""
    table.steps += 1
    if table.steps > STEPS_IN_ROLL:
        fail(table, TOO_MANY_STEPS, 0, table.square)
    return not table.fault


# Taking back.


def copy_position(rules: Rules, table: Table, copy: int) -> None:
    for cell in range(rules.position_size):
        table.cells[copy + cell] = table.cells[cell]


def take_back(rules: Rules, table: Table, copy: int) -> None:
    """Go back to a copy of the position. Counters are seen to give back what they gained."""
    for cell in range(rules.position_size):
        was, now = table.cells[copy + cell], table.cells[cell]
        table.cells[cell] = was
        if was != now and cell >= rules.counters:
            seat = table.mover if rules.seat_of[cell] == NOBODY else rules.seat_of[cell]
            kind = event.COUNTER + rules.counter_of[cell]
            record_for(table, kind, bounded_sum(was, -now), seat, FROM_TAKING_BACK)
