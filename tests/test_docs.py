"""Each page is run from top to bottom in an empty folder.

Lines that start with `boardodds` in a `sh` block must succeed, and `python` blocks must run. A block with
title="name" is saved as that file. One marked `no-run` is skipped.
"""

import json
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^```(\w*)([^\n]*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@every_page
def test_its_commands_and_snippets_run(cli, tmp_path, page):
    names = {}
    for language, options, text in FENCE.findall(page.read_text(encoding="utf-8")):
        if title := re.search(r'title="([^"]+)"', options):
            (tmp_path / title[1]).write_text(text, encoding="utf-8")
        elif "no-run" in options:
            continue
        elif language == "python":
            exec(compile(text, page.name, "exec"), names)
        elif language == "sh":
            for line in re.findall(r"^(?:uv run )?boardodds (.*)", text.replace("\\\n", " "), re.MULTILINE):
                ran = cli(shlex.split(line, comments=True))
                assert ran.status == 0, f"{line}\n{ran.err}"


def test_the_pages_hold_commands_for_it_to_run():
    blocks = [block for page in PAGES for block in FENCE.findall(page.read_text(encoding="utf-8"))]
    run = [language for language, options, _ in blocks if not options.strip()]
    assert run.count("sh") > 20
    assert run.count("python") > 2


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@every_page
def test_its_links_lead_somewhere(page):
    for path, anchor in re.findall(
        r'(?:\]\(|src=")(?!https?:)([^)#"]*)#?([^)"]*)', page.read_text(encoding="utf-8")
    ):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), anchor


def test_the_published_schema_is_current(cli):
    assert (
        json.loads((ROOT / "docs/boardodds.schema.json").read_text(encoding="utf-8"))
        == cli("schema --json").json
    )
