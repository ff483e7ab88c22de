"""Writes logs as Foundry VTT and Roll20 do, for the import benchmark and the importers' tests."""

import base64
import html
import json
import struct
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from infrastructure.readers.leveldb.encoding import checksum

Json = dict[str, Any]

EVENING = 1_700_000_000_000
_ID_DIGITS = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz"
_BLOCK = 32768
FIRST_EDIT = b"\x01\x1aleveldb.BytewiseComparator\x02\x03\x03\x04\x04\x00"
"""Of a new LevelDB's MANIFEST: its log is number 3, the next file 4, and no write is in a table."""


def foundry_roll(*faces: int, sides: int = 20, plus: int = 0, **options: object) -> Json:
    """A roll as v10 stores it. Of several d20s it keeps the highest."""
    keep = [faces.index(max(faces))] if sides == 20 else range(len(faces))
    results = [{"result": face, "active": at in keep} for at, face in enumerate(faces)]
    return {
        "class": "Roll",
        "options": options,
        "formula": f"{len(faces)}d{sides} {'-' if plus < 0 else '+'} {abs(plus)}",
        "terms": [
            {"class": "Die", "options": {}, "number": len(faces), "faces": sides, "results": results},
            {"class": "OperatorTerm", "options": {}, "operator": "-" if plus < 0 else "+"},
            {"class": "NumericTerm", "options": {}, "number": abs(plus)},
        ],
        "total": sum(faces[at] for at in keep) + plus,
    }


def foundry_message(name: str, *rolls: Json, who: str = "Mira", minute: int = 0, **more: object) -> Json:
    return {
        "_id": name,
        "timestamp": EVENING + minute * 60_000,
        "speaker": {"alias": who},
        "content": "",
        "whisper": [],
        "rolls": [json.dumps(roll) for roll in rolls],
        **more,
    }


def tombstone(name: str) -> Json:
    return {"$$deleted": True, "_id": name}


def write_nedb(path: Path, messages: Iterable[Json]) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(message) + "\n" for message in messages), encoding="utf-8")
    return path


def write_leveldb(folder: Path, messages: Iterable[Json]) -> Path:
    """A folder whose writes are all still in its log."""
    batches = []
    for sequence, message in enumerate(messages, 1):
        key = sized(f"!messages!{message['_id']}".encode())
        write = b"\0" + key if "$$deleted" in message else b"\1" + key + sized(json.dumps(message).encode())
        batches.append(struct.pack("<QI", sequence, 1) + write)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "CURRENT").write_text("MANIFEST-000002\n")
    (folder / "MANIFEST-000002").write_bytes(leveldb_log([FIRST_EDIT]))
    (folder / "000003.log").write_bytes(leveldb_log(batches))
    return folder


def leveldb_log(records: Iterable[bytes]) -> bytes:
    log = bytearray()
    for rest in records:
        first = True
        while rest:
            if -len(log) % _BLOCK < 7:
                log += bytes(-len(log) % _BLOCK)
            room = _BLOCK - len(log) % _BLOCK - 7
            piece, rest = rest[:room], rest[room:]
            kind = (2 if rest else 1) if first else (3 if rest else 4)
            log += checksum(bytes([kind]) + piece) + struct.pack("<HB", len(piece), kind) + piece
            first = False
    return bytes(log)


def varint(number: int) -> bytes:
    digits = bytearray()
    while number > 127:
        digits.append(number & 127 | 128)
        number >>= 7
    return bytes([*digits, number])


def sized(data: bytes) -> bytes:
    return varint(len(data)) + data


def roll20_id(minute: int) -> str:
    time = EVENING + minute * 60_000
    return "".join(_ID_DIGITS[time >> shift & 63] for shift in range(42, -1, -6)) + "abcdefghijkl"


def roll20_result(*faces: int, sides: int = 20, plus: int = 0) -> Json:
    dice = {"type": "R", "dice": len(faces), "sides": sides, "results": [{"v": face} for face in faces]}
    return {"type": "V", "rolls": [dice, {"type": "M", "expr": f"{plus:+}"}], "total": sum(faces) + plus}


def roll20_msgdata(messages: Json) -> str:
    encoded = base64.b64encode(json.dumps([messages]).encode()).decode()
    return f'<!DOCTYPE html><html><body><script>var msgdata = "{encoded}";</script></body></html>'


def roll20_inline(formula: str, working: str, total: int) -> str:
    """An inline roll. In `working`, <7> is a face and <!7> a dropped one."""
    spans = working.replace(">", "\0").replace("<!", '\1 dropped">').replace("<", '\1">')
    spans = spans.replace("\1", '<span class="basicdiceroll').replace("\0", "</span>")
    tooltip = html.escape(f"Rolling {formula} = {spans}")
    return f'<span class="inlinerollresult showtip" title="{tooltip}">{total}</span>'


def roll20_div(minute: int, body: str, by: str | None = None, classes: str = "general") -> str:
    header = f'<span class="tstamp">7:26PM</span><span class="by">{by}:</span>' if by else ""
    return f'<div class="message {classes}" data-messageid="{roll20_id(minute)}">{header}{body}</div>'


def roll20_page(divs: Iterable[str]) -> str:
    return f'<div class="textchatcontainer"><div class="content">{"".join(divs)}</div></div>'
