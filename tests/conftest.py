import signal

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from reid_sql.cli import main

settings.register_profile(
    "quick", max_examples=20, deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture
def cli():
    """Runs `reid-sql` in this process. The result has .exit_code, .stdout and .stderr."""
    return lambda *words: CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)


def pytest_configure():
    # A shell starts background jobs with Ctrl-C ignored, and the tests that press it would then never end.
    signal.signal(signal.SIGINT, signal.default_int_handler)
