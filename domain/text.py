"""What people type: when two words mean the same or nearly, what can be stored, and how it is quoted back."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from domain.hints import Step
from domain.patterns import regex
from domain.refusals import Refusal, bad_input

NAME_LIMIT = 200
TEXT_LIMIT = 10_000
LIST_LIMIT = 200

_APOSTROPHES = str.maketrans("’‘ʼ`´", "'''''")
# Only these marks are accents. Those of other scripts tell words apart, so they stay.
_ACCENTS = dict.fromkeys(range(0x300, 0x370)) | str.maketrans("øłđħı", "oldhi")
# In "the-vault" a word follows an article, and in "A-wing" it doesn't.
_ARTICLE = regex(r"^[\W_]*(?:the[\s_-]|an?\s)(?=[\W_]*[^\W_])")
_NOT_PLAIN = bytes(each for each in range(128) if not chr(each).isalnum())


@lru_cache(maxsize=256)
def name_key(name: str) -> str:
    """Names match in any case and with either kind of apostrophe."""
    return " ".join(unicodedata.normalize("NFKC", name.translate(_APOSTROPHES)).casefold().split())


def _bare(text: str) -> str:
    return unicodedata.normalize("NFC", unicodedata.normalize("NFKD", name_key(text)).translate(_ACCENTS))


def letters(text: str) -> str:
    """The letters and digits of a text, without case or accents."""
    if text.isascii():
        return text.encode().translate(None, _NOT_PLAIN).decode().lower()
    kept = (c for c in _bare(text) if unicodedata.category(c)[0] in "LNM")
    return "".join(kept)


@lru_cache(maxsize=256)
def task_key(name: str) -> str:
    """What a task or a scene is known by."""
    return letters(_ARTICLE.sub("", name.lower() if name.isascii() else _bare(name)))


def says(text: str, phrase: str) -> bool:
    """Whether a text holds a phrase as whole words, in any case and with any punctuation."""
    whole, part = (" ".join(re.findall(r"[^\W_]+", _bare(each))) for each in (text, phrase))
    # Chinese, Japanese and Thai put no space between words.
    has_no_spaces = bool(re.search("[\u0e00-\u0e7f\u2e80-\u9fff]", part))
    return f" {part} " in f" {whole} " if part and not has_no_spaces else name_key(phrase) in name_key(text)


def has_words(name: str, words: str) -> bool:
    """Whether a name holds these words, whole and in a row. Quotes, brackets and dots around a word don't count."""
    whole, part = (" ".join(word.strip("\"'()[].“”") for word in name_key(each).split()) for each in (name, words))
    return bool(part.strip()) and f" {part} " in f" {whole} "


def tidy_name(name: str, what: str) -> str:
    tidy = " ".join(name.split())
    if not tidy:
        raise bad_input("empty_name", f"the {what} is empty.", f"give the {what} in words")
    if len(tidy) > NAME_LIMIT:
        raise bad_input(
            "name_too_long", f"the {what} is over {NAME_LIMIT} characters.", "shorten it; a note holds the rest"
        )
    return tidy


def tidy_task(name: str, what: str = "task") -> str:
    tidy = tidy_name(name, what)
    if not task_key(tidy):
        raise bad_input(
            "name_without_letters", f'the {what} "{tidy}" has no letter or digit.', f"name the {what} in words"
        )
    return tidy


def tidy_text(text: str, what: str) -> str:
    if not text.strip():
        raise bad_input("empty_text", f"the {what} is empty.", f"give the {what} in a few words")
    return text.strip()


def ensure_storable(value: object) -> None:
    """Refuse text that is too long, or that no database or file could hold."""
    if isinstance(value, tuple):
        if len(value) > LIST_LIMIT:
            raise bad_input("list_too_long", f"a list has over {LIST_LIMIT} entries.", "split it over several commands")
        for part in value:
            ensure_storable(part)
    elif isinstance(value, str):
        if len(value) > TEXT_LIMIT:
            raise bad_input(
                "text_too_long", f"a text is over {TEXT_LIMIT:,} characters.", "split it into several notes"
            )
        if not value.isprintable() and re.search("[\0\ud800-\udfff]", value):
            raise bad_input("not_utf8", "a text holds bytes that are not UTF-8 text.", "type it again")


def is_slip(one: str, other: str) -> bool:
    """Whether one letter added, dropped or changed, or two swapped, turns one word into the other."""
    if one == other or abs(len(one) - len(other)) > 1 or len(set(one) ^ set(other)) > 2:
        return False
    same = next((i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), None)
    if same is None:
        return True
    a, b = one[same:], other[same:]
    return a[1:] == b[1:] or a[1:] == b or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])


def unknown(reason: str, what: str, name: str, known: Iterable[str], *steps: Step | str) -> Refusal:
    from difflib import get_close_matches

    by_key = {name_key(each): each for each in known}
    typed = name_key(name)[:NAME_LIMIT]
    begun = [key for key in by_key if typed and f" {typed}" in f" {key}"]
    nearest = [by_key[key] for key in dict.fromkeys([*begun, *get_close_matches(typed, by_key, cutoff=0.6)])][:3]
    if nearest:
        steps = (f"did you mean {listed(nearest, 'or')}?", *steps)
    return Refusal(
        "unknown_name",
        reason,
        f'there is no {what} "{name[:NAME_LIMIT]}".',
        *steps,
        nearest=nearest,
        name=name[:NAME_LIMIT],
    )


def listed(words: Iterable[str], joint: str = "and") -> str:
    *most, last = list(words) or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def listed_up_to(most: int, words: Sequence[str]) -> str:
    """The first few, and how many more there are."""
    return listed([*words[:most], f"{len(words) - most:,} more"] if words[most:] else words)


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone, so that names and XP keep their capitals."""
    return text[:1].upper() + text[1:]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def quoted(text: str) -> str:
    """A word for a command in a hint, safe to paste into a POSIX shell."""
    if re.fullmatch(r"[\w./:=+,-]+", text):
        return text
    if re.search(r'["$`\\!]', text):
        return "'" + text.replace("'", "'\\''") + "'"
    return f'"{text}"'
