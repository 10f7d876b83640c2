"""Which options are open, and which of them a written policy takes."""

from __future__ import annotations

from boardodds.rules import events as event
from boardodds.rules.machine.formulas import evaluate
from boardodds.rules.machine.lists import run_list
from boardodds.rules.machine.rules import AT_RANDOM, FIRST_OPEN, NONE, Rules
from boardodds.rules.machine.seats import is_barred
from boardodds.rules.machine.standing import copy_position, take_back
from boardodds.rules.machine.table import NOTHING, PIECE, Table, record_for

UNDECIDED = -2


def offer_options(rules: Rules, table: Table) -> None:
    """List the open options, by number. For `piece`, those are the mover's pieces that can move."""
    table.open = 0
    if table.awaits == PIECE:
        offer_pieces(rules, table)
    else:
        first = rules.first_option[table.which]
        for option in range(rules.first_option[table.which + 1] - first):
            when = rules.option_when[first + option]
            if when == NONE or evaluate(rules, table, when):
                offer(rules, table, option, option)


def offer(rules: Rules, table: Table, option: int, label: int) -> None:
    record_for(table, event.OPEN, label, table.mover, table.which)
    table.cells[rules.options + table.open] = option
    table.open += 1


def offer_pieces(rules: Rules, table: Table) -> None:
    """The highest first. Pieces on one square are one option."""
    previous = rules.end
    for piece in range(rules.pieces):
        take_piece(rules, table, piece)
        square = table.square
        if square != previous:
            table.targets[table.open] = try_piece(rules, table)
            if table.targets[table.open] != NONE:
                offer(rules, table, piece, square)
        previous = square
    take_piece(rules, table, 0)
    table.awaits = PIECE


def take_piece(rules: Rules, table: Table, piece: int) -> None:
    table.piece, table.token = piece, table.mover * rules.pieces + piece
    table.square = table.cells[table.token]


def try_piece(rules: Rules, table: Table) -> int:
    """Where `on_roll` would take the piece, or NONE if it may not move. The table is left as it was."""
    square, extra, recorded, steps = table.square, table.extra, table.recorded, table.steps
    if rules.trial_changes_counters:
        copy_position(rules, table, rules.before_the_move)
    table.awaits, table.todo = NOTHING, rules.on_roll
    run_list(rules, table)
    target, can_move = table.square, table.moved != 0 and not table.walled
    if rules.trial_changes_counters:
        take_back(rules, table, rules.before_the_move)
    table.square = table.cells[table.token] = square
    table.extra, table.recorded, table.steps = extra, recorded, steps
    table.moved = table.last_move = 0
    table.lands = table.wasted = table.walled = False
    return target if can_move and not is_barred(rules, table, target) else NONE


def decide(rules: Rules, table: Table) -> int:
    """The position, among the open options, of the one to take. NONE if none is open."""
    offer_options(rules, table)
    if table.open == 0:
        return NONE
    if table.open == 1:
        return 0
    taken = UNDECIDED if table.asked >> table.mover & 1 else preferred(rules, table)
    if taken == UNDECIDED:
        for slot in range(table.open, rules.most_options):  # so that like states are equal
            table.cells[rules.options + slot] = 0
    return taken


def preferred(rules: Rules, table: Table) -> int:
    """The mover's policy takes the highest score, and of equals the first. `random` leaves it to chance."""
    scores = rules.policy[table.mover * rules.choices + table.which]
    if scores == FIRST_OPEN:
        return 0
    if scores == AT_RANDOM:
        return UNDECIDED
    best = highest = 0
    for slot in range(table.open):
        option = table.cells[rules.options + slot]
        if table.awaits == PIECE:
            take_piece(rules, table, option)
            table.target, option = table.targets[slot], 0
        score = evaluate(rules, table, rules.option_score[scores + option])
        if slot == 0 or score > highest:
            best, highest = slot, score
    return best
