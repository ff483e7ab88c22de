"""Looking for erased words wherever they could be left, and making logs that hold some."""

from benchmarks.logs import foundry_message as message
from benchmarks.logs import foundry_roll as roll
from benchmarks.logs import write_nedb
from infrastructure.db import schema
from tests.properties.records import rows_of

SPOILER = "the Zqxbutler did it"
READS = ("log --all", "replay", "state", "luck", "character list", "session list", "log --search zqx")
EXPORTS = ("export --format jsonl", "export --format csv", "export --format md", "export --format html")


def holds(game, *pins):
    for view in ("gm", "players"):
        assert game(f"verify --view {view} {' '.join(pins)}")["problems"] == []


def traces(game, folder=None):
    """Everything that holds a marked word, which starts with Zqx."""
    places = {each.name: repr(rows_of(game, each)) for each in schema.metadata.sorted_tables}
    places |= {
        f"{line} {view}": game.text(f"{line} --view {view}") for line in READS + EXPORTS for view in ("gm", "players")
    }
    if path := game.database.path:
        places |= {file.name: repr(file.read_bytes()) for file in path.parent.glob(f"{path.name}*")}
    return [place for place, text in places.items() if "zqx" in text.lower()]


def texts(game, options=""):
    return [entry["text"] for entry in game(f"log --all {options}")["entries"]]


def exported(game, file, options="--view gm"):
    file.write_text(game.text(f"export --format jsonl {options}"), encoding="utf-8")
    return file.as_posix()


def chat(tmp_path, *messages, name="Zqxfile.db"):
    return write_nedb(tmp_path / name, list(messages)).as_posix()


def said(mark, face, speaker, minute=0, **more):
    return message(mark, roll(face), minute=minute) | {"speaker": {"alias": speaker}} | more
