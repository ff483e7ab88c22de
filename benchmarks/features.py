"""Each feature through each front, in a campaign of the usual size and in one ten times as long.

A cell holds three figures: the command line's, HTTP's and the bot's. A dash is a front that lacks the feature.
"""

import shutil
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import sync_playwright

from application.commands import play
from application.queries.fingerprint import read_fingerprint
from application.scope import Scope, reading
from application.transfer.exports import Export, export_file
from application.writing import writing
from benchmarks.campaigns import SCRATCH, copy_of, scope_of
from benchmarks.fronts import FRONTS, Job
from benchmarks.timing import LETITROLL, Row, in_turns, process, seconds
from domain.campaigns.house_rules import NewCampaign
from domain.characters.sheets import AddCharacter
from domain.checks.rolls import MakeCheck
from domain.rulebooks import BUNDLED
from domain.sessions import StartSession
from domain.story.notes import AddNote

USUAL, LARGE = 5_000, 50_000
"""Events. The first is about 20 sessions."""
CHECKS = 2_000
"""In the campaign of each rulebook, which is ten times as many as usual."""
PLAINEST = "training"
ROUNDS = 3
ROLLER = "Stopwatch"

Feature = Callable[[Scope, int], Job]
"""Given a number that is new each time, it records what its job needs, which is not timed."""
Times = list[float | None]
"""The median seconds through each front."""

_numbers = count()


def _dc(scope: Scope) -> dict[str, Any]:
    with reading(scope) as view:
        return {} if view.campaign.rulebook in ("2d6", "blades") else {"dc": "3"}


def _roll(scope: Scope, checks: int) -> None:
    dc = _dc(scope)
    with writing(scope) as held:
        for _ in range(checks):
            held.run(MakeCheck(ROLLER, "climb", task=f"ledge {next(_numbers)}", **dc))


def _asked(command: str, slash: str | None, scope: Scope, number: int) -> Job:
    terms = {"task": f"wall-{number}", **_dc(scope)}
    flags = " ".join(f"--{name} {value}" for name, value in terms.items())
    return Job(f"{command} {ROLLER} climb {flags}", command, {"who": ROLLER, "what": "climb", **terms}, slash)


def _merge(scope: Scope, number: int) -> Job:
    play(scope, AddCharacter(name := f"Alias{number}"))
    return Job(f"character merge {name} {ROLLER}", "character/merge", {"name": name, "into": ROLLER})


def _erase_a_note(scope: Scope, number: int) -> Job:
    play(scope, AddNote(f"spoiler {number}"))
    event = read_fingerprint(scope).position
    return Job(f"undo {event}", "undo", {"event": event}, "undo")


def _erase_a_name(scope: Scope, number: int) -> Job:
    play(scope, AddCharacter(name := f"Guest{number}"))
    return Job(f"erase --character {name} --why left --yes", "erase", {"character": name, "why": "left", "yes": True})


def _end_a_session(scope: Scope, number: int) -> Job:
    play(scope, StartSession())
    _roll(scope, 50)
    return Job("session end", "session/end", {}, "session end")


def _star(scope: Scope, number: int) -> Job:
    _roll(scope, 1)
    with reading(scope) as view:
        return Job(f"star {view.campaign.last_check}", "star", {"id": view.campaign.last_check})


def _written(command: str, scope: Scope, number: int) -> Job:
    text = f"tale-{number}"
    return Job(f"{command} {text} --session 9", command.replace(" ", "/"), {"text": text, "session": 9})


def _publish(scope: Scope, number: int) -> Job:
    return Job(f"publish {SCRATCH / f'site-{number}'}", "publish")


def _always(job: Job) -> Feature:
    return lambda scope, number: job


CHECK: Feature = partial(_asked, "check", "check")
FEATURES: dict[str, Feature] = {
    "a check": CHECK,
    "odds": partial(_asked, "odds", None),
    "luck": _always(Job("luck", "luck", slash="luck")),
    "a merge": _merge,
    "erasing a note": _erase_a_note,
    "erasing a name": _erase_a_name,
    "a star": _star,
    "a note on an earlier session": partial(_written, "note"),
    "a session's summary": partial(_written, "session summary"),
    "the list of sessions": _always(Job("session list", "sessions")),
    "the story's contents": _always(Job(None, "contents")),
    "a chapter": _always(Job(None, "chapters/9")),
    "a character's story": _always(Job(None, "party/1")),
    "the records": _always(Job(None, "story")),
    "the party's fortune": _always(Job(None, "fortune")),
    "the replay's reel": _always(Job(None, "reel")),
    "publishing a site": _publish,
    "a session's recap": _always(Job("export --format html --session 9", "export?format=html&session=9")),
    "the whole recap, md": _always(Job("export --format md", "export?format=md")),
    "the whole recap, html": _always(Job("export --format html", "export?format=html")),
    "a session's end, which the bot posts with a recap and the log": _end_a_session,
}


def _measure(scope: Scope, features: Collection[Feature]) -> list[Times]:
    """The times of each feature."""
    by_front = []
    for front in FRONTS:
        # A server's first answers pay for its start, so some checks go ahead and don't count.
        jobs = (feature(scope, next(_numbers)) for feature in (CHECK, *features) for _ in range(ROUNDS))
        taken = front(scope, jobs)[ROUNDS:]
        rounds = (list(filter(None, taken[at : at + ROUNDS])) for at in range(0, len(taken), ROUNDS))
        by_front.append([median(each) if each else None for each in rounds])
    return list(map(list, zip(*by_front, strict=True)))


def _row(work: str, ours: Times, theirs: Times, other: str) -> Row:
    def cell(times: Times) -> str:
        return " / ".join(seconds(each) if each else "–" for each in times)

    ratios = (f"{one / two:.1f}×" if one and two else "–" for one, two in zip(ours, theirs, strict=True))
    return work, cell(ours), f"{other} {cell(theirs)}", " / ".join(ratios), ""


def _by_size(scopes: Sequence[Scope]) -> Iterator[Row]:
    for scope in scopes:
        play(scope, AddCharacter(ROLLER))
    for name, usual, large in zip(FEATURES, *(_measure(scope, FEATURES.values()) for scope in scopes), strict=True):
        yield _row(f"{name}, {LARGE:,} events", large, usual, f"at {USUAL:,}:")


def _a_check_under(rules: str, earlier: int) -> Times:
    scope = scope_of(SCRATCH / f"{rules}-{earlier}.db")
    play(scope, NewCampaign(rules, (ROLLER,), rules=rules))
    _roll(scope, earlier)
    return _measure(scope, [CHECK])[0]


def _by_rulebook() -> Iterator[Row]:
    usual, plainest = (_a_check_under(PLAINEST, earlier) for earlier in (CHECKS // 10, CHECKS))
    yield _row(f"a check under {PLAINEST}, after {CHECKS:,} others", plainest, usual, f"after {CHECKS // 10}:")
    for rules in BUNDLED:
        if rules != PLAINEST:
            yield _row(f"the same under {rules}", _a_check_under(rules, CHECKS), plainest, PLAINEST)


def _checker(scopes: Sequence[Scope]) -> Iterator[Row]:
    if not (chromium := next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)):
        return
    checker, usual, large = (SCRATCH / name for name in ("checker.html", "usual.jsonl", "large.jsonl"))
    process(*LETITROLL, "checker", "-o", checker)
    for scope, log in zip(scopes, (usual, large), strict=True):
        export_file(scope, Export("jsonl", view="players"), log)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_context(offline=True).new_page()

        def check(log: Path) -> None:
            page.goto(checker.as_uri())
            page.locator("#files").set_input_files(log)
            assert page.locator("[data-holds]").get_attribute("data-holds") == "true"

        verify = partial(process, *LETITROLL, "verify", large)
        short, long, verified = in_turns(partial(check, usual), partial(check, large), verify, rounds=ROUNDS)
    yield _row(f"the checker in Chromium, {LARGE:,} events", [long], [short], f"at {USUAL:,}:")
    yield _row("the same", [long], [verified], "`verify FILE`")


def rows() -> Iterator[Row]:
    scopes = [scope_of(copy_of(events, "features")) for events in (USUAL, LARGE)]
    yield from _checker(scopes)
    yield from _by_size(scopes)
    yield from _by_rulebook()
