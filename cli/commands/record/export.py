"""Writing a recap, a spreadsheet or the whole log."""

import sys
from typing import BinaryIO

import click

from application.transfer import exports
from application.transfer.export_report import Exported
from cli.builder import NUMBER, command
from cli.destinations import destination, format_of, output_option, print_export, show_written
from cli.output import progress
from cli.settings import Settings
from domain.refusals import bad_input


@command("export", "export --session 2 -o recap.html")
@click.option(
    "--format",
    "chosen",
    type=click.Choice(exports.FORMATS, case_sensitive=False),
    help="Default: as the file's name ends, or else jsonl, or md with --brief.",
)
@click.option("--session", type=NUMBER, metavar="N", help="Only this session. For jsonl: all up to its end.")
@click.option("--brief", is_flag=True, help="A recap without the list of rolls. As md, it fits one chat message.")
@output_option
def export(settings: Settings, chosen: str | None, session: int | None, brief: bool, output: str | None) -> None:
    """Write the campaign as a recap (md, html), a spreadsheet (csv, xlsx) or the whole log (jsonl).

    Exports get passed around, so they hold the players' view unless you ask for --view gm. A jsonl export in the
    GM's view is also a backup.
    """
    path = destination(output)
    layout = format_of("md" if brief and not (chosen or path) else chosen, path, exports.FORMATS)
    scope, asked = settings.to_read(), exports.Export(layout, session, settings.view, brief)
    if layout == "xlsx" and not path and (settings.json or sys.stdout.isatty()):
        raise bad_input(
            "workbook_needs_a_file", "a workbook is not text, so it can't be printed.", "name a file: -o rolls.xlsx"
        )

    def write(out: BinaryIO) -> Exported:
        with progress("Exporting") as advance:
            return exports.export(scope, asked, out, advance)

    if path:
        with progress("Exporting") as advance:
            document = exports.export_file(scope, asked, path, advance)
        show_written(settings, document)
    else:
        print_export(settings, write)
