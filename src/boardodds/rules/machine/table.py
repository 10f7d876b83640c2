"""The table: where everyone stands, and how far the present roll has got."""

from __future__ import annotations

from boardodds.rules import events

# What the table waits for, and what `which` then says.
NOTHING = 0  # the machine is running
THROW = 1  # the set of dice
DRAW = 2  # the deck
MISSED_TURN = 3
READY = 4  # for `before_roll`
OVER = 5
FOOT = 6  # of a jump whose far end is left open
EARLY_OPTION = 7  # the choice, as for those below: one made before the throw
OPTION = 8
FORK = 9
PIECE = 10
FIRST_CHOICE = EARLY_OPTION

# A seat's status.
PLAYING = 0
OUT = 1
FINISHED_FIRST = 2
FINISHED_LATER = 3

NOBODY = -1

# Why play cannot go on. `rules.faults` puts each in words.
NO_ROOM = 1  # for the events
TOO_MANY_STEPS = 2
NEVER_RESTS = 3
PAST_64_BITS = 4
DIVIDES_BY_ZERO = 5
NO_SUCH_DIE = 6
COUNT_TOO_LOW = 7


class Table:
    """Compiled, it is one vector of integers. `rules.memory` says which of them a waiting table needs."""

    awaits: int
    which: int
    mover: int  # seats count from 0
    round: int

    # The turn.
    streak: int  # throws in a row that met `again.when`
    owed: bool  # the previous throw waited
    turn_start: int

    # The roll.
    square: int
    piece: int  # which of the mover's is moving
    dice: int
    thrown: bool
    throw: int  # where `rules.throws` describes it
    began: int  # the place, where tokens can meet
    last_move: int
    extra: bool  # another roll is earned
    last: bool  # the turn ends, whatever is earned
    waits: bool  # squares do not act on this throw
    moved: int  # the verb of the list's last move, if it has one
    lands: bool  # whether the square that it led to acts
    wasted: bool
    walled: bool  # it has passed a wall
    arrived: bool
    anchor: int  # the latest arrival, or where the roll began
    acting: int  # the square whose effects are running
    depth: int  # how many lists wait, on the stack, for a card or an option to be done
    open: int  # how many options are

    # A move along links.
    moving: int  # its effect
    steps_left: int
    extra_before: bool

    # All that belongs to a seat or to the whole table. `Rules` says where each thing is.
    cells: list[int]

    # Nothing from here on outlasts a call of `advance`.
    todo: int  # the next effect
    actor: int  # the seat that names read: the mover, or a rival
    token: int  # the cell of the mover's token, or of its chosen piece
    steps: int
    target: int  # of the piece that is being weighed
    survey: int  # with `marks`, by common cell: where rivals' pieces are
    marks: list[int]
    surveys: list[int]  # the latest, kept with `marks` where no copy of a table can turn it back
    walls: bool  # whether there are any
    targets: list[int]  # by open option
    results: list[int]  # of a formula's steps
    amounts: list[int]  # of an `add` or a `set`
    laps: int  # with the next two, for noticing a roll that goes round for ever
    sighting: list[int]
    trail: list[int]

    # What the caller wants to know,
    noted: list[int]  # by kind of event
    keeps_score: bool  # the standings after every round, and not only at the end
    asked: int  # a bit for each seat whose choices it makes

    # and what it is told.
    rested: bool  # a roll came to rest
    turn_over: bool
    round_over: bool  # the end of the game ends its round too
    events: list[int]
    recorded: int  # words of `events`
    room: int
    fault: int
    fault_at: int
    fault_value: int


def wait_for(table: Table, what: int, which: int) -> None:
    table.awaits, table.which = what, which


def record(table: Table, kind: int, value: int) -> None:
    if table.noted[kind]:
        write_event(table, kind, value, table.actor, 0)


def record_for(table: Table, kind: int, value: int, seat: int, source: int) -> None:
    if table.noted[kind]:
        write_event(table, kind, value, seat, source)


def write_event(table: Table, kind: int, value: int, seat: int, source: int) -> None:
    at = table.recorded
    if at == table.room:
        fail(table, NO_ROOM, 0, 0)
        return
    table.events[at] = kind
    table.events[at + 1] = value
    table.events[at + 2] = seat
    table.events[at + 3] = source
    table.recorded = at + events.WIDTH


def fail(table: Table, fault: int, at: int, value: int) -> None:
    """Note the first fault. Every loop that could run on looks for one, and so must the caller."""
    if not table.fault:
        table.fault, table.fault_at, table.fault_value = fault, at, value
