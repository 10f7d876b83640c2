"""What each player of a position gains or loses in a roll, in the long run, if nothing changes hands."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from boardodds.economy.earnings import Earnings
from boardodds.economy.paydays import counting_paydays, forced_out, salaries
from boardodds.economy.position import Position
from boardodds.exact.long_run import uses_per_roll
from boardodds.game.economy import Economy
from boardodds.graph.token import token_graph
from boardodds.results.income import CashFlow


def cash_flows(earnings: Earnings, position: Position, max_states: int) -> Iterator[CashFlow]:
    """What a card makes players pay each other cancels out, as all draw it equally often."""
    economy, terms, seats = earnings.economy, earnings.economy.terms, range(len(position.players))
    graph = token_graph(counting_paydays(economy), max_states=max_states)
    uses = uses_per_roll(graph)
    salary = float(uses @ salaries(economy, graph, graph.rests & (graph.place[graph.target] == economy.go)))
    fines = float(uses @ forced_out(economy, graph)) * (terms.jail.fine if terms.jail else 0)
    taxes = np.array([tax * earnings.rests[square] for square, tax in economy.taxes.items()])
    draws = np.flatnonzero(graph.is_draw)
    drawn = list(zip(graph.which[graph.source[draws]].tolist(), graph.outcome[draws].tolist(), strict=True))
    cards = [uses[draws] * [_card(economy, position, seat, *card) for card in drawn] for seat in seats]

    pot = 0.0
    if terms.pot and economy.pot is not None and earnings.rests[economy.pot]:
        fees = fines + taxes.clip(min=0).sum() - np.mean([paid.clip(max=0).sum() for paid in cards])
        pot = float(fees + terms.pot.seed * earnings.rests[economy.pot])
    rents = [_rent(earnings, position, seat) for seat in seats]
    for seat, player in enumerate(position.players):
        parts = {
            "salary": salary,
            "cards": float(cards[seat].sum()),
            "taxes": 0.0 - float(taxes.sum()) - fines,
            "pot": pot,
            "rent_received": rents[seat] * (len(seats) - 1),
            "rent_paid": rents[seat] - sum(rents),
        }
        yield CashFlow(player=player.name, net=sum(parts.values()), **parts)


def _card(economy: Economy, position: Position, seat: int, deck: int, number: int) -> int:
    """What the bank pays a player for a card."""
    card = economy.card(deck, number)
    if card.repairs is None:
        return card.cash
    levels = [level for deed, level in position.levels.items() if position.owners[deed] == seat]
    bills = (card.repairs.hotel if level == economy.hotel else card.repairs.house * level for level in levels)
    return card.cash - sum(bills)


def _rent(earnings: Earnings, position: Position, seat: int) -> float:
    """From one opponent's roll."""
    rent = 0.0
    for group in earnings.economy.groups:
        own = [deed for deed in group.deeds if position.owners.get(deed.number) == seat]
        for deed in own:
            if deed.number not in position.mortgaged:
                rent += earnings.of(deed, len(own), position.levels.get(deed.number, 0))
    return rent
