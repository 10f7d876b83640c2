"""Starting and stopping, who may ask, and what a request may cost."""

import json
import os
import signal
import socket
import threading
import time
from contextlib import contextmanager

import pytest
from studio.serving import CHUTES, ENDLESS_RUN, UNSOLVED_FOR_LONG, Studio, figures, served

from boardodds import limits
from boardodds.web.compiling_ahead import compiling_ahead
from boardodds.web.pool import Pool
from boardodds.web.server import Server, address, listen


@contextmanager
def in_this_process(pool):
    server = Server(pool)
    with listen(0) as listener, Studio(address(listener)) as client:
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            yield client
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="module")
def small():
    """A studio with one worker, and that worker's pool."""
    with in_this_process(pool := Pool(most=1, warm=1)) as client:
        yield client, pool


@contextmanager
def running(client):
    """A long simulation that has begun, and the rest of its lines."""
    with client.stream("POST", "/api/simulate", json=ENDLESS_RUN) as reply:
        lines = map(json.loads, reply.iter_lines())
        assert any("done" in line for line in lines)
        yield lines


def test_serve_opens_the_browser_and_stops_cleanly_in_mid_run(tmp_path):
    opener, opened = tmp_path / "browser", tmp_path / "opened"
    opener.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    opener.chmod(0o755)
    (tmp_path / "numpy.py").write_text("raise SystemExit('imported from the folder of the user')")
    environment = os.environ | {"BROWSER": str(opener), "PYTHONSAFEPATH": "1"}
    with (
        (tmp_path / "errors").open("w") as errors,
        served(env=environment, cwd=tmp_path, stderr=errors) as (process, url),
        Studio(url) as client,
        running(client) as lines,
    ):
        process.send_signal(signal.SIGINT)
        assert "error" in list(lines)[-1]
        assert process.wait(20) == 0
    assert url.startswith("http://127.0.0.1:")
    assert opened.read_text().strip() == url
    assert (tmp_path / "errors").read_text() == ""


def test_a_port_in_use_is_a_clear_error(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = cli(f"serve --port {taken.getsockname()[1]} --no-browser")
    assert ran.status == 2
    assert "choose another --port" in ran.err


@pytest.mark.parametrize("port", ["-1", "65536", "2.5"])
def test_a_bad_port_is_refused(cli, port):
    assert cli(f"serve --port={port} --no-browser").status == 2


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "boards.example"},
        {"host": "127.0.0.1.boards.example:80"},
        {"host": "localhost:80@boards.example"},
        {"origin": "https://boards.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
    ],
)
def test_other_sites_are_refused(studio, headers):
    for reply in studio.get("/", headers=headers), studio.post("/api/solve", json={}, headers=headers):
        assert reply.status_code == 403
        assert "does not answer" in reply.json()["error"]["message"]


def test_the_page_itself_is_answered_and_may_load_nothing_foreign(studio):
    host = f"localhost:{studio.base_url.port}"
    reply = studio.get("/", headers={"host": host, "origin": f"http://{host}"})
    assert reply.status_code == 200
    assert reply.headers["content-security-policy"].startswith("default-src 'self';")


@pytest.mark.parametrize("path", ["/static/..%2fapp.py", "/static/%2e%2e/app.py", "/static/", "/api/solve"])
def test_only_the_listed_routes_answer(studio, path):
    reply = studio.get(path)
    assert reply.status_code in (404, 405)
    assert "has no route" in reply.json()["error"]["cause"]


def test_no_field_is_taken_for_a_path(studio, folder):
    secret = folder / "secret.yaml"
    secret.write_text("name: Secret\nsize: 9\novershoot: win\n")
    for text in str(secret), secret.name, "chutes":
        assert "not a game file" in studio.refusal("describe", text=text, name=str(secret))["cause"]
    assert studio.ask("describe", text=CHUTES, name=str(secret))["size"] == 100
    for key in "db", "scheduler", "workers":
        assert (
            studio.refusal("simulate", text=CHUTES, **{key: "run.duckdb"})["cause"] == "this key is unknown"
        )
    assert list(folder.iterdir()) == [secret]
    secret.unlink()


def test_a_large_body_is_refused(studio):
    reply = studio.send_job("solve", text="#" * limits.STUDIO_BYTES)
    assert reply.status_code == 413
    assert "limit of 2 MB" in reply.json()["error"]["message"]


def test_squares_states_and_run_length_are_capped(studio):
    error = studio.refusal("describe", text="overshoot: win\nsize: 100001")
    assert (error["line"], "100,000 squares" in error["cause"]) == (2, True)
    error = studio.refusal("solve", text=CHUTES, variants=["bump"], players=4)
    assert "stops at 200,000 states" in error["remedy"]
    assert "over the limit" in studio.refusal("simulate", text=CHUTES, size=10**9 + 1)["cause"]


def test_a_heavy_request_does_not_hold_up_the_rest(studio):
    with running(studio) as lines:
        assert figures(studio.ask("solve", text=CHUTES))["shortest"] == 7
        assert next(lines)["done"] < ENDLESS_RUN["size"]


def test_hanging_up_frees_the_worker(small):
    client, _ = small
    with running(client):
        pass
    assert figures(client.ask("solve", text=CHUTES))["shortest"] == 7


def test_work_past_the_time_limit_is_killed(small, monkeypatch):
    client, pool = small
    client.ask("describe", text=CHUTES)
    (worker,) = pool.workers
    os.kill(worker.process.pid, signal.SIGSTOP)  # or it would hear of the limit, and give up by itself
    with monkeypatch.context() as patch:
        patch.setattr(limits, "STUDIO_SECONDS", 0.2)
        reply = client.send_job("solve", text=UNSOLVED_FOR_LONG)
    assert reply.status_code == 503
    assert "limit of 0.2 seconds" in reply.json()["error"]["message"]
    assert client.ask("describe", text=CHUTES)["size"] == 100
    assert worker.process.exitcode == -signal.SIGKILL


def test_a_long_solve_tells_its_progress_to_a_caller_who_asks_for_lines(studio):
    asking = {"json": {"text": UNSOLVED_FOR_LONG}, "headers": {"accept": "application/x-ndjson"}}
    with studio.stream("POST", "/api/solve", **asking) as reply:
        notices = (json.loads(line)["notice"] for line in reply.iter_lines())
        assert any(notice.endswith(" states.") for notice in notices)


def test_compiling_begins_unasked_and_ends_with_the_studio(tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDODDS_CACHE", str(tmp_path))
    with compiling_ahead(niceness=0) as process:
        while not list(tmp_path.glob("race*/checksum")):
            assert process.is_alive()
            time.sleep(0.05)
    assert process.exitcode == -signal.SIGKILL


def test_every_compile_is_told_and_is_off_the_clock(tmp_path, monkeypatch):
    def compiles(text):
        *reports, result = client.lines("simulate", text=text, size=10)
        assert "figures" in result
        return any("Compiling the simulator" in report.get("notice", "") for report in reports)

    monkeypatch.setenv("BOARDODDS_CACHE", str(tmp_path))
    with in_this_process(Pool(most=1, warm=1)) as client:
        assert compiles("track: loop\nsize: 6")
        monkeypatch.setattr(limits, "STUDIO_LONG_SECONDS", 1.5)  # the next kernel takes twice as long
        assert compiles("size: 6\novershoot: win")
        assert not compiles("size: 7\novershoot: win")


def test_a_full_house_says_so_and_a_dead_worker_is_replaced(small, monkeypatch):
    client, pool = small
    with running(client) as lines:
        with monkeypatch.context() as patch:
            patch.setattr(limits, "STUDIO_SECONDS", 0.1)
            assert client.send_job("describe", text=CHUTES).json()["error"]["cause"] == "the studio is busy"
        (worker,) = pool.workers
        os.kill(worker.process.pid, signal.SIGKILL)
        assert "has stopped" in list(lines)[-1]["error"]["cause"]
    assert client.ask("describe", text=CHUTES)["size"] == 100
