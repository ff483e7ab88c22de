"""The table rolls what the GM meant, through refusals, lost answers and other people's rolls."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.keep import keep  # noqa: F401
from tests.browser.visiting import LAPTOP, PHONE, answer, compose, cut_off, pick, press, rolls, slow_down


class Table:
    """A GM who meets all three troubles before each roll that matters."""

    def __init__(self, site, game, device=LAPTOP):
        self.game, self.gm = game, site.gm(device=device)
        self.form, self.queue = self.gm.locator("#composer"), self.gm.locator("#queue")

    def trouble(self, command):
        """Another's roll arrives now, and the answer to the next such command is lost."""
        other = self.game("dice Bo d6")["id"]
        expect(self.gm.locator(f"#feed [data-check='{other}']")).to_be_attached()
        cut_off(self.gm, f"**/{command}", arrives=True)

    def type(self, keys):
        self.form.locator("[name='dice']").focus()
        self.gm.keyboard.type(keys)

    def recorded(self, *terms):
        """Once the GM has sent again whatever got no answer."""
        expect(self.queue.get_by_text("Sending")).to_have_count(0)
        if self.queue.get_by_text("No answer").count():
            press(self.queue, "Send it again")
        expect(self.queue.get_by_text(re.compile("Sending|Waiting|No answer"))).to_have_count(0)
        return [tuple(each[term] for term in terms) for each in rolls(self.game) if each["kind"] != "dice"]


@pytest.fixture
def table(keep, game):  # noqa: F811
    return Table(keep, game)


@pytest.mark.parametrize("waits", [True, False], ids=["pausing", "in a rush"])
def test_a_refused_rolls_terms_stay_out_of_the_next_at_any_speed(table, waits):
    slow_down(table.gm, 0 if waits else 400)
    compose(table.gm, "Mira", "rapier", kind="attack", mod="2", advantage=True)
    table.type("41\n")
    if waits:
        expect(table.queue).to_contain_text("Not recorded")
        table.trouble("attack")
    table.gm.keyboard.type("6\n")
    if waits:
        table.gm.wait_for_timeout(400)
    table.type("\n")
    assert table.recorded("total", "dice") == [(13, [6])]
    expect(table.queue).to_contain_text("Not recorded: Mira, rapier, modifier 2, advantage, real dice 41")


def test_a_standing_result_shows_in_the_window_and_its_card_rolls_that_roll(table, game):
    game("check Mira stealth --dc 15 --dice 2")
    compose(table.gm, "Mira", "stealth", 15, mod="1")
    table.type("12\n")
    expect(table.queue.get_by_role("button", name="Overrule")).to_be_in_viewport(ratio=0.99)
    expect(table.queue.get_by_text("That result stands")).to_be_in_viewport(ratio=0.99)
    compose(table.gm, "Bo", "athletics", mod="5").get_by_label("What is different now?").fill("fog")
    table.trouble("check")
    press(table.queue, "The situation changed: roll")
    assert table.recorded("character", "total") == [("Mira", 9), ("Mira", 20)]
    expect(table.form.locator("[name='mod']")).to_have_value("5")


def test_a_refused_die_stays_when_the_next_shows_the_same(table):
    compose(table.gm, "Mira", "rapier", kind="attack", advantage=True)
    table.type("12\n")
    expect(table.queue).to_contain_text("Not recorded")
    table.trouble("attack")
    table.type("12\n")
    assert table.recorded("dice") == [([12],)]
    press(table.queue, "Put it back in the form")
    table.type("12 3\n")
    assert table.recorded("dice") == [([12],), ([12, 3],)]


def test_a_typed_name_shows_whom_it_rolls_for(table, game):
    game("character add 'Guard Captain Vex'")
    compose(table.gm, other="guard", what="athletics")
    expect(table.gm.locator("#cautions")).to_contain_text("“guard” rolls for Guard Captain Vex.")
    press(table.form, "No, add guard as your character")
    expect(table.gm.locator("#chosen h2")).to_have_text("guard")

    compose(table.gm, other="Ogre, Ogre, Ogre", kind="initiative")
    press(table.form, "Roll")
    expect(table.form.get_by_role("alert")).to_have_text("Ogre is named 3 times, and can roll only once.")
    table.trouble("character/add")
    press(table.form, "Add 3 of Ogre, with numbers")
    expect(table.gm.locator("#rollers b")).to_have_text(["Ogre 1", "Ogre 2", "Ogre 3"])
    press(table.form, "Roll")
    assert table.recorded("character") == [("Ogre 1",), ("Ogre 2",), ("Ogre 3",)]


def test_enter_on_a_name_chooses_and_no_skill_outstays_its_roll(table, game):
    gm, skill = table.gm, table.form.get_by_label("Skill", exact=True)
    compose(gm, "Mira", "stealth", 15)
    table.type("77\n")
    table.trouble("check")
    gm.locator("#who").get_by_label("Bo", exact=True).press("Enter")
    expect(gm.locator("#chosen h2")).to_have_text("Bo")
    gm.get_by_label("Someone else").press_sequentially("Mira\n")
    expect(gm.locator("#uses :focus")).to_be_attached()
    compose(gm, kind="attack")
    expect(skill).to_have_value("")
    expect(table.form.get_by_label("AC", exact=True)).to_have_value("")
    game("try Mira gate", "try Bo wall")
    for place in (0, 1):
        press(gm.locator("#asks > li").nth(place), "Set the check")
        expect(skill).to_have_value("")
        pick(gm, "check athletics")
    table.type("9\n")
    assert table.recorded("character", "task") == [("Bo", "wall")]


def test_a_partys_save_on_a_phone_and_its_undo(keep, game):  # noqa: F811
    table = Table(keep, game, PHONE)
    gm = table.gm
    press(gm, "Party")
    press(pick(gm, "save dex"), "DC 15")
    gm.get_by_label("Advantage for Bo", exact=True).check()
    gm.get_by_label("Mira's real dice").press_sequentially("5\n77\n")
    press(table.queue, "Put it back in the form")
    gm.get_by_label("Bo's real dice").fill("3 18")
    table.trouble("save")
    press(table.form, "Record")
    assert table.recorded("character", "die") == [("Mira", 5), ("Bo", 18)]
    for check in (2, 3):
        expect(gm.locator(f"#latest [data-check='{check}']")).to_be_in_viewport(ratio=0.99)
    press(gm.locator(".tools"), "Undo")
    expect(gm.locator("[data-about]")).to_contain_text("#2 Mira")
    expect(gm.locator("[data-about]")).to_contain_text("#3 Bo")
    game("dice Bo d6")
    answer(gm, "Undo")
    assert [each["status"] == "void" for each in rolls(game)] == [False, True, True, False]


def test_a_reroll_with_real_dice_says_what_it_costs(table, game):
    game("points grant Mira", "check Mira stealth --dc 25 --dice 2")
    press(table.gm.locator("#feed"), "More for #1")
    press(table.gm, "Reroll for inspiration, with real dice")
    dialog = table.gm.get_by_role("dialog")
    dialog.locator("[name='dice']").press_sequentially("77\n")
    expect(dialog.get_by_role("alert")).to_contain_text("can't show 77")
    table.trouble("reroll")
    answer(table.gm, "Reroll for inspiration", dice="19")
    assert (game("audit 1")["die"], game("state")["characters"]["Mira"]["points"]) == (19, 0)
