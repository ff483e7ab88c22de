"""What most likely went wrong in a line that is not TOML, in the words of someone who has never read its standard."""

import re
from collections.abc import Iterator

from domain.hints import Step
from domain.refusals import Refusal, bad_input

_LONGEST_SHOWN = 100
_IN_QUOTES = r""""(?:[^"\\]|\\.)*+"|'[^']*+'"""
_VALUE = r"""(?:true|false|[-+]?(?:0|[1-9][0-9]*))\s*(?:[,}\]#]|$)|["'\[{]"""


def _bare(line: str) -> str:
    """The line without its comment, and with nothing inside its quotes."""
    return re.sub(_IN_QUOTES, '""', line[:2_000]).partition("#")[0].strip()


def _causes(line: str, before: str, error: str) -> Iterator[tuple[str, str]]:
    """Each as what the line does, and its mend. `before` is the last line above it that has more than a comment."""
    bare = _bare(line)
    if "Cannot overwrite" in error or "Duplicate" in error:
        yield "gives a key that is there already", "keep one of the two"
    if "Cannot declare" in error or "Cannot mutate" in error or "Cannot redefine" in error:
        yield "starts a table that is there already", "move its keys under the first one, and take this line out"
    if re.search("[“”„‘’«»]", bare):
        yield "has curly quotes, as a word processor makes them", 'type straight ones, like "this"'
    if odd := re.search(r"[^\S \t\r]|[\ufeff\u200b]", re.sub(_IN_QUOTES, "", line[:2_000]).partition("#")[0]):
        yield f"has an invisible character, U+{ord(odd[0]):04X}, as pasted text often does", "type its spaces anew"
    if bare.startswith("```"):
        yield "is the fence around a block of code", "take it out, and the one at the end too"
    if re.search(r"^(?:;|--)|(?:^|\s)//", bare):
        yield "has a comment that doesn't start with #", "start it with #"
    if "Unescaped" in error or "hex value" in error:
        yield "has a backslash inside double quotes", "write it twice, or use 'single quotes'"
    if re.search("[\"']", bare.replace('""', "")):
        yield "has a quote with no partner", 'close the text with ", on the same line'
    if re.search(r'(?:^|[{,])\s*(?:[\w-]+|"")\s*:', bare):
        yield "has a colon behind a key", 'write = in its place, like name = "mine"'
    if bare.startswith("[") and not bare.endswith(("]", ",")):
        yield "starts a [table] without closing it on a line of its own", "end it with ], and put each key below it"
    if key := re.search(
        r"(?:^\[*|[{,]\s*)(?:[\w-]+\.)*([\w-]+(?: [\w-]+)+|[\w-]*[^\W_a-zA-Z0-9][\w-]*)\s*(?:=|\]+$)", bare
    ):
        yield "has a key with a space or a special letter", f'put the key in quotes: "{key[1]}"'
    if re.search(r"=\s*(?:True|False|TRUE|FALSE|[Yy]es|[Nn]o)\s*(?:[,}]|$)", bare):
        yield "has a yes or no that TOML doesn't know", "write true or false, in small letters"
    if bare.endswith("="):
        yield "has a key with no value", "give one on the same line, or take the key out"
    if re.search(r"=\s*[-+]?0[0-9]+\s*(?:[,}]|$)", bare):
        yield "has a number that starts with 0", "leave that 0 out"
    if re.search(r'(?:""|\})\s*(?:""|\{|[\w-]+\s*=)|=\s*[0-9]+\s+[\w-]+\s*=', bare):
        yield "has two entries with no comma between them", "add the comma, or if they are keys, give each a line"
    if text := re.search(rf"=\s*+(?!{_VALUE})([^,}}]+)", bare):
        yield "has text without quotes", f'write it as "{text[1].strip()[:_LONGEST_SHOWN]}"'
    if re.search(r"=\s*\[\s*[^\W\d]", bare):
        yield "has a list of words without quotes", 'write it like ["one", "two"]'
    if re.search(r",\s*\}", bare):
        yield "has a comma in front of a }", "take that comma out"
    if bare.count("{") > bare.count("}"):
        yield "has a { that is not closed on the same line", "keep all of { ... } on one line"
    if "Unclosed array" in error and _bare(before).endswith(("}", '""')) and bare.startswith(("{", '""')):
        yield "follows an entry of a list that has no comma behind it", "end the line before it with a comma"
    if "array" in error or ("Invalid value" in error and _bare(before).endswith((",", "["))):
        yield "comes while a [list] is still open", "close the list with ] behind its last entry"
    if bare.endswith(",") and not bare.startswith(("{", '""')):
        yield "ends in a comma", "take it out: only the entries of a list have commas between them"
    if "=" not in bare and not bare.startswith("["):
        yield "is neither key = value nor a [table]", "if it is a remark, start it with #"


def explained(text: str, error: str, hint: Step | str) -> Refusal:
    """`error` is what tomllib said."""
    lines, place = text.rstrip().split("\n"), re.search(r" \(at (?:line ([0-9]+)|end of document).*", error)
    number = min(int(place[1]), len(lines)) if place and place[1] else len(lines)
    line, before = lines[number - 1], next((each for each in reversed(lines[: number - 1]) if _bare(each)), "")
    if place and not place[1] and _bare(line).endswith((",", "[")):
        error = f"Unclosed array{place[0]}"
    fault, mend = next(_causes(line, before, error), (f"is not TOML ({error.partition(' (at ')[0].lower()})", ""))
    shown = "".join(each if each.isprintable() else " " for each in line.strip()[:_LONGEST_SHOWN])
    return bad_input("not_toml", f"line {number} of the file {fault}:\n  {shown}", mend or hint, line=number)
