"""A page of events comes from the database as one text, which must give the same events as one row for each."""

import pytest

from application.scope import reading
from domain.log.chain import GM, PLAYERS


@pytest.mark.parametrize("audience", [GM, PLAYERS])
def test_a_page_has_the_events_that_the_view_may_see_in_their_order(any_game, audience):
    any_game("new Keep Mira", "note 'two\nlines, é'", "check Mira listen --dc 12 --secret", "check Mira climb --dc 9")
    any_game(*(f"note {'long' * 1000}{number}" for number in range(12)))
    with reading(any_game.scope()) as view:
        stream, end = view.stream, view.position
        one_by_one = [stream.read(line) for line in stream.lines(0, end) if line[1] <= audience]
        assert stream.events(0, end, audience) == one_by_one
        assert (len(one_by_one) == end) == (audience == GM)
        assert stream.events(end, end, audience) == []
