"""What is kept between readings."""

import pytest

from application.queries.story.reads import read_contents, read_story
from infrastructure.store import ledgers
from projections.story import book
from tests.application.transfer.fantasy_grounds import AMBUSH, attack, started, written
from tests.application.transfer.test_chat import EVENING
from tests.properties.stories import told_afresh, whole_story


@pytest.fixture
def stored(any_game, tmp_path, monkeypatch):
    game = any_game
    monkeypatch.setattr(ledgers, "WORTH_STORING", 1)
    rows = [f"E{n // 4},Beau,Zqxcraft,{n % 20 + 1},{n % 20 + 3}" for n in range(80)]
    (tmp_path / "rolls.csv").write_text("\n".join(["Session,Character,Skill,Natural,Total", *rows]))
    game("new Nein Beau", f"import '{tmp_path / 'rolls.csv'}'")
    read_contents(game.scope())
    ledgers._shelf.cache_clear()
    return game


@pytest.fixture
def read_anew(monkeypatch):
    """The chapters whose leaves were read and weighed."""
    chapters, next_leaf = [], book.next_leaf
    monkeypatch.setattr(book, "next_leaf", lambda *given: chapters.append(given[1].number) or next_leaf(*given))
    return chapters


def kept(game):
    return [bytes(state) for (state,) in game.sql("SELECT state FROM snapshots WHERE substr(topic, 1, 5) = 'story'")]


def test_another_process_reads_only_the_chapters_that_have_changed(stored, read_anew):
    stored("star 9")
    assert read_contents(stored.scope()).chapters[2].moments[0].starred
    assert read_anew == [3, 20]


def test_it_holds_no_words_and_verify_and_rebuild_take_it_in_their_stride(stored):
    [state] = kept(stored)
    assert b"Zqx" not in state and b"Beau" not in state
    assert stored("verify")["problems"] == []
    stored("rebuild")
    assert kept(stored) == [] and whole_story(stored.scope()) == told_afresh(stored.scope())


def test_a_damaged_one_is_made_again(stored):
    stored.sql("UPDATE snapshots SET state = substr(state, 1, 99) WHERE substr(topic, 1, 5) = 'story'")
    assert read_story(stored.scope()).cards[0].rolls == 80


def test_an_undone_import_leaves_nothing_even_as_of_before(stored):
    before = str(stored("state")["position"])
    read_story(stored.scope())
    stored("undo 4 --why mistake --yes")
    assert kept(stored) == []
    assert [each.rolls for each in read_story(stored.scope(at=before)).cards] == [0]


def test_the_players_past_lacks_a_roll_that_was_revealed_since(game):
    game("new Keep Mira", "check Mira climb --dc 10 --dice 20 --secret", "session end", "session start")
    before = str(game("state")["position"])
    game("reveal 1")
    counts = [read_story(game.scope(view="players", at=at)).cards[0].rolls for at in (None, before)]
    assert counts == [1, 0]


def test_what_a_later_import_or_a_new_party_shows_the_players_reaches_earlier_chapters(game, tmp_path):
    log = written(tmp_path, [*AMBUSH, *EVENING[1:], started(21), *attack("Orla", "Rat 1", 12, "HIT")])
    game(f"import {log} --new Road --party Orla --chat")
    scope, stories = game.scope(view="players"), []
    for command in ("state", f"import {log} --chat --show gm-rolls", "character party Orla Ogre"):
        game(command)
        stories.append(whole_story(scope))
        assert stories[-1] == told_afresh(scope) and stories[-1] not in stories[:-1]


def test_a_restore_of_another_history_of_the_same_length_is_noticed(game, tmp_path):
    game("new Keep Mira", "session start", f"backup '{tmp_path / 'a.db'}'", "check Mira climb --dc 10 --dice 20")
    assert read_story(game.scope()).figures[2].value == "1"
    game(f"restore '{tmp_path / 'a.db'}' --yes", "check Mira climb --dc 10 --dice 15")
    assert read_story(game.scope()).figures[2].value == "0"
