"""Let it roll, written a second time from the rules alone, and fed only with commands and their JSON answers."""

from dataclasses import dataclass, replace

from tests.properties.hidden import SECRET_MARK
from tests.properties.moves.names import PREFIX, SCENES, TASKS, is_for_several

ATTEMPTS = ("check", "call", "team", "group", "contest")
SPELLINGS = {spelling: name for name, spellings in (TASKS | SCENES).items() for spelling in spellings}


@dataclass
class Try:
    kind: str
    task: str | None
    scene: str | None
    uses: set
    """Pairs of a roller and a skill."""
    personal: bool = False
    locking: bool = True
    """Whether let it roll was on when it was called."""
    own: bool = False

    @property
    def rollers(self):
        return {who for who, _ in self.uses}

    def now(self, who):
        """With each roller as who they are after any merges."""
        return replace(self, uses={(who(roller), skill) for roller, skill in self.uses})

    def refuses(self, other):
        if self.own and other.own and self.scene == other.scene and self.uses & other.uses:
            return True
        if self.task or other.task:
            return self.task == other.task and (not self.personal or bool(self.rollers & other.rollers))
        if self.scene != other.scene:
            return False
        if self.kind == "contest":
            return other.kind == "contest" and self.uses == other.uses
        return bool(self.uses & other.uses)


def _same(name):
    """The random player renames by adding to a name, and sometimes gives only its first word."""
    if name.startswith("Imp "):
        return name.partition(" II")[0]
    return name if name.startswith(SECRET_MARK) else name[:PREFIX].title()


class LockModel:
    def __init__(self):
        self.tries, self.standing, self.waiting = {}, set(), set()
        self.scene, self.is_on, self.secrets = None, True, set()
        self.merged, self.rolled_at = {}, {}

    def who(self, name):
        return self.who(self.merged[name]) if name in self.merged else name

    def merge(self, name, into):
        self.merged[self.who(_same(name))] = self.who(_same(into))

    def split(self, name):
        del self.merged[_same(name)]

    def names_one_twice(self, fields):
        names = [member.split(":")[0] for member in fields.get("members", ())] or fields["who"].split(",")
        rollers = [self.who(_same(name)) for name in names]
        return len(set(rollers)) < len(rollers)

    def is_personal(self, id, task, others):
        """Whether a task has a personal result that this roll's audience can see."""
        seen = others if id in self.secrets else others - self.secrets
        return bool(task) and any(self.tries[each].personal and self.tries[each].task == task for each in seen)

    def attempts(self, name, fields, party, is_own):
        """One for each roll that a command makes. Saves, attacks and passive scores are none."""
        if fields.get("passive") or fields.get("kind"):
            return []
        if name not in ("check", "call") or not is_for_several(fields["who"]):
            return [replace(self.attempt(name, fields, party), own=is_own)]
        personal = {"each": True} if "task" in fields else {}
        rollers = party if fields["who"] == "party" else fields["who"].split(",")
        rollers = dict.fromkeys(self.who(_same(who)) for who in rollers)
        return [self.attempt(name, fields | personal | {"who": who}, party) for who in rollers]

    def attempt(self, name, fields, party):
        if name in ("group", "contest"):
            entrants = [member.split(":") for member in fields["members"]]
        else:
            entrants = [
                (who, fields["what"]) for who in (party if fields["who"] == "party" else fields["who"].split(","))
            ]
        also = [fields["also"]] if "also" in fields else []
        uses = {(self.who(_same(who)), skill) for who, what in entrants for skill in (what.split("/")[-1], *also)}
        task = fields.get("task")
        return Try(name, SPELLINGS.get(task, task), self.scene, uses, fields.get("each", False))

    def in_the_way(self, trying):
        met = self.standing - self.secrets if trying.own else self.standing
        return {id for id in met if self.tries[id].now(self.who).refuses(trying.now(self.who))} if self.is_on else set()

    def tried(self, trying, fields, answer, position):
        if "changed" in fields:
            self.standing -= self.in_the_way(trying)
        id = answer["id"]
        if fields.get("secret"):
            self.secrets.add(id)
        trying.personal |= self.is_on and self.is_personal(id, trying.task, self.standing)
        self.standing -= self.in_the_way(trying)
        self.tries[id], self.rolled_at[id] = trying, position
        trying.locking = self.is_on
        is_progress = fields.get("repeatable") and answer["outcome"] == "partial"
        if self.is_on and "auto" not in fields and not is_progress:
            self.standing.add(id)

    def changed(self, fields):
        tasks = {SPELLINGS.get(task, task) for task in fields.get("task", ())}
        for id in self.standing - self.waiting:
            held = self.tries[id]
            in_reach = held.task in tasks if tasks else not held.task and held.scene == self.scene
            if fields.get("all") or (id in fields["check"] if "check" in fields else in_reach):
                self.standing.remove(id)

    def fought(self, before, after):
        """A new round, or a fight's end, releases the fight's results that have no task. Each side has its rounds."""
        if not before:
            return
        is_over = not after or after.opened != before.opened
        for id in self.standing - self.waiting:
            if id in self.secrets:
                start, is_a_new_round = before.opened, is_over or after.turn[1] > before.turn[1]
            else:
                start, is_a_new_round = before.shown, is_over or after.shown_turn[1] > before.shown_turn[1]
            held = self.tries[id]
            if is_a_new_round and 0 < start < self.rolled_at[id] and not held.task and held.scene == self.scene:
                self.standing.remove(id)

    def amended(self, id, task, uses, each):
        held, task = self.tries[id], SPELLINGS.get(task, task)
        if task and task != held.task and self.is_on:
            held.personal |= self.is_personal(id, task, self.standing - {id})
        held.personal |= each
        held.task, held.uses = task, {(_same(who), skill) for who, skill in uses if skill}
