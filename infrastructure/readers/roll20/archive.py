"""A saved Roll20 chat archive, read from its data where it has any, and otherwise from the page."""

from domain.patterns import regex
from domain.refusals import bad_input
from infrastructure.readers.found_log import FoundLog
from infrastructure.readers.limits import cut_off
from infrastructure.readers.roll20.messages import SAVE_PAGE

_MSGDATA = regex(r"""var msgdata\s*=\s*(["'])""")


def read_archive(page: str, chat: bool = False) -> FoundLog:
    if start := _MSGDATA.search(page):
        from infrastructure.readers.roll20.msgdata import read_msgdata

        end = page.find(start[1], start.end())
        if end < 0:
            raise cut_off("the Roll20 archive", "its msgdata to end with a quotation mark", SAVE_PAGE)
        if end > start.end():
            return read_msgdata(page[start.end() : end], chat)
    last = page.rfind("data-messageid")
    if last < 0:
        raise bad_input(
            "no_chat_log",
            "the file is a web page, but not a Roll20 chat archive: expected msgdata or message divs.",
            SAVE_PAGE,
        )
    if page.count("</div", last) <= page.count("<div", last):
        raise cut_off("the Roll20 archive", "its last message to be whole", SAVE_PAGE)

    from infrastructure.readers.roll20.divs import read_divs

    log = read_divs(page)
    if chat:
        from infrastructure.readers.roll20.speech import add_chat, typed_on_the_page

        add_chat(typed_on_the_page(page), log)
    return log
