"""A Foundry chat beside the twins' play, which a watch follows into each. Its whispers differ between the two."""

import json
from itertools import count
from random import Random

from application.transfer.watch import Watch
from benchmarks.logs import foundry_message, foundry_roll, tombstone, write_nedb
from tests.answers import as_json
from tests.chance import seeded
from tests.properties.hidden import Hidden, secret_word
from tests.properties.moves import Move
from tests.properties.moves.names import PARTY


class Tabletop:
    """Each roll has a tag of its own in its flavor text, by which it can be found in any output."""

    def __init__(self, twins, folder):
        self.twins, self.random, self.numbers = twins, Random(f"chat {twins.seed}"), count(1)
        self.files = [write_nedb(folder / str(variant) / "chat.db", []) for variant in (0, 1)]
        self.public, self.guests, self.batches, self.unrecorded = {}, [], {}, []
        self.recorded, self.withheld, self.erased = set(), set(), set()
        """The tags that the GM must find, the words that the players must not, and those that nobody must."""
        self.watches = [Watch(self._scope(game), file) for game, file in zip(twins.games, self.files, strict=True)]
        for watch in self.watches:
            watch.start()

    def _scope(self, game):
        return game.scope(clock=lambda: self.twins.clock(self.twins.moves.position))

    def _post(self, name, **fields):
        for variant, file in enumerate(self.files):
            chosen = {key: value[variant] if isinstance(value, Hidden) else value for key, value in fields.items()}
            face, who = chosen.pop("face"), chosen.pop("who")
            self._append(file, foundry_message(name, foundry_roll(face), who=who, **chosen))

    def _append(self, file, message):
        with file.open("a", encoding="utf-8") as chat:
            print(json.dumps(message), file=chat)

    def _new(self):
        self.unrecorded.append(tag := f"tag{next(self.numbers)}x")
        return tag, {"timestamp": self.twins.clock(self.twins.moves.position), "face": self.random.randint(1, 20)}

    def roll(self):
        tag, fields = self._new()
        if self.random.random() < 0.2:
            self.guests.append(f"Guest{next(self.numbers)}x")
        self.public[tag] = fields | {"who": self.random.choice([*PARTY, *self.guests[-2:] * 3]), "flavor": tag}
        self._post(tag, **self.public[tag])

    def whisper(self):
        tag, fields = self._new()
        fields["face"] = Hidden(fields["face"], self.random.randint(1, 20))
        who = self.random.choice([secret_word("lurker"), self.random.choice(PARTY)])
        flavor = Hidden(*(f"{tag} {word}" for word in secret_word("ambush")))
        self.withheld.add(tag)
        self._post(tag, **fields, who=who, flavor=flavor, whisper=["gm"], blind=self.random.random() < 0.5)

    def make_private(self):
        if self.public:
            self.withheld.add(tag := self.random.choice(list(self.public)))
            self._post(tag, **self.public.pop(tag), whisper=["gm"])

    def delete(self):
        if self.public:
            del self.public[tag := self.random.choice(list(self.public))]
            for file in self.files:
                self._append(file, tombstone(tag))

    def look(self):
        with seeded(f"{self.twins.seed}/look {next(self.numbers)}"):
            report, _ = (as_json(each.look() or each.look() or each.look()) for each in self.watches)
        if self.unrecorded:
            assert report["imported"] == len(self.unrecorded), report
            self.batches[report["event"]], self.unrecorded = self.unrecorded, []
            self.recorded.update(self.batches[report["event"]])
        self._tell_the_gm()

    def _tell_the_gm(self):
        """So that random play merges, renames and rolls for guests, and notes, voids and amends imported rolls."""
        game, moves = self.twins.games[0], self.twins.moves
        moves.people += [each for each in self.guests if each not in moves.people]
        for roll in (each["check"] for each in game("log --limit 10")["entries"] if each["type"] == "roll"):
            if roll["origin"] == "imported":
                moves.rolls[roll["id"]] = roll
                # Whether it is private by now, or will be, it must not be revealed.
                moves.private.add(roll["id"])

    def undo_a_batch(self):
        if self.batches:
            tags = self.batches.pop(event := self.random.choice(list(self.batches)))
            if self.twins.take(Move("undo", {"event": event, "yes": True})).answer:
                self.recorded -= set(tags)
                self.erased |= set(tags)

    def erase_a_guest(self):
        if self.guests:
            name = self.random.choice(self.guests)
            if self.twins.take(Move("erase", {"character": name, "why": "left", "yes": True})).answer:
                self.guests.remove(name)
                self.erased.add(name)

    def turn(self):
        chat = (self.roll, self.roll, self.roll, self.whisper, self.whisper, self.make_private, self.delete)
        for act in self.random.choices(chat, k=self.random.randint(1, 4)):
            act()
        self.look()
        list(self.twins.turns(6))
        self.random.choice((self.undo_a_batch, self.erase_a_guest, self.look, self.look))()
