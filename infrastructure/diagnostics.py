"""Diagnostics for whoever runs letitroll. They never hold a secret or a token."""

import os
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from structlog.typing import EventDict, FilteringBoundLogger


def is_verbose() -> bool:
    return bool(os.environ.get("LETITROLL_LOG"))


def _as_a_sentence(_logger: object, _method: str, told: "EventDict") -> str:
    """For a person at a terminal, who is told only of faults."""
    trace = told.pop("exception", "") or "".join(told.pop("trace", ()))
    when, level, event = (told.pop(name) for name in ("timestamp", "level", "event"))
    facts = ", ".join(f"{name} {value}" for name, value in told.items())
    return f"{level.capitalize()} at {when[11:19]} UTC, in {event}: {facts}\n{trace}".rstrip()


def logger() -> "FilteringBoundLogger":
    # Imported here because it would add a third to the start-up of every command.
    import structlog

    if not structlog.is_configured():
        structlog.configure(
            processors=[
                structlog.processors.add_log_level,
                structlog.processors.TimeStamper(fmt="iso"),
                structlog.processors.format_exc_info,
                _as_a_sentence if sys.stderr.isatty() and not is_verbose() else structlog.processors.JSONRenderer(),
            ],
            # stdout belongs to the answers.
            logger_factory=lambda *_: structlog.PrintLogger(sys.stderr),
        )
    found: FilteringBoundLogger = structlog.get_logger()
    return found
