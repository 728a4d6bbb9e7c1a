"""Types the plain columns of a text file from its bytes, so that DuckDB can parse them with no checks.

A check in SQL needs each cell as a string, which costs more than all the rest of the read. What is not proved here is
left to the survey, which would find the same.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from reid_sql import engine
from reid_sql.reading import number_styles, time_styles
from reid_sql.reading.grid import Grid, Irregular
from reid_sql.reading.outlines import Numbers, Outline, Times
from reid_sql.reading.scans import Piece
from reid_sql.reading.spellings import MISSING_TOKENS, Spelling
from reid_sql.reading.survey import FIRST_ROWS, Finding, Survey, is_word

_FIRST_CELLS = 20
_NUMBER = re.compile(r"-?\d*[.,]?\d+(?:e[-+]\d+)?")


@dataclass(frozen=True)
class Proof:
    n_rows: int
    """All of them are records."""
    has_quotes: bool
    typed: dict[int, Finding]
    clean: set[int]
    """Columns with no cell that needs trimming or normalising."""

    def applied_to(self, surveyed: dict[int, Finding]) -> dict[int, Finding]:
        return self.typed | {
            i: replace(finding, is_clean=i in self.clean and not _is_bare_cast(finding))
            for i, finding in surveyed.items()
        }


def prove(survey: Survey, pieces: Iterator[Piece], positions: list[int]) -> Proof | None:
    """None unless the files are regular."""
    # Once glibc has freed so large a block, it keeps the memory of one piece for the next. That halves the time.
    np.empty(30_000_000, np.uint8)
    try:
        first = Grid(next(pieces))
        first_cells = {i: first.first_cells(i, _FIRST_CELLS) for i in positions}
        outlines = _outlines(first_cells)
        seen = [_show(outlines, first), *engine.each(lambda piece: _show(outlines, Grid(piece)), pieces)]
    except (Irregular, StopIteration):
        return None
    n_rows, has_quotes = sum(n for n, _ in seen), any(is_quoted for _, is_quoted in seen)
    outline_of = {i: outline for outline in outlines for i in outline.positions}
    clean = {i for i in positions if i not in outline_of[i].unclean}
    found = {i: _typed(survey, outline_of[i], i, first_cells[i]) for i in positions if i in clean and survey.is_open(i)}
    if first.n_rows >= min(n_rows, FIRST_ROWS):
        flags = [i for i in found if _are_flags(first_cells[i]) and _are_flags(first.first_cells(i, FIRST_ROWS))]
        found |= dict.fromkeys(flags, Finding(is_clean=True, is_boolean=True))
    return Proof(n_rows, has_quotes, {i: finding for i, finding in found.items() if finding}, clean)


def _are_flags(cells: list[str]) -> bool:
    return bool(cells) and all(cell.lower() in ("true", "false") for cell in set(cells))


def _outlines(first_cells: dict[int, list[str]]) -> list[Outline]:
    alike: dict[tuple[type[Outline], str], list[int]] = defaultdict(list)
    for i, cells in first_cells.items():
        values = [cell for cell in cells if cell.upper() not in MISSING_TOKENS]
        if all(map(_NUMBER.fullmatch, values)):
            alike[Numbers, "," if any("," in value for value in values) else "."].append(i)
        elif mask := time_styles.mask_of(values[0]):
            alike[Times, mask].append(i)
        else:
            alike[Outline, ""].append(i)
    return [kind(positions, form) for (kind, form), positions in alike.items()]


def _show(outlines: list[Outline], grid: Grid) -> tuple[int, bool]:
    for outline in outlines:
        outline.add(grid)
    return grid.n_rows, grid.has_quotes


def _typed(survey: Survey, outline: Outline, i: int, first_cells: list[str]) -> Finding | None:
    """For a clean column."""
    examples = outline.examples(i)
    if any(map(is_word, [*first_cells, outline.misfits.get(i, ""), *examples])):
        return Finding(is_clean=True)
    if not examples:
        return None
    spelling = time_styles.of_times(examples) if isinstance(outline, Times) else _number(survey, examples, outline.form)
    return Finding(spelling, is_clean=True, tokens=tuple(sorted(outline.tokens[i]))) if spelling else None


def _number(survey: Survey, examples: list[str], mark: str) -> Spelling | None:
    spelling = number_styles.of_numbers(examples, mark)
    has_mark = spelling is not None and spelling.type == "DOUBLE"
    return None if has_mark and not survey.takes_as_decimal(mark, number_styles.may_group(examples)) else spelling


def _is_bare_cast(finding: Finding) -> bool:
    """DuckDB 2.0 makes a strict cast of a try_cast that stands right on an unfiltered file. Cleaning stands between."""
    return finding.spelling is not None and not (finding.is_guess or finding.spelling.is_slow)
