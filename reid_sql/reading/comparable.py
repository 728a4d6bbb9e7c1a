"""Brings a column of RAW and one of ANON to one form, however each was stored."""

from reid_sql import engine
from reid_sql.errors import DataError, warn
from reid_sql.reading import dates, spellings
from reid_sql.reading.columns import EXACT_BELOW, Column
from reid_sql.reading.survey import first_fit

_TIMES = {"date", "timestamp"}


def comparable_numbers(raw: Column, anon: Column, advice: str = "") -> tuple[str, str]:
    """Both columns as DOUBLEs in one unit."""
    numbers = raw.number(advice), anon.number(advice)
    if {raw.kind, anon.kind} == _TIMES:
        return raw.seconds(), anon.seconds()
    if (raw.kind in _TIMES) == (anon.kind in _TIMES) or _is_empty(raw) or _is_empty(anon):
        return numbers
    dated, other = (raw, anon) if raw.kind in _TIMES else (anon, raw)
    spelling = _dates_as_numbers(other)
    if spelling is None:
        raise DataError(
            f"The {dated} holds dates, but the {other} holds plain numbers. "
            "If those are dates too, give date_format (--date-format)."
        )
    both = dated.number(), f"(epoch({spelling.parse(other.text)}) / {86400 if dated.kind == 'date' else 1})"
    return both if dated is raw else both[::-1]


def _dates_as_numbers(column: Column) -> spellings.Spelling | None:
    """Beside a column of dates, 20240131 and a spreadsheet's 45322 are dates."""
    return first_fit(column.table, column.text, dates.AS_NUMBERS) if column.table else None


def comparable_labels(raw: Column, anon: Column) -> tuple[str, str]:
    """Both columns in one type, equal where the values mean the same."""
    kinds = {raw.kind, anon.kind}
    if "list" in kinds:
        return _listed(raw), _listed(anon)
    if raw.is_boolean or anon.is_boolean:
        return _truth_label(raw), _truth_label(anon)
    if kinds == {"text"}:
        return raw.value, anon.value
    if raw.doubt or anon.doubt:
        return _doubtful_labels(raw, anon)
    if kinds <= _TIMES:
        cast = "::TIMESTAMP" if kinds == _TIMES else ""
        return raw.value + cast, anon.value + cast
    if kinds & _TIMES:
        order = (raw if raw.kind in _TIMES else anon).convention
        return _time_label(raw, order), _time_label(anon, order)
    if kinds == {"number"} and not (raw.is_spelt or anon.is_spelt):
        if raw.is_integer == anon.is_integer:
            return raw.value, anon.value
        if _fits_double(raw if raw.is_integer else anon):
            return f"{raw.value}::DOUBLE", f"{anon.value}::DOUBLE"
    return _number_labels(raw, anon)


def _is_empty(column: Column) -> bool:
    return column.table is not None and column.n_missing == column.table.n_rows


def _fits_double(column: Column) -> bool:
    return engine.row("reading/largest", table=column.table, value=column.value)["largest"] < EXACT_BELOW


def _listed(column: Column) -> str:
    return f"array_to_string({column.items(':')}, ':')"


def _truth_label(column: Column) -> str:
    """True, TRUE and true are one label, and beside them so is 1."""
    if column.kind == "number":
        return f"CASE {column.value}::VARCHAR WHEN '1' THEN 'true' WHEN '0' THEN 'false' ELSE {column.text} END"
    return f"CASE WHEN lower({column.text}) IN ('true', 'false') THEN lower({column.text}) ELSE {column.text} END"


def _doubtful_labels(raw: Column, anon: Column) -> tuple[str, str]:
    """Which reading is right does not matter when both sides are written alike."""
    doubtful, other = (raw, anon) if raw.doubt else (anon, raw)
    if doubtful.kind in _TIMES and other.kind in _TIMES and (other.doubt or other.convention):
        spelling = dates.any_date(other.convention or dates.ORDERS[0])
        return spelling.parse(raw.text), spelling.parse(anon.text)
    if not other.doubt and other.kind != "text":
        doubtful.certain()
    return raw.text, anon.text


def _time_label(column: Column, order: str | None) -> str:
    """Dates among text, such as beside `*`, are read in the order that the other side shows or that they need."""
    if column.kind in _TIMES:
        moment = f"{column.value}::TIMESTAMP"
    elif column.kind == "number":
        spelling = _dates_as_numbers(column)
        moment = spelling.parse(column.text) if spelling else "NULL"
    else:
        moment = dates.any_date(order or _order_among_text(column)).parse(column.text)
    return f"coalesce(replace(({moment})::VARCHAR, ' 00:00:00', ''), {column.text})"


def _order_among_text(column: Column) -> str:
    assert column.table is not None
    facts = dates.survey(column.table, column.text)
    if facts["order_matters"] and facts["n_day_first"] == facts["n_month_first"] and column.date_order is None:
        raise DataError(f"The {column} {dates.BOTH_ORDERS}")
    return column.date_order or dates.ORDERS[facts["n_month_first"] > facts["n_day_first"]]


def _number_labels(raw: Column, anon: Column) -> tuple[str, str]:
    """Equal numbers are equal, unless that merges labels of one column and matching them as written loses nothing."""
    sides = [
        {"table": column.table, "text": column.text, "label": _number_label(column, other)}
        for column, other in ((raw, anon), (anon, raw))
    ]
    facts = engine.row("reading/label_overlap", sides=sides)
    if facts["lost_zeros"]:
        if restored := _with_zeros_restored(raw, anon):
            return restored
        warn(
            f"The {raw} and the {anon} have codes that differ only by leading zeros, and so do not match. "
            "If one side lost its zeros, read the column as a number in both: types (--column-type)."
        )
    if facts["merges_labels"] and not facts["needs_numbers"]:
        return raw.text, anon.text
    return str(sides[0]["label"]), str(sides[1]["label"])


def _with_zeros_restored(raw: Column, anon: Column) -> tuple[str, str] | None:
    """Beside codes of one width, a column of plain whole numbers is those codes as a spreadsheet saved them."""
    codes, numbers = (raw, anon) if anon.is_integer else (anon, raw)
    width = numbers.is_integer and engine.row("reading/code_width", table=codes.table, text=codes.text)["width"]
    if not width:
        return None
    padded = f"printf('%0{width}d', {numbers.value})"
    return (codes.text, padded) if codes is raw else (padded, codes.text)


def _number_label(column: Column, other: Column) -> str:
    """A whole number as its digits, any other as the shortest text of its DOUBLE, and words as they are."""
    if column.is_integer:
        return f"{column.value}::VARCHAR"
    if column.kind == "number":
        text, number = f"{column.value}::VARCHAR", f"{column.value}::DOUBLE"
    else:
        first = other.convention or column.decimal
        marks = sorted(spellings.MARKS, key=lambda mark: mark != first)
        text, number = column.text, f"coalesce({', '.join(spellings.FORMATTED[m].parse(column.text) for m in marks)})"
    whole = spellings.matching(r"(?:0|-?[1-9]\d*)(?:\.0{0,2}|\.0{4,})?", text, f"split_part({text}, '.', 1)")
    return rf"coalesce({whole}, regexp_replace(({number} + 0)::VARCHAR, '\.0$', ''), {text})"
