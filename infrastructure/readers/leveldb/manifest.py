"""The MANIFEST: a log of edits, which together say which of a folder's files are live."""

from msgspec import Struct

from infrastructure.readers.leveldb.encoding import ENTRY_OVERHEAD, Allowance, number, sized

_COMPARATOR, _LOG, _NEXT_FILE, _LAST_SEQUENCE, _COMPACT_POINTER, _DELETED_TABLE, _NEW_TABLE = range(1, 8)
_PREVIOUS_LOG = 9


class Manifest(Struct):
    numbers: dict[int, int] = {}
    tables: dict[tuple[int, int], int] = {}
    """From each live table's level and number to its size."""

    @property
    def is_complete(self) -> bool:
        return {_LOG, _NEXT_FILE, _LAST_SEQUENCE} <= self.numbers.keys()

    @property
    def log(self) -> int:
        return self.numbers[_LOG]

    @property
    def last_sequence(self) -> int:
        """The number of a write. No table holds a later one."""
        return self.numbers[_LAST_SEQUENCE]

    def has_log(self, log: int) -> bool:
        """A new log is in use before the MANIFEST names it."""
        return log >= self.log or log == self.numbers.get(_PREVIOUS_LOG)

    def apply(self, edit: bytes, allowance: Allowance) -> None:
        at = 0
        allowance.spend(ENTRY_OVERHEAD)
        while at < len(edit):
            allowance.spend(ENTRY_OVERHEAD)
            tag, at = number(edit, at)
            if tag in (_LOG, _NEXT_FILE, _LAST_SEQUENCE, _PREVIOUS_LOG):
                self.numbers[tag], at = number(edit, at)
            elif tag == _COMPARATOR:
                _name, at = sized(edit, at)
            elif tag == _COMPACT_POINTER:
                _level, at = number(edit, at)
                _key, at = sized(edit, at)
            elif tag == _DELETED_TABLE:
                level, at = number(edit, at)
                table, at = number(edit, at)
                self.tables.pop((level, table), None)
            elif tag == _NEW_TABLE:
                level, at = number(edit, at)
                table, at = number(edit, at)
                self.tables[level, table], at = number(edit, at)
                _smallest, at = sized(edit, at)
                _largest, at = sized(edit, at)
            else:
                raise ValueError("an unknown kind of edit")
