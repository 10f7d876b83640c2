"""A data frame is imported as the same table in a file would be."""

import pandas as pd
import polars as pl
import pytest

import boardodds as bo

PAIRS = {"from": [3, 27], "to": [22, 1]}
SIDE_BY_SIDE = {"ladder from": [3, 5], "ladder to": [22, 8], "snake from": [27, None], "snake to": [1, None]}


@pytest.mark.parametrize(
    ("frame", "jumps"),
    [
        (pd.DataFrame(PAIRS), {3: 22, 27: 1}),
        (pd.DataFrame(PAIRS, index=[7, 9]), {3: 22, 27: 1}),
        (pd.DataFrame(PAIRS).set_index("from"), {3: 22, 27: 1}),
        (pd.DataFrame([[3, 22], [27, 1]]), {3: 22, 27: 1}),
        (pl.DataFrame(PAIRS), {3: 22, 27: 1}),
        (pl.DataFrame([[3, 22], [27, 1]], orient="row"), {3: 22, 27: 1}),
        (pd.DataFrame(SIDE_BY_SIDE), {3: 22, 5: 8, 27: 1}),
        (pl.DataFrame(SIDE_BY_SIDE), {3: 22, 5: 8, 27: 1}),
    ],
)
def test_a_frame_gives_its_jumps(frame, jumps):
    for board in (bo.import_board(frame, {"size": 30}), bo.import_board("mine", {"size": 30}, data=frame)):
        assert {jump.start: jump.end for jump in board.jumps} == jumps


def test_anything_else_is_refused():
    with pytest.raises(bo.BoardOddsError, match="cannot be read from a LazyFrame"):
        bo.import_board(pl.LazyFrame(PAIRS))
