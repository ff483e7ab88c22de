"""The random moves about damage, effects and fights. `Moves` inherits them, and has the helpers that they use."""

from tests.properties.hidden import SECRET_MARK, Hidden, secret_word

WEIGHTS = {
    "damage": 7,
    "effect add": 9,
    "effect end": 1.5,
    "fight next": 7,
    "fight down": 1.5,
    "fight up": 1,
    "fight end": 1,
}
EFFECTS = {
    "charm": {"mod": ("1",)},
    "favour": {"mod": ("1d4",), "on": ("attack", "save", "climb"), "temporary": True},
    "hint": {"mod": ("status=2",), "once": True},
    "cloak": {"advantage": True, "on": ("check",), "once": True, "temporary": True},
    "venom": {"disadvantage": True},
    "talent": {"floor": 10, "on": ("search",)},
    "song": {"boost": "2", "once": True},
    "omen": {"boost": "d4", "mod": ("1",), "once": True},
    "fortune": {"reroll": "always"},
    "knack": {"reroll": "total < 15", "once": True, "temporary": True},
    "mark": {"mod": ("1d6", "1"), "on": ("damage",), "once": True},
}
BUTTONS = {button: [name for name, terms in EFFECTS.items() if button in terms] for button in ("boost", "reroll")}


class CombatMoves:
    def arms(self, npc):
        """The part of a sheet that a fight uses. The players see the dice of the GM's damage, and its sum."""
        rating = {"percentages": 55, "die sizes": 8}.get(self.book.skill_scale.are, 2)
        damage = ("blade=1d8+2 slashing", f"blast=2d6 fire {self.threat()} 13")
        if npc:
            damage = (
                damage[0],
                Hidden(*(f"blast=2d6 fire {self.threat()} {dc}" for dc in (13, 14))),
                Hidden(f"{SECRET_MARK}sting=1d4", f"{SECRET_MARK}bite=3d6"),
            )
        arms = {"attack": (f"blade={rating}",), "damage": damage}
        return arms | ({"ac": self.dc(hidden=npc)} if self.book.rolls["attack"].scheme.needs_dc else {})

    def aim(self, chance=0.6):
        return self.sometimes(chance, target=self.pick((self.people[4], self.who())))

    def attack(self, move):
        terms = self.check(move) | self.pick(({}, {"what": None}, *[{"what": "none/blade"}] * 4))
        if target := self.aim():
            terms = {name: value for name, value in terms.items() if name != "dc" or self.maybe(0.2)}
        return terms | target

    def damage(self, move):
        attack = self.recent(move, kind="attack")
        terms = {"who": (self.maybe(0.9) and attack.get("character")) or self.who()}
        if SECRET_MARK in terms["who"]:
            terms["who"] = self.who()
        terms |= self.sometimes(0.4, what=self.pick(("blade", "blast", "2d6+1 cold", "3")))
        terms |= self.sometimes(0.3, attack=attack["id"]) | self.sometimes(0.2, mod=("sneak=1d6",))
        return (
            terms | self.sometimes(0.2, target=self.rollers()) | self.sometimes(0.1, secret=True) | self.leaving_out()
        )

    def leaving_out(self):
        return self.sometimes(0.06, without=(self.last_effect["name"],))

    def effect_add(self, move):
        who, name = self.rollers() if self.maybe(0.4) else self.who(), self.pick(EFFECTS)
        if self.maybe(0.2) and not self.is_ogre_merged:
            return {"who": self.people[4], "name": secret_word(name)} | EFFECTS[name]
        if self.book.effects and self.maybe(0.2):
            return {"who": who, "name": self.pick(self.book.effects)}
        return {"who": who, "name": name} | EFFECTS[name]

    def effect_end(self, move):
        return {field: self.last_effect[field] for field in ("who", "name")}

    def button(self, roll, button):
        """One of the roll's effects that has this button, if there is one."""
        for name in roll.get("effects", ()):
            if (stem := name.removeprefix(SECRET_MARK)) in BUTTONS[button] and self.maybe(0.7):
                return {"id": roll["id"], "effect": name if stem == name else secret_word(stem)}
        return {}

    def fight_next(self, move):
        return self.sometimes(0.35, round=True)

    def fight_down(self, move):
        return {"who": self.pick((self.who(), self.people[0], self.people[4]))}

    def fight_up(self, move):
        return self.fallen or self.fight_down(move)

    def fight_end(self, move):
        return {}
