"""What a random GM might type next: mostly sensible, and sometimes against the rules."""

from dataclasses import dataclass, field

from domain.catalogue import COMMANDS, DECLARATIONS
from domain.rulebooks import rulebook_of
from domain.rulebooks.rulebook import SWITCHES
from tests import answers
from tests.properties import combat_moves, number_moves, seat_moves
from tests.properties.hidden import SECRET_MARK, Hidden, chosen, secret_word
from tests.rulebooks import EVERY_RULEBOOK, text_of

PARTY = ("Ash", "Bryn", "Cato", "D'Arcy")
PREFIX = 2
"""So many letters tell every name from every other."""
SKILLS = ("climb", "search", "listen")
TASKS = {"gate": ("gate", "The Gate"), "ford": ("ford", "a fórd!"), "idol": ("idol",), "crypt": ("crypt",)}
SCENES = {"yard": ("yard", "the Yard"), "tower": ("tower",)}
TRAITS = ("binary", "repeatable", "repeatable", "pressure", "risky", "each", "each", "solo", "trained_only")
MODS = ("2", "mud=-1", "1d4[bless]", "bane=-d4", "item=1", "item rope=2", "status=-1", "2d4kh1!")
USUAL_DICE = {"2d6": 2, "fate": 4, "percentile": 1, "wild": 2}
FORMULAS = (
    *("2d6+3", "d20", "1d8+1d20-1", "4d6kh3", "3d6! fire", "2d6!!", "5d6>=4", "4dF+1", "d%", "2d6ro<3[cold]+1d4"),
    *("{1d8!,1d6!}kh", "(2d6+1)/2", "d20+5 adv", "2d10rr1mi3", "10-d4", "d6*10+d6 # loot", "2d00kl1", "2z10!"),
)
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
    **combat_moves.WEIGHTS,
    **seat_moves.WEIGHTS,
}

FOLLOWED_BY = {"attack": "damage", "call": "roll", "ask-again": "allow", "appeal": "uphold", "initiative": "fight next"}
FOLLOWED_BY |= dict.fromkeys(("amend", "character merge", "uphold", "fight next", "fight end", "scene", "star"), "undo")


def is_for_several(who):
    return who == "party" or "," in who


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
        return answers.play_from(seat_moves.SEAT, scope, command) if self.from_a_seat else answers.play(scope, command)


class Moves(combat_moves.CombatMoves, seat_moves.SeatMoves):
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
        ogre.fields |= number_moves.numbers_for(self, ogre)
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
        move.fields |= number_moves.numbers_for(self, move)
        if self.maybe(seat_moves.FROM_A_SEAT.get(name, 0)):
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

    def terms(self, move):
        scheme = self.book.check
        leans, uses_a_d20 = (1 if each else 0.1 for each in (scheme.has_advantage, scheme.is_d20))
        terms = self.sometimes(0.85 if scheme.needs_dc else 0.02, dc=self.dc()) | self.sometimes(0.6, task=self.task())
        terms |= self.sometimes(0.15 * leans, advantage=True) | self.sometimes(0.1 * leans, disadvantage=True)
        terms |= self.sometimes(0.25, mod=tuple(self.random.sample(MODS, 1 + self.maybe(0.3))))
        terms |= self.sometimes(0.06 * uses_a_d20, passive=True) | self.sometimes(0.06 * uses_a_d20, floor=10)
        terms |= self.sometimes(0.05 * (move.name != "attack"), show_dc=True) | self.leaving_out()
        terms |= self.sometimes(0.5, **{self.pick(TRAITS): True}) | self.sometimes(0.1, how="with care")
        terms |= self.sometimes(0.4 if self.book.approaches else 0.01, approach=self.pick(("skilled", "expertise")))
        if self.maybe(0.1):
            terms |= self.pick(({"take": 10}, {"take": 20}, {"auto": "success"}, {"also": "search"}))
        if move.name in ("save", "attack"):
            terms.pop("each", None)
        else:
            terms |= self.sometimes(0.25, override="fate") or self.sometimes(0.15, changed="time passes")
        return self.with_secrets(move, terms)

    def with_secrets(self, move, terms):
        if self.maybe(0.25):
            terms["secret"], move.private = True, self.maybe(0.6)
        elif self.maybe(0.15):
            terms["hide_dc"], move.private = True, self.maybe(0.6)
        if move.private and "dc" in terms:
            terms["dc"] = self.dc(hidden=True)
        if move.private and "secret" in terms:
            task = secret_word(self.pick(TASKS))
            # A secret roll at a task that the table knows must tell them no more than one at any other.
            task = Hidden(self.task(), task.other) if self.maybe(0.3) else task
            terms |= self.sometimes(0.7, task=task) | {"how": secret_word("way")}
            terms |= self.sometimes(0.3, mod=(Hidden(f"{SECRET_MARK}curse=-2", f"{SECRET_MARK}charm=3"),))
            terms |= dict.fromkeys(terms.keys() & {"override", "changed"}, secret_word("reason"))
        return terms

    def typed(self, move, terms):
        if self.maybe(0.5) or {"take", "auto", "passive"} & terms.keys() or is_for_several(terms["who"]):
            return None
        if not self.book.check.is_d20:
            return self.other_faces(USUAL_DICE.get(self.book.name), move.private and "secret" in terms)
        leaning = bool(terms.get("advantage") or terms.get("heroic")) != bool(terms.get("disadvantage"))
        sizes = [6] * 3 if terms.get("approach") == "expertise" else [20] * (1 + leaning)
        sizes += [4 for mod in terms.get("mod", ()) if "d4" in mod]
        return self.faces(sizes, move.private and "secret" in terms)

    def call(self, move):
        who = self.rollers() if self.maybe(0.15) else self.shortened(self.who())
        terms = self.terms(move) | {"who": who, "what": self.what()}
        if is_for_several(who) and move.name != "attack":
            terms |= self.sometimes(0.3, **{self.pick(("advantage_for", "disadvantage_for")): (self.who(),)})
        if move.name == "call":
            if self.maybe(0.1):
                return self.damage(move) | {"kind": "damage"}
            if self.maybe(0.1):
                return {"who": who, "kind": "initiative"} | self.sometimes(0.2, secret=True)
            terms |= self.sometimes(0.15, kind="attack") or self.sometimes(0.1, kind="save", what=self.threat())
            if terms.get("kind") == "attack" and not terms.get("show_dc"):
                terms |= self.aim()
        if move.private and "secret" in terms:
            terms |= self.sometimes(
                0.3 * (not is_for_several(who)), who=secret_word(self.pick(("spy", "ghost"))), npc=True
            )
            terms |= self.sometimes(0.3, what=Hidden(f"none/{SECRET_MARK}hex", f"none/{SECRET_MARK}sniffing"))
        return terms | self.sometimes(0.1, helper=(self.who(),))

    def check(self, move):
        terms = self.call(move) | self.sometimes(0.12, heroic=True)
        faces = self.typed(move, terms)
        return terms | ({"dice": (faces,)} if faces else {})

    def save(self, move):
        return self.check(move) | {"what": self.threat()}

    def team(self, move):
        return self.terms(move) | {"who": self.rollers(), "what": self.what()}

    def group(self, move):
        names = self.several()
        terms = self.terms(move) | {"members": tuple(f"{name}:{self.what()}" for name in names)}
        aim = self.pick(("advantage_for", "disadvantage_for", "heroic_for"))
        return terms | self.sometimes(0.25, **{aim: names[:1]})

    def contest(self, move):
        terms = {name: value for name, value in self.group(move).items() if name not in ("dc", "hide_dc")}
        if self.maybe(0.5):
            names = self.several()
            faces = 9 if self.book.check.is_d20 else self.other_faces(USUAL_DICE.get(self.book.name, 2), False)
            terms |= {"members": tuple(f"{name}:none/juggling" for name in names), "dice": (faces,) * len(names)}
        return terms

    def initiative(self, move):
        names = self.several()
        aim = self.pick(("advantage_for", "disadvantage_for", "heroic_for"))
        if self.maybe(0.15):
            move.private = True
            return {"members": (secret_word(self.pick(("spy", "ghost"))),), "npc": True, "secret": True}
        members = self.pick((tuple(names), tuple(names[:1]), ("party", self.people[4])))
        terms = {"members": members} | self.sometimes(0.2, secret=True) | self.leaving_out()
        return terms | self.sometimes(0.3, **{aim: names[:1]}) | self.sometimes(0.3, mod=(f"{names[0]}:2",))

    def recent(self, move, **like):
        fitting = [id for id, roll in self.rolls.items() if all(roll.get(key) == like[key] for key in like)]
        ids = fitting or list(self.rolls) or [1]
        id = self.pick(ids) if self.maybe(0.15) else ids[-1 - min(int(self.random.expovariate(0.7)), len(ids) - 1)]
        move.private = id in self.private
        return self.rolls.get(id, {"id": id})

    def settle(self, move):
        roll = self.recent(move, kind="contest", status="open")
        how = {"again": True} if self.maybe(0.6) else {"winner": self.pick(roll.get("tied") or self.people)}
        return {"id": roll["id"]} | how

    def word(self):
        # Witnessed faces come from the hash chain, which differs with any secret.
        return self.sometimes(0.5 * (not self.keeps_secrets), word=self.pick(("marmalade", "Zoë")))

    def roll(self, move):
        roll = self.recent(move, winner=None, status="open")
        return {"id": roll["id"]} | self.word() | self.sometimes(0.15, heroic=True)

    def dice(self, move):
        move.private = self.maybe(0.2)
        secret = {"secret": True, "for_": secret_word("harm")} if move.private else {"for_": "damage"}
        return {"who": self.who(), "formula": self.pick(FORMULAS)} | secret | self.sometimes(0.3, dc=7)

    def changeable(self, move):
        """Often the very latest roll, since most older ones are final."""
        latest = self.rolls[max(self.rolls)] if self.rolls and self.maybe(0.4) else None
        return self.recent(move, **({"id": latest["id"]} if latest else {"status": "resolved"}))

    def reroll(self, move):
        roll = self.changeable(move)
        faces = self.faces_like(roll, move.private and roll["secret"])
        free = self.sometimes(0.4, free=self.reason(move.private and roll["secret"]))
        source = self.sometimes(0.4, dice=(faces,)) or (self.word() if self.maybe(0.4) else {})
        chooses = self.book.check.reroll_rule.choose or roll.get("kind") == "damage"
        if self.maybe(0.8 if chooses else 0.03):
            only = self.random.sample(range(1, max(len(roll.get("dice", ())), 1) + 2), self.pick((1, 1, 2)))
            faces = self.faces([3] * len(only), move.private and roll["secret"])
            source |= {"only": tuple(only)} | ({"dice": (faces,)} if "dice" in source else {})
        return (self.button(roll, "reroll") or {"id": roll["id"]} | free) | source

    def boost(self, move):
        roll = self.changeable(move)
        if by_an_effect := self.button(roll, "boost"):
            return by_an_effect
        if self.maybe(0.5 if "boost" in self.book.points.buys else 0.05):
            return {"id": roll["id"]} | self.pick(({"heroic": True}, {"points": self.random.randint(1, 3)}))
        is_secret = move.private and roll["secret"]
        mod = Hidden(f"{SECRET_MARK}aid=1", f"{SECRET_MARK}gift=2") if is_secret else self.pick(MODS)
        return {"id": roll["id"], "mod": mod} | self.sometimes(0.15, dice=(2,))

    def deal(self, move):
        return {"id": self.recent(move, status="resolved")["id"]}

    collect = deal

    def reason(self, hidden):
        return secret_word("reason") if hidden else "a slip"

    def amend(self, move):
        if self.maybe(0.15):
            roll = self.recent(move, own=True)
            return {"id": roll["id"]} | self.pick(({"dc": self.dc()}, {"task": self.task()}))
        if self.maybe(0.08):
            roll = self.recent(move, kind=self.pick(("attack", "attack", "damage")))
            return {"id": roll["id"], "why": "a slip"} | self.aim(1)
        roll = self.recent(move)
        if (public := [each for each in roll.get("effects", ()) if SECRET_MARK not in each]) and self.maybe(0.3):
            return {"id": roll["id"], "why": "a slip", "without": (self.pick(public),)}
        secret = move.private and roll["secret"]
        faces = self.faces_like(roll, secret)
        task = secret_word(self.pick(TASKS)) if secret else self.pick(("", self.task(), self.task()))
        mends = {"dc": self.dc(move.private), "mod": (self.pick(("1", "-d6", "item=3", "bless=2d4", "bane=-1")),)}
        mends |= {"dice": (faces,), "task": task, "replace_mods": True}
        mends |= {"advantage": True, "disadvantage": True, "who": self.who(), "what": self.what(), "each": True}
        given = dict(self.random.sample(list(mends.items()), 1 + self.maybe(0.2)))
        if roll.get("dc") is None and self.maybe(0.3):
            given["dc"] = mends["dc"]
        if "dc" in given and roll.get("dc") is None and (move.private or self.maybe(0.2)):
            given["hide_dc"] = True
        return {"id": roll["id"], "why": self.reason(secret or (move.private and "dc" in given))} | given

    def void(self, move):
        roll = self.recent(move, group=None)
        return {"id": roll["id"], "why": self.reason(move.private and roll["secret"])}

    def undo(self, move):
        return self.sometimes(0.4, event=max(1, self.position - self.random.randint(0, 25)))

    def reveal(self, move):
        roll = self.recent(move, **{self.pick(("secret", "secret", "hide_dc")): True})
        must_stay = move.private or roll["id"] in self.holds_an_ac
        return {"id": 0 if must_stay and self.keeps_secrets else roll["id"]}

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
