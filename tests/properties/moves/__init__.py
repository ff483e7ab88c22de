"""What a random GM might type next: mostly sensible, and sometimes against the rules."""

from dataclasses import dataclass, field

from domain.catalogue import COMMANDS, DECLARATIONS
from domain.rulebooks import rulebook_of
from domain.rulebooks.rulebook import SWITCHES
from tests import answers
from tests.properties.hidden import SECRET_MARK, Hidden, chosen, secret_word
from tests.properties.moves import combat, numbers, rolls, seats
from tests.properties.moves.names import PARTY, SCENES, SKILLS, TASKS
from tests.rulebooks import EVERY_RULEBOOK, text_of

WEIGHTS = {
    "check": 30,
    "save": 4,
    "attack": 9,
    "team": 4,
    "group": 5,
    "contest": 6,
    "settle": 3,
    "call": 9,
    "roll": 8,
    "dice": 3,
    "initiative": 5,
    "boost": 7,
    "rules load": 0.5,
    "reroll": 9,
    "deal": 4,
    "collect": 4,
    "change": 9,
    "scene": 3,
    "note": 3,
    "star": 4,
    "session summary": 1.5,
    "erase": 2,
    "reveal": 4,
    "amend": 14,
    "void": 4,
    "undo": 14,
    "rules set": 3,
    "points grant": 4,
    "points remove": 1,
    "session start": 2,
    "character set": 3,
    "character add": 1,
    "character rename": 1,
    "character merge": 1.5,
    "character retire": 0.5,
    "character recall": 1,
    "session end": 1.5,
    "session title": 0.5,
    "rules pair": 0.5,
    "rename": 0.3,
    "character import": 0.3,
    **combat.WEIGHTS,
    **seats.WEIGHTS,
}

FOLLOWED_BY = {"attack": "damage", "call": "roll", "ask-again": "allow", "appeal": "uphold", "initiative": "fight next"}
FOLLOWED_BY |= dict.fromkeys(("amend", "character merge", "uphold", "fight next", "fight end", "scene", "star"), "undo")


@dataclass
class Move:
    name: str
    fields: dict = field(default_factory=dict)
    private: bool = False
    """It makes or changes a roll that must never be revealed, because it holds Hidden values."""
    from_a_seat: bool = False

    def values(self, variant=0):
        return {name: chosen(value, variant) for name, value in self.fields.items()}

    def command(self, variant=0):
        return COMMANDS[self.name](**self.values(variant))

    def play(self, scope, variant=0):
        command = self.command(variant)
        return answers.play_from(seats.SEAT, scope, command) if self.from_a_seat else answers.play(scope, command)


class Moves(rolls.RollMoves, combat.CombatMoves, seats.SeatMoves):
    """Draws moves, and remembers from their answers who and what there is to name."""

    def __init__(self, random, rulebook, keeps_secrets=False):
        self.random, self.rulebook, self.book = random, rulebook, rulebook_of(text_of(rulebook))
        self.keeps_secrets, self.last = keeps_secrets, ""
        self.notes, self.is_ogre_merged = [], False
        self.retries, self.appealed, self.remarks, self.holds_an_ac = [], [], [], set()
        self.may_be_fighting, self.fallen, self.last_effect = False, {}, {"who": "party", "name": "charm"}
        self.people, self.rolls, self.private, self.position = [*PARTY, "Ogre"], {}, set(), 1

    def opening(self):
        yield Move("new", {"name": "Chance", "characters": PARTY, "rules": text_of(self.rulebook)})
        ogre = Move("character add", {"name": "Ogre", "npc": True, "met": True, **self.sheet(npc=True)})
        ogre.fields |= numbers.numbers_for(self, ogre)
        yield ogre
        for name in PARTY[:3]:
            yield Move("character set", {"name": name, "player": (name != "Ash" and "Pat") or None, **self.sheet()})
        for skill in SKILLS if "ability" in self.book.sheet else ():
            yield Move("rules pair", {"skill": skill, "ability": "dex"})
        if self.maybe(0.8):
            yield Move("rules set", {"switches": ("players-roll=on",)})
        for name in PARTY if self.book.check.boost else ():
            yield Move("points grant", {"name": name, "amount": 3})
        if self.maybe(0.7) and self.book.points.most != 0:
            yield Move("rules set", {"switches": ("heroic-points=on", "deal=session")[: 1 + self.book.check.is_d20]})

    def next(self):
        (name,) = self.random.choices(list(WEIGHTS), list(WEIGHTS.values()))
        if self.last in FOLLOWED_BY and self.maybe(0.25):
            name = FOLLOWED_BY[self.last]
        if name.startswith("fight ") and not self.may_be_fighting and "initiative" in self.book.rolls:
            name = "initiative"
        move = Move(name)
        move.fields |= getattr(self, name.replace(" ", "_").replace("-", "_"))(move)
        move.fields |= numbers.numbers_for(self, move)
        if self.maybe(seats.FROM_A_SEAT.get(name, 0)):
            move.fields, move.from_a_seat = self.as_a_player(move, DECLARATIONS[name].seat), True
        return move

    def learn(self, move, answer):
        self.position, self.last = answer["position"], move.name
        if move.name in ("note", "session summary"):
            self.notes.append(self.position)
        if move.name in ("initiative", "fight end", "scene"):
            self.may_be_fighting = move.name == "initiative" or self.maybe(0.2)
        if move.name == "fight down":
            self.fallen = move.fields
        if move.name == "effect add":
            self.last_effect = move.fields
        if move.name == "appeal":
            self.appealed.append(move.fields["id"])
        if move.name in ("appeal", "reject"):
            self.remarks.append(self.position)
        if move.name == "ask-again":
            self.retries.append((self.position, move.fields))
        if move.name == "character merge":
            self.is_ogre_merged |= any(str(each).startswith("Ogre") for each in move.fields.values())
        if move.name == "rules load":
            self.book = rulebook_of(move.fields["rules"])
        for roll in (*answer.get("rolls", [answer]), *answer.get("members", ())) if "kind" in answer else ():
            self.rolls[roll["id"]] = roll
            if roll["target"] and roll["hide_dc"]:
                self.holds_an_ac.add(roll["id"])
            if move.private:
                self.private.add(roll["id"])
        if move.name == "character add":
            self.people += [name for name in answer["characters"] if name not in self.people]
        if move.name == "character rename":
            self.people[self.people.index(move.fields["old"])] = move.fields["new"]

    def erase(self, move):
        remarks = self.notes + self.remarks
        named = {"event": self.pick(remarks)} if remarks and self.maybe(0.7) else {"player": "Pat"}
        if self.maybe(0.2):
            named = self.pick(({}, named)) | {"earlier": True}
        return {**named, "why": "asked", "yes": self.maybe(0.9)}

    def maybe(self, chance):
        return self.random.random() < chance

    def pick(self, choices):
        return self.random.choice(list(choices))

    def sometimes(self, chance, **fields):
        return fields if self.maybe(chance) else {}

    def who(self):
        return "Nobody" if self.maybe(0.01) else self.pick(self.people)

    def shortened(self, name):
        return name.split()[0].lower() if self.maybe(0.1) else name

    def rollers(self):
        return self.pick(("party", ",".join(map(self.shortened, self.several()))))

    def several(self):
        return self.random.sample(self.people, self.random.randint(2, 3))

    def what(self):
        return self.pick((*SKILLS, "str", "none/climb") if "ability" in self.book.sheet else SKILLS)

    def threat(self):
        return self.pick(("con", "con", *list(self.book.saves)[-2:])) if "ability" in self.book.sheet else "climb"

    def task(self):
        return self.pick(self.pick(TASKS.values()))

    def dc(self, hidden=False):
        dc = self.random.randint(*((5, 20) if self.book.check.is_d20 else (0, 4)))
        return Hidden(dc, dc + self.pick((-2, -1, 1, 2))) if hidden else dc

    def faces(self, sizes, hidden=False):
        def draw():
            return ",".join(str(self.random.randint(1, sides + self.maybe(0.02))) for sides in sizes)

        return Hidden(draw(), draw()) if hidden else draw()

    def other_faces(self, count, hidden):
        """Faces that fit the dice of any game without a d20, and set off no explosion."""
        return self.faces([1 if self.book.name == "fate" else 3] * (count or self.random.randint(1, 3)), hidden)

    def faces_like(self, roll, hidden):
        count = max(len(roll.get("dice", ())), 1)
        if not self.book.check.is_d20:
            return self.other_faces(count, hidden)
        return self.faces([20] * self.pick((count, count, 1)), hidden)

    def sheet(self, npc=False):
        base, number = 10 * (self.book.ability_scale.are == "scores"), self.random.randint
        scale, ability, skill = self.book.skill_scale, number(0, 3), number(0, 3)
        ratings = {"percentages": (5, 30, 55, 90), "die sizes": (4, 6, 8, 12)}.get(scale.are, range(4))
        ratings = [*self.book.ranks, *ratings] if self.maybe(0.6) else ratings
        dex, skills = f"dex={base + ability}", tuple(f"{name}={ratings[skill]}" for name in SKILLS)
        if npc and "ability" in self.book.sheet:
            dex = Hidden(dex, f"dex={base + skill}")
            skills = tuple(Hidden(f"{name}={ratings[skill]}", f"{name}={ratings[ability]}") for name in SKILLS)
            skills += (Hidden(f"int/{SECRET_MARK}lore=1", f"cha/{SECRET_MARK}guile=2"),)
        elif npc:
            skills += (Hidden(f"{SECRET_MARK}lore={ratings[1]}", f"{SECRET_MARK}guile={ratings[2]}"),)
        fields = {"skill": skills} | ({"ability": (dex,)} if "ability" in self.book.sheet else {})
        fields |= self.sometimes(0.3 * ("level" in self.book.sheet), level=number(1, 9))
        fields |= self.arms(npc)
        return fields | self.sometimes(0.3 * ("focus" in self.book.sheet), focus=("dex",))

    def change(self, move):
        task = secret_word(self.pick(TASKS))
        reaches = ({}, {"all": True}, {"task": (self.task(),)}, {"task": (self.task(), task)})
        reaches += ({"check": (self.recent(move, group=None)["id"],)},)
        secrets = ({"task": (task,)}, {"secret": True, "all": True})
        if self.maybe(0.25):
            return {"why": secret_word("news")} | self.pick(secrets)
        return {"why": "time passes"} | self.pick(reaches)

    def scene(self, move):
        return {"name": self.pick(self.pick(SCENES.values()))}

    def note(self, move):
        text = {"text": secret_word("plot"), "secret": True} if self.maybe(0.5) else {"text": "It rains."}
        if self.notes and self.maybe(0.2):
            return {"text": "It pours.", "replace": self.pick(self.notes)}
        if self.maybe(0.2):
            return text | {"session": self.pick((1, 2, 3))}
        return text | self.sometimes(0.6, check=self.recent(move)["id"])

    def star(self, move):
        named = {"event": self.pick(self.notes)} if self.notes and self.maybe(0.3) else {"id": self.recent(move)["id"]}
        return named | self.sometimes(0.2, off=True)

    def session_summary(self, move):
        text = self.pick(("They *ran*.", "They hid.\n\n- in the cellar"))
        return {"text": text} | self.sometimes(0.5, session=self.pick((1, 2, 3)))

    def rules_set(self, move):
        switch = self.pick((*SWITCHES, "hide-dc"))
        value = "on" if switch == "let-it-roll" and self.maybe(0.6) else self.pick(SWITCHES[switch][:3])
        return {"switches": (f"{switch}={value}",)}

    def rules_load(self, move):
        rulebook = self.pick((self.rulebook, self.pick(EVERY_RULEBOOK)))
        return {"rules": text_of(rulebook)} | self.sometimes(0.8, clear_sheets=True)

    def rules_pair(self, move):
        return {"skill": self.pick(SKILLS), "ability": self.pick(("dex", "wis"))}

    def points_grant(self, move):
        return {"name": self.who(), "amount": self.random.randint(1, 3)}

    points_remove = points_grant

    def session_start(self, move):
        return self.sometimes(0.3, absent=(self.who(),)) | self.sometimes(0.3, title="Onward")

    def session_end(self, move):
        return self.sometimes(0.3, summary="They lived.")

    def session_title(self, move):
        return {"title": "In hindsight"}

    def rename(self, move):
        return {"name": self.pick(("Chance", "Hazard"))}

    def character_set(self, move):
        who = self.who()
        # Any name may mean the ogre by now, and his may mean a player's character, whose sheet is open.
        if self.is_ogre_merged:
            return {"name": who, **self.sheet()}
        if who.startswith("Ogre"):
            return {"name": who, **self.sheet(npc=True)}
        recast = self.pick(({"npc": True}, {"pc": True}, {"pc": True}, {"player": "Pat"}, {"player": ""}))
        return {"name": who} | (recast if self.maybe(0.3) else self.sheet())

    def character_add(self, move):
        if self.maybe(0.3):
            return {"name": "Imp", "count": 2, "npc": True} | self.sometimes(0.5, met=True) | self.sheet()
        name = self.pick(("Eir", "Finn", "Gale"))
        name = next((each for each in self.people if each.startswith(name)), name)
        return {"name": name} | self.sometimes(0.3, npc=True) | self.sheet()

    def character_import(self, move):
        return {"characters": (COMMANDS["character set"](self.people[0], **self.sheet()),)}

    def character_rename(self, move):
        old = self.pick(self.people)
        return {"old": old, "new": f"{old} II"}

    def character_merge(self, move):
        name, into = self.random.sample(self.people, 2)
        return {"name": secret_word(self.pick(("spy", "ghost"))) if self.maybe(0.3) else name, "into": into}

    def character_retire(self, move):
        return {"name": self.people[3]}

    character_recall = character_retire
