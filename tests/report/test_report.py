import re
import subprocess
import sys
from html.parser import HTMLParser
from xml.etree import ElementTree

import matplotlib
import pandas as pd
import pytest

from reid_sql import ArgumentError, Verdict, report

AWKWARD = r"_<script>&$\oops$ {{x}} 年齢"


def page(text):
    grid = pd.DataFrame([[0.1, None]], index=[text], columns=[text, "b"])
    lines = [report.Curve(text, [text, "b"], [0.1, None], [0, 0], [0.2, 0.3]), report.Curve("other", ["b"], [0.5])]
    blocks = [
        text,
        report.Note(text),
        report.Bullets([text]),
        report.Table(pd.DataFrame({text: [text]}), text),
        report.bars(text, [text, "b"], [0.2, None], low=[0.1, None], high=[0.3, None], limit=0.1, x_label=text),
        report.curves(text, lines, x_label=text, y_label=text, limit=0.2, caption=text),
        report.heat_map(text, grid, limit=0.2),
    ]
    part = report.Page(
        title=text, headlines=[report.Headline(text, text, text)], sections=[report.Section(text, blocks)]
    )
    return report.Page(
        title=text, subtitle=text, verdict=Verdict.FAIL, summary=text, facts=[(text, text)], parts=[part]
    )


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        self.texts.append(data.strip())


@pytest.mark.filterwarnings("error")
def test_users_text_stays_text():
    awkward, plain = Parsed(page(AWKWARD).html()), Parsed(page("a plain text of like length").html())
    assert "script" not in awkward.tags
    assert awkward.tags.count("svg") == 3
    assert awkward.texts.count(AWKWARD) == plain.texts.count("a plain text of like length") > 20


def test_a_page_is_the_same_bytes_whatever_the_users_style_and_loads_nothing(tmp_path):
    page("a").save(tmp_path / "page.html")
    with matplotlib.rc_context({"font.size": 30, "text.usetex": True}):
        html = page("a").html()
        assert matplotlib.rcParams["font.size"] == 30
    assert (tmp_path / "page.html").read_text(encoding="utf-8") == html
    assert not re.findall(r'(?:href|src)="(?!#)|url\((?!#)|@import', html)


def test_a_notebook_gets_a_fragment():
    tags = Parsed(report.Page(title="a", verdict=Verdict.PASS)._repr_html_()).tags
    assert "h1" in tags
    assert "body" not in tags


@pytest.mark.parametrize(("suffix", "start"), [("png", b"\x89PNG"), ("SVG", b"<?xml"), ("pdf", b"%PDF")])
def test_charts_are_saved_by_suffix(tmp_path, suffix, start):
    first, second = tmp_path / f"first.{suffix}", tmp_path / f"second.{suffix}"
    report.save_charts(page("$a^$").charts[:2], first)
    report.save_charts(page("$a^$").charts[:2], second)
    assert first.read_bytes().startswith(start)
    assert first.read_bytes() == second.read_bytes()


def test_an_unknown_suffix_is_refused(tmp_path):
    with pytest.raises(ArgumentError, match=r"\.png"):
        page("a").charts[0].save(tmp_path / "chart.docx")


def test_a_missing_value_is_not_drawn_as_zero():
    svg = ElementTree.fromstring(report.bars("t", ["a\x00b"], [None]).svg())
    assert {"n/a", "a b"} <= set(svg.itertext())


def test_matplotlib_is_imported_late_and_pyplot_never():
    code = (
        "import sys; from reid_sql import report; chart = report.bars('t', ['a'], [1]);"
        "assert 'matplotlib' not in sys.modules; chart.svg(); assert 'matplotlib.pyplot' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("share", "text"),
    [
        (0, "0%"),
        (1, "100%"),
        (0.2, "20%"),
        (0.6004, "60%"),
        (0.0139, "1.39%"),
        (1.23e-6, "0.00012%"),
        (0.9999, ">99.9%"),
    ],
)
def test_percent(share, text):
    assert report.percent(share) == text


def test_a_table_as_plain_text():
    frame = pd.DataFrame({"name": ["年齢", "zip\x1b"], "n": [12345, 7], "rate": [0.25, None], "ok": [True, False]})
    assert str(report.Table(frame, formats={"rate": report.percent}, headers={"n": "records"})).splitlines() == [
        "name  records  rate  ok",
        "年齢   12,345   25%  yes",
        "zip         7   n/a  no",
    ]
