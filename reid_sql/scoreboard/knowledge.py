"""Simulates what an attacker remembers of each person's items."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from reid_sql import arguments, engine, reading
from reid_sql.engine import Table
from reid_sql.errors import ArgumentError
from reid_sql.reading import Column, Dataset, Derived, Source
from reid_sql.scoreboard.agreement import Amount, amounts


@dataclass(frozen=True)
class _Target:
    name: str
    blurred: str
    """The remembered value, over the true one in `v<position>` and a chance in `u<position>`."""
    tickets: Table | None
    n_tickets: int


class Memory:
    """One file of events, and the ways in which the attacker's memory of it is imperfect."""

    def __init__(
        self,
        dat: Source,
        id: str,
        item: str,
        targets: Any,
        *,
        wrong: int,
        error: Any,
        skip_top: int,
        max_individuals: int | None,
        seed: int | None,
        drop_incomplete: bool,
        con: Any,
    ) -> None:
        names = arguments.column_names("targets", targets, may_be_empty=True)
        columns = arguments.column_names("The list of id, item and targets", [id, item, *names])
        self.id, self.item, self.seed = id, item, arguments.seed(seed)
        self.errors = amounts("error", {} if error is None else error, names, complete=False)
        self.wrong = arguments.whole_number("wrong", wrong, low=0)
        self.skip_top = arguments.whole_number("skip_top", skip_top, low=0)
        self.max_individuals = max_individuals
        if max_individuals is not None:
            self.max_individuals = arguments.whole_number("max_individuals", max_individuals, low=1)
        if self.wrong and not names:
            raise ArgumentError("wrong applies to the values of targets (--column), and there are none. Name them.")

        whole = reading.load(dat, origin="the events", columns=columns, con=con)
        self.data = with_ids(whole, id) if drop_incomplete else whole
        self.n_dropped = whole.table.n_rows - self.data.table.n_rows
        person = self.data.column(id).complete("Leave those rows out with drop_incomplete=True (--drop-incomplete).")
        self.people = engine.table("pairing/people", rows=self.data.table, id=person.value, label=person.value)
        self._targets = [self._target(i, name, self.errors[i]) for i, name in enumerate(names)]
        events = engine.view(
            "scoreboard/events",
            rows=self.data.table,
            people=self.people,
            id=person.value,
            item=self.data.column(item).value,
            values=[self.data.column(name).value for name in names],
        )
        self._items = engine.table("scoreboard/obscure_items", events=events, skip_top=self.skip_top)
        self._events = engine.view("scoreboard/coded", events=events, known=self._items)
        self._sizes = engine.table("scoreboard/history_sizes", events=self._events)

    def recall(self, known: int) -> Table:
        """`known` rows for each attacked person, under the file's column names."""
        recalled = engine.table(
            "scoreboard/recalled",
            events=self._events,
            sizes=self._sizes,
            known=known,
            most_people=self.max_individuals,
            n_values=len(self._targets),
            seed=self.seed,
        )
        return engine.table(
            "scoreboard/knowledge",
            recalled=recalled,
            people=self.people,
            items=self._items,
            id=self.id,
            item=self.item,
            targets=self._targets,
            wrong=self.wrong,
        )

    def _target(self, position: int, name: str, error: Amount) -> _Target:
        column, rows = self.data.column(name), self.data.table
        blurred, value = f"v{position}", column.value
        if error.size:
            _check_can_blur(column)
            template = f"scoreboard/blurred_{column.kind}"
            blurred = engine.expression(template, value=blurred, u=f"u{position}", error=error.on(column))
            value = column.number() if column.kind == "number" else value
        if not self.wrong:
            return _Target(name, blurred, None, 0)
        tickets = engine.table("scoreboard/tickets", rows=rows, value=value)
        return _Target(name, blurred, tickets, rows.n_rows - column.n_missing)


def scoreboard_knowledge(
    dat: Source,
    id: str,
    item: str,
    targets: str | Iterable[str] = (),
    *,
    known: int = 8,
    wrong: int = 0,
    error: Any = None,
    skip_top: int = 0,
    max_individuals: int | None = None,
    seed: int | None = 0,
    drop_incomplete: bool = False,
    con: Any = None,
) -> Derived:
    """The attacker's table that `scoreboard_curve` simulates with these arguments, as a source. `.df()` shows it."""
    known = check_known(known, wrong)[-1]
    rows = Memory(
        dat,
        id,
        item,
        targets,
        wrong=wrong,
        error=error,
        skip_top=skip_top,
        max_individuals=max_individuals,
        seed=seed,
        drop_incomplete=drop_incomplete,
        con=con,
    ).recall(known)
    return Derived(lambda: rows)


def check_known(known: Any, wrong: Any) -> list[int]:
    """The distinct numbers of known items, ascending."""
    counts = sorted({arguments.whole_number("known", count, low=1) for count in arguments.as_list(known)})
    if not counts:
        raise ArgumentError("known is empty. Give the numbers of items that the attacker knows, such as (2, 4, 6, 8).")
    if arguments.whole_number("wrong", wrong, low=0) > counts[-1]:
        raise ArgumentError(f"wrong is {wrong}, but at most {counts[-1]} item(s) are known. Lower it, or raise known.")
    return counts


def with_ids(data: Dataset, id: str) -> Dataset:
    """Without the rows that belong to nobody."""
    person = data.column(id)
    if not person.n_missing:
        return data
    table = engine.view("scoreboard/with_ids", rows=data.table, id=person.value)
    counts = engine.row("scoreboard/filled", rows=table, values=[column.value for column in data.columns])["counts"]
    columns = (replace(c, table=table, n_missing=table.n_rows - n) for c, n in zip(data.columns, counts, strict=True))
    return replace(data, table=table, columns=tuple(columns))


def _check_can_blur(column: Column) -> None:
    if column.certain().kind not in ("number", "date", "timestamp"):
        raise ArgumentError(
            f"error applies to numbers and dates, but the {column} holds {column.kind}. "
            "Name only the other columns in it, or give this one's type with types (--column-type)."
        )
