"""The fields of a PDF form. A subprocess reads them, since only a process can be stopped when it takes too long."""

import io
import sys
from contextlib import suppress
from functools import partial
from typing import Any

from domain.refusals import bad_input
from infrastructure.processes import within

SECONDS = 10
_MEMORY = 2**30
_MOST_FIELDS = 20_000
_LONGEST = 200

Fields = list[tuple[str, str]]


def fields_of(data: bytes) -> Fields:
    """Each field's name and text, blank ones too."""
    try:
        fields = within(SECONDS, partial(_read, data))
    except TimeoutError:
        raise bad_input(
            "file_too_slow",
            f"the PDF takes over {SECONDS} seconds to read, and a character sheet takes about one.",
            "export the sheet again, with no other pages",
        ) from None
    if fields is None:
        raise bad_input(
            "damaged_file",
            "the PDF is damaged, or needs a password.",
            "export or save it again, whole and with no password",
        )
    return fields


def _read(data: bytes) -> Fields:
    from pypdf import PdfReader

    if sys.platform != "win32":
        import resource

        # macOS has no such limit, and a host may have set a lower one.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
    fields: Fields = []
    # The form's own list of fields is often empty or partial, and the widgets on its pages never are.
    for page in PdfReader(io.BytesIO(data)).pages:
        for annotation in _resolved(page.get("/Annots")) or ():
            widget = _resolved(annotation)
            if isinstance(widget, dict) and (name := _inherited(widget, "/T")):
                fields.append((name, _inherited(widget, "/V")))
    return fields[:_MOST_FIELDS]


def _resolved(value: Any) -> Any:
    value = value.get_object() if value is not None else None
    return value if isinstance(value, dict | list | str | int | float) else None


def _inherited(widget: Any, key: str) -> str:
    """A field that is shown in several places keeps its name and value in the widgets' parent."""
    holder = widget if key in widget else _resolved(widget.get("/Parent"))
    value = _resolved(holder.get(key)) if isinstance(holder, dict) else None
    return str(value)[:_LONGEST] if isinstance(value, str | int | float) else ""
