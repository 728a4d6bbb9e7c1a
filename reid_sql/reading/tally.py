"""Gathers what only a whole column can show."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from reid_sql import engine
from reid_sql.reading import spellings
from reid_sql.reading.columns import EXACT_BELOW
from reid_sql.reading.drafts import Draft

WIDE = 64
"""Above this many columns, planning an expression for each costs more than turning the columns into rows."""

Facts = dict[int, dict[str, Any]]
Aggregates = Callable[[Draft, str, str], dict[str, str]]


def tally(parsed: engine.Table, drafts: list[Draft]) -> Facts:
    facts = _measure(parsed, drafts, _first_look)
    if few := [draft.i for draft in drafts if draft.finding.is_guess and draft.finding.has_few_labels]:
        for row in engine.rows("reading/dirty_labels", table=parsed, positions=few, cleaned=spellings.cleaned("cell")):
            facts[row["position"]]["is_wrong_guess"] = row["is_dirty"]
    suspects = [
        draft
        for draft in drafts
        if draft.keeps_zeros and (facts[draft.i]["may_merge"] or (facts[draft.i]["largest"] or 0) >= EXACT_BELOW)
    ]
    for i, more in _measure(parsed, suspects, _merges).items():
        facts[i] |= more
    return facts


def _first_look(draft: Draft, value: str, text: str) -> dict[str, str]:
    wanted = {"n_rows": "count(*)", "n_values": f"count({value})"}
    if draft.type == "VARCHAR" and draft.finding.is_guess and not draft.finding.has_few_labels:
        is_dirty = f"{spellings.cleaned(value)} IS DISTINCT FROM {value}"
        wanted["is_wrong_guess"] = f"bool_or({is_dirty})"
    if draft.finding.is_guess and draft.spelling and draft.spelling.is_slow:
        wanted["is_wrong_guess"] = f"min({value}) < '1000-01-01' OR NOT isfinite(max({value}))"
    if draft.type == "TIMESTAMP" and not draft.is_instant:
        wanted["is_midnight"] = f"bool_and(epoch_us({value}) % 86400000000 = 0)"
    if draft.type == "DOUBLE" and not (draft.spelling and draft.spelling.is_styled):
        wanted["largest"] = f"max(abs({value}))"
    if draft.type == "DOUBLE" and not (draft.spelling and draft.spelling.has_fraction):
        wanted["is_whole"] = f"bool_and({value} = trunc({value}))"
    if draft.keeps_zeros:
        # Two spellings of one number, such as 250.10 and 250.1, need a final zero on more decimals than the fewest.
        digits = draft.digits(text)
        decimals = f"strlen({digits}) - instr({digits}, '.')"
        padded = f"max(CASE WHEN suffix({digits}, '0') AND contains({digits}, '.') THEN {decimals} END)"
        fewest = f"min(({decimals}) * ({value} IS NULL OR instr({digits}, '.') > 0)::INTEGER)"
        wanted["may_merge"] = f"{padded} > {fewest}"
    return wanted


def _merges(draft: Draft, value: str, text: str) -> dict[str, str]:
    spelt = f"CASE WHEN {value} IS NOT NULL THEN {draft.digits(text)} END"
    return {"merges": f"count(DISTINCT {spelt}) > count(DISTINCT {value})"}


def _measure(parsed: engine.Table, drafts: list[Draft], aggregates: Aggregates) -> Facts:
    facts: Facts = defaultdict(lambda: defaultdict(int))
    if len(drafts) > WIDE:
        alike = defaultdict(list)
        for draft in drafts:
            alike[draft.stored_type, bool(draft.text), *aggregates(draft, "value", "text").items()].append(draft)
        for group in alike.values():
            wanted = aggregates(group[0], "value", "text")
            for row in engine.rows("reading/wide_tally", table=parsed, drafts=group, aggregates=wanted):
                facts[int(row["position"])] |= row
    elif drafts:
        wanted = {f"{d.i} {name}": sql for d in drafts for name, sql in aggregates(d, f"c{d.i}", f"t{d.i}").items()}
        for name, fact in engine.row("reading/tally", table=parsed, aggregates=wanted).items():
            facts[int(name.split()[0])][name.split()[1]] = fact
    return facts
