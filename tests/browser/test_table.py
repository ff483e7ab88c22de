"""The GM's table."""

from playwright.sync_api import expect

from tests.browser.visiting import PHONE, answer, card, compose, cut_off, pick, press


def test_a_routine_check_is_four_taps_on_a_phone(crypt, game):
    gm = crypt.gm(device=PHONE)
    compose(gm, "Mira")
    form = pick(gm, "check lockpicking")
    press(form, "DC 15")
    expect(gm.locator("#odds")).to_contain_text("success 55%, failure 45%")
    press(form, "Roll")
    expect(gm.locator("#latest [data-check='1']")).to_be_in_viewport()
    assert game("audit 1")["modifier"] == 5


def test_every_kind_of_roll_can_be_made(crypt, game):
    gm = crypt.gm()

    def roll(kind, check, submit="Record", rollers=(), **terms):
        if kind in ("Team", "Group", "Contest"):
            press(gm, "Party")
            form = compose(gm, kind="check", **terms)
            gm.get_by_role("radio", name=kind).check()
        else:
            form = compose(gm, kind=kind.lower(), **terms)
        for name, faces in rollers:
            form.get_by_label(f"{name}'s real dice").fill(faces)
        press(form, submit)
        expect(gm.locator(f"[data-check='{check}']:visible")).to_have_count(1)
        return game(f"audit {check}")

    assert roll("Save", 1, who="Bo", what="poison", dc=10, dice="4 12", advantage=True)["die"] == 12
    assert roll("Attack", 2, who="Mira", what="dex", dice="9", mod="2, -1")["total"] == 13
    assert roll("Dice", 3, formula="2d6+3", dice="1,6")["total"] == 10
    assert roll("Team", 4, "Roll", what="climb", dc=10)["character"] == "Mira"
    assert roll("Group", 5, rollers=[("Mira", "2"), ("Bo", "15")], what="listen")["outcome"] == "success"
    assert roll("Contest", 8, rollers=[("Mira", "9"), ("Bo", "9")], what="str")["winner"] is None
    press(gm.locator("#calls"), "Bo wins")
    expect(card(gm, 8)).to_contain_text("Bo wins")


def test_folded_terms_apply_once_and_secrecy_lasts(crypt, game):
    gm = crypt.gm()
    form = compose(gm, "Mira", "climb", 10, secret=True)
    form.get_by_text("More terms").click()
    form.locator("[name='take']").select_option("10")
    press(form, "Roll in secret")
    expect(card(gm, 1)).to_contain_text("takes 10")
    press(compose(gm, what="search", dice="5"), "Record in secret")
    expect(card(gm, 2)).to_contain_text("d20 (5)")
    assert game("state --view players")["locks"] == []


def test_mistakes_can_be_mended(crypt, game):
    gm = crypt.gm()
    game("check Mira climb --task wall --dc 15 --dice 9")
    press(card(gm, 1), "More for #1")
    press(card(gm, 1), "Amend")
    answer(gm, "Amend", why="it was a rough wall", dc="rough-wall")
    expect(card(gm, 1).locator(".score")).to_contain_text("success")
    expect(card(gm, 1).locator("s")).to_contain_text("vs DC 15, failure")
    press(gm, "The situation changed for wall")
    answer(gm, "Record the change", why="it rains")
    expect(gm.locator("#locks")).to_have_text("No result stands.")
    press(gm.locator(".tools"), "Undo")
    answer(gm, "Undo")
    expect(gm.locator("#locks")).to_contain_text("wall")
    crypt.go(gm, "/audit/1")
    press(gm, "Void")
    answer(gm, "Void", why="wrong scene")
    assert game("audit 1")["status"] == "void"


def test_points_are_granted_and_a_refusal_stays_in_the_dialog(crypt, game):
    gm = crypt.gm()
    press(gm, "Bo has 1 heroic point")
    answer(gm, "Grant", why="a fine speech")
    press(gm, "Bo has 2 heroic points")
    gm.get_by_label("Amount").fill("3")
    press(gm, "Remove")
    refusal = gm.get_by_role("dialog").get_by_role("alert").locator("> *")
    expect(refusal).to_have_text(["Bo has 2 heroic points.", "Remove no more than that"])
    assert game("state")["characters"]["Bo"]["points"] == 2


def test_a_refusal_offers_a_way_on(crypt, game):
    gm = crypt.gm()
    form = compose(gm, "Mira", "lockpiking", 10)
    press(form, "Roll")
    press(form, "Roll with lockpicking")
    expect(card(gm, 1)).to_contain_text("Mira, lockpicking")
    press(compose(gm, other="Wight"), "Roll")
    press(form, "Add Wight as your character, and roll")
    expect(card(gm, 2)).to_contain_text("Wight, lockpicking")
    press(form, "Roll")
    gm.get_by_label("What is different now?").fill("I say so")
    press(form, "Overrule")
    expect(card(gm, 3)).to_be_visible()
    assert [lock["check"] for lock in game("state")["locks"]] == [1, 3]


def test_the_reason_for_retrying_a_secret_is_secret(crypt, game):
    game("check Mira listen --dc 20 --secret")
    gm = crypt.gm()
    press(compose(gm, "Mira", "listen", 10), "Roll")
    gm.get_by_label("What is different now?").fill("the wight moves")
    gm.keyboard.press("Enter")
    expect(card(gm, 2)).to_be_visible()
    assert "wight" not in game.text("log --view players")


def test_a_double_tap_or_a_lost_answer_records_once(crypt, game):
    gm = crypt.gm()
    form = compose(gm, "Bo", dc=10, kind="attack")
    form.get_by_role("button", name="Roll", exact=True).dblclick()
    expect(card(gm, 1)).to_be_visible()
    cut_off(gm, "**/attack", arrives=True)
    press(form, "Roll")
    expect(form).to_contain_text("can't be reached")
    with gm.expect_response("**/attack"):
        press(form, "Roll")
    assert [entry["check"]["id"] for entry in game("log")["entries"] if entry["type"] == "roll"] == [1, 2]


def test_real_dice_are_asked_of_each_roller(crypt, game):
    gm = crypt.gm()
    press(gm, "Party")
    gm.get_by_role("radio", name="Group").check()
    form = compose(gm, what="listen", dc=10)
    form.get_by_label("Bo's real dice").fill("15")
    press(form, "Record")
    expect(form.get_by_role("alert")).to_have_text("Type everyone's real dice, or nobody's.")
    game("contest Mira:str Bo:str --dice 9/9")
    press(gm.locator("#calls"), "Real dice…")
    for name, face in (("Mira", "3"), ("Bo", "12")):
        gm.get_by_role("dialog").get_by_label(f"{name}'s real dice").fill(face)
    answer(gm, "Roll again")
    assert game("audit 1")["winner"] == "Bo"


def test_undo_goes_on_past_what_is_undone(crypt, game):
    game("check Mira climb --dc 15 --dice 2", "reroll 1 --dice 3", "change rain", "undo")
    gm = crypt.gm()
    expect(gm.locator("#feed .line s")).to_contain_text("rain")
    for taken_back in ("Mira rerolls #1", "#1 Mira, climb"):
        press(gm.locator(".tools"), "Undo")
        expect(gm.get_by_role("dialog")).to_contain_text(taken_back)
        answer(gm, "Undo")
    expect(card(gm, 1)).to_contain_text("void")
    press(gm.locator(".tools"), "Undo")
    expect(gm.locator("#toasts")).to_contain_text("no recent roll")


def test_secrecy_outlasts_a_reload_and_a_new_skill_is_given_its_ability(crypt, game):
    gm = crypt.gm()
    compose(gm, secret=True)
    form = compose(crypt.go(gm), "Mira", "juggling", 10)
    press(form, "Roll in secret")
    press(form, "with dex")
    expect(card(gm, 1)).to_contain_text("secret")
    assert game("audit 1")["modifier"] == 3


def test_in_a_crowd_everyone_is_at_hand(site, game):
    site.campaign = game("new Crowd " + " ".join(f"Hero{number}" for number in range(35)))["campaign_id"]
    game("check Hero30 climb --dc 10")
    gm = site.gm()
    expect(gm.locator("#who").get_by_label("Hero30", exact=True)).to_be_attached()
    expect(gm.locator("#crowd")).to_contain_text("35 characters")


def test_change_beside_a_result_releases_that_one(crypt, game):
    game("check Mira lockpicking --dc 10", "check Bo str --dc 10")
    gm = crypt.gm()
    press(gm, "The situation changed for str")
    answer(gm, "Record the change", why="a lever")
    assert [lock["check"] for lock in game("state")["locks"]] == [1]


def test_a_dialog_for_real_dice_never_lets_letitroll_roll(crypt, game):
    game("call Bo str --dc 10", "check Mira dex --dc 15 --dice 2")
    gm = crypt.gm()
    press(card(gm, 2), "More for #2")
    for opener, submit in (
        ("Reroll for a heroic point, with real dice", "Reroll for a heroic point"),
        ("Real dice…", "Roll"),
    ):
        press(gm, opener)
        dialog = gm.get_by_role("dialog")
        press(dialog, submit)
        expect(dialog.get_by_role("alert")).to_have_text("Type the faces of the real dice.")
        answer(gm, submit, dice="9")
    assert [game(f"audit {check}")["die"] for check in (1, 2)] == [9, 9]


def test_undo_offers_only_what_it_will_do_and_says_what_it_costs(crypt, game):
    game("check Mira dex --dc 15 --dice 2", "deal 1")
    gm = crypt.gm()
    for place in (".tools", "#feed"):
        press(gm.locator(place), "Undo")
        expect(gm.get_by_role("dialog").locator("b")).to_contain_text("reroll")
        press(gm.get_by_role("dialog"), "Cancel")
    game("void 1 --why slip")
    expect(gm.locator("#feed").get_by_role("button", name="Undo")).to_have_count(0)
    game("contest Mira:str Bo:str --dice 9/9", "settle 2 --again --dice 3/4")
    press(gm.locator(".tools"), "Undo")
    expect(gm.locator("#toasts")).to_contain_text("no recent roll")
