"""The words for measures and resolutions, shared by the terminal, the charts and the page."""

from typing import Any

from reid_sql.report import number

MEASURES = {"unicity": "unicity", "expected_id_rate": "expected identification rate"}


def time_label(resolution: Any) -> str:
    return f"{resolution:.12g}" if isinstance(resolution, float) else str(resolution)


def space_label(resolution: float, unit: str) -> str:
    if unit == "metres":
        return f"{number(resolution / 1000)} km" if resolution >= 1000 else f"{number(resolution)} m"
    if resolution == 1:
        return "as recorded"
    return f"level {resolution:.0f}" if unit == "levels" else f"{resolution:,.0f} merged"


def resolution_label(time: Any, space: float, unit: str) -> str:
    step = "" if isinstance(time, str) else "in steps of "
    return f"time {step}{time_label(time)}, place {space_label(space, unit)}"


def points(k: int) -> str:
    return "1 point" if k == 1 else f"{k:,} points"
