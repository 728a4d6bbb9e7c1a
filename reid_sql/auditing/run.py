"""`audit`: checks its arguments, picks the case and gathers the result."""

from collections.abc import Iterable
from typing import Any

from reid_sql import arguments, reading
from reid_sql.auditing import provenance
from reid_sql.auditing.case import Case
from reid_sql.auditing.events.case import EventCase
from reid_sql.auditing.events.tables import Layout, link_people
from reid_sql.auditing.findings import findings
from reid_sql.auditing.renamed import renamed_columns
from reid_sql.auditing.result import Audit
from reid_sql.auditing.rows import RowCase
from reid_sql.errors import ArgumentError, DataError, RepeatedIdError, warn
from reid_sql.generalization.hierarchy_files import as_hierarchy
from reid_sql.learned.folds import Folds
from reid_sql.pairing.linkage import Linkage, RowNumber, Side, link
from reid_sql.reading import Source
from reid_sql.verdict import Verdict

_NOTHING_MEASURED = (
    "No id is in both tables, so nothing was measured. This does not mean safe. "
    "Check the id column, or say who is who with truth= (--truth): RAW ids first, then ANON ids."
)
_FOR_EVENTS = (
    "If each row is an event, add item= (--item) for what was rated or bought, "
    "or place= and time= (--place and --time) for where and when."
)


def audit(
    raw: Source,
    anon: Source,
    row_number: RowNumber = "ROW_NUMBER",
    *,
    truth: Source = None,
    columns: str | Iterable[str] | None = None,
    item: str | None = None,
    place: str | Iterable[str] | None = None,
    time: str | None = None,
    hierarchy: Any = None,
    max_success: float | None = None,
    by: str | Iterable[str] | None = None,
    sample: int | str = "auto",
    seed: int | None = 0,
    con: Any = None,
) -> Audit:
    """Attack the release `anon` in several ways, as someone who holds `raw`, and report the strongest.

    `columns` is what the attacker knows: by default every shared column but the id. `max_success` is the share of
    records that may be re-identified, for a verdict. `by` names columns to break the risk down by. `sample` is how many
    released records to attack: a number, "all", or "auto" for all unless the tables are large.

    When a person has many rows, name their `item`, or their `place` (one column, or latitude and longitude) and `time`.
    People are then attacked, and not rows.
    """
    limit = None if max_success is None else arguments.share("max_success", max_success)
    named = None if columns is None else arguments.column_names("columns", columns)
    groups, seed = arguments.column_names("by", by, may_be_empty=True), arguments.seed(seed)
    if sample not in ("auto", "all"):
        sample = arguments.whole_number('sample, unless "auto" or "all",', sample, low=1)
    trees = as_hierarchy(hierarchy)
    raw_data, anon_data = reading.load_both(raw, anon, numbered=row_number is None, con=con)
    if layout := Layout.of(item, place, time):
        linkage = link_people(raw_data, anon_data, row_number, truth, groups, con=con)
        known = _known_columns(linkage, [*layout.columns, *_known_columns(linkage, named)])
    else:
        try:
            linkage = link(raw_data, anon_data, row_number, truth, con=con)
        except RepeatedIdError as problem:
            raise DataError(f"{problem} {_FOR_EVENTS}") from None
        known = _known_columns(linkage, named)
    _check_groups(linkage, groups)
    anon_only = [name for name in _data_columns(linkage, linkage.anon) if not raw_data.has(name)]
    if linkage.truth.n_rows:
        folds = Folds.of(linkage, seed)
        given = folds, known, sample, trees
        case: Case = EventCase.of(*given, layout, seed) if layout else RowCase.of(*given)
        renamed = {} if named or layout else renamed_columns(folds, [c.name for c in raw_data.columns], anon_only)
        found = findings(case, max_success=limit, by=groups, renamed=renamed, has_truth=truth is not None, seed=seed)
    else:
        warn(_NOTHING_MEASURED)
        found = {"verdict": Verdict.INCONCLUSIVE, "reason": _NOTHING_MEASURED}
    inputs = {"raw": provenance.describe(raw, raw_data), "anon": provenance.describe(anon, anon_data)}
    others = {"truth": truth, "hierarchy": hierarchy}
    return Audit(
        **found,
        max_success=limit,
        columns=known,
        raw_only_columns=[name for name in _data_columns(linkage, linkage.raw) if not anon_data.has(name)],
        anon_only_columns=anon_only,
        n_raw=linkage.raw.n_records,
        n_anon=linkage.anon.n_records,
        n_in_both=linkage.truth.n_rows,
        seed=seed,
        settings={"row_number": row_number, "columns": named, "by": groups, "sample": sample}
        | ({"events": vars(layout)} if layout else {}),
        inputs=inputs | {name: provenance.describe(source) for name, source in others.items() if source is not None},
        versions=provenance.versions(),
    )


def _is_id(linkage: Linkage, name: str) -> bool:
    return any(side.data.has(name) and side.data.column(name) is side.id for side in (linkage.raw, linkage.anon))


def _data_columns(linkage: Linkage, side: Side) -> list[str]:
    return [column.name for column in side.data.columns if not _is_id(linkage, column.name)]


def _known_columns(linkage: Linkage, named: list[str] | None) -> list[str]:
    if named is None:
        shared = [name for name in _data_columns(linkage, linkage.raw) if linkage.anon.data.has(name)]
        if not shared:
            raise DataError("RAW and ANON share no column but the id. Give matching columns the same name in both.")
        return shared
    for name in named:
        if _is_id(linkage, name):
            raise ArgumentError(f"columns (--column) names the id, {name!r}, which only says who is who. Leave it out.")
    return list(dict.fromkeys(linkage.columns(name)[0].name for name in named))


def _check_groups(linkage: Linkage, names: list[str]) -> None:
    for name in names:
        if _is_id(linkage, name):
            raise ArgumentError(
                f"by (--by) names the id, {name!r}. Use per_record (--per-record) to see who is exposed."
            )
        if not linkage.anon.data.has(name):
            linkage.raw.data.column(name)
