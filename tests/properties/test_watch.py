"""A watch beside random play, with imports undone, names erased and characters merged, and the bot posting it all."""

import asyncio
import re
from collections import Counter

import pytest

from infrastructure.db import schema
from infrastructure.db.shapes import PROJECTIONS
from tests.bot.server import everything_in, serving
from tests.chance import seeds
from tests.game import Game
from tests.properties.hidden import SECRET_MARK
from tests.properties.records import hashless, rows_of
from tests.properties.tabletop import Tabletop
from tests.properties.twins import Twins

READS = ("state", "log --all", "replay", "luck", "character list", "session list", "log --search tag")
EXPORTS = tuple(f"export --format {each}" for each in ("jsonl", "csv", "md", "html"))
TURNS = 16


@pytest.fixture(params=seeds(2))
def tabletop(request, game, tmp_path):
    with Game(tmp_path / "twin.db") as other:
        yield Tabletop(Twins(game, other, request.param), tmp_path)


def found(words, text):
    return sorted(word for word in words if word in text)


def test_each_roll_is_there_once_and_no_secret_or_erased_word_gets_out(tabletop, game, tmp_path):
    for _ in range(TURNS):
        tabletop.turn()
    rolls = (each["check"] for each in game("log --all")["entries"] if each["type"] == "roll")
    assert Counter(tag for roll in rolls for tag in set(re.findall(r"tag\d+x", str(roll)))) == Counter(
        tabletop.recorded
    )
    for line in (*READS, *EXPORTS):
        one, other = (hashless(each.text(f"{line} --view players")) for each in tabletop.twins.games)
        assert one.splitlines() == other.splitlines(), line
        assert found({SECRET_MARK, *tabletop.withheld}, one) == [], line
    held = repr(rows_of(game, *schema.metadata.tables)) + repr(game.database.path.read_bytes())
    assert found(tabletop.erased, held) == []

    for view in ("gm", "players"):
        game(f"export --view {view} -o '{tmp_path / view}.jsonl'")
        assert game(f"verify --view {view}")["problems"] == game(f"verify '{tmp_path / view}.jsonl'")["problems"] == []
    projected = rows_of(game, *PROJECTIONS)
    game("rebuild")
    assert rows_of(game, *PROJECTIONS) == projected
    with Game(tmp_path / "copy.db") as copy:
        copy(f"import '{tmp_path / 'gm.jsonl'}'")
        for read in ("fingerprint", *READS):
            assert copy(read) == game(read), read


def test_the_bot_posts_no_secret_and_keeps_no_erased_word(tabletop, game):
    async def posted():
        async with serving(game) as server:
            await server.bind(game("campaigns")["campaigns"][0]["id"], one="Ash")
            for _ in range(TURNS):
                tabletop.turn()
                await server.wait()
            assert server.terminal == [] and len(server.posts()) > 5
            return await everything_in(server, server.channel)

    channel = asyncio.run(posted())
    assert found({SECRET_MARK, *tabletop.withheld, *tabletop.erased}, channel) == []
