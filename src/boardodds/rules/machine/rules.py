"""A game as the machine reads it: whole numbers and flat lists. `rules.compiler` fills them in."""

from __future__ import annotations

NONE = -1  # no effect, term, square, cell or limit

# Verbs. Those from MOVE on may carry the token off.
IF = 1
ADD = 2
SET = 3
MISS_TURNS = 4
ROLL_AGAIN = 5
DICE = 6
LEAVE = 7
RIVALS = 8
TOP_RIVAL = 9
MOVE = 10
ADVANCE_TO = 11
NEXT = 12
GOTO = 13
JUMP = 14
HOLD = 15
DRAW = 16
CHOOSE = 17

WIN, STAY, BOUNCE, RESTART = range(4)
SHARE, BUMP, SWAP, BLOCK = range(4)
ENDS_FIRST, ENDS_ROUND, ENDS_ALL = range(3)
ALWAYS, RESCUE = -2, -3  # releases that are no condition
FIRST_OPEN, AT_RANDOM = -1, -2  # ways to choose that need no scores

# Sources that are no list of effects.
FROM_OVERSHOOT, FROM_TAKING_BACK = range(2)

# A throw's row in `Rules.throws`. Its faces follow.
SUM, DOUBLES, LOWEST, HIGHEST, DICE_THROWN, FACES = range(6)


class Rules:
    players: int
    pieces: int  # for each seat
    has_pieces: bool

    # The board. Places are the squares, then the holds.
    size: int
    squares: int
    start: int
    end: int  # NONE on a loop
    overshoot: int
    square_of: list[int]  # by place
    jumps: list[int]  # by square, as are the next five
    on_land: list[int]  # with the jump
    on_jump_land: list[int]  # what acts at a jump's far end
    on_pass: list[int]
    to_next_pass: list[int]  # steps to the next square with `on_pass`, or 0
    to_next_stop: list[int]
    has_passes: bool
    has_stops: bool
    open_jumps: bool  # the caller says where each one leads

    has_links: bool
    link: list[int]  # by square, as are the next three; at a fork, the first
    link_back: list[int]
    fork: list[int]  # its choice
    is_stop: list[int]

    release: list[int]  # by hold, as are the next two
    tries: list[int]
    earns_again: list[int]

    # Lists of effects, and terms (see `formulas`).
    before_roll: int
    on_roll: int
    on_meet: int
    again_when: int
    again_limit: int
    again_then: int
    again_waits: bool
    finish: int
    lose: int
    score: int
    ends: int
    rounds: int

    # Meeting.
    tokens_meet: bool
    meet: list[int]  # by square
    cell: list[int]  # by seat × squares + square: where pieces meet
    may_stack: bool
    wall: int  # how many pieces make one
    may_block: bool
    trial_changes_counters: bool  # trying `on_roll` on a piece does more than move it

    # By effect.
    verb: list[int]
    next: list[int]
    amount: list[int]  # a term
    land: list[int]
    target: list[int]  # a hold, deck, choice, set of dice or list; or the first of some changes or squares
    until: list[int]  # the end of those
    source: list[int]
    first_square_source: int  # from here on a source has the acting square added

    changed: list[int]  # by change, as is the next: the counter
    change: list[int]
    first_throw: list[int]  # by set of dice
    throw_row: list[int]
    throws: list[int]
    first_card: list[int]  # by deck
    card: list[int]

    # Choices.
    choices: int
    first_option: list[int]  # by choice
    option_when: list[int]
    option_do: list[int]  # at a fork, the square
    most_options: int
    policy: list[int]  # by seat × choices + choice: the first of its options' scores
    sure_option: list[int]  # by the same: one that is always open and always taken
    option_score: list[int]

    # By counter.
    counter_cell: list[int]
    seat_stride: list[int]
    square_stride: list[int]
    least: list[int]
    most: list[int]
    is_reward: list[int]

    # Milestones, in tracks: one for each counter that has any.
    tracks: int
    track_counter: list[int]
    first_milestone: list[int]  # by track
    milestone_value: list[int]
    milestone_do: list[int]

    # Formulas.
    numbers: list[int]
    first_step: list[int]  # by formula
    operation: list[int]  # by step, as are the next three
    left: list[int]
    right: list[int]
    into: list[int]

    # Where things are in `Table.cells`. The position comes first, and opens with each seat's pieces.
    misses: int  # by seat, as are the next two
    tries_made: int
    status: int
    paid: int  # by track × players + seat: how many milestones
    counters: int
    position_size: int
    counter_of: list[int]  # by cell, as is the next
    seat_of: list[int]
    at_the_throw: int  # a copy of the position
    before_the_move: int  # another
    stack: int
    options: int  # those that are open
    standings: int  # by seat, as is the next: its score, or else its progress
    winners: int
