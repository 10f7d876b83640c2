"""`check`: what is legal in a game but probably not meant."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from boardodds import limits
from boardodds.analysis.idle_rules import idle_rules
from boardodds.analysis.money_checkup import money_warnings
from boardodds.analysis.sample_games import Sample, SampleGame, sample_games
from boardodds.analysis.sightings import Sightings
from boardodds.errors import BoardOddsError, LimitError, counted, listing, quote
from boardodds.exact.clipped import clipped_in_a_race, clipped_in_the_long_run
from boardodds.exact.race import Chain, Race
from boardodds.figures.course import Mean, flows, payback, spendable
from boardodds.game.economy import economy_of
from boardodds.game.model import Game
from boardodds.game.parts import Rulebook
from boardodds.graph.explore import check_that_play_goes_on
from boardodds.graph.explorer import Explorer
from boardodds.graph.graph import FINISHED, Graph, reachable
from boardodds.graph.token import token_graph
from boardodds.present.cautions import clipping_warning
from boardodds.present.resources import BREAK_EVEN, payback_of
from boardodds.results.catalog import Checkup
from boardodds.results.clipping import Clipping
from boardodds.results.course import Payback
from boardodds.rules import events as event
from boardodds.rules.compiler import compile_program
from boardodds.rules.events import Source
from boardodds.rules.memory import Memory
from boardodds.rules.program import EVERY_EVENT

_ENOUGH_WINS = 20


@dataclass
class _Look:
    """At the game in play."""

    seen: Sightings
    basis: str
    warnings: list[str] = field(default_factory=list)
    states: int | None = None
    finish: float | None = None
    clipped: tuple[Clipping, ...] = ()


def checkup(game: Game, max_states: int) -> Checkup:
    if game.file.economy:
        economy_of(game)
    look = _at_one_token(game, max_states) or _at_every_state(game, max_states) or _at_some_games(game)
    warnings, missed = [], look.seen.places_missed()
    if missed and look.seen.games is None:
        warnings.append(f"no token can reach {listing(missed)}")
    elif missed and look.seen.games:
        warnings.append(f"in {counted(look.seen.games, 'game')}, no token came to {listing(missed)}")
    warnings += [*look.warnings, *_payback(game), *_one_seat_wins(game), *look.seen.warnings()]
    warnings += [*idle_rules(game, look.seen), *_broken_variants(game)]
    return Checkup(
        game=game.name,
        places=len(game.places),
        basis=look.basis,
        states=look.states,
        games=look.seen.games,
        finish=look.finish,
        clipped=look.clipped or None,
        unreachable=missed if look.seen.is_complete else (),
        warnings=tuple(warnings),
    )


# One token's graph.


def _one_token_tells_all(rules: Rulebook) -> bool:
    has_endings = rules.lose or rules.score or rules.rounds
    has_no_bound = any(not counter.is_reward and counter.max == limits.INT64 for counter in rules.counters)
    counts_rounds = any("round" in expression.names for expression in rules.expressions)
    if has_endings or has_no_bound or counts_rounds:
        return False
    return not (rules.has_choices or rules.before_roll or rules.sees_the_table or rules.on_meet)


def _at_one_token(game: Game, max_states: int) -> _Look | None:
    rules = game.rules
    if not _one_token_tells_all(rules):
        return None
    try:
        graph = token_graph(game, max_states=max_states)
    except LimitError:  # if it is not the graph's size that is at fault, play meets the fault again
        return None
    look = _Look(Sightings.in_graph(graph), "every state that a lone token can reach", states=graph.nodes)
    race = Race(Chain.of(graph))
    with game.locating():
        look.clipped = clipped_in_the_long_run(graph) if game.endless else clipped_in_a_race(graph, race)
    look.warnings += [_clipping(graph, race, each, max_states) for each in look.clipped if each.matters]
    if not game.endless:
        with game.locating():
            never = race.never(graph.starts[0])
        look.finish = 1 - never
        if not graph.can_finish.all():
            traps = listing(game.places[place] for place in np.unique(graph.place[~graph.can_finish]))
            look.warnings.append(
                f"a lone token has a {100 * never:.3g}% chance of never finishing, trapped on {traps}"
            )
    if game.file.economy:
        look.warnings += money_warnings(economy_of(game), graph)
    if rules.finish and not rules.loop and (graph.place[graph.kind == FINISHED] == rules.size).all():
        look.warnings.append(
            "`finish` does nothing: it only adds a way to win, and reaching the last square always wins"
        )
    return look


def _clipping(graph: Graph, race: Race, clipping: Clipping, max_states: int) -> str:
    """The warning, with what a wider bound does to the game's length where that can be solved."""
    game, said = graph.game, clipping_warning(clipping)
    if game.endless or not (mean := _mean_turns(graph, race)):
        return said
    wider = clipping.limit + max(abs(clipping.limit), 1) * (1 if clipping.bound == "max" else -1)
    with suppress(BoardOddsError):
        freer = game.patched(settings={f"counters.{clipping.counter}.{clipping.bound}": wider})
        other = token_graph(freer, max_states=min(max_states, limits.WIDER_STATES))
        if then := _mean_turns(other, Race(Chain.of(other))):
            change = (
                "keep its mean length"
                if abs(then / mean - 1) < 1e-4
                else f"last {then:,.1f} turns, not {mean:,.1f}"
            )
            said += f"; with `{clipping.bound}: {wider}` a solo game would {change}"
    return said


def _mean_turns(graph: Graph, race: Race) -> float | None:
    state = race.state[graph.starts[0]]
    return None if state < 0 else float(race.turns[state] / race.finish[state])


# The whole table.


def _seats_to_try(rules: Rulebook) -> int:
    if rules.sees_the_table or rules.tokens_meet:
        return min(max(rules.usual_seats, 2), rules.most_seats)
    return 1


def _at_every_state(game: Game, max_states: int) -> _Look | None:
    """With every choice left open. It gives up as soon as the graph proves too large for a quick look."""
    players = _seats_to_try(game.rules)
    with game.locating():
        program = compile_program(game, ["random"] * players)
        explorer = Explorer(Memory(program, EVERY_EVENT))
        start = explorer.node(explorer.stepper.start(program.usual_seats()))
        most_edges = 2 * limits.CHECK_STEPS // (program.rules.pieces + program.cells // 100)
        while not explorer.is_done:
            explorer.expand_next()
            if len(explorer.target) > most_edges or len(explorer.states) > min(max_states, most_edges // 3):
                return None
        graph = explorer.graph([start])
        check_that_play_goes_on(graph)
    basis = f"every state that {counted(players, 'player')} can reach"
    if game.rules.has_choices:
        basis += ", by any choices"
    look = _Look(Sightings.in_graph(graph), basis, states=graph.nodes)
    trapped = ~reachable(graph.target, graph.source, graph.is_over)
    if game.endless:
        return look
    if trapped[start]:
        look.warnings.append("no game can ever end")
    elif trapped.any():
        look.warnings.append("play can come to a position from which the game never ends")
    elif not graph.can_finish[start] and (game.rules.finish or game.rules.score or not game.rules.loop):
        look.warnings.append("no one can win: every game ends without a winner")
    return look


def _at_some_games(game: Game) -> _Look:
    rules, players = game.rules, _seats_to_try(game.rules)
    policies = list(dict.fromkeys([_usual_policy(rules), "random"])) if rules.has_choices else ["first"]
    samples = [sample_games(game, policy, players) for policy in policies]
    games = [played for sample in samples for played in sample.games]
    basis = f"{counted(len(games), 'game')} of {counted(players, 'player')}"
    if rules.has_choices:
        basis += f", played by {' and by '.join(map(quote, policies))}"
    basis += f" ({counted(sum(played.rolls for played in games), 'roll')} in all)"
    look = _Look(Sightings.in_samples(samples), f"{basis}: there are too many states to try them all")
    for policy, sample in zip(policies, samples, strict=True):
        if not game.endless and not any(played.ended for played in sample.games):
            rolls = counted(min(played.rolls for played in sample.games), "roll")
            tried = counted(len(sample.games), "game")
            look.warnings.append(f"{_under(rules, policy)}none of {tried} was over after {rolls}")
            break
    return look


def _usual_policy(rules: Rulebook) -> str:
    """The game's own, unless that would have to be solved for."""
    return "random" if rules.policy in ("best", "best-alone") else rules.policy


def _under(rules: Rulebook, policy: str) -> str:
    return f"with the policy {quote(policy)}, " if rules.has_choices else ""


def _payback(game: Game) -> Iterator[str]:
    rules = game.rules
    if not spendable(game):
        return
    policies = (
        list(dict.fromkeys([_usual_policy(rules), *rules.policies])) if rules.has_choices else ["first"]
    )
    for policy in policies[: limits.CHECK_POLICIES]:
        sample = sample_games(game, policy, rules.usual_seats, _all_ran_out)
        for back in _paybacks(game, sample):
            if back.ratio >= BREAK_EVEN:
                rolls = counted(sum(played.rolls for played in sample.games), "roll")
                yield f"{_under(rules, policy)}{payback_of(back)} over {rolls}, so they may never run out"
                return


def _all_ran_out(games: list[SampleGame]) -> bool:
    return len(games) >= _ENOUGH_WINS and all(played.ended for played in games)


def _paybacks(game: Game, sample: Sample) -> tuple[Payback, ...]:
    gained, lost = Counter[tuple[int, Source]](), Counter[tuple[int, Source]]()
    for (kind, change, source), times in sample.happenings():
        if kind >= event.COUNTER:
            totals = gained if change > 0 else lost
            totals[kind - event.COUNTER, sample.program.source(source)] += abs(change) * times
    changes = {key: (Mean(gained[key]), Mean(lost[key])) for key in gained | lost}
    return payback(game, flows(game, sample.program.players, changes)) or ()


def _one_seat_wins(game: Game) -> Iterator[str]:
    """A game that does not say how many it seats is tried with two."""
    rules = game.rules
    players = rules.usual_seats if "usual" in game.file.seats.model_fields_set else min(2, rules.most_seats)
    if players == 1 or game.endless:
        return

    def is_settled(games: list[SampleGame]) -> bool:
        winners = {seat for played in games for seat in played.winners}
        return len(winners) > 1 or any(not played.ended for played in games)

    policy = _usual_policy(rules)
    wins = [
        played.winners for played in sample_games(game, policy, players, is_settled).games if played.winners
    ]
    if len(wins) >= _ENOUGH_WINS and len(set(wins)) == 1 and len(wins[0]) == 1:
        said = f"{_under(rules, policy)}seat {wins[0][0] + 1} always wins: "
        said += f"it took all {len(wins)} wins in a trial of {players} players"
        if wins[0] == (0,) and not rules.score and rules.ends == "first":
            said += "; if every seat finishes in the same round, add `ends: round` and a `score`"
        yield said


def _broken_variants(game: Game) -> Iterator[str]:
    for name in game.variants:
        try:
            if (variant := game.patched([name])).file.economy:
                economy_of(variant)
        except BoardOddsError as error:
            yield f"the variant {quote(name)} does not load: {error}"
