"""Which links work after a restore."""

from domain.log.chain import GM
from infrastructure.db import queries
from infrastructure.db.sql import Sql
from infrastructure.store import catalogue, invitations, tokens
from infrastructure.store.stream import Stream

_FIRST_RELEASES_TOPIC = "campaign.created"


def _revoked_without_a_record(live: Sql, restored: Stream, displaced: set[str]) -> set[str]:
    """The first release kept no list of revoked links. So in a campaign that it began, a link counts as revoked
    if an earlier state of the campaign has it, today's lacks it, and no restore took it away.
    """
    campaign, (position, link) = restored.campaign, restored.head()
    if not queries.events_of_topic(restored.sql, topic=_FIRST_RELEASES_TOPIC, campaign=campaign, after=0, audience=GM):
        return set()
    if [each for _, _, each, _, _ in Stream(live, campaign).lines(position - 1, position)] != [link]:
        return set()
    return _ids(restored.sql, campaign) - _ids(live, campaign) - displaced


def _ids(sql: Sql, campaign: str) -> set[str]:
    return {grant.id for grant in tokens.grants(sql, campaign)}


def carry_links_over(live: Sql, restored: Sql) -> None:
    """The host stays signed in, and a revoked link stays revoked. Every other link of the backup works.

    Its invitations don't, since the GM may have ended them, or erased the name of someone who waited.
    """
    for listing in catalogue.listings(restored):
        invitations.end_all(restored, listing.id)
    if tokens.grants(live, tokens.EVERY_CAMPAIGN):
        tokens.copy_all(live, restored, tokens.EVERY_CAMPAIGN)
    revoked, displaced = tokens.marked(live, tokens.REVOKED), tokens.marked(live, tokens.DISPLACED)
    for listing in catalogue.listings(live):
        displaced |= _ids(live, listing.id) - _ids(restored, listing.id)
    for listing in catalogue.listings(restored):
        revoked |= _revoked_without_a_record(live, Stream(restored, listing.id), displaced)
        for grant in tokens.grants(restored, listing.id):
            if grant.id in revoked:
                tokens.remove(restored, grant)
    tokens.mark(restored, tokens.REVOKED, revoked)
    tokens.mark(restored, tokens.DISPLACED, displaced)
