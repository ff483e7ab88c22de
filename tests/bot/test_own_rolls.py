"""Players who roll from their own sheets."""

import asyncio

from bot import tables
from bot.tables import RETRY_SECONDS
from tests.bot.server import labels, on_discord, said
from tests.bot.test_private_threads import published
from tests.bot.test_replies import verdicts

KEEP = (
    "new Keep Mira Bo --rules 5e",
    "character set Mira --skill stealth=7 --attack rapier=40 --damage 'rapier=1d8+4 piercing' --ac 15",
    "character set Mira --damage 'fireball=8d6 fire dex 15' --attack 'dagger +1=6'",
    "character add Goblin --npc --met --ac 13 --attack scimitar=40 --damage scimitar=1d6",
    "character add Lurker --npc --attack claw=3 --damage 'breath=2d6 con 77'",
    "session start",
)


async def seated(server, game, *commands):
    game(*KEEP, *commands)
    await server.bind("Keep", one="Mira", two="Bo")
    return server.gm, server.one, server.channel


@on_discord
async def test_an_own_roll_is_witnessed_by_the_post_of_its_call(server, any_game):
    game = any_game
    gm, one, channel = await seated(server, game, "points grant Mira")
    assert (await one.slash(channel, "check", what="stealth", heroic=True, mod="2")).response is None
    call, result = server.posts()
    assert call.content.startswith("-# #1 is called: Mira, stealth: d20 + 9") and labels(call) == []
    assert "**#1** Mira, stealth" in result.content and "witnessed" in result.content
    assert verdicts(game, call, ("1+heroic", call)) == ["confirmed"] and server.pinged() == set()

    form = await one.click(result, label="Set the DC and task")
    assert "Only the GM" in said(await one.submit_modal(form, {"dc": "1"})).content
    await gm.submit_modal(await gm.click(result, label="Set the DC and task"), {"dc": "easy"})
    assert "The GM gives #1 its DC" in server.last.content and labels(server.posts()[1]) == []
    await gm.submit_modal(await gm.click(server.last, label="Name the task"), {"task": "the gate"})
    assert (game("audit 1")["dc"], game("audit 1")["task"], labels(server.last)) == (10, "the gate", ["Audit"])
    assert verdicts(game, call, ("1+heroic", call)) == ["confirmed"]


@on_discord
async def test_every_kind_of_roll_by_its_command_and_by_its_name(server, game):
    gm, one, channel = await seated(server, game)
    typed = [
        ("save", {"what": "wis"}, "save", "wis", 0),
        ("damage", {"what": "5"}, "damage", None, 0),
        ("r", {"dice": "Stealth"}, "check", "dex", 7),
        ("r", {"dice": "sleight of hand +2 -1 adv"}, "check", "dex", 1),
        ("r", {"dice": "Dexterity save"}, "save", "dex", 0),
        ("r", {"dice": "death"}, "save", None, 0),
        ("r", {"dice": "dagger +1"}, "attack", None, 6),
        ("r", {"dice": "dagger +1+2"}, "attack", None, 8),
        ("r", {"dice": "fireball"}, "damage", None, 0),
        ("initiative", {"mod": "3"}, "initiative", "dex", 3),
    ]
    for number, (name, options, *expected) in enumerate(typed, 1):
        assert (await one.slash(channel, name, **options)).response is None, options
        roll = game(f"audit {number}")
        assert [roll["kind"], roll["ability"], roll["modifier"], roll["own"]] == [*expected, True], options
        assert roll["origin"] == ("witnessed" if roll["dice"] else "none")
    assert len(game("audit 4")["dice"]) == 2
    assert "did you mean stealth" in said(await one.slash(channel, "r", dice="stelth")).content
    assert "say whom" in said(await gm.slash(channel, "r", dice="stealth")).content
    assert "Goblin, scimitar" in said(await gm.slash(channel, "r", dice="scimitar", who="Goblin")).content
    await one.slash(channel, "r", dice="fire=2d6")
    assert "Mira, fire" in server.last.content and game("verify")["problems"] == []


@on_discord
async def test_a_seat_gives_no_ruling_and_rolls_for_nobody_else(server, game):
    _, one, channel = await seated(server, game)
    for more in ({"dc": "5"}, {"secret": True}, {"passive": True}, {"npc": True}, {"helper": "Bo"}):
        assert "Only the GM" in said(await one.slash(channel, "check", what="stealth", **more)).content
    refused = [
        ("check", {"what": "stealth", "dice": "20"}, "may not type in real dice"),
        ("check", {"what": "stealth", "heroic": True}, "has 0 inspiration"),
        ("initiative", {"who": "Bo"}, "only for its own"),
        ("effect add", {"name": "bless", "who": "Bo"}, "only for its own"),
        ("attack", {"what": "rapier", "target": "Lurker"}, 'no character "Lurker"'),
        ("points grant", {"who": "Mira"}, "Only the GM"),
    ]
    for name, options, words in refused:
        assert words in said(await one.slash(channel, name, **options)).content
    assert server.posts() == []
    assert "no seat" in said(await server.bystander.slash(channel, "save", what="dex")).content
    game("rules set players-roll=off")
    refusal = said(await one.slash(channel, "r", dice="stealth")).content
    assert "players-roll is off" in refusal and "`/try`" in refusal


@on_discord
async def test_an_own_roll_is_finished_after_an_outage_or_a_crash(server, game, monkeypatch):
    _, one, channel = await seated(server, game, "points grant Mira")
    server.env.inject_error("POST", f"/channels/{channel.id}/messages", status=403, code=50013)
    assert "will be posted later" in said(await one.slash(channel, "save", what="dex")).content
    assert game("audit 1")["status"] == "open"
    await server.wait(RETRY_SECONDS + 1)
    assert verdicts(game, server.posts()[0], ("1", server.posts()[0])) == ["confirmed"]

    def crash(*_):
        raise asyncio.CancelledError

    with monkeypatch.context() as patch:
        patch.setattr(tables, "roll_posted_calls", crash)
        await one.slash(channel, "save", what="con", heroic=True)
        await server.stop()
    call = server.last
    await server.start()
    assert verdicts(game, call, ("2+heroic", call)) == ["confirmed"] and len(server.posts()) == 4


@on_discord
async def test_a_call_that_can_no_longer_be_rolled_as_asked_waits(server, game, monkeypatch):
    _, one, channel = await seated(server, game, "points grant Mira")

    def too_late(*arguments, roll=tables.roll_posted_calls):
        if game("audit 1")["status"] == "open" and game("state")["characters"]["Mira"]["points"]:
            game("points remove Mira")
        return roll(*arguments)

    monkeypatch.setattr(tables, "roll_posted_calls", too_late)
    answer = said(await one.slash(channel, "save", what="con", heroic=True))
    assert "could not be rolled" in answer.content
    await one.click(answer, label="Roll")
    assert "**#1** Mira" in server.last.content


@on_discord
async def test_a_refused_player_asks_and_the_gm_allows_it_in_one_press(server, game):
    gm, one, channel = await seated(server, game)
    await one.slash(channel, "r", dice="stealth")
    refusal = said(await one.slash(channel, "check", what="stealth", task="the gate", how="barefoot"))
    assert refusal.content.startswith("That result stands.") and labels(refusal) == ["Ask to try again"]
    await server.start()
    await one.click(refusal, label="Ask to try again")
    ask = server.last
    assert ask.content == f"Mira asks to try again after #1: barefoot\n<@{gm.id}>"
    assert "Allow another try" in labels(said(await gm.slash(channel, "status")))
    assert "Only the GM" in said(await one.click(ask, label="Allow another try")).content
    await gm.click(ask, label="Allow another try")
    call = server.last
    assert call.content.startswith("#2 is called: Mira, stealth, the gate") and one.id in server.pinged()
    reply = await one.send(channel, "roll", reply_to=call)
    assert verdicts(game, call, ("2", reply)) == ["confirmed"]


@on_discord
async def test_a_player_adds_to_the_gms_call_and_gets_a_new_fingerprint(server, game):
    gm, one, channel = await seated(server, game)
    await gm.slash(channel, "call", who="Mira", what="stealth", dc="77", hide_dc=True)
    assert "only for its own" in said(await server.two.slash(channel, "adjust", roll=1, mod="9")).content
    await one.slash(channel, "adjust", roll=1, advantage=True, mod="cloak=2")
    call = server.last
    assert call.content.startswith("Mira adds advantage and cloak +2 to #1") and labels(call) == ["Roll"]
    reply = await one.send(channel, "roll", reply_to=call)
    assert verdicts(game, call, ("1", reply)) == ["confirmed"]
    assert [labels(each) for each in server.posts()[:2]] == [[], []]


@on_discord
async def test_own_play_in_a_private_thread_asks_first(server, game):
    _, one, _ = await seated(server, game)
    thread = await server.private_thread()
    assert "witnessed" in await published(server, game, one, one.slash(thread, "r", dice="stealth +1 adv"))
    assert (game("audit 1")["modifier"], len(game("audit 1")["dice"])) == (8, 2)
    refusal = said(await one.slash(thread, "check", what="stealth"))
    assert "asks to try again" in await published(server, game, one, one.click(refusal, label="Ask to try again"))
    assert "gets bless" in await published(server, game, one, one.slash(thread, "effect add", name="bless"))
    form = await one.click(said(await one.slash(thread, "audit", roll=1)), label="Appeal")
    assert "appeals #1: unfair" in await published(server, game, one, one.submit_modal(form, {"why": "unfair"}))
    assert str(thread.id) not in game.text("export --format jsonl --view players")


@on_discord
async def test_a_hit_has_a_button_for_its_damage_until_that_is_rolled(server, game):
    gm, one, channel = await seated(server, game, "effect add Mira sure --on attack --floor 2")
    game("attack Mira rapier --target Goblin --dice 9")
    await server.wait()
    hit = server.last
    assert labels(hit)[0] == "Damage" and "13" not in hit.content
    assert "only for its own" in said(await server.two.click(hit, label="Damage")).content
    await one.click(hit, label="Damage")
    damage = game("audit 2")
    assert (damage["attack"], damage["target"], damage["origin"]) == (1, "Goblin", "witnessed")
    assert "Damage" not in labels(server.posts()[0])
    game("void 2 --why slip")
    await server.wait()
    assert "Damage" in labels(server.posts()[0])

    answer = said(await gm.slash(channel, "attack", who="Goblin", what="scimitar", target="Mira", dice="9"))
    assert (labels(answer), labels(server.last)) == (["Damage"], ["Audit"])
    await gm.click(answer, label="Damage")
    assert "deals its damage once" in said(await gm.click(answer, label="Damage")).content
    assert game("audit 4")["attack"] == 3
    await gm.slash(channel, "attack", who="Mira", what="rapier", dc="99", dice="9")
    assert "Damage" not in labels(server.last)


@on_discord
async def test_the_save_that_damage_allows_takes_the_gm_one_press(server, game):
    gm, one, channel = await seated(server, game)
    await one.slash(channel, "damage", what="fireball", target="Goblin, Bo")
    damage = server.last
    assert "Only the GM" in said(await one.click(damage, label="Make them save")).content
    for _ in range(2):
        await gm.click(damage, label="Make them save")
    saves = [game(f"audit {each}") for each in (2, 3)]
    assert [each["character"] for each in saves] == ["Goblin", "Bo"]
    assert {(each["ability"], each["dc"]) for each in saves} == {("dex", 15)}
    assert game.refused("audit 4") == "unknown_name"

    answer = said(await gm.slash(channel, "damage", who="Lurker", what="breath"))
    assert labels(server.last) == ["Audit"]
    await gm.submit_modal(await gm.click(answer, label="Choose who saves"), {"who": "party"})
    assert [labels(each) for each in server.posts()[-2:]] == [["Roll"], ["Roll"]]
    assert game("audit 5")["dc"] == 77 and "DC 77" not in "".join(server.texts())

    before = server.texts()
    answer = said(await gm.slash(channel, "damage", who="Lurker", what="breath", target="Bo", secret=True))
    await gm.click(answer, label="Make them save")
    assert game("audit 8")["secret"] and server.texts() == before


@on_discord
async def test_an_effect_gives_its_button_for_as_long_as_it_stands(server, game):
    gm, one, channel = await seated(server, game, "points grant Mira")
    await one.slash(channel, "effect add", name="bardic inspiration")
    names = [f"{'lucky ' * 15}{each}" for each in "abcd"]
    for name in names:
        await one.slash(channel, "effect add", name=name, reroll="always")
    await one.slash(channel, "save", what="wis")
    first = server.last
    assert len(labels(first)) == 8 and "+1d6 from bardic inspiration" in labels(first)
    server.env.inject_error("PATCH", "/channels/*/messages/*")
    await one.click(first, label="+1d6 from bardic inspiration")
    assert "#1 is boosted" in server.last.content and "uses up bardic inspiration" in server.last.content
    assert "has changed since" in said(await one.click(first, label="+1d6 from bardic inspiration")).content
    boosted = len(server.posts()) - 1
    for name in names[:-1]:
        await one.slash(channel, "effect end", name=name)
    [reroll] = [each for each in labels(server.posts()[boosted]) if each.startswith("Reroll with")]
    await one.click(server.posts()[boosted], label=reroll)
    assert f"for free ({names[-1]})" in server.last.content

    await gm.slash(channel, "effect add", who="Goblin", name="dark pact", boost="d4")
    answer = said(await gm.slash(channel, "save", who="Goblin", what="wis"))
    await gm.click(answer, label="+1d4 from dark pact")
    assert "#2 is boosted" in server.last.content
    assert "pact" not in str([(each.content, labels(each)) for each in server.posts()])


@on_discord
async def test_open_buttons_follow_the_points(server, game):
    gm, _, channel = await seated(server, game)
    await gm.slash(channel, "check", who="Mira", what="history", dc="30")
    await gm.slash(channel, "call", who="Mira", what="arcana")
    await gm.slash(channel, "call", who="Bo", what="arcana")

    def offered():
        return [[label for label in labels(post) if "inspiration" in label] for post in server.posts()[:3]]

    assert offered() == [[], [], []]
    await gm.slash(channel, "points grant", who="Mira", why="a fine speech")
    assert offered() == [["Reroll for inspiration"], ["Spend inspiration for advantage"], []]
    game("points remove Mira", "points grant Bo")
    await server.wait()
    assert offered() == [[], [], ["Spend inspiration for advantage"]]
    await server.two.click(server.posts()[2], label="Spend inspiration for advantage")
    assert len(game("audit 3")["dice"]) == 2


@on_discord
async def test_a_sheets_names_complete_and_no_secret_one_does(server, game):
    gm, one, channel = await seated(server, game, "effect add Mira bless", "effect add Goblin pact --mod 1")

    async def offered(member, command, option, typed="", **filled):
        return [each["value"] for each in await member.autocomplete(channel, command, option, typed, **filled)]

    assert sorted(await offered(one, "attack", "what")) == ["dagger +1", "rapier"]
    assert sorted(await offered(one, "damage", "what")) == ["fireball", "rapier"]
    assert await offered(one, "attack", "target") == ["Goblin", "Bo", "Mira"]
    assert await offered(one, "damage", "target", "Goblin,b") == ["Goblin,Bo"]
    assert await offered(one, "effect end", "name") == await offered(one, "save", "without") == ["bless"]
    assert await offered(one, "effect add", "name", "gui") == ["guidance"]
    assert await offered(one, "check", "who") == ["Mira"]
    for who in ("Goblin", "Lurker"):
        assert await offered(one, "effect end", "name", who=who) == await offered(one, "damage", "what", who=who) == []
        assert not {"scimitar", "claw"} & set(await offered(one, "attack", "what", "c", who=who))
    assert await offered(gm, "attack", "what", who="Lurker") == ["claw"]
    assert await offered(gm, "attack", "target", who="Lurker") == ["Bo", "Mira", "Lurker", "Goblin"]


@on_discord
async def test_a_named_number_is_set_for_a_roll_and_shown_on_the_sheet(server, game):
    gm, one, channel = await seated(server, game)
    await one.slash(channel, "attack", what="rapier", **{"with": "crit=2"})
    assert game("audit 1")["numbers"] == [{"name": "crit", "value": 2, "source": "the call"}]
    await gm.slash(channel, "amend", roll=1, why="slip", **{"with": "crit=19"})
    assert game("audit 1")["numbers"] == [{"name": "crit", "value": 19, "source": "an amendment"}]
    assert "crit 20" in said(await one.slash(channel, "sheet")).content
