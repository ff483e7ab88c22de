"""What a sheet means where its headers don't say: which numbers are faces, and of which dice."""

import re
from collections.abc import Mapping

from msgspec import Struct

from domain.hints import Step, retry
from domain.patterns import regex
from infrastructure.readers.spreadsheet import cells, dice
from infrastructure.readers.spreadsheet.cells import Cell, each
from infrastructure.readers.spreadsheet.tabs import Tab

_SIZES = (4, 6, 8, 10, 12, 20, 100)
_POOL = regex(r"(?<![a-z])(\d{0,2})d(\d{1,4})(?!\d)", re.IGNORECASE)
_ONE_DIE = regex(r"1?d(\d{1,4}|%)", re.IGNORECASE)
# A die is a W in German, a K in Polish and a T in Swedish.
_NAMED_DIE = regex(r"(\d{0,2})[dwkt](4|6|8|10|12|20|100)", re.IGNORECASE)
_HELD = {"die": "faces", "total": "totals"}
_MOST = 0.9
_NO_CHANCE = 1e-4
_NOT_EVEN_BAD_LUCK = 1e-9


class Guess(Struct, frozen=True):
    words: str
    rows: int
    otherwise: Step | None = None
    columns: Mapping[str, str] = {}
    """From a header to the field that it was taken for."""


def _holding(title: str, field: str, rows: int) -> Guess:
    """That a column holds faces or totals, with the way to say that it holds the others."""
    other = "total" if field == "die" else "die"
    words = f'if "{title}" holds {_HELD[other]}, say that the column is the {other}'
    return Guess(f'"{title}" holds {_HELD[field]}', rows, retry(words, column=(f"{title}={other}",)), {title: field})


def as_meant(tab: Tab, guesses: list[Guess]) -> Tab:
    """The tab with each number in its right field, or the tab itself if they all are. Adds what it assumes."""
    if tab.is_export:
        return tab
    sizing = (_sized_by_header, _with_sizes_under_die, _with_sizes_anywhere)
    placing = (_with_numbered_dice, _with_sum, _with_outcomes_under_result)
    for step in (*placing, *sizing, _with_faces_under_result, _with_small_dice, _with_one_small_die):
        tab = step(tab, guesses)
    return _by_formula(tab)


def _with_numbered_dice(tab: Tab, _: list[Guess]) -> Tab:
    numbered = [at for at in tab.header.numbered if at not in tab.hidden.columns]
    taken = {tab.header.columns[name] for name in ("die", "dice") if name in tab.header.columns}
    if len(numbered) < 2 or not taken <= {numbered[0]}:
        return tab
    rows = zip(*[each(_as_a_face, tab.column(at)) for at in numbered], strict=True)
    return tab.moving(die=None, dice=numbered[0]).having(dice=[" ".join(filter(None, row)) for row in rows])


def _with_outcomes_under_result(tab: Tab, _: list[Guess]) -> Tab:
    at = tab.header.doubtful.get("result")
    if at is None or "outcome" in tab or at in (tab.header.columns.get(name) for name in ("die", "total")):
        return tab
    if not any(map(cells.outcome, set(tab.column(at)))):
        return tab
    return tab.moving(outcome=at, **({"what": None} if tab.header.columns.get("what") == at else {}))


def _as_a_face(cell: Cell) -> str:
    return " ".join("?" if face is None else str(face) for face in cells.faces(cell))


def _sized_by_header(tab: Tab, _: list[Guess]) -> Tab:
    named = _POOL.search(f"{tab.title('die')} {tab.title('dice')} {tab.title('total')}")
    if not named or named[2] == "20" or "formula" in tab or "sides" in tab:
        return tab
    return tab.having(formula=[named[0].lower()] * len(tab.rows))


def _shown(several: Cell, one: Cell) -> tuple[int | None, ...]:
    return cells.faces(several) or cells.faces(one)


def _adding_up(tab: Tab) -> list[bool | None]:
    """Whether each row's total is its faces and modifier, added. None where it lacks one of them."""

    def adds_up(row: tuple[Cell, ...]) -> bool | None:
        several, one, modifier, total = row
        faces = _shown(several, one)
        if cells.number(total) is None or not faces or None in faces:
            return None
        return sum(filter(None, faces)) + (cells.number(modifier) or 0) == cells.number(total)

    return tab.parsed(adds_up, "dice", "die", "modifier", "total")


def _mostly(verdicts: list[bool | None]) -> bool:
    return verdicts.count(True) > verdicts.count(False)


def _with_sum(tab: Tab, _: list[Guess]) -> Tab:
    """A column called Sum may also be a running tally."""
    if "total" in tab or "sum" not in tab.header.doubtful:
        return tab
    summed = tab.moving(total=tab.header.doubtful["sum"])
    return summed if _mostly(_adding_up(summed)) else tab


def _with_sizes_under_die(tab: Tab, guesses: list[Guess]) -> Tab:
    """Beside a Result, a column called Die may hold 20 and 6 for d20 and d6."""
    at, result = tab.header.doubtful.get("die"), tab.header.doubtful.get("result")
    if at is None or result is None or "sides" in tab or "formula" in tab:
        return tab
    pairs = zip(each(cells.number, tab.column(at)), each(cells.number, tab.column(result)), strict=True)
    fits = [size in _SIZES and face <= size for size, face in pairs if size is not None and face is not None]
    if len(fits) < 2 or sum(fits) < _MOST * len(fits):
        return tab
    guesses.append(Guess(f'"{tab.header.titles[at]}" holds the size of the die', len(fits)))
    return tab.moving(sides=at, **{name: None for name in ("die", "dice") if tab.header.columns.get(name) == at})


def _with_sizes_anywhere(tab: Tab, guesses: list[Guess]) -> Tab:
    """Beside a Result, a column of nothing but d20, d6 and the like gives the sizes, whatever it is called."""
    if "result" not in tab.header.doubtful or "sides" in tab or "formula" in tab:
        return tab
    for at, title in enumerate(tab.header.titles):
        words = set(filter(None, map(cells.known, set(tab.column(at)))))
        if words and all(map(_NAMED_DIE.fullmatch, words)):
            guesses.append(Guess(f'"{title}" holds the size of the die', len(tab.rows)))
            formulas = each(lambda cell: _NAMED_DIE.sub(r"\1d\2", cells.known(cell) or ""), tab.column(at))
            return tab.moving(formula=at).having(formula=formulas)
    return tab


def _with_faces_under_result(tab: Tab, guesses: list[Guess]) -> Tab:
    """A Result is a face beside one die's size or a total, and alone if a d20 could show all its values."""
    at = tab.header.doubtful.get("result")
    if at is None or "die" in tab or "dice" in tab or "total" not in tab:
        return tab
    title, results, is_total = tab.header.titles[at], tab.column(at), tab.header.columns["total"] == at
    is_sized = "formula" in tab or "sides" in tab
    sizes = tab.parsed(lambda row: _lone_die(row, is_sized), "what", "formula", "kind", "sides")
    numbers = each(lambda cell: cells.natural(cell) or cells.number(cell), results)
    fits = {
        row: 1 <= number <= size or (number == 0 and size in (10, 100))
        for row, (size, number) in enumerate(zip(sizes, numbers, strict=True))
        if size and number is not None
    }
    if not fits:
        return tab
    misfits = len(fits) - sum(fits.values())
    has_modifier = is_total and "modifier" in tab
    slips_allowed = max(1, (1 - _MOST) * len(fits)) if is_sized and not has_modifier else 0
    if misfits > slips_allowed or misfits == len(fits) or (has_modifier and not is_sized):
        if is_total:
            guesses.append(_holding(title, "total", len(fits)))
        return tab
    guesses.append(_holding(title, "die", len(fits) - misfits))
    faces = [cell if fits.get(row) else "" for row, cell in enumerate(results)]
    totals = ["" if fits.get(row) and is_total else cell for row, cell in enumerate(tab["total"])]
    return tab.moving(die=at).having(die=faces, total=totals)


def _lone_die(row: tuple[Cell, ...], is_sized: bool) -> int | None:
    """The size of a row's die, if it threw just one."""
    why, sizes = dice.purpose(row), cells.sizes(row[3])
    if why.formula:
        found = _ONE_DIE.fullmatch(why.formula)
        return int(found[1].replace("%", "100")) if found else None
    if sizes:
        return sizes[0] if len(sizes) == 1 else None
    return 20 if why.is_assumed and not is_sized else None


def _with_small_dice(tab: Tab, guesses: list[Guess]) -> Tab:
    """Several faces with no size are d20s, of which one counts, unless they add up to the total or are all low."""
    if not any(len(cells.faces(cell)) > 1 for name in ("dice", "die") if name in tab for cell in set(tab[name])):
        return tab
    faces = tab.parsed(lambda row: _shown(*row), "dice", "die")
    whys = tab.parsed(dice.purpose, "what", "formula", "kind")
    rows = zip(whys, faces, tab["sides"], strict=True)
    unsized = [row for row, (why, shown, sides) in enumerate(rows) if why.is_assumed and any(shown) and sides == ""]
    sums = tab.sums()
    unsized = [row for row in unsized if tab.places[row] not in sums]
    pools, adds_up = [row for row in unsized if len(faces[row]) > 1], _adding_up(tab)
    reason, shown = "the faces add up to the totals", [face for row in pools for face in faces[row] if face]
    if not _mostly([adds_up[row] for row in pools]):
        if (_smallest_die(shown) / 20) ** len(shown) < _NO_CHANCE:
            reason = "none of many faces is higher"
        else:
            # Two d20s add up to the total now and then, by chance.
            unsized = pools = [row for row in pools if adds_up[row] and len(faces[row]) > 2]
    size = _smallest_die([face for row in pools for face in faces[row] if face])
    if not pools or size == 20 or dice.names_a_d20(tab.header):
        return tab
    if all((face or 0) <= size for row in unsized for face in faces[row]):
        pools = unsized
    guesses.append(Guess(f"d{size}s, since the sheet gives no size and {reason}", len(pools)))
    formulas = list(tab["formula"])
    for row in pools:
        formulas[row] = f"{len(faces[row])}d{size}"
    return tab.having(formula=formulas)


def _with_one_small_die(tab: Tab, guesses: list[Guess]) -> Tab:
    """A long column of faces that spread over a smaller die, and never pass it, is not of d20s."""
    if "die" not in tab or "formula" in tab or "sides" in tab or dice.names_a_d20(tab.header):
        return tab
    faces = {face for cell in set(tab["die"]) for face in cells.faces(cell) if face}
    if (size := _smallest_die(list(faces))) == 20 or len(faces) <= size / 2:
        return tab
    whys = tab.parsed(dice.purpose, "what", "formula", "kind")
    is_meant = [why.is_assumed and any(cells.faces(cell)) for why, cell in zip(whys, tab["die"], strict=True)]
    if (size / 20) ** sum(is_meant) > _NOT_EVEN_BAD_LUCK:
        return tab
    guesses.append(Guess(f"d{size}s, since the sheet gives no size and none of many faces is higher", sum(is_meant)))
    return tab.having(formula=[f"d{size}" if each else "" for each in is_meant])


def _smallest_die(faces: list[int]) -> int:
    """From a d6 to a d20. A few low faces are far more often a d6's than a d4's."""
    return next((size for size in (6, 8, 10, 12) if size >= max(faces, default=0)), 20)


def _by_formula(tab: Tab) -> Tab:
    if not ("formula" in tab or "sides" in tab or _has_a_zero_for_ten(tab)):
        return tab
    fields = ("what", "formula", "sides", "dice", "die", "total")
    rows = tab.together(*fields)
    mended = each(lambda row: _row_by_formula(*row), rows)
    return tab if mended == rows else tab.having(**dict(zip(fields, zip(*mended, strict=True), strict=True)))


def _has_a_zero_for_ten(tab: Tab) -> bool:
    tens = {what for what in set(tab["what"]) if "d10" in str(what).lower()}
    rows = [row for row, what in enumerate(tab["what"]) if what in tens] if tens else []
    return any(0 in cells.faces(column[row]) for column in (tab["dice"], tab["die"]) for row in rows)


def _row_by_formula(what: Cell, formula: Cell, sides: Cell, several: Cell, one: Cell, total: Cell) -> tuple[Cell, ...]:
    shown, sizes = _shown(several, one), cells.sizes(sides)
    if "d%" in str(formula).lower():
        formula = str(formula).lower().replace("d%", "d100")
    if not cells.known(formula) and len(set(sizes)) == 1 and sizes[0] not in (None, 20):
        formula = f"{len(shown) if len(shown) > 1 else ''}d{sizes[0]}"
    named = _POOL.findall((cells.known(formula) or cells.text(what) or "")[:100])
    thrown = [int(size) for count, size in named for _ in range(int(count or 1))]
    if len(set(thrown)) > 1 and len(thrown) == len(shown) and not sizes:
        sides = " ".join(map(str, thrown))
    elif len(thrown) > 1 == len(shown) and 20 not in thrown and cells.known(formula):
        # One number for several dice is what they add up to.
        several, one, total = "", "", total if cells.known(total) else (several if cells.faces(several) else one)
    elif 0 in shown and set(thrown) in ({10}, {100}):
        # These dice have a 0 or a 00 for their highest face.
        several, one = " ".join("?" if face is None else str(face or thrown[0]) for face in shown), ""
    return what, formula, sides, several, one, total
