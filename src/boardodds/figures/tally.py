"""Figures by place, tag, jump, hold and card. Each is a ratio of two sums over the uses of edges."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy import sparse

from boardodds.figures.arrivals import shown_places
from boardodds.figures.counters import counter_at_start
from boardodds.figures.course import source_label
from boardodds.figures.incidents import Incidents, incidents_of
from boardodds.game.house_rules import streak_words
from boardodds.graph.graph import Floats, Graph, Ints
from boardodds.results.base import FrozenDict
from boardodds.results.odds import Board, CounterOdds
from boardodds.results.places import CardDraw, HoldEntry, JumpUse, PlaceOdds
from boardodds.results.sampling import Interval, share_error, share_intervals
from boardodds.rules.events import Source, Way
from boardodds.rules.program import Seat

_GAMES, _ROLLS, _TURNS, _ARRIVALS = range(4)  # the first sums, which most others are divided by


class Tally:
    """`sums(uses)` are the numerators, and `sums(uses)[denominator]` their denominators."""

    def __init__(self, counted: Graph | Incidents, merge_holds: bool = False) -> None:
        self.incidents = seen = incidents_of(counted) if isinstance(counted, Graph) else counted
        self.game, self.ways, rules = seen.game, seen.ways, seen.game.rules
        self.shown = shown_places(self.game, merge_holds)
        self.places = int(self.shown.max()) + 1
        self.blocks: dict[str, slice] = {}
        self._matrices: list[Any] = []
        self._denominators: list[Ints] = []

        rests, transits = self._by_place(*seen.rests), self._by_place(*seen.transits)
        self._add("games", sparse.csr_array((1, seen.edges)), _GAMES)
        self._add("rolls", self._in_all(seen.throws), _TURNS)
        self._add("turns", self._in_all(seen.turn_ends[0]), _GAMES)
        self._add("arrivals", self._in_all(np.r_[seen.rests[0], seen.transits[0]]), _GAMES)
        basis = _ROLLS if self.game.endless else _GAMES
        self._add("rest", rests, basis)
        self._add("transit", transits, basis)
        self._add("arrival_share", rests + transits, _ARRIVALS)
        if self.game.endless:
            self._add("turn_end", self._by_place(*seen.turn_ends), _TURNS)

        edges, feet = seen.jumps
        self._add(
            "jumps", self._count(np.searchsorted(list(rules.jumps), feet), edges, len(rules.jumps)), basis
        )
        edges, ways = seen.entries
        entries = self._count(ways, edges, len(self.ways))
        hold_of = np.array([way.hold - rules.squares for way in self.ways], int)
        self._add("entries", entries, basis)
        self._add("holds", self._count(hold_of[ways], edges, len(rules.holds)), basis)
        self._add("entry_share", entries, self.blocks["holds"].start + hold_of)
        edges, drawn = seen.draws
        self.draws, rows = np.unique(drawn, axis=0, return_inverse=True)
        self._add("cards", self._count(rows.ravel(), edges, len(self.draws)), basis)
        self._add("rewards", np.reshape(list(seen.rewards.values()), (len(seen.rewards), seen.edges)), basis)

        self.matrix = sparse.vstack(self._matrices, format="csr")
        self.denominator = np.concatenate(self._denominators)
        del self._matrices

    def _count(self, rows: Ints, edges: Ints, height: int) -> Any:
        return sparse.csr_array((np.ones(len(rows)), (rows, edges)), shape=(height, self.incidents.edges))

    def _in_all(self, edges: Ints) -> Any:
        return self._count(np.zeros(len(edges), int), edges, 1)

    def _by_place(self, edges: Ints, places: Ints) -> Any:
        """A row for each place, then one for each tag."""
        counts = self._count(self.shown[places], edges, self.places)
        tags = self.game.rules.tags.values()
        members = np.array([square for squares in tags for square in squares], int)
        starts = np.cumsum([0, *map(len, tags)])
        grouping = sparse.csr_array((np.ones(len(members)), members, starts), shape=(len(tags), self.places))
        return sparse.vstack([counts, grouping @ counts], format="csr")

    def _add(self, name: str, matrix: Any, denominator: int | Ints) -> None:
        start = sum(len(rows) for rows in self._denominators)
        self.blocks[name] = slice(start, start + matrix.shape[0])
        self._matrices.append(sparse.csr_array(matrix, dtype=float))
        self._denominators.append(np.zeros(matrix.shape[0], int) + denominator)

    def sums(self, uses: Floats | Ints, games: float) -> Floats:
        sums: Floats = self.matrix @ uses
        sums[_GAMES] = games
        return sums

    def board(
        self,
        sums: Floats,
        errors: Floats | None = None,
        *,
        seat: Seat | None = None,
        hits: Mapping[int, float] | None = None,
        hit_games: int | None = None,
        counters: Mapping[str, CounterOdds] | None = None,
    ) -> Board:
        """The figures, given the sums and, for a simulation, the standard errors of the ratios.

        `hits` has each place's chance of ever being reached, in `hit_games` games if it is simulated.
        Each reward is what play adds to it, and with a `seat`, what that seat begins with too.
        """
        game, rules = self.game, self.game.rules
        below = sums[self.denominator]
        ratios = np.divide(sums, below, out=np.zeros_like(sums), where=below > 0)

        def figures(block: str) -> list[tuple[Any, Any]]:
            values = ratios[self.blocks[block]].tolist()
            spreads = [None] * len(values) if errors is None else errors[self.blocks[block]].tolist()
            return list(zip(values, spreads, strict=True))

        def chances(block: str) -> list[dict[str, Any]]:
            fields = [{block: value, f"{block}_se": error} for value, error in figures(block)]
            if errors is not None and (game.endless or block == "arrival_share"):
                for row, interval in zip(fields, self._intervals(block, ratios, errors, below), strict=True):
                    row[f"{block}_interval"] = interval
            return fields

        names = [*game.place_names[: self.places], *rules.tags]
        for hold in rules.holds[self.places - rules.squares :]:  # those merged with their squares
            names[hold.at] = f"{names[hold.at]} + {hold.name}" if hold.at in rules.names else names[hold.at]
        rests, arrived = chances("rest"), chances("arrival_share")
        turn_ends = chances("turn_end") if game.endless else [{}] * len(names)
        ever = _hit_fields(hits or {}, hit_games)
        rows = [
            PlaceOdds(
                name=names[n],
                transit=mean,
                transit_se=error,
                **rests[n],
                **arrived[n],
                **turn_ends[n],
                **ever.get(n, {}),
            )
            for n, (mean, error) in enumerate(figures("transit"))
        ]
        shares = (
            [None] * len(self.ways)
            if errors is None
            else self._intervals("entry_share", ratios, errors, below)
        )
        entries = zip(self.ways, figures("entries"), figures("entry_share"), shares, strict=True)
        rewards = {
            rules.counters[n].name: (mean + (counter_at_start(game, seat, n) if seat else 0), error)
            for n, (mean, error) in zip(self.incidents.rewards, figures("rewards"), strict=True)
        }
        per_turn, per_turn_se = figures("rolls")[0] if game.endless else (None, None)
        return Board(
            basis="per roll" if game.endless else "per game",
            places=FrozenDict(zip(game.places[: self.places], rows, strict=False)),
            tags=FrozenDict(zip(rules.tags, rows[self.places :], strict=True)) or None,
            jumps=tuple(
                JumpUse(start=start, end=end, uses=uses, uses_se=error)
                for (start, end), (uses, error) in zip(rules.jumps.items(), figures("jumps"), strict=True)
            )
            or None,
            holds=tuple(self._entry(*entry) for entry in sorted(entries, key=lambda entry: entry[0])) or None,
            cards=tuple(map(self._draw, self.draws.tolist(), figures("cards"))) or None,
            rolls_per_turn=per_turn,
            rolls_per_turn_se=per_turn_se,
            rewards=FrozenDict({name: mean for name, (mean, _) in rewards.items()}) or None,
            rewards_se=None
            if errors is None
            else FrozenDict({n: e for n, (_, e) in rewards.items()}) or None,
            counters=FrozenDict(counters) if counters else None,
            hit_games=hit_games,
        )

    def _intervals(self, block: str, ratios: Floats, errors: Floats, below: Floats) -> list[Interval]:
        """Rolls depend on each other, so a share rests on as many independent trials as its error implies."""
        rows = self.blocks[block]
        shares, variances = ratios[rows], errors[rows] ** 2
        trials = np.maximum(below[rows], 1)
        np.divide(shares * (1 - shares), variances, out=trials, where=(variances > 0) & (shares < 1))
        possible = (np.diff(self.matrix.indptr)[rows] > 0) | (not self.incidents.is_complete)
        intervals = zip(share_intervals(shares, trials), possible.tolist(), strict=True)
        return [interval if can_happen else (0.0, 0.0) for interval, can_happen in intervals]

    def _entry(
        self, way: Way, entries: tuple[Any, Any], share: tuple[Any, Any], interval: Interval | None
    ) -> HoldEntry:
        rules = self.game.rules
        if way.kind == "square":
            name = rules.names.get(int(way.detail[0]))
            label = f"landing on {way.detail[0]}" + (f" ({name})" if name else "")
        elif way.kind == "again" and (again := self.game.file.again) and again.limit:
            label = streak_words(again.when, again.limit)
        elif way.kind == "roll":
            label = "the roll itself"
        else:
            label = source_label(self.game, Source(way.kind, way.detail))
        return HoldEntry(
            hold=self.game.places[way.hold],
            way=way.kind,
            label=label,
            entries=entries[0],
            entries_se=entries[1],
            share=share[0],
            share_se=share[1],
            share_interval=interval,
        )

    def _draw(self, drawn: list[int], draws: tuple[Any, Any]) -> CardDraw:
        deck = self.game.rules.decks[drawn[0]]
        card = deck.cards[drawn[2]]
        return CardDraw(
            deck=deck.id, card=card.id, name=card.name, square=drawn[1], draws=draws[0], draws_se=draws[1]
        )


def _hit_fields(hits: Mapping[int, float], games: int | None) -> dict[int, dict[str, Any]]:
    if not games:
        return {place: {"hit": chance} for place, chance in hits.items()}
    shares = np.array(list(hits.values()))
    errors, intervals = share_error(shares, games).tolist(), share_intervals(shares, games)
    return {
        place: {"hit": chance, "hit_se": error, "hit_interval": interval}
        for (place, chance), error, interval in zip(hits.items(), errors, intervals, strict=True)
    }
