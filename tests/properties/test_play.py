"""What holds after any evening, whatever the GM types."""

import re
from math import inf

import pytest

from application.scope import reading
from application.upkeep import rebuild
from domain.log.chain import GM, PLAYERS
from domain.model.campaign import Campaign
from domain.model.events import LockReleased, LockSet, WordsErased
from domain.model.transitions import evolve
from domain.refusals import Refusal
from domain.rulebooks import rulebook_of
from infrastructure.db import schema
from infrastructure.db.shapes import PROJECTIONS
from projections.documents.state import state_document
from tests.answers import as_json, read_state
from tests.game import Game
from tests.properties.lock_model import ATTEMPTS, SPELLINGS, LockModel
from tests.properties.moves import Move
from tests.properties.random_play import EACH_RULEBOOK, EVENING, RandomPlayer, play_randomly
from tests.properties.records import events_of, rows_of, timeless

pytestmark = pytest.mark.parametrize("seed", EACH_RULEBOOK)
CORRECTIONS = ("roll", "settle", "reroll", "boost", "deal", "collect", "amend", "uphold", "void", "undo")
ERASABLE = re.compile(r"\bPat\b|It rains|It pours|plot|tolp|They |The line at event")


def test_no_balance_falls_below_zero_and_no_point_comes_from_nowhere(game, seed):
    play_randomly(game, seed)
    steps = {"PointReturned": 1, "PointSpent": -1}
    balances, unreturned, events = {}, {}, events_of(game)
    merges = [{event.character, event.into} for event in events if hasattr(event, "into")]
    for event in events:
        if hasattr(event, "rules"):
            most = rulebook_of(event.rules).points.most or inf
        if hasattr(event, "balance"):
            kind, who = type(event).__name__, event.character
            balances[who] = balances.get(who, 0) + (steps[kind] * event.points if kind in steps else event.amount)
            if kind == "PointReturned":
                balances[who] = min(balances[who], most)
            spender = _merged_with(who, merges)
            unreturned[spender] = unreturned.get(spender, 0) - (steps[kind] * event.points if kind in steps else 0)
            assert most >= event.balance == balances[who] >= 0
            assert unreturned[spender] >= 0


def _merged_with(who, merges):
    """The first of all who were ever one character with someone, since a point that one spent may return to another."""
    together = {who}
    for _ in merges:
        together = together.union(*(pair for pair in merges if pair & together))
    return min(together)


def test_a_refusal_changes_nothing(game, seed):
    player = RandomPlayer(game, seed)
    before, refused = rows_of(game, *schema.metadata.tables), 0
    for turn in player.turns(100):
        after = rows_of(game, *schema.metadata.tables)
        assert (after == before) == bool(turn.refusal), turn
        assert not turn.refusal or (turn.refusal.message and turn.refusal.steps)
        before, refused = after, refused + bool(turn.refusal)
    assert refused


def test_an_attempt_is_refused_exactly_when_a_lock_is_in_its_way(game, seed):
    player, model = RandomPlayer(game, seed), LockModel()
    state, fight = read_state(game.scope()), None
    for move, _, answer, refusal in player.turns(200):
        fields, cast = move.values(), state["characters"]
        party = [name for name, each in cast.items() if not (each["npc"] or each["retired"] or each["absent"])]
        state = read_state(game.scope())
        held = {each["check"] for each in state["locks"]}
        is_own = move.from_a_seat
        if move.name == "allow" and answer:
            fields = dict(player.moves.retries)[fields["event"]] | {"changed": "allowed"}
            move, is_own = Move("call"), answer["own"]
        fight, before = _fight_of(game), fight
        if move.name != "undo":
            model.fought(before, fight)
        if move.name in ATTEMPTS and not (refusal and _comes_before_locks(refusal, model, fields)):
            attempts = model.attempts(move.name, fields, party, is_own)
            in_the_way = {id for trying in attempts for id in model.in_the_way(trying)}
            is_locked = bool(in_the_way & model.waiting if "changed" in fields else in_the_way)
            is_locked &= "override" not in fields
            assert is_locked == bool(refusal and refusal.code == "locked"), (move, refusal)
            for trying, roll in zip(attempts, answer.get("rolls", [answer]) if answer else (), strict=False):
                model.tried(trying, fields, roll, answer["position"])
        elif move.name == "character merge" and answer:
            model.merge(fields["name"], fields["into"])
        elif move.name == "change" and answer:
            model.changed(fields)
        elif move.name == "reveal" and answer:
            model.secrets.discard(answer.get("group") or answer["id"])
        elif move.name in CORRECTIONS and answer:
            _follow_correction(game, model, move.name, fields, answer)
        model.scene, model.is_on = SPELLINGS.get(state["scene"]), state["switches"]["let-it-roll"] == "on"
        model.waiting = {each["id"] for each in state["calls"]}
        assert model.standing - model.waiting == held, move


def _fight_of(game):
    with reading(game.scope()) as table:
        return table.campaign.fight


def _comes_before_locks(refusal, model, fields):
    """Whether a command was refused for what it names, or for who sent it."""
    is_about_the_sender = refusal.code == "forbidden" or refusal.reason == "session_not_started"
    return is_about_the_sender or refusal.code == "unknown_name" or model.names_one_twice(fields)


def _follow_correction(game, model, name, fields, answer):
    """The model takes a correction's effect from the log, once it is seen to keep within the rules."""
    events = events_of(game)
    locks = {event.check: event for event in events if type(event).__name__ in ("LockSet", "LockReleased")}
    standing = {id for id, event in locks.items() if hasattr(event, "keys")}
    own = answer.get("group") or answer.get("id")
    if name not in ("void", "undo"):
        assert standing ^ model.standing <= {own}
    if answer.get("status") == "void":
        assert own not in standing
    if name in ("roll", "settle") and own in model.tries and "winner" not in fields and own not in model.standing:
        assert not (model.tries[own].locking and model.in_the_way(model.tries[own]))
    if name == "roll":
        model.rolled_at[own] = answer["position"]
    told = {each["type"]: each["text"] for each in answer["told"]}
    if "character.split" in told:
        model.split(told["character.split"].partition(" and ")[0])
    is_put_back = any(getattr(event, "undoes", 0) and event.command == events[-1].command for event in events)
    if (name == "amend" or is_put_back) and own in model.tries:
        with reading(game.scope()) as table:
            whole, name_of = table.check(own), table.campaign.own_name
            calls = [table.check(id).call for id in whole.call.members or [own]]
        uses = [(name_of(who), s) for c in calls for who in c.rollers for s in (c.skill or c.ability, c.also)]
        model.amended(own, whole.call.task, uses, "each" in fields)
        if is_put_back:
            model.tries[own].personal = whole.call.each
    model.standing = standing


@pytest.mark.parametrize(("view", "audience"), [("gm", GM), ("players", PLAYERS)])
def test_the_state_at_any_event_is_the_fold_of_the_events_up_to_it(game, seed, view, audience):
    play_randomly(game, seed)
    campaign, held = Campaign(), {}
    for event in events_of(game):
        if audience == GM or not event.salt:
            evolve(campaign, event)
            if isinstance(event, LockSet | LockReleased):
                held[event.check] = event
        campaign.position = event.position
        locks = [lock for _, lock in sorted(held.items()) if isinstance(lock, LockSet)]
        assert read_state(game.scope(view=view, at=str(event.position))) == as_json(state_document(campaign, locks))


def test_the_order_of_play_does_not_depend_on_the_clock(game, tmp_path, seed):
    play_randomly(game, seed, keeps_secrets=True)
    with Game(tmp_path / "backward.db") as other:
        play_randomly(other, seed, keeps_secrets=True, clock=lambda number: EVENING - 3_600_000 * (number * 7 % 50))
        for read in ("state", "log --limit 1000", "luck", "session list"):
            assert timeless(other(read)) == timeless(game(read))


def test_rebuild_gives_exactly_the_rows_that_play_gave(game, seed):
    play_randomly(game, seed, moves=200)
    before = rows_of(game, *PROJECTIONS)
    rebuild(game.scope())
    assert any(before) and rows_of(game, *PROJECTIONS) == before


@pytest.mark.parametrize("has_hashes", [True, False])
def test_a_repeated_request_gets_the_identical_answer_however_late_it_comes(game, seed, has_hashes):
    player = play_randomly(game, seed)
    if not has_hashes:
        game.sql("DELETE FROM requests")
    before = rows_of(game, "events")
    erased = max((event.position for event in events_of(game) if type(event) is WordsErased), default=0)
    for turn in (turn for turn in player.played[1:] if turn.answer):
        # Erased words are in no answer, and nothing is kept with which a command's words could be compared.
        may_have_lost_words = turn.answer["position"] <= erased and ERASABLE.search(f"{turn.answer} {turn.move}")
        try:
            again = turn.move.play(game.scope(request_id=turn.request_id))
        except Refusal as refusal:
            assert may_have_lost_words and refusal.reason == "request_id_reused", turn.move
        else:
            assert again == turn.answer or (may_have_lost_words and again["position"] == turn.answer["position"])
    assert rows_of(game, "events") == before
