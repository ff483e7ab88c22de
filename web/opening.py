"""What a seat's page brings with it, so that a phone can draw the sheet without two more round trips."""

from msgspec import Struct

from application.queries.screen_model import ScreenModel, as_seen_by, screen_model_of
from application.queries.sheets import Sheets, sheets_of
from application.scope import reading
from web.access import Caller


class Opening(Struct):
    glance: ScreenModel
    sheets: Sheets


def opening_for(who: Caller) -> Opening | None:
    """Where a browser holds several seats, only the page's script knows which of them the tab is."""
    if who.role != "seat" or sum(grant.role == "seat" for grant in who.held) > 1:
        return None
    with reading(who.scope()) as view:
        own = [view.campaign.character(each) for each in view.campaign.seated(who.grant.characters)]
        glance = as_seen_by(screen_model_of(view), "players", who.characters, who.grant.may_type_dice)
        return Opening(glance, sheets_of(view, own))
