"""Runs the examples of the README and the manual, page by page, each page in an empty folder."""

import re
import shlex
from pathlib import Path

import pytest

import reid_sql
from reid_sql.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
pytestmark = pytest.mark.filterwarnings("ignore::reid_sql.ReidWarning")


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page, cli, tmp_path, monkeypatch):
    """A YAML block that starts with `# name.yml` is that file. A `console` block also shows what is printed."""
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, code in BLOCK.findall(text_of(page)):
        if language == "python":
            exec(compile(code, page.name, "exec"), names)
        elif named := re.match(r"(?:#|--) (\S+\.(?:ya?ml|sql))\n", code):
            Path(named[1]).write_text(code, encoding="utf-8")
        elif language == "sh":
            for line in re.findall(r"^reid-sql (.*)", code.replace("\\\n", ""), re.MULTILINE):
                run = cli(*shlex.split(line, comments=True))
                assert run.exit_code in (0, 1), run.stderr
        elif language == "console":
            for line, shown in re.findall(r"^\$ reid-sql (.*)\n((?:(?!\$ ).*\n)*)", code, re.MULTILINE):
                printed = cli(*shlex.split(line)).stdout
                for part in shown.split("...\n"):
                    assert part in printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", text_of(page)):
        assert (page.parent / target).exists(), target


def test_the_reference_lists_every_public_name_and_command():
    reference = text_of(ROOT / "docs" / "reference.md")
    assert [name for name in reid_sql.__all__ if not re.search(rf"`{name}\b", reference)] == []
    assert [name for name in main.commands if f"`{name}`" not in reference] == []
