"""Regular expressions that are compiled at their first use.

A command uses few of those that its modules define, and compiling them all would add a twentieth to its time.
"""

import re
from typing import Any, AnyStr, cast


class _Uncompiled:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        # Python asks this only for what the object lacks, so each later use goes straight to the compiled pattern.
        found = self.__dict__[name] = getattr(re.compile(self.pattern, self._flags), name)
        return found


def regex(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Call its methods. The functions of `re` don't take it."""
    return cast("re.Pattern[AnyStr]", _Uncompiled(pattern, flags))
