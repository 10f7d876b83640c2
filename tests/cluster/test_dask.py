"""A real Dask cluster of two worker processes, on 127.0.0.1."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

import boardodds as bo


@pytest.fixture(scope="module")
def client():
    bo.simulate("chutes", games=200_000, seed=1)  # so that the workers need not compile
    options = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, silence_logs=50, **options) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


def tasks_run(client):
    return client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks)


@pytest.mark.parametrize(
    "line",
    [
        "simulate goose --players 3 --games 3000 --seed 1",
        "simulate monopoly --rolls 100000 --seed 1",
        "simulate party --policy shopper,random,first,shopper --games 1000 --seed 1",
        "simulate lanes --players 2 --policy best,random --games 500 --seed 1",
        "simulate monopoly --rolls 100000 --seed 1 --max-states 1",
        "compare chutes --vary overshoot=win,bounce --games 2000 --seed 1",
        "compare chutes --vary players=1..4",
        "tournament monopoly --strategies shark,cautious --games 300 --max-rounds 100 --seed 1",
        "advise party --games 300 --seed 1",
    ],
)
def test_a_cluster_gives_the_same_result(cli, client, line):
    before = tasks_run(client)
    assert cli(f"{line} --json --scheduler {client.scheduler.address}").json == cli(f"{line} --json").json
    assert tasks_run(client) >= before + 4


def test_the_workers_need_no_policy_file(client, tmp_path):
    (path := tmp_path / "bold.yaml").write_text("go-on: {hold: square - turn_start >= 30}")
    there, here = (bo.simulate("pig", policy=path, games=200, seed=1, scheduler=s) for s in (client, None))
    assert there.seats == here.seats


def test_a_run_on_a_client_is_stored_as_a_local_one_is(client, tmp_path):
    for scheduler in (client, None):
        bo.simulate("chutes", games=500, seed=1, scheduler=scheduler, db=tmp_path / "runs.duckdb")
    there, here = (bo.survival(tmp_path / "runs.duckdb", run=run) for run in (1, 2))
    assert there.ended == here.ended


def test_a_worker_that_dies_changes_nothing(client):
    workers, killed = list(client.run(os.getpid).values()), []

    def kill(step):
        if step.done > step.total / 8 and not killed:
            killed.append(workers[0])
            os.kill(workers[0], signal.SIGKILL)

    odds = bo.simulate("chutes", players=2, games=500_000, seed=1, scheduler=client, progress=kill)
    assert killed
    assert odds == bo.simulate("chutes", players=2, games=500_000, seed=1)


def test_a_scheduler_that_does_not_answer(cli, monkeypatch):
    monkeypatch.setattr("boardodds.simulation.cluster._CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:  # bound, so that the port is no one else's, but not listening
        ours.bind(("127.0.0.1", 0))
        ran = cli(f"simulate chutes --scheduler tcp://127.0.0.1:{ours.getsockname()[1]}")
    assert (ran.status, "no Dask scheduler answers" in ran.err) == (2, True)


@contextmanager
def dask_process(module, *arguments, path):
    """A scheduler or a worker that looks for boardodds in `path` first."""
    line = [sys.executable, "-m", f"distributed.cli.{module}", *map(str, arguments), "--host", "127.0.0.1"]
    line += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with subprocess.Popen(
        line, env=os.environ | {"PYTHONPATH": str(path)}, stderr=subprocess.DEVNULL
    ) as started:
        try:
            yield
        finally:
            started.kill()


@pytest.fixture(scope="module")
def installs(tmp_path_factory):
    """Folders that hide this boardodds behind none, an old one, or a copy with one line more."""
    folder = tmp_path_factory.mktemp("installs")
    absent = "raise ModuleNotFoundError('No module named boardodds')"
    for name, text in {"none": absent, "old": ""}.items():
        (folder / name / "boardodds").mkdir(parents=True)
        (folder / name / "boardodds" / "__init__.py").write_text(text)
    shutil.copytree(Path(bo.__file__).parent, folder / "other" / "boardodds")
    with (folder / "other" / "boardodds" / "limits.py").open("a") as source:
        source.write("ANOTHER = 1\n")
    return folder


@pytest.fixture(scope="module")
def bare_client(installs):
    """Of a scheduler that has no boardodds, and no workers."""
    file = installs / "scheduler.json"
    with (
        dask_process("dask_scheduler", "--port", 0, "--scheduler-file", file, path=installs / "none"),
        Client(scheduler_file=str(file), set_as_default=False, timeout=60) as client,
    ):
        yield client


@pytest.mark.parametrize(
    ("install", "words"),
    [("none", "No module named"), ("old", "No module named"), ("other", "other code"), ("ours", None)],
)
def test_only_workers_need_boardodds_and_they_need_this_release(cli, installs, bare_client, install, words):
    line, address = "compare chutes --vary players=1,2 --json", bare_client.scheduler.address
    with dask_process("dask_worker", address, "--no-nanny", "--nthreads", 1, path=installs / install):
        ran = cli(f"{line} --scheduler {address}")  # which waits for the worker to join
    if words:
        assert (ran.status, "lacks this release" in ran.err, words in ran.err) == (2, True, True)
    else:
        assert ran.json == cli(line).json
