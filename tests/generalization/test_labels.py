import math
import random

import numpy as np
import pandas as pd
import pytest

import reid_sql as reid
from reid_sql.generalization.intervals import Interval, interval
from reid_sql.generalization.labels import Mask, Wildcard, region

INF = math.inf


def span(brackets, low, high):
    return Interval(
        low if brackets[0] == "[" else math.nextafter(low, INF),
        high if brackets[1] == "]" else math.nextafter(high, -INF),
    )


READINGS = {
    (
        "[)",
        30,
        40,
    ): "[30,40) | [30, 40[ | [30-40) | [30;40) years | 30s | 30's | 30代 | ３０代 | 30歳以上40歳未満 | 30-<40",
    ("[]", 30, 39): "30-39 | 30 – 39 | 30~39 | ３０～３９歳 | 30-39 years | 30 to 39 | [30..39] | 30歳以上39歳以下",
    ("(]", 29, 39): "(29, 39] | ]29,39] | (29.0, 39.0]",
    ("[)", 30, 35): "30代前半",
    ("[)", 35, 40): "30代後半",
    ("[]", 60, INF): "60+ | 60+ years | 60 years+ | 60歳以上 | >=60 | ≥ 60 | 60 and over | 60 years or older | 60歳~",
    ("(]", 60, INF): ">60 | over 60 | More than 60 | 60超",
    ("[)", -INF, 20): "<20 | 20歳未満 | under 20 | Less than 20 years | [-inf, 20)",
    ("[]", -INF, 20): "<=20 | 20歳以下 | up to 20 | 20 or less",
    ("[)", 3e6, 4e6): "300万円台 | 300万円以上400万円未満 | [3e+06,4e+06) | [3,000,000,4,000,000)",
    ("[]", 1e4, 2e4): "10-20k | $10k-$20k | 10,000-20,000 | $10,000 to $20,000 | 1~2万円 | 10 000 - 20 000 €",
    ("[]", 500, 1000): "500-1k",
    ("[)", 100, 200): "[100,200)",
    ("[]", -10, -5): "-10--5 | [-10,-5] | −10 – −5 °C",
    ("[]", 1.5, 2.5): "1.5-2.5 | 1,5-2,5 | [1,5; 2,5] | 1.5-2.5m | 1.5-2.5 km",
}


@pytest.mark.parametrize(("meaning", "labels"), READINGS.items())
def test_intervals(meaning, labels):
    assert {label: region(label) for label in labels.split(" | ")} == dict.fromkeys(labels.split(" | "), span(*meaning))


@pytest.mark.parametrize(
    "label", ["30", "-5", "1e-5", "39-30", "[30,30)", "2024-01-31", "35s", "A-1", "Male", "6 months-9 years", "1-2-3"]
)
def test_plain_values(label):
    assert region(label) is None


def test_wildcards_masks_and_rules():
    assert {region(label) for label in [None, "*", "***", "--", ".", "?", "n/a", "Unknown", "秘匿"]} == {Wildcard()}
    assert region("021**") == region("021XX") == region("021", "prefix") == Mask(("021", ""))
    assert region("**39") == Mask(("", "39"))
    assert region("021**", "interval") is region("30-39", "exact") is region("N/A", "exact") is None
    assert region("30-39", "prefix") == Mask(("30-39", ""))


def test_is_generalized_value_answers_in_the_shape_of_the_question():
    assert reid.is_generalized_value(["30s", "021**", "*", "37", 37, None, np.nan, ""]) == [True] * 3 + [False] * 5
    assert reid.is_generalized_value(" 60+ ") is True
    assert reid.is_generalized_value(pd.Series({"a": "<30", "b": "x"})).to_dict() == {"a": True, "b": False}


def test_any_text_is_read_or_left_alone(rounds=20_000):
    pieces = [
        *"0123456789[](),.;-+~<>=*?eEks$% \n\0３٣²½∞万億代台歳超",
        "00",
        "以上",
        "未満",
        "前半",
        "inf",
        " to ",
        "e999",
    ]
    draw, n_intervals = random.Random(0), 0
    for _ in range(rounds):
        found = region("".join(draw.choices(pieces, k=draw.choice([2, 3, 4, 5, 6, 8, 40]))))
        if isinstance(found, Interval):
            assert found.low <= found.high
            n_intervals += 1
    assert n_intervals > rounds / 200


def test_written_intervals_are_read_back(rounds=3000):
    draw = random.Random(1)
    wide = str.maketrans({chr(code): chr(code + 0xFEE0) for code in range(33, 127)})
    for _ in range(rounds):
        style = draw.choice(["{:.0f}", "{:,.0f}", "{:.2f}", "{:,.2f}", "{:.3e}"])
        ends = [style.format(x) for x in sorted(draw.uniform(-1, 1) * 10 ** draw.randint(1, 8) for _ in range(2))]
        low, high = (float(end.replace(",", "")) for end in ends)
        brackets, unit = draw.choice(["[]", "[)", "(]", "()"]), draw.choice(["", " years", "kg", "円"])
        bracketed = brackets[0] + draw.choice([", ", ";", " - "]).join(ends) + brackets[1] + unit
        bare = draw.choice(["-", " - ", "~", " to "]).join(ends) + unit
        for label, wanted in ((bracketed, span(brackets, low, high)), (bare, span("[]", low, high))):
            assert low == high or interval(label) == interval(label.translate(wide)) == wanted, label
