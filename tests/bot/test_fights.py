"""A fight, as its channel shows it."""

import asyncio

from application.chat.outbox import Outbox
from tests.bot.server import everything_in, labels, on_discord, said
from tests.bot.test_own_rolls import seated

IN_ORDER = "initiative Goblin Mira Bo --dice 19/12/5"


def orders(server, channel=None):
    return [post for post in server.posts(channel) if labels(post) == ["Next turn"]]


def pings(server):
    """Whom each message pinged as it was sent, also those that have been deleted since."""
    sent = [each.json for each in server.env.http_requests if each.method == "POST" and each.path.endswith("/messages")]
    return [int(user) for each in sent for user in each["allowed_mentions"].get("users", ())]


@on_discord
async def test_the_order_fills_and_then_calls_each_player_in_turn(server, any_game):
    game = any_game
    gm, one, channel = await seated(server, game, "character set Mira --skill initiative=50")
    assert "Only the GM" in said(await one.slash(channel, "fight start")).content
    await gm.slash(channel, "fight start")
    for_mira, for_bo = (post for post in server.posts() if "Roll" in labels(post))
    await gm.slash(channel, "initiative", who="Goblin", dice="20", mod="5")
    await one.send(channel, "roll", reply_to=for_mira)
    [order] = orders(server)
    assert order.content.startswith("**Initiative**\nYet to roll: Bo\n") and "`25` Goblin" in order.content
    assert pings(server) == [one.id, server.two.id]

    await server.two.click(for_bo, label="Roll")
    assert orders(server) == [server.last] and server.last.content.startswith(f"**Round 1: Mira's turn** <@{one.id}>\n")
    assert "in the order already" in said(await one.slash(channel, "initiative")).content
    assert "Only the GM" in said(await one.click(server.last, label="Next turn")).content
    before = len(server.posts())
    await gm.click(server.last, label="Next turn")
    assert "Goblin ◀" in server.last.content
    await gm.slash(channel, "fight next")
    assert len(server.posts()) == before and pings(server)[2:] == [one.id, server.two.id]
    assert "Round 1: Bo's turn" in said(await one.slash(channel, "status")).content

    await gm.slash(channel, "fight next")
    assert len(server.posts()) == before + 1 and server.texts()[-2] == "Round 2: Mira's turn"
    await gm.slash(channel, "fight end")
    assert (orders(server), server.last.content) == ([], "The fight ends")
    await gm.slash(channel, "undo")
    assert server.last.content.startswith("**Round 2: Mira's turn**") and server.terminal == []


@on_discord
async def test_a_double_tap_passes_one_turn(server, game):
    gm, *_ = await seated(server, game, IN_ORDER)
    order = server.last
    server.env.inject_error("DELETE", "/channels/*/messages/*", status=403, code=50013)
    await gm.click(order, label="Next turn")
    assert "has passed already" in said(await gm.click(order, label="Next turn")).content
    assert game("fight")["turn"] == "Mira" and "shows an old order" in server.terminal[0]


@on_discord
async def test_death_saves_are_tallied_below_each_and_in_the_order(server, game):
    gm, one, channel = await seated(server, game, IN_ORDER)
    assert [each["value"] for each in await gm.autocomplete(channel, "fight up", "who", "")] == []
    await gm.slash(channel, "fight down", who="Mira")
    assert [each["value"] for each in await gm.autocomplete(channel, "fight up", "who", "")] == ["Mira"]
    game("save Mira death --dice 1", "save Mira death --dice 3 --secret", "save Mira death --dice 12")
    await server.wait()
    tallies = [line for line in server.last.content.splitlines() if line.startswith("Mira has")]
    assert tallies == ["Mira has 0 successes and 2 failures: dying", "Mira has 1 success and 2 failures: dying"]
    [order] = orders(server)
    assert "Mira (down, 1 success and 2 failures: dying)" in order.content
    assert said(await one.slash(channel, "fight show")).content == order.content
    assert "3 failures: dead" in said(await gm.slash(channel, "fight show")).content
    await gm.slash(channel, "fight up", who="Mira")
    assert "down" not in orders(server)[0].content and pings(server) == []


@on_discord
async def test_a_secret_combatant_shows_nowhere_and_its_turn_changes_nothing(server, game):
    gm, one, channel = await seated(server, game)
    await gm.slash(channel, "initiative", who="Lurker", secret=True, dice="15")
    assert server.posts() == [] and said(await one.slash(channel, "fight show")).content == "No fight is going on."
    game(IN_ORDER)
    await server.wait()
    order, requests = server.last, len(server.env.http_requests)
    answer = said(await gm.click(order, label="Next turn"))
    assert "Lurker *(secret)* ◀" in answer.content
    await gm.slash(channel, "fight down", who="Lurker")
    await server.wait()
    assert [each.path for each in server.env.http_requests[requests:] if each.path.startswith("/channels")] == []
    await gm.click(order, label="Next turn")
    assert server.last.content.startswith("**Round 1: Mira's turn**")
    seen = [said(await one.slash(channel, name)).content for name in ("fight show", "status")]
    seen += [await one.autocomplete(channel, name, "who", "") for name in ("fight down", "fight up", "fight start")]
    assert "Lurker" not in f"{seen} {await everything_in(server, channel)}"


@on_discord
async def test_the_order_outlasts_a_restart_a_crash_and_its_deletion(server, game, monkeypatch):
    await seated(server, game, IN_ORDER)
    await server.stop()
    game(*["fight next"] * 4)
    await server.start()
    await server.start()
    assert len(orders(server)) == 1 and pings(server) == [server.one.id]

    def crash(*_):
        raise asyncio.CancelledError

    with monkeypatch.context() as patch:
        patch.setattr(Outbox, "sent", crash)
        game("fight next")
        await server.wait()
        await server.stop()
    await server.start()
    assert len(orders(server)) == 1 and pings(server) == [server.one.id, server.two.id]

    server.env.backend.delete_message(server.channel.id, server.last.id)
    game("fight down Goblin")
    await server.wait()
    assert "Goblin (down)" in orders(server)[0].content


@on_discord
async def test_the_order_follows_an_erasure_a_restore_and_the_table(server, game, tmp_path):
    gm, _, channel = await seated(server, game, IN_ORDER)
    backup = (tmp_path / "copy.db").as_posix()
    game(f"backup {backup}", "fight next")
    await server.wait()
    game(f"restore {backup} --yes")
    await server.wait()
    lost = server.last
    await gm.slash(channel, "fight down", who="Bo")
    assert "Goblin's turn" in server.last.content and "Bo (down)" in server.last.content
    assert "before a restore" in said(await gm.click(lost, label="Next turn")).content
    server.env.backend.delete_message(channel.id, lost.id)
    game("erase --character Goblin --why asked --yes")
    await server.wait()
    assert len(orders(server)) == 1 and "Goblin" not in await everything_in(server, channel)
    server.channel = server.guild.create_text_channel("after")
    await server.bind("Keep")
    assert (len(orders(server, channel)), len(orders(server))) == (0, 1)
    await gm.slash(server.channel, "table", close=True)
    assert orders(server) == []


@on_discord
async def test_a_fight_in_a_thread_keeps_its_order_there_however_long(server, game):
    gm, *_ = await seated(server, game, f"character add '{'*Rat* ' * 10}' --count 40 --npc --met")
    thread, rats = await server.thread(), [name for name in game("state")["characters"] if "Rat" in name]
    await gm.slash(thread, "initiative", who="party")
    game("initiative " + " ".join(f"'{each}'" for each in rats), "fight next")
    await server.wait()
    [order] = orders(server, thread)
    assert order.content.startswith("**Round 1") and r"\*Rat\*" in order.content and orders(server) == []
