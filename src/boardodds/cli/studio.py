"""The command that serves the studio."""

import threading
from contextlib import suppress
from typing import Annotated

from cyclopts import Parameter

from boardodds import limits
from boardodds.cli.options import counting


def serve(
    *,
    port: Annotated[int, counting("The port on 127.0.0.1; 0 takes any free one.")] = 8765,
    no_browser: Annotated[bool, Parameter(help="Print the address, and open no browser.")] = False,
) -> None:
    """Open the studio: edit a board in the browser, and watch its odds change.

    Example: boardodds serve --port 8000
    """
    import webbrowser

    from boardodds.web.compiling_ahead import compiling_ahead
    from boardodds.web.pool import Pool
    from boardodds.web.server import Server, address, listen

    with listen(limits.whole_number("port", port, 0, 65_535)) as listener, suppress(KeyboardInterrupt):
        print(f"The studio is at {address(listener)} (Ctrl-C stops it)", flush=True)
        if not no_browser:  # some browsers keep the caller waiting
            threading.Thread(target=webbrowser.open, args=[address(listener)], daemon=True).start()
        with compiling_ahead():
            Server(Pool()).run([listener])
