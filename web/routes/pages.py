"""The pages. Each is a shell that its script fills in from the JSON API."""

import mimetypes
from pathlib import Path

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from application import upkeep
from application.deletion import Delete
from application.queries.glance import current
from application.sample import demo
from domain.rulebooks import BUNDLED, bundled_text, format_1_text, rulebook_of
from domain.rulebooks.rulebook import Rulebook
from projections.documents.rules import choices_document
from web import forms
from web.access import Anyone, Caller, Gm
from web.declarations import Id
from web.games import Game
from web.routes.uploads import LogOptions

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
_templates.globals.update(fields=forms.fields, purpose=forms.purpose, import_options=LogOptions, deletion=Delete)


def _rulebooks() -> dict[str, Rulebook]:
    """The published games come first, since more tables play them than letitroll's own."""
    names = sorted(BUNDLED, key=lambda name: bool(format_1_text(name)))
    return {name: rulebook_of(bundled_text(name)) for name in names}


def _render(page: str, **context: object) -> HTMLResponse:
    return HTMLResponse(_templates.get_template(f"{page}.html").render(page=page, **context))


def _page(who: Caller, page: str, title: str, **context: object) -> HTMLResponse:
    campaign, root = current(who.scope()), f"/c/{who.campaign}"
    shared = {"Replay": f"{root}/replay", "Luck": f"{root}/luck"}
    gm_tabs = {"Table": root, **shared, "Set-up": f"{root}/setup"}
    game = Game(campaign)
    return _render(
        page,
        title=title,
        campaign=who.campaign,
        name=campaign.name,
        view=who.view,
        tabs={"Seat": f"{root}/seat", **shared} if who.role == "seat" else gm_tabs,
        book=campaign.book,
        game=game,
        fields=game.fields,
        switches=campaign.switches,
        abilities=list(campaign.book.abilities),
        **context,
    )


@router.get("/")
def home(who: Anyone) -> HTMLResponse:
    ours = {grant.campaign for grant in who.held}
    campaigns = [each for each in upkeep.campaigns(who.scope()).campaigns if who.role == "host" or each.id in ours]
    outside = {"campaign": "", "name": "", "tabs": {}, "view": who.view}
    new = {"may_create": who.role == "host", "rulebooks": _rulebooks(), "sample": demo.NAME}
    return _render("home", title="Campaigns", campaigns=campaigns, **outside, **new)


@router.get("/c/{campaign}")
def table(who: Anyone) -> Response:
    if who.role == "seat":
        return RedirectResponse(f"/c/{who.campaign}/seat", 303)
    return _page(who, "table", "Table")


@router.get("/c/{campaign}/setup")
def setup(who: Gm) -> HTMLResponse:
    return _page(who, "setup", "Set-up", rulebooks=_rulebooks(), choices_of=choices_document)


@router.get("/c/{campaign}/seat")
def seat(who: Anyone) -> HTMLResponse:
    return _page(who, "seat", "Seat", seats=[grant.id for grant in who.held if grant.role == "seat"])


@router.get("/c/{campaign}/replay")
def replay(who: Anyone) -> HTMLResponse:
    return _page(who, "replay", "Replay")


@router.get("/c/{campaign}/luck")
def luck(who: Anyone) -> HTMLResponse:
    return _page(who, "luck", "Luck")


@router.get("/c/{campaign}/audit/{id}")
def audit(who: Anyone, id: Id) -> HTMLResponse:
    return _page(who, "audit", f"Audit of #{id}", check=id)
