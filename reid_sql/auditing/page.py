"""An audit as a page for a review board. It holds no id, and no cell value but the labels of subgroups."""

from typing import TYPE_CHECKING, Any

import pandas as pd

from reid_sql.auditing import wording
from reid_sql.report import Block, Bullets, Chart, Curve, Headline, Note, Page, Section, bars, curves, percent

if TYPE_CHECKING:
    from reid_sql.auditing.result import Audit

_MOST_BARS = 20
_MOST_NAMED_STEPS = 15
_ONE_TO_ONE = "One-to-one: the same, but weighing all the guesses together, as nobody appears twice."
_INPUTS = {"raw": "RAW", "anon": "Release", "truth": "Truth", "hierarchy": "Hierarchy"}


def page(audit: "Audit") -> Page:
    measured = audit.success is not None
    release, raw = (", ".join(audit.inputs[side]["files"][:3]) for side in ("anon", "raw"))
    return Page(
        title="Re-identification audit",
        subtitle=f"{release or 'A release'} ({audit.n_anon:,} records), attacked by someone who holds "
        f"{raw or 'RAW'} ({audit.n_raw:,} people)",
        verdict=audit.verdict,
        summary=wording.summary(audit),
        headlines=_headlines(audit) if measured else (),
        sections=[section for section in _sections(audit) if section.blocks] if measured else (),
        facts=_facts(audit),
    )


def _headlines(audit: "Audit") -> list[Headline]:
    guesses, rate = audit.top_k.iloc[-1]
    found = [
        Headline(
            "Re-identified",
            percent(audit.success),
            f"{wording.interval(audit.success_low, audit.success_high)} (95% interval)",
        ),
        Headline("People", f"{(audit.success or 0) * audit.n_in_both:,.0f}", f"expected, out of {audit.n_in_both:,}"),
        Headline("By chance", percent(wording.chance(audit)), "guessing at random"),
    ]
    return found + [Headline(f"In {guesses:.0f} guesses", percent(rate), "the right person is among them")] * int(
        guesses > 1
    )


def _sections(audit: "Audit") -> list[Section]:
    advice = wording.advice(audit)
    return [
        Section("What this number means", [Bullets(wording.meaning(audit)), *map(Note, wording.cautions(audit))]),
        Section("How to come within the limit", [advice] if advice else []),
        Section("The attacks", _attacks(audit)),
        Section("What gives people away", _columns(audit) if len(audit.by_column) else []),
        Section(
            "Who is most exposed", [_subgroup(audit, *named) for named in audit.subgroups.groupby("column", sort=False)]
        ),
        Section("Can the attacker tell when a guess is right?", _confidence(audit)),
        Section(
            "Checks on this run",
            ["A failed check makes the audit inconclusive, whatever its figures.", wording.control_table(audit)],
        ),
    ]


def _rate_bars(audit: "Audit", title: str, labels: list[str], rates: pd.DataFrame, **look: Any) -> Chart:
    bounds = {"low": rates["success_low"], "high": rates["success_high"]}
    return bars(title, labels, rates["success"], **bounds, limit=audit.max_success, **look)


def _attacks(audit: "Audit") -> list[Block]:
    names = [wording.attack_name(name) for name in audit.attacks["attack"]]
    ways = [
        f"{wording.attack_name(row.attack).capitalize()}: {row.description[0].lower()}{row.description[1:]}"
        for row in audit.attacks.itertuples()
        if not row.attack.endswith("_one_to_one")
    ]
    return [
        "The verdict rests on the strongest attack. No record is attacked with a model that saw its true pair.",
        _rate_bars(
            audit,
            "Records re-identified by each attack",
            names,
            audit.attacks,
            highlight=names[:1],
            caption="Whiskers are 95% intervals.",
        ),
        Bullets(ways + [_ONE_TO_ONE] * (len(ways) < len(names))),
    ]


def _columns(audit: "Audit") -> list[Block]:
    top, curve = audit.by_column.head(_MOST_BARS), audit.knowledge_curve
    named = len(curve) <= _MOST_NAMED_STEPS
    known = [
        f"{'+ ' * (n > 1)}{name}" if named else n for n, name in zip(curve["n_columns"], curve["added"], strict=True)
    ]
    lines = [
        Curve("quick attack", known, curve["success"], curve["success_low"], curve["success_high"]),
        Curve("strongest attack, on all", [known[0], known[-1]], [audit.success] * 2, dashed=True),
    ]
    bits = bars(
        "What each column tells the attacker",
        list(top["column"]),
        top["bits"],
        x_label="bits",
        form=lambda value: f"{value:.1f}",
        caption=f"Each bit halves the people that a record could be, and {audit.n_raw.bit_length()} bits can "
        f"single out one of {audit.n_raw:,}. Related columns repeat each other, so bits do not simply add up.",
    )
    growth = curves(
        "Risk as the attacker learns more columns",
        lines,
        x_label="columns known, the most telling first",
        y_label="re-identified",
        limit=audit.max_success,
        caption="The band is a 95% interval.",
    )
    return [bits, *([growth] if len(curve) > 1 else []), wording.column_table(audit), wording.column_caption(audit)]


def _subgroup(audit: "Audit", name: str, groups: pd.DataFrame) -> Chart:
    labels = [f"{group} ({n:,})" for group, n in zip(groups["group"], groups["n_attacked"], strict=True)]
    caption = "Under the strongest attack. In brackets are the records attacked; whiskers are 95% intervals."
    return _rate_bars(audit, f"Records re-identified, by {name}", labels, groups, caption=caption)


def _confidence(audit: "Audit") -> list[Block]:
    curve = audit.precision_recall
    if len(curve) < 2:
        return []
    surest = curve[curve["coverage"] >= 0.1 - 1e-9].iloc[0]
    return [
        "An attacker need not guess at everyone, and can stop at the records whose best match stands out most. "
        f"Among the surest {percent(surest['coverage'])} of guesses, {percent(surest['precision'])} are right.",
        curves(
            "Guesses that are right, surest first",
            [Curve("right", curve["coverage"], curve["precision"])],
            x_label="share of records guessed at",
            y_label="guesses that are right",
            x_form=percent,
        ),
    ]


def _facts(audit: "Audit") -> list[tuple[str, str]]:
    facts = [("Known columns", ", ".join(audit.columns))]
    for name, described in audit.inputs.items():
        if described["sha256"]:
            facts.append((_INPUTS[name], f"{', '.join(described['files'][:3])}, SHA-256 {described['sha256']}"))
        elif described["content_hash"]:
            facts.append((_INPUTS[name], f"content hash {described['content_hash']}"))
    return [
        *facts,
        ("Limit", "none" if audit.max_success is None else percent(audit.max_success)),
        ("Seed", str(audit.seed)),
        ("Software", ", ".join(f"{name} {version}" for name, version in audit.versions.items())),
    ]
