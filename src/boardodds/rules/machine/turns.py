"""What follows once a roll has come to rest: milestones, finishing, meeting, and whose turn it is."""

from __future__ import annotations

from boardodds.rules import events as event
from boardodds.rules.machine.formulas import holds
from boardodds.rules.machine.rules import BUMP, ENDS_FIRST, ENDS_ROUND, NONE, RESCUE, SHARE, Rules
from boardodds.rules.machine.seats import (
    cell_of,
    counter_cell,
    is_barred,
    is_playing,
    line_up,
    rival_is_on,
    rival_of,
)
from boardodds.rules.machine.standing import place_seat, run_standing, standing_of, take_back
from boardodds.rules.machine.table import (
    FINISHED_FIRST,
    FINISHED_LATER,
    MISSED_TURN,
    NOBODY,
    OUT,
    OVER,
    READY,
    THROW,
    Table,
    record,
    record_for,
    wait_for,
)


def rest(rules: Rules, table: Table) -> None:
    place = table.cells[table.token]
    table.rested = True
    if not table.arrived:
        record(table, event.ARRIVE, place)
    if rules.tracks:
        pay_milestones(rules, table)

    finishes = (place == rules.end and is_home(rules, table)) or holds(rules, table, rules.finish)
    if finishes and not table.walled:
        record(table, event.FINISH, place)
        retire(rules, table, FINISHED_LATER if anyone_finished(rules, table) else FINISHED_FIRST)
    elif holds(rules, table, rules.lose):
        record(table, event.OUT, place)
        retire(rules, table, OUT)
    elif place >= rules.squares:
        table.last = True
        if rules.tokens_meet and place != table.began:
            rescue(rules, table, place)
    elif rules.tokens_meet and (place != table.began or table.walled):
        meet(rules, table, place)

    if rules.has_pieces:
        line_up(rules, table, table.mover)
    if table.extra and not table.last:
        table.owed = table.waits
        begin_roll(rules, table)
    else:
        pass_turn(rules, table)


def pay_milestones(rules: Rules, table: Table) -> None:
    """The lowest first, counters in the order written, until none is due."""
    track = 0
    while track < rules.tracks:
        paid = rules.paid + track * rules.players + table.mover
        milestone = rules.first_milestone[track] + table.cells[paid]
        value = table.cells[counter_cell(rules, table, rules.track_counter[track])]
        if milestone < rules.first_milestone[track + 1] and rules.milestone_value[milestone] <= value:
            table.cells[paid] += 1
            record(table, event.MILESTONE, milestone)
            run_standing(rules, table, rules.milestone_do[milestone])
            track = 0
        else:
            track += 1


def is_home(rules: Rules, table: Table) -> bool:
    for token in range(table.mover * rules.pieces, (table.mover + 1) * rules.pieces):
        if table.cells[token] != rules.end:
            return False
    return True


def anyone_finished(rules: Rules, table: Table) -> bool:
    for seat in range(rules.players):
        if table.cells[rules.status + seat] == FINISHED_FIRST:
            return True
    return False


def retire(rules: Rules, table: Table, status: int) -> None:
    table.cells[rules.status + table.mover] = status
    table.cells[rules.misses + table.mover] = table.cells[rules.tries_made + table.mover] = 0
    table.last = True


# Meeting.


def meet(rules: Rules, table: Table, square: int) -> None:
    if table.walled or (rules.may_block and is_barred(rules, table, square)):
        take_back(rules, table, rules.at_the_throw)
        record(table, event.BLOCKED, table.cells[table.token])
        table.last = True
        return
    if rules.meet[square] == SHARE or not rival_is_on(rules, table, square):
        return
    sent_to = rules.start if rules.meet[square] == BUMP else table.began
    for seat in range(rules.players):
        if seat != table.mover and is_playing(rules, table, seat):
            send(rules, table, seat, cell_of(rules, table.mover, square), sent_to)
    run_standing(rules, table, rules.on_meet)


def send(rules: Rules, table: Table, rival: int, cell: int, place: int) -> None:
    """Send away whatever the rival has on a cell."""
    for token in range(rival * rules.pieces, (rival + 1) * rules.pieces):
        if cell_of(rules, rival, table.cells[token]) == cell:
            table.cells[token] = place
            record_for(table, event.BUMPED, place, rival, 0)
    line_up(rules, table, rival)


def rescue(rules: Rules, table: Table, hold: int) -> None:
    if not awaits_rescue(rules, hold):
        return
    for seat in range(rules.players):
        if seat != table.mover and table.cells[seat] == hold and is_playing(rules, table, seat):
            place_seat(rules, table, seat, rules.square_of[hold])
            record_for(table, event.FREED, rules.square_of[hold], seat, 0)


def awaits_rescue(rules: Rules, place: int) -> bool:
    return place >= rules.squares and rules.release[place - rules.squares] == RESCUE


# Taking turns.


def miss_turn(rules: Rules, table: Table) -> None:
    table.cells[rules.misses + table.mover] = max(table.cells[rules.misses + table.mover] - 1, 0)
    pass_turn(rules, table)


def pass_turn(rules: Rules, table: Table) -> None:
    table.turn_over = True
    seat = next_playing(rules, table)
    if seat == NOBODY or (rules.ends == ENDS_FIRST and table.cells[rules.status + table.mover] > OUT):
        end_game(rules, table)
        return
    if seat <= table.mover:
        if table.round == rules.rounds or (rules.ends == ENDS_ROUND and anyone_finished(rules, table)):
            end_game(rules, table)
            return
        table.round_over = True
        if table.keeps_score:
            take_standings(rules, table)
        table.round += 1
    table.mover = seat
    begin_turn(rules, table)


def next_playing(rules: Rules, table: Table) -> int:
    for seats_on in range(1, rules.players + 1):
        seat = rival_of(rules, table.mover, seats_on)
        if is_playing(rules, table, seat):
            return seat
    return NOBODY


def begin_turn(rules: Rules, table: Table) -> None:
    table.streak, table.owed = 0, False
    begin_roll(rules, table)
    table.turn_start = table.square
    if table.cells[rules.misses + table.mover] or awaits_rescue(rules, table.cells[table.token]):
        wait_for(table, MISSED_TURN, 0)


def begin_roll(rules: Rules, table: Table) -> None:
    table.actor, table.token = table.mover, table.mover * rules.pieces
    table.square = rules.start if rules.has_pieces else rules.square_of[table.cells[table.token]]
    table.piece = table.dice = table.last_move = table.moved = table.acting = 0
    table.thrown = table.extra = table.last = table.waits = False
    table.lands = table.wasted = table.walled = table.arrived = False
    wait_for(table, THROW if rules.before_roll == NONE else READY, 0)


# The end.


def end_game(rules: Rules, table: Table) -> None:
    table.round_over = True
    take_standings(rules, table)
    for seat in range(rules.players):
        table.cells[rules.winners + seat] = 1 if wins(rules, table, seat) else 0
    wait_for(table, OVER, 0)


def take_standings(rules: Rules, table: Table) -> None:
    for seat in range(rules.players):
        table.cells[rules.standings + seat] = standing_of(rules, table, seat)


def wins(rules: Rules, table: Table, seat: int) -> bool:
    status = table.cells[rules.status + seat]
    if rules.score == NONE:
        return status == FINISHED_FIRST or (status == FINISHED_LATER and rules.ends == ENDS_ROUND)
    for other in range(rules.players):
        is_ahead = table.cells[rules.standings + other] > table.cells[rules.standings + seat]
        if is_ahead and table.cells[rules.status + other] != OUT:
            return False
    return status != OUT
