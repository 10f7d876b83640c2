"""The command line: flags in, and results out."""

import atexit
import gc
import os
from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    # Modules and graphs hold no garbage, and searching them for some slows both the start and the exit.
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # or it reads every installed package's list

    from boardodds.cli import app

    return app.run(arguments)
