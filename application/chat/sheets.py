"""A character's sheet from a file that a member attached."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from application.chat.members import Member
from application.scope import Scope
from application.transfer.party import PartyAnswer, import_party
from domain.refusals import Refusal, bad_input
from infrastructure.readers.characters import MAX_BYTES


def ensure_may_import(member: Member, size: int) -> None:
    """Before a file is fetched."""
    if not member.gm:
        member.ensure_own_play()
    if size > MAX_BYTES:
        raise bad_input("file_too_large", f"that file is over {MAX_BYTES // 2**20} MB.", "attach only the sheet")


def import_sheet(member: Member, name: str, data: bytes, who: str | None, request_id: str | None) -> PartyAnswer:
    """With no request id, it only shows what the file would give. `name` is the file's."""
    grant = member.gm or member.ensure_own_play()
    scope = Scope(member.database, member.campaign, actor=grant.actor, request_id=request_id)
    # Such files hold personal details, so no copy outlasts the reading.
    with TemporaryDirectory() as folder:
        path = Path(folder, re.sub(r"[^\w.-]", "_", name[-50:]).strip(".") or "sheet")
        path.write_bytes(data)
        try:
            return import_party(scope, path, character=who, dry_run=not request_id, seat=None if member.gm else grant)
        except Refusal as refusal:
            if refusal.reason in ("whose_sheet", "no_name") and any(step.blanks for step in refusal.steps):
                refusal = refusal.with_steps("say whose sheet it is, with who")
            raise refusal.reworded(refusal.message.replace(str(path), path.name)) from None
