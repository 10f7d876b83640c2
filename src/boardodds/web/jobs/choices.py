"""Jobs about a game's choices and counters: best play, advice in a game, and the chance of a goal."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field

import boardodds as bo
from boardodds import limits
from boardodds.analysis.advice import advise_in_play
from boardodds.errors import LimitError
from boardodds.options import Options
from boardodds.present import advice as advice_blocks
from boardodds.present import counters
from boardodds.present import matchups as matchup_blocks
from boardodds.present import policy as policy_blocks
from boardodds.present.blocks import Block, Sentence, Tiles, View, closing
from boardodds.present.wording import capital
from boardodds.render import charts
from boardodds.render.charts.policy import policy as policy_chart
from boardodds.render.studio import blocks_json
from boardodds.web.controls import in_studio
from boardodds.web.jobs.odds import Play, method_of
from boardodds.web.jobs.registry import LINES, Reply, Tell, job
from boardodds.web.requests import Drawn, Name, Seed, Work


class Skill(Drawn):
    seed: Seed = 1


class Goal(Work):
    counter: Name
    value: Annotated[int, Field(ge=-(2**53), le=2**53)]
    seed: Seed = 1


@job("skill", Skill, LINES)
def skill(request: Skill, tell: Tell) -> Reply:
    """Best play. Where that is too large, the policies that work are played against each other."""
    game, view = request.game, View(full=True)
    try:
        best = bo.policy(game, players=request.players, max_states=limits.STUDIO_BEST_STATES)
    except LimitError as error:
        rivalry = bo.matchups(
            game, players=request.players, seed=request.seed, max_states=limits.STUDIO_STATES
        )
        said = f"Best play is too large for the studio: {error.cause}. These are the policies that work."
        blocks: list[Block] = [Sentence(said, "warning"), *matchup_blocks.present(rivalry, view)]
        return {
            "blocks": blocks_json(blocks, in_studio),
            "chart": charts.matchups(rivalry, width=request.width),
            "kind": "matchups",
        }
    verdict = Sentence(f"{policy_blocks.headline(best)}. This is exact, and best aims for {best.best.aim}.")
    so_far = {
        "blocks": blocks_json([verdict], in_studio),
        "more": blocks_json(closing(best.assumptions), in_studio),
        "chart": policy_chart({"": (game, best)}, width=request.width) if best.choices else None,
        "kind": "policy",
    }
    tell(so_far | {"done": 1, "total": 2})  # the tables solve the game again, against each rival
    return so_far | {"blocks": blocks_json([verdict, *policy_blocks.tables(best, View())], in_studio)}


@job("advice", Play, LINES)
def advice(request: Play, tell: Tell) -> Reply:
    options = Options.of(request.options | {"max_states": limits.STUDIO_BEST_STATES})
    advised = advise_in_play(request.game, options)
    blocks: list[Block] = [Sentence(advice_blocks.verdict(advised)), advice_blocks.ranking(advised)]
    how = Sentence(f"{capital(advice_blocks.method_of(advised))}.", "aside")
    return {
        "blocks": blocks_json([*blocks, how], in_studio),
        "more": blocks_json(closing(advised.assumptions), in_studio),
        "best": [o.option for n, o in enumerate(advised.options) if n == 0 or o.too_close],
    }


@job("goal", Goal, LINES)
def goal(request: Goal, tell: Tell) -> Reply:
    reach = {request.counter: request.value}
    if any(counter.is_reward and counter.name in reach for counter in request.game.rules.counters):
        odds = request.simulate(request.seed, players=1, reach=reach)
        method = method_of(odds, "This counter has no most")
    else:
        odds = request.odds(request.seed, players=1, reach=reach)
        method = method_of(odds)
    figures = Tiles(list(counters.figures(odds, View(counters=False))))
    how = Sentence(f"For one player alone. {method}", "aside")
    return {"blocks": blocks_json([figures, how], in_studio)}
