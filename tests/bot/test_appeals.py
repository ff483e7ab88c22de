"""Appeals, from the player's question to the GM's ruling."""

from tests.bot.server import everything_in, labels, on_discord, said
from tests.bot.test_own_rolls import seated

RULINGS = ["Uphold", "Reject", "Reject with a reason"]
ROLLED = "check Mira stealth --dc 15 --dice 6"


def statuses(game):
    return [each["status"] for each in game("audit 1")["appeals"]]


@on_discord
async def test_an_appeal_from_the_audit_is_upheld_in_one_press_even_weeks_later(server, game):
    gm, one, channel = await seated(server, game, ROLLED, "session end")
    assert labels(said(await server.bystander.slash(channel, "audit", roll=1))) == []
    form = await one.click(said(await one.slash(channel, "audit", roll=1)), label="Appeal")
    await one.submit_modal(form, {"why": "I had the *cloak* @everyone", "mend": "Advantage, cloak=2"})
    appeal = server.last
    assert appeal.content.startswith(r"Mira appeals #1, and asks for advantage and cloak +2: I had the \*cloak\*")
    assert (labels(appeal), server.pinged()) == (RULINGS, {gm.id})
    assert "I had the" in said(await gm.slash(channel, "status")).content
    assert "Only the GM" in said(await one.click(appeal, label="Uphold")).content
    await server.start()
    await gm.click(appeal, label="Uphold")
    assert server.last.content.startswith("The GM upholds the appeal on #1\n#1 is amended")
    assert (statuses(game), game("audit 1")["outcome"]) == (["upheld"], "success")

    def its_buttons():
        return next(labels(post) for post in server.posts() if post.id == appeal.id)

    assert its_buttons() == []
    await gm.slash(channel, "undo")
    assert (statuses(game), its_buttons()) == (["open"], RULINGS)


@on_discord
async def test_each_button_rules_on_its_own_appeal_once(server, game):
    gm, one, channel = await seated(server, game, ROLLED, "check Bo history --secret")
    assert "no roll" in said(await one.slash(channel, "appeal", roll=2, why="hm")).content.lower()
    for member, why in ((one, "first"), (server.two, "second"), (one, "third")):
        await member.slash(channel, "appeal", roll=1, why=why)
    first, second, third = server.posts()
    assert second.content.startswith("Bo appeals #1: second")
    server.env.inject_error("PATCH", "/channels/*/messages/*")
    await gm.click(second, label="Reject")
    assert server.last.content == "The GM rejects the appeal on #1: the roll stands"
    assert "no such open appeal" in said(await gm.click(second, label="Uphold")).content
    await gm.submit_modal(await gm.click(third, label="Reject with a reason"), {"why": "it was dark"})
    assert statuses(game) == ["open", "rejected", "rejected"] and server.last.content.endswith("it was dark")
    assert "`/amend`" in said(await gm.click(first, label="Uphold")).content


@on_discord
async def test_the_erased_words_of_an_appeal_and_its_ruling_leave_the_channel(server, any_game):
    game = any_game
    gm, one, channel = await seated(server, game, ROLLED)
    await one.slash(channel, "appeal", roll=1, why="a private matter")
    await one.slash(channel, "appeal", roll=1, why="another private one", advantage=True)
    await gm.slash(channel, "reject", roll=1, why="a private answer")
    await gm.slash(channel, "session end")
    assert (await everything_in(server, channel)).count("private") >= 6
    ruled, waiting = game("audit 1")["appeals"]
    await server.stop()
    game(*(f"erase {each} --why asked --yes" for each in (ruled["event"], ruled["ruling_event"], waiting["event"])))
    await server.start()
    assert "private" not in await everything_in(server, channel)
    assert "private" not in said(await gm.slash(channel, "status")).content
    await gm.click(server.posts()[1], label="Uphold")
    assert statuses(game) == ["rejected", "upheld"]
