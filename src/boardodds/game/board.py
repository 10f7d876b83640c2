"""A game file's squares: their names and tags, and the jumps, links and stops between them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

from boardodds.errors import GameError, KeyPath, listing, quote, suggest
from boardodds.game import schema
from boardodds.game.document import as_integer
from boardodds.game.parts import Effects, carries


class Board:
    def __init__(self, file: schema.GameFile) -> None:
        self.file = file
        self.loop = file.track == "loop"
        self.squares = file.size if self.loop else file.size + 1
        self.named: dict[str, list[int]] = defaultdict(list)
        self.names = {self.square(key, ("names", key)): name for key, name in file.names.items()}
        for square, name in self.names.items():
            self.named[name].append(square)
        self.tags = {
            tag: tuple(sorted({self.square(s, ("tags", tag, n)) for n, s in enumerate(squares)}))
            for tag, squares in file.tags.items()
        }

    def square(self, value: int | str, path: KeyPath, or_tag: bool = False) -> int:
        number = value if isinstance(value, int) else as_integer(value)
        if number is None:
            return self._square_named(str(value), path, or_tag)
        if not 0 <= number < self.squares:
            remedy = f"Use a square from 0 to {self.squares - 1}, or change `size`."
            raise GameError(f"square {quote(number)} is off the board", remedy, path=path)
        return number

    def _square_named(self, name: str, path: KeyPath, or_tag: bool) -> int:
        squares = self.named.get(name, [])
        if len(squares) == 1:
            return squares[0]
        if squares:
            raise GameError(f"{quote(name)} names squares {listing(squares)}", "Use a number.", path=path)
        known = [*self.named, *self.file.tags] if or_tag else list(self.named)
        remedy = suggest(name, known) if known else "Give a square's number."
        if or_tag and name[:1].isdigit():
            remedy = "For several squares, list them under `tags`, and use the tag here."
        wanted = "a square or a tag" if or_tag else "a square"
        raise GameError(f"{quote(name)} is not {wanted}", remedy, path=path)

    def squares_of(self, key: str, path: KeyPath) -> tuple[int, ...]:
        """Those of a tag, or the one square."""
        return self.tags[key] if key in self.tags else (self.square(key, path, or_tag=True),)

    def squares_before_tags(self, keys: Mapping[str, object]) -> list[str]:
        return sorted(keys, key=lambda key: key in self.tags)

    def is_end(self, square: int) -> bool:
        return not self.loop and square == self.file.size

    def start(self) -> int:
        if self.file.start in self.file.holds:
            return self.squares + list(self.file.holds).index(str(self.file.start))
        start = self.square(self.file.start, ("start",))
        if self.is_end(start):
            raise GameError("the game starts on its last square", "Start before it.", path=("start",))
        return start

    def jumps(self, on_land: Mapping[int, Effects]) -> dict[int, int]:
        jumps: dict[int, int] = {}
        for key, value in self.file.jumps.items():
            path = ("jumps", key)
            foot, end = self.square(key, path), self.square(value, path)
            if foot in jumps:
                raise GameError(f"square {foot} has two jumps", "Keep one.", path=path)
            if self.is_end(foot):
                raise GameError("the last square has a jump", "Remove it: the game ends there.", path=path)
            if foot == end:
                raise GameError("the jump leads to its own square", "Move an end, or remove it.", path=path)
            if foot in on_land and carries(on_land[foot]):
                cause = f"square {foot} has a jump, and effects that move, hold, draw or choose"
                raise GameError(cause, "Keep the jump or the `on_land` effects.", path=path)
            jumps[foot] = end
        return dict(sorted(jumps.items()))

    def links(self) -> dict[int, tuple[int, ...]]:
        links: dict[int, tuple[int, ...]] = {}
        for key, value in self.file.links.items():
            path = ("links", key)
            square = self.square(key, path)
            onward = tuple(self.square(end, path) for end in (value if isinstance(value, list) else [value]))
            if square in links:
                raise GameError(f"square {square} has two entries", "List its links in one.", path=path)
            if self.is_end(square):
                raise GameError("the last square has a link", "Remove it: the game ends there.", path=path)
            if not onward:
                raise GameError(f"square {square} leads nowhere", "Give it a square to lead to.", path=path)
            if square in onward:
                raise GameError("the link leads to its own square", "Lead it to another.", path=path)
            if len(set(onward)) < len(onward):
                raise GameError(f"square {square} has the same link twice", "Keep one.", path=path)
            links[square] = onward
        return dict(sorted(links.items()))

    def stops(self) -> tuple[int, ...]:
        stops = [self.squares_of(str(key), ("stops", n)) for n, key in enumerate(self.file.stops)]
        return tuple(sorted({square for squares in stops for square in squares}))

    def meet_at(self) -> dict[int, str]:
        rules: dict[int, str] = {}
        for key in self.squares_before_tags(self.file.meet_at):
            for square in self.squares_of(key, ("meet_at", key)):
                rules.setdefault(square, self.file.meet_at[key])
        return rules
