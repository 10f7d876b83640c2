"""Whether an expression could be below 0, judged from its form alone. Where in doubt, it could."""

from __future__ import annotations

from boardodds.game.expressions import THROW_NAMES, Node
from boardodds.game.parts import Rulebook


def may_be_negative(node: Node, rules: Rulebook) -> bool:
    if node.is_condition or node.kind == "abs":
        return False
    if node.kind in THROW_NAMES:
        return any(face < 0 for dice in rules.dice_sets for die in dice.dice for face, _ in die)
    operands = [may_be_negative(operand, rules) for operand in node.operands]
    match node.kind:
        case "number":
            return node.value < 0
        case "counter":
            return rules.counters[node.value].min < 0
        case "item":
            return min(node.items) < 0
        case "-" | "last_move":
            return True
        case "%":
            return operands[1]
        case "max":
            return all(operands)
    return any(operands)
