"""Whatever a line shows finds it, in every rulebook, in both views and at any position."""

from random import Random

import pytest

from application.queries.history.filters import Filters, Search
from application.queries.history.log import entries
from application.scope import reading
from domain.model.campaign import Campaign
from domain.model.view import CampaignView
from infrastructure.store.archive import StoredArchive
from projections.documents.entry import entry_document
from projections.index.line_rows import line_rows
from projections.index.words import searchable
from tests.properties.random_play import EACH_RULEBOOK, play_randomly


def shown_words(line):
    roll = line.check if line.type == "roll" else None
    return searchable(" ".join([line.text, *([*roll.marks, *roll.struck, roll.how or ""] if roll else [])]))


@pytest.mark.parametrize("seed", EACH_RULEBOOK)
def test_each_word_that_is_shown_finds_its_lines_and_the_index_loses_none(game, seed):
    end = play_randomly(game, seed, moves=120).moves.position
    for at in (end, *Random(seed).sample(range(1, end), 2)):
        for audience in ("gm", "players"):
            with reading(game.scope(view=audience, at=str(at))) as view:
                lines = list(entries(view, page=10_000))
                shown = {each.event.position: shown_words(entry_document(view, each)) for each in lines}
                for word in {word for words in shown.values() for word in words}:
                    filters = Filters(search=word)
                    found = {each.event.position for each in entries(view, filters)}
                    assert {position for position, words in shown.items() if word in words} <= found, word
                    if at == end and len(word) > 3:
                        assert found == {each.event.position for each in filter(Search(view, filters).finds, lines)}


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
                assert set(earlier.words.split()) <= set(row.words.split()) and earlier.time == row.time
                rows[row.position] = row
        assert rows == {row.position: row for row in line_rows(view, events)}
