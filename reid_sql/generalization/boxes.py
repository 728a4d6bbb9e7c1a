"""Finds the RAW records inside each published region, on all columns at once."""

from dataclasses import dataclass

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.generalization.coverage import Coverage
from reid_sql.pairing.linkage import Linkage

_PAIRS_PER_SLICE = 50_000_000
_KEYS_PER_SLICE = 2_000_000
_COST_OF_A_KEY = 8  # in tests of one pair


@dataclass(frozen=True)
class Inside:
    anon: Table
    """`record` and its `box`. Records with the same labels share one."""
    raw: Table
    """`record` and its `kind`. Records that lie in the same boxes share one; it is -1 for those in none."""
    pairs: Table
    """A row (`raw_key`, `anon_key`) for each kind and box that holds it."""


@dataclass(frozen=True)
class _Dimension:
    coverage: Coverage
    cells: Table
    """Each RAW value's `cell`: the first code of the stretch of values that no label tells apart."""
    hulls: Table
    labels_per_record: float
    share_of_pairs: float
    has_gaps: bool


def find_inside(linkage: Linkage, coverages: list[Coverage]) -> Inside:
    dimensions = [_dimension(coverage) for coverage in coverages]
    anon_codes = engine.table(
        "generalization/coded_records",
        records=linkage.anon.records,
        columns=[{"text": c.anon.text, "codes": c.labels, "code": "label"} for c in coverages],
    )
    raw_codes = engine.table(
        "generalization/coded_records",
        records=linkage.raw.records,
        columns=[{"text": d.coverage.raw.text, "codes": d.cells, "code": "cell"} for d in dimensions],
    )
    boxes = engine.table("generalization/boxes", records=anon_codes, hulls=[d.hulls for d in dimensions])
    points = engine.table("generalization/points", records=raw_codes)
    keyed, n_keys, n_pairs = _choose_keys(dimensions, points.n_rows, boxes.n_rows)
    keys = {
        i: engine.table("generalization/cell_labels", cells=dimensions[i].cells, runs=coverages[i].runs) for i in keyed
    }
    tested = [i for i in range(len(dimensions)) if i not in keyed]
    n_slices = max(n_keys / _KEYS_PER_SLICE, n_pairs / _PAIRS_PER_SLICE, 1)
    found = engine.gather(
        "generalization/inside",
        engine.ranges(points.n_rows, points.n_rows / n_slices),
        doing="Finding the records inside each region",
        points=points,
        boxes=boxes,
        keys=keys,
        tested=tested,
        gapped={i: coverages[i].runs for i in tested if dimensions[i].has_gaps},
    )
    kinds = engine.table("generalization/kinds", found=found)
    return Inside(
        anon=engine.view("generalization/record_boxes", records=anon_codes),
        raw=engine.table("generalization/record_kinds", records=raw_codes, kinds=kinds),
        pairs=engine.table("generalization/kind_boxes", kinds=kinds),
    )


def _dimension(coverage: Coverage) -> _Dimension:
    cells = engine.table("generalization/value_cells", raw_values=coverage.raw_values, runs=coverage.runs)
    hulls = engine.view("generalization/hulls", runs=coverage.runs)
    return _Dimension(coverage, cells, hulls, **engine.row("generalization/selectivity", coverage=coverage))


def _choose_keys(dimensions: list[_Dimension], n_points: int, n_boxes: int) -> tuple[list[int], float, float]:
    """The columns to join on, and about how many keys and pairs that leaves. The other columns are tested pair by pair.

    A point needs a key for every combination of the labels that hold it, so columns whose labels overlap are dear.
    """
    keyed: list[int] = []
    n_keys, n_pairs = float(n_points), float(n_points * n_boxes)
    for i, dimension in sorted(enumerate(dimensions), key=lambda d: (d[1].labels_per_record, d[1].share_of_pairs)):
        more_keys, fewer_pairs = n_keys * max(dimension.labels_per_record, 1), n_pairs * dimension.share_of_pairs
        if _COST_OF_A_KEY * more_keys + fewer_pairs <= _COST_OF_A_KEY * n_keys + n_pairs:
            keyed, n_keys, n_pairs = [*keyed, i], more_keys, fewer_pairs
    return keyed, n_keys, n_pairs
