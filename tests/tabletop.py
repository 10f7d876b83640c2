"""Playing the machine by hand, in plain Python."""

from boardodds.figures.seating import seating
from boardodds.options import Options
from boardodds.rules.compiler import compile_program
from boardodds.rules.faults import error_of
from boardodds.rules.machine import table as waits
from boardodds.rules.machine.roll import advance


class Tabletop:
    """`start` is as for `--from`. Without a `policy`, every choice with two open options waits for `play`."""

    def __init__(self, game, start=None, policy=None, players=None, **counters):
        seats, policies = seating(
            game, Options(start=start, policy=policy, players=players, counters=counters)
        )
        self.game, self.program = game, compile_program(game, policies)
        self.table = self.program.empty_table(noted=(), asked=() if policy else range(len(seats)))
        self.program.set_up(self.table, seats)
        self.turns = []  # the seat of each turn that is over

    def play(self, outcomes=""):
        """Throws, cards, options and pieces' squares. Missed turns and `before_roll` pass unasked."""
        for word in str(outcomes).split():
            self.get_ready()
            self._advance(self._outcomes().index(word))
        return self

    def get_ready(self):
        while self.table.awaits in (waits.READY, waits.MISSED_TURN):
            self._advance(0)
        return self

    def _advance(self, outcome):
        mover = self.mover
        advance(self.program.rules, self.table, outcome)
        if self.table.fault:
            with self.game.locating():
                raise error_of(self.program, self.table)
        if self.table.turn_over:
            self.turns.append(mover)

    def _outcomes(self):
        book, table = self.game.rules, self.table
        if table.awaits == waits.THROW:
            return [str(throw.roll) for throw in book.dice_sets[table.which].throws]
        if table.awaits == waits.DRAW:
            return [card.id for card in book.decks[table.which].cards]
        return self.options

    @property
    def throws(self):
        assert self.get_ready().table.awaits == waits.THROW
        return [int(roll) for roll in self._outcomes()]

    @property
    def options(self):
        """Those that are open, if the table waits for a choice."""
        rules, table = self.program.rules, self.table
        if table.awaits < waits.FIRST_CHOICE:
            return []
        numbers = self._cells(rules.options, table.open)
        if table.awaits == waits.PIECE:
            return [str(table.cells[table.mover * rules.pieces + piece]) for piece in numbers]
        return [self.game.rules.choices[table.which].options[number].id for number in numbers]

    @property
    def choice(self):
        return self.game.rules.choices[self.table.which].id if self.options else None

    @property
    def places(self):
        """As for `--from`, with each seat's lowest piece first."""
        pieces = self.program.rules.pieces
        seats = (sorted(self._cells(seat * pieces, pieces)) for seat in range(self.program.players))
        return ",".join("+".join(self.game.places[place] for place in seat) for seat in seats)

    @property
    def mover(self):
        return self.table.mover + 1

    @property
    def misses(self):
        return self._cells(self.program.rules.misses, self.program.players)

    @property
    def winners(self):
        """None until the game is over."""
        if self.table.awaits != waits.OVER:
            return None
        won = self._cells(self.program.rules.winners, self.program.players)
        return [seat for seat, has_won in enumerate(won, 1) if has_won]

    def __getitem__(self, counter):
        """Each seat's value, or its values by square."""
        number = list(self.game.file.counters).index(counter)
        seats = [
            [self.table.cells[cell] for cell in self.program.cells_of(number, seat)]
            for seat in range(self.program.players)
        ]
        return seats if self.game.rules.counters[number].by_square else [value for (value,) in seats]

    def _cells(self, first, count):
        return self.table.cells[first : first + count]
