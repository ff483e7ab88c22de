"""Dice that a player witnesses by replying to the call."""

from simcord.backend.models.message import AllowedMentions

from application.chat.outbox import Outbox
from tests.bot.server import labels, on_discord, said


async def called(server, game, who="Ash"):
    game("new Marsh Ash Bryn", "session start")
    await server.bind(one="Ash", two="Bryn")
    await server.gm.slash(server.channel, "call", who=who, what="climb", task="mast", dc="40", hide_dc=True)
    return server.posts()


def verdicts(game, call, *receipts):
    """What verify says of receipts that a player put together from the channel alone."""
    pinned = call.content.rpartition("Fingerprint: ")[2]
    flags = " ".join(f"--receipt {asked}:{pinned}:{reply.id}" for asked, reply in receipts)
    return [each["verdict"] for each in game(f"verify --view players {flags}")["receipts"]]


@on_discord
async def test_the_word_is_the_id_of_the_first_reply_and_the_calls_text_is_never_edited(server, game):
    [call], one, channel = await called(server, game), server.one, server.channel
    await one.send(channel, "how high is it?", reply_to=call)
    await one.send(channel, "roll")
    await server.two.send(channel, "roll", reply_to=call)
    assert "only for its own characters" in server.last.content
    first = await one.send(channel, "Roll!", reply_to=call)
    assert "witnessed" in server.last.content
    await one.send(channel, "roll", reply_to=call)
    assert "#1 has been rolled" in server.last.content
    assert verdicts(game, call, ("1", first)) == ["confirmed"]
    again = await one.send(channel, "reroll", reply_to=call)
    assert "Ash rerolls #1" in server.last.content
    assert verdicts(game, call, ("1", first), ("1+reroll", again)) == ["confirmed", "confirmed"]
    # The simulator marks any edit, where Discord marks only one that sends a text.
    edits = [each.json for each in server.env.http_requests if each.method == "PATCH" and str(call.id) in each.path]
    assert server.posts()[0].content == call.content and edits and not any("content" in each for each in edits)
    assert labels(server.posts()[0]) == labels(server.posts()[2]) == []


@on_discord
async def test_a_reply_that_is_not_understood_is_told_that_nothing_was_rolled(server, game):
    [call], channel = await called(server, game), server.channel
    for member, words in ((server.one, "roll please"), (server.one, "d20"), (server.bystander, "I roll")):
        reply = await member.send(channel, words, reply_to=call)
        assert server.last.reference.message_id == reply.id and server.last.content.startswith("Nothing was rolled")
    assert game("audit 1")["status"] == "open"
    again = await server.one.send(channel, "roll", reply_to=server.last)
    assert verdicts(game, call, ("1", again)) == ["confirmed"]

    result, before = server.last, server.texts()
    await server.gm.send(channel, "the mast is wet", reply_to=call)
    await server.two.send(channel, "nice roll!", reply_to=result)
    await server.start()
    assert server.texts() == before
    await server.one.send(channel, "can I re-roll that?", reply_to=result)
    assert server.last.content.startswith("Nothing was rolled")


@on_discord
async def test_a_call_keeps_its_buttons_only_while_it_waits(server, game):
    await called(server, game, "party")
    game("amend 1 --mod 2 --why rope", "void 2 --why mistake")
    await server.wait()
    for_ash, for_bryn, *_ = server.posts()
    assert (labels(for_ash)[0], labels(for_bryn)) == ("Roll", [])
    await server.one.click(for_ash, label="Roll")
    assert (labels(server.posts()[0]), server.posts()[0].content) == ([], for_ash.content)


@on_discord
async def test_play_by_post_is_answered_out_of_order_while_the_bot_is_off(server, any_game):
    game, channel = any_game, server.channel
    for_ash, for_bryn = await called(server, game, "party")
    await server.stop()
    game("rules set reroll-window=open")
    heroic = await server.two.send(channel, "roll heroic", reply_to=for_bryn)
    await server.wait(3 * 86_400)
    first = await server.one.send(channel, "roll", reply_to=for_ash)
    await server.one.send(channel, "roll", reply_to=for_ash)
    await server.start()
    assert verdicts(game, for_bryn, ("2+heroic", heroic)) == verdicts(game, for_ash, ("1", first)) == ["confirmed"]
    *_, rolled, refused = server.texts()
    assert rolled.index("**#2**") < rolled.index("**#1**") and "#1 has been rolled" in refused

    game("session end")
    before = server.texts()
    await server.start()
    assert server.texts()[:-1] == before
    status = said(await server.one.slash(channel, "status"))
    await server.one.click(status, label="#1 Reroll for a heroic point")
    assert "Ash rerolls #1" in server.last.content


@on_discord
async def test_a_press_cannot_get_ahead_of_a_reply_that_has_not_been_read(server, game):
    [call] = await called(server, game)
    server.env.inject_error("GET", "/channels/*/messages")
    reply = await server.one.send(server.channel, "roll", reply_to=call)
    assert game("audit 1")["status"] == "open"
    assert "has been rolled" in said(await server.gm.click(call, label="Roll")).content
    assert verdicts(game, call, ("1", reply)) == ["confirmed"]


@on_discord
async def test_a_reply_that_was_edited_or_that_the_bot_cannot_read_rolls_nothing(server, game):
    [call], backend = await called(server, game), server.env.backend
    await server.stop()
    await server.one.edit(await server.one.send(server.channel, "hm", reply_to=call), "roll")
    to_the_call = backend.normalize_message_reference(server.channel.id, {"message_id": str(call.id)})
    no_ping = AllowedMentions(replied_user=False)
    backend.create_message(server.channel.id, server.one.id, "roll", reference=to_the_call, allowed_mentions=no_ping)
    await server.start()
    _, edited, unread = server.texts()
    assert "edited doesn't count" in edited and "ping is on" in unread
    assert game("audit 1")["status"] == "open"


@on_discord
async def test_a_reply_to_a_call_that_the_table_left_behind_is_honoured_at_once(server, game):
    [call], before = await called(server, game), server.channel
    server.channel = server.guild.create_text_channel("after")
    await server.bind()
    await server.one.send(before, "roll", reply_to=call)
    await server.wait()
    assert "witnessed" in server.last.content


@on_discord
async def test_a_reroll_that_is_read_again_after_a_crash_gets_no_refusal(server, game, monkeypatch):
    [call] = await called(server, game)
    with monkeypatch.context() as patch:
        patch.setattr(Outbox, "heard", lambda *_: None)
        await server.one.send(server.channel, "roll", reply_to=call)
        await server.one.send(server.channel, "reroll", reply_to=call)
    before = server.texts()
    await server.start()
    assert "Ash rerolls #1" in before[-1] and server.texts() == before
