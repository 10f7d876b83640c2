"""A game as a PDF to print and play on: its board, its rules and key, and its cards."""

from __future__ import annotations

import io
from collections.abc import Iterator, Sequence

import pypdf
import vl_convert

from boardodds import limits
from boardodds.errors import BoardOddsError, LimitError, quote
from boardodds.game.model import Game
from boardodds.phrases import phrase
from boardodds.present.rules import PrintedCard, printed_cards, rule_sections
from boardodds.render.charts.drawing import Drawing
from boardodds.render.charts.roads import sign_words
from boardodds.render.charts.specs import SCHEMA
from boardodds.render.charts.style import CONFIG, HUES, MUTED, NARROW, PAPER, shades
from boardodds.render.geometry import board_layout
from boardodds.render.outputs import Printout
from boardodds.render.rendering import render
from boardodds.render.sheet import LEADING, Sheet, wrapped
from boardodds.results.table import printable

PAPERS = {"a4": (595.28, 841.89), "letter": (612, 792)}  # in points
_MARGIN = 30
_BOARD_TOP, _BOARD_FOOT = 62, 46
_WIDEST_CELL = 130
_TEXT, _HEADING, _GUTTER, _TEXT_MARGIN = 10.5, 13, 24, 44
_CARD_WIDTH, _CARD_HEIGHT, _CARD_MARGIN = 178.6, 249.4, 14  # 63 by 88 mm, which fits common sleeves
_CARDS_ACROSS = 3
_CARD_WORDS = 130  # the height of the room for them

Paper = tuple[float, float]


def printout(game: Game, paper: str) -> Printout:
    if not isinstance(paper, str) or paper.lower() not in PAPERS:
        raise BoardOddsError(phrase("{paper} is {given}", given=quote(paper)), "Give a4 or letter.")
    size, cards = PAPERS[paper.lower()], list(printed_cards(game))
    _check_size(game, cards)
    sections = rule_sections(game)
    if wordy := [f"{card.name} ({card.deck}): {card.words}" for card in cards if not _card_text(card)]:
        sections.append(("Cards with long rules", wordy))
    sheets = [_board(game, size), *_rules(game, sections, size), *_cards(cards, size)]
    writer = pypdf.PdfWriter()
    for sheet in sheets:
        writer.append(io.BytesIO(vl_convert.svg_to_pdf(sheet.to_svg())))
    writer.add_metadata({"/Title": printable(game.name), "/Producer": "boardodds"})
    writer.write(pdf := io.BytesIO())
    copies = sum(card.copies for card in cards)
    return Printout(title=game.name, paper=paper.lower(), pages=len(sheets), cards=copies, pdf=pdf.getvalue())


def _check_size(game: Game, cards: Sequence[PrintedCard]) -> None:
    with game.locating():
        if game.rules.size > limits.DRAWN_SQUARES:
            cause = f"a printed board has room for {limits.DRAWN_SQUARES:,} squares"
            raise LimitError(cause, phrase("Lower `size`, or draw it with {chart(board)}."), path=("size",))
        if (copies := sum(card.copies for card in cards)) > limits.PRINTED_CARDS:
            cause = f"the decks have {copies:,} cards, and at most {limits.PRINTED_CARDS:,} are printed"
            raise LimitError(cause, "Divide each `count` by the same number.", path=("decks",))
    if game.rules.pieces and not board_layout(game).routes:
        cause = f"a printed board has room for {limits.DRAWN_SQUARES:,} squares, over all its sides"
        raise LimitError(cause, "Use fewer squares, or fewer sides.")


def _board(game: Game, paper: Paper) -> Sheet:
    """The sheet is turned if that makes the squares clearly larger."""
    rules = game.rules
    layout = board_layout(game, rules.most_seats if rules.most_seats <= 4 else None)

    def drawn_on(size: Paper) -> Drawing:
        width, height = max(size[0] - 2 * _MARGIN, NARROW), size[1] - _BOARD_TOP - _BOARD_FOOT
        return Drawing(game, layout, width, height=height, widest_cell=_WIDEST_CELL, on_paper=True)

    size = paper[::-1] if drawn_on(paper[::-1]).unit > 1.1 * drawn_on(paper).unit else paper
    sheet, room = Sheet(*size), size[0] - 2 * _MARGIN
    sheet.write(wrapped(game.name, room, 22, 1), size[0] / 2, _MARGIN - 4, 20, bold=True, centred=True)
    spec = drawn_on(size).bare() | {"$schema": SCHEMA, "config": CONFIG, "background": PAPER, "padding": 2}
    sheet.picture(render(spec, "svg"), _BOARD_TOP, size[1] - _BOARD_FOOT)
    signs = wrapped(" ".join(sign_words(layout)), room, 8, 2)
    sheet.write(signs, size[0] / 2, size[1] - _BOARD_FOOT + 5, 8, centred=True, color=MUTED)
    return sheet


def _rules(game: Game, sections: Sequence[tuple[str, list[str]]], paper: Paper) -> list[Sheet]:
    columns, room = _Columns(paper), paper[0] - 2 * _TEXT_MARGIN
    first = columns.sheets[0]
    top = first.write(
        wrapped(f"{game.name}: how to play", room, 21, 2), _TEXT_MARGIN, _TEXT_MARGIN, 19, bold=True
    )
    top = first.write(
        wrapped(game.file.about or "", room, _TEXT, 8), _TEXT_MARGIN, top + 2, _TEXT, color=MUTED
    )
    columns.top = columns.y = top + 14
    for heading, paragraphs in sections:
        columns.heading(heading)
        for paragraph in paragraphs:
            columns.paragraph(paragraph)
    return columns.sheets


class _Columns:
    """Text that flows down two columns, and on to new sheets."""

    def __init__(self, paper: Paper) -> None:
        self.paper, self.sheets = paper, [Sheet(*paper)]
        self.width = (paper[0] - 2 * _TEXT_MARGIN - _GUTTER) / 2
        self.x: float = _TEXT_MARGIN
        self.y: float = _TEXT_MARGIN
        self.top: float = _TEXT_MARGIN

    def heading(self, words: str) -> None:
        if self.y > self.top:
            self.y += 9
        self._make_room(7)
        lines = wrapped(words, self.width, 1.1 * _HEADING, 2)
        self.y = self.sheets[-1].write(lines, self.x, self.y, _HEADING, bold=True) + 3

    def paragraph(self, words: str) -> None:
        lines = wrapped(words, self.width, _TEXT)
        self._make_room(min(len(lines), 4))
        for line in lines:
            self._make_room(1)
            self.y = self.sheets[-1].write([line], self.x, self.y, _TEXT)
        self.y += 5

    def _make_room(self, lines: int) -> None:
        if self.y + lines * _TEXT * LEADING <= self.paper[1] - _TEXT_MARGIN:
            return
        if self.x == _TEXT_MARGIN:
            self.x += self.width + _GUTTER
        else:
            self.sheets.append(Sheet(*self.paper))
            self.x = self.top = _TEXT_MARGIN
        self.y = self.top


def _cards(cards: Sequence[PrintedCard], paper: Paper) -> Iterator[Sheet]:
    decks = list(dict.fromkeys(card.deck for card in cards))
    copies = [card for card in cards for _ in range(card.copies)]
    left = (paper[0] - _CARDS_ACROSS * _CARD_WIDTH) / 2
    top = (paper[1] - _CARDS_ACROSS * _CARD_HEIGHT) / 2
    for first in range(0, len(copies), _CARDS_ACROSS**2):
        sheet, dealt = Sheet(*paper), copies[first : first + _CARDS_ACROSS**2]
        for n, card in enumerate(dealt):
            row, column = divmod(n, _CARDS_ACROSS)
            tint = shades((PAPER, HUES[decks.index(card.deck) % len(HUES)]), [0.28])[0]
            _card(sheet, card, left + column * _CARD_WIDTH, top + row * _CARD_HEIGHT, tint)
        rows = -(-len(dealt) // _CARDS_ACROSS)
        for y in (top + row * _CARD_HEIGHT for row in range(rows + 1)):
            sheet.cut_line(left - 10, y, paper[0] - left + 10, y)
        for x in (left + column * _CARD_WIDTH for column in range(_CARDS_ACROSS + 1)):
            sheet.cut_line(x, top - 10, x, top + rows * _CARD_HEIGHT + 10)
        yield sheet


def _card(sheet: Sheet, card: PrintedCard, x: float, y: float, tint: str) -> None:
    room, middle = _CARD_WIDTH - 2 * _CARD_MARGIN, x + _CARD_WIDTH / 2
    sheet.band(x + _CARD_MARGIN, y + _CARD_MARGIN, room, 22, tint)
    sheet.write(wrapped(card.deck, room - 8, 11, 1), middle, y + _CARD_MARGIN + 4, 10, centred=True)
    bottom = sheet.write(wrapped(card.name, room, 15, 3), middle, y + 48, 14, bold=True, centred=True)
    lines, size = _card_text(card) or (["See the rules."], 12)
    sheet.write(lines, middle, max(bottom + 4, y + 92), size, centred=True)


def _card_text(card: PrintedCard) -> tuple[list[str], float] | None:
    """The largest lettering in which its words fit, if any does."""
    for size in (12, 11, 10, 9, 8, 7):
        lines = wrapped(card.words, _CARD_WIDTH - 2 * _CARD_MARGIN, size)
        if len(lines) * size * LEADING <= _CARD_WORDS:
            return lines, size
    return None
