"""The contract between the strategies and the queries that read their pairs."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any

from reid_sql import engine
from reid_sql.engine import Table
from reid_sql.search.problem import Problem

TOLERANCE = 2.0**-26
_NOISE = 1e-12


@dataclass(frozen=True)
class Goal:
    """Find each probe's two best candidates, its `depth` best, and whatever ties with them.

    With `stop_at_truth`, the `depth` best may be left out where they score worse than the true pair.
    """

    depth: int
    stop_at_truth: bool
    tolerance: float
    noise: float
    named: bool = True
    """Whether the candidates are wanted by name. If not, one row with a NULL candidate may stand for many."""

    @classmethod
    def of(cls, problem: Problem, depth: int, *, stop_at_truth: bool, tolerance: float = TOLERANCE) -> "Goal":
        return cls(depth, stop_at_truth, tolerance, _NOISE * problem.pilot["scale"])

    @property
    def ties(self) -> str:
        """The last two arguments of the SQL macros `tied` and `slack`."""
        return f"{engine.literal(self.tolerance)}, {engine.literal(self.noise)}"

    @property
    def truth(self) -> str:
        """The score past which the `depth` best no longer matter, in SQL."""
        return "true_score" if self.stop_at_truth else "NULL::DOUBLE"

    def reach(self, second: str, deepest: str) -> str:
        """The score up to which to search, given upper bounds on the second-best and the `depth`-th best."""
        return engine.expression("search/reach", second=second, deepest=deepest, truth=self.truth, ties=self.ties)

    @property
    def n_lowest(self) -> int:
        return max(self.depth, 2)

    @property
    def bounding(self) -> dict[str, Any]:
        """The template values of a query that lists some candidates' `n_lowest` scores as `lowest`."""
        return {"n_lowest": self.n_lowest, "reach": self.reach("lowest[2]", f"lowest[{self.depth}]")}


@dataclass(frozen=True)
class Near:
    """Queries whose rows are (`probe`, `true_score`, `reach`, `candidate`, `n`, `score`), lower scores being closer.

    All the rows of a probe come from one query. They list every group of `n` candidates that scores up to `reach`.
    """

    queries: list[str]
    complete: bool
    """Whether the reach is infinite."""
    spread: Table | None = None
    """`probe` and `sd`, if the strategy knows the sd of all the probe's scores and its rows do not show it."""
    pinned: bool = False
    """Whether the queries' joins must run as written."""
    named_ties: Table | None = None
    """`probe`, `candidate`, `n` and `score` of all the best candidates, for some of the probes that have several."""

    def joining(self) -> AbstractContextManager[None]:
        return engine.joins_as_written() if self.pinned else nullcontext()

    def gather(self, template: str, *, doing: str, **values: Any) -> Table:
        """Run a template that reads each query as `near`."""
        with self.joining():
            return engine.gather(template, [{"near": query} for query in self.queries], doing=doing, **values)
