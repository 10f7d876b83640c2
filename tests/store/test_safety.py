"""Whatever goes wrong, earlier runs stay whole and no part of the new one is kept."""

import os
import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import duckdb
import pytest
from helpers import refusal

import boardodds as bo

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork and resource limits")


def store(db):
    return bo.simulate("cherry", games=50, seed=1, db=db)


def whole_runs(db):
    """The number of runs, having checked that each has all its rows and that no row lacks a run."""
    with duckdb.connect(db, read_only=True) as connection:
        runs, games, turns, played = (
            connection.execute(f"{query} GROUP BY 1 ORDER BY 1").fetchall()
            for query in (
                "SELECT run_id, sum(games) FROM runs",
                "SELECT run_id, count(*) FROM games",
                "SELECT run_id, count(*) FROM turns",
                "SELECT run_id, sum(turns) FROM games",
            )
        )
    assert (runs, turns) == (games, played)
    return len(runs)


def python(script, *arguments):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", script, *map(str, arguments)], text=True, **pipes)


# For each line that it reads, it forks a child that stores runs until it is killed.
FORKER = """
import os, sys, time, signal, duckdb, boardodds as bo
bo.simulate("chutes", games=100, log=1)
for seconds in sys.stdin:
    if not (child := os.fork()):
        while True:
            bo.simulate("chutes", games=5000, db=sys.argv[1])
    time.sleep(float(seconds))
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
    print(flush=True)
"""


@posix
def test_runs_killed_at_random_moments(tmp_path):
    db, chance, counts = tmp_path / "runs.duckdb", random.Random(1), [1]
    store(db)
    begun = time.monotonic()
    bo.simulate("chutes", games=5000, db=tmp_path / "trial.duckdb")
    one_run = time.monotonic() - begun
    with python(FORKER, db) as forker:
        for _ in range(12):
            print(chance.uniform(0.2, 2.5) * one_run, file=forker.stdin, flush=True)
            assert forker.stdout.readline()
            counts.append(whole_runs(db))
    assert counts == sorted(counts)
    store(db)
    assert whole_runs(db) == counts[-1] + 1


@posix
@pytest.mark.parametrize("full", ["spool", "database"])
def test_a_full_disk(tmp_path, full):
    db = tmp_path / "runs.duckdb"
    store(db)
    script = """
import io, resource, signal, sys, tempfile
from boardodds.cli import main
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[2]),) * 2)
if sys.argv[3] == "database":
    tempfile.TemporaryFile = lambda **options: io.BytesIO()
sys.exit(main(["simulate", "chutes", "--games", "40000", "--db", sys.argv[1]]))
"""
    with python(script, db, db.stat().st_size + 100_000, full) as process:
        error = process.communicate()[1]
    assert process.returncode == 2, error
    assert {"spool": "no room for the run's rows", "database": "Earlier runs are whole"}[full] in error
    assert whole_runs(db) == 1


def test_a_failure_in_a_later_row_of_a_comparison_stores_no_row(tmp_path):
    def stop(step):
        if step.done > 150:
            raise bo.Cancelled

    store(db := tmp_path / "runs.duckdb")
    with pytest.raises(bo.Cancelled):
        bo.compare("cherry", {"size": [5, 6]}, games=100, db=db, progress=stop)
    assert whole_runs(db) == 1


def test_a_locked_file(tmp_path):
    store(db := tmp_path / "runs.duckdb")
    with python(
        "import duckdb, sys; c = duckdb.connect(sys.argv[1]); print(flush=True); input()", db
    ) as holder:
        holder.stdout.readline()
        assert "or connection has the database open" in refusal(store, db)
        assert "or connection has the database open" in refusal(bo.runs, db)
    assert whole_runs(db) == 1


def make_newer(db):
    store(db)
    with duckdb.connect(db) as connection:
        connection.execute("UPDATE meta SET value = '3' WHERE key = 'schema_version'")


def make_foreign(db):
    with duckdb.connect(db) as connection:
        connection.execute("CREATE TABLE runs AS SELECT 42 AS kilometres")


def make_sqlite(db):
    with closing(sqlite3.connect(db)) as connection:
        connection.execute("CREATE TABLE runs (kilometres)")


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (make_newer, "needs a newer release"),
        (make_foreign, "another program's database"),
        (make_sqlite, "not a DuckDB database"),
        (lambda db: db.write_text("my notes"), "not a DuckDB database"),
    ],
)
def test_a_file_that_is_not_ours_is_left_untouched(tmp_path, make, words):
    make(db := tmp_path / "theirs.db")
    before = db.read_bytes()
    assert words in refusal(store, db)
    assert words in refusal(bo.runs, db)
    assert (db.read_bytes(), list(tmp_path.iterdir())) == (before, [db])


@pytest.mark.parametrize("name", ["runs.duckdb", pytest.param("which?.duckdb", marks=posix)])
def test_a_leftover_log_brings_no_run_back(tmp_path, name, caplog):
    db, script = (
        tmp_path / name,
        (
            "import duckdb, os, sys; c = duckdb.connect(sys.argv[1]);"
            "c.execute('INSERT INTO runs SELECT * REPLACE (7 AS run_id) FROM runs'); os._exit(0)"
        ),
    )
    store(db)
    with python(script, db) as killed:
        killed.communicate()
    (log,) = tmp_path.glob("*.wal*")
    content = log.read_bytes()
    db.unlink()
    assert store(db).run_id == 1
    assert whole_runs(db) == 1
    (kept,) = tmp_path.glob("*.old-*")
    assert (kept.read_bytes(), kept.name in caplog.text) == (content, True)


@posix
def test_odd_folders(tmp_path):
    (plain := tmp_path / "it's [x]*#%20").mkdir()
    store(plain / "runs.duckdb")
    asking = plain.rename(tmp_path / "who won?")
    (link := tmp_path / "link").symlink_to(asking)
    for db in asking / "runs.duckdb", asking / "new.duckdb", link / "new.duckdb":
        assert "with `?` in its name" in refusal(bo.simulate, "cherry", games=10**12, db=db)
    assert bo.export(asking / "runs.duckdb", asking / "games.csv").rows == 50
    assert sorted(path.name for path in asking.iterdir()) == ["games.csv", "runs.duckdb"]


@posix
def test_ctrl_c_while_rows_are_copied(tmp_path):
    store(db := tmp_path / "runs.duckdb")
    script = """
import os, signal, sys, threading
from boardodds.cli import main
from boardodds.store import writer
def slowly(connection, *rest):
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    while True:  # bounded statements, as real ones are: DuckDB may finish one before it sees a signal
        connection.execute("SELECT sum(hash(range)) FROM range(100_000_000)")
writer._insert = slowly
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.exit(main(["simulate", "cherry", "--games", "50", "--db", sys.argv[1]]))
"""
    with python(script, db) as process:
        try:
            error = process.communicate(timeout=120)[1]
        finally:
            process.kill()
    assert (process.returncode, error.startswith("Stopped.")) == (130, True), error
    assert whole_runs(db) == 1
