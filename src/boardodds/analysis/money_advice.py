"""`advise` with money: what the mover could do now, each played out on the same seeds."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from boardodds.economy.contest import contest_of
from boardodds.economy.kernel.codes import NOBODY
from boardodds.economy.moves import MovesJob, open_moves
from boardodds.economy.tournament import tournament
from boardodds.errors import BoardOddsError, listing
from boardodds.figures.paired import Paired
from boardodds.figures.question import ask
from boardodds.game.model import Game
from boardodds.options import Options
from boardodds.phrases import Option, phrase
from boardodds.results.advice import Advice
from boardodds.simulation.chunks import ChunkRunner, Progress

_WITHOUT_MONEY = ("start", "counters", "policy", "throws", "picks", "max_turns")


def advise_with_money(game: Game, options: Options, seed: int, games: int, runner: ChunkRunner) -> Advice:
    if options.position is None:
        raise BoardOddsError(
            "advice in a game with money needs a position",
            phrase("Say what each player holds in {position:FILE}."),
        )
    for name in options.given(_WITHOUT_MONEY):
        cause = phrase("{option} is for a game without money", option=Option(name))
        raise BoardOddsError(cause, phrase("Leave it out: {position} says where everyone stands."))
    contest = contest_of(game, options)
    players, total = contest.position.players, games * (2 if contest.traded else 1)
    moves, too_dear = open_moves(contest.economy, ask(game, options.for_the_board()), contest.position)
    job = MovesJob(contest, moves, seed, games)
    wins, unfinished = Paired(len(moves), is_chance=True), np.zeros(len(moves), np.int64)

    seated = zip(players, contest.strategies, strict=True)
    said = [
        f"the strategies: {listing(f'{p.name} plays {s.name}' for p, s in seated)}",
        *contest.assumptions(),
    ]
    said.append(f"{players[0].name} does only that one thing this turn; from its next, its strategy decides")
    if players[0].place == contest.economy.jail:
        said.append("where an option does not say whether to pay or stay, the strategy decides that")
    if too_dear:
        said.append(f"left out for lack of cash: {listing(too_dear)}")

    def so_far() -> Advice:
        others = [
            {"cost": move.cost, "unfinished": int(unfinished[n]), **wins.difference("change", n, 0)}
            for n, move in enumerate(moves)
        ]
        ranked = wins.ranked([move.offer for move in moves], others)
        return Advice(
            method="simulated",
            game=game.name,
            players=contest.players,
            start=tuple(game.places[player.place] for player in players),
            names=tuple(player.name for player in players),
            policies=tuple(strategy.name for strategy in contest.strategies),
            seat=1,
            unit="chance of winning",
            options=ranked,
            too_close=any(option.too_close for option in ranked),
            games=wins.games,
            seed=seed,
            assumptions=(*said, f"no one wins a game that is cut off at round {contest.max_rounds:,}"),
        )

    def tell(done: int) -> None:
        if options.progress and wins.games > 1:
            options.progress(Progress(done, total, "games", so_far))

    _ = job.simulators  # built once, before the threads start
    with runner.running(job) as batches:
        for winners in batches:
            wins.add((winners == 0).astype(float))
            unfinished += (winners == NOBODY).sum(axis=1)
            tell(wins.games)
    if contest.traded is None:
        return so_far()
    traded = tournament(contest, seed, games, runner, lambda step: tell(games + step.done))
    return replace(so_far(), trade=traded.trade)
