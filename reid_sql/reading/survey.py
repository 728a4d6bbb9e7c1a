"""Decides what each text column holds."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from reid_sql import engine
from reid_sql.errors import ArgumentError, DataError
from reid_sql.reading import dates, spellings
from reid_sql.reading.cells import Cells, Names
from reid_sql.reading.overrides import TableSource
from reid_sql.reading.spellings import FORMATTED, INTEGER, MARKS, PLAIN, Spelling

FIRST_ROWS = 2048
_FIRST_DATES = 20_000
_NOT_WORD = rf"^(?:(?:{dates.FIRST_WORDS}).*\d|(?:n/?a|na[nt]|null|inf|infinity|true|false)\b)"
_CANDIDATES = (INTEGER, *PLAIN.values(), *FORMATTED.values(), *dates.ISO)


@dataclass(frozen=True)
class Finding:
    spelling: Spelling | None = None
    """None for text."""
    is_clean: bool = False
    """No cell needs trimming or normalising."""
    is_boolean: bool = False
    doubt: str | None = None
    """Why the values cannot be used as numbers or times, though they can be told apart."""
    is_guess: bool = False
    """Only the first rows were seen, so the rest must be checked as they are read."""
    has_few_labels: bool = False
    """In a long column."""
    tokens: tuple[str, ...] | None = None
    """The missing-value tokens in the column, where every other cell is known to fit."""


class NotAsTold(DataError):
    """A column does not hold what the user said. Reading it again would not help."""


class Survey:
    def __init__(self, cells: Cells, names: Names, options: TableSource) -> None:
        self.cells, self.names, self.options = cells, names, options
        self.types = {names.position(name): kind for name, kind in options.types.items()}
        self.formats: dict[int, str] = {}
        self.date_format = options.date_format if isinstance(options.date_format, str) else None
        if isinstance(options.date_format, Mapping):
            self.formats = {names.position(name): spelt for name, spelt in options.date_format.items()}
            self.types |= dict.fromkeys(self.formats, "date")

    def overrules(self, i: int, sql_type: str) -> bool:
        """Whether the user wants a typed column read from its text, such as 20240131 as a date."""
        told = self.types.get(i)
        if told is None:
            return sql_type == "BIGINT" and bool(re.fullmatch("(%[YymdHMS])+", self.date_format or ""))
        return sql_type not in {"number": ("BIGINT", "DOUBLE"), "date": ("DATE", "TIMESTAMP"), "text": ()}[told]

    def is_open(self, i: int) -> bool:
        """Whether the user left the column's type to us."""
        return i not in self.types and not self.date_format

    def takes_as_decimal(self, mark: str, may_group: bool) -> bool:
        """Whether plain numbers with this mark are decimals. With `may_group`, it could separate thousands."""
        if not may_group:
            return mark == "." or self.options.decimal in (None, mark)
        return mark == (self.options.decimal or self._likely_mark(mark == "."))

    def findings(self, table: engine.Table, positions: list[int], *, may_guess: bool) -> dict[int, Finding]:
        """Text that the first rows show to be words is text. Anything else is a guess, or is judged on all rows."""
        found, open_questions = self._plainly_words(table, positions) if may_guess else {}, []
        for i, seen in self._look(table, [i for i in positions if i not in found], FIRST_ROWS).items():
            fits = [spelling for spelling in _CANDIDATES if seen[spelling.name]]
            is_words = seen["n_values"] and not fits and not seen["is_date"] and not self._date_format(i)
            is_quick = fits and not fits[0].is_slow and not self._date_format(i) and i not in self.types
            if seen["n_rows"] < FIRST_ROWS:
                found[i] = self._judge(table, i, seen)
            elif self.types.get(i) == "text" or (is_words and i not in self.types):
                found[i] = self._text_so_far(may_guess and seen["is_clean"], seen["is_boolean"])
            elif may_guess and is_quick and (fits[0].type != "DOUBLE" or len(self._marks(seen)) == 1):
                found[i] = replace(self._judge(table, i, seen), is_guess=True)
            elif spelling := self._as_told_date(table, i):
                found[i] = Finding(spelling)
            elif not fits and (finding := self._as_plain_date(table, i, seen, may_guess)):
                found[i] = finding
            else:
                open_questions.append(i)
        return found | {i: self._judge(table, i, seen) for i, seen in self._look(table, open_questions, None).items()}

    def _plainly_words(self, table: engine.Table, positions: list[int]) -> dict[int, Finding]:
        """Compiling the patterns of a full look would be most of a small job's time."""
        positions = [i for i in positions if self.is_open(i)]
        if not positions:
            return {}
        values = {"positions": positions, "cleaned": spellings.cleaned("cell"), "not_word": _NOT_WORD}
        rows = engine.rows("reading/words", table=table, limit=FIRST_ROWS, **values)
        return {
            int(row["name"][1:]): replace(self._text_so_far(row["is_clean"]), has_few_labels=_are_few(row))
            for row in rows
            if row["is_words"]
        }

    def _text_so_far(self, is_clean: bool, is_boolean: bool = False) -> Finding:
        # A view would clean its text at every scan, so there it pays to check once that none needs it.
        is_clean = is_clean and not self.cells.text
        return Finding(is_clean=is_clean, is_boolean=is_boolean, is_guess=is_clean)

    def _look(self, table: engine.Table, positions: list[int], limit: int | None) -> dict[int, dict[str, Any]]:
        if not positions:
            return {}
        rows = engine.rows(
            "reading/survey",
            table=table,
            positions=positions,
            limit=limit,
            cleaned=spellings.cleaned("cell"),
            is_token=spellings.is_token("text"),
            spellings={spelling.name: spelling.parse("text") for spelling in _CANDIDATES},
            regular=dates.regular("text"),
            date_pattern=dates.PATTERN,
        )
        return {int(row["name"][1:]): row for row in rows}

    def _judge(self, table: engine.Table, i: int, seen: dict[str, Any]) -> Finding:
        text, told = Finding(is_clean=seen["is_clean"], is_boolean=seen["is_boolean"]), self.types.get(i)
        if told == "text" or not (seen["n_values"] or told):
            return text
        spelling, doubt = self._as_told_date(table, i), None
        if spelling is None and told != "date":
            spelling, doubt = self._as_number(table, i, seen)
        if spelling is None and told != "number" and i not in self.formats:
            spelling, doubt = self._as_date(table, i, seen)
        if spelling is None and told == "date" and i not in self.formats:
            spelling = first_fit(table, _text(i), dates.AS_NUMBERS)
        if spelling is None and told:
            raise NotAsTold(self._not_as_told(table, i))
        return replace(text, spelling=spelling, doubt=doubt)

    def _date_format(self, i: int) -> str | None:
        return self.formats.get(i, self.date_format)

    def _as_told_date(self, table: engine.Table, i: int) -> Spelling | None:
        spelt = self._date_format(i)
        if spelt is None or self.types.get(i) == "number":
            return None
        spelling = dates.with_format(spelt)
        try:
            engine.row("reading/date_format", date_format=spelt)
        except DataError:
            raise ArgumentError(f"date_format {spelt!r} is not a strptime format such as '%d/%m/%Y'.") from None
        return first_fit(table, _text(i), [spelling])

    def _as_plain_date(self, table: engine.Table, i: int, seen: dict[str, Any], may_guess: bool) -> Finding | None:
        """The format of one value, if all rows fit it in just one order."""
        if not seen["is_date"] or self.types.get(i) == "number" or i in self.formats:
            return None
        # Two-digit years need a look at all of them.
        fits = [spelling for spelling in dates.formats_like(seen["example"]) if "%Y" in spelling.name]
        for limit in [_FIRST_DATES] * may_guess + [None]:
            fits = [spelling for spelling in fits if first_misfit(table, _text(i), spelling, limit=limit) is None]
            if len(fits) == 1:
                return Finding(dates.as_guess(fits[0]), is_guess=True) if limit else Finding(fits[0])
        return None

    def _marks(self, seen: dict[str, Any]) -> list[str]:
        return [mark for mark in MARKS if seen[FORMATTED[mark].name] and self.options.decimal in (None, mark)]

    def _as_number(self, table: engine.Table, i: int, seen: dict[str, Any]) -> tuple[Spelling | None, str | None]:
        if seen[INTEGER.name]:
            return INTEGER, None
        marks, doubt = self._marks(seen), None
        if not marks and seen[PLAIN["."].name]:
            # One decimal mark is given for all files, and a workbook's own numbers have a point.
            marks = ["."]
        if not marks and self.types.get(i) == "number":
            padded = [spellings.formatted_number(mark, zeros=True) for mark in self.options.decimal or MARKS]
            return first_fit(table, _text(i), padded), None
        if not marks or seen["has_several_units"]:
            return None, None
        if len(marks) > 1 and seen["has_mark"]:
            mark = self._likely_mark(seen[PLAIN["."].name])
            marks = [mark or "."]
            if mark is None:
                doubt = (
                    "has numbers like 1,234 or 1.234, whose mark may be a decimal mark or a thousands separator. "
                    "Give decimal='.' or ',' (--decimal)."
                )
        return (PLAIN if seen[PLAIN[marks[0]].name] else FORMATTED)[marks[0]], doubt

    def _likely_mark(self, are_plain_with_points: bool) -> str | None:
        """The other columns tell, or else the separator: with a decimal comma, spreadsheets use semicolons."""
        if self._mark_of_source:
            return self._mark_of_source
        separator = self.cells.details.get("separator")
        return "." if separator == "," or (separator != ";" and are_plain_with_points) else None

    @cached_property
    def _mark_of_source(self) -> str | None:
        """The decimal mark on which a text file's other columns agree, whether or not they were asked for."""
        if "separator" not in self.cells.details:
            return None
        positions = list(range(len(self.cells.names)))
        looks = self._look(self.cells.select(positions), positions, FIRST_ROWS).values()
        shown = {marks[0] for seen in looks if len(marks := self._marks(seen)) == 1}
        return shown.pop() if len(shown) == 1 else None

    def _as_date(self, table: engine.Table, i: int, seen: dict[str, Any]) -> tuple[Spelling | None, str | None]:
        iso = next((spelling for spelling in dates.ISO if seen[spelling.name]), None)
        if iso or not seen["is_date"]:
            return iso, None
        facts = dates.survey(table, _text(i))
        orders = [order for order in dates.ORDERS if facts[f"n_{order.replace(' ', '_')}"] == facts["n_values"]]
        told = dates.order_in(self.date_format)
        if not orders:
            return None, None
        doubt = None
        if len(orders) > 1 and facts["order_matters"] and told is None:
            doubt = dates.BOTH_ORDERS
        elif facts["century_matters"]:
            doubt = "has two-digit years around 30, which may be 19.. or 20... Write the years with four digits."
        elif facts["some_offsets"] and not facts["all_offsets"]:
            doubt = "has times with an offset from UTC and times without. Write them all one way."
        order = told if told in orders else orders[0]
        shows_order = facts["order_matters"] and not doubt
        traits = {"is_instant": facts["all_offsets"], "shows_order": shows_order, "example": seen["example"]}
        return dates.any_date(order, **traits), doubt

    def _not_as_told(self, table: engine.Table, i: int) -> str:
        spelt = self._date_format(i)
        if self.types[i] == "number":
            wanted, spelling = "a number", spellings.formatted_number(self.options.decimal or ".", zeros=True)
        elif spelt:
            wanted, spelling = f"a date like {spelt}", dates.with_format(spelt)
        else:
            wanted, spelling = "a date in a known spelling", dates.any_date(dates.ORDERS[0])
        return (
            f"Data row {first_misfit(table, _text(i), spelling) or 1:,} of column {self.names.all[i]!r} of "
            f"{self.names.origin} is not {wanted}. Correct it, or change types (--column-type), "
            "date_format (--date-format) or decimal (--decimal)."
        )


def is_word(cell: str) -> bool:
    """One such cell makes its column text. So does a code such as 02139."""
    if re.fullmatch("0[0-9]+", cell):
        return True
    return "a" <= cell.lower() <= "{" and not re.match(_NOT_WORD, cell.lower(), re.ASCII)


def _are_few(seen: dict[str, Any]) -> bool:
    return seen["n_cells"] > FIRST_ROWS // 2 and seen["n_labels"] < FIRST_ROWS // 4


def _text(i: int) -> str:
    return spellings.cleaned(f"(x{i}::VARCHAR)")


def first_fit(table: engine.Table, text: str, choices: Iterable[Spelling]) -> Spelling | None:
    return next((spelling for spelling in choices if first_misfit(table, text, spelling) is None), None)


def first_misfit(
    table: engine.Table, text: str, spelling: Spelling, *, tokens_fit: bool = True, limit: int | None = None
) -> int | None:
    """The number of the first row, up to `limit`, whose text is neither missing nor spelt this way."""
    is_token = spellings.is_token("text") if tokens_fit else "FALSE"
    value = spelling.parse("text")
    found = engine.rows("reading/first_misfit", table=table, text=text, is_token=is_token, value=value, limit=limit)
    return found[0]["position"] if found else None
