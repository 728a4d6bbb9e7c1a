"""A short tour of the three kinds of attack, on the example data."""

import textwrap
from dataclasses import dataclass
from typing import Any

import pandas as pd

from reid_sql import examples
from reid_sql.auditing import wording
from reid_sql.auditing.result import Audit
from reid_sql.auditing.run import audit
from reid_sql.report import Table, percent
from reid_sql.scoreboard.curve import scoreboard_curve
from reid_sql.traces.sweep import spatiotemporal_unicity

_KNOWN = ("age", "sex", "zip", "job", "income")
_LIMIT = 0.09


@dataclass(frozen=True)
class Tour:
    audit: Audit
    scoreboard: pd.DataFrame
    unicity: pd.DataFrame

    def to_dict(self) -> dict[str, Any]:
        return {"audit": self.audit.to_dict(), "scoreboard": self.scoreboard, "unicity": self.unicity}

    def figures(self) -> pd.DataFrame:
        """One row for each rate that the tour shows."""
        rows = [("audit", row.attack, row.success) for row in self.audit.attacks.itertuples()]
        rows += [("scoreboard", f"{row.known} known", row.identified) for row in self.scoreboard.itertuples()]
        rows += [("unicity", f"k={row.k}, {row.time_resolution}", row.unicity) for row in self.unicity.itertuples()]
        return pd.DataFrame(rows, columns=["measurement", "setting", "rate"])

    def __str__(self) -> str:
        rates = ["identified", "wrong_match", "declined"]
        by_k = self.unicity.pivot(index="k", columns="time_resolution", values="unicity")
        by_k = by_k[self.unicity["time_resolution"].unique()].set_axis(
            ["by the hour", "by the day", "by the week"], axis=1
        )
        blocks: list[str | Table] = [
            "Everyone in this data is made up.",
            f"1. A table of {self.audit.n_anon:,} people was masked with noise and swaps. An attacker knows everyone's "
            f"{', '.join(_KNOWN[:-1])} and {_KNOWN[-1]}. Whom can they find?",
            f"{self.audit.verdict}: {wording.summary(self.audit)}",
            wording.rate_table(self.audit.attacks, ["attack"]),
            wording.advice(self.audit) or "",
            "2. Film ratings were released without names. An attacker remembers a few of a person's, to within a star "
            "and two weeks, and answers only when one record stands out.",
            Table(self.scoreboard[["known", *rates]], formats=dict.fromkeys(rates, percent)),
            "3. A phone network logged visits to its antennas. How often do k known visits fit one person alone?",
            Table(by_k.reset_index(), formats=dict.fromkeys(by_k, percent)),
        ]
        shown = (
            textwrap.indent(str(b), "    ") if isinstance(b, Table) else textwrap.fill(b, 100) for b in blocks if b
        )
        return "\n\n".join(shown)


def tour(seed: int = 0) -> Tour:
    people, memory = examples.people(seed=seed), {"stars": 1, "day": "14d"}
    return Tour(
        audit(people, examples.masked(people, seed=seed), "id", columns=_KNOWN, max_success=_LIMIT, seed=seed),
        scoreboard_curve(
            examples.ratings(seed=seed),
            "user",
            "film",
            list(memory),
            tolerance=memory,
            error=memory,
            known=(1, 2, 4),
            seed=seed,
        ),
        spatiotemporal_unicity(
            examples.visits(seed=seed),
            id="user",
            place="antenna",
            time="at",
            time_resolution=["1h", "1d", "1w"],
            seed=seed,
        ),
    )
