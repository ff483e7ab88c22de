"""The random moves that make or mend a roll. `Moves` inherits them, and has the helpers that they use."""

from tests.properties.hidden import SECRET_MARK, Hidden, secret_word
from tests.properties.moves.names import TASKS, is_for_several

TRAITS = ("binary", "repeatable", "repeatable", "pressure", "risky", "each", "each", "solo", "trained_only")
MODS = ("2", "mud=-1", "1d4[bless]", "bane=-d4", "item=1", "item rope=2", "status=-1", "2d4kh1!")
USUAL_DICE = {"2d6": 2, "fate": 4, "percentile": 1, "wild": 2}
FORMULAS = (
    *("2d6+3", "d20", "1d8+1d20-1", "4d6kh3", "3d6! fire", "2d6!!", "5d6>=4", "4dF+1", "d%", "2d6ro<3[cold]+1d4"),
    *("{1d8!,1d6!}kh", "(2d6+1)/2", "d20+5 adv", "2d10rr1mi3", "10-d4", "d6*10+d6 # loot", "2d00kl1", "2z10!"),
)


class RollMoves:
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
        # An attack on a player character is kept from reveals too, though its DC is public.
        hides_dc = move.private and (secret or roll.get("hide_dc") or roll.get("dc") is None)
        mends = {"dc": self.dc(hides_dc), "mod": (self.pick(("1", "-d6", "item=3", "bless=2d4", "bane=-1")),)}
        mends |= {"dice": (faces,), "task": task, "replace_mods": True}
        mends |= {"advantage": True, "disadvantage": True, "who": self.who(), "what": self.what(), "each": True}
        given = dict(self.random.sample(list(mends.items()), 1 + self.maybe(0.2)))
        if roll.get("dc") is None and self.maybe(0.3):
            given["dc"] = mends["dc"]
        if "dc" in given and roll.get("dc") is None and (move.private or self.maybe(0.2)):
            given["hide_dc"] = True
        return {"id": roll["id"], "why": self.reason(secret or (hides_dc and "dc" in given))} | given

    def void(self, move):
        roll = self.recent(move, group=None)
        return {"id": roll["id"], "why": self.reason(move.private and roll["secret"])}

    def undo(self, move):
        return self.sometimes(0.4, event=max(1, self.position - self.random.randint(0, 25)))

    def reveal(self, move):
        roll = self.recent(move, **{self.pick(("secret", "secret", "hide_dc")): True})
        must_stay = move.private or roll["id"] in self.holds_an_ac
        return {"id": 0 if must_stay and self.keeps_secrets else roll["id"]}
