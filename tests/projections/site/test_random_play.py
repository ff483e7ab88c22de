import pytest

from application.queries.audit import read_audit
from projections.exports.text import one_line
from projections.text.audit import as_text
from tests.projections.site.reading import broken_links, pages_of, roll_links, site_of, texts
from tests.properties.random_play import EACH_RULEBOOK, RandomPlayer


@pytest.mark.parametrize("seed", EACH_RULEBOOK[::3])
def test_a_roll_keeps_its_link_and_its_fold_says_what_its_audit_does(game, seed):
    player, kept = RandomPlayer(game, seed), {}
    for _ in range(4):
        list(player.turns(40))
        site = site_of(game)
        links = roll_links(site)
        assert kept.items() <= links.items()
        assert broken_links(site) == broken_links({"recap.html": game.text("export --format html")}) == []
        audits = {id: read_audit(game.scope(view="players"), id) for id in links}
        kept = {id: links[id] for id, audit in audits.items() if audit.total is not None}
    pages = pages_of(site)
    assert kept
    for id, link in links.items():
        (fold,) = texts(pages[link.partition("#")[0]], f"#roll-{id} > .audit")
        facts = (as_text(each, lambda time: f"{time[:10]} {time[11:19]} UTC") for each in audits[id].facts)
        assert [each for each in (*audits[id].summary, *facts) if one_line(each) not in fold] == []
