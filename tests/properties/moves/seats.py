"""What random players send from their seat, and the GM's answers. `Moves` inherits these, and has their helpers."""

from infrastructure.store.tokens import Grant
from tests.properties.hidden import SECRET_MARK

SEAT = Grant("s", "seat", "", "Player", 0, (1, 2, 3, 4), may_type_dice=True)
"""One seat plays the whole party."""
WEIGHTS = {"adjust": 3, "ask-again": 4, "allow": 3, "appeal": 3, "uphold": 1.5, "reject": 1}
FROM_A_SEAT = {
    "check": 0.3,
    "save": 0.25,
    "attack": 0.3,
    "damage": 0.3,
    "call": 0.4,
    "initiative": 0.25,
    "effect add": 0.2,
    "effect end": 0.2,
    "character set": 0.2,
    "adjust": 0.6,
    "ask-again": 1,
    "appeal": 0.7,
}
"""How often each command comes from the seat."""


class SeatMoves:
    def as_a_player(self, move, allowed):
        """The GM's version of a move, cut down to what a seat may say and could know."""
        own = self.pick(self.people[:3])
        fields = {name: value for name, value in move.fields.items() if name in allowed}
        fields = {name: value for name, value in fields.items() if SECRET_MARK not in repr(value) and name != "dice"}
        if move.name == "initiative":
            return {"members": (own,)}
        if move.name == "character set":
            return {"name": own, **self.sheet()}
        if move.name in ("effect add", "effect end"):
            return {"name": "charm"} | fields | {"who": own}
        if move.name in ("adjust", "appeal"):
            return fields
        who = fields["who"] if fields.get("who") in self.people[:4] else own
        return ({"what": self.what()} if move.name in ("check", "save", "call") else {}) | fields | {"who": who}

    def additions(self):
        return self.pick(({"advantage": True}, {"disadvantage": True}, {"mod": ("rope=2",)}, {"mod": ("1d4",)}))

    def adjust(self, move):
        roll = self.recent(move, winner=None, status="open")
        return {"id": roll["id"]} | (self.sometimes(0.25, without=(self.last_effect["name"],)) or self.additions())

    def ask_again(self, move):
        roll = self.recent(move, own=True, kind="check")
        if not roll.get("own") or not roll["what"]:
            return {"who": self.people[0], "what": self.what()}
        terms = {"who": roll["character"], "what": roll["what"]} | self.sometimes(0.3, task=self.task())
        return terms | self.sometimes(0.5, how="with a rope")

    def allow(self, move):
        return {"event": self.retries[-1][0] if self.retries else 1}

    def appeal(self, move):
        roll = self.recent(move, secret=False)
        return {"id": roll["id"], "why": "It rains."} | (self.additions() if self.maybe(0.6) else {})

    def uphold(self, move):
        id = self.pick(self.appealed[-2:] or [1])
        move.private = id in self.private
        return {"id": id} | self.sometimes(0.3, why="It pours.")

    def reject(self, move):
        return self.uphold(move) | {"why": "It pours."}
