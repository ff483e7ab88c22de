"""Four evenings in a drowned abbey. Where the plot hangs on a roll, the table uses its own dice."""

from application.sample.stage import Stage
from domain.campaigns.house_rules import NewCampaign
from domain.characters.sheets import AddCharacter, SetCharacter
from domain.checks.groups import MakeContest, MakeGroupCheck
from domain.checks.initiative import RollInitiative
from domain.checks.plain_dice import RollDice
from domain.checks.rolls import CallCheck, MakeAttack, MakeCheck, MakeSave, MakeTeamCheck, RollDamage
from domain.checks.secrecy import Reveal
from domain.corrections.appeals import RaiseAppeal, Uphold
from domain.corrections.void import Void
from domain.fights.commands import EndFight, MarkDown, MarkUp, PassTurn
from domain.heroics.grants import GrantPoints
from domain.heroics.rerolls import Collect, Deal, Reroll
from domain.locks.release import Change
from domain.sessions import EnterScene
from domain.story.notes import AddNote
from domain.story.summaries import WriteSummary

PARTY = (
    AddCharacter("Mira", ("dex=3", "int=1", "cha=1"), ("dex/lockpicking=2", "dex/stealth=2", "search=1"), 2, ("dex",)),
    AddCharacter("Bo", ("str=3", "con=2", "dex=-1"), ("str/athletics=2", "climb=1"), 2, ("str",)),
    AddCharacter("Tamsin", ("int=3", "wis=2"), ("int/lore=3", "listen=1", "search=1"), 2, ("int",)),
    AddCharacter("Jinx", ("cha=3", "dex=2", "str=-1"), ("cha/persuasion=2", "wis/insight=1", "stealth=1"), 2, ("cha",)),
)
SEXTON, EEL = "The Sexton", "The Eel"


def prepare(stage: Stage, name: str) -> None:
    stage.do(NewCampaign(name))
    for character in PARTY:
        stage.do(character)


def low_tide(stage: Stage) -> None:
    stage.evening("Low Tide")
    stage.do(EnterScene("The Eel and Lantern"))
    stage.note("For three nights a bell has rung under Saltmere bay, and each night someone has walked into the sea.")
    stage.tell(
        MakeCheck("Jinx", "persuasion", dc=12, task="the ferryman's price", how="swears that they are pilgrims"),
        "He rows them out for nothing, and won't meet their eyes.",
        "He wants Bo's boots as well as the fare. Bo goes on in his socks.",
    )
    stage.tell(
        MakeCheck("Tamsin", "lore", dc=13, task="the abbey's history"),
        "The monks sank their own abbey, to keep the bell quiet.",
        "Tamsin is sure that it was a lighthouse.",
    )
    stage.do(EnterScene("The abbey gate"))
    stage.note("The tide draws back from a stair of black weed. They have six hours.")
    stage.roll(MakeCheck("Tamsin", "listen", dc="footsteps"))
    gate = stage.roll(MakeCheck("Mira", "lockpicking", dc=15, task="sea gate", dice=(4,)))
    stage.do(AddNote("Bo offers his shoulder, but the result stands. Mira asks for one more second.", gate.id))
    stage.sights["reroll"] = stage.star(Reroll(gate.id, dice=(13,))).id
    stage.do(EnterScene("The cloister"))
    sneak = MakeGroupCheck(("party", "stealth"), dc=11, task="slip past the drowned monks", dice=("14/3/6/2",))
    stage.sights["group"] = stage.roll(sneak).id
    stage.note("Bo finds the only dry twig under the sea. Six hoods turn.")
    stage.roll(MakeAttack("Bo", "str", dc=12, dice=(16,)))
    stage.roll(RollDice("Bo", "1d10+3", for_="boathook damage"))
    stage.roll(MakeSave("Jinx", "paralysis", dc=11))
    stage.roll(MakeAttack("Mira", "dex", dc=12, advantage=True))
    stage.note("The monks fall apart like wet bread. One of them was carrying a ring of keys, with one key missing.")
    stage.do(GrantPoints("Tamsin", why="sang the monks their own vespers, to hold them still"))
    stage.do(
        WriteSummary(
            "A bell rings under Saltmere bay, and villagers walk into the sea to answer it. The party rowed out at low "
            "tide, and Mira opened the abbey's **sea gate** at the second try.\n\nIn the cloister the drowned monks "
            "heard Bo coming. One of them carried a ring of keys, *with one key missing*."
        )
    )


def _the_eel(stage: Stage) -> None:
    stage.do(AddCharacter(EEL, npc=True, met=True, ac=14, attack=("none/bite=4",), damage=("bite=2d6+1",)))
    stage.do(RollInitiative(("Mira", "Bo", "Jinx", EEL), dice=("11/6/9/18",)))
    stage.roll(MakeAttack(EEL, "bite", dc=13, target="Mira", dice=(15,)))
    stage.roll(RollDamage(EEL, dice=(1, 2)))
    stab = stage.roll(MakeAttack("Mira", "dex", target=EEL, dice=(13,)))
    stage.roll(RollDamage("Mira", "1d6+3", attack=stab.id, dice=(4,)))
    stage.roll(MakeCheck("Jinx", "persuasion", dc=18, task="reason with the eel", disadvantage=True, dice=(19, 1)))
    stage.roll(MakeAttack("Bo", "str", target=EEL, dice=(5,)))
    stage.do(PassTurn(round=True))
    stage.roll(MakeAttack(EEL, "bite", dc=12, target="Jinx", dice=(17,)))
    stage.roll(RollDamage(EEL, dice=(6, 5)))
    stage.do(MarkDown("Jinx"))
    stage.roll(MakeAttack("Mira", "dex", target=EEL, dice=(7,)))
    blow = stage.star(MakeAttack("Bo", "str", target=EEL, how="with the cauldron's lid", dice=(20,)))
    stage.do(AddNote("The lid rings. Far above them, something much bigger answers.", blow.id))
    stage.roll(RollDamage("Bo", "2d8+3", attack=blow.id, dice=(8, 6)))
    stage.do(MarkDown(EEL))
    stage.do(MarkUp("Jinx"))
    stage.do(EndFight())


def supper(stage: Stage) -> None:
    stage.evening("Supper for Forty", absent=("Tamsin",))
    stage.do(EnterScene("The refectory"))
    stage.note("Tamsin stays to copy the gravestones. The others find a table laid for forty, and the soup still warm.")
    stage.roll(MakeCheck("Mira", "listen", dc="loud-talk"))
    stage.tell(
        MakeSave("Bo", "poison", dc=13, how="has the soup"),
        "Bo says that it needs salt.",
        "Bo spends ten minutes hearing colours.",
    )
    stage.tell(
        MakeCheck("Jinx", "search", dc="poorly-hidden", task="the place cards"),
        "Three of the cards are new, and name the villagers who walked into the sea.",
        "The ink has run, but three of the cards are new.",
    )
    stage.do(EnterScene("The kitchen"))
    stage.note("The cook has been dead for two centuries. The eel in her cauldron has spent them growing.")
    _the_eel(stage)
    stage.do(EnterScene("The pantry"))
    stage.roll(MakeCheck("Mira", "listen", dc="footsteps"))
    stage.roll(MakeCheck("Mira", "lockpicking", dc=20, task="the cold room", take=20))
    stage.note("It takes an hour. Inside, three villagers are asleep on their feet, swaying in time.", starred=True)
    stage.do(
        WriteSummary(
            "The refectory was laid for forty, and the soup was still warm. In the kitchen Jinx tried to reason with a "
            "very large eel, and went down for it. **Bo ended the argument with a cauldron's lid.**\n\nThe three "
            "missing villagers are alive, asleep on their feet in the cold room."
        )
    )


def the_sexton(stage: Stage) -> None:
    stage.evening("The Sexton")
    stage.do(AddCharacter(SEXTON, ("str=4", "wis=2", "cha=2"), ("cha/deception=3", "athletics=1"), 5, npc=True))
    stage.do(EnterScene("The scriptorium"))
    stage.note("An old man is copying wet pages onto wetter ones. He says that he only keeps the place tidy.")
    stage.do(AddNote("The Sexton rings the bell himself. The missing key hangs under his habit.", secret=True))
    lie = stage.roll(MakeCheck("Jinx", "insight", dc=16, task="is the Sexton lying", secret=True, dice=(7,)))
    stage.tell(
        MakeCheck("Mira", "search", dc="secret-door", task="behind the shelves", helper=("Tamsin",), hide_dc=True),
        "A shelf swings out on a stair that climbs into the dark.",
        "Nothing, until the Sexton kindly points out the stair himself.",
    )
    stage.do(EnterScene("The broken stair"))
    wall = stage.roll(MakeCheck("Bo", "climb", dc="smooth-wall", task="tower wall", each=True, dice=(13,)))
    stage.sights["amend"] = wall.id
    stage.do(RaiseAppeal(wall.id, "I had the ferryman's rope", mod=("rope=2",)))
    stage.do(Uphold(wall.id))
    slip = stage.roll(MakeCheck("Jinx", "climb", dc=10, task="tower wall", dice=(11,)))
    stage.do(Void(slip.id, "Jinx was still downstairs, pocketing candlesticks"))
    fall = stage.roll(MakeCheck("Tamsin", "climb", dc=10, task="tower wall", dice=(2,)))
    stage.sights["deal"] = stage.star(Deal(fall.id)).id
    stage.do(AddNote("Forty feet of air, and then a hand finds a gargoyle. The GM smiles, and makes a note.", fall.id))
    stage.do(EnterScene("The ringing chamber"))
    stage.note("The Sexton is there before them, dry as a bone, with both hands on the rope.")
    stage.do(Reveal(lie.id))
    tug = stage.star(MakeContest(("Bo:athletics", f"{SEXTON}:athletics"), task="the bell rope", dice=("15/9",)))
    stage.sights["contest"] = tug.id
    stage.do(AddNote("Bo wins the rope. The Sexton lets go, steps off the ledge, and doesn't land.", tug.id))
    stage.do(
        WriteSummary(
            "The old man in the scriptorium said that he only keeps the place tidy. He lied: **the Sexton rings the "
            "bell**. Bo won the rope from him at the top of the tower.\n\nStill open:\n\n- Where did the Sexton go?\n"
            "- What does Tamsin owe for that gargoyle?"
        )
    )


def the_bell(stage: Stage) -> None:
    stage.evening("What the Bell Wants")
    stage.do(SetCharacter("Mira", skill=("lockpicking=3",), level=3))
    stage.do(EnterScene("The belfry"))
    stage.note("The tide has turned. The bell is as big as a cottage, and it is humming.")
    runes = stage.roll(MakeCheck("Tamsin", "lore", dc=14, task="runes on the bell", dice=(17,)))
    stage.roll(Collect(runes.id))
    stage.do(AddNote("The gargoyle's bill comes due: Tamsin reads the runes aloud.", runes.id))
    stage.roll(MakeSave("Bo", "magic", dc=12, heroic=True))
    stage.roll(MakeSave("Mira", "magic", dc=12))
    stage.roll(MakeCheck("Bo", "athletics", dc=20, task="unhook the clapper", dice=(9,)))
    stage.do(Change("Jinx greases the pin with six stolen candles", task=("unhook the clapper",)))
    stage.roll(MakeTeamCheck("party", "athletics", dc=20, task="unhook the clapper", mod=("wax=1d4",), dice=(20, 8, 3)))
    stage.note("The clapper drops through four floors. For the first time in three nights, the bay is quiet.")
    stage.do(EnterScene("The crypt"))
    leap = stage.witness(CallCheck("Jinx", "dex", dc=12, task="leap the flooded nave"), "heron")
    stage.sights["witnessed"] = stage.tell(leap, "Dry, and unbearable about it.", "Bo fishes Jinx out by the belt.").id
    stage.roll(MakeCheck("Tamsin", "listen", dc="whisper", secret=True))
    vault = stage.roll(MakeCheck("Mira", "lockpicking", dc=18, task="vault door", dice=(6,)))
    stage.sights["locked"] = vault.id
    stage.note("The clapper has gone through the crypt's floor. Behind the vault door, something starts to knock.")


CHAPTERS = (low_tide, supper, the_sexton, the_bell)
