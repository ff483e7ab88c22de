"""Nothing that is done in a private thread reaches the table until its author confirms it."""

from bot.declarations import OPTIONS
from tests.bot.server import labels, on_discord, said

GMS_COMMANDS = [
    ("session start", {"title": "The ford"}, "Session 1 starts: The ford"),
    ("call", {"who": "Ash", "what": "climb", "task": "mast", "dc": "77", "hide_dc": True}, "mast: d20 vs a hidden DC"),
    ("adjust", {"roll": 1, "advantage": True}, "adds advantage to #1"),
    ("check", {"who": "Bryn", "what": "swim", "mod": "oar=2, -1", "dice": "9"}, "= 10"),
    ("save", {"who": "Bryn", "what": "dex", "advantage": False}, "Bryn, dex"),
    ("attack", {"who": "Bryn", "what": "axe"}, "axe"),
    ("undo", {"why": "a slip"}, "a slip"),
    ("amend", {"roll": 2, "dc": "5", "why": "it was calm"}, "#2 is amended"),
    ("damage", {"who": "Bryn", "what": "2d4"}, "2d4"),
    ("initiative", {"who": "party"}, "Round 1"),
    ("fight next", {"round": True}, "Round 2"),
    ("fight down", {"who": "Bryn"}, "Bryn is down"),
    ("fight up", {"who": "Bryn"}, "Bryn is up"),
    ("fight end", {}, "The fight ends"),
    ("appeal", {"roll": 2, "why": "the current"}, "the current"),
    ("reject", {"roll": 2, "why": "no current"}, "rejects"),
    ("appeal", {"roll": 2, "why": "the oar", "mod": "3"}, "the oar"),
    ("uphold", {"roll": 2}, "upholds"),
    ("effect add", {"who": "Bryn", "name": "luck", "mod": "1", "on": "save, climb"}, "Bryn gets luck"),
    ("effect end", {"who": "Bryn", "name": "luck"}, "luck ends"),
    ("points grant", {"who": "Bryn", "amount": 2}, "Bryn gets 2"),
    ("points remove", {"who": "Bryn"}, "Bryn loses"),
    ("try", {"who": "Bryn", "task": "the oar"}, "Bryn tries"),
    ("r", {"dice": "2d6 rain"}, "GM, rain"),
    ("change", {"why": "the *tide*, turns"}, r"the \*tide\*, turns"),
    ("scene", {"name": "The bank"}, "The bank"),
    ("note", {"text": "A plot."}, "A plot."),
    ("session summary", {"text": "They crossed."}, "They crossed."),
    ("session end", {}, "end of session 1"),
]


async def whispering(server, game, *commands):
    game("new Marsh Ash Bryn", *commands)
    await server.bind(one="Ash")
    return await server.private_thread()


def position(game):
    return game("fingerprint")["fingerprint"]


async def published(server, game, member, asking):
    """The post that follows a press of Publish. Before the press, nothing may be recorded."""
    before, posts = position(game), server.texts()
    question = said(await asking)
    await server.wait()
    assert (labels(question), position(game), server.texts()) == (["Publish"], before, posts)
    await member.click(question, label="Publish")
    assert question.content.startswith("Published.") and (labels(question), question.embeds) == ([], [])
    return server.last.content


@on_discord
async def test_every_command_that_the_table_would_see_asks_first(server, game):
    thread, gm, one = await whispering(server, game), server.gm, server.one
    assert {"star", *(name for name, *_ in GMS_COMMANDS)} >= set(OPTIONS)
    for name, options, told in GMS_COMMANDS:
        assert told in await published(server, game, gm, gm.slash(thread, name, **options))
    # A star makes no post, but the players see it in the story.
    await published(server, game, gm, gm.slash(thread, "star", roll=2))
    assert game("audit 2")["starred"]
    game("session start")
    await server.wait()
    assert "the purse" in await published(server, game, one, one.slash(thread, "try", task="the purse"))
    assert "Ash, theft" in await published(server, game, one, one.slash(thread, "r", dice="d6 theft"))
    assert str(thread.id) not in game.text("export --format jsonl --view players")


@on_discord
async def test_a_secret_or_a_refusal_needs_no_confirmation(server, game):
    thread, gm, one = await whispering(server, game, "session start"), server.gm, server.one
    assert "(secret)" in said(await gm.slash(thread, "note", text="A plot.", secret=True)).content
    assert "**#1**" in said(await gm.slash(thread, "check", who="Ash", what="spot", secret=True)).content
    assert "only for its own" in said(await one.slash(thread, "try", task="x", who="Bryn")).content
    assert "no seat" in said(await gm.slash(thread, "try", task="x")).content
    assert server.posts() == []


@on_discord
async def test_buttons_and_forms_ask_first(server, game):
    setting = ("session start", "check Bryn climb --task mast --dc 15 --dice 3", "call Ash swim --dc 40")
    thread, gm, one = await whispering(server, game, *setting), server.gm, server.one
    for label, told in (("#2 Roll", "**#2** Ash, swim"), ("#2 Reroll for a heroic point", "Ash rerolls #2")):
        status = said(await one.slash(thread, "status"))
        assert told in await published(server, game, one, one.click(status, label=label))
    refusal = said(await gm.slash(thread, "check", who="Bryn", what="climb", task="mast", dc="15"))
    form = await gm.click(refusal, label="Overrule")
    assert "a ladder" in await published(server, game, gm, gm.submit_modal(form, {"override": "a ladder"}))


@on_discord
async def test_publish_outlasts_a_restart_and_records_once(server, game):
    thread, one = await whispering(server, game, "session start"), server.one
    question = said(await one.slash(thread, "r", dice="d6"))
    await server.start()
    # The first answer is lost, so the button is still there.
    server.env.inject_error("PATCH", "/webhooks/*/*/messages/@original")
    for _ in range(2):
        await one.click(question, label="Publish")
    assert len(server.posts()) == 1 and game.refused("audit 2") == "unknown_name"


@on_discord
async def test_publish_does_nothing_but_what_was_asked_about(server, game):
    thread, gm = await whispering(server, game, "session start", "dice Ash d6"), server.gm
    undo, note = said(await gm.slash(thread, "undo")), said(await gm.slash(thread, "note", text="A plot."))
    before = game("dice Bryn d6") and position(game)
    assert "More has been recorded" in said(await gm.click(undo, label="Publish")).content
    assert position(game) == before
    game("new Keep Cato")
    await gm.slash(server.channel, "table", close=True)
    await server.bind("Keep")
    assert "another campaign" in said(await gm.click(note, label="Publish")).content


@on_discord
async def test_a_table_in_a_private_thread_asks_only_once_it_has_moved_out(server, game):
    game("new Marsh Ash", "session start")
    channel, thread, one = server.channel, await server.private_thread(), server.one
    server.channel = thread
    await server.bind(one="Ash")
    await server.gm.slash(thread, "call", who="Ash", what="climb")
    call = thread.history(viewer=one)[-1]
    assert call.content.startswith("#1 is called")

    server.channel = channel
    await server.bind()
    await one.send(thread, "roll heroic", reply_to=call)
    question = thread.history(viewer=one)[-1]
    assert 'reply "roll heroic publicly"' in question.content
    assert (game("audit 1")["status"], server.posts()) == ("open", [])
    await one.send(thread, "roll heroic publicly", reply_to=question)
    assert "witnessed" in server.last.content
