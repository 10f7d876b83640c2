"""Commands on a database of stored runs."""

from typing import Annotated

from cyclopts import Parameter

import boardodds
from boardodds.cli.options import Database, counting
from boardodds.cli.output import Output


def runs(db: Database, *, output: Output = Output()) -> None:
    """List the runs in a database.

    Example: boardodds runs study.duckdb
    """
    output.give(boardodds.runs(db))


def survival(
    db: Database,
    *,
    run: Annotated[int | None, counting("The run; by default the latest.")] = None,
    unit: Annotated[str, Parameter(help="rounds, or turns over all seats.")] = "rounds",
    output: Output = Output(),
) -> None:
    """Give a stored run's Kaplan-Meier curve, and the length still to go.

    Example: boardodds survival study.duckdb --run 1
    """
    output.give(boardodds.survival(db, run=run, unit=unit))


def export(
    db: Database,
    *,
    output: Annotated[str, Parameter(name=["--output", "-o"], help="A .parquet or .csv file.")],
    table: Annotated[str, Parameter(help="runs, games, turns, rolls, or a tournament's tables.")] = "games",
    run: Annotated[int | None, counting("Only this run.")] = None,
    json: Annotated[bool, Parameter(help="Say what was written as JSON.")] = False,
) -> None:
    """Write a stored table as Parquet or CSV.

    Example: boardodds export study.duckdb --table turns --run 1 -o turns.parquet
    """
    Output(json=json).give(boardodds.export(db, output, table=table, run=run))
