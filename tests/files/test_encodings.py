"""A file reads as it was typed, in each encoding that the manual lists, however short it is."""

import pytest
from helpers import refusal
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from boardodds import files

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
WESTERN = ["Café", "é", "Größe", "½ m² ™", "€", "“x” –", "ÄÖÜ", "¿Qué?", "£5", "l’été", "å §", "Oak"]
OTHERS = ["蛇と梯子", "Змеи", "🐍", "→", "سلم"]
FILES = [
    "name: {}\n",
    "2,13,{}",
    "square,name,to\n2,{},13\n",
    "# {}\nsize: 9\novershoot: win\n",
    "# coding: cp1252\nname: {}\n",
]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("file", FILES)
def test_short_files(file, encoding):
    for name in WESTERN if encoding == "cp1252" else WESTERN + OTHERS:
        assert files.decode(file.format(name).encode(encoding), "file") == file.format(name)


@settings(max_examples=300)
@given(st.text())
def test_whatever_is_utf_8_reads_as_that(text):
    assume(not set(text) & set("\0\r\ufeff"))
    assert files.decode(text.encode(), "file") == text


def test_one_accent_at_the_end_of_a_long_file():
    text = "2,13\n" * 20_000 + "Café"
    assert files.decode(text.encode("cp1252"), "file") == files.decode(text.encode(), "file") == text


def test_a_stray_byte_in_a_comment_does_not_shut_the_file():
    assert files.decode(b"# \x81\nname: Caf\xe9\n", "file") == "# \ufffd\nname: Café\n"


def test_a_picture_is_not_text():
    assert "not a text file" in refusal(files.decode, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01", "file")
    assert "not a text file" in refusal(files.decode, b"name: Oak\0", "file")
