"""The names by which statements are run."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import product

from sqlalchemy import ClauseElement

Builder = Callable[..., ClauseElement]
BUILDERS: dict[str, Builder] = {}


def statement(*choices: Iterable[object]) -> Callable[[Builder], Builder]:
    """Name a statement MODULE.FUNCTION. One that takes arguments gets a name for each choice: "tables.clear locks"."""

    def register(build: Builder) -> Builder:
        name = f"{build.__module__.rpartition('.')[2]}.{build.__name__}"
        for shape in product(*choices):
            BUILDERS[" ".join([name, *map(str, shape)])] = partial(build, *shape)
        return build

    return register
