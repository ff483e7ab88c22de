"""Whatever a line shows finds it, in every rulebook, in both views and at any position."""

from random import Random

import pytest

from application.queries.history.filters import Filters, Search
from application.queries.history.log import _load, entries
from application.scope import reading
from domain.model.campaign import Campaign
from domain.model.view import CampaignView
from infrastructure.store.archive import StoredArchive
from projections.documents.entry import entry_document
from projections.index.entries import is_out_of_sight, is_shown
from projections.index.line_rows import line_rows
from projections.index.search_text import tokens_of, whole_text_of
from tests.properties.random_play import EACH_RULEBOOK, play_randomly


def shown_words(view, entry):
    line = entry_document(view, entry)
    roll = line.check if line.type == "roll" else None
    told = [*roll.marks, *roll.struck, roll.how or "", whole_text_of(view, entry)] if roll else []
    return tokens_of(" ".join([line.text, *told]))


def all_lines(view):
    """What the view shows, found without the index's tokens."""
    lines = _load(view, view.archive.entries(0, view.position, [], None, False, 10_000))
    return [each for each in lines if is_shown(each) and not is_out_of_sight(view.campaign, each)]


def positions(lines):
    return {each.event.position for each in lines}


@pytest.mark.parametrize("seed", EACH_RULEBOOK)
def test_each_word_that_is_shown_finds_its_lines_and_the_index_loses_none(game, seed):
    end = play_randomly(game, seed, moves=120).moves.position
    for at in (end, *Random(seed).sample(range(1, end), 2)):
        for audience in ("gm", "players"):
            with reading(game.scope(view=audience, at=str(at))) as view:
                lines = all_lines(view)
                assert positions(entries(view, page=10_000)) == positions(lines)
                for character in view.campaign.characters.values():
                    filters = Filters(character=character.name)
                    assert positions(entries(view, filters)) == positions(filter(Search(view, filters).finds, lines))
                shown = {each.event.position: shown_words(view, each) for each in lines}
                for word in {word for words in shown.values() for word in words}:
                    filters = Filters(search=word)
                    found = positions(entries(view, filters))
                    assert {position for position, words in shown.items() if word in words} <= found, word
                    if at == end and len(word) > 3:
                        assert found == positions(filter(Search(view, filters).finds, lines))


@pytest.mark.parametrize("seed", EACH_RULEBOOK)
def test_the_index_is_the_same_wherever_a_rebuild_pauses(game, seed):
    play_randomly(game, seed, moves=250)
    with reading(game.scope()) as stored:
        events = stored.stream.events(0, stored.position)
        view, rows = CampaignView(Campaign(), StoredArchive(stored.stream, stored.position)), {}
        for event in events:
            view.apply(event)
            for row in line_rows(view, [event]):
                earlier = rows.get(row.position, row)
                # Until its secret part has come, an amendment looks as if it had taken the hidden DC away.
                is_kept = event.is_a_secret_part or set(earlier.tokens.split()) <= set(row.tokens.split())
                assert is_kept and earlier.time == row.time
                rows[row.position] = row
        assert rows == {row.position: row for row in line_rows(view, events)}
