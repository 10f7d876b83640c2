"""What the routes answer, against published figures and the library."""

import pytest
from studio.serving import CHUTES, MONOPOLY, figures, upload

import boardodds as bo

SMALL = "# Mine\nsize: 30  # short\novershoot: win\njumps:\n  3: 22  # the big ladder\n  27: 1\n"


def jumps(mapping):
    return [{"from": start, "to": end} for start, end in mapping.items()]


@pytest.mark.parametrize("name", [game.name for game in bo.games().games])
def test_every_shipped_game_has_a_board_figures_and_each_chart_that_it_offers(studio, name):
    (text,) = (game["text"] for game in studio.get("/api/games").json()["games"] if game["name"] == name)
    layout = studio.ask("describe", text=text)["layout"]
    routes = layout["routes"] or [layout["cells"]]  # with pieces, each side has its own way over the cells
    assert {len(route) for route in routes} == {len(bo.load(name).places)}
    solved = studio.ask("odds", text=text)
    is_a_race = solved["figures"][0]["key"] not in ("won", "score")
    assert len(solved["figures"]) >= (4 if is_a_race else 2)
    assert solved["chart"]["description"]
    assert len(solved["kinds"]) >= 2
    has_slow_tables = bo.load(name).rules.has_choices and name != "lanes"
    for kind in solved["kinds"]:
        if not (has_slow_tables and kind in ("players", "matchups")):  # each plays many tables
            assert studio.ask("chart", text=text, kind=kind)["chart"]["description"]


def test_the_classic_board_and_a_pinned_version(studio):
    reply = studio.ask("solve", text=CHUTES, variants=["chute-48", "permissive"], pinned={"text": CHUTES})
    mean = reply["figures"][0]
    assert mean["value"] == pytest.approx(36.19, abs=0.005)
    assert mean["beside"] == {"text": "39.23", "change": "−3.03"}
    assert "Pinned" in str(reply["chart"])


def test_a_pinned_game_of_another_sort_is_left_out_of_the_charts(studio):
    reply = studio.ask("solve", text=MONOPOLY, pinned={"text": CHUTES})
    assert [figure["beside"] for figure in reply["figures"]] == [None] * 4
    assert reply["chart"] == studio.ask("solve", text=MONOPOLY)["chart"]


def test_shading_is_one_token_s_rests_even_on_a_board_drawn_in_bins(studio):
    text = "size: 2000\novershoot: win\ndice: [1]"
    shading = studio.ask("solve", text=text, players=2)["shading"]
    assert shading == pytest.approx([0] + [5] * 400)


def test_a_game_that_never_finishes_says_so(studio):
    text = "size: 9\novershoot: stay\ndice: [2]"
    reply = studio.ask("solve", text=text)
    assert (figures(reply), reply["chart"]) == ({"finish": 0}, None)
    assert "100% chance of never finishing" in " ".join(studio.ask("check", text=text)["warnings"])
    assert studio.ask("simulate", text=text, size=100)["unfinished"] == 100


def test_an_error_has_its_line(studio):
    error = studio.refusal("describe", text=SMALL.replace("jumps", "jumsp"), name="mine.yaml")
    assert (error["line"], error["key"], error["remedy"]) == (4, "jumsp", "Did you mean `jumps`?")
    assert error["message"].startswith("mine.yaml, line 4")


def test_an_edit_keeps_comments(studio):
    reply = studio.ask("edit", text=SMALL, jumps=jumps({4: 22, 27: 1}), overshoot="bounce")
    assert reply["text"] == SMALL.replace("3: 22", "4: 22").replace("win", "bounce")


@pytest.mark.parametrize(
    "change",
    [
        {"jumps": jumps({30: 2})},
        {"jumps": jumps({3: 31})},
        {"jumps": jumps({3: 9}) + jumps({3: 8})},
        {"dice": "d0"},
        {"dice": "[1, 2"},
        {"overshoot": "fly"},
    ],
)
def test_an_edit_that_breaks_the_game_is_refused(studio, change):
    assert studio.refusal("edit", text=SMALL, **change)["remedy"]


def test_an_edit_absorbs_only_the_variants_that_would_undo_it(studio):
    in_use = ["licari", "reroll"]
    before = bo.load("chutes", in_use)
    reply = studio.ask("edit", text=CHUTES, variants=in_use, jumps=jumps({**before.rules.jumps, 4: 15}))
    assert reply["variants"] == in_use
    wanted = {**before.rules.jumps, 48: 30}
    reply = studio.ask("edit", text=CHUTES, variants=in_use, jumps=jumps(wanted))
    assert reply["variants"] == ["reroll"]
    assert bo.loads(reply["text"], reply["variants"]).rules.jumps == wanted


def test_an_absorbed_variant_keeps_its_other_rules_and_its_turn(studio):
    text = SMALL + "variants:\n  a: {dice: d4}\n  b: {dice: d8, overshoot: stay}\n"
    reply = studio.ask("edit", text=text, variants=["a", "b"], overshoot="bounce")
    game = bo.loads(reply["text"], reply["variants"])
    assert (game.file.dice, game.file.overshoot) == ("d8", "bounce")


@pytest.mark.parametrize(
    ("name", "variants"), [("chutes", ["licari", "harsh"]), ("monopoly", ["uk-classic", "doubles-only"])]
)
def test_the_downloaded_file_needs_no_variants(studio, name, variants):
    text = studio.ask("show", text=bo.show(name).yaml, variants=variants)["text"]
    assert bo.loads(text).to_dict() == bo.load(name, variants).to_dict()


def test_variants_become_lists_and_ticks_in_plain_words(studio):
    offered = {
        v["name"]: v for text in (CHUTES, MONOPOLY) for v in studio.ask("describe", text=text)["variants"]
    }
    assert offered["uk"]["choice"] == offered["uk-classic"]["choice"] == "Names"
    assert offered["long-jail"]["choice"] == "Leaving jail"
    assert offered["long-jail"]["about"] == "stay in jail until doubles or the third try"
    assert offered["long-jail"]["usual"] == "leave jail at once"
    assert offered["double-salary"]["about"] == "resting on Go pays 2 salaries"
    assert offered["harsh"]["rivals"] == ["permissive", "strict"]
    assert offered["chute-48"]["about"] == "the chute to 26 starts on 48, not 47"


def test_a_square_that_acts_has_a_word_for_the_board(studio):
    effects = "{5: {move: -2}, 6: [{miss_turns: 1}], 7: {move: roll}, bog: {goto: 0}}"
    text = f"{SMALL}tags: {{bog: [7, 8], dry: [9]}}\non_land: {effects}"
    words = {"5": "back 2", "6": "miss 1 turn", "7": "move, to 0", "8": "to 0"}
    assert studio.ask("describe", text=text)["actions"] == words


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_opens(studio, encoding):
    text = "name: Échelles\n" + SMALL
    assert studio.ask("open", **upload("é.yaml", text.replace("\n", "\r\n").encode(encoding)))["text"] == text


def test_a_simulation_closes_in_and_repeats_the_library_s_run(studio):
    lines = studio.lines("simulate", text=CHUTES, players=2, size=20_000, seed=7)
    *reports, result = (line for line in lines if "notice" not in line)
    done = [report["done"] for report in reports]
    assert len(done) >= 5
    assert done == sorted(set(done))
    assert all(report["chart"] for report in reports)
    expected = bo.simulate("chutes", players=2, games=20_000, seed=7)
    assert figures(result)["mean"] == expected.length.rounds.mean
    assert result["figures"][0]["beside"]["text"] == f"{bo.solve('chutes', players=2).length.rounds.mean:.2f}"


def test_a_game_too_large_to_solve_can_still_be_simulated(studio):
    result = studio.ask("simulate", text=CHUTES, variants=["bump"], players=4, size=200)
    assert "no exact answer" in result["note"]
    assert figures(result)["mean"] > 7


def test_play_tells_the_library_s_game(studio):
    told, expected = (
        studio.ask("play", text=CHUTES, players=3, seed=5, number=2),
        bo.play("chutes", players=3, seed=5, number=2),
    )
    assert told == expected.to_dict() | {"ending": expected.lines()[-1]}
