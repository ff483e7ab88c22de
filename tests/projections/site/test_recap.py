import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.projections.site.reading import broken_links, pages_of, site_of, texts


def recap(game, options=""):
    return LexborHTMLParser(game.text(f"export --format html {options}"))


def test_it_tells_each_session_as_the_site_does_and_the_numbers_last(sample):
    page, site = recap(sample), pages_of(site_of(sample))
    assert texts(page, "h2")[:2] == ["Sessions", "Session 1: Low Tide"]
    assert texts(page, "h2")[-2:] == ["The numbers", "The dice"]
    told = ".prose, .moment, .told, .battle > .particulars, .throw-what, .throw-sum, .throw-more > s"
    for number in range(1, 5):
        assert texts(page.css_first(f"#session-{number}"), told) == texts(site[f"sessions/{number}.html"], told)
    assert "d20 (4) + 6 = 10 vs DC 15, failure" in texts(page, "s")
    assert not page.css("details[open]")
    assert sample("fingerprint --at session:2")["fingerprint"] in texts(page, "code")


@pytest.mark.parametrize("options", ["", "--view gm", "--session 4", "--brief", "--brief --session 2", "--at 100"])
def test_it_needs_no_other_file_and_links_only_to_what_it_holds(sample, options):
    text = sample.text(f"export --format html {options}")
    assert not LexborHTMLParser(text).css("[src], link, script")
    assert broken_links({"recap.html": text}) == []


def test_it_charts_the_luck(sample):
    bars = [int(each.partition(": ")[2]) for each in texts(recap(sample), ".whole rect title")]
    assert bars == sample("luck --view players")["d20"]["histogram"]


def test_a_brief_keeps_the_words_and_the_fights_and_drops_the_routine_rolls(sample):
    page = recap(sample, "--brief")
    assert not page.css(".scene .fold, #roll-3")
    assert page.css(".prose") and page.css(".moment") and page.css(".battle")
    for note in ("Six hoods turn.", "Bo offers his shoulder"):
        assert any(note in each for each in texts(page, ".told"))
