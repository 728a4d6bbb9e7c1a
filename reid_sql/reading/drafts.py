"""Types columns in two steps: parse each cell, then settle what only the whole column can show."""

import re
from dataclasses import dataclass, replace
from typing import Any

from reid_sql.engine import literal
from reid_sql.reading import number_styles, spellings
from reid_sql.reading.columns import EXACT_BELOW, Column
from reid_sql.reading.spellings import Spelling
from reid_sql.reading.survey import Finding


@dataclass(frozen=True)
class Draft:
    """How the cell x<i> becomes the value c<i>, and the text t<i> where the value does not give that back."""

    i: int
    type: str
    value: str
    text: str | None = None
    finding: Finding = Finding()  # noqa: RUF009 (frozen)
    is_instant: bool = False
    keeps_zeros: bool = False
    """250.10 and 250.1 are different labels."""

    @property
    def spelling(self) -> Spelling | None:
        return self.finding.spelling

    @property
    def stored_type(self) -> str:
        return (self.spelling and self.spelling.stored_as) or self.type

    def digits(self, text: str) -> str:
        return self.spelling.digits(text) if self.spelling else text


def is_textual(sql_type: str) -> bool:
    return sql_type == "VARCHAR" or (sql_type.startswith("ENUM") and not sql_type.endswith("]"))


def from_text(i: int, finding: Finding, told: str | None) -> Draft:
    cell = f"(x{i}::VARCHAR)"
    text, spelling = cell if finding.is_clean else spellings.cleaned(cell), finding.spelling
    if spelling is None:
        return Draft(i, "VARCHAR", text, finding=finding)
    value = spelling.cast(text)
    if finding.tokens is not None:
        present = f"CASE WHEN {text} NOT IN {literal(list(finding.tokens))} THEN {text} END" if finding.tokens else text
        value = spelling.converted(present)
    elif finding.is_guess:
        is_missing = f"{spellings.is_token(spellings.cleaned(cell))} IS NOT FALSE"
        value = f"coalesce({spelling.parse(text)}, CASE WHEN NOT ({is_missing}) THEN error('wrong guess') END)"
    kept = None if spelling.written else text
    keeps_zeros = spelling.type == "DOUBLE" and told is None and not spelling.is_styled
    return Draft(i, spelling.type, value, kept, finding, spelling.is_instant, keeps_zeros)


def from_type(i: int, sql_type: str) -> Draft:
    cell = f"x{i}"
    if sql_type.endswith("]"):
        return Draft(i, "LIST", f"{cell}::{sql_type.rpartition('[')[0]}[]" if sql_type[-2] != "[" else cell)
    if re.fullmatch("U?(TINYINT|SMALLINT|INTEGER)|BIGINT", sql_type):
        return Draft(i, "BIGINT", f"{cell}::BIGINT")
    if re.fullmatch(r"UBIGINT|U?HUGEINT|BIGNUM|DECIMAL\(.*", sql_type):
        return Draft(i, "DOUBLE", f"{cell}::VARCHAR::DOUBLE", f"{cell}::VARCHAR")
    if sql_type in ("DOUBLE", "FLOAT"):
        # Widened directly, the FLOAT 0.1 would be 0.10000000149.
        wide = cell if sql_type == "DOUBLE" else f"{cell}::VARCHAR::DOUBLE"
        return Draft(i, "DOUBLE", f"nullif({wide}, 'NaN'::DOUBLE)")
    if sql_type == "INTERVAL":
        return Draft(i, "DOUBLE", f"epoch({cell})")
    if sql_type == "DATE":
        return Draft(i, "DATE", cell)
    if sql_type == "TIMESTAMP WITH TIME ZONE":
        return Draft(i, "TIMESTAMP", f"make_timestamp(epoch_us({cell}))", is_instant=True)
    if sql_type.startswith("TIMESTAMP"):
        return Draft(i, "TIMESTAMP", f"{cell}::TIMESTAMP", is_instant="TZ" in sql_type or "ZONE" in sql_type)
    return Draft(i, "VARCHAR", f"{cell}::VARCHAR", finding=Finding(is_boolean=sql_type == "BOOLEAN"))


def settle(draft: Draft, facts: dict[str, Any], column: Column) -> tuple[Column, dict[str, str]]:
    """Fill in the column, and give the expressions of its value and text in the dataset's table."""
    value, text = f"c{draft.i}", f"t{draft.i}"
    as_written = f"CASE WHEN {value} IS NOT NULL THEN {text} END"
    written = (draft.spelling.written if draft.spelling else None) or spellings.as_text
    column = replace(
        column,
        text=text if draft.text else written(value),
        is_instant=draft.is_instant,
        is_boolean=draft.finding.is_boolean,
        doubt=draft.finding.doubt,
        convention=draft.spelling.convention if draft.spelling else None,
    )
    final = value
    if draft.type == "VARCHAR":
        column = replace(column, text=value)
    elif draft.type == "LIST":
        column = replace(column, kind="list")
        column = replace(column, text=f"array_to_string({column.items(':')}, ':')")
    elif draft.type == "BIGINT":
        column, final = replace(column, kind="number", is_integer=True), f"{value}::BIGINT"
    elif draft.type == "DOUBLE":
        column, final = _settle_number(draft, facts, replace(column, kind="number"))
        if draft.text and draft.spelling and final == value and not draft.finding.doubt:
            as_written = number_styles.without_noise(as_written, value, str(draft.spelling.convention))
    elif draft.type == "DATE" or facts["is_midnight"]:
        column, final = replace(column, kind="date"), f"{value}::DATE"
    else:
        column = replace(column, kind="timestamp")
    if draft.finding.doubt:
        column, final = replace(column, is_integer=False), as_written
    return column, {value: final} | ({text: as_written} if draft.text else {})


def _settle_number(draft: Draft, facts: dict[str, Any], column: Column) -> tuple[Column, str]:
    value = f"c{draft.i}"
    digits = f"CASE WHEN {value} IS NOT NULL THEN {draft.digits(f't{draft.i}')} END"
    largest = facts["largest"] or 0
    column = replace(column, is_finite=largest < float("inf"))
    if facts.get("merges") and largest < EXACT_BELOW:
        return replace(column, is_spelt=True), digits
    if facts["is_whole"] and largest < EXACT_BELOW:
        return replace(column, is_integer=True), f"{value}::BIGINT"
    if draft.text and facts["is_whole"] and largest < 2**63:
        return replace(column, is_integer=True), f"({digits})::BIGINT"
    if draft.text and (facts.get("merges") or (facts["is_whole"] and column.is_finite)):
        return replace(column, is_spelt=True), digits
    return column, value
