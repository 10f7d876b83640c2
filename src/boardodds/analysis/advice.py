"""`advise`: play up to the next choice, and rank its open options."""

from __future__ import annotations

from dataclasses import replace

from boardodds import limits
from boardodds.analysis.playing import human_seats
from boardodds.errors import BoardOddsError, GameError, counted
from boardodds.figures.question import Question, ask
from boardodds.game.model import Game
from boardodds.options import OF_MONEY, Options
from boardodds.phrases import phrase
from boardodds.results.advice import Advice, RankedOption
from boardodds.results.transcript import Decision, Transcript
from boardodds.simulation.chunks import ChunkRunner, Progress, choose_seed
from boardodds.simulation.replay import Replay
from boardodds.simulation.script import Script

_GAMES = 10_000


def advise(game: Game, options: Options) -> Advice:
    games = limits.whole_number("games", options.games, 2, limits.TOURNAMENT_GAMES, usual=_GAMES)
    seed, runner = choose_seed(options.seed), ChunkRunner(options.workers, options.scheduler)
    if options.given(OF_MONEY) or (game.file.economy and not game.rules.has_choices):
        from boardodds.analysis.money_advice import advise_with_money

        return advise_with_money(game, options, seed, games, runner)
    _check_that_choices_matter(game)
    max_turns = limits.whole_number(
        "max_turns", options.max_turns, 1, limits.RAISED_TURNS, usual=limits.MAX_TURNS
    )
    question, script = ask(game, options), Script(game.rules, options.throws, options.picks)
    script.has_throws = True  # no throw is left to chance
    moment = _Moment(Replay(question, seed, 1, script, humans=range(question.players)), options)
    if options.games is None and (solved := moment.solved()):
        return solved
    return moment.played_out(games, max_turns, runner)


def advise_in_play(game: Game, options: Options) -> Advice:
    """On the choice at which `play`, given the same options, waits for one of its `humans`."""
    _check_that_choices_matter(game)
    question, script = ask(game, options), Script(game.rules, None, options.picks)
    humans = human_seats(options.humans, question.players)
    moment = _Moment(Replay(question, choose_seed(options.seed), options.number, script, humans), options)
    return moment.solved() or moment.played_out(_GAMES, limits.MAX_TURNS, ChunkRunner(None, None))


def _check_that_choices_matter(game: Game) -> None:
    if not game.rules.has_choices:
        raise BoardOddsError("no one makes a choice in this game", phrase("{solve()} gives its odds."))
    if game.endless:
        remedy = phrase("Give it a `finish` or `rounds`, or try {compare()} with {vary:policy=a,b}.")
        raise BoardOddsError("this game is endless, so no option leads to a win", remedy)


class _Moment:
    """The table at the first choice that the picks leave open."""

    def __init__(self, replay: Replay, options: Options) -> None:
        self.replay, self.options = replay, options
        self.question, self.seed = replay.question, replay.seed
        self.told = self.replay.tell(limits.TOLD_TURNS)
        self.decision = _decision(self.told, replay.script)

    def solved(self) -> Advice | None:
        """With the mover playing perfectly from here on, if that can be worked out."""
        from boardodds.best.play import best_play

        table, policies = self.replay.table, list(self.question.policies)
        policies[table.mover] = "best"
        question = replace(self.question, policies=tuple(policies))
        try:
            play = best_play(question)
            worths, order = play.values(table), play.ranking(table)
        except BoardOddsError as error:
            if isinstance(error, GameError) or question.policies == self.question.policies:
                raise
            return None
        ranked, best, gap = [], worths[order[0]].value, max(play.gap, question.gap)
        for option in order:
            offer, value = self.decision.options[option], worths[option].value
            behind = 0.0 if value == best else abs(best - value)
            is_level = option != order[0] and behind <= gap
            ranked.append(
                RankedOption(
                    option=offer.option, name=offer.name, value=value, behind=behind, too_close=is_level
                )
            )
        advice = self._advice("exact", question, worths[0].unit, tuple(ranked))
        return replace(advice, gap=play.gap)

    def played_out(self, games: int, max_turns: int, runner: ChunkRunner) -> Advice:
        from boardodds.simulation.playouts import PlayoutJob, PlayoutTotals

        job = PlayoutJob(
            self.question, self.replay.table, self.replay.dealer.decks, self.seed, games, max_turns
        )
        totals = PlayoutTotals(job)

        def so_far() -> Advice:
            advice = self._advice(
                "simulated", self.question, totals.unit, totals.ranked(self.decision.options)
            )
            said = ["every option plays the same seeds, and later choices follow the policies"]
            if self.options.games is None:
                said.append("perfect play could not be solved for this table")
            if totals.unfinished.any():
                said.append(f"a game that is stuck, or cut off at {counted(max_turns, 'turn')}, counts as 0")
            return replace(
                advice, games=totals.done, seed=self.seed, assumptions=(*advice.assumptions, *said)
            )

        with self.question.game.locating():
            _ = job.player  # built once, before the threads start
            with runner.running(job) as batches:
                for batch in batches:
                    totals.add(batch)
                    if self.options.progress and totals.done > 1:
                        self.options.progress(Progress(totals.done, games, "games", so_far))
        return so_far()

    def _advice(self, method: str, question: Question, unit: str, ranked: tuple[RankedOption, ...]) -> Advice:
        said, so_far = question.assumptions(exact=method == "exact"), self.decision.so_far
        if self.replay.cards_drawn:
            said.append(phrase("the cards drawn before this choice follow {seed}"))
        return Advice(
            method=method,
            game=question.game.name,
            players=question.players,
            start=question.start,
            policies=question.policies,
            seat=self.decision.seat,
            choice=self.decision.choice,
            unit=unit,
            options=ranked,
            too_close=any(option.too_close for option in ranked),
            seed=self.seed if self.replay.cards_drawn else None,
            assumptions=tuple(said),
            steps=(*self.told.steps, so_far) if so_far and so_far.text else self.told.steps,
        )


def _decision(told: Transcript, script: Script) -> Decision:
    if told.outcome == "out of throws":
        cause = "a throw comes before the next choice"
        if told.steps:
            cause += f" (the last step was seat {told.steps[-1].seat}'s: {told.steps[-1].text})"
        raise BoardOddsError(cause, phrase("Add it to {throws}. A choice needs two open options."))
    if told.waiting is None:
        raise BoardOddsError(
            f"no choice is left to make: play stops after {counted(told.turns, 'turn')}",
            phrase("Give fewer {throws} or {picks}, or an earlier {start}."),
        )
    if script.throws:
        options = " or ".join(offer.option for offer in told.waiting.options)
        raise BoardOddsError(
            f"seat {told.waiting.seat} must choose ({options}) before throw {script.thrown + 1}",
            phrase("Add that choice to {picks}, or give fewer {throws}."),
        )
    return told.waiting
