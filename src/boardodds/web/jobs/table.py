"""Jobs about a game with money that is in progress at a table."""

from __future__ import annotations

from dataclasses import asdict

import boardodds as bo
from boardodds import limits
from boardodds.economy.position import Position, opening, read_position
from boardodds.economy.replay import holdings_of
from boardodds.economy.trade import after_trade, proposed
from boardodds.errors import BoardOddsError
from boardodds.game.economy import Economy, economy_of
from boardodds.phrases import worded
from boardodds.present import present
from boardodds.render.studio import blocks_json
from boardodds.web.controls import in_studio
from boardodds.web.jobs.money import ManyGames, Positioned
from boardodds.web.jobs.registry import LINES, Reply, Tell, job, watcher


class Table(Positioned):
    trade: str = ""


@job("position", Table)
def position(request: Table, tell: Tell) -> Reply:
    """A position and a trade as the page's form holds them. With no position, it is the game's opening."""
    economy = economy_of(request.game)
    with request.locating():
        sheet = request.sheets("position").get("position")
        seats = min(max(request.players, 2), limits.MONEY_PLAYERS)
        state = opening(economy, seats) if sheet is None else read_position(economy, sheet)[0]
    return {
        "board": _board(economy),
        "about": sheet and sheet.get("about"),
        "players": [_player(economy, state, seat) for seat in range(len(state.players))],
        "pot": None if economy.pot is None else state.pot,
        "held": {square: asdict(holding) for square, holding in holdings_of(economy, state).items()},
    } | _trade(request, economy, state)


def _board(economy: Economy) -> Reply:
    game = economy.game
    return {
        "cash": economy.terms.cash,
        "start": game.places[game.rules.start],
        "hotel": economy.hotel,
        "squares": game.rules.squares,
        "places": list(zip(game.places, game.place_names, strict=True)),
        "groups": [
            {"builds": group.kind == "street", "squares": [deed.square for deed in group.deeds]}
            for group in economy.groups
        ],
        "pardons": [
            deck.id
            for n, deck in enumerate(game.rules.decks)
            if any(economy.card(n, card).pardon for card in range(len(deck.cards)))
        ],
    }


def _player(economy: Economy, state: Position, seat: int) -> Reply:
    player, game = state.players[seat], economy.game
    pardons = [game.rules.decks[deck].id for deck, _ in player.pardons]
    return asdict(player) | {"place": game.places[player.place], "pardons": pardons}


def _trade(request: Table, economy: Economy, state: Position) -> Reply:
    """A trade is put together a piece at a time, so its fault is told and not raised."""
    transfers: list[Reply] | None = None  # stays None if they cannot even be read
    try:
        sheet = request.sheets("trade").get("trade")
        transfers = [] if sheet is None else proposed(economy, state, sheet)
        if sheet is not None:
            after_trade(economy, state, sheet)
    except BoardOddsError as error:
        fault = f"{worded(error.cause, in_studio)}. {worded(error.remedy, in_studio)}"
        return {"transfers": transfers, "trade_fault": fault}
    return {"transfers": transfers, "trade_fault": None}


@job("money-advice", ManyGames, LINES)
def money_advice(request: ManyGames, tell: Tell) -> Reply:
    with request.locating():
        advice = bo.advise(request.game, **request.options, progress=watcher(tell, lambda so_far: {}))
    title, *blocks = present(advice)
    return {
        "blocks": blocks_json([block for block in blocks if block.kind != "bullets"], in_studio),
        "more": blocks_json([title, *(block for block in blocks if block.kind == "bullets")], in_studio),
    }
