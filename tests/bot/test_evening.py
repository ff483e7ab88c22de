"""Whole evenings, as the GM and the players see them."""

import pytest

from tests.bot.server import labels, on_discord, said
from tests.rulebooks import EVERY_RULEBOOK, INVENTED

MARSH = "new Marsh Ash Bryn"


@on_discord
async def test_from_a_try_to_the_end_of_the_session(server, any_game, tmp_path):
    game, gm, one, channel = any_game, server.gm, server.one, server.channel
    game(MARSH, "character set Ash --skill climb=2")
    await server.bind(one="Ash", two="Bryn")
    await gm.slash(channel, "session start", title="The ford")
    assert server.texts() == ["Session 1 starts: The ford\nA heroic point each: Ash (now 1), Bryn (now 1)"]

    assert (await one.slash(channel, "try", task="the mast", how="hand over hand")).response is None
    ask = server.last
    assert ask.content == f'Ash tries "the mast": hand over hand\n<@{gm.id}>'
    assert (labels(ask), server.pinged()) == (["Set the check", "Dismiss"], {gm.id})
    assert "Only the GM" in said(await one.click(ask, label="Set the check")).content
    form = await gm.click(ask, label="Set the check")
    said(await gm.submit_modal(form, {"what": "climb", "dc": "40", "mod": "rope=1", "task": "the mast"}))
    call = server.last
    assert call.content.startswith("#1 is called: Ash, climb, the mast: d20 + 3 vs DC 40\n")
    assert labels(call) == ["Roll", "Spend a heroic point for advantage"]
    assert server.pinged() == {gm.id, one.id}

    assert "only for its own characters" in said(await server.two.click(call, label="Roll")).content
    await server.start()
    assert (await one.click(call, label="Roll")).acknowledged
    roll, result = game("audit 1"), server.last
    assert result.content.startswith(f"**#1** Ash, climb, the mast: {roll['working']}, **{roll['verdict']}**")
    assert (roll["origin"], roll["how"]) == ("rolled", "hand over hand")
    assert labels(result) == ["Reroll for a heroic point", "Ask for a deal", "Audit"]
    assert labels(server.posts()[1]) == []
    assert "History" in said(await server.bystander.click(result, label="Audit")).content

    await one.click(result, label="Ask for a deal")
    await gm.click(server.last, label="Make the deal")
    assert "A deal turns #1" in server.last.content
    await server.two.slash(channel, "r", dice="4d6kh3+2 damage")
    assert server.last.content.startswith("**#2** Bryn, damage: 4d6kh3")
    await gm.slash(channel, "r", dice="d100")
    assert server.last.content.splitlines()[-1].startswith("**#3** GM: d100")
    assert "the mast: success (Ash)" in said(await one.slash(channel, "status")).content
    assert "- Ash: 1 d20, average" in said(await one.slash(channel, "luck")).content

    await gm.slash(channel, "session end")
    end, pinned = server.last, game("fingerprint")["fingerprint"]
    assert end.content == f"Marsh, end of session 1. Fingerprint: {pinned}"
    assert "The ford" in end.embeds[0].description
    log = tmp_path / "log.jsonl"
    log.write_bytes(await end.attachments[0].read())
    assert game(f"verify {log.as_posix()} --fingerprint {pinned}")["problems"] == []
    assert server.terminal == []


@pytest.mark.parametrize(
    ("label", "option", "told"),
    [("Situation changed", "changed", "The situation changes"), ("Overrule", "override", "the GM overrules")],
)
@on_discord
async def test_a_standing_result_offers_the_ways_past_it_even_after_a_restart(server, game, label, option, told):
    game(MARSH, "check Ash climb --task mast --dc 15 --dice 3")
    await server.bind()
    terms = {"who": "Bryn", "what": "climb", "task": "mast", "dc": "77", "hide_dc": True, "mod": "rope=2, -1"}
    refusal = said(await server.gm.slash(server.channel, "check", dice="9", **terms))
    assert refusal.content.startswith("That result stands.")
    assert (labels(refusal), server.posts()) == (["Situation changed", "Overrule"], [])
    await server.start()
    form = await server.gm.click(refusal, label=label)
    assert "= 10 vs DC 77" in said(await server.gm.submit_modal(form, {option: "a ladder"})).content
    [post] = server.texts()
    assert told in post and "a ladder" in post and "= 10 vs a hidden DC" in post


@on_discord
async def test_only_a_code_makes_a_gm_and_only_of_its_own_campaign(server, game):
    game(MARSH, "new Keep Cato")
    gm, one, channel, other = server.gm, server.one, server.channel, server.guild.create_text_channel("keep")
    assert "has no table" in said(await gm.slash(channel, "status")).content
    assert "wrong, used or too old" in said(await gm.slash(channel, "table", code="Marsh")).content
    code = server.code("Marsh")
    assert "table of **Marsh**" in said(await gm.slash(channel, "table", code=f" {code.upper()}")).content
    assert "wrong, used or too old" in said(await one.slash(other, "table", code=code)).content
    code = server.code("Keep")
    assert "another campaign's table" in said(await one.slash(channel, "table", code=code)).content
    await one.slash(other, "table", code=code)

    for member, place in ((one, channel), (gm, other)):
        for name, options in (("note", {"text": "x"}), ("seat", {"member": one}), ("table", {"close": True})):
            assert "Only the GM" in said(await member.slash(place, name, **options)).content
        assert "no seat" in said(await member.slash(place, "r", dice="d6")).content
    await gm.slash(channel, "seat", member=one, characters="Ash, Bryn")
    assert "Ash or Bryn" in said(await one.slash(channel, "r", dice="d6")).content
    assert "Only the GM" in said(await one.slash(channel, "r", dice="d6", who="Ash", secret=True)).content
    await gm.slash(channel, "seat", member=one)
    assert "no seat" in said(await one.slash(channel, "r", dice="d6", who="Ash")).content

    await gm.slash(channel, "call", who="Ash", what="climb")
    await one.slash(other, "call", who="Cato", what="swim")
    assert [len(server.posts(place)) for place in (channel, other)] == [1, 1]
    await gm.slash(channel, "table", close=True)
    await one.slash(channel, "table", code=server.code("Keep"))
    assert "another campaign" in said(await one.click(server.last, label="Roll")).content
    assert game("audit 1 --campaign Keep")["status"] == "open"


@on_discord
async def test_a_players_idle_roll_starts_no_session(server, game):
    game(MARSH, "session start", "session end")
    await server.bind(one="Ash")
    for place in (server.channel, await server.private_thread()):
        refusal = said(await server.one.slash(place, "r", dice="d6"))
        assert (refusal.content, labels(refusal)) == ("The GM hasn't started the session.\n- ask the GM", [])
    assert server.posts() == []
    await server.gm.slash(server.channel, "session start")
    await server.one.slash(server.channel, "r", dice="d6")
    assert server.last.content.startswith("**#1** Ash: d6")


@on_discord
async def test_part_of_a_name_is_refused_with_a_suggestion_that_gives_no_secret_away(server, game):
    game("new Marsh Wolfgang 'Sir Aldous'", "session start", "check 'Gnoll Chief' stealth --npc --secret")
    await server.bind(one="Aldous")
    gm, one, channel = server.gm, server.one, server.channel
    for who, meant in (("Wolf", "Wolfgang"), ("Gnoll", "Gnoll Chief")):
        assert f"did you mean {meant}?" in said(await gm.slash(channel, "attack", who=who, what="bite")).content
    assert "did you mean Sir Aldous?" in said(await one.slash(channel, "r", dice="d6", who="Ald")).content
    assert "Chief" not in said(await one.slash(channel, "r", dice="d6", who="Gnoll")).content
    assert "are both Sir Aldous" in said(await gm.slash(channel, "call", who="Sir, Aldous", what="climb")).content
    assert server.posts() == []


@on_discord
async def test_a_thread_gets_what_began_in_it_unless_the_table_could_not_read_it(server, game):
    game(MARSH, "session start")
    await server.bind(one="Ash")
    thread, private = await server.thread(), await server.private_thread()
    await server.gm.slash(thread, "call", who="Ash", what="climb", dc="10")
    game("roll 1")
    await server.wait()
    assert (len(server.posts(thread)), server.posts()) == (2, [])

    game(f"dice Bryn d6 --request-id discord:{private.id}:1")
    await server.wait()
    elsewhere = server.guild.create_text_channel("elsewhere")
    game(f"dice Ash d8 --request-id discord:{elsewhere.id}:1")
    await server.wait()
    server.env.inject_error("POST", f"/channels/{thread.id}/messages", status=403, code=50013)
    await server.one.slash(thread, "r", dice="d10")
    assert [text[:6] for text in server.texts()] == ["**#2**", "**#3**", "**#4**"]


@on_discord
async def test_users_text_pings_nobody_else_and_stays_text(server, game):
    game(MARSH, "session start")
    await server.bind(one="Ash")
    await server.one.slash(server.channel, "try", task=f"@everyone <@{server.two.id}> **x**", how="||y||\n# z")
    game(f"note '{'𝔁' * 9_000}'")
    await server.wait()
    assert server.pinged() == {server.gm.id}
    assert r"\*\*x\*\*" in server.texts()[0] and r"\|\|y\|\| \# z" in server.texts()[0]
    assert server.last.content.endswith("…") and len(server.last.content.encode("utf-16-le")) <= 4_000


@on_discord
async def test_names_complete_from_the_view_of_whoever_types(server, game):
    game(MARSH, "check Spy stealth --npc --secret --task 'the plot'", "check Ash climb --task mast --dc 5")
    game(*(f"character set Bryn --skill lore{number}=1" for number in range(26)))
    await server.bind(one="Ash")

    async def offered(member, command, option, typed=""):
        return [each["value"] for each in await member.autocomplete(server.channel, command, option, typed)]

    assert await offered(server.gm, "call", "who", "Ash,") == ["Ash,Bryn", "Ash,Spy", "Ash,party"]
    assert await offered(server.gm, "check", "what", "cli") == ["climb"]
    assert len(await offered(server.gm, "check", "what", "lore")) == 25
    assert await offered(server.one, "call", "who") == ["Ash", "Bryn", "party"]
    assert await offered(server.one, "r", "who") == ["Ash"]
    assert await offered(server.one, "try", "task") == ["mast"]


@on_discord
async def test_every_rulebook_is_played_in_its_own_words(server, game):
    for number, rulebook in enumerate(EVERY_RULEBOOK):
        rules = game(f"new Game{number} Ash --rules '{INVENTED.get(rulebook, rulebook)}'")
        game(f"character set Ash --skill luck={(rules['ranks'] or [4])[0]}", "session start")
        server.channel = server.guild.create_text_channel(f"game{number}")
        await server.bind(f"Game{number}", one="Ash")
        await server.gm.slash(server.channel, "call", who="Ash", what="luck")
        await server.one.send(server.channel, "roll", reply_to=server.last)
        roll = game("audit 1")
        assert roll["origin"] == "witnessed", rulebook
        assert roll["verdict"] in server.last.content and f"{roll['total']}" in server.last.content
        paid = [label for label in labels(server.last) if " for " in label and "deal" not in label]
        assert all(label.endswith(rules["point"]["one"]) for label in paid)
