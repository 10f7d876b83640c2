"""Written policies, worked by hand."""

import pytest
from helpers import line
from tabletop import Tabletop

GAME = """
counters: {n: {}}
params: {limit: 2}
on_land: {3: {choose: c}}
choices:
  c:
    options:
      a: {when: n != 7, do: {goto: 10}}
      b: {do: {goto: 11}}
      c: {do: {goto: 12}}
"""


@pytest.mark.parametrize(
    ("scores", "n", "place"),
    [
        ("{b: 1, c: 2}", 0, "12"),
        ("{c: 1, b: 1}", 0, "11"),  # of equals, the first in the choice
        ("{a: -1}", 0, "11"),  # one that is not named scores 0
        ("{a: -3, b: -2, c: -4}", 0, "11"),
        ("{a: 9, c: 1}", 7, "12"),  # a closed option is not weighed
        ("{c: n >= limit}", 2, "12"),
        ("{c: n >= limit}", 1, "10"),
        ("{b: 2, c: n >= limit}", 2, "11"),  # a condition counts 1
        ("{b: true}", 0, "11"),
        ("{b: roll, c: 2}", 0, "11"),
        ("{}", 0, "10"),
    ],
)
def test_the_open_option_with_the_highest_score_is_taken(scores, n, place):
    assert Tabletop(line(GAME + f"policies: {{p: {{c: {scores}}}}}"), policy="p", n=n).play(3).places == place


def test_first_takes_the_first_open_option_and_so_does_a_policy_that_is_silent():
    game = line(GAME + "policies: {silent: {}}")
    assert [Tabletop(game, policy=policy, n=7).play(3).places for policy in ("first", "silent")] == [
        "11",
        "11",
    ]


@pytest.mark.parametrize("policy", ["random", "p"])
def test_random_leaves_the_open_options_to_chance(policy):
    assert Tabletop(line(GAME + "policies: {p: {c: random}}"), policy=policy, n=7).play(3).options == [
        "b",
        "c",
    ]


def test_at_a_fork_square_is_the_fork():
    game = line("links: {3: [4, 11]}\npolicies: {p: {fork-3: {11: square == 3}}}")
    assert Tabletop(game, policy="p").play(5).places == "12"


def test_each_seat_has_its_policy_and_one_serves_for_all():
    game = line(GAME + "policies: {p: {c: {c: 1}}}")
    assert Tabletop(game, policy="first,p").play("3 3").places == "10,12"
    assert Tabletop(game, policy="p", players=2).play("3 3").places == "12,12"


def test_the_default_is_best_unless_the_file_names_one():
    assert Tabletop(line(GAME)).program.policies == ("best",)
    assert Tabletop(line(GAME + "policy: first")).program.policies == ("first",)


def test_a_game_with_no_choice_ignores_policies():
    assert Tabletop(line(), policy="best").program.policies == ("first",)
