"""The story in numbers of a campaign or a session."""

from application.queries.history.filters import Filters
from application.queries.history.log import entries
from application.scope import Scope, reading
from projections.story.documents import Story
from projections.story.report import story_document


def read_story(scope: Scope, session: int | None = None) -> Story:
    with reading(scope) as view:
        return story_document(view, entries(view, Filters(session=session)), session)
