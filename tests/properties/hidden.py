"""The secrets of a random evening, each with a second value for its twin campaign."""

from typing import NamedTuple

SECRET_MARK = "zqx"
"""Every secret word holds this, and no other word does."""


class Hidden(NamedTuple):
    """A value that players must not learn, and another that it might as well have been."""

    one: object
    other: object


def secret_word(stem):
    return Hidden(f"{SECRET_MARK}{stem}", f"{SECRET_MARK}other{stem[::-1]}")


def chosen(value, variant):
    if isinstance(value, Hidden):
        return value[variant]
    return tuple(chosen(each, variant) for each in value) if isinstance(value, tuple) else value
