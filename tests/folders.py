"""Reading a published folder."""

import posixpath
import re

import yaml
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

MANIFEST = ".letitroll.json"
WIKILINK = re.compile(r"\[\[([^\[\]|#]+)(?:#\^([\w-]+))?(?:\|[^\[\]|#]+)?\]\]")


def files_in(folder):
    return {each.relative_to(folder).as_posix(): each.read_bytes() for each in folder.rglob("*") if each.is_file()}


def saying(folder, words):
    """The files that hold the words, or are called after them."""
    return sorted(name for name, content in files_in(folder).items() if words in name or words.encode() in content)


def note(path):
    """A note's front matter, and the rest of it as a page."""
    _, front, body = re.split(r"^---\n", path.read_text("utf-8"), maxsplit=2, flags=re.MULTILINE)
    page = MarkdownIt("commonmark").enable(["strikethrough", "table"]).render(body)
    return yaml.safe_load(front), LexborHTMLParser(page)


def dangling_wikilinks(folder):
    notes = {
        posixpath.splitext(name)[0]: content.decode() for name, content in files_in(folder).items() if name != MANIFEST
    }
    return [
        (name, target, block)
        for name, text in notes.items()
        for target, block in WIKILINK.findall(text)
        if target not in notes or (block and notes[target].count(f" ^{block}\n") != 1)
    ]
