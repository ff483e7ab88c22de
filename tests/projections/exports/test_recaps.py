import re

import pytest
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from tests.game import Game

CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def rendered(markdown):
    return LexborHTMLParser(MarkdownIt("commonmark").enable(["strikethrough", "table"]).render(markdown))


def recap(game, layout, options=""):
    text = game.text(f"export --format {layout} {options}")
    assert not CONTROL.search(text)
    return rendered(text) if layout == "md" else LexborHTMLParser(text)


def texts(page, selector):
    return [" ".join(node.text().split()) for node in page.css(selector)]


def test_a_recap_tells_each_session_in_the_storys_order(sample):
    page = recap(sample, "md")
    (body,) = texts(page, "body")
    assert texts(page, "h2")[2:] == ["Session 3: The Sexton", "Session 4: What the Bell Wants", "The numbers"]
    assert texts(page, "h3")[:4] == ["Moments", "The Eel and Lantern", "The abbey gate", "The cloister"]
    order = ("Session 2: Supper", "Summary", "Moments", "The refectory", "Who fell", "Blow by blow", "The numbers")
    assert re.search(".*".join([*order, "Session 3: The Sexton"]), body)
    assert "d20 (4) + 6 = 10 vs DC 15, failure" in texts(page, "s")
    assert any("Jinx, climb, tower wall" in each for each in texts(page, "s"))
    for words in ("Six hoods turn.", *(sample(f"fingerprint {at}")["fingerprint"] for at in ("", "--at session:2"))):
        assert words in body


@pytest.mark.parametrize("layout", ["md", "html"])
def test_only_the_gms_recap_holds_secrets(sample, layout):
    (players,), (gm,) = (texts(recap(sample, layout, view), "body") for view in ("", "--view gm"))
    for secret in ("rings the bell himself", "#48", "GM's copy"):
        assert secret in gm
        assert secret not in players
    assert "vs a hidden DC" in players
    assert "is the Sexton lying" in players


@pytest.mark.parametrize("layout", ["md", "html"])
def test_users_text_stays_text(awkward, layout):
    page = recap(awkward, layout)
    (body,) = texts(page, "body")
    assert not page.css("script, img, r, table a, blockquote a, blockquote code, blockquote em, blockquote li")
    assert texts(page, "h1") == ["<b>Crypt</b> | #"]
    assert body.count("=cmd()|x <script>alert(1)</script> \\x1b[31mred\\x9b0m # not a heading") == 3
    assert body.count("- [link](http://x) *a* `b` ~~c~~ &amp;") == 3
    assert f"{awkward.name}, climb, <r>-2+3 **door**</r>" in body


def test_a_later_correction_is_told_with_its_roll_and_when_it_was_made(game):
    game("new Crypt Mira", "check Mira climb --dc 15 --dice 14", "session start", "amend 1 --mod 1 --why rope")
    game("session end", "note 'An epilogue.'")
    whole = game.text("export --format md")
    assert re.search(r"Session 1.*~~.*Session 2.*#1 is amended.*Since the last session.*An epilogue", whole, re.S)
    assert "epilogue" not in game.text("export --format md --session 2")
    assert "rope" not in game.text("export --format md --at session:1")


@pytest.mark.parametrize("layout", ["md", "html", "csv", "jsonl"])
def test_a_campaign_with_no_session_exports(game, layout):
    game("new Crypt")
    assert ("Outcome" if layout == "csv" else "Crypt") in game.text(f"export --format {layout}")


def test_an_imported_campaign_has_highlights_without_dcs(game, tmp_path):
    lines = ["Episode,Character,Skill,Natural,Total", *["C2E1,Beau,Stealth,20,27"] * 700, "C2E1,Nott,Arcana,Unknown,9"]
    (tmp_path / "log.csv").write_text("\n".join([*lines, ""]))
    game(f"import '{tmp_path}/log.csv' --new Nein")
    page = recap(game, "md")
    (body,) = texts(page, "body")
    assert "700 natural 20s" in body
    assert "701 rolls" in body
    assert "DC" not in body


def test_an_audit_message_tells_a_short_history_whole(sample):
    page = rendered(sample.text("audit 4 --format md"))
    (body,) = texts(page, "body")
    assert all(step["text"] in body for step in sample("audit 4")["history"])
    assert "set with the faces" in body
    assert len(texts(page, "s")) == 1


def test_an_audit_message_fits_a_chat_whatever_the_history(awkward):
    for number in range(40):
        awkward(f"amend 1 --mod 'm{number}{'x' * 40}=1' --why '@everyone {'*🎲' * 2000}'")
    message = awkward.text("audit 1 --format md")
    assert len(message.encode("utf-16-le")) // 2 <= 2000
    assert "@everyone" not in message
    assert not CONTROL.search(message)
    assert not rendered(message).css("script, r")
    assert "= 39 vs DC 10" in message.partition("\n")[0]
    assert "more: `letitroll audit 1`" in message


def test_a_recap_folds_the_routine_rolls_and_no_note(sample):
    page = recap(sample, "md")
    folded = " ".join(texts(page, "details"))
    assert not page.css("details[open]")
    assert "The Eel, initiative" in folded
    assert "The cook has been dead" in texts(page, "body")[0] and "The cook has been dead" not in folded


@pytest.mark.parametrize(
    ("size", "name"), [(3, "@everyone <@1> **https://x.example**"), (60, "*🎲" * 90), (9, "a" * 190)]
)
def test_a_brief_fits_a_chat_and_calls_nobody(game, size, name):
    game(f"new '{name}'", f"session start '{name}'")
    for number in range(size):
        game(f"character add '{number} {name}'")
    for number in range(min(size, 9)):
        for step, (dc, face) in enumerate(((19, 20), (3, 2))):
            game(f"check '{number} {name}' '{step}{'_x' * 60}' --task '{number}{step}{name}' --dc {dc} --dice {face}")
    for options in ("", "--session 1 --view gm"):
        message = game.text(f"export --brief {options}")
        assert len(message.encode("utf-16-le")) // 2 <= 2000
        assert not re.search(r"@\w|://", message)
        assert "Against the odds" in message
        assert game("fingerprint")["fingerprint"] in message
        assert not rendered(message).css("a, strong strong, strong em")


def test_only_a_recap_can_be_brief(sample):
    assert "only a recap can be brief" in repr(sample.run("export --brief --format csv"))


@pytest.mark.parametrize("layout", ["md", "html", "csv"])
def test_every_format_names_each_modifier_and_its_source(game, layout):
    game("new Crypt Mira", "character set Mira --ability wis=2 --skill search=1")
    game("check Mira search --mod lamp=1 --dc 15 --dice 9", "amend 1 --mod map=2 --why forgot")
    named = "wis +2, search +1 from the sheet; lamp +1 from the call; map +2 from an amendment"
    assert named in game.text(f"export --format {layout}")


@pytest.mark.parametrize("layout", ["md", "html"])
@pytest.mark.parametrize("options", ["", "--session 1", "--view gm"])
def test_the_footers_commands_run_for_a_player_with_no_database(sample, tmp_path, monkeypatch, layout, options):
    commands = [each for each in texts(recap(sample, layout, options), "code") if each.startswith("letitroll ")]
    monkeypatch.chdir(tmp_path)
    sample("export --view players -o players.jsonl")
    with Game(tmp_path / "none.db") as player:
        checker, verify = (each.removeprefix("letitroll ") for each in commands)
        player(checker)
        assert "Check the record" in (tmp_path / "checker.html").read_text("utf-8")
        assert player(verify)["ok"]
