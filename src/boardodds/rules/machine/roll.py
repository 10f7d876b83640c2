"""The rules: what one roll does to the table.

Play stands still only where it waits: for a throw, a card, or a choice that no written policy makes.
`advance` takes that outcome and plays on to the next wait. A roll goes like this:

    before_roll → the throw → a try in a hold → extra rolls → a piece → on_roll
    → the token arrives and its square acts, for as long as it is moved on → rest (see `turns`)
"""

from __future__ import annotations

from boardodds.rules import events as event
from boardodds.rules.machine.choosing import UNDECIDED, decide, take_piece
from boardodds.rules.machine.formulas import holds
from boardodds.rules.machine.lists import run_list
from boardodds.rules.machine.moving import follow_links, jump
from boardodds.rules.machine.rules import ALWAYS, JUMP, NONE, Rules
from boardodds.rules.machine.runaway import PATIENCE, watch_for_loop
from boardodds.rules.machine.seats import survey_rivals
from boardodds.rules.machine.standing import copy_position, leave_hold, may_step
from boardodds.rules.machine.table import (
    DRAW,
    FIRST_CHOICE,
    FOOT,
    FORK,
    MISSED_TURN,
    NOTHING,
    PIECE,
    READY,
    THROW,
    Table,
    record,
    record_for,
    wait_for,
)
from boardodds.rules.machine.turns import miss_turn, rest


def advance(rules: Rules, table: Table, outcome: int) -> None:
    """`outcome` is the number of a throw, of a card, or of an option among those that are open."""
    table.rested = table.turn_over = table.round_over = False
    table.recorded = table.steps = table.laps = 0
    table.actor, table.token = table.mover, table.mover * rules.pieces + table.piece
    if table.awaits == MISSED_TURN:
        miss_turn(rules, table)
        return
    if rules.has_pieces:
        survey_rivals(rules, table)
    while True:
        take_outcome(rules, table, outcome)
        play_on(rules, table)
        if table.awaits < FIRST_CHOICE or table.fault:
            return
        outcome = decide(rules, table)
        if outcome == UNDECIDED:
            return


def take_outcome(rules: Rules, table: Table, outcome: int) -> None:
    """End the wait, and see what is to be done next."""
    awaited, table.awaits, table.todo = table.awaits, NOTHING, NONE
    if awaited == THROW:
        throw(rules, table, outcome)
    elif awaited == READY:
        table.todo = rules.before_roll
    elif awaited == DRAW:
        table.todo = rules.card[rules.first_card[table.which] + outcome]
    elif awaited == FOOT:
        if outcome != NONE:
            jump(table, outcome)
    elif outcome == NONE:
        record_for(table, event.NOTHING_OPEN, 0, table.mover, table.which)
    else:
        choose(rules, table, awaited, table.cells[rules.options + outcome])


def throw(rules: Rules, table: Table, number: int) -> None:
    place = table.cells[table.token]
    table.thrown, table.throw = True, rules.throw_row[rules.first_throw[table.which] + number]
    table.began = table.anchor = place
    if rules.may_block and not rules.has_pieces:
        copy_position(rules, table, rules.at_the_throw)

    may_earn = True
    if place >= rules.squares:
        hold = place - rules.squares
        if rules.release[hold] != ALWAYS:
            released = holds(rules, table, rules.release[hold])
            if not released and stays_for_another_try(rules, table, place):
                return
            may_earn = released and rules.earns_again[hold] != 0
        leave_hold(rules, table)

    table.todo = rules.on_roll
    if not (may_earn and holds(rules, table, rules.again_when)):
        table.streak = 0
    elif table.streak + 1 == rules.again_limit:
        record(table, event.LIMIT, table.streak + 1)
        table.streak, table.last, table.todo = 0, True, rules.again_then
    else:
        table.extra, table.waits = True, rules.again_waits
        if rules.again_limit != NONE:
            table.streak += 1

    if rules.has_pieces:
        table.arrived = True  # until a piece is chosen, none has anywhere to arrive
        if not table.last:
            table.todo = NONE
            wait_for(table, PIECE, rules.choices - 1)
        elif rules.may_block:  # so that like states are equal
            copy_position(rules, table, rules.at_the_throw)


def stays_for_another_try(rules: Rules, table: Table, hold: int) -> bool:
    tries, made = rules.tries[hold - rules.squares], rules.tries_made + table.mover
    if table.cells[made] + 1 == tries:
        record(table, event.LAST_TRY, hold)
        return False
    if tries != NONE:
        table.cells[made] += 1
    record(table, event.FAILED_TRY, hold)
    return True


def choose(rules: Rules, table: Table, kind: int, option: int) -> None:
    if kind == PIECE:
        take_piece(rules, table, option)
        record_for(table, event.CHOSE, table.square, table.mover, table.which)
        if rules.may_block:
            copy_position(rules, table, rules.at_the_throw)
        table.began = table.anchor = table.square
        table.arrived, table.todo = False, rules.on_roll
        return
    record_for(table, event.CHOSE, option, table.mover, table.which)
    leads_to = rules.option_do[rules.first_option[table.which] + option]
    if kind == FORK:
        follow_links(rules, table, leads_to)
    else:
        table.todo = leads_to


def play_on(rules: Rules, table: Table) -> None:
    """Run the list. If it moved the token, the token arrives and that square's list runs."""
    while True:
        run_list(rules, table)
        if table.awaits != NOTHING or table.fault:
            return
        if not table.thrown:
            wait_for(table, THROW, table.dice)
            return

        place = table.cells[table.token]
        if place >= rules.squares:
            arrive(table, place)
        elif table.moved:
            arrive(table, place)
            if table.lands and not table.waits:
                let_square_act(rules, table)
            table.moved, table.lands, table.owed = 0, False, False
        elif table.owed and table.wasted and (table.last or not table.extra):
            table.owed = False
            let_square_act(rules, table)

        if table.todo == NONE:
            rest(rules, table)
            return
        if may_step(table) and table.steps > PATIENCE:
            watch_for_loop(rules, table)


def arrive(table: Table, place: int) -> None:
    if table.arrived:
        record(table, event.TRANSIT, table.anchor)
    record(table, event.ARRIVE, place)
    table.anchor, table.arrived = place, True


def let_square_act(rules: Rules, table: Table) -> None:
    table.acting = table.square
    table.todo = rules.on_jump_land[table.square] if table.moved == JUMP else rules.on_land[table.square]
