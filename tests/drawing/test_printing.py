"""The PDF to print and play on."""

import io
import json

import pypdf
import pytest

import boardodds as bo

CARDS = {"leap": {"name": "Big leap", "count": 3, "do": {"move": 4}}, "rest": {"count": 8}}
GAME = {
    "name": "Hop",
    "size": 12,
    "overshoot": "stay",
    "on_land": {3: {"draw": "luck"}, 5: {"miss_turns": 1}},
    "decks": {"luck": {"cards": CARDS}},
}


def pages(printout):
    return pypdf.PdfReader(io.BytesIO(printout.pdf)).pages


def texts(printout):
    return [" ".join(page.extract_text().split()) for page in pages(printout)]


def test_it_has_the_board_the_rules_and_every_copy_of_each_card():
    printout = bo.printout(GAME)
    board, rules, *cards = texts(printout)
    assert (printout.pages, printout.cards) == (4, 11)
    assert "miss 1 turn" in board
    assert "5: Miss 1 turn." in rules
    assert "needs an exact move" in rules
    assert [sheet.count("luck") for sheet in cards] == [9, 2]
    assert " ".join(cards).count("Big leap Move forward 4 squares.") == 3


@pytest.mark.parametrize(("paper", "size"), [("a4", [595, 842]), ("Letter", [612, 792])])
def test_every_page_is_of_the_paper_asked_for(paper, size):
    for page in pages(bo.printout(GAME, paper=paper)):
        assert sorted(round(side) for side in (page.mediabox.width, page.mediabox.height)) == size


def test_a_users_text_stays_text():
    name = '</text><b>&amp; "{x}"'
    game = GAME | {"name": name, "about": "bell\a", "decks": {"luck": {"cards": {"a": {"name": "<image/>"}}}}}
    board, rules, cards = texts(bo.printout(game))
    assert name in board
    assert name in rules
    assert "<image/>" in cards


def test_nothing_is_lost_from_a_long_key_or_a_wordy_card():
    steps = [{"add": {"coins": n}} for n in range(100, 160)]
    game = GAME | {
        "size": 200,
        "counters": {"coins": {}},
        "decks": {"luck": {"cards": {"epic": {"do": steps}}}},
    }
    game["on_land"] = {square: {"add": {"coins": 1000 + square}} for square in range(1, 200)}
    _, *rules, cards = texts(bo.printout(game))
    assert len(rules) > 1
    assert all(f"{square}: Gain {1000 + square:,} coins." in " ".join(rules) for square in range(1, 200))
    assert "See the rules." in cards
    assert "159" in " ".join(rules).partition("Epic (luck)")[2]


def test_a_money_game_has_its_prices_and_its_cards_payments():
    said = " ".join(texts(bo.printout("monopoly")))
    assert "Boardwalk (39): price 400; mortgage 200; rents 50, 200, 600, 1,400, 1,700 and 2,000." in said
    assert "Income Tax (4): Pay 200 to the bank." in said
    assert "Pay 50 to each other player." in said


def test_the_command_writes_the_file(cli, tmp_path):
    ran = cli(["print", "ludo", "--with", "safe-stars", "-o", str(tmp_path / "ludo.pdf"), "--json"])
    assert json.loads(ran.out) == {"title": "Ludo", "paper": "a4", "pages": 2, "cards": 0}
    assert "House rules" in pypdf.PdfReader(tmp_path / "ludo.pdf").pages[1].extract_text()


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("cherry", "-o board.pdf"),
        ("cherry -o board.png", ".pdf"),
        ("cherry -o board.pdf --paper a3", "a4 or letter"),
        ("chutes -o board.pdf --set size=901", "room for 900 squares"),
        ("cherry -o board.pdf --set decks.spinner.cards.one.count=900", "906 cards"),
    ],
)
def test_what_cannot_be_printed_is_refused(cli, tmp_path, arguments, complaint):
    ran = cli(["print", *arguments.split()])
    assert ran.status == 2
    assert complaint in ran.err
    assert not list(tmp_path.glob("board.*"))
