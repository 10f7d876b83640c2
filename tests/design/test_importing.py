import json
import pickle
import random

import pytest
from design.programs import PROGRAMS
from design.samples import JUMPS, SAMPLES, TABLES, TEXTS, workbook
from helpers import refusal

import boardodds as bo
from boardodds.importers import sentences

ROWS = [["From", "To"], *map(list, JUMPS.items())]


def imported(data, settings=(), **options):
    return bo.import_board("board", settings, data=data, **options)


@pytest.mark.parametrize("name", SAMPLES)
def test_each_kind_of_file_gives_the_same_board(name):
    board = imported(SAMPLES[name])
    assert (board.game.rules.jumps, board.size) == (JUMPS, 20)
    assert bo.loads(board.text) == board.game


@pytest.mark.parametrize("name", PROGRAMS)
@pytest.mark.parametrize("pasted", [False, True])
def test_each_language_gives_the_same_board(name, pasted):
    board = bo.import_board("pasted.txt" if pasted else name, data=PROGRAMS[name])
    assert (board.game.rules.jumps, board.size) == (JUMPS, 20)


def test_a_number_that_a_reader_overlooks_is_reported(monkeypatch):
    read_jumps = sentences.read_jumps
    monkeypatch.setattr(
        sentences, "read_jumps", lambda draft, row, *how: row.line == 2 or read_jumps(draft, row, *how)
    )
    assert imported("2,13\n6,9\n15,4").notes == ("not read: `6`, `9` on line 2",)


@pytest.mark.parametrize(
    ("text", "reported"),
    [
        ("ladders = [(2, 13)]\nladders += [(6, 9)]", "`6`, `9` on line 2"),
        ("ladders = {2: 13}\nsnakes.wire(15, 4)", "`15`, `4` on line 2"),
        ("ladders = {2: 13}\nsnakes = sample(range(10, 19), 5)", "`10`, `19`, `5` on line 2"),
        ("{2: 13}, 6: 9}", "`6`, `9` on line 1"),
        ("Ladders: [2, 13], [6, 9])", "`6`, `9` on line 1"),
        ('[{"from": 2, "to": 13},\n{"from": 6} "to": 9}]', "`6`, `9` on line 2"),
        ("2,13,7 rungs", "`7 rungs` on line 1"),
    ],
)
def test_numbers_that_may_belong_to_the_board_are_reported(text, reported):
    board = imported(text)
    assert (board.game.rules.jumps, board.notes) == ({2: 13}, (f"not read: {reported}",))


def test_other_statements_are_passed_over():
    assert bo.import_board("a.py", data=PROGRAMS["numpy.py"]).notes == ()


@pytest.mark.parametrize(
    ("text", "size", "jumps"),
    [
        ("2,1\n2,13 6,9\n15,4", 20, {2: 13, 6: 9, 15: 4}),
        ("30 2\n2 13\n15 4", 30, {2: 13, 15: 4}),
        ("25 1 1\n2 13\n15 4", 25, {2: 13, 15: 4}),
        ("30 -> 2\n2 13\n15 4", 40, {30: 2, 2: 13, 15: 4}),
        ("17 2\n2 13\n15 4", 20, {17: 2, 2: 13, 15: 4}),
        ("We have 1 ladder (from 2 to 13) and 2 snakes (15 to 4 and 18 to 1).", 20, {2: 13, 15: 4, 18: 1}),
        ("const BOARD_SIZE = 6, LAST_SQUARE = 36;\nconst snakes = {15: 4};", 36, {15: 4}),
        ("Size: 6\n2 13\n30 4", 36, {2: 13, 30: 4}),
        ("int N = 25;\nint moves[N];\nmoves[17] = 0;", 24, {17: 0}),
        ("id,next,effect\n1,2,\n2,3,3\n3,4,\n4,5,-3\n5,6,\n6,,", 6, {2: 5, 4: 1}),
        ("id,next,destination\n1,2,\n2,3,5\n3,4,\n4,5,\n5,,", 5, {2: 5}),
        ("id,next\n1,2\n2,3\n3,6\n4,5\n5,6\n6,", 6, {3: 6}),
        ('{"2": 13, "6": 9, "size": 25}', 25, {2: 13, 6: 9}),
        ("moves = [0, 1, 5, , 4, 5, 1, 7, 8]", 8, {2: 5, 6: 1}),
        ("moves = [0, 0, 3, 0, 0, 0, -5, 0, 0]", 8, {2: 5, 6: 1}),
    ],
)
def test_counts_sizes_and_links_are_not_jumps(text, size, jumps):
    board = imported(text)
    assert (board.size, board.game.rules.jumps) == (size, jumps)


def test_names_are_kept_as_typed():
    names = ["½ way m² ™", "Room 1 # east", "Gate 2 // old", "“Oak”  – ﬁne", "a = {x: 1}", "[1, 2]; 3"]
    quoted = "".join(
        f'{square},"{name}",{5 if square == 2 else ""}\n' for square, name in enumerate(names, 1)
    )
    rules = imported("square,name,to\n" + quoted).game.rules
    assert (list(rules.names.values()), rules.jumps) == (names, {2: 5})
    for text in ("square,name,to\n1,1st room 1 # east,5", "name,square,to\nRoom 1 # east,1,5"):
        assert imported(text).game.rules.jumps == {1: 5}
    assert imported('[{"square": 2, "name": "½ – “x”", "to": 5}]').game.rules.names == {2: "½ – “x”"}


def test_a_name_that_reads_like_a_rule_is_only_a_label():
    (note,) = imported("square,name,to\n2,Oak,13\n3,Miss a turn,\n").notes
    assert "only a label (`Miss a turn`)" in note


def test_a_cell_without_a_value_is_refused_by_its_address():
    rows = [["square", "to"], [1, None], [2, b' t="e"><v>#REF!</v>'], [3, b"><f>A4+9</f><v/>"], [4, 1], [5]]
    message = refusal(imported, workbook({"Board": rows}))
    assert "sheet `Board`: B3 holds the error #REF!, B4 holds a formula with no saved value" in message
    rows[2:4] = [2, b' t="str"><f>""</f><v></v>'], [3, b"><f>A4-1</f><v>2</v>"]
    assert imported(workbook({"Board": rows})).game.rules.jumps == {3: 2, 4: 1}


def test_an_empty_cell_far_away_does_not_count():
    far = [*ROWS, *[[]] * 500_000, [*[None] * 25, b' s="0">']]
    assert imported(workbook({"Board": far})).game.rules.jumps == JUMPS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_encodings_and_line_ends(encoding, line_end):
    text = TABLES["each square"].replace("\n2,,", "\n2,Café,").replace("\n", line_end)
    rules = imported(text.encode(encoding)).game.rules
    assert (rules.jumps, rules.names) == (JUMPS, {2: "Café"})


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("type,from,to\nladder,2,13\nsnake,1,18", 3, "the snake from 1 to 18 goes up"),
        ("Ladders\n2 13\n9 6", 3, "the ladder from 9 to 6 goes down"),
        ("head,tail\n15,4\n1,18", 3, "goes up"),
        ("SNAKES = {\n15: 4,\n1: 18}", 3, "goes up"),
        ("snakes: 15-4\n1-18", 2, "goes up"),
        ("3\n15 4\n1 18\n9 2\n1\n2 13", 3, "goes up"),
        ("from,to\n2,13\n\n2,9", 4, "to 9 here, and to 13 on line 2"),
        ('{"2": 13,\n"2": 9}', 2, "square 2 is used twice"),
        ("ladders = {5: 13}\nsnakes = {5: 1}", 2, "square 5 is used twice"),
        ("square,to\n1,\n2,9\n2,", 4, "square 2 is used twice"),
        ("2 13\n6 21", 2, "square 21 is off the board, which ends at 20"),
        ("from,to\n6,-2", 2, "square -2 is off the board"),
        ("square,name,to\n2,,9\n25,Moon,", 3, "square 25 is off the board"),
        ("2 13\n20 3", 2, "starts on the last square"),
        ("2 13\n7 7", 2, "its own square"),
        ("from,to\n2,13\n6,", 3, "only one of its two squares"),
        ("from,to\n2,13\n,6", 3, "only one of its two squares"),
        ("square,type,to\n2,ladder,", 2, "only one of its two squares"),
        ("from,to\n2,13\n6,9.5", 3, "`9.5` is not a square"),
        ("from,to\n2,13\n6,nine", 3, "`nine` is not a square"),
        ("from,to\n2,13\nsix,nine", 3, "`six` is not a square"),
        ("from,to\n#DIV/0!,13\n6,9", 2, "`#DIV/0!` is not a square"),
        ("NaN,13\n6,9", 1, "a jump or a title"),
        ("from,to\n2,1.000", 2, "a decimal or thousands"),
        ("from,to\n2,+11", 2, "a square or a distance"),
        ("2 13\nSquare 15: move back 11 spaces", 2, "a square or a distance"),
        ("jumps = Map.of(2,13,15)", 1, "only one of its two squares"),
        ("[[1, 2, 13], [2, 6, 9]]", 1, "which numbers of `[1, 2, 13]`"),
        ("[0, 1, 5, 3, -4, 5, 6]", 1, "square -4 is off the board"),
        ("board[3 - 1] = 13", 1, "`3 - 1` is not a square"),
        ("ladders = [[2, 13]].map(x => x - 1)", 1, "never run"),
        ("jumps = {2: 13,\n6}", 2, "`6` has no key"),
        ("It has 3 snakes: from 15 to 4 and from 18 to 1", 1, "speaks of 3 jumps, but gives 2"),
        ("name,square,price,rent\nMill Lane,1,60,2", 1, "deeds, which are not imported"),
        ("square,name,price\n1,Mill Lane,6\n3,Pond Road,8", 1, "under `economy`"),
        ("2;13\n6,0;9;\u00bd;  15", 2, "`6,0;9;\u00bd;  15`"),
        ("ladders = [[2, 13], [3, 7]] + [[6, 9]]", 1, "`[[2, 13], [3, 7]] + [[6, 9]]` is not a square"),
        ("2 +11", 1, "has a sign"),
        ("15,-11", 1, "has a sign"),
        ("from,to\n1,2,13", 2, "no heading"),
        ("from,to,end\n2,13,9", 1, "which of the columns"),
        ("top,bottom\n13,2", 2, "a ladder or a snake"),
        ("1,2,13\n2,6,9", 1, "which numbers"),
        ("2,13,6,9", 1, "which numbers"),
        ("2 -> 13 -> 6 -> 9", 1, "which numbers"),
        ("2 <-> 13", 1, "both ways"),
        ("2 13\nladder 6", 2, "not a pair"),
        ("2 13\nOak 6 9", 2, "a jump or a title"),
        ("2 13\n6 onto 9\n15 4", 2, "among the jumps"),
        ("3\n2 13\n6 9", 1, "the jumps that follow it number 2"),
        ("1\n2 13\n1\n1 18", 3, "which list holds the ladders"),
        ("size 20\nsize 30\n2 13", 2, "both 20 and 30"),
        ("to name from\n13 2", 2, "does not line up"),
        ('from,to,note\n2,13,"oak\n6,9,\n', 2, "quotation mark"),
        ("snakes = {15: 4,\n18: 3 - 2}", 2, "`3 - 2` is not a square"),
        ("ladders = [[2, 13],\n[6, top]]", 2, "`top` is not a square"),
        ('{"2": 13,\n"6": 9', 1, "never closed"),
        ("[[2, 13],\n[6]]", 2, "not a pair"),
        ('[{"a": 2, "b": 13}]', 1, "where a jump starts and ends"),
        ("easy = {2: 13}\nhard = {15: 4}", 2, "both `easy` and `hard`"),
        ('{"a": {"snakes": {"15": 4}},\n"b": {"snakes": {"18": 1}}}', 2, "could be the board"),
        ("[2, 13, 6, 9]", 1, "list of 4 numbers"),
        ("heads = [15, 18]\ntails = [4]", 2, "only one of its two squares"),
        ("", 1, "no jumps"),
        ("from,to\n", 1, "no jumps"),
    ],
)
def test_a_refusal_gives_its_line(text, line, words):
    message = refusal(imported, text, {"size": 20})
    assert message.startswith(f"board, line {line}: ")
    assert words in message


def test_code_is_never_run(tmp_path):
    mark = tmp_path / "ran"
    assert imported(f"open({str(mark)!r}, 'w')\nsnakes = {{15: 4}}").game.rules.jumps == {15: 4}
    assert "never run" in refusal(imported, f"snakes = {{15: open({str(mark)!r}, 'w')}}")
    assert not mark.exists()


def test_with_data_no_path_is_opened(tmp_path):
    (path := tmp_path / "board.csv").write_text(TABLES["plain"])
    assert bo.import_board(path).game.rules.jumps == JUMPS
    assert "no jumps" in refusal(bo.import_board, path, data=b"")


def test_what_is_assumed_is_said_and_what_is_given_is_not():
    board = imported("2 13\n13 4\n29 1")
    assert board.game.to_dict().items() >= {"size": 30, "start": 0, "overshoot": "stay"}.items()
    for key, sentence in zip(("size", "start", "overshoot", "chain_jumps"), board.assumptions, strict=True):
        assert f'settings={{"{key}": ' in sentence
        assert f"# Assumed: {sentence[:30]}" in board.text
    given = imported("Size: 25\nStart: 1\n2 13", {"overshoot": "win", "dice": "2d6"})
    assert given.assumptions == ()
    assert given.game.to_dict().items() >= {"size": 25, "start": 1, "overshoot": "win", "dice": "2d6"}.items()
    assert imported("Size: 25\n2 13", ["size=40"]).size == 40
    assert "`settings=` overshoot" in refusal(imported, "2 13", ["overshoot=never"])


@pytest.mark.parametrize(
    ("text", "size"), [("2 30", 30), ("30 2", 40), ("87 24", 100), ("board size: 8x8\n2 13", 64)]
)
def test_the_size(text, size):
    assert imported(text).size == size


def test_what_is_not_read_is_reported():
    assert imported(TABLES["plain"]).notes == ()
    assert "line 7 (`Printed" in imported(TABLES["footers"]).notes[0]
    assert "the column `Length`" in imported(TABLES["ids"]).notes[0]
    assert "`colours` on line 1" in imported(SAMPLES["two lists"]).notes[0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("kam,odkud\n13,2", "the columns `kam,odkud` mean from and to"),
        ("Easy\nfrom,to\n2,13\nHard\nfrom,to\n15,4", "the tables on lines 2, 5 make one board"),
        ("square,move\n2,11", "not its length"),
        (TEXTS["size first"], "the 20 on line 1 is the board's size"),
    ],
)
def test_a_guess_at_the_layout_is_owned_up_to(text, words):
    assert any(words in sentence for sentence in imported(text).assumptions)


def test_a_zero_among_blanks_is_a_chute_to_the_start():
    text = TABLES["each square"].replace("18,,1", "18,,0")
    assert imported(text).game.rules.jumps == JUMPS | {18: 0}


def test_names_stay_text():
    board = bo.import_board("a\nsize: 9", data='square,name,to\n2,"x: [1}\x1b",13\n3,null or 7,\n')
    assert board.game.rules.names == {2: "x: [1}\x1b", 3: "null or 7"}
    assert board.size == 20


def test_workbooks():
    titled = [["Our board", None], [], *ROWS]
    assert imported(workbook({"Notes": [["Made in 2024"]], "Board": titled})).game.rules.jumps == JUMPS
    halves = {"Ladders": [[2, 13], [6, 9.0]], "Snakes": [["tail", "head"], [4, 15], ["1", 18]]}
    assert imported(workbook(halves)).game.rules.jumps == JUMPS
    two = workbook({"Easy": ROWS, "Hard": [[19, 1]]})
    assert "`sheet=`" in refusal(imported, two)
    assert imported(two, sheet="Hard").game.rules.jumps == {19: 1}
    assert "Did you mean `Hard`" in refusal(imported, two, sheet="hard")
    assert "no sheets" in refusal(imported, "2 13", sheet="Hard")
    wrong = workbook({"Snakes": [[15, 4], [1, 18]]}, first_row=5)
    assert refusal(imported, wrong).startswith(
        "board, sheet `Snakes`, line 6: the snake from 1 to 18 goes up"
    )
    assert "not a workbook that can be read" in refusal(imported, two[:200])


def test_files_past_the_limits():
    assert "too large" in refusal(imported, workbook({"Far": [[1] * 20]}, first_row=1_000_000))
    assert "10 MB" in refusal(imported, b"2 13\n" * 2_000_001)
    assert "nesting" in refusal(imported, "[" * 2000)
    assert "1,000,000" in refusal(imported, "2 5000000")


def test_the_command(cli, tmp_path):
    (tmp_path / "b.csv").write_text(TABLES["plain"])
    printed, ran = cli("import b.csv"), cli("import b.csv -o game.yaml")
    assert "Assumed: the size is 20" in ran.out
    assert "2→13" in ran.out
    assert (tmp_path / "game.yaml").read_text() == printed.out == cli("import b.csv --json").json["text"]

    again = cli("import b.csv --set size=25 -o game.yaml")
    assert (again.status, "--force" in again.err, bo.load("game.yaml").rules.size) == (2, True, 20)
    assert cli("import b.csv --set size=25 -o game.yaml --force").status == 0
    assert bo.load("game.yaml").rules.size == 25

    assert cli("import b.csv -o game.json").status == 0
    assert "the size is 20" in json.loads((tmp_path / "game.json").read_text())["about"]
    assert bo.load("game.json").rules.jumps == JUMPS
    assert cli("import b.csv --set size=10 -o small.yaml").status == 2
    assert not (tmp_path / "small.yaml").exists()


def test_the_command_lists_every_jump(cli, tmp_path):
    (tmp_path / "b.txt").write_text("\n".join(f"{foot} {foot + 100}" for foot in range(1, 91)))
    assert cli("import b.txt -o game.yaml").out.count("→") == 90


def test_the_result_pickles():
    board = imported(TABLES["plain"])
    assert pickle.loads(pickle.dumps(board)) == board
    assert board.table().rows[0] == (2, 13, "ladder")


SCRAPS = [
    *"{}[]():,;|=\"'#-+.\t\n\n 019",
    "->",
    "snake",
    "ladders",
    "from",
    "to",
    "top",
    "size",
    "٣",
    "²",
    "9" * 5000,
]


@pytest.mark.parametrize("seed", range(4))
def test_a_damaged_file_gives_a_game_or_a_clear_error(seed):
    chance = random.Random(seed)
    samples = [*(text.encode() for text in (SAMPLES | PROGRAMS).values()), *[workbook({"Board": ROWS})] * 4]
    for _ in range(400):
        data = chance.choice(samples)
        for _ in range(chance.randint(1, 4)):
            at, other = chance.randrange(len(data) + 1), chance.choice(samples)
            scrap = [chance.choice(SCRAPS).encode(), b"", chance.randbytes(1), other[at : at + 30]]
            data = data[:at] + chance.choice(scrap) + data[at + chance.choice([0, 0, 1, 2, 9]) :]
        try:
            board, error = imported(data, {"size": 999}), None
        except bo.BoardOddsError as caught:
            error = caught
        if error:
            assert error.remedy, data
            assert error.file.startswith("board"), data
        else:
            assert bo.loads(board.text) == board.game, data
