"""What the checks found: as lines, JSON, JUnit XML and one page."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any
from xml.etree import ElementTree

import pandas as pd

from reid_sql import output, report
from reid_sql.checks import strict_yaml
from reid_sql.checks.audit_file import Check
from reid_sql.checks.kinds import Finding
from reid_sql.verdict import Verdict, worst

FORMAT_VERSION = 1

_TALLY = {
    "ERROR": "could not run",
    "FAIL": "failed",
    "INCONCLUSIVE": "inconclusive",
    "WARN": "warned",
    "PASS": "passed",
}


@dataclass(frozen=True)
class CheckResult:
    check: Check
    finding: Finding | None
    error: str | None
    warnings: list[str]

    @property
    def verdict(self) -> Verdict:
        return (self.finding and self.finding.verdict) or Verdict.INCONCLUSIVE

    @property
    def status(self) -> str:
        """The verdict, but WARN where the severity softens it, and ERROR, at any severity, if the check did not run."""
        if self.finding is None:
            return "ERROR"
        return "WARN" if self.check.severity == "warn" and self.verdict != Verdict.PASS else str(self.verdict)

    @property
    def summary(self) -> str:
        return report.printable(self.finding.page.summary if self.finding else self.error)

    def to_dict(self) -> dict[str, Any]:
        return {
            **{key: getattr(self.check, key) for key in ("name", "type", "severity")},
            **{key: getattr(self, key) for key in ("status", "verdict", "summary", "warnings")},
            "arguments": self.check.written,
            "result": self.finding and self.finding.figures,
        }


@dataclass(frozen=True, repr=False)
class CheckResults:
    title: str
    file: str
    checks: list[CheckResult]
    not_run: list[str]
    """The checks that `only` left out."""

    @property
    def verdict(self) -> Verdict:
        """The worst among the checks. A warning does not count, and a check that could not run is inconclusive."""
        return worst(Verdict.PASS if result.status == "WARN" else result.verdict for result in self.checks)

    @property
    def exit_status(self) -> int:
        return 2 if any(result.status == "ERROR" for result in self.checks) else self.verdict.exit_status

    @property
    def summary(self) -> str:
        counts = Counter(result.status for result in self.checks)
        tally = ", ".join(f"{counts[status]} {word}" for status, word in _TALLY.items() if counts[status])
        return f"Of {len(self.checks)} check(s), {tally}." + (f" {len(self.not_run)} left out." if self.not_run else "")

    def df(self) -> pd.DataFrame:
        """A row for each check."""
        return pd.DataFrame(map(CheckResult.to_dict, self.checks))[["name", "type", "severity", "status", "summary"]]

    def to_dict(self) -> dict[str, Any]:
        fields = {key: getattr(self, key) for key in ("title", "file", "verdict", "exit_status", "not_run")}
        checks = [result.to_dict() for result in self.checks]
        return output.plain({"format_version": FORMAT_VERSION, **fields, "checks": checks})

    def to_junit(self) -> str:
        """An inconclusive check is a failure. A warning passes, and says so in its output."""
        counts = Counter(result.status for result in self.checks)
        totals = {
            "tests": len(self.checks),
            "failures": counts["FAIL"] + counts["INCONCLUSIVE"],
            "errors": counts["ERROR"],
        }
        attributes = {"name": report.printable(self.file), **{key: str(count) for key, count in totals.items()}}
        root = ElementTree.Element("testsuites", attributes)
        suite = ElementTree.SubElement(root, "testsuite", attributes)
        for result in self.checks:
            name, group = report.printable(result.check.name), f"reid_sql.{result.check.type}"
            case = ElementTree.SubElement(suite, "testcase", name=name, classname=group)
            if result.status not in ("PASS", "WARN"):
                tag = "error" if result.status == "ERROR" else "failure"
                ElementTree.SubElement(case, tag, type=result.status, message=result.summary).text = result.summary
            lines = [f"{result.status}: {result.summary}", *map(report.printable, result.warnings)]
            ElementTree.SubElement(case, "system-out").text = "\n".join(lines)
        ElementTree.indent(root)
        return ElementTree.tostring(root, encoding="utf-8", xml_declaration=True).decode() + "\n"

    def report(self) -> report.Page:
        overview = report.Table(self._lines())
        left_out = [report.Note(f"Not run: {', '.join(self.not_run)}.")] if self.not_run else []
        return report.Page(
            title=self.title,
            subtitle=self.file,
            verdict=self.verdict,
            summary=self.summary,
            sections=[report.Section("Checks", [overview, *left_out])],
            parts=[_part(result) for result in self.checks],
        )

    def _lines(self) -> pd.DataFrame:
        return self.df()[["status", "name", "summary"]].set_axis(["status", "check", "finding"], axis="columns")

    def __repr__(self) -> str:
        _, lines = str(report.Table(self._lines())).split("\n", 1)
        return f"{lines}\n\n{'ERROR' if self.exit_status == 2 else self.verdict}: {self.summary}"

    def _repr_html_(self) -> str:
        return self.report()._repr_html_()


def _part(result: CheckResult) -> report.Page:
    check = result.check
    page = result.finding.page if result.finding else report.Page(title="Could not run", summary=result.summary)
    softened = "Its severity is warn, so it does not stop the release" if check.severity == "warn" else ""
    warned = [report.Section("Warnings", list(map(report.Note, result.warnings)))] if result.warnings else []
    return replace(
        page,
        title=check.name,
        subtitle=". ".join(text.rstrip(".") for text in (page.title, check.description.strip(), softened) if text)
        + ".",
        verdict=result.verdict,
        sections=[*warned, *page.sections],
        facts=[*((key, strict_yaml.inline(value)) for key, value in check.written.items()), *page.facts],
    )
