"""Opens a sheet of a workbook. Its cells are written out as text and then typed like any other text."""

from datetime import timedelta
from pathlib import Path
from typing import Any

from reid_sql.errors import DataError, did_you_mean
from reid_sql.reading import files
from reid_sql.reading.cells import Cells
from reid_sql.reading.copies import Copies
from reid_sql.reading.delimited import cells_of
from reid_sql.reading.layout import Row, find_layout, refuse_totals
from reid_sql.reading.overrides import TableSource


def open_workbooks(paths: list[Path], options: TableSource, copies: Copies) -> Cells:
    scans = []
    details: list[dict[str, str | int]] = []
    for path in paths:
        with files.readable(path):
            sheet, values = _sheet(path, options.sheet)
            rows = [Row(line, [_text(value) for value in row]) for line, row in enumerate(values, 1)]
            layout = find_layout(rows, options, path.name)
            last = next(row for row in reversed(rows) if row.extent)
            refuse_totals(last.filled, rows[layout.skip :], options, path.name)
            scans.append(copies.of_table(rows, layout, path.name))
        details.append({"format": "workbook", "sheet": sheet, "header_line": layout.header_line or "none"})
    return cells_of(scans, paths, details[0])


def _sheet(path: Path, wanted: str | int | None) -> tuple[str, list[list[Any]]]:
    import python_calamine as calamine

    try:
        with path.open("rb") as stream, calamine.CalamineWorkbook.from_filelike(stream) as book:
            if wanted is None:
                shown = [s.name for s in book.sheets_metadata if s.visible == calamine.SheetVisibleEnum.Visible]
                name = _only_table(
                    {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in shown}, path
                )
            else:
                name = _named(book.sheet_names, wanted, path)
            return name, _values(book.get_sheet_by_name(name, load_merged_cells=True))
    except calamine.CalamineError:
        pass
    raise DataError(f"{path.name} is truncated, protected by a password, or not a workbook. Save or unpack it again.")


def _values(sheet: Any) -> list[list[Any]]:
    """A cell that is merged down several rows holds for each of them."""
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            if left == right < len(row):
                row[left] = rows[top][left]
    return rows


def _only_table(sheets: dict[str, Any], path: Path) -> str:
    """A sheet of notes has one row or one column. Between two tables, the user must choose."""
    used = [name for name, sheet in sheets.items() if sheet.height]
    tables = [name for name in used if sheets[name].height > 1 and sheets[name].width > 1] or used
    if not tables:
        raise DataError(f"{path.name} is empty.")
    if len(tables) > 1:
        raise DataError(f"{path.name} has several sheets: {', '.join(map(repr, tables))}. Give sheet (--sheet).")
    return tables[0]


def _named(names: list[str], wanted: str | int, path: Path) -> str:
    known = {str(i): name for i, name in enumerate(names, 1)}
    if isinstance(wanted, str):
        known |= {name.casefold(): name for name in names}
    if str(wanted).casefold() not in known:
        hint = did_you_mean(str(wanted), names) or f" It has {', '.join(map(repr, names))}, counted from 1."
        raise DataError(f"There is no sheet {wanted!r} in {path.name}.{hint}")
    return known[str(wanted).casefold()]


def _text(value: Any) -> str:
    if isinstance(value, timedelta):
        value = value.total_seconds()
    # A workbook keeps every number as a float, and shows 15 digits of it.
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 2**63 else repr(value)
    return str(value)
