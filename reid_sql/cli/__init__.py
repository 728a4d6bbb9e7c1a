"""The `reid-sql` command. Modules here import the rest of the package late, so that --help is quick."""

import click

from reid_sql.cli.audit import audit
from reid_sql.cli.check import check
from reid_sql.cli.classes import classes
from reid_sql.cli.demo import demo
from reid_sql.cli.evaluate import evaluate
from reid_sql.cli.init import init
from reid_sql.cli.inspect import inspect
from reid_sql.cli.scoreboard import scoreboard
from reid_sql.cli.unicity import unicity


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="reid-sql")
def main() -> None:
    """Measure re-identification risk by running the attacks.

    Exit status: 0 done or passed, 1 a limit was exceeded, 2 bad usage or input, 3 inconclusive.
    """


main.add_command(check)
main.add_command(audit)
main.add_command(classes)
main.add_command(init)
main.add_command(demo)
main.add_command(evaluate)
main.add_command(inspect)
main.add_command(scoreboard)
main.add_command(unicity)
