"""Designing a game by pointing: by mouse, by keyboard and by touch."""

import re

from playwright.sync_api import expect

import boardodds as bo
from boardodds.game.loading import shipped_text
from boardodds.web.form_words import TOPICS, VERBS

ODDS = "**/api/odds"


class Designer:
    def __init__(self, app):
        self.app, self.page = app, app.page
        self.editor = app["#square-editor"]
        self.words = app["#square-words"]

    def hold_back_odds(self):
        """The forms do not wait for the odds, and solving each half-made game would cost the test dear."""
        self.page.route(ODDS, lambda route: None)

    def settle(self):
        expect(self.app[".form[aria-busy=true]"]).to_have_count(0)

    def press(self, scope, name, last=False):
        buttons = scope.get_by_role("button", name=name, exact=True)
        (buttons.last if last else buttons.first).click()
        self.settle()

    def enter(self, scope, label, text):
        box = scope.get_by_role("textbox", name=label, exact=True).last
        box.fill(text)
        box.press("Enter")
        self.settle()
        return box

    def pick(self, scope, label, words):
        scope.get_by_role("combobox", name=label).last.select_option(label=words)
        self.settle()

    def tick(self, scope, name):
        scope.get_by_role("checkbox", name=name).click()
        self.settle()

    def add(self, scope, effect):
        scope.get_by_text(re.compile("^(Add an effect|More effects)$")).locator("visible=true").last.click()
        self.press(scope, effect, last=True)

    def square(self, number):
        self.app.square(number).click(position={"x": 12, "y": 12})
        expect(self.app["#square-number"]).to_have_value(str(number))
        return self.editor

    def topic(self, title):
        self.app.tab("Design")
        topic = self.app[".topic"].filter(has=self.app["summary"].get_by_text(re.compile(f"^{title}")))
        if topic.get_attribute("open") is None:
            topic.locator("summary").first.click()
        return topic

    def file(self):
        self.settle()
        return bo.loads(self.app.text()).to_dict()


def blank(app):
    app.tab("Design")
    app.button("Start a blank board").click()
    expect(app["#title"]).to_have_text("My game")
    return Designer(app)


def test_a_game_is_invented_on_a_blank_board_without_the_file_tab(app):
    me = blank(app)
    me.hold_back_odds()
    me.tick(me.topic("Extra rolls"), "A throw can earn another roll")
    me.enter(me.topic("Name, track"), "Name of the game", "Pearl Divers")
    app["#squares"].fill("16")
    app["#squares"].press("Enter")
    expect(app[".cell"]).to_have_count(17)
    expect(app.own_games()).to_have_text(["Pearl Divers"])

    reef = me.square(3)
    expect(me.words).to_have_text("Nothing special happens here.")
    me.enter(reef, "Name", "Reef")
    me.press(reef, "Blue")
    me.press(reef, "Gain a counter")
    me.enter(reef, "Amount", "2")
    me.press(reef, "Miss a turn")
    expect(me.words).to_have_text("Gain 2 coins. Miss 1 turn.")
    expect(app["#labels"]).to_contain_text("Reef+2 coinsmiss 1 turn")
    reef.get_by_text("Passing, copying and more").click()
    me.enter(reef, "Copy these effects and this colour to squares", "10")
    me.press(reef, "Edit the counter coins")
    me.enter(me.topic("Counters"), "Name of the counter", "pearls")
    me.press(me.topic("Milestones"), "Add a counter with milestones")
    me.enter(me.topic("Milestones"), "Value to reach", "4")

    me.press(me.square(5), "Draw a card")
    me.press(me.editor, "Edit the deck luck")
    cards = me.topic("Cards")
    me.enter(cards, "Name of the deck", "tide")
    me.press(cards, "Add a card")
    me.enter(cards, "Name of the card", "Shark!")
    me.enter(cards, "Copies", "2")
    me.add(cards, "Lose a counter")
    me.press(cards, "Remove this deck")
    expect(app[".refusal"]).to_contain_text("The deck tide is still used by square 5")

    me.tick(me.square(7), "A fork")
    me.enter(me.editor, "The ways lead to squares", "8 or 11")
    me.tick(me.editor, "A stop")
    expect(me.words).to_have_text("Stop here, even with steps left. A fork: go on to square 8 or square 11.")
    me.press(me.square(9), "Make a choice")
    me.press(me.square(12), "Go to a square")
    me.enter(me.editor, "Go to square", "Reef")
    me.press(me.square(14), "Move back")
    me.press(me.editor, "Roll again")
    me.tick(me.square(6), "Safe")
    me.press(me.editor, "Let tokens bump each other elsewhere")
    expect(me.words).to_contain_text("Safe:")
    me.enter(me.topic("Choices"), "Name of the option", "Dive deep")
    ending = me.topic("How the game ends")
    me.tick(ending, "A player also finishes when")
    me.enter(ending, "A player also finishes when: number", "6")
    me.press(me.topic("Counters"), "Add a counter")
    me.press(me.topic("Counters"), "Remove this counter", last=True)
    me.pick(me.topic("Cards"), "A drawn card", "goes to the bottom")
    me.pick(me.topic("Cards"), "A drawn card", "is shuffled back in")
    app.page.unroute(ODDS)
    me.enter(me.topic("Counters"), "Most", "6")

    pearls = [{"add": {"pearls": 2}}, {"miss_turns": 1}]
    cards = {
        "card-1": {"name": "Good luck", "do": {"move": 2}},
        "card-2": {"name": "Bad luck", "do": {"move": -2}},
        "card": {"name": "Shark!", "count": 2, "do": {"add": {"pearls": -1}}},
    }
    options = {
        "option-1": {"name": "Stay here"},
        "option-2": {"name": "Dive deep", "do": [{"move": 5}, {"miss_turns": 1}]},
    }
    wanted = {
        "name": "Pearl Divers",
        "size": 16,
        "overshoot": "win",
        "dice": "d6",
        "again": {"when": "roll == 6"},
        "names": {"3": "Reef"},
        "layout": {"colors": {"3": "#3b7fc4", "10": "#3b7fc4"}},
        "counters": {"pearls": {"max": 6}},
        "milestones": {"pearls": {"4": {"roll_again": True}}},
        "on_land": {
            "3": pearls,
            "10": pearls,
            "5": {"draw": "tide"},
            "9": {"choose": "dare"},
            "12": {"goto": "Reef"},
            "14": [{"move": -2}, {"roll_again": True}],
        },
        "decks": {"tide": {"cards": cards}},
        "choices": {"dare": {"options": options}},
        "links": {"7": [8, 11]},
        "stops": [7],
        "meet": "bump",
        "meet_at": {"6": "share"},
        "finish": "pearls >= 6",
    }
    assert me.file() == wanted
    app.shows(bo.solve(wanted).length.rounds.mean)


def test_by_keyboard_a_refusal_loses_nothing_and_undo_works(app):
    me, keys = Designer(app), app.page.keyboard
    text = "# mine\nsize: 12\novershoot: win\ntags: {wet: [2, 4]}\non_land:\n  wet: {add: {mud: 1}}\n"
    text += "  2: {goto: 7, land: false}  # a ferry\ncounters: {mud: {}}\n"
    app.open("mine.yaml", text)
    expect(app[".cell"]).to_have_count(13)
    app.shows(bo.solve(bo.loads(text)).length.rounds.mean)
    app["#pin"].focus()
    for key in ("Tab", "ArrowUp", "ArrowRight", "Enter"):
        keys.press(key)
    expect(me.words).to_have_text(re.compile(r"Go straight to square 7 \(that square does not act\)\. .*mud"))
    expect(me.editor).to_contain_text("On landing on any “wet” square (2 in all)")

    box = me.editor.get_by_role("textbox", name="Go to square")
    expect(box).to_be_visible()
    for _ in range(20):
        if not box.evaluate("box => box === document.activeElement"):
            keys.press("Tab")
    keys.type("70\n")
    expect(me.editor.get_by_role("alert")).to_contain_text("Square 70 is off the board")
    expect(box).to_have_value("70")
    expect(box).to_be_focused()
    assert app.text() == text

    for key in ("Backspace", "Backspace", "9", "Enter"):
        keys.press(key)
    expect(me.words).to_contain_text("square 9")
    expect(me.editor.get_by_role("alert")).to_have_count(0)
    expect(box).to_be_focused()
    assert app.text() == text.replace("goto: 7", "goto: 9")
    keys.press("Tab")
    keys.press("Control+z")
    expect(box).to_have_value("7")
    assert app.text() == text
    keys.press("Escape")
    expect(me.editor).to_be_hidden()
    expect(app[".cell[data-place='2']"]).to_be_focused()

    # What is typed counts, although a click on a button or on another square follows at once.
    me.square(2).get_by_role("textbox", name="Go to square").fill("8")
    me.press(me.editor, "Miss a turn")
    me.editor.get_by_role("textbox", name="Name", exact=True).fill("<b>Ferry</b>")
    me.square(6)
    assert me.file()["on_land"]["2"] == [{"goto": 8, "land": False}, {"miss_turns": 1}]
    assert me.file()["names"] == {"2": "<b>Ferry</b>"}

    app.tab("File")
    app["#reference summary"].click()
    me.press(app["#examples"], "Insert: Miss a turn")
    assert me.file()["on_land"]["5"] == {"miss_turns": 1}
    assert "# a ferry" in app.text()
    app["#text"].fill("size: [")
    app.tab("Design")
    expect(app["#topics"]).to_contain_text("The forms need a game file that works")


def test_by_touch_the_square_stays_in_view_above_its_editor(phone):
    expect(phone["#square-editor"]).to_be_hidden()
    expect(phone["#design"]).to_be_hidden()
    me = blank(phone)
    me.hold_back_odds()
    phone.square(2).tap()
    me.editor.get_by_role("button", name="Move forward").tap()
    me.editor.get_by_role("button", name="Green").tap()
    expect(me.words).to_have_text("Move forward 2 squares.")
    square, sheet = phone["#square-ring"].bounding_box(), me.editor.bounding_box()
    assert 0 <= square["y"] < square["y"] + square["height"] <= sheet["y"]
    assert me.editor.evaluate("editor => editor.scrollWidth <= editor.clientWidth")
    phone.button("Done").tap()

    pieces = me.topic("Pieces")
    pieces.get_by_role("checkbox", name="several pieces").tap()
    me.enter(pieces, "So many together bar the way", "2")
    me.pick(me.topic("Meeting"), "When a token lands on a rival", "they swap places")
    expect(phone[".refusal"]).to_contain_text("Pieces cannot swap")
    expect(me.topic("Meeting").get_by_role("combobox")).to_have_value("share")
    file = me.file()
    assert (file["pieces"], file["on_land"]) == ({"count": 2, "walls": 2}, {"2": {"move": 2}})
    assert file["layout"] == {"colors": {"2": "#3f9e58"}}
    assert phone.page.evaluate("document.documentElement.scrollWidth <= 360")


def test_every_effect_can_be_added_and_every_shipped_rule_shown(app):
    me = Designer(app)
    me.hold_back_odds()
    app.open("loop.yaml", "track: loop\nsize: 12\ntags: {wet: [2]}\n")
    expect(app[".cell"]).to_have_count(12)
    early = me.topic("Every roll").get_by_role("group", name="Before each throw")
    for verb in ("dice", "leave"):
        me.add(early, *VERBS[verb]["adds"])
    me.enter(early, "Dice", "1, 1, 2")
    assert me.file()["before_roll"] == [{"dice": [1, 1, 2]}, {"leave": True}]

    chips = me.square(3).get_by_role("group", name="On landing here").locator(":scope > * .chip")
    expect(chips.first).to_be_visible()
    chips.evaluate_all("chips => chips.forEach(chip => chip.click())")  # faster than the server answers
    effects = me.file()["on_land"]["3"]
    assert {next(iter(effect)) for effect in effects} == VERBS.keys() - {"dice", "leave"}
    assert me.file()["holds"]["jail"]["at"] == 3
    assert effects[:2] == [{"move": 2}, {"move": -2}]
    me.press(me.editor, "Do this sooner")
    me.press(me.editor, "Remove this effect")
    me.pick(me.editor, "If: comparison", "is under")
    changed = [effect | {"if": "roll < 4"} if "if" in effect else effect for effect in effects]
    assert me.file()["on_land"]["3"] == [changed[0], *changed[2:]]

    for name, square in (("monopoly", 7), ("goose", 5), ("party", 21), ("ur", 4)):
        app["#game"].select_option(name)
        expect(app["#title"]).to_have_text(bo.load(name).name)
        app.tab("Design")
        expect(app[".topic"]).to_have_count(len(TOPICS))
        app.button("Edit a square").click()
        app["#square-number"].fill(str(square))
        app["#square-number"].press("Enter")
        expect(me.editor.get_by_role("group", name="Colour")).to_be_visible()
        assert app.text() == shipped_text(name)
