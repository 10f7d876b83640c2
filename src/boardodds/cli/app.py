"""The list of commands, and what happens when one fails."""

from __future__ import annotations

import io
import logging
import os
import pkgutil
import sys
from collections.abc import Mapping, Sequence
from typing import Any

from cyclopts import App, CycloptsError, Group, Parameter

import boardodds
from boardodds import inputs
from boardodds.cli.output import Output
from boardodds.cli.progress import showing_stages
from boardodds.errors import BoardOddsError, message
from boardodds.phrases import on_command_line, worded
from boardodds.results.table import printable

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141
COMMANDS = {  # by group, each with its module in this package
    "Games": {"games": "games", "show": "games", "check": "games", "schema": "games"},
    "Odds": {
        "solve": "odds",
        "simulate": "odds",
        "compare": "odds",
        "matchups": "odds",
        "policy": "best_play",
        "play": "odds",
        "advise": "advice",
        "transitions": "odds",
    },
    "Pictures": {"chart": "pictures", "report": "pictures", "print_": "pictures", "serve": "studio"},
    "Design": {"import_": "design", "impact": "design", "tune": "design"},
    "Money": {"income": "money", "tournament": "money", "strategies": "money"},
    "Stored runs": {"runs": "stored", "survival": "stored", "export": "stored"},
}
_EDITING_A_GAME = ("show", "tune")


class _Notices(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return worded(record.msg, on_command_line)


def build(only: str | None = None) -> App:
    """With `only` one command, it starts sooner."""
    app = App(
        name="boardodds",
        help="The odds of dice board games. Try: boardodds solve chutes --players 3",
        version=boardodds.__version__,
        help_format="plaintext",
        default_parameter=Parameter(negative=(), json_list=False, json_dict=False),
    )
    for order, (title, commands) in enumerate(COMMANDS.items()):
        group = Group(title, sort_key=order)
        for position, (name, module) in enumerate(commands.items()):
            if only in (None, name):
                command = pkgutil.resolve_name(f"boardodds.cli.{module}:{name}")
                app.command(command, name=name.rstrip("_"), group=group, sort_key=position)
    if only is None:
        app.register_install_completion_command()
    return app


def run(arguments: Sequence[str] | None) -> int:
    _prepare_streams()
    notices, log = logging.StreamHandler(), logging.getLogger("boardodds")
    notices.setFormatter(_Notices())
    log.addHandler(notices)
    log.setLevel(logging.INFO)
    try:
        words = sys.argv[1:] if arguments is None else arguments
        named = bool(words) and any(words[0] in commands for commands in COMMANDS.values())
        app = build(only=words[0] if named else None)
        command, bound, _ = app.parse_args(words, exit_on_error=False, print_error=False)
        edits_a_game = command.__name__ in _EDITING_A_GAME
        with inputs.making(None if edits_a_game else _result_file(bound.arguments)), showing_stages():
            status = command(*bound.args, **bound.kwargs)
        sys.stdout.flush()
    except BoardOddsError as error:
        return _fail(f"Error: {message(error, on_command_line)}", BAD_INPUT)
    except CycloptsError as error:
        error.verbose = False
        usage = " ".join(["boardodds", *(error.command_chain or ()), "--help"])
        return _fail(
            f"Error: {' '.join(str(error).split()).rstrip('.')}. See `{usage}`.".replace("?.", "?"), BAD_INPUT
        )
    except MemoryError:
        return _fail("Error: there is not enough memory. Try a smaller game, or fewer players.", BAD_INPUT)
    except KeyboardInterrupt:
        return _fail("Stopped. No part of an unfinished run or file is kept.", INTERRUPTED)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
        return PIPE_CLOSED
    except OSError as error:  # such as a full disk behind stdout, or behind the cache
        return _fail(f"Error: {error}. Check the disk's free space and permissions.", BAD_INPUT)
    finally:
        log.removeHandler(notices)
    return status if isinstance(status, int) else 0


def _result_file(arguments: Mapping[str, Any]) -> str | None:
    output = arguments.get("output")
    return output.output if isinstance(output, Output) else output


def _prepare_streams() -> None:
    """A file or a pipe gets UTF-8, whatever the locale. A terminal gets `?` for what it cannot show."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")


def _fail(text: str, status: int) -> int:
    print(printable(text), file=sys.stderr)
    return status
