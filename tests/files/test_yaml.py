"""Slips in a game file's YAML, and text that must come back as it went in."""

import pytest
from helpers import refusal
from hypothesis import example, given, settings
from hypothesis import strategies as st

import boardodds as bo
from boardodds.game import document

SLIPS = [
    ("dice:d6", "`dice:d6` has no space after its colon. Write `dice: d6`."),
    ("meet bump", "`meet bump` has no colon. Write `meet: bump`."),
    ("meet = bump  # ours", "Write `meet: bump`."),
    ("jumps: {3: 22, 27: 1", "the `{` is never closed"),
    ("jumps: {3: 22,\n  27: 1,", "the `{` is never closed"),
    ("on_land: {3: {move: roll // 2}", "the `{` is never closed"),
    ("dice: [1, 2, 3", "the `[` is never closed"),
    ('name: "Our board', "the quotation mark is never closed"),
    ("name: 'Our board", "the quotation mark is never closed"),
]
OTHERS = ["size: 30", "# ours\n\novershoot: win", 'about: "Ada\'s"', "names: {4: 'Oak'}"]


@pytest.mark.parametrize(("slip", "words"), SLIPS)
@pytest.mark.parametrize("place", range(len(OTHERS) + 1))
def test_a_slip_is_blamed_on_its_own_line(slip, words, place):
    above = "".join(f"{entry}\n" for entry in OTHERS[:place])
    message = refusal(bo.loads, above + "\n".join([slip, *OTHERS[place:]]) + "\n")
    assert message.startswith(f"game, line {len(above.splitlines()) + 1}: ")
    assert words in message
    assert "tab" not in message


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("jumps:\n  3:22\n  5: 8\n", 2, "Write `3: 22`"),
        ("jumps:\n  3: 22\n  5 8\n  27: 1\n", 3, "Write `5: 8`"),
        ("on_land:\n  3: {move: 1\n  5: {move: 2}\nsize: 9\n", 2, "never closed"),
        ("jumps: {\n  3: 22\n  5: 8\n}\n", 3, "Check the commas"),
        ('{\n"size": 30\n"start": 1\n}\n', 3, "Check the commas"),
        ("jumps:\n\t3: 22\n", 2, "indented with a tab"),
        ("size: 30\n  start: 1\n", 2, "indented too far"),
        ("size: 30\nname: Race: the game\n", 2, "quote text that holds a colon"),
    ],
)
def test_slips_inside_a_block(text, line, words):
    message = refusal(bo.loads, text)
    assert message.startswith(f"game, line {line}: ")
    assert words in message


def test_a_tab_and_a_question_mark_load_together():
    text = 'size:\t9\t# ours\n\t\novershoot: win\t\nnames: {3: Ready?,\t4: "a\t# b"}\nabout: |\n  c\t# d\n'
    data = bo.loads(text).to_dict()
    assert (data["size"], data["names"], data["about"]) == (9, {"3": "Ready?", "4": "a\t# b"}, "c\t# d\n")


@settings(max_examples=300)
@given(st.text("0159.eE+-_xo~ \n\t?:#,'\"\x85\u2028", max_size=6) | st.text(max_size=4))
@example(".5e3")
@example("+.5E3")
def test_any_text_comes_back_as_text(text):
    data = {"name": text, "names": {"3": text}, "tags": {text: [text]}}
    assert document.parse(document.dump(data), "game") == data
