"""Class-based figures in words: for a terminal, and as a page."""

from typing import TYPE_CHECKING, Any

import pandas as pd

from reid_sql import report
from reid_sql.classes.limits import LIMITS
from reid_sql.report import number, percent
from reid_sql.verdict import Verdict

if TYPE_CHECKING:
    from reid_sql.classes.minimal_uniques import Suda
    from reid_sql.classes.result import ClassRisk

_SIZE_BANDS = {"1": 1, "2": 2, "3-4": 4, "5-9": 9, "10-19": 19, "20-99": 99, "100 or more": float("inf")}
_COMBINATIONS_SHOWN = 10


def text(risk: "ClassRisk") -> str:
    parts: list[Any] = [_assumption(risk)]
    if risk.n_records:
        figures = _figures(risk)
        width = max(map(len, figures))
        parts += ["\n".join(f"{label:{width}}  {value}" for label, value in figures.items()), _sizes(risk)]
    if len(risk.sensitive):
        parts.append(_sensitive(risk))
    if risk.suda and len(risk.suda.combinations):
        parts += [report.Table(risk.suda.columns, "", {"share": percent}, {"share": "share of SUDA score"})]
        parts += [_combinations(risk.suda)]
    if len(risk.limits):
        parts.append(_limits(risk))
    if risk.verdict:
        parts.append(f"{risk.verdict}: {_conclusion(risk)}")
    return "\n\n".join(map(str, parts))


def page(risk: "ClassRisk") -> report.Page:
    sections = [_meaning_section(risk)]
    if len(risk.limits):
        sections.insert(0, report.Section("Limits", [_limits(risk)]))
    if risk.n_records:
        sections.append(_sizes_section(risk))
    if len(risk.sensitive):
        sections.append(_sensitive_section(risk))
    if risk.k_map is not None:
        sections.append(_population_section(risk))
    if risk.suda:
        sections.append(_suda_section(risk.suda))
    return report.Page(
        title="Class-based risk",
        verdict=risk.verdict,
        summary=_conclusion(risk),
        headlines=[
            report.Headline("Smallest class (k)", number(risk.k), f"of {risk.n_classes:,} classes"),
            report.Headline("Unique records", percent(risk.unicity), f"{risk.n_unique:,} of {risk.n_records:,}"),
            report.Headline("Mean risk", percent(risk.mean_risk), f"highest {percent(risk.max_risk)}"),
            report.Headline(
                f"Risk above {percent(risk.threshold)}", percent(risk.share_above_threshold), "of the records"
            ),
        ],
        sections=sections,
    )


def _conclusion(risk: "ClassRisk") -> str:
    if not risk.n_records:
        return "Nothing was measured: there is no record that is not suppressed."
    missed = [
        f"{_subject(row)} was not measured"
        if row.verdict == Verdict.INCONCLUSIVE
        else f"{_subject(row)} is {_value(row.limit, row.value)} (limit: {_bound(row)})"
        for row in risk.limits.itertuples()
        if row.verdict != Verdict.PASS
    ]
    unique = f"{risk.n_unique:,} of {risk.n_records:,} records are unique"
    if missed:
        return f"{unique}; {'; '.join(missed)}."
    return f"{unique}, and the smallest class holds {risk.k:,}." + (" Every limit is met." if risk.verdict else "")


def _assumption(risk: "ClassRisk") -> str:
    return f"The attacker is assumed to know {', '.join(map(report.printable, risk.quasi_identifiers))}."


def _figures(risk: "ClassRisk") -> dict[str, str]:
    figures = {
        "records": f"{risk.n_records:,}" + (f" ({risk.n_suppressed:,} more suppressed)" if risk.n_suppressed else ""),
        "classes": number(risk.n_classes),
        "k (smallest class)": number(risk.k),
        "unique records": f"{risk.n_unique:,} ({percent(risk.unicity)})",
        "highest risk": percent(risk.max_risk),
        "mean risk": percent(risk.mean_risk) + (" (with sampling weights)" if risk.weight else ""),
        f"risk above {percent(risk.threshold)}": f"{percent(risk.share_above_threshold)} of the records",
    }
    return figures if risk.k_map is None else figures | _population_figures(risk)


def _population_figures(risk: "ClassRisk") -> dict[str, str]:
    return {
        "k-map": number(risk.k_map),
        "journalist risk": percent(risk.journalist_risk),
        "marketer risk": percent(risk.marketer_risk),
        "delta-presence": f"{percent(risk.delta_min)} to {percent(risk.delta_max)}",
    }


def _subject(row: Any) -> str:
    return LIMITS[row.limit].label + ("" if pd.isna(row.column) else f" of {report.printable(row.column)}")


def _value(limit: str, value: float) -> str:
    return number(value) if limit.startswith("min") or limit == "max_t" else percent(value)


def _bound(row: Any) -> str:
    return f"{'at least' if row.limit.startswith('min') else 'at most'} {_value(row.limit, row.bound)}"


def _limits(risk: "ClassRisk") -> report.Table:
    rows = [(_subject(row), _value(row.limit, row.value), _bound(row), row.verdict) for row in risk.limits.itertuples()]
    return report.Table(pd.DataFrame(rows, columns=["figure", "measured", "limit", "verdict"]))


def _sizes(risk: "ClassRisk") -> report.Table:
    bands = pd.cut(risk.class_sizes["class_size"], [0, *_SIZE_BANDS.values()], labels=list(_SIZE_BANDS))
    sizes = risk.class_sizes.groupby(bands, observed=False)[["n_classes", "n_records"]].sum().reset_index()
    headers = {"class_size": "class size", "n_classes": "classes", "n_records": "records"}
    return report.Table(sizes.assign(share=sizes["n_records"] / risk.n_records), "", {"share": percent}, headers)


def _sensitive(risk: "ClassRisk") -> report.Table:
    headers = {
        "column": "sensitive column",
        "l_distinct": "distinct l",
        "l_entropy": "entropy l",
        "t": "t",
        "guess_rate": "guessed right",
        "guess_baseline": "baseline",
        "n_missing": "missing",
    }
    return report.Table(risk.sensitive[list(headers)], "", {"guess_rate": percent, "guess_baseline": percent}, headers)


def _combinations(suda: "Suda") -> report.Table:
    top = suda.combinations.head(_COMBINATIONS_SHOWN)[["columns", "n_records", "score"]]
    return report.Table(top, headers={"columns": "minimal unique combination", "n_records": "records"})


def _meaning_section(risk: "ClassRisk") -> report.Section:
    measure = (
        f"A record's risk is the chance that a match with the population is right, going by the sampling weights in "
        f"{risk.weight}. It holds only if the attacker does not know who was sampled."
        if risk.weight
        else "A record's risk is one over the size of its class: the chance that an attacker who knows that the person "
        "is in the table picks the right record."
    )
    blocks: list[report.Block] = [
        f"{_assumption(risk)} Records that agree on all of these form a class, within which the attacker cannot tell "
        f"them apart. {measure}",
        "A missing value matches anything, so the attacker is assumed not to know whose values are missing."
        if risk.missing == "wildcard"
        else "A missing value counts as a value of its own.",
    ]
    if risk.n_suppressed:
        blocks[-1] = f"{blocks[-1]} {risk.n_suppressed:,} wholly suppressed record(s) are left out."
    note = "These figures say nothing of an attacker who knows other columns, nor of a person who has several rows."
    return report.Section("What was measured", [*blocks, report.Note(note)])


def _sizes_section(risk: "ClassRisk") -> report.Section:
    table = _sizes(risk)
    title = "Share of the records, by the size of their class"
    return report.Section("Class sizes", [report.bars(title, table.frame["class_size"], table.frame["share"]), table])


def _sensitive_section(risk: "ClassRisk") -> report.Section:
    legend = [
        "Distinct l is the fewest different values in any class. Entropy l also counts how evenly they are spread.",
        "t is the furthest that any class's values lie from the whole table's, from 0 (alike) to 1.",
        "Guessed right is how often a record holds its class's commonest value. The baseline is the same guess made "
        "for the whole table.",
    ]
    lead = "An attacker need not find the right record to learn a value that most of its class shares."
    return report.Section("Sensitive columns", [lead, _sensitive(risk), report.Bullets(legend)])


def _population_section(risk: "ClassRisk") -> report.Section:
    meanings = [
        "The fewest people in the population who match any one record.",
        "The highest chance that a match between a record and the population is right.",
        "The share of such matches that are right, over all records.",
        "The chance that a person in the population is in the table, given their class.",
    ]
    figures = _population_figures(risk)
    table = pd.DataFrame({"figure": list(figures), "measured": list(figures.values()), "meaning": meanings})
    blocks: list[report.Block] = [report.Table(table)]
    if risk.n_outside_population:
        lacking = f"The population has too few people for the classes of {risk.n_outside_population:,} record(s)."
        blocks.append(report.Note(f"{lacking} They were counted as the whole of their class."))
    return report.Section("Against the population", blocks)


def _suda_section(suda: "Suda") -> report.Section:
    title = "Which columns single people out"
    if not len(suda.combinations):
        return report.Section(title, [f"No record is unique on any {suda.max_size} of the columns."])
    lead = (
        "A minimal unique is a combination of columns on which a record is unique, and from which no column can be "
        f"spared. The fewer its columns, the higher its SUDA score. Up to {suda.max_size} at a time were searched."
    )
    caption = "A combination counts for each of its columns, so the shares add up to more than 100%."
    chart = report.bars("Share of the SUDA score", suda.columns["column"], suda.columns["share"], caption=caption)
    return report.Section(title, [lead, chart, _combinations(suda)])
