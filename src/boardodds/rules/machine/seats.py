"""Looking round the table: where each seat's token or pieces stand."""

from __future__ import annotations

from boardodds.rules.machine.rules import BLOCK, BUMP, NONE, Rules
from boardodds.rules.machine.table import PLAYING, Table


def rival_of(rules: Rules, seat: int, seats_on: int) -> int:
    rival = seat + seats_on
    return rival if rival < rules.players else rival - rules.players


def is_playing(rules: Rules, table: Table, seat: int) -> bool:
    return table.cells[rules.status + seat] == PLAYING


def square_of_seat(rules: Rules, table: Table, seat: int) -> int:
    return rules.square_of[table.cells[seat * rules.pieces]]


def progress(rules: Rules, table: Table, seat: int) -> int:
    total = 0
    for token in range(seat * rules.pieces, (seat + 1) * rules.pieces):
        total += rules.square_of[table.cells[token]]
    return total


def counter_cell(rules: Rules, table: Table, counter: int) -> int:
    by_seat, by_square = rules.seat_stride[counter], rules.square_stride[counter]
    return rules.counter_cell[counter] + table.actor * by_seat + table.square * by_square


def cell_of(rules: Rules, seat: int, place: int) -> int:
    """Where a seat's place is, as rivals see it. NONE where no one meets."""
    if rules.has_pieces:
        return rules.cell[seat * rules.squares + place]
    return place if place < rules.squares else NONE


def survey_rivals(rules: Rules, table: Table) -> None:
    """Mark the cells on which rivals' pieces stand, and those that are walls. Older marks are lower."""
    table.survey = table.surveys[0] = table.surveys[0] + 2
    table.walls = False
    for seat in range(rules.players):
        if seat == table.mover or not is_playing(rules, table, seat):
            continue
        first, until = seat * rules.pieces, (seat + 1) * rules.pieces
        for token in range(first, until):
            cell = rules.cell[seat * rules.squares + table.cells[token]]
            if cell == NONE:
                continue
            may_be_wall = rules.wall == 1 or (table.marks[cell] == table.survey and rules.wall != NONE)
            if may_be_wall and pieces_on(rules, table, seat, cell) >= rules.wall:
                table.marks[cell], table.walls = table.survey + 1, True
            elif table.marks[cell] < table.survey:
                table.marks[cell] = table.survey


def pieces_on(rules: Rules, table: Table, seat: int, cell: int) -> int:
    count = 0
    for token in range(seat * rules.pieces, (seat + 1) * rules.pieces):
        if rules.cell[seat * rules.squares + table.cells[token]] == cell:
            count += 1
    return count


def rival_is_on(rules: Rules, table: Table, square: int) -> bool:
    if rules.has_pieces:
        cell = cell_of(rules, table.mover, square)
        return cell != NONE and table.marks[cell] >= table.survey
    for seat in range(rules.players):
        if table.cells[seat] == square and seat != table.mover and is_playing(rules, table, seat):
            return True
    return False


def captures(rules: Rules, table: Table) -> bool:
    """Whether the piece that is being weighed would bump a rival."""
    target = table.target
    return (
        target != table.cells[table.token]
        and rules.meet[target] == BUMP
        and rival_is_on(rules, table, target)
    )


def is_walled(rules: Rules, table: Table, square: int) -> bool:
    cell = cell_of(rules, table.mover, square)
    return cell != NONE and table.marks[cell] > table.survey


def is_barred(rules: Rules, table: Table, square: int) -> bool:
    """Whether the mover's token may not rest there."""
    if rules.meet[square] == BLOCK and rival_is_on(rules, table, square):
        return True
    if not rules.may_stack and square != rules.start and square != rules.end:
        for token in range(table.mover * rules.pieces, (table.mover + 1) * rules.pieces):
            if token != table.token and table.cells[token] == square:
                return True
    return table.walls and is_walled(rules, table, square)


def line_up(rules: Rules, table: Table, seat: int) -> None:
    """Keep a seat's pieces in order, the highest first, so that like positions are equal."""
    first = seat * rules.pieces
    for unsorted in range(first + 1, first + rules.pieces):
        token, square = unsorted, table.cells[unsorted]
        while token > first and table.cells[token - 1] < square:
            table.cells[token] = table.cells[token - 1]
            token -= 1
        table.cells[token] = square
