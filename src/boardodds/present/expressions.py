"""A game's expressions in plain words, for the player whose turn it is."""

from __future__ import annotations

from collections.abc import Sequence

from boardodds.game.expressions import Node
from boardodds.game.parts import Rulebook
from boardodds.present.wording import joined

_NAMES = {
    "roll": "the roll",
    "square": "your square",
    "last_move": "the length of your last move",
    "turn_start": "the square where your turn began",
    "seat": "your seat",
    "players": "the number of players",
    "round": "the round",
    "progress": "the sum of your squares",
    "min(faces)": "the lowest die",
    "max(faces)": "the highest die",
    "target": "the square that the piece would reach",
    "doubles": "you roll doubles",
    "captures": "the piece would capture",
}
_COMPARISONS = {
    "==": "is",
    "!=": "is not",
    "<": "is less than",
    "<=": "is at most",
    ">": "is more than",
    ">=": "is at least",
    "in": "is",
    "not in": "is not",
}
_OPPOSITES = {
    "==": "!=",
    "!=": "==",
    "<": ">=",
    "<=": ">",
    ">": "<=",
    ">=": "<",
    "in": "not in",
    "not in": "in",
}
_SIGNS = {"+": "+", "-": "−", "*": "×"}
_BINDING = {"if": 0, "or": 1, "and": 2, "compare": 3, "%": 3, "//": 3, "+": 4, "-": 4, "*": 5}
_TIGHTEST = 9


def counter_name(rules: Rulebook, number: int) -> str:
    return rules.counters[number].name.replace("_", " ")


def owned(rules: Rulebook, number: int, whose: str = "your") -> str:
    """A counter, with whose it is."""
    counter = rules.counters[number]
    if counter.by_square:
        return f"{'the' if counter.shared else whose} {counter_name(rules, number)} on this square"
    return f"{'the shared' if counter.shared else whose} {counter_name(rules, number)}"


def negated(node: Node) -> Node | None:
    """What `node` is the negative of, if it is written as one."""
    if node.kind == "number" and node.value < 0:
        return Node("number", value=-node.value)
    if node.kind == "-" and node.operands[0] == Node("number"):
        return node.operands[1]
    if node.kind == "*" and (factor := negated(node.operands[0])):
        return Node("*", (factor, node.operands[1]))
    return None


def expression_words(rules: Rulebook, node: Node, of_a_rival: bool = False) -> str:
    return _Wording(rules, of_a_rival).words(node)


class _Wording:
    def __init__(self, rules: Rulebook, of_a_rival: bool) -> None:
        self.rules = rules
        self.you, self.your = ("they", "their") if of_a_rival else ("you", "your")

    def words(self, node: Node) -> str:
        parts = node.operands
        match node.kind:
            case "number" if node.is_condition:
                return "the game is on" if node.value else "never"
            case "number":
                return f"{node.value:,}".replace("-", "−")
            case "counter":
                return owned(self.rules, node.value, self.your)
            case "-" if parts[0] == Node("number"):
                return f"minus {self.number(parts[1], _TIGHTEST)}"
            case "+" | "-" | "*":
                binding = _BINDING[node.kind]
                left, right = self.number(parts[0], binding), self.number(parts[1], binding + 1)
                return f"{left} {_SIGNS[node.kind]} {right}"
            case "//":
                return f"{self.number(parts[0], 5)} ÷ {self.number(parts[1], 6)}, rounded down"
            case "%":
                return f"the remainder of {self.number(parts[0], 5)} ÷ {self.number(parts[1], 6)}"
            case "and" | "or":
                return joined([self.within(part, 3) for part in parts], node.kind)
            case "not":
                return self.denial(parts[0])
            case "compare":
                return self.comparison(parts, node.comparisons)
            case "list":
                return joined([self.number(part, 4) for part in parts], "or") or "nothing"
            case "if":
                test = self.within(parts[0], 1)
                yes = self.within(parts[1], 1)
                no = self.words(parts[2])
                return f"{yes} if {test}, otherwise {no}"
            case "at":
                return f"{self.you} are on {self.tagged(node.items)}"
            case "faces" if parts[0].kind == "number" and parts[0].value >= 0:
                return f"die {parts[0].value + 1}"
            case "faces":
                return f"the die numbered {self.number(parts[0], _TIGHTEST)} (counting from 0)"
            case "item":
                items = joined([f"{item:,}" for item in node.items], "or")
                steps = joined([*map(str, range(len(node.items) - 1)), f"{len(node.items) - 1} and up"], "or")
                return f"({items}, as {self.number(parts[0], 4)} is {steps})"
            case "abs":
                return f"the size of {self.number(parts[0], _TIGHTEST)}"
            case "min" | "max":
                least = "least" if node.kind == "min" else "greatest"
                return f"(the {least} of {joined([self.number(part, 4) for part in parts])})"
            case "min_rival" | "max_rival":
                least = "least" if node.kind == "min_rival" else "greatest"
                return f"(among rivals, the {least} of {_Wording(self.rules, True).number(parts[0], 4)})"
        return _NAMES[node.kind].replace("your", self.your)

    def within(self, node: Node, binding: int) -> str:
        words = self.words(node)
        return f"({words})" if _BINDING.get(node.kind, _TIGHTEST) < binding else words

    def number(self, node: Node, binding: int) -> str:
        if node.is_condition:
            return f"(1 if {self.words(node)}, otherwise 0)"
        return self.within(node, binding)

    def comparison(self, parts: Sequence[Node], signs: Sequence[str]) -> str:
        said = []
        for left, sign, right in zip(parts, signs, parts[1:], strict=False):
            value = self.number(right, 4)
            if left.kind == "counter" and not self.rules.counters[left.value].by_square:
                name = counter_name(self.rules, left.value)
                shared = self.rules.counters[left.value].shared
                if right.kind == "number" and not shared:
                    amount = _COMPARISONS[sign].removeprefix("is").replace(" not", " other than")
                    said.append(f"{self.you} have{amount} {value} {name}")
                    continue
            if left.kind == "roll" and sign in ("==", "in") and right.kind in ("number", "list"):
                said.append(f"you roll {value}")
            else:
                said.append(f"{self.number(left, 4)} {_COMPARISONS[sign]} {value}")
        return joined(said)

    def denial(self, node: Node) -> str:
        if node.kind == "at":
            return f"{self.you} are not on {self.tagged(node.items)}"
        if node.kind == "doubles":
            return "you do not roll doubles"
        if len(node.comparisons) == 1:
            return self.comparison(node.operands, [_OPPOSITES[node.comparisons[0]]])
        return f"it is not so that {self.within(node, _TIGHTEST)}"

    def tagged(self, squares: tuple[int, ...]) -> str:
        tag = tag_of(self.rules, squares)
        return f"{'an' if tag[:1].lower() in 'aeio' else 'a'} {tag} square"


def tag_of(rules: Rulebook, squares: tuple[int, ...]) -> str:
    return next(tag for tag, tagged in rules.tags.items() if tagged == squares)
