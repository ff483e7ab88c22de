"""A published site, read as a browser would."""

from posixpath import dirname, join, normpath
from urllib.parse import urlsplit

from selectolax.lexbor import LexborHTMLParser

from application.scope import reading
from application.transfer.excerpts import excerpt_of
from projections.site.files import LOG, site_files


def site_of(game, view="players"):
    with reading(game.scope(view=view)) as seen:
        files = list(site_files(excerpt_of(seen, None), b"<title>Checker</title>"))
    assert len(dict(files)) == len(files)
    return {path: content.decode() for path, content in files}


def pages_of(site):
    return {path: LexborHTMLParser(text) for path, text in site.items() if path.endswith(".html")}


def texts(page, selector):
    return [" ".join(node.text().split()) for node in page.css(selector)]


def roll_links(site):
    """By each roll's id, its address."""
    found = [(path, node.id) for path, page in pages_of(site).items() for node in page.css("[id^='roll-']")]
    links = {int(anchor.removeprefix("roll-")): f"{path}#{anchor}" for path, anchor in found}
    assert len(links) == len(found), "a roll is told twice"
    return links


def broken_links(site):
    """Those that lead nowhere, or out of the site from anywhere but a summary."""
    pages = pages_of(site)
    anchors = {path: [node.id for node in page.css("[id]")] for path, page in pages.items()}
    broken = [f"{path} repeats an id" for path, ids in anchors.items() if len(set(ids)) < len(ids)]
    for path, page in pages.items():
        for node in page.css("[href]:not(.prose a), [src]"):
            address = node.attributes.get("href") or node.attributes["src"]
            parts = urlsplit(address)
            target = normpath(join(dirname(path), parts.path)) if parts.path else path
            if parts.scheme or target not in {*site, LOG} or (parts.fragment and parts.fragment not in anchors[target]):
                broken.append(f"{path}: {address}")
    return broken
