"""A tournament's figures, from the start or from a position, and what is stored of it."""

import json
import math
import pickle
from dataclasses import replace
from statistics import fmean, stdev

import duckdb
import pytest
from helpers import refusal
from money.scripting import IDLE, SPENDER, VILLAGE, entries, monopoly, script
from scipy.stats import binomtest

import boardodds as bo

FIELD = "shark,cautious,reckless"
POSITION = {
    "players": [
        {"name": "Ann", "cash": 900, "place": 24, "deeds": [16, 18, 37, 5], "pardons": ["chance"]},
        {"name": "Bob", "cash": 650, "place": "jail", "deeds": [19, 39, 12], "mortgaged": [12]},
        {"name": "Cy", "cash": 400, "deeds": [6, 8, 9], "houses": {"light-blue": 2}},
    ]
}
TRADE = {"transfers": [{"from": "Bob", "to": "Ann", "deeds": [19]}, {"from": 1, "to": 2, "cash": 300}]}


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    db = tmp_path_factory.mktemp("money") / "runs.duckdb"
    return db, bo.tournament("monopoly", FIELD, games=600, max_rounds=60, seed=4, db=db, log=50, ledgers=7)


def rows(db, query):
    with duckdb.connect(db, read_only=True) as connection:
        return connection.execute(query).fetchall()


def test_one_seed_gives_one_result_on_any_number_of_workers():
    def run(**options):
        return bo.tournament(monopoly(), position=POSITION, trade=TRADE, games=700, **options)

    assert run(seed=1, workers=1) == run(seed=1, workers=2) == run(seed=1, workers=5) != run(seed=2)


def test_every_game_is_won_or_cut_off(stored):
    result = stored[1]
    assert 0 < result.unfinished < result.games == 600
    assert sum(result.seats) + result.unfinished / 600 == pytest.approx(1)
    assert sum(odds.wins for odds in result.strategies.values()) == 600 - result.unfinished
    assert result.length.rounds.max <= 60


def test_the_figures_are_those_of_the_stored_games(stored):
    db, result = stored
    winners = "FROM games JOIN standings USING (game) WHERE seat = winner GROUP BY ALL"
    assert dict(rows(db, f"SELECT strategy, count(*) {winners}")) == {
        n: s.wins for n, s in result.strategies.items()
    }
    assert dict(rows(db, f"SELECT seat, count(*) / 600 {winners}")) == dict(enumerate(result.seats, 1))
    assert {count for (count,) in rows(db, "SELECT count(*) FROM standings GROUP BY seat, strategy")} == {200}
    lengths = rows(db, "SELECT avg(rounds), avg(turns), avg(rolls) FROM games WHERE outcome = 'finished'")[0]
    assert lengths == pytest.approx([length.mean for length in vars(result.length).values()])
    held = "SELECT group_name, avg((seat = winner)::INT) FROM holdings JOIN games USING (game) GROUP BY ALL"
    assert dict(rows(db, held)) == pytest.approx({name: g.holder_wins for name, g in result.groups.items()})


def test_cash_over_time_is_that_of_the_games_still_being_played(stored):
    db, result = stored
    query = "SELECT cash, worth FROM standings NATURAL JOIN games WHERE winner IS NULL AND strategy = 'shark'"
    cash, worth = zip(*rows(db, query), strict=True)
    fortunes, shark = result.fortunes, result.fortunes.sides["shark"]
    assert (fortunes.rounds[0], fortunes.playing[0], shark.cash[0]) == (0, 1, 1500)
    assert (fortunes.rounds[-1], fortunes.playing[-1]) == (60, result.unfinished / 600)
    expected = fmean(cash), stdev(cash) / math.sqrt(len(cash)), fmean(worth)
    assert (shark.cash[-1], shark.cash_se[-1], shark.worth[-1]) == pytest.approx(expected)


def test_an_interval_is_wilsons(stored):
    for odds in stored[1].strategies.values():
        assert odds.chance_interval == pytest.approx(
            tuple(binomtest(odds.wins, 600).proportion_ci(method="wilson"))
        )


def test_play_tells_a_game_of_the_tournament(stored):
    db, told = stored[0], bo.play("monopoly", strategies=FIELD, seed=4, number=5, max_rounds=60)
    columns = "round, event, giver, taker, amount, square, card"
    assert rows(db, f"SELECT {columns} FROM ledger WHERE game = 5 ORDER BY entry") == [
        (e.round, e.event, e.giver and str(e.giver), e.taker and str(e.taker), e.amount, e.square, e.card)
        for e in told.entries
    ]
    assert rows(db, "SELECT winner, rounds, rolls FROM games WHERE game = 5") == [
        (told.winner, told.rounds, len(told.steps))
    ]
    ends = {(step.round, step.seat): step.end for step in told.steps}
    assert {
        (t, s): place for t, s, place in rows(db, "SELECT turn, seat, place FROM turns WHERE game = 5")
    } == ends
    assert told.entries[-1].cash == tuple(standing.cash for standing in told.standings)


def test_only_the_first_games_are_logged(stored):
    db = stored[0]
    assert rows(db, "SELECT count(DISTINCT game), max(game) FROM ledger") == [(7, 7)]
    assert rows(db, "SELECT count(*), count_if(finished) FROM turns") == rows(
        db, "SELECT sum(turns), count(winner) FROM games WHERE game <= 50"
    )


def test_a_stored_tournament_reads_back_and_can_be_repeated(tmp_path):
    db, game = tmp_path / "a.duckdb", monopoly("free-parking")
    result = bo.tournament(
        game, [SPENDER, "shark", IDLE], position=POSITION, trade=TRADE, games=90, db=db, log=3
    )
    (run,) = bo.runs(db).runs
    assert (run.kind, run.logged_games, run.tournament().to_dict()) == ("tournament", 3, result.to_dict())
    again = bo.tournament(bo.loads(run.game_file), **run.options)  # its file has the variant merged in
    assert replace(again, assumptions=result.assumptions) == result == pickle.loads(pickle.dumps(result))
    assert rows(db, "SELECT count_if(winner = 1) / count(*) FROM traded_games") == [(result.trade.seats[0],)]
    assert bo.survival(db).censored == result.unfinished


def test_a_position_gives_each_players_chance():
    """Neither can pay the tax, which each reaches with one face of four. Ann throws first."""
    game = bo.loads(VILLAGE)
    ann = {"name": "Ann", "cash": 0, "place": 5}
    result = bo.tournament(
        game,
        IDLE,
        position={"players": [ann, {"name": "Bob", "cash": 0, "place": 2}]},
        max_rounds=1,
        games=20_000,
        seed=1,
    )
    for chance, error, exact in zip(result.seats, result.seats_se, (3 / 4 * 1 / 4, 1 / 4), strict=True):
        assert abs(chance - exact) < 3.5 * error
    assert (result.names, result.rotates, result.undeveloped) == (("Ann", "Bob"), False, result.unfinished)


def test_a_trade_is_measured_on_the_same_seeds():
    def run(position, trade=None):
        return bo.tournament(monopoly(), "friedman", position=position, trade=trade, games=1500, seed=1)

    ann, bob, cy = POSITION["players"]
    made = [ann | {"cash": 600, "deeds": [*ann["deeds"], 19]}, bob | {"cash": 950, "deeds": [39, 12]}, cy]
    both, after = run(POSITION, TRADE), run({"players": made})
    assert (both.seats, both.trade.seats) == (run(POSITION).seats, after.seats)
    assert both.trade.change == pytest.approx([b - a for a, b in zip(both.seats, after.seats, strict=True)])
    assert both.trade.change_interval[0][0] > 0 > both.trade.change_interval[2][1]
    assert [side.cash[0] for side in both.fortunes.sides.values()] == [900, 650, 400]
    assert [side.worth[0] for side in both.fortunes.sides.values()] == [1810, 1325, 1020]
    assert both.trade.transfers == ("Bob gives New York Avenue to Ann", "Ann gives 300 in cash to Bob")


def test_a_trades_error_is_that_of_the_paired_games(tmp_path):
    gift = {"transfers": [{"from": "Ann", "to": "Bob", "cash": 1}]}
    db = tmp_path / "a.duckdb"
    result = bo.tournament(
        monopoly(), position=POSITION, trade=gift, games=2000, seed=1, db=db, log=0, ledgers=0
    )
    change = "coalesce(t.winner = 1, false)::INT - coalesce(g.winner = 1, false)::INT"
    query = f"SELECT stddev({change}) / sqrt(count(*)) FROM games g JOIN traded_games t USING (game)"
    assert result.trade.change_se[0] == pytest.approx(rows(db, query)[0][0])
    assert result.trade.change_se[0] < 0.7 * math.sqrt(2) * result.seats_se[0]


def test_a_trade_that_changes_nothing_has_no_effect_but_still_an_interval():
    swap = {"transfers": [{"from": 1, "to": 2, "cash": 5}, {"from": 2, "to": 1, "cash": 5}]}
    trade = bo.tournament(monopoly(), position=POSITION, trade=swap, games=200, seed=1).trade
    assert trade.change == (0, 0, 0)
    assert all(-0.02 < low < 0 < high < 0.02 for low, high in trade.change_interval)


def test_a_traded_mortgage_costs_its_interest_once_and_a_pardon_changes_hands():
    trade = {"transfers": [{"from": 2, "to": 1, "deeds": [12], "pardons": ["chest"]}]}
    seller = {"deeds": [12], "mortgaged": [12], "pardons": ["chest"]}
    told = script("4+6", {"place": "jail"}, seller, strategies=[SPENDER, IDLE], trade=trade)
    assert (entries(told), told.standings[0].cash) == (["lift 1>bank 75 @12", "use card 1>"], 1500 - 83)


def test_strategies_that_share_a_name_but_differ_are_kept_apart():
    result = bo.tournament(monopoly(), [IDLE, IDLE, SPENDER | {"name": "idle"}], games=3, max_rounds=2)
    assert {name: odds.players for name, odds in result.strategies.items()} == {"idle": 2, "idle 2": 1}


def test_progress_gives_the_result_so_far_and_can_stop_the_run(tmp_path):
    def watch(step):
        assert step.so_far().games == step.done
        if step.done > 100:
            raise bo.Cancelled

    with pytest.raises(bo.Cancelled):
        bo.tournament(monopoly(), games=1000, progress=watch, db=tmp_path / "a.duckdb")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "line",
    [
        "tournament monopoly --strategies shark,friedman --players 4 --games 60",
        "tournament monopoly --games 1 --max-rounds 1",
        "tournament monopoly --games 1",
        "tournament monopoly --position position.json --trade trade.json --games 40",
        "play monopoly --strategies shark,reckless",
        "play monopoly --position position.json --trade trade.json --max-turns 4",
    ],
)
def test_a_result_goes_to_the_screen_to_json_and_to_each_table(cli, tmp_path, line):
    hostile = POSITION["players"][2] | {"name": "=1[bold]\x1b[2J"}
    (tmp_path / "position.json").write_text(json.dumps({"players": [*POSITION["players"][:2], hostile]}))
    (tmp_path / "trade.json").write_text(json.dumps(TRADE))
    screen, result = cli(f"{line} --seed 1"), cli(f"{line} --seed 1 --json").json
    assert (screen.status, "Assumes" in screen.out, "\x1b" in screen.out) == (0, True, False)
    assert (result["seed"], cli(f"{line} --seed 1 -o out.csv").status) == (1, 0)
    assert "\n=" not in (tmp_path / "out.csv").read_text().replace(",", "\n")


def test_a_ledger_reads_as_a_story():
    told = script("1+2,1+2", {"name": "Ann"}, {"name": "Bob", "cash": 3}, strategies=SPENDER)
    assert told.lines() == [
        "Round 1, Ann",
        "  throws 1+2, moves to 3 (Baltic Avenue)",
        "    Ann buys Baltic Avenue for 60 (cash 1,440)",
        "Round 1, Bob",
        "  throws 1+2, moves to 3 (Baltic Avenue)",
        "    Bob cannot pay 4 to Ann, and is bankrupt",
        "    Bob leaves 3 to Ann (cash 0 and 1,443)",
        "Ann (spender) wins after 1 round (2 turns, 2 rolls).",
    ]


def test_a_board_of_the_largest_size():
    deeds = {n + 1: {"group": f"g{n // 4}", "price": 50 + n, "rents": [5 + n, 200, 900]} for n in range(128)}
    economy = {"groups": {f"g{n}": {"house": 50} for n in range(32)}, "deeds": deeds, "salary": 100}
    game = {"track": "loop", "size": 150, "dice": "3d6", "economy": economy}
    result = bo.tournament(game, "shark,reckless", players=8, games=60, seed=1)
    assert result.finish > 0.5
    assert result.groups["g31"].held > 0
    game["economy"]["deeds"][140] = deeds[1]
    assert "over 128 deeds" in refusal(bo.tournament, game)


@pytest.mark.parametrize("variant", bo.load("monopoly").file.variants)
def test_every_variant_plays(variant):
    assert bo.tournament(monopoly(variant), "shark,reckless", games=20, seed=1, workers=1).finish > 0


@pytest.mark.parametrize(
    ("strategies", "warned"), [("balanced", True), ("friedman", False), ("shark,friedman", False)]
)
def test_a_trade_says_when_the_strategies_could_make_it_anyway(cli, tmp_path, strategies, warned):
    (tmp_path / "now.yaml").write_text("players: [{deeds: [37]}, {deeds: [39]}]")
    (tmp_path / "deal.yaml").write_text("transfers: [{from: 1, to: 2, deeds: [37]}]")
    line = f"tournament monopoly --position now.yaml --trade deal.yaml --strategies {strategies}"
    line += " --games 9 --seed 1"
    assert cli(line).out.count("strike a like deal") == 2 * warned
    assert cli(line + " --json").json["trade"]["may_deal_anyway"] == warned
