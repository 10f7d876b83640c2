import signal
import subprocess
import sys
import tracemalloc

import pytest
from helpers import exactly, line, refusal

import boardodds as bo


@pytest.mark.parametrize(
    ("game", "size"),
    [
        ("chutes", {"games": 150_000}),
        ("goose", {"games": 5000, "players": 4}),
        ("monopoly", {"rolls": 200_000}),
    ],
)
def test_one_seed_gives_one_result_on_any_number_of_workers(game, size):
    one, three = (bo.simulate(game, seed=7, workers=workers, **size).to_dict() for workers in (1, 3))
    assert one == three
    assert one != bo.simulate(game, seed=8, **size).to_dict() | {"seed": 7}


def test_a_made_up_seed_repeats_the_run():
    odds = bo.simulate("chutes", games=100)
    assert 0 <= odds.seed < 2**53
    assert bo.simulate("chutes", games=100, seed=odds.seed) == odds


def test_cut_off_games_are_counted():
    odds = bo.simulate("chutes", players=2, games=20_000, seed=1, max_turns=41)
    late = bo.solve("chutes", players=2).length.turns.survival[41]
    assert odds.unfinished / 20_000 == pytest.approx(late, abs=4 * odds.finish_se)
    assert (odds.length.turns.max, odds.stuck) == (41, 0)
    assert (sum(odds.seats), odds.finish) == exactly((1 - odds.unfinished / 20_000,) * 2)
    assert any("cut off at 41 turns" in sentence for sentence in odds.assumptions)


def test_a_game_that_can_no_longer_finish_is_stopped_and_counted():
    odds = bo.simulate(line("dice: d2\njumps: {1: 5, 3: 2, 4: 2}", size=6), games=10_000, seed=1)
    assert odds.stuck == odds.unfinished == pytest.approx(5000, abs=200)


def test_a_run_in_which_no_game_finishes_has_no_length():
    result = bo.simulate("chutes", games=10, seed=1, max_turns=2).to_dict()
    assert (result["unfinished"], result["finish"], "length" in result) == (10, 0, False)


def test_one_game_has_an_unknown_error():
    assert bo.simulate("chutes", games=1, seed=1).to_dict()["length"]["turns"]["mean_se"] is None


@pytest.mark.parametrize(("game", "players"), [("chutes", 1), ("candyland", 3), ("goose", 2)])
def test_play_replays_game_n_of_a_run(game, players):
    told = [bo.play(game, players=players, seed=5, number=number) for number in range(1, 13)]
    turns = [transcript.turns for transcript in told if transcript.winner]
    length = bo.simulate(game, players=players, games=12, seed=5).length.turns
    assert (length.mean, length.min, length.max) == exactly((sum(turns) / len(turns), min(turns), max(turns)))


def test_the_quick_kernel_plays_the_same_games_as_the_full_one():
    # Past 100,000 games, a solo run switches kernels.
    sums = []

    def note(step):
        sums.append((step.done, round(step.so_far().length.turns.mean * step.done)))

    game = bo.load("cherry").patched(
        settings={"on_land.5": {"miss_turns": 1}, "on_land.6": {"roll_again": True}}
    )
    bo.simulate(game, games=128_000, seed=3, progress=note)
    counted = bo.simulate(game.patched(settings={"counters.unused": {}}), games=128_000, seed=3)
    assert sums[-1] == (128_000, round(counted.length.turns.mean * 128_000))
    assert [done for done, _ in sums] == list(range(2000, 128_001, 2000))


def test_memory_does_not_grow_with_the_games():
    def peak(games):
        tracemalloc.start()
        bo.simulate(line(size=3), games=games, seed=1, workers=1)
        held = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return held

    peak(200_000)
    assert peak(40_000_000) < 1.5 * peak(4_200_000)


def test_raising_from_the_progress_callback_stops_the_run():
    def stop(step):
        raise bo.Cancelled

    with pytest.raises(bo.Cancelled):
        bo.simulate("chutes", games=10**13, progress=stop)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_stops_a_run_cleanly(tmp_path):
    script = """
import functools, signal, sys, boardodds
from boardodds.cli import main
signal.signal(signal.SIGINT, signal.default_int_handler)
simulate = boardodds.simulate
watched = lambda *a, **k: simulate(*a, **k | {"progress": lambda step: print(flush=True)})
boardodds.simulate = functools.wraps(simulate)(watched)
sys.exit(main("simulate chutes --games 1e13 --log 10 --db runs.duckdb".split()))
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, text=True, **pipes) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        error = process.communicate(timeout=60)[1]
    assert (process.returncode, "Stopped." in error, "Traceback" in error) == (130, True, False)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("game", "options", "words"),
    [
        ("monopoly", {"games": 5}, "Use `rolls=`"),
        ("chutes", {"rolls": 5}, "Use `games=`"),
        ("chutes", {"games": 0}, "`games=` must be at least 1"),
        ("chutes", {"seed": -1}, "`seed=` must be at least 0"),
        ("chutes", {"workers": 0}, "`workers=` must be at least 1"),
    ],
)
def test_a_bad_run(game, options, words):
    assert words in refusal(bo.simulate, game, **options)


@pytest.mark.parametrize(
    ("throws", "words"), [("3", "one face for each die"), ("3+7", "has a 7"), ("x", "not a throw")]
)
def test_a_bad_throw(throws, words):
    assert words in refusal(bo.play, "monopoly", throws=throws)
