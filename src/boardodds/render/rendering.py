"""A chart as a file, drawn with no network."""

from __future__ import annotations

import json
import subprocess
import sys
from contextlib import suppress
from functools import cache
from importlib import metadata
from typing import Any

from boardodds import files
from boardodds.errors import BoardOddsError, LimitError

_BUNDLE_END = "\n// end of bundle\n"


def render(spec: dict[str, Any], format: str, scale: float = 2) -> bytes:
    """The chart as png, svg, pdf, html or json. `scale` is a PNG's pixels for each of the chart's."""
    if format == "json":
        return (json.dumps(spec, allow_nan=False) + "\n").encode()
    if format == "html":
        from boardodds.render.page import chart_page

        return chart_page(spec, vega_bundle()).encode()
    _check_room_to_draw()
    import vl_convert

    if format == "svg":
        return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]).encode()
    if format == "pdf":
        return vl_convert.vegalite_to_pdf(spec, allowed_base_urls=[])
    return vl_convert.vegalite_to_png(spec, scale=scale, allowed_base_urls=[])


@cache
def _check_room_to_draw() -> None:
    """The JavaScript engine aborts the whole process if it cannot reserve its address space."""
    if sys.platform == "win32":
        return
    import resource

    if resource.getrlimit(resource.RLIMIT_AS)[0] == resource.RLIM_INFINITY:
        return
    trial = [sys.executable, "-P", "-c", "import vl_convert; vl_convert.get_themes()"]
    if subprocess.run(trial, capture_output=True).returncode:
        raise LimitError(
            "charts cannot be drawn under this limit on address space (`ulimit -v`)",
            "Lift it: drawing reserves about 70 GB, and uses little. A chart's .json file needs no drawing.",
        )


@cache
def vega_bundle() -> str:
    """Vega, Vega-Lite and Vega-Embed as one script. Making it takes seconds, so it is kept on disk."""
    kept = files.cache_folder() / f"vega-{metadata.version('vl-convert-python')}.js"
    with suppress(OSError, UnicodeError):
        if (script := kept.read_text("utf-8")).endswith(_BUNDLE_END):
            return script
    _check_room_to_draw()
    import vl_convert

    script = vl_convert.javascript_bundle() + _BUNDLE_END  # type: ignore[call-arg]
    with suppress(OSError, BoardOddsError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        files.write_file(kept, script)
    return script
