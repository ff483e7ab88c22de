"""The odds command."""

from collections.abc import Iterator
from typing import Any

from application.queries.odds import OddsDocument, read_odds
from cli.builder import command, described, given, parameters
from cli.output import bold, show
from cli.settings import Settings
from domain.checks.options import NOT_FOR_ODDS
from domain.checks.rolls import AskOdds
from projections.text.chances import percent


def _odds_lines(odds: OddsDocument) -> Iterator[str]:
    yield f"{odds.title}: {odds.working}"
    yield f"  {bold(odds.chances)}"
    for way, chance in odds.ways.items():
        yield f"  with {way}: success {percent(chance)}, against {percent(odds.success)} without"


@command(
    "odds",
    "odds Mira dex --dc 15 --advantage",
    params=parameters(AskOdds, ("who", "what"), {*NOT_FOR_ODDS, "attack"}),
)
def odds(settings: Settings, **terms: Any) -> None:
    show(settings, read_odds(settings.to_read(), AskOdds(**given(terms))), _odds_lines)


described(odds, AskOdds)
