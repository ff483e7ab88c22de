"""Characters as lines of text."""

from collections.abc import Iterator

from cli.output import Document, bold, columns, dim


def character_rows(characters: Document) -> Iterator[str]:
    rows = []
    for each in characters.values():
        purse = f"{each['points']} point{'s' * (each['points'] != 1)}" if each["points"] or not each["npc"] else ""
        standing = [purse, f"owes {each['debts']}" * bool(each["debts"]), "GM's" * each["npc"]]
        standing += [flag for flag in ("absent", "retired") if each[flag]]
        name = bold(each["name"]) + (f" ({each['player']})" if each["player"] else "")
        rows.append((name, ", ".join(filter(None, standing)), dim(each["sheet"])))
    return columns(rows, "  ")
