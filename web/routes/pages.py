"""The pages. Each is a shell that its script fills in from the JSON API."""

import mimetypes
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from msgspec import to_builtins

from application import upkeep
from application.deletion import Delete
from application.queries.screen_model import current
from application.sample import demo
from web import forms
from web.access import Anyone, Caller, Gm
from web.declarations import Id
from web.games import Game
from web.modules import imported_by
from web.opening import opening_for
from web.page_data import CampaignLink, Form, PageData, command_forms, offered_games
from web.routes.uploads import LogOptions
from web.static_files import compressed

router = APIRouter()

# Windows takes these from its registry, which often calls a script plain text. A browser then refuses to run it.
_MEDIA = {".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
for suffix, media in _MEDIA.items():
    mimetypes.add_type(media, suffix)

_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parents[1] / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
# The order of a document's keys is that of the characters and of the rulebook.
_templates.policies["json.dumps_kwargs"] = {"sort_keys": False}
_templates.globals.update(imported_by=imported_by)

_PLAIN_FORMS = {
    name: Form("", list(forms.fields(declared).values()))
    for name, declared in (("import", LogOptions), ("delete", Delete))
}
"""The forms of writes that are not among the domain's commands."""

_SHARED_TABS = {"sessions": "Sessions", "replay": "Replay", "luck": "Luck"}
_SEAT_TABS = {"seat": "Seat", **_SHARED_TABS}
_GM_TABS = {"table": "Table", **_SHARED_TABS, "publish": "Publish", "setup": "Set-up"}
"""By the last part of the page's address, which also names its icon."""
_STORY_PAGES = ("sessions", "session", "character")
"""They share one template and one tab."""


def _render(page: str, data: PageData, **context: object) -> HTMLResponse:
    template, tab = ("story", "sessions") if page in _STORY_PAGES else (page, page)
    shell = _templates.get_template(f"{template}.html")
    return HTMLResponse(shell.render(page=page, current_tab=tab, data=to_builtins(data), **context))


def get_ready() -> None:
    """Do the part of a first visit that is the same for every campaign."""
    for name in _templates.list_templates():
        _templates.get_template(name)
    command_forms(forms.fields)


def _data(who: Caller, page: str, game: Game) -> PageData:
    if who.role == "seat" or page not in ("table", "audit", "setup", "sessions", "session"):
        return PageData()
    games = offered_games() if page == "setup" else []
    kinds = [*game.kinds, "damage"] if page == "table" else []
    rolls = {kind: Form(forms.purpose(kind), list(game.fields(kind).values())) for kind in kinds}
    return PageData(forms=command_forms(game.fields) | rolls | _PLAIN_FORMS, games=games)


def _page(who: Caller, page: str, title: str, **context: object) -> HTMLResponse:
    campaign = current(who.scope())
    game = Game(campaign)
    if page in ("table", "setup"):
        # Another process may have imported much. These pages don't need the story, but the GM's next may.
        who.hosting.stories.ask(who.campaign)
    return _render(
        page,
        _data(who, page, game),
        title=title,
        campaign=who.campaign,
        name=campaign.name,
        view=who.view,
        tabs=_SEAT_TABS if who.role == "seat" else _GM_TABS,
        book=campaign.book,
        game=game,
        **context,
    )


@router.get("/")
def home(who: Anyone) -> HTMLResponse:
    ours, is_host = {grant.campaign for grant in who.held}, who.role == "host"
    listed = upkeep.campaigns(who.scope()).campaigns
    data = PageData(
        forms=_PLAIN_FORMS,
        games=offered_games(),
        campaigns=[CampaignLink(each.id, each.name) for each in listed if is_host or each.id in ours],
        may_create=is_host,
        sample=demo.NAME,
    )
    return _render("home", data, title="Campaigns", campaign="", name="", tabs={}, view=who.view)


@router.get("/join")
def join() -> HTMLResponse:
    """Open to all, since the invitation is in the address's fragment, which only the page's script sees."""
    return _render("join", PageData(), title="Join", campaign="", name="", tabs={}, view="players")


@router.get("/c/{campaign}")
def entrance(who: Anyone) -> Response:
    """A campaign opens on its sessions, unless one is being played here, and not in a tool that it is imported from."""
    campaign = current(who.scope())
    return table(who) if campaign.session and not campaign.imported_session else sessions(who)


@router.get("/c/{campaign}/sessions")
def sessions(who: Anyone) -> HTMLResponse:
    return _page(who, "sessions", "Sessions")


@router.get("/c/{campaign}/sessions/{id}")
def session(who: Anyone, id: Id) -> HTMLResponse:
    return _page(who, "session", f"Session {id}")


@router.get("/c/{campaign}/story")
def place_in_the_story(who: Anyone) -> HTMLResponse:
    """The page of whichever session tells the roll or the event in the address's fragment, such as #roll-7."""
    return _page(who, "session", "Session")


@router.get("/c/{campaign}/characters/{id}")
def character(who: Anyone, id: Id) -> HTMLResponse:
    return _page(who, "character", "Character")


@router.get("/c/{campaign}/table")
def table(who: Anyone) -> Response:
    if who.role == "seat":
        return RedirectResponse(f"/c/{who.campaign}/seat", 303)
    return _page(who, "table", "Table")


@router.get("/c/{campaign}/setup")
def setup(who: Gm) -> HTMLResponse:
    return _page(who, "setup", "Set-up")


@router.get("/c/{campaign}/publish")
def publish(who: Gm) -> HTMLResponse:
    return _page(who, "publish", "Publish")


@router.get("/c/{campaign}/seat")
def seat(request: Request, who: Anyone) -> Response:
    seats = [grant.id for grant in who.held if grant.role == "seat"]
    page = _page(who, "seat", "Seat", seats=seats, opening=to_builtins(opening_for(who), str_keys=True))
    answer = compressed(page, request.headers)
    # The largest file must not wait for a connection behind the style sheets.
    answer.headers["link"] = "</static/joined/seat/js/pages/seat.js>; rel=modulepreload"
    return answer


@router.get("/c/{campaign}/replay")
def replay(who: Anyone) -> HTMLResponse:
    return _page(who, "replay", "Replay")


@router.get("/c/{campaign}/luck")
def luck(who: Anyone) -> HTMLResponse:
    return _page(who, "luck", "Luck")


@router.get("/c/{campaign}/audit/{id}")
def audit(who: Anyone, id: Id) -> HTMLResponse:
    return _page(who, "audit", f"Audit of #{id}", check=id)
