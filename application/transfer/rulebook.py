"""Writing a campaign's rulebook as a file."""

from pathlib import Path
from typing import BinaryIO

from msgspec.structs import replace

from application.scope import Scope, reading
from application.transfer.export_report import Exported
from infrastructure.files import writing_file


def write_rules(scope: Scope, out: BinaryIO) -> Exported:
    with reading(scope) as view:
        campaign = view.campaign
    out.write(campaign.rules.encode())
    return Exported(campaign.name, "toml", scope.view)


def write_rules_file(scope: Scope, path: Path) -> Exported:
    with writing_file(path, private=False) as out:
        return replace(write_rules(scope, out), file=str(path), bytes=out.tell())
