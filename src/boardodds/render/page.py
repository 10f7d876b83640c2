"""Pages that hold everything they need. Templates escape what they are given, and charts travel as JSON."""

from __future__ import annotations

import base64
import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from importlib import resources
from typing import TYPE_CHECKING, Any

from boardodds.results.table import printable

if TYPE_CHECKING:
    from jinja2 import Environment

Spec = dict[str, Any]
Figures = Iterable[Sequence[Sequence[Spec]]]


def chart_page(spec: Spec, bundle: str) -> str:
    return page("chart.html", [[[spec]]], bundle, title=spec["description"])


def page(template: str, figures: Figures, bundle: str, **values: Any) -> str:
    """`figures` has, for each figure, the choices of its picker, each drawn wide and perhaps narrow."""
    scripts = [bundle, _asset("page.js")]
    digests = (base64.b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in scripts)
    allowed = " ".join(f"'sha256-{digest}'" for digest in digests)
    return fill(
        template, scripts=scripts, allowed=allowed, style=_asset("page.css"), charts=packed(figures), **values
    )


def fill(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(**values)


def packed(figures: Figures) -> str:
    """The charts as JSON that is safe inside a script element. A piece that several share is stored once."""
    pieces: dict[str, int] = {}
    seen: dict[int, tuple[Any, int]] = {}  # the piece is kept, so that its id is not used again

    def stored(piece: Any, form: Callable[[Any], Any] = lambda piece: piece) -> dict[str, int]:
        if id(piece) not in seen:
            seen[id(piece)] = piece, pieces.setdefault(_json(form(piece)), len(pieces))
        return {"$": seen[id(piece)][1]}

    def pack(spec: Spec) -> Spec:
        parts: Spec = {
            key: [pack(part) for part in spec[key]] for key in ("layer", "concat", "vconcat") if key in spec
        }
        parts |= {key: stored(spec[key]) for key in ("config", "encoding", "transform") if key in spec}
        if "datasets" in spec:
            parts["datasets"] = {name: stored(rows, _columns) for name, rows in spec["datasets"].items()}
        return stored(spec | parts)

    choices = _json([[list(map(pack, choice)) for choice in figure] for figure in figures])
    return f'{{"figures":{choices},"pieces":[{",".join(pieces)}]}}'.replace("<", "\\u003c")


def _columns(rows: list[Spec]) -> Spec:
    """Rows with their keys written once. A key that a row lacks is null there."""
    keys = list({key: None for row in rows for key in row})
    return {"$keys": keys, "rows": [[row.get(key) for key in keys] for row in rows]}


def _json(value: Any) -> str:
    return json.dumps(value, allow_nan=False, separators=(",", ":"))


def _asset(name: str) -> str:
    return (resources.files(__package__) / "assets" / name).read_text("utf-8")


@cache
def _templates() -> Environment:
    from jinja2 import Environment, FunctionLoader, StrictUndefined

    environment = Environment(
        loader=FunctionLoader(_asset),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["printable"] = printable
    return environment
