"""A chart as a file, drawn with no network."""

from __future__ import annotations

import json
from contextlib import suppress
from functools import cache
from importlib import metadata
from typing import Any

from boardodds import files
from boardodds.errors import BoardOddsError

_BUNDLE_END = "\n// end of bundle\n"


def render(spec: dict[str, Any], format: str, scale: float = 2) -> bytes:
    """The chart as png, svg, pdf, html or json. `scale` is a PNG's pixels for each of the chart's."""
    if format == "json":
        return (json.dumps(spec, allow_nan=False) + "\n").encode()
    if format == "html":
        from boardodds.render.page import chart_page

        return chart_page(spec, vega_bundle()).encode()
    import vl_convert

    if format == "svg":
        return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]).encode()
    if format == "pdf":
        return vl_convert.vegalite_to_pdf(spec, allowed_base_urls=[])
    return vl_convert.vegalite_to_png(spec, scale=scale, allowed_base_urls=[])


@cache
def vega_bundle() -> str:
    """Vega, Vega-Lite and Vega-Embed as one script. Making it takes seconds, so it is kept on disk."""
    kept = files.cache_folder() / f"vega-{metadata.version('vl-convert-python')}.js"
    with suppress(OSError, UnicodeError):
        if (script := kept.read_text("utf-8")).endswith(_BUNDLE_END):
            return script
    import vl_convert

    script = vl_convert.javascript_bundle() + _BUNDLE_END  # type: ignore[call-arg]
    with suppress(OSError, BoardOddsError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        files.write_file(kept, script)
    return script
