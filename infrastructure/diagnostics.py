"""Diagnostics for whoever runs letitroll. They never hold a secret or a token."""

import os
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from structlog.typing import FilteringBoundLogger


def is_verbose() -> bool:
    return bool(os.environ.get("LETITROLL_LOG"))


def logger() -> "FilteringBoundLogger":
    # Imported here because it would add a third to the start-up of every command.
    import structlog

    if not structlog.is_configured():
        structlog.configure(
            processors=[
                structlog.processors.add_log_level,
                structlog.processors.TimeStamper(fmt="iso"),
                structlog.processors.format_exc_info,
                structlog.processors.JSONRenderer(),
            ],
            # stdout belongs to the answers.
            logger_factory=lambda *_: structlog.PrintLogger(sys.stderr),
        )
    found: FilteringBoundLogger = structlog.get_logger()
    return found
