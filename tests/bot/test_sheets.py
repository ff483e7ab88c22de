"""/sheet, with and without a file."""

import json

from application.chat import sheets
from tests.bot.server import everything_in, labels, on_discord, said
from tests.bot.test_own_rolls import seated


def build(name="Ida", **more):
    scores = dict.fromkeys(("str", "con", "int", "wis", "cha"), 10) | {"dex": 18}
    facts = {"name": name, "level": 3, "age": "forty-one", "abilities": scores, "proficiencies": {"stealth": 4}}
    return "../my *build*.json", json.dumps({"success": True, "build": facts | more}).encode()


async def in_pathfinder(server, game):
    game("new Keep Ida Bo --rules pf2e", "session start")
    await server.bind("Keep", one="Ida", two="Bo")
    return server.gm, server.one, server.channel


def level(game, name):
    return game("state")["characters"][name]["level"]


@on_discord
async def test_a_file_is_shown_and_then_saved_once_even_after_a_restart(server, any_game):
    game = any_game
    _, one, channel = await in_pathfinder(server, game)
    preview = said(await one.slash(channel, "sheet", file=build()))
    assert "Pathbuilder" in preview.content and "level 3" in preview.content and "\n- " in preview.content
    assert (labels(preview), level(game, "Ida"), server.posts()) == (["Save the sheet"], 1, [])
    await server.start()
    # The first answer is lost, so the button is still there.
    server.env.inject_error("PATCH", "/webhooks/*/*/messages/@original", status=400)
    for _ in range(2):
        await one.click(preview, label="Save the sheet")
    assert preview.content.startswith("Saved.") and (labels(preview), preview.embeds) == ([], [])
    assert len(server.posts()) == 1 and server.last.content.startswith("Ida's sheet:")
    await one.slash(channel, "r", dice="stealth")
    assert game("audit 1")["modifier"] == 4 + 4 + 3
    assert "forty" not in await everything_in(server, channel) + game.text("export --format jsonl --view gm")


@on_discord
async def test_a_seats_file_changes_only_its_own_character(server, game):
    gm, one, channel = await in_pathfinder(server, game)
    assert labels(said(await one.slash(channel, "sheet", file=build(), who="Bo"))) == []
    await one.click(said(await one.slash(channel, "sheet", file=build("Bo"))), label="Save the sheet")
    assert (level(game, "Ida"), level(game, "Bo")) == (3, 1)
    await gm.click(said(await gm.slash(channel, "sheet", file=build(level=5), who="Bo")), label="Save the sheet")
    assert (level(game, "Ida"), level(game, "Bo")) == (3, 5)
    preview = said(await one.slash(channel, "sheet", file=build(level=9)))
    await gm.slash(channel, "seat", member=one)
    assert "no seat" in said(await one.click(preview, label="Save the sheet")).content and level(game, "Ida") == 3


@on_discord
async def test_a_file_in_a_private_thread_waits_for_publish(server, game):
    _, one, _ = await in_pathfinder(server, game)
    thread = await server.private_thread()
    preview = said(await one.slash(thread, "sheet", file=build()))
    assert "This thread is private" in preview.content and (level(game, "Ida"), server.posts()) == (1, [])
    await one.click(preview, label="Publish")
    assert server.last.content.startswith("Ida's sheet:")
    assert str(thread.id) not in game.text("export --format jsonl --view players")


@on_discord
async def test_a_file_that_cannot_be_read_is_refused_with_its_cause(server, game, monkeypatch):
    _, one, channel = await in_pathfinder(server, game)
    for file in (("photo.png", b"\x89PNG\r\n\x1a\n\0\0"), ("cut.json", build()[1][:50]), ("..", b"")):
        refusal = said(await one.slash(channel, "sheet", file=file))
        assert labels(refusal) == [] and "\n- " in refusal.content and "can't handle" not in refusal.content
        assert "/tmp" not in refusal.content and "/dev" not in refusal.content
    preview = said(await one.slash(channel, "sheet", file=build()))
    server.env.backend.cdn._blobs.clear()
    assert "no longer has that file" in said(await one.click(preview, label="Save the sheet")).content
    monkeypatch.setattr(sheets, "MAX_BYTES", 10)
    assert "is over" in said(await one.slash(channel, "sheet", file=build())).content
    game("rules set players-roll=off")
    assert "players-roll is off" in said(await one.slash(channel, "sheet", file=build())).content


@on_discord
async def test_a_sheet_shows_its_bonuses_but_never_a_monsters_to_a_player(server, game):
    gm, one, channel = await seated(server, game, "effect add Mira bless")
    sheet = said(await one.slash(channel, "sheet")).content
    assert sheet.startswith("**Mira**, level 1, AC 15") and "stealth +7" in sheet and "**bless:**" in sheet
    assert "rapier +40 +1d4 (d8 + 4 piercing)" in sheet
    assert "is the GM's" in said(await one.slash(channel, "sheet", who="Goblin")).content
    assert "scimitar" in said(await gm.slash(channel, "sheet", who="Goblin")).content
    game("character set Mira " + " ".join(f"--skill '{'old ' * 10}lore{each}=1'" for each in range(60)))
    long = said(await one.slash(channel, "sheet")).message
    assert long.content.endswith("…") and b"lore59" in await long.attachments[0].read()
