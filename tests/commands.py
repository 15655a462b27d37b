"""Running the command line in this process, on the shared store."""

import json

import pytest
from typer.testing import CliRunner

from rescind.api.cli import app


class Shell:
    def __init__(self, variables):
        self.variables = variables

    def __call__(self, *arguments, status=0, input=None, **variables):
        env = self.variables | variables
        ran = CliRunner().invoke(app, [*map(str, arguments)], input, env, prog_name="rescind")
        assert ran.exit_code == status, ran.output
        return ran

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)

    def error(self, *arguments, status=1, **options):
        """The one line that a failing command writes."""
        ran = self(*arguments, status=status, **options)
        [line] = ran.stderr.splitlines()
        assert not ran.stdout
        return line


@pytest.fixture
def rescind(environment, store):
    return Shell({name: value for name, value in environment.items() if "RESCIND_" in name})
