"""Buttons and commands when a finger, the database or Discord is slow."""

from bot import presses
from tests.bot.server import on_discord, said


@on_discord
async def test_a_double_tap_pays_for_one_reroll(server, game):
    game("new Marsh Ash --rules fate", "session start")
    await server.bind(one="Ash")
    await server.gm.slash(server.channel, "check", who="Ash", what="athletics", dc="8")
    first = server.last
    server.env.inject_error("PATCH", "/channels/*/messages/*")
    await server.one.click(first, label="Reroll for a fate point")
    for label in ("Reroll for a fate point", "+2 for a fate point"):
        assert "#1 has changed since" in said(await server.one.click(first, label=label)).content
    assert "(3 → 2)" in server.last.content
    await server.one.click(server.last, label="+2 for a fate point")
    assert "(2 → 1)" in server.last.content


@on_discord
async def test_a_roll_that_was_made_is_never_answered_with_a_failure(server, game):
    game("new Marsh Ash", "session start")
    await server.bind(one="Ash")
    server.env.inject_error("DELETE", "/webhooks/*/*/messages/@original")
    await server.one.slash(server.channel, "r", dice="d6")
    assert [each.method for each in server.env.http_requests if each.path.startswith("/webhooks/")][-1] == "DELETE"
    assert server.last.content.startswith("**#1** Ash: d6")


@on_discord
async def test_a_form_opens_though_there_is_no_time_to_read_the_database(server, game, monkeypatch):
    game("new Marsh Ash", "session start")
    await server.bind(one="Ash")
    await server.one.slash(server.channel, "try", task="the mast")
    with monkeypatch.context() as patch:
        patch.setattr(presses, "_SECONDS_TO_READ", 0)
        form = await server.gm.click(server.last, label="Set the check")
    await server.gm.submit_modal(form, {"what": "climb"})
    assert server.last.content.startswith("#1 is called: Ash, climb, the mast")
