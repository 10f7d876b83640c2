"""Refusals, `best-alone`, the cache, and stopping a solve."""

import pytest
from helpers import refusal

import boardodds as bo
from boardodds.best import shelf
from boardodds.best.solution import Solution
from boardodds.watching import listening


@pytest.fixture
def solves(monkeypatch, tmp_path):
    """Lists each solve. Every solution is filed, in an empty folder."""
    made, extend = [], Solution.extend
    monkeypatch.setattr(Solution, "extend", lambda *given: made.append(1) or extend(*given))
    monkeypatch.setattr(shelf, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(shelf, "_WORTH_A_FILE", 0)
    monkeypatch.setattr(shelf, "_latest", {})
    return made


def afresh(game="lanes", **options):
    """As a new process would."""
    shelf._latest.clear()
    return bo.solve(game, **options).best


@pytest.mark.parametrize(
    ("game", "options", "cause", "named"),
    [
        ("lanes", {"players": 3}, "in 3 seats of 3", "`daredevil`, `first` or `random`; or `best-alone`"),
        ("lanes", {"players": 2, "max_states": 500}, "more than 500 states", "`daredevil`"),
        (bo.load("party", settings=["rounds=null", "score=null"]), {"players": 1}, "endless", "`shopper`"),
    ],
)
def test_a_refusal_names_the_policies_that_work(game, options, cause, named):
    said = refusal(bo.simulate, game, policy="best", **options)
    assert cause in said
    assert named in said


@pytest.mark.parametrize("gap", [0, -1, 0.5, float("nan"), "small"])
def test_a_gap_must_be_small_and_positive(gap):
    assert "`gap=`" in refusal(bo.solve, "lanes", gap=gap)


def test_a_wide_gap_still_holds_the_value():
    loose, tight = (bo.solve("lanes", players=2, gap=gap).best for gap in (1e-2, 1e-12))
    assert tight.gap <= 1e-12 < 1e-6 < loose.gap <= 1e-2
    assert abs(loose.value - tight.value) <= loose.gap / 2


def test_best_alone_ignores_rivals_that_block_and_bump_it():
    game = bo.load(
        "ur",
        settings=["pieces.count=3", "size=10", "layout=null", "pieces.common.last=9", "tags.rosette=[4, 8]"],
    )
    exact = bo.solve(game, policy="best-alone,greedy")
    run = bo.simulate(game, policy="best-alone,greedy", games=20_000, seed=1)
    assert run.seats[0] == pytest.approx(exact.seats[0], abs=4 * run.seats_se[0])
    assert exact.best.value == pytest.approx(bo.solve(game, players=1, policy="best").length.turns.mean)
    assert exact.seats[0] < bo.solve(game, policy="best,greedy").seats[0] - 0.01


def test_best_alone_plays_each_seat_by_its_own_counters():
    game = bo.load("party", settings=["rounds=3", "on_land.9=null", "on_land.6=null"])
    alone = [bo.solve(game, players=1, policy="best", counters={"coins": n}).best.value for n in (2, 9)]
    together = bo.solve(game, players=2, policy="best-alone", counters={"coins": [2, 9]})
    assert [score.mean for score in together.scores] == pytest.approx(alone)


def test_seats_that_are_told_apart_get_the_same_value():
    told_apart = bo.load("lanes", settings=["finish=seat > 2"])
    assert bo.solve(told_apart, players=2).best.value == pytest.approx(afresh(players=2).value, abs=1e-9)
    assert bo.policy(told_apart, players=2).states > 1.9 * bo.policy("lanes", players=2).states


def test_the_next_question_is_answered_from_the_cache(solves):
    first = afresh(players=2)
    assert afresh(players=2) == first
    assert afresh(start="4,9").value != first.value
    assert len(solves) == 1


def test_the_cache_tells_apart_all_that_matters(solves):
    changes = [[], ["jumps.17=3"], ["choices.die.options.risky.do.dice={0: 1, 1: 1, 2: 1, 3: 2}"]]
    values = [afresh(bo.load("lanes", settings=settings)).value for settings in changes]
    values += [afresh(policy=names).value for names in ("best,best", "best,random", "best,best-alone")]
    assert len({round(value, 6) for value in values}) == 6


def test_a_cached_answer_does_not_lift_the_limit(solves):
    afresh(players=2)
    assert "more than 500 states" in refusal(bo.solve, "lanes", players=2, max_states=500)


@pytest.mark.parametrize("spot", [0.0, 0.3, 0.9, 0.999, None])
def test_a_damaged_file_gives_no_wrong_answer(solves, tmp_path, spot):
    first = afresh(players=2)
    (file,) = (tmp_path / "best-play").iterdir()
    data = bytearray(file.read_bytes())
    if spot is None:
        del data[len(data) // 2 :]
    else:
        at = int(spot * len(data))
        data[at : at + 64] = bytes(byte ^ 0x55 for byte in data[at : at + 64])
    file.write_bytes(data)
    assert afresh(players=2) == first
    assert len(solves) == 2


def test_the_cache_keeps_to_its_size_and_need_not_be_writable(solves, tmp_path, monkeypatch):
    afresh()
    (first,) = (tmp_path / "best-play").iterdir()
    monkeypatch.setattr("boardodds.limits.BEST_CACHE_BYTES", 1.5 * first.stat().st_size)
    afresh(gap=1e-6)
    (second,) = (tmp_path / "best-play").iterdir()
    assert second != first
    monkeypatch.setattr(shelf, "cache_folder", lambda: second)
    assert afresh().value == pytest.approx(11.5150796373)


@pytest.mark.parametrize("doing", ["Finding the states of best play", "Solving best play"])
def test_a_solve_that_is_stopped_leaves_nothing_behind(solves, tmp_path, doing):
    def stop(stage):
        if stage and stage.doing == doing:
            raise KeyboardInterrupt

    with listening(stop), pytest.raises(KeyboardInterrupt):
        afresh()
    assert not list(tmp_path.iterdir())
    assert bo.solve("lanes").best.value == pytest.approx(11.5150796373)
