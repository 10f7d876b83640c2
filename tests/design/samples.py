"""One small board, written down in many ways."""

import io
import zipfile
from xml.sax.saxutils import escape

JUMPS = {2: 13, 6: 9, 15: 4, 18: 1}


def row_per_square(header, row, first=1):
    return "\n".join([header, *(row(square, JUMPS.get(square)) for square in range(first, 21))]) + "\n"


def kind(square, end):
    return "" if end is None else "ladder" if end > square else "snake"


TABLES = {
    "plain": "from,to\n2,13\n6,9\n15,4\n18,1\n",
    "no header": "2,13\n6,9\n15,4\n18,1",
    "tabs": "Start\tEnd\n2\t13\n6\t9\n15\t4\n18\t1\n",
    "reversed columns": "Destination;Source\n13;2\n9;6\n4;15\n1;18\n",
    "one known heading": "goes to,when on\n13,2\n9,6\n4,15\n1,18\n",
    "landing square": "start,landing square\n2,13\n6,9\n15,4\n18,1\n",
    "titles": 'Room 12 board;;\n"Year 4, term 2";2024;7\n;;\nKind;From;To\n'
    "L;2;13\nL;6;9\n;;\nS;15;4\nS; 18 ;1\n",
    "a title like a header": "From start,to the end\nfrom,to\n2,13\n6,9\n15,4\n18,1\n",
    "footers": "from,to\n2,13\n6,9\n15,4\n18,1\nTotal,27\nPrinted 2024-01-05\n",
    "decimals": 'from;to\n2.0;13,0\n"6,00";9.\n15;4e0\n018;1.00\n',
    "decimals without a header": "2,0;13,0\n6,0;9,0\n15,0;4,0\n18,0;1,0\n",
    "row numbers": ",from,to\n0,2,13\n1,6,9\n2,15,4\n3,18,1\n",
    "ids": "#,From square,To square,Length\n1,2,13,11\n2,6,9,3\n3,15,4,11\n4,18,1,17\n",
    "markdown": "| From | To |\n|---|--:|\n| 2 | 13 |\n| 6 | 9 |\n| 15 | 4 |\n| 18 | 1 |\n",
    "German": "Typ;Von;Nach\nLeiter;2;13\nLeiter;6;9\nSchlange;15;4\nSchlange;18;1\n",
    "either end": "Foot/Head,Top/Tail\n2,13\n6,9\n15,4\n18,1\n",
    "either kind": "Square,Name,Ladder or snake\n1,,\n2,,13\n6,,9\n15,,4\n18,,1\n",
    "French": "Arrivée;Départ\n13;2\n9;6\n4;15\n1;18\n",
    "remarks": "# made in 2024\nfrom,to\n2,13 # the long one\n# 3,7\n6,9\n15,4\n18,1\n",
    "notes": 'from,to,notes\n2,13,"long, with\ntwo lines"\n6,9,3 rungs\n15,4\n18,1,\n',
    "notes without a header": "2,13,Oak 2\n6,9,Way to go\n15,4,\n18,1,Old well\n",
    "kinds without a header": "ladder,2,13\nladder,6,9\nchute,15,4\nchute,18,1\n",
    "top and bottom": "type,top,bottom\nladder,13,2\nladder,9,6\nsnake,15,4\nsnake,18,1\n",
    "sections": "Ladders\nbottom,top\n2,13\n6,9\n\nSnakes\nhead,tail\n15,4\n18,1\n",
    "sections under one header": "from,to\nLadders (2),\n2,13\n6,9\nSnakes (2),\n15,4\n18,1\n",
    "side by side": "Ladder start,Ladder end,Snake start,Snake end\n2,13,15,4\n6,9,18,1\n",
    "uneven sides": "ladderFoot,ladderTop,,snakeTail,snakeHead\n2,13,,,\n6,9,,4,15\n,,,1,18\n",
    "two header rows": "Snakes,,Ladders,\nFrom,To,From,To\n15,4,2,13\n18,1,6,9\n",
    "kinds over the second columns": ",Ladders,,Snakes\nTo,From,To,From\n13,2,4,15\n9,6,1,18\n",
    "a second header": "Ladders\nbottom,top\n2,13\n6,9\nhead,tail\n15,4\n18,1\n",
    "sides without ends": "Ladders,,Snakes,\n2,13,15,4\n6,9,18,1\n",
    "pairs in cells": "Snakes;Ladders\n15-4;2-13\n18-1;6-9\n",
    "bare kinds": "Ladder,To,Snake,To\n2,13,15,4\n6,9,18,1\n",
    "sideways": "from,2,6,15,18\nto,13,9,4,1\n",
    "sideways with kinds": "type,ladder,ladder,snake,snake\nbottom,2,6,4,1\ntop,13,9,15,18\n",
    "distances": "square,move\n2,+11\n6,+3\n15,-11\n18,-17\n",
    "lengths": "type,start,length\nladder,2,11\nladder,6,3\nsnake,15,11\nsnake,18,17\n",
    "spaces": "type to from\nladder 13 2\nladder 9 6\nsnake 4 15\nsnake 1 18\n",
    "spaces in headings": "snake head snake tail ladder foot ladder top\n15 4 2 13\n18 1 6 9\n",
    "each square": row_per_square("square,name,go to", lambda s, e: f"{s},,{e or ''}"),
    "each square, ragged": row_per_square("Square,Jump", lambda s, e: f"{s},{e}" if e else str(s)),
    "each square to itself": row_per_square("from,to", lambda s, e: f"{s},{e or s}", first=0),
    "each square, no header": row_per_square("", lambda s, e: f"{s},{e or ''}"),
    "each square or zero": row_per_square("cell,target", lambda s, e: f"{s},{e or 0}"),
    "each square or N/A": row_per_square(
        "n,type,to", lambda s, e: f"{s},{kind(s, e) or 'plain'},{e or 'N/A'}"
    ),
    "each square in words": row_per_square("square,action", lambda s, e: f"{s},{f'Go to {e}' * bool(e)}"),
    "each square, two columns": row_per_square(
        "square,ladder,snake",
        lambda s, e: f"{s},{e if kind(s, e) == 'ladder' else ''},{e if e and e < s else ''}",
    ),
    "each square, aligned": row_per_square(
        "square  name        go to", lambda s, e: f"{s:>6}  {'Big oak' * (s == 2):<10}  {e or '':>5}"
    ),
}
TEXTS = {
    "arrows": "2 -> 13\n6→9\n\n15 => 4\n1 <- 18\n",
    "spaces only": "2 13\n6  9\n 15 4\n18 1 \n",
    "colons": "2: 13\n6: 9\n15: 4\n18: 1\n",
    "one line": "2-13, 6-9, 15-4, 18-1",
    "a line for each kind": "Snakes and ladders, 2nd edition\n"
    "Ladders (2): 2–13, 6–9\nSnakes: 15 to 4; 18 to 1\n",
    "brackets": "Ladders: (2, 13), (6, 9)\nSnakes: (15, 4) (18, 1)\n",
    "sentences": "A ladder from 2 to 13.\nLadder to 9 from 6\nThe snake on 15 drops you to 4!\n"
    "Snake: tail 1, head 18\n",
    "numbered": "1. 2 -> 13\n2) 6 -> 9\nSnake #1: 15 -> 4\n- 18 -> 1\n",
    "headings": "[ladders]\n2=13\n6=9\n# Snakes (tail head)\n4 15\n1 18\n",
    "counted": "2\n15 4\n18 1\n2\n2 13\n6 9\n",
    "counted, with boards and players": "1\n2\n2 13\n6 9\n2\n15 4\n18 1\n2\nAda\nBo\n",
    "initials": "Snakes & Ladders - 20 squares\n5x4\nL 2 13\nL 6 9\nS 15 4\nS 18 1\n",
    "size first": "20\n2 13\n6 9\n15 4\n18 1\n",
    "titled": "Ages 5 to 8\n2024-01-05\nSize: 20\n\n2 13\n6 9\n15 4\n18 1\n",
    "YAML with remarks": "jumps: \n"
    + "".join(f"  - from: {foot} # here\n    to: {end} \n" for foot, end in JUMPS.items()),
    "brackets after a sign": "Ladders = (2, 13) (6, 9)\nSnakes = (15, 4) (18, 1)\n",
    "YAML": "size: 20\nladders:\n  2: 13\n  6: 9\nsnakes:\n  - from: 15\n    to: 4\n  - {from: 18, to: 1}\n",
}
CODE = {
    "map": '{"2": 13, "6": "9", "15": 4.0, "18": 1}',
    "pairs": "[[2, 13], [6, 9],\n [15, 4], [18, 1]]",
    "records": '[{"to": 13, "from": 2}, {"from": 6, "to": 9}, {"from": 15, "to": 4}, {"From": 18, "To": 1}]',
    "lines of records": "\n".join(f'{{"start": {a}, "end": {b}}}' for a, b in JUMPS.items()),
    "two lists": '{"board": {"size": 20, "ladders": [[2, 13], [6, 9]], "colours": [[1, 2]],\n'
    '"chutes": [{"head": 15, "tail": 4}, {"head": 18, "tail": 1}]}}',
    "a list of one board": '[{"ladders": {"2": 13, "6": 9}, "snakes": ["15->4", "18->1"]}]',
    "records by square": '{"2": {"to": 13, "type": "ladder"}, '
    '"6": {"to": 9}, "15": {"to": 4}, "18": {"to": 1}}',
    "columns": '{"to": [13, 9, 4, 1], "from": [2, 6, 15, 18]}',
    "pandas": '{"from": {"0": 2, "1": 6, "2": 15, "3": 18}, "to": {"0": 13, "1": 9, "2": 4, "3": 1}}',
    "rows": '[["to", "from"], [13, 2], [9, 6], [4, 15], [1, 18]]',
    "array": str([JUMPS.get(square, square) for square in range(21)]),
    "array from one": str([JUMPS.get(square, square) for square in range(1, 21)]),
    "sparse array": f"moves = {[JUMPS.get(square, -1) for square in range(21)]}",
    "Python": "LADDERS: dict[int, int] = {\n    2: 13,  # foot: top\n"
    "    6: 9,\n}\nSNAKES = ((15, 4), (18, 1))\n",
    "a Python program": '"""Plays 10 games: {1: 2}."""\nimport random\n'
    "BOARD_SIZE = 20\nWHITE = (255, 255, 255)\n"
    "ladders = {2: 13, 6: 9}\nsnakes = dict([(15, 4), (18, 1)])\njumps = {**ladders, **snakes}\n"
    "def play():\n    at = 0\n    while at < 20:\n"
    "        at += random.randint(1, 6)\n        at = jumps.get(at, at)\n",
    "JavaScript": "```js\n/* 3: 4 */\nconst ladders = new Map([[2, 13], [6, 9]]); // up\n"
    "export const snakes = [{start: 15, end: 4}, {'start': 18, 'end': 1},];\n"
    "function f(a) { return a[0]; }\n```",
    "objects": "board = [Ladder(2, 13), Ladder(6, 9), new Snake(15, 4), Snake(18, 1)]",
    "one at a time": "moves = [-1] * 21\nmoves[2] = 13\nmoves[6] = 9\n"
    "snakes.put(15, 4);\nsnakes.append((18, 1))\n",
    "parallel lists": "ladder_feet = [2, 6]\nladder_tops = [13, 9]\n"
    "snake_heads = [15, 18]\nsnake_tails = [4, 1]",
    "labelled pairs": "Ladders: [2, 13], [6, 9]\nSnakes: [15, 4], [18, 1]\n",
    "smart quotes": "{“2”: 13, “6”: 9, “15”: 4, “18”: 1}",
}
SAMPLES = TABLES | TEXTS | CODE

_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def workbook(sheets, first_row=1):
    """The bytes of an .xlsx file with these {name: rows}."""

    def cell(column, line, value):
        if value is None:
            return ""
        if isinstance(value, bytes):  # the rest of the element, as it stands
            inner = value.decode()
        elif isinstance(value, str):
            inner = f' t="inlineStr"><is><t>{escape(value)}</t></is>'
        else:
            inner = f"><v>{value}</v>"
        return f'<c r="{chr(65 + column)}{line}"{inner}</c>'

    data, listed, linked = io.BytesIO(), "", ""
    with zipfile.ZipFile(data, "w") as archive:

        def add(name, text):
            archive.writestr(zipfile.ZipInfo(name), text)

        for n, (name, rows) in enumerate(sheets.items(), 1):
            listed += f'<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>'
            linked += f'<Relationship Id="r{n}" Type="{_OFFICE}/worksheet" Target="worksheets/sheet{n}.xml"/>'
            body = "".join(
                f'<row r="{line}">{"".join(cell(k, line, value) for k, value in enumerate(row))}</row>'
                for line, row in enumerate(rows, first_row)
                if row
            )
            add(f"xl/worksheets/sheet{n}.xml", f"<worksheet><sheetData>{body}</sheetData></worksheet>")
        add("xl/workbook.xml", f'<workbook xmlns:r="{_OFFICE}"><sheets>{listed}</sheets></workbook>')
        add("xl/_rels/workbook.xml.rels", f"<Relationships>{linked}</Relationships>")
        root = f'<Relationship Id="r" Type="{_OFFICE}/officeDocument" Target="xl/workbook.xml"/>'
        add("_rels/.rels", f"<Relationships>{root}</Relationships>")
    return data.getvalue()
