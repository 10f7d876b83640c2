"""Fill the cache of kernels on two cores. In the tests, several processes would each compile the same."""

from concurrent.futures import ProcessPoolExecutor

import boardodds as bo


def the_machine():
    bo.simulate("party", games=10, seed=1)
    bo.simulate(bo.load("party", settings={"rounds": None, "score": None}), rolls=10, seed=1)
    bo.policy("lanes")


def the_walkers_and_money():
    for players in (1, 2):
        bo.simulate("chutes", players=players, seed=1)
    bo.simulate("monopoly", rolls=1_000, seed=1)
    bo.tournament("monopoly", "balanced,balanced", games=2, seed=1)


if __name__ == "__main__":
    with ProcessPoolExecutor(2) as pool:
        for work in [pool.submit(the_machine), pool.submit(the_walkers_and_money)]:
            work.result()
