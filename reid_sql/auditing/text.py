"""An audit in the terminal."""

import textwrap
from typing import TYPE_CHECKING

from reid_sql.auditing import wording
from reid_sql.report import percent, printable

if TYPE_CHECKING:
    from reid_sql.auditing.result import Audit

_WIDTH = 100


def text(audit: "Audit") -> str:
    blocks = [_paragraph(f"{audit.verdict}: " * bool(audit.verdict) + wording.summary(audit))]
    if audit.success is None:
        return blocks[0]
    guesses = ", ".join(f"{percent(rate)} in {k}" for k, rate in audit.top_k.itertuples(index=False))
    interval = wording.interval(audit.success_low, audit.success_high)
    passed = audit.controls["passed"].all()
    blocks.append(
        f"  success      {percent(audit.success)} (95% interval {interval})\n"
        f"  by chance    {percent(wording.chance(audit))}\n"
        f"  in k guesses {guesses}\n"
        f"  controls     {'passed' if passed else 'FAILED'}"
    )
    blocks += [_paragraph(f"Note: {caution}") for caution in wording.cautions(audit)]
    blocks.append(str(wording.rate_table(audit.attacks, ["attack"])))
    if not passed:
        blocks.append(str(wording.control_table(audit)))
    if len(audit.by_column):
        blocks.append(f"{wording.column_table(audit)}\n{_paragraph(wording.column_caption(audit))}")
    for name, groups in audit.subgroups.groupby("column", sort=False):
        blocks.append(str(wording.rate_table(groups, ["group", "n_attacked"], group=name, n_attacked="records")))
    if advice := wording.advice(audit):
        blocks.append(_paragraph(advice))
    blocks.append(_paragraph(" ".join(wording.meaning(audit))))
    return "\n\n".join(blocks)


def _paragraph(words: str) -> str:
    return textwrap.fill(printable(words), _WIDTH, break_on_hyphens=False, break_long_words=False)
