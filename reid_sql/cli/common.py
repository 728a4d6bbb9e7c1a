"""What every command shares: options, output, errors and the exit status."""

import functools
import sys
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import click

from reid_sql.cli.sources import OUTPUT, READING_OPTIONS, resolve_files
from reid_sql.errors import ReidError, ReidWarning
from reid_sql.verdict import Verdict

if TYPE_CHECKING:
    import pandas as pd

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


@dataclass(frozen=True)
class Outcome:
    """A command's result in each format. Only the one that is asked for is built."""

    text: Callable[[], str]
    json: Callable[[], Any]
    csv: Callable[[], "pd.DataFrame"]
    verdict: Verdict | None = None
    exit_status: int = 0
    """Used when there is no verdict."""


class CommaList(click.ParamType):  # type: ignore[type-arg]
    """Several values of one type in one option: 1,2,3."""

    name = "list"

    def __init__(self, item: Any = click.STRING) -> None:
        self.item = item

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> list[Any]:
        parts = value.split(",") if isinstance(value, str) else value
        return [self.item.convert(str(part).strip(), param, ctx) for part in parts]


class _Share(click.ParamType):  # type: ignore[type-arg]
    """0.09, or 9%."""

    name = "share"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        text = str(value).strip()
        try:
            return float(f"{text[:-1].strip()}e-2" if text.endswith("%") else text)
        except ValueError:
            self.fail(f"{text!r} is not a share such as 0.09 or 9%.", param, ctx)


SHARE = _Share()


def options(*decorators: Decorator) -> Decorator:
    """Several options as one decorator, listed in --help in this order."""
    return lambda function: functools.reduce(lambda inner, outer: outer(inner), reversed(decorators), function)


def whole_numbers(*names: str, default: str | None = None, help: str) -> Decorator:
    """An option such as 1,2,3. Given twice it adds up, as dropping a value could hide the one that fails."""
    return click.option(
        *names,
        type=CommaList(click.INT),
        multiple=True,
        default=[default] if default else [],
        show_default=default or False,
        callback=lambda _context, _option, lists: [item for items in lists for item in items] or None,
        help=help,
    )


def one_of(name: str, choices: tuple[str, ...], help: str) -> Decorator:
    """An option whose default is its first choice."""
    return click.option(name, type=click.Choice(choices), default=choices[0], show_default=True, help=help)


seed_option = click.option("--seed", type=int, default=0, show_default=True, help="Seed of every random draw.")

_ENGINE_OPTIONS = {
    "memory_limit": click.option("--memory-limit", metavar="SIZE", help="Memory that DuckDB may use, such as 2GB."),
    "threads": click.option("--threads", type=int, help="Threads to use.  [default: all cores]"),
    "temp_dir": click.option("--temp-dir", metavar="FOLDER", help="Where the private temporary folder is made."),
    "temp_limit": click.option("--temp-limit", metavar="SIZE", help="Cap on spilled data.  [default: half the disk]"),
    "cluster": click.option("--cluster", metavar="ADDRESS", help="Run the heavy queries on this Dask scheduler."),
    "cluster_dir": click.option("--cluster-dir", metavar="FOLDER", help="A folder that the cluster's workers share."),
    "show_sql": click.option("--show-sql", is_flag=True, help="Print each query, and why it was chosen, to stderr."),
}


def reporting(function: Callable[..., Outcome]) -> Callable[..., None]:
    """Give a command the shared options, print its Outcome and exit by its verdict."""

    @options(
        click.option("--format", "form", type=click.Choice(["text", "json", "csv"]), help="[default: text]"),
        click.option("--output", type=OUTPUT, help="Write the result here, not to stdout."),
        *READING_OPTIONS,
        *_ENGINE_OPTIONS.values(),
    )
    @functools.wraps(function)
    def command(form: str | None, **given: Any) -> None:
        from reid_sql.engine.settings import settings

        limits = {name: given.pop(name) for name in _ENGINE_OPTIONS}
        try:
            with settings(progress=sys.stderr.isatty(), **limits), warnings.catch_warnings():
                warnings.simplefilter("default", ReidWarning)
                warnings.showwarning = lambda message, *_, **__: click.echo(f"Warning: {message}", err=True)
                given = resolve_files(given)
                output = given.pop("output")
                outcome = function(**given)
                _emit(outcome, form, output)
        except ReidError as problem:
            click.echo(f"Error: {problem}", err=True)
            sys.exit(2)
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            sys.exit(130)
        sys.exit(outcome.verdict.exit_status if outcome.verdict else outcome.exit_status)

    return command


def _emit(outcome: Outcome, form: str | None, path: str | None) -> None:
    from reid_sql import output

    if form is None and path is not None:
        form = path.rpartition(".")[2].lower()
    if form == "json":
        text = output.to_json(outcome.json())
    else:
        text = output.to_csv(outcome.csv()) if form == "csv" else outcome.text()
    text = text.rstrip("\n") + "\n"
    if path is None:
        click.echo(text, nl=False)
    else:
        output.write_text(path, text)
