"""`play` with money: one game from the kernel, put into words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from boardodds.economy.contest import Contest
from boardodds.economy.history import card_ids, squares_of
from boardodds.economy.kernel import codes
from boardodds.economy.kernel.codes import BANK, NOBODY, POT
from boardodds.economy.kernel.games import STANDING
from boardodds.economy.paydays import PAYDAY
from boardodds.economy.position import Position
from boardodds.economy.simulator import MoneySimulator, Recording
from boardodds.figures.narration import Narrator
from boardodds.present import ledger as wording
from boardodds.results.ledger import Entry, Ledger, Standing
from boardodds.results.transcript import Step
from boardodds.simulation.script import Faces, Throws, parse_throws
from boardodds.simulation.tables import Array

_FIRST_GUESS = 20_000  # entries


def ledger(contest: Contest, seed: int, number: int, max_turns: int, throws: Throws | None) -> Ledger:
    """Game `number` (from 1) of the tournament with this seed, after its trade if it has one."""
    position, game = contest.traded.position if contest.traded else contest.position, contest.economy.game
    simulator = MoneySimulator(contest, position)
    faces = [] if throws is None else parse_throws(throws, game.rules)
    dice = simulator.graph.game.rules.dice_sets[0]
    script = np.array([dice.number_of(throw) for throw in faces], np.int32) if faces else None
    recording = Recording(standings=True, ledger=_FIRST_GUESS, script=script, max_turns=max_turns)
    played = simulator.play(seed, range(number - 1, number), recording)
    teller = _Teller(simulator, position, faces)
    teller.read(played.ledger)
    standings = []
    for seat, row in enumerate(played.standings[0].tolist()):
        figures = dict(zip(STANDING, row, strict=True))
        figures["out_round"] = figures["out_round"] or None
        strategy = contest.strategies[contest.entrant(seat, number - 1)]
        standings.append(Standing(name=position.players[seat].name, strategy=strategy.name, **figures))
    return Ledger(
        game=game.name,
        players=contest.players,
        start=tuple(game.places[player.place] for player in position.players),
        seed=seed,
        number=number,
        outcome=codes.OUTCOMES[played.outcome[0]],
        winner=int(played.winner[0]) + 1 or None,
        rounds=teller.round,
        turns=int(played.turns[0]),
        rolls=int(played.rolls[0]),
        steps=tuple(teller.steps),
        assumptions=tuple(contest.assumptions()),
        entries=tuple(teller.entries),
        standings=tuple(standings),
    )


class _Teller:
    def __init__(self, simulator: MoneySimulator, position: Position, faces: Sequence[Faces]) -> None:
        self.simulator, self.economy, self.faces = simulator, simulator.contest.economy, faces
        self.narrator = Narrator(simulator.graph, unsaid=[PAYDAY])  # the salary has its own entry
        self.card_ids = card_ids(self.economy)
        self.names = dict(enumerate(player.name for player in position.players))
        self.names |= {BANK: wording.BANK, POT: wording.POT, NOBODY: ""}
        self.cash = [player.cash for player in position.players]
        self.places = [self.economy.game.places[player.place] for player in position.players]
        self.levels = Counter(position.levels)
        self.round, self.seat = 0, NOBODY
        self.rent_throw: int | None = None
        self.thrown: Faces = ()
        self.edges: list[int] = []
        self.steps: list[Step] = []
        self.entries: list[Entry] = []

    def read(self, rows: Array) -> None:
        squares = squares_of(self.economy, rows[:, 0], rows[:, 4]).tolist()
        for (event, giver, taker, amount, thing), square in zip(rows.tolist(), squares, strict=True):
            if event == codes.TURN:
                self.round, self.seat, self.edges = thing, giver, []
            elif event == codes.EDGE:
                self.follow(thing, amount)
            elif event == codes.THROW:
                self.rent_throw = int(self.simulator.route.edges["pips"][thing])
            elif event == codes.TURN_END and self.edges:  # the game, or its player, may end before the roll
                self.steps.pop()
                self.tell(cut_short=True)
            elif event < len(codes.EVENTS):  # the later codes only say where play has got to
                self.enter(event, giver, taker, amount, thing, square)

    def follow(self, edge: int, given: int) -> None:
        graph = self.simulator.graph
        if graph.is_draw[edge]:  # a card adds to the roll that is being told
            self.steps.pop()
            self.edges.append(edge)
        else:
            self.edges, self.thrown = [edge], self.faces[given] if given >= 0 else ()
        self.tell()

    def tell(self, cut_short: bool = False) -> None:
        step = self.narrator.step(self.edges, self.round, self.seat + 1, self.thrown, cut_short)
        self.places[self.seat] = step.end
        self.steps.append(replace(step, places=tuple(self.places)))

    def enter(self, event: int, giver: int, taker: int, amount: int, thing: int, square: int) -> None:
        moved = 0 if event == codes.BANKRUPT else amount
        card = thing if event in codes.ABOUT_A_CARD else NOBODY
        if event in (codes.BUILD, codes.SELL):
            self.levels[thing] += 1 if event == codes.BUILD else -1
        throw = None
        if event in (codes.RENT, codes.BANKRUPT):
            throw, self.rent_throw = self.rent_throw, None
        payers = [seat for seat in (giver, taker) if moved and 0 <= seat < len(self.cash)]
        for seat in payers:
            self.cash[seat] += moved if seat == taker else -moved
        text = wording.entry_text(
            codes.EVENTS[event],
            giver=self.names[giver],
            taker=self.names[taker],
            amount=amount,
            square=None if square == NOBODY else self.called(square),
            card="" if card == NOBODY else self.card_name(card),
            buildings=self.buildings(self.levels[thing]),
            throw=throw,
            balances=[self.cash[seat] for seat in payers],
        )
        entry = Entry(
            round=self.round,
            seat=self.seat + 1 or None,
            step=len(self.steps),
            event=codes.EVENTS[event],
            giver=_party(giver),
            taker=_party(taker),
            amount=moved,
            square=None if square == NOBODY else square,
            card=None if card == NOBODY else self.card_ids[card],
            text=text,
            cash=tuple(self.cash),
        )
        self.entries.append(entry)

    def buildings(self, level: int) -> str:
        return "a hotel" if level == self.economy.hotel else self.economy.level_name(level)

    def called(self, square: int) -> str:
        name = self.economy.game.place_names[square]
        return f"square {square}" if name == str(square) else name

    def card_name(self, card: int) -> str:
        deck, number = self.simulator.cards[card]
        return self.economy.game.rules.decks[deck].cards[number].name


def _party(account: int) -> int | str | None:
    return {BANK: "bank", POT: "pot", NOBODY: None}.get(account, account + 1)
