"""Choosing dice and points in Discord."""

from tests.bot.server import labels, on_discord, said
from tests.rulebooks import FILES


async def rolled(server, game, rules, *lines):
    game(f"new Marsh Ash --rules {FILES[rules].as_posix() if rules in FILES else rules}", "session start")
    await server.bind(one="Ash")
    game(*lines)
    await server.wait(10)


@on_discord
async def test_a_player_names_the_dice_in_a_form(server, game):
    await rolled(server, game, "willpower", "check Ash occult --mod 3 --dc 9 --dice 2,7,3,1,4")
    post = server.last
    form = await server.one.click(post, label="Willpower for a point of will")
    assert "place 5 stays" in said(await server.one.submit_modal(form, {"only": "1, 5"})).content
    form = await server.one.click(post, label="Willpower for a point of will")
    await server.one.submit_modal(form, {"only": "1 3"})
    assert "(willpower; dice 1 and 3)" in server.last.content


@on_discord
async def test_a_reply_names_the_dice_and_is_witnessed(server, game):
    await rolled(server, game, "willpower", "call Ash occult --mod 3 --dc 30")
    call = server.last
    await server.one.send(server.channel, "roll", reply_to=call)
    reply = await server.one.send(server.channel, "Willpower 2,4", reply_to=call)
    pinned = game("fingerprint --at " + str(game("audit 1")["replay_at"]))["fingerprint"]
    assert game(f"verify --receipt 1+reroll=2,4:{pinned}:{reply.id}")["receipts"][0]["verdict"] == "confirmed"


@on_discord
async def test_a_push_has_its_own_button_and_needs_no_point(server, game):
    await rolled(server, game, "stress", "check Ash wits --mod 2 --dice 2,3")
    assert "Push" in labels(server.last)
    await server.one.click(server.last, label="Push")
    assert "rerolls #1 (push)" in server.last.content


@on_discord
async def test_a_player_spends_several_points(server, game):
    await rolled(server, game, "fate", "check Ash fight --dc 4 --dice 0,0,0,0")
    form = await server.one.click(server.last, label="Spend several fate points")
    await server.one.submit_modal(form, {"points": "2"})
    assert "spends 2 fate points (3 → 1)" in server.last.content
