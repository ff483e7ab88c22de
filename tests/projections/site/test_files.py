import re

import pytest

from benchmarks.logs import foundry_message, foundry_roll, write_nedb
from tests.projections.site.reading import broken_links, pages_of, roll_links, site_of, texts

CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def changed(old, new):
    return {path for path in old | new if old.get(path) != new.get(path)}


def test_a_session_reads_in_the_storys_order(sample):
    page = pages_of(site_of(sample))["sessions/2.html"]
    assert texts(page, "h1") == ["Supper for Forty"]
    parts = [node.attributes.get("class") or node.css_first("h2").text() for node in page.css(".tale > *")]
    assert parts[:7] == ["tale-head", "prose", "Moments", "scene", "scene", "scene", "numbers"]
    assert texts(page, ".prose strong") == ["Bo ended the argument with a cauldron's lid."]
    assert any("It takes an hour" in each for each in texts(page, ".moment.starred"))
    assert any("dead for two centuries" in each for each in texts(page, ".scene > .told"))
    assert "The Eel" in texts(page, ".battle > .particulars")[0]
    assert page.css(".battle > .fold .throw")
    assert not page.css("details[open]")


@pytest.mark.parametrize("view", ["players", "gm"])
def test_every_link_leads_somewhere_and_every_roll_has_one(sample, view):
    site = site_of(sample, view)
    assert broken_links(site) == []
    rolls = {each["check"]["id"] for each in sample(f"log --all --view {view}")["entries"] if each["type"] == "roll"}
    assert rolls <= set(roll_links(site))
    assert {texts(page, "h1")[0] for path, page in pages_of(site).items() if "characters/" in path} == {
        *("Mira", "Bo", "Tamsin", "Jinx")
    }


def test_only_the_gms_site_holds_secrets(sample):
    players, gm = site_of(sample), site_of(sample, "gm")
    for secret in ("rings the bell himself", "GM&#39;s copy"):
        assert secret in gm["sessions/3.html"]
        assert not any(secret in each for each in players.values())


def test_a_roll_that_was_played_here_has_its_whole_audit_under_a_fold(sample):
    (fold,) = texts(pages_of(site_of(sample))["sessions/1.html"], "#roll-4 > details.audit")
    audit = sample("audit 4 --view players")
    for words in (*audit["summary"], *(step["text"] for step in audit["history"]), "Sheet then", "Chance"):
        assert words in fold


def test_an_imported_roll_has_a_link_and_no_audit(game, tmp_path):
    (tmp_path / "log.csv").write_text(
        "Episode,Character,Skill,Natural,Total\nE1,Beau,Stealth,20,27\nE2,Nott,Arcana,3,9\n"
    )
    game(f"import '{tmp_path}/log.csv' --new Nein")
    site = site_of(game)
    assert roll_links(site) == {1: "sessions/1.html#roll-1", 2: "sessions/2.html#roll-2"}
    assert "audit" not in site["sessions/1.html"]
    assert broken_links(site) == []


def test_links_outlast_renames_titles_merges_and_later_sessions(game):
    game("new Crypt Mira Bo Bob", "check Mira climb --dc 10", "check Bob listen --dc 10", "session end")
    before = site_of(game)
    game("character rename Mira Myra", "character merge Bob Bo", "session title Doors --session 1")
    game("session start Later", "check Bo search --dc 10", "amend 1 --mod 1 --why rope", "void 2 --why slip")
    after = site_of(game)
    assert roll_links(before).items() < roll_links(after).items()
    (hers,) = (path for path, page in pages_of(before).items() if texts(page, "h1") == ["Mira"])
    assert texts(pages_of(after)[hers], "h1") == ["Myra"]


def test_a_new_roll_changes_only_the_pages_that_tell_of_it(sample):
    sample("session start", "check Bo climb --dc 10 --dice 12")
    before = site_of(sample)
    assert site_of(sample) == before
    sample("check Bo listen --dc 10 --dice 11")
    after = site_of(sample)
    (his,) = (path for path, page in pages_of(after).items() if texts(page, "h1") == ["Bo"])
    assert changed(before, after) == {"index.html", "sessions/5.html", "search/5.js", his}


def test_users_text_stays_text(awkward):
    awkward(
        "session summary '<script>x</script> ![a](http://x.example/a.png) [b](javascript:x) [c](http://x.example/\")'"
    )
    awkward("star 1")
    site = site_of(awkward)
    assert not any(map(CONTROL.search, site.values()))
    assert broken_links(site) == []
    for page in pages_of(site).values():
        assert not page.css("body script, img, r, [href^='javascript']")
    page = pages_of(site)["sessions/1.html"]
    assert texts(page, "title") == ["Session 1: </title><img src=x> · <b>Crypt</b> | #"]
    assert f"{awkward.name}, climb, <r>-2+3 **door**</r>" in texts(page, "#roll-1")[0]
    assert "<script>x</script>" in texts(page, ".prose")[0]


def test_erased_words_are_on_no_page(game):
    game("new Crypt Mira", "check Mira climb --dc 10", "session summary 'Xyzzy fell.'")
    note = game("note Plugh")["position"]
    game(f"star --event {note}")
    assert re.search("Xyzzy.*Plugh", site_of(game)["search/1.js"])
    summary = game("session list")["sessions"][0]["summary_event"]
    game(f"erase {note} --why x --yes", f"erase {summary} --why x --yes")
    assert not re.search("Xyzzy|Plugh", "".join(site_of(game).values()))


def test_a_campaign_with_nothing_in_it_makes_a_site(game):
    game("new Crypt")
    site = site_of(game)
    assert texts(pages_of(site)["index.html"], "h1") == ["Crypt"]
    assert broken_links(site) == []


def test_a_tie_that_is_rolled_off_in_a_later_session_is_told_there(game):
    game("new Crypt Mira Bo", "contest Mira:str Bo:str --dice 9/9", "session end", "settle 1 --again --dice 12/4")
    site = site_of(game)
    assert [link.partition("#")[0] for _, link in sorted(roll_links(site).items())] == [
        *["sessions/1.html"] * 3,
        *["sessions/2.html"] * 2,
    ]
    assert "#roll-4" not in site["search/1.js"]
    assert broken_links(site) == []


def test_a_session_that_an_import_named_by_its_date_says_that_date_once(game, tmp_path):
    log = write_nedb(tmp_path / "messages.db", [foundry_message("a", foundry_roll(12))])
    game(f"import '{log}' --new Frost")
    pages = pages_of(site_of(game))
    assert texts(pages["sessions/1.html"], "h1") == texts(pages["index.html"], ".chapters h3") == ["Session 1"]
    assert "November 2023" in texts(pages["sessions/1.html"], ".tale-head .dateline")[0]


def test_no_page_shows_what_a_note_on_a_roll_said_before_it_was_edited(game):
    game("new Crypt Mira", "check Mira climb --dc 9", "note 'The butler did it.' --check 1")
    game(f"note 'Someone did it.' --replace {game('state')['position']}")
    assert [path for path, content in site_of(game).items() if "butler" in str(content) and "jsonl" not in path] == []
