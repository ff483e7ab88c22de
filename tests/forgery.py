"""What someone can do to an export with only the manual of the log format. It shares no code with the product."""

import hmac
import json
import unicodedata
from hashlib import sha256
from itertools import count


def links(campaign, lines):
    link = sha256(b"letitroll/1" + campaign.encode()).digest()
    for audience, inner in lines:
        link = sha256(link + bytes([audience]) + inner).digest()
        yield link


def faces(key, link, word, sizes):
    word = unicodedata.normalize("NFC", word).encode()
    message = bytes.fromhex(link) + len(word).to_bytes(4, "big") + word
    counters, found = count(), []
    while len(found) < len(sizes):
        sides = sizes[len(found)]
        mac = hmac.new(bytes.fromhex(key), message + next(counters).to_bytes(4, "big"), "sha256")
        if (number := int(mac.hexdigest()[:8], 16)) < 2**32 // sides * sides:
            found.append(number % sides + 1)
    return found


WORDS = {
    "character.added": ["name"],
    "character.renamed": ["name", "old"],
    "character.recast": ["player"],
    "note.added": ["text"],
    "session.summary": ["text"],
    "chat.imported": ["text"],
    "appeal.raised": ["text"],
    "appeal.ruled": ["text"],
    "session.started": ["title"],
    "roll.imported": ["source", "mark", "found"],
    "roll.dice_hidden": ["mark", "found"],
    "chat.retold": ["text"],
    "roll.retold": ["mark", "found"],
    "roll.superseded": ["where"],
    "import.skipped": ["skipped", "read"],
    "import.speakers": ["speakers"],
    "import.spreadsheet": ["continues", "columns", "mended", "dropped"],
}


def _text(value):
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def apart(event):
    """An event's stored text, and what its line then has for its words."""
    fields = (
        ["words_salt", *WORDS.get(str(event.get("type")).partition("/")[0], ())]
        if "words_salt" in event
        else ["copies"]
    )
    words = {field: event[field] for field in fields if field in event}
    stored = {field: value for field, value in event.items() if field not in words}
    if "words_salt" in words:
        stored["words_hash"] = sha256(_text(words).encode()).hexdigest()[:32]
    return _text(stored), f',"words":{_text(words)}' if words else ""


class Forgery:
    def __init__(self, game, path):
        self.game, self.path = game, path
        header, *self.lines = game.text("export --format jsonl --view gm").splitlines()
        self.header = json.loads(header)
        self.events = [line["event"] | line.get("words", {}) for line in map(json.loads, self.lines)]

    def last(self, tag, **fields):
        return [e for e in self.events if e["type"] == tag and fields.items() <= e.items()][-1]

    def strip(self, event):
        """Take an event's words away."""
        for field in ["words_salt", *WORDS[event["type"]]]:
            del event[field]

    def drop(self, *events):
        self.events = [event for event in self.events if not any(event is each for each in events)]

    def add(self, *events):
        """Append events as one command."""
        stamp = {"time": 1, "actor": "GM", "command": f"added {len(self.events)}"}
        self.events += [{**event, **stamp} for event in events]
        return self.events[-1]

    def rechain(self, view="gm"):
        """Write the events under a chain that is valid from end to end."""
        firsts = {}
        for position, event in enumerate(self.events, 1):
            event.update(position=position, command=firsts.setdefault(event["command"], position))
        stored, words = zip(*map(apart, self.events), strict=True)
        hashed = [
            (int("salt" in e), sha256(text.encode()).digest()) for e, text in zip(self.events, stored, strict=True)
        ]
        self.lines = []
        for position, link in enumerate(links(self.header["campaign"], hashed), 1):
            audience, inner = hashed[position - 1]
            whole = f'"event":{stored[position - 1]}{words[position - 1]}'
            body = f'"withheld":"{inner.hex()}"' if audience and view != "gm" else whole
            self.lines.append(f'{{"position":{position},"audience":{audience},"link":"{link.hex()}",{body}}}')
        self.header.update(view=view, events=position, fingerprint=f"{position}-{link[:16].hex()}")
        return self

    def write(self):
        self.path.write_text("\n".join([json.dumps(self.header), *self.lines, ""]), encoding="utf-8")
        return self.path.as_posix()

    def problems(self, options=""):
        status, out, _ = self.game.run(f"--json verify {self.write()} {options}")
        report = json.loads(out)
        assert (status, report["ok"]) == ((3, False) if report["problems"] else (0, True))
        return report["problems"]
