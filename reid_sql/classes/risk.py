"""k-anonymity, l-diversity, t-closeness and their kin, from the released table alone."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import pandas as pd

from reid_sql import arguments, engine, reading
from reid_sql.classes import disclosure, limits, minimal_uniques
from reid_sql.classes.grouping import Grouping
from reid_sql.classes.result import ClassRisk
from reid_sql.errors import ArgumentError, warn
from reid_sql.verdict import Verdict, worst


def class_risk(
    dat: reading.Source,
    quasi_identifiers: str | Iterable[str],
    *,
    sensitive: str | Iterable[str] = (),
    weight: str | None = None,
    population: reading.Source | None = None,
    missing: str = "value",
    threshold: float = 0.2,
    suda: bool = False,
    suda_max_size: int | None = None,
    row_number: str | None = None,
    min_k: int | None = None,
    max_unicity: float | None = None,
    max_risk: float | None = None,
    max_mean_risk: float | None = None,
    max_share_above_threshold: float | None = None,
    min_l: int | None = None,
    min_l_entropy: float | None = None,
    max_t: float | None = None,
    min_k_map: int | None = None,
    max_marketer_risk: float | None = None,
    max_delta: float | None = None,
    con: Any = None,
) -> ClassRisk:
    """The risk from an attacker who knows a person's `quasi_identifiers`, in a table with one row a person.

    A record's risk is 1 / the size of its class, or with a column of sampling weights the individual risk of survey
    practice. `population` is a table of everyone, with the same quasi-identifiers. `missing="wildcard"` lets a missing
    value match anything. `suda` searches for minimal unique combinations, of up to `suda_max_size` columns.
    `row_number` names the id column for `.per_record`. Each `min_` and `max_` option is a limit that sets `.verdict`.
    """
    given = locals()
    names = arguments.column_names("quasi_identifiers", quasi_identifiers)
    secrets = arguments.column_names("sensitive", sensitive, may_be_empty=True)
    wildcard = arguments.choice("missing", missing, ("value", "wildcard")) == "wildcard"
    threshold = arguments.number("threshold", threshold, low=0, high=1)
    bounds = limits.checked(
        {name: given[name] for name in limits.LIMITS}, sensitive=bool(secrets), population=population is not None
    )
    suda_size = minimal_uniques.checked_size(suda_max_size, len(names)) if suda or suda_max_size is not None else 0

    wanted = [str(name) for name in dict.fromkeys([*names, *secrets, weight, row_number]) if name is not None]
    data = reading.load(dat, origin="the data", columns=wanted, numbered=row_number is None, con=con)
    for name in secrets:
        if data.column(name) in map(data.column, names):
            raise ArgumentError(f"{name!r} is both a quasi-identifier and sensitive. List it as only one of them.")
    everyone = None if population is None else reading.load(population, origin="the population", columns=names, con=con)
    grouping = Grouping(data, names, weight=weight, population=everyone, wildcard=wildcard)
    records = grouping.records(row_number)

    disclosures, classes = [], None
    for column in [data.column(name) for name in secrets]:
        measured, classes = disclosure.measure(grouping, column)
        disclosures.append(measured)
    if classes is None or suda_size:  # the search needs them stored
        classes = grouping.classes()
    risks = grouping.risks(classes)
    figures = _figures(risks, threshold, with_population=everyone is not None)

    shown = {"CLASS_SIZE": "class_size"}
    if everyone is not None:
        shown["POPULATION_SIZE"] = "greatest(n_population, class_size)"
    uniques = None
    if suda_size:
        uniques, scores = minimal_uniques.search(classes, names, suda_size)
        risks = engine.view("classes/with_suda", risks=risks, classes=classes, scores=scores, keys=grouping.keys)
        shown["SUDA_SCORE"] = "suda_score"

    judged = limits.judged(bounds, figures, disclosures)
    unjudged = None if figures["n_records"] else Verdict.INCONCLUSIVE
    return ClassRisk(
        verdict=worst(map(Verdict, judged["verdict"])) if bounds else unjudged,
        limits=judged,
        quasi_identifiers=names,
        missing=missing,
        weight=weight,
        threshold=threshold,
        n_suppressed=data.table.n_rows - figures["n_records"],
        sensitive=pd.DataFrame(disclosures, columns=disclosure.FIGURES),
        suda=uniques,
        _per_record=partial(
            engine.frame, "classes/per_record", records=records, classes=risks, keys=grouping.keys, shown=shown
        ),
        **figures,
    )


def _figures(risks: engine.Table, threshold: float, *, with_population: bool) -> dict[str, Any]:
    profile = engine.table("classes/profile", risks=risks)
    with engine.serial():
        figures = engine.row("classes/figures", profile=profile, threshold=threshold)
        if with_population and figures["n_records"]:
            figures |= engine.row("classes/population_figures", profile=profile)
    if not figures["n_records"]:
        warn("Nothing was measured: every row is suppressed.")
    if n_underweight := figures.pop("n_underweight"):
        warn(
            f"{n_underweight:,} record(s) are in classes whose mean weight is under 1, and were counted as unweighted. "
            "Give weights that add up to the population, not normalised ones."
        )
    if n_outside := figures.get("n_outside_population"):
        warn(
            f"{n_outside:,} record(s) are in classes that the population lacks or has too few of, and were counted as "
            "the whole of their class. Give a population that includes the data and is coded in the same way."
        )
    return figures | {"class_sizes": engine.frame("classes/class_sizes", profile=profile)}
