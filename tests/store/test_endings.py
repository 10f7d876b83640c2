"""Scores, counters, shared wins and games with no winner in the database; and schema 1 brought up to date."""

import gzip
from pathlib import Path

import duckdb
import pytest
from helpers import exactly, line, loop

import boardodds as bo

RELEASE_1 = Path(__file__).parent.parent / "promises" / "release-1" / "runs.duckdb.gz"


@pytest.fixture
def db(tmp_path):
    return tmp_path / "runs.duckdb"


def rows(db, query):
    with duckdb.connect(db, read_only=True) as connection:
        return connection.execute(query).fetchall()


def column(db, query):
    return [value for (value,) in rows(db, query)]


def test_scores_counters_and_shared_wins(db):
    odds = bo.simulate("party", games=600, seed=1, log=10, db=db)
    assert column(db, "SELECT avg(win) FROM scores GROUP BY seat ORDER BY seat") == exactly(odds.seats)
    means = [score.mean for score in odds.scores]
    assert column(db, "SELECT avg(score) FROM scores GROUP BY seat ORDER BY seat") == exactly(means)
    stored = {
        (c, s): mean for c, s, mean in rows(db, "SELECT counter, seat, avg(value) FROM counters GROUP BY ALL")
    }
    assert stored == exactly({(own.counter, own.seat): own.at_end.mean for own in odds.seat_counters})
    shared = column(db, "SELECT DISTINCT game FROM scores WHERE win > 0 AND win < 1 ORDER BY game")
    assert [] != shared == column(db, "SELECT game FROM games WHERE winner IS NULL ORDER BY game")
    assert rows(db, "SELECT DISTINCT outcome, rounds, turns FROM games") == [("finished", 10, 40)]
    assert rows(db, "SELECT count(*), max(turn), max(seat), max(game) FROM turns") == [(400, 10, 4, 10)]
    assert bo.runs(db).runs[0].odds().to_dict() | {"run_id": None} == odds.to_dict() | {"run_id": None}


def test_games_that_no_one_wins(db, tmp_path, cli):
    odds = bo.simulate(line("dice: d2\nlose: square == 1", size=2), games=100, seed=1, db=db)
    lost = round(100 * (1 - odds.finish))
    outcomes = rows(db, "SELECT outcome, winner, count(*) FROM games GROUP BY ALL ORDER BY outcome")
    assert outcomes == [("finished", 1, 100 - lost), ("no winner", None, lost)]
    assert rows(db, "SELECT count(*), count(score) FROM scores WHERE is_out") == [(lost, 0)]
    curve = bo.survival(db)
    assert (curve.games, curve.no_winner, curve.censored, curve.survival) == (100, lost, 0, (1, 0))
    assert f"{lost} that no one won" in cli(["survival", db]).out
    assert bo.export(db, tmp_path / "scores.csv", table="scores").rows == 100


def test_pieces_are_stored_as_they_are_typed(db):
    bo.simulate(line("dice: [2]\npieces: {count: 2}\npolicy: first", size=4), games=1, seed=1, db=db)
    turns = rows(db, "SELECT place, square, finished FROM turns ORDER BY turn")
    assert turns == [("2+0", 2, False), ("4+0", 4, False), ("4+2", 4, False), ("4+4", 4, True)]


@pytest.mark.parametrize("players", [1, 3])
def test_the_walkers_and_direct_play_store_the_same_rows(db, players):
    for most in (10**6, 1):
        bo.simulate("dice-event", players=players, games=100, seed=1, max_turns=40, max_states=most, db=db)
    for table in ("games", "turns", "counters"):
        query = f"SELECT * EXCLUDE run_id FROM {table} WHERE run_id = %d ORDER BY ALL"
        assert rows(db, query % 1) == rows(db, query % 2) != []


def test_an_endless_game_played_directly(db):
    game = loop("dice: [2]\nbefore_roll: {dice: [3]}", size=7)
    bo.simulate(game, rolls=640, log=20, seed=1, db=db)
    assert rows(db, "SELECT count(*), max(game), max(turn), min(throw) FROM rolls") == [(20, 2, 10, 3)]
    steps = "SELECT (square - lag(square) OVER (PARTITION BY game ORDER BY turn) + 7) % 7 FROM turns"
    assert set(column(db, steps)) == {None, 3}


@pytest.fixture
def old(db):
    db.write_bytes(gzip.decompress(RELEASE_1.read_bytes()))
    return db


def contents(db):
    tables = column(db, "SHOW TABLES")
    return {table: rows(db, f"FROM {table} ORDER BY ALL") for table in tables}


def test_schema_1_is_brought_up_to_date_by_the_first_new_run(old):
    before = contents(old)
    run_id = bo.simulate("party", games=10, seed=1, db=old).run_id
    after = contents(old)
    assert (dict(before.pop("meta"))["schema_version"], dict(after["meta"])["schema_version"]) == ("1", "2")
    for table, kept in before.items():
        assert [row for row in after[table] if row[0] != run_id] == kept
    assert (len(after["scores"]), len(after["counters"])) == (40, 90)


def test_but_not_by_reading_it_or_by_a_run_that_stops(old):
    def stop(step):
        raise KeyboardInterrupt

    before = contents(old)
    assert bo.runs(old).runs
    with pytest.raises(KeyboardInterrupt):
        bo.simulate("party", games=10, seed=1, db=old, progress=stop)
    assert contents(old) == before
