"""The application's commands and reads, answering with the JSON that the fronts give."""

from msgspec import json

from application import commands
from application.access import seats
from application.queries import audit, fingerprint, luck, screen_model, sessions, state, undo
from application.queries.history import frames, log, replay
from application.transfer import imports
from application.verification import records


def as_json(document):
    return json.decode(json.encode(document))


def _in_json(function):
    return lambda *args, **named: as_json(function(*args, **named))


play = _in_json(commands.play)
play_from = _in_json(seats.play_from)
import_log = _in_json(imports.import_log)
verify = _in_json(records.verify)
read_asks = _in_json(seats.read_asks)
read_audit = _in_json(audit.read_audit)
read_fingerprint = _in_json(fingerprint.read_fingerprint)
read_screen_model = _in_json(screen_model.read_screen_model)
read_offer = _in_json(screen_model.read_offer)
read_log = _in_json(log.read_log)
read_luck = _in_json(luck.read_luck)
read_replay = _in_json(replay.read_replay)
read_sessions = _in_json(sessions.read_sessions)
read_state = _in_json(state.read_state)
read_frame = _in_json(frames.read_frame)
read_timeline = _in_json(frames.read_timeline)
undo_offer = _in_json(undo.undo_offer)
