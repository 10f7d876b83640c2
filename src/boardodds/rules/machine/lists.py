"""Running a list of effects, from first to last. A card's or an option's effects take their place in it."""

from __future__ import annotations

from boardodds.rules import events as event
from boardodds.rules.machine import rules as verb
from boardodds.rules.machine.moving import enter_hold, jump, move
from boardodds.rules.machine.rules import NONE, Rules
from boardodds.rules.machine.standing import apply_standing, apply_to_actor, source_of
from boardodds.rules.machine.table import (
    DRAW,
    EARLY_OPTION,
    FOOT,
    NOTHING,
    OPTION,
    Table,
    record_for,
    wait_for,
)


def run_list(rules: Rules, table: Table) -> None:
    """Run `table.todo` to its end, or until it must wait for a card or a choice."""
    while table.awaits == NOTHING:
        effect = table.todo
        if effect == NONE and not table.depth:
            return
        if effect == NONE:
            take_up_list(rules, table)
        elif rules.verb[effect] < verb.RIVALS:
            table.todo = apply_to_actor(rules, table, effect)
        elif rules.verb[effect] < verb.MOVE:
            table.todo = apply_standing(rules, table, effect)
        else:
            table.todo = rules.next[effect]
            if not table.thrown or (table.square != rules.end and table.cells[table.token] < rules.squares):
                carry(rules, table, effect)
    set_list_aside(rules, table)


def carry(rules: Rules, table: Table, effect: int) -> None:
    """These are dropped once the token has reached the end or entered a hold."""
    does = rules.verb[effect]
    if does <= verb.GOTO:
        move(rules, table, effect)
    elif does == verb.JUMP and rules.open_jumps:
        wait_for(table, FOOT, 0)
    elif does == verb.JUMP:
        jump(table, rules.jumps[table.square])
    elif does == verb.HOLD:
        enter_hold(rules, table, rules.target[effect], source_of(rules, table, effect))
    elif does == verb.DRAW:
        wait_for(table, DRAW, rules.target[effect])
    else:
        offer_choice(rules, table, rules.target[effect])


def offer_choice(rules: Rules, table: Table, choice: int) -> None:
    """It need not wait if the policy always takes one option, and no one asks what else was open."""
    sure = rules.sure_option[table.mover * rules.choices + choice]
    if sure == NONE or table.asked >> table.mover & 1 or table.noted[event.OPEN]:
        wait_for(table, OPTION if table.thrown else EARLY_OPTION, choice)
        return
    record_for(table, event.CHOSE, sure, table.mover, choice)
    set_list_aside(rules, table)
    table.todo = rules.option_do[rules.first_option[choice] + sure]


def set_list_aside(rules: Rules, table: Table) -> None:
    if table.todo != NONE:
        table.cells[rules.stack + table.depth] = table.todo
        table.depth += 1


def take_up_list(rules: Rules, table: Table) -> None:
    table.depth -= 1
    table.todo = table.cells[rules.stack + table.depth]
    table.cells[rules.stack + table.depth] = 0
