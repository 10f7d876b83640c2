"""A square where no token rests says where it sends the token."""

from helpers import exactly

import boardodds as bo


def test_only_squares_where_no_token_rests_are_listed():
    assert bo.transitions("monopoly", per="roll").sent_on == {"30": {"jail": exactly(1)}}


def test_a_ladder_sends_its_token_to_the_top():
    assert bo.transitions("chutes", per="turn", start=4, rolls=100, seed=1).sent_on == {"4": {"14": 1}}
