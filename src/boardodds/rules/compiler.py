"""Compiling a game, for so many seats with their policies, into a `Program`."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate, groupby

import numpy as np

from boardodds import limits
from boardodds.errors import LimitError
from boardodds.game.model import Game
from boardodds.game.parts import MOVES, Rulebook, every_effect
from boardodds.rules.effect_compiler import EffectCompiler
from boardodds.rules.formula_compiler import FormulaCompiler
from boardodds.rules.machine import rules as code
from boardodds.rules.machine.rules import NONE, Rules
from boardodds.rules.machine.table import NOBODY
from boardodds.rules.program import Program

_OVERSHOOTS = {None: NONE, "win": code.WIN, "stay": code.STAY, "bounce": code.BOUNCE, "restart": code.RESTART}
_MEETINGS = {"share": code.SHARE, "bump": code.BUMP, "swap": code.SWAP, "block": code.BLOCK}
_ENDS = {"first": code.ENDS_FIRST, "round": code.ENDS_ROUND, "all": code.ENDS_ALL}
_RELEASES = {"always": code.ALWAYS, "rescue": code.RESCUE}


def compile_program(
    game: Game, policies: Sequence[str] = ("first",), open_jumps: Collection[int] = ()
) -> Program:
    """`policies` has a name for each seat. One that is not written leaves its choices to the caller.

    With `open_jumps`, those squares have the only jumps, and the caller says where each leads.
    """
    book, rules = game.rules, Rules()
    rules.players = len(policies)
    _lay_out_board(rules, book)
    _lay_out_meeting(rules, book)
    cells = _lay_out_cells(rules, book)
    _list_throws(rules, book)
    formulas = FormulaCompiler(rules)
    effects = EffectCompiler(rules, formulas)
    _compile_squares(rules, book, effects, open_jumps)
    _compile_rules(rules, book, effects, formulas)
    _compile_choices(rules, book, effects, formulas)
    _compile_policies(rules, book, policies, formulas)
    effects.number_the_squares()
    return Program(
        game=game,
        policies=tuple(policies),
        rules=rules,
        cells=cells,
        results=formulas.results,
        sources=tuple(effects.sources),
        effects=tuple(effects.effects),
        expression_of_step=tuple(formulas.expression_of_step),
    )


def _lay_out_board(rules: Rules, book: Rulebook) -> None:
    rules.size, rules.squares, rules.start = book.size, book.squares, book.start
    rules.end = NONE if book.loop else book.size
    rules.overshoot = _OVERSHOOTS[book.overshoot]
    rules.square_of = [*range(book.squares), *(hold.at for hold in book.holds)]
    rules.has_passes, rules.to_next_pass = bool(book.on_pass), _steps_to_next(book, book.on_pass)
    rules.has_stops, rules.to_next_stop = bool(book.stops), _steps_to_next(book, book.stops)
    rules.has_links = bool(book.links)
    rules.link, rules.link_back, rules.fork, rules.is_stop = [], [], [], []
    if not book.links:
        return
    rules.link_back = [NONE] * book.squares
    for square in range(book.squares):
        onward = book.links.get(square, ((square + 1) % book.squares,))
        rules.link.append(onward[0])
        for end in onward:
            if rules.link_back[end] == NONE and square != rules.end:
                rules.link_back[end] = square
    forks = [(choice.fork, n) for n, choice in enumerate(book.choices) if choice.fork is not None]
    rules.fork = _by_square(book, forks, NONE)
    rules.is_stop = _by_square(book, ((stop, 1) for stop in book.stops), 0)


def _steps_to_next(book: Rulebook, squares: Collection[int]) -> list[int]:
    if not squares:
        return []
    marked, every = sorted(squares), np.arange(book.squares)
    following = np.array([*marked, marked[0] + book.size if book.loop else 0])
    return np.maximum(following[np.searchsorted(marked, every, side="right")] - every, 0).tolist()


def _by_square(book: Rulebook, entries: Iterable[tuple[int, int]], usual: int) -> list[int]:
    values = [usual] * book.squares
    for square, value in entries:
        values[square] = value
    return values


def _lay_out_meeting(rules: Rules, book: Rulebook) -> None:
    pieces, has_rivals = book.pieces, rules.players > 1
    rules.has_pieces, rules.pieces = pieces is not None, pieces.count if pieces else 1
    rules.may_stack = pieces is None or pieces.stack
    rules.wall = pieces.walls if pieces and pieces.walls and has_rivals else NONE
    exceptions = ((square, _MEETINGS[rule]) for square, rule in book.meet_at.items())
    rules.meet = _by_square(book, exceptions, _MEETINGS[book.meet])
    rules.tokens_meet = (has_rivals and book.tokens_meet) or not rules.may_stack
    blocks = has_rivals and "block" in (book.meet, *book.meet_at.values())
    rules.may_block = blocks or rules.wall != NONE or not rules.may_stack
    only_moves = all(effect.verb in (*MOVES, "if") for effect in every_effect(book.on_roll))
    rules.trial_changes_counters = rules.has_pieces and (rules.has_passes or not only_moves)
    rules.cell, numbers = [], dict[int, int]()
    if pieces:
        for seat in range(rules.players):
            common = (q for q in range(pieces.first, pieces.last + 1) if q not in (rules.start, rules.end))
            cells = (
                (q, numbers.setdefault(pieces.cell(q, seat, rules.players), len(numbers))) for q in common
            )
            rules.cell += _by_square(book, cells, NONE)


def _lay_out_cells(rules: Rules, book: Rulebook) -> int:
    """Give everything its place in `Table.cells`, and return how many there are."""
    players, tracks = rules.players, len({milestone.counter for milestone in book.milestones})
    rules.counter_of, rules.seat_of = [], []

    def for_each_seat(count: int = 1) -> int:
        first = len(rules.seat_of)
        rules.seat_of += list(range(players)) * count
        rules.counter_of += [NONE] * (players * count)
        return first

    for seat in range(players):
        rules.seat_of += [seat] * rules.pieces
        rules.counter_of += [NONE] * rules.pieces
    rules.misses, rules.tries_made, rules.status = for_each_seat(), for_each_seat(), for_each_seat()
    rules.paid, rules.counters = for_each_seat(tracks), len(rules.seat_of)

    rules.counter_cell, rules.seat_stride, rules.square_stride = [], [], []
    for number, counter in enumerate(book.counters):
        owners = [NOBODY] if counter.shared else list(range(players))
        squares = book.squares if counter.by_square else 1
        if len(rules.seat_of) + len(owners) * squares > limits.COUNTER_VALUES:
            cause = f"the counters hold over {limits.COUNTER_VALUES:,} values for all the seats and squares"
            raise LimitError(cause, "Keep fewer of them `by_square`.", path=("counters", counter.name))
        rules.counter_cell.append(len(rules.seat_of))
        rules.seat_stride.append(0 if counter.shared else 1)
        rules.square_stride.append(len(owners) if counter.by_square else 0)
        rules.seat_of += owners * squares
        rules.counter_of += [number] * (len(owners) * squares)
    rules.least = [counter.min for counter in book.counters]
    rules.most = [counter.max for counter in book.counters]
    rules.is_reward = [int(counter.is_reward) for counter in book.counters]

    size = rules.position_size = len(rules.seat_of)
    rules.most_options = max((len(choice.options) or rules.pieces for choice in book.choices), default=0)
    takes_moves_back = rules.trial_changes_counters or (rules.has_links and rules.overshoot == code.STAY)
    rules.at_the_throw = size
    rules.before_the_move = rules.at_the_throw + (size if rules.may_block else 0)
    rules.stack = rules.before_the_move + (size if takes_moves_back else 0)
    rules.options = rules.stack + book.deepest_draw + 1
    rules.standings = rules.options + rules.most_options
    rules.winners = rules.standings + players
    return rules.winners + players


def _list_throws(rules: Rules, book: Rulebook) -> None:
    rules.first_throw, rules.throw_row = _firsts(len(dice.throws) for dice in book.dice_sets), []
    rules.throws = [0] * code.FACES  # the row of no throw
    for dice in book.dice_sets:
        for throw in dice.throws:
            rules.throw_row.append(len(rules.throws))
            rules.throws += (throw.roll, throw.doubles, throw.lowest, throw.highest, len(dice.dice))
            rules.throws += throw.faces


def _firsts(sizes: Iterable[int]) -> list[int]:
    return list(accumulate(sizes, initial=0))


def _compile_squares(
    rules: Rules, book: Rulebook, effects: EffectCompiler, open_jumps: Collection[int]
) -> None:
    rules.open_jumps = bool(open_jumps)
    rules.jumps = _by_square(book, book.jumps.items(), NONE)
    own = _by_square(book, ((square, effects.listed(e)) for square, e in book.on_land.items()), NONE)
    rules.on_land = own.copy()
    for foot in open_jumps or book.jumps:
        rules.on_land[foot] = effects.listed(book.on_land.get(foot, ()), effects.jump)
    rules.on_jump_land = rules.on_land if book.chain_jumps else own
    rules.on_pass = _by_square(
        book, ((square, effects.listed(e)) for square, e in book.on_pass.items()), NONE
    )


def _compile_rules(rules: Rules, book: Rulebook, effects: EffectCompiler, formulas: FormulaCompiler) -> None:
    rules.before_roll = effects.listed(book.before_roll)
    rules.on_roll, rules.on_meet = effects.listed(book.on_roll), effects.listed(book.on_meet)
    rules.again_when = rules.again_limit = rules.again_then = NONE
    rules.again_waits = False
    if again := book.again:
        rules.again_when, rules.again_limit = formulas.term(again.when), again.limit or NONE
        rules.again_then, rules.again_waits = effects.listed(again.then), again.wait
    rules.finish, rules.lose, rules.score = map(formulas.term, (book.finish, book.lose, book.score))
    rules.ends, rules.rounds = _ENDS[book.ends], book.rounds or NONE

    releases = [hold.release for hold in book.holds]
    rules.release = [_RELEASES[r] if isinstance(r, str) else formulas.term(r) for r in releases]
    rules.tries = [hold.tries or NONE for hold in book.holds]
    rules.earns_again = [int(hold.again) for hold in book.holds]
    rules.first_card = _firsts(len(deck.cards) for deck in book.decks)
    rules.card = [effects.listed(card.do) for deck in book.decks for card in deck.cards]

    tracks = {counter: list(track) for counter, track in groupby(book.milestones, lambda m: m.counter)}
    rules.tracks, rules.track_counter = len(tracks), list(tracks)
    rules.first_milestone = _firsts(map(len, tracks.values()))
    rules.milestone_value = [milestone.value for milestone in book.milestones]
    rules.milestone_do = [effects.listed(milestone.do) for milestone in book.milestones]


def _compile_choices(
    rules: Rules, book: Rulebook, effects: EffectCompiler, formulas: FormulaCompiler
) -> None:
    rules.choices, rules.first_option = len(book.choices), _firsts(len(c.options) for c in book.choices)
    rules.option_when = [formulas.term(option.when) for choice in book.choices for option in choice.options]
    rules.option_do = []
    for choice in book.choices:
        if choice.fork is None:
            rules.option_do += [effects.listed(option.do) for option in choice.options]
        else:
            rules.option_do += book.links[choice.fork]


def _compile_policies(rules: Rules, book: Rulebook, names: Sequence[str], formulas: FormulaCompiler) -> None:
    rules.option_score, ways = [], {}
    for name in dict.fromkeys(names):
        if name not in book.policies:
            ways[name] = [code.FIRST_OPEN if name == "first" else code.AT_RANDOM] * rules.choices
            continue
        ways[name] = [code.FIRST_OPEN] * rules.choices
        for choice, scores in book.policies[name].scores.items():
            if scores == "random":
                ways[name][choice] = code.AT_RANDOM
            else:
                ways[name][choice] = len(rules.option_score)
                rules.option_score += [formulas.term(s) if s else formulas.constant(0) for s in scores]
    rules.policy = [way for name in names for way in ways[name]]
    rules.sure_option = [
        _sure_option(book, name, choice) for name in names for choice in range(rules.choices)
    ]


def _sure_option(book: Rulebook, policy: str, choice: int) -> int:
    """The option that a policy takes whatever the table, if there is one."""
    options = book.choices[choice].options
    if not options or (policy != "first" and policy not in book.policies):
        return NONE
    scores = book.policies[policy].scores.get(choice, (None,)) if policy != "first" else (None,)
    if scores == "random" or any(score and score.tree.kind != "number" for score in scores):
        return NONE
    values = [score.tree.value if score else 0 for score in scores]
    best = values.index(max(values))
    return best if options[best].when is None else NONE
