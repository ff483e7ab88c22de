"""Each event is posted once and in order, whatever fails, and erased words leave the channel."""

import asyncio
import copy
import re

import discord
import pytest

from application.chat.outbox import Outbox
from application.transfer.watch import Watch
from bot.tables import RETRY_SECONDS
from infrastructure.db.schema import bindings, codes, posts, tokens
from tests.application.transfer.fantasy_grounds import AMBUSH, written
from tests.application.transfer.test_chat import EVENING
from tests.application.transfer.watch.evenings import NeDb, news, rolled
from tests.bot.server import everything_in, on_discord, said
from tests.properties.records import rows_of

MARSH = ("new Marsh Ash Bryn", "session start")
POSTING = ("POST", "/channels/*/messages")


def rolls_in(server):
    return [int(number) for text in server.texts() for number in re.findall(r"\*\*#(\d+)\*\*", text)]


@on_discord
async def test_a_repeated_interaction_rolls_nothing_twice(server, game, monkeypatch):
    game(*MARSH)
    await server.bind(one="Ash")
    sent, emit = [], server.env.backend.emit
    monkeypatch.setattr(server.env.backend, "emit", lambda *event: (sent.append(copy.deepcopy(event)), emit(*event)))
    await server.one.slash(server.channel, "r", dice="d20")
    [again] = [event for event in sent if event[0] == "INTERACTION_CREATE"]
    # As if the first acknowledgement had been lost, so that only the database can tell.
    server.env.backend.interactions[int(again[1]["id"])].responded = False
    emit(*again)
    await server.env.settle()
    assert sum(each.path.endswith("@original") and each.method == "DELETE" for each in server.env.http_requests) == 2
    assert rolls_in(server) == [1] and game.refused("audit 2") == "unknown_name"


@on_discord
async def test_a_week_is_caught_up_in_order_and_in_few_messages(server, game, tmp_path):
    game(*MARSH)
    await server.bind()
    await server.stop()
    game(*(f"check Ash climb --task wall{number} --dc 10" for number in range(80)))
    rolls = tmp_path / "rolls.csv"
    rolls.write_text("character,roll\n" + "Cato,12\n" * 40)
    game("session end", f"import {rolls.as_posix()} --campaign Marsh")
    await server.start()
    await server.start()
    assert rolls_in(server) == list(range(1, 81))
    assert len(server.posts()) <= 6
    assert server.last.content == "An import adds 40 rolls to the log"


@on_discord
async def test_an_imports_chat_and_the_rolls_that_it_opens_get_one_line(server, game, tmp_path):
    game("new Marsh Orla")
    await server.bind()
    log = written(tmp_path, AMBUSH).as_posix()
    game(f"import {log} --campaign Marsh", f"import {log} --campaign Marsh --show gm-rolls")
    await server.wait()
    assert server.last.content.splitlines()[1:] == ["An import opens 6 earlier rolls to the players"]
    report = game(f"import {written(tmp_path, EVENING).as_posix()} --campaign Marsh --chat")
    await server.wait()
    # One of the lines is the GM's alone.
    assert (report["lines_of_chat"], server.last.content) == (5, "An import adds 1 roll and 4 lines of chat to the log")


@on_discord
async def test_a_watchs_rolls_are_posted_and_leave_when_the_source_makes_them_private(server, game, tmp_path):
    game("new Marsh Ash Bryn")
    await server.bind()
    foundry = NeDb(tmp_path / "data" / "messages.db")
    foundry.post(*(rolled(f"early{minute}", 5, minute, who="Ash") for minute in range(-21, 0)))
    watch = Watch(game.scope(), tmp_path / "data" / "messages.db")
    watch.start()
    slip = rolled("b", 17, 2, who="Bryn")
    foundry.post(rolled("a", 12, 1, who="Ash"), slip, rolled("c", 19, 3, who="Ambusher", whisper=["gm"]))
    news(watch)
    await server.wait()
    assert server.texts() == [
        "An import adds 21 rolls to the log\n**#22** Ash: d20 (12) = 12\n**#23** Bryn: d20 (17) = 17"
    ]
    foundry.post(slip | {"whisper": ["gm"]})
    news(watch)
    await server.wait()
    assert rolls_in(server) == [22] and "Bryn" not in await everything_in(server, server.channel)
    game("erase --character Ash --why asked --yes")
    await server.wait()
    assert rolls_in(server) == [22] and "Ash" not in await everything_in(server, server.channel)
    assert server.terminal == []


@pytest.mark.parametrize(
    ("status", "mend"), [(500, "can't be reached"), (429, "can't be reached"), (403, "Send Messages")]
)
@on_discord
async def test_what_could_not_be_posted_waits_and_the_host_is_told_once(server, game, status, mend):
    game(*MARSH)
    await server.bind(one="Ash")
    server.env.inject_error(*POSTING, status=status, times=2)
    answer = said(await server.one.slash(server.channel, "r", dice="d20")).content
    assert "will be posted later" in answer and mend in answer and "**#1**" in answer
    game("dice Bryn d6")
    await server.wait(RETRY_SECONDS + 1)
    assert server.posts() == []
    await server.wait(RETRY_SECONDS + 1)
    assert rolls_in(server) == [1, 2]
    assert len(server.terminal) == 2 and mend in server.terminal[0]


@on_discord
async def test_a_crash_after_sending_posts_nothing_twice_and_loses_no_reply(server, any_game, monkeypatch):
    def crash(*_):
        raise asyncio.CancelledError

    any_game(*MARSH)
    await server.bind(one="Ash")
    with monkeypatch.context() as patch:
        patch.setattr(Outbox, "sent", crash)
        any_game("call Ash climb --dc 10")
        await server.wait()
        await server.stop()
    await server.one.send(server.channel, "roll", reply_to=server.last)
    await server.start()
    call, result = server.texts()
    assert "is called" in call and "witnessed" in result


@on_discord
async def test_a_post_that_discord_rejects_holds_up_no_other(server, game):
    game(*MARSH)
    await server.bind()
    server.env.inject_error(*POSTING, status=400, code=200_000)
    game("note rude", "call Ash climb")
    await server.wait()
    assert [text[:12] for text in server.texts()] == ["Discord woul", "#1 is called"]


@on_discord
async def test_an_erased_note_leaves_the_channel_and_the_logs_attached_there(server, any_game):
    game = any_game
    game(*MARSH)
    await server.bind()
    await server.gm.slash(server.channel, "note", text="The butler did it.")
    assert server.texts() == ["Note: The butler did it."]
    await server.gm.slash(server.channel, "undo")
    assert "butler" not in await everything_in(server, server.channel) and len(server.posts()) == 1

    game("dice Ash d6")
    note = game("note 'The cook helped.'")["position"]
    game("dice Ash d6", "session end")
    await server.wait()
    assert (await everything_in(server, server.channel)).count("The cook") >= 2
    await server.gm.slash(server.channel, "table", close=True)
    await server.stop()
    game(f"erase {note} --why spoiler --yes")
    server.env.inject_error("PATCH", "/channels/*/messages/*")
    await server.start()
    await server.wait(RETRY_SECONDS + 1)
    assert "cook" not in await everything_in(server, server.channel)
    assert rolls_in(server) == [1, 2] and len(server.last.attachments) == 1


@on_discord
async def test_erased_words_leave_posts_that_tell_of_earlier_events(server, game):
    game(*MARSH)
    await server.bind()
    first = game("note 'A slip.'")["position"]
    second = game("dice Ash d6", "session end", "note 'The cook helped.'")["position"]
    game(f"erase {first} --why slip --yes", "character add Orla", "character merge Ash Orla")
    await server.wait()
    assert b"The cook" in await server.posts()[1].attachments[0].read() and "Orla" in server.texts()[0]
    for erase, word in ((f"erase {second}", "cook"), ("erase --player Orla", "Orla")):
        game(f"{erase} --why asked --yes")
        await server.wait()
        assert word not in await everything_in(server, server.channel)


@on_discord
async def test_a_roll_that_came_with_an_erasure_leaves_the_log_that_runs_on_to_it(server, game, tmp_path):
    game(*MARSH)
    await server.bind()
    foundry = NeDb(tmp_path / "data" / "messages.db")
    foundry.post(first := rolled("a", 12, 1, who="Ash"))
    watch = Watch(game.scope(), tmp_path / "data" / "messages.db")
    watch.start()
    game("session end")
    foundry.post(first | {"whisper": ["gm"]}, second := rolled("b", 17, 2, who="Ash", flavor="Zqxplot"))
    news(watch)
    await server.wait()
    [recap] = (post for post in server.posts() if post.attachments)
    assert b"Zqxplot" in await recap.attachments[0].read()
    foundry.post(second | {"whisper": ["gm"]})
    news(watch)
    await server.wait()
    assert "Zqxplot" not in await everything_in(server, server.channel)


@on_discord
async def test_an_erased_name_is_edited_out_and_other_posts_are_left_alone(server, game):
    game(*MARSH)
    await server.bind(one="Ash", two="Bryn")
    thread = await server.thread()
    await server.gm.slash(thread, "call", who="Bryn", what="climb")
    game("points remove Bryn 1")
    await server.two.send(thread, "roll heroic", reply_to=server.posts(thread)[0])
    await server.one.slash(server.channel, "r", dice="d6")
    await server.gm.slash(server.channel, "session end")
    await server.env.bot.get_channel(thread.id).edit(archived=True)
    assert "Bryn" in server.texts(thread)[-1]
    game("erase --character Bryn --why asked --yes")
    await server.wait()
    assert "Bryn" not in await everything_in(server, server.channel, thread)
    assert "Erased character 2, climb" in server.texts(thread)[0]
    assert discord.utils.find(lambda post: "**#2** Ash" in post.content, server.posts()).edited_at is None


@on_discord
async def test_a_deleted_campaign_leaves_no_row_and_frees_its_channel(server, any_game):
    any_game(*MARSH, "new Keep Cato")
    await server.bind(one="Ash")
    await server.one.slash(server.channel, "r", dice="d6")
    server.code("Marsh")
    assert all(rows_of(any_game, bindings, codes, posts, tokens))
    any_game("delete Marsh --yes --no-backup")
    await server.wait()
    assert not any(rows_of(any_game, bindings, codes, posts, tokens))
    assert "has no table" in said(await server.one.click(server.last, label="Audit")).content
    assert server.terminal == []


@on_discord
async def test_after_a_restore_a_button_acts_on_no_other_roll_of_its_number(server, game, tmp_path):
    game(*MARSH)
    await server.bind(one="Ash")
    game(f"backup {tmp_path.as_posix()}/earlier.db")
    await server.gm.slash(server.channel, "call", who="Ash", what="climb")
    game(f"restore {tmp_path.as_posix()}/earlier.db --yes", "call Ash swim")
    await server.wait()
    lost, new = server.posts()
    assert "before a restore" in said(await server.one.click(lost, label="Roll")).content
    await server.one.click(new, label="Roll")
    assert "Ash, swim" in server.last.content


@on_discord
async def test_the_recap_of_a_session_that_was_opened_again_loses_a_later_roll(server, game, tmp_path):
    game("new Marsh Ash")
    await server.bind()
    foundry = NeDb(tmp_path / "data" / "messages.db")
    foundry.post(rolled("a", 12, 1, who="Ash"))
    watch = Watch(game.scope(), tmp_path / "data" / "messages.db")
    watch.start()
    game("check Ash climb", "undo")
    foundry.post(second := rolled("b", 20, 2, who="Ash", flavor="Zqxplot"))
    news(watch)
    await server.wait()
    assert "Zqxplot" in next(post.embeds[0].description for post in server.posts() if post.attachments)
    foundry.post(second | {"whisper": ["gm"]})
    news(watch)
    await server.wait()
    assert "Zqxplot" not in await everything_in(server, server.channel)


@on_discord
async def test_a_sessions_post_leads_with_its_summary_and_loses_words_that_were_added_later_and_erased(server, game):
    game(*MARSH, "check Ash climb --dc 20 --dice 20")
    await server.bind()
    game("session summary 'They crossed the marsh.'", "session end", "session start")
    game("note 'Zqxplot' --session 1")
    game(f"star --event {(note := game('state')['position'])}")
    await server.wait()
    [recap] = (post.embeds[0].description for post in server.posts() if post.attachments)
    assert recap.index("They crossed the marsh.") < recap.index("Zqxplot") < recap.index("In numbers")
    game(f"erase {note} --why spoiler --yes")
    await server.wait()
    assert "Zqxplot" not in await everything_in(server, server.channel)
