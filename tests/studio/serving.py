"""A real studio, started as a user would start it."""

import base64
import json
import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

from boardodds.game.loading import shipped_text

CHUTES, MONOPOLY = shipped_text("chutes"), shipped_text("monopoly")
ENDLESS_RUN = {"text": CHUTES, "players": 16, "size": 10**9}  # minutes of work
UNSOLVED_FOR_LONG = "size: 100000\novershoot: win\ndice: d100\non_roll: {move: 'roll % 3'}"


@contextmanager
def served(*options, **popen):
    """The process of `boardodds serve`, and the address that it printed."""
    line = [sys.executable, "-m", "boardodds", "serve", "--port", "0", *options]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True, **popen) as process:
        try:
            yield process, re.search(r"http://\S+/", process.stdout.readline())[0]
        finally:
            process.send_signal(signal.SIGINT)
            try:
                process.wait(20)
            finally:
                process.kill()


class Studio(httpx.Client):
    def __init__(self, address):
        super().__init__(base_url=address, timeout=200, trust_env=False)

    def send_job(self, job, **body):
        return self.post(f"/api/{job}", content=json.dumps(body))

    def lines(self, job, **body):
        reply = self.send_job(job, **body)
        assert reply.status_code == 200, reply.text
        return [json.loads(line, parse_constant=pytest.fail) for line in reply.content.splitlines()]

    def ask(self, job, **body):
        result = self.lines(job, **body)[-1]
        assert "error" not in result, result
        return result

    def refusal(self, job, **body):
        reply = self.send_job(job, **body)
        assert reply.status_code == 400, reply.text[:300]
        return reply.json()["error"]


def upload(name, data):
    return {"name": name, "base64": base64.b64encode(data).decode()}


def figures(reply):
    return {figure["key"]: figure["value"] for figure in reply["figures"]}
