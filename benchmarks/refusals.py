"""How long each limit takes to be refused, with the address space capped at 4 GB."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.yardstick import timed

LINE = "size: 100\novershoot: win\n"
ALIASES = "".join(f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]\n" for n in range(9))
COUNTERS = (
    "counters: {gold: {max: 9999}, wood: {max: 9999}}\n"
    "on_roll: [{add: {gold: roll, wood: roll * roll % 5}}, {move: roll - 3}]"
)
# Each is a game file, a command, and words of the refusal.
OVER_LIMITS = {
    "file size": (LINE + "#" * 10_000_000, "check", "limit of 10 MB"),
    "nesting": (LINE + "name: " + "[" * 100_000 + "]" * 100_000, "check", "over 50 deep"),
    "nesting in JSON": ('{"name": ' + "[" * 100_000 + "]" * 100_000 + "}", "check", "over 50 deep"),
    "nesting by aliases": (
        LINE + f"a: &a {'[' * 30}{']' * 30}\nb: {'[' * 30}*a{']' * 30}",
        "check",
        "50 deep",
    ),
    "aliases": ("a0: &a0 [text]\n" + ALIASES, "check", "aliases expand"),
    "squares": ("size: 1000001\novershoot: win", "check", "1,000,000"),
    "sides": (LINE + "dice: d100001", "check", "100,000 distinct throws"),
    "throws": (LINE + "dice: 8d6\non_roll: {move: 'faces[roll % 8]'}", "check", "100,000 distinct throws"),
    "dice": (LINE + "dice: 1000d1000", "check", "too many combinations"),
    "states": (LINE + COUNTERS, "solve", "the counter `gold` (10,000 values), the counter `wood`"),
    "edges": ("size: 100000\novershoot: win\ndice: d1000", "solve", "20,000,000 edges"),
    "joint states": (LINE + "meet: bump", "solve --players 5", "Use `boardodds simulate`"),
    "matrix": ("track: loop\nsize: 2001", "transitions", "2,000"),
    "players": (LINE, "simulate --players 17", "limit of 16"),
    "values": (LINE + "on_roll: {move: 4000000000 * 4000000000}", "solve", "64 bits"),
    "one roll": ("track: loop\nsize: 2\ndice: [999999999]\non_pass: {0: []}", "solve", "sets off over"),
    "combinations": (LINE, "compare --vary size=1..999999999", "10,000"),
}


def cap_memory():
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (4 * 2**30, 4 * 2**30))


def figures():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.yaml")
        for name, (text, command, words) in OVER_LIMITS.items():
            path.write_text(text)
            line, begun = [sys.executable, "-m", "boardodds", *command.split(), path], time.perf_counter()
            ran = subprocess.run(line, capture_output=True, text=True, preexec_fn=cap_memory)
            assert (ran.returncode, words in ran.stderr) == (2, True), ran.stderr
            yield timed(name, time.perf_counter() - begun, at_most=6)
